// What other units see of each unit: its place at the start of the tick, packed in two words.

const LIVING = 1u << 24;
const GROUNDED = 1u << 25;
const WALKING = 1u << 26;

fn packed_position() -> u32 {
    return u32(unit.x) | (u32(unit.y) << 16);
}

fn publish_body() {
    let flags = (LIVING * u32(unit.health > 0)) | (GROUNDED * (1 - kind.flying)) | (WALKING * unit.is_walking);
    bodies[thread(slot)] = vec2(packed_position(), kind.radius | (kind.column << 16) | flags);
}

fn has_flags(other: u32, flags: u32) -> bool {
    return (bodies[thread(other)].y & flags) == flags;
}

fn is_living(other: u32) -> bool {
    return other != NOBODY && has_flags(other, LIVING);
}

fn radius(other: u32) -> u32 {
    return bodies[thread(other)].y & 0xffff;
}

fn column(other: u32) -> u32 {
    return (bodies[thread(other)].y >> 16) & 0xff;
}

fn offset_to(other: u32) -> Vector {
    let place = bodies[thread(other)].x;
    return Vector(i32(place & 0xffff) - unit.x, i32(place >> 16) - unit.y);
}

fn distance_squared(other: u32) -> u32 {
    return length_squared(offset_to(other));
}

// The distance between the two units' edges, rounded up.
fn gap(other: u32) -> u32 {
    return saturating_sub(root(distance_squared(other)), kind.radius + radius(other));
}

fn is_within(other: u32, widest_gap: u32) -> bool {
    let reach = kind.radius + widest_gap + radius(other);
    return distance_squared(other) <= reach * reach;
}

// The ground units that this one could touch before the list is next made. The list only saves work:
// the CPU measures all units at once instead, and finds the same contacts.
fn find_neighbours() {
    for (var word = 0u; word < FIGHT_WORDS; word++) {
        var found = 0u;
        for (var other = word * 32; other < min(word * 32 + 32, SLOTS); other++) {
            let is_near = has_flags(other, LIVING | GROUNDED) & (distance_squared(other) < kind.neighbour_bound);
            found |= u32(is_near & (other != slot)) << (other % 32);
        }
        neighbours[word] = found;
    }
}
