// What other units see of each unit: its place at the start of the tick, packed in two words.

const LIVING = 1u << 24;
const GROUNDED = 1u << 25;
const WALKING = 1u << 26;
// It collides, or will once it is set down.
const SOLID = 1u << 27;
const VACANT = 1u << 28;
const EAGER = 1u << 29;
const SINGLE = 1u << 30;

fn packed_position() -> u32 {
    return u32(unit.x) | (u32(unit.y) << 16);
}

// Publishes the unit as it will be at the start of the tick `next`.
fn publish_body(next: u32) {
    let is_lifted = HAS_STATUSES && (extras.flags & LIFTED) != 0;
    var flags = (LIVING * u32(unit.health > 0)) | (WALKING * unit.is_walking);
    flags |= kind.solid * select(SOLID | GROUNDED, SOLID, is_lifted);
    flags |= VACANT * u32(HAS_BIRTHS && is_vacant(next));
    flags |= (EAGER * u32(HAS_ABILITIES && is_eager())) | (SINGLE * u32(HAS_MERGES && is_single()));
    let seen_as = select(kind.column, kind.lifted_column, is_lifted);
    bodies[thread(slot)] = vec2(packed_position(), kind.radius | (seen_as << 16) | flags);
    if HAS_EXTRAS {
        marks[thread(slot)] = extras.flags;
    }
    if HAS_ABILITIES {
        claims[thread(slot)] = claim();
    }
}

fn has_flags(other: u32, flags: u32) -> bool {
    return (bodies[thread(other)].y & flags) == flags;
}

fn is_living(other: u32) -> bool {
    return other != NOBODY && has_flags(other, LIVING);
}

fn is_hidden(other: u32) -> bool {
    return (HAS_CLOAK || HAS_FOG) && (marks[thread(other)] & HIDDEN) != 0;
}

fn is_visible(other: u32) -> bool {
    return is_living(other) && !is_hidden(other);
}

fn true_kind(other: u32) -> u32 {
    return spawns[first_spawn + other].kind;
}

// The kind that others see a unit as, which differs from its own while it is lifted.
fn apparent_kind(other: u32) -> u32 {
    return side_of(other) * dispatch.our_kinds + column(other);
}

fn radius(other: u32) -> u32 {
    return bodies[thread(other)].y & 0xffff;
}

fn column(other: u32) -> u32 {
    return (bodies[thread(other)].y >> 16) & 0xff;
}

fn position(other: u32) -> Vector {
    let place = bodies[thread(other)].x;
    return Vector(i32(place & 0xffff), i32(place >> 16));
}

fn offset_to(other: u32) -> Vector {
    return position(other) - Vector(unit.x, unit.y);
}

fn distance_squared(other: u32) -> u32 {
    return length_squared(offset_to(other));
}

// The distance between the two units' edges, rounded up.
fn gap(other: u32) -> u32 {
    return saturating_sub(root(distance_squared(other)), kind.radius + radius(other));
}

fn is_within(other: u32, widest_gap: u32) -> bool {
    return touches(other, kind.radius + widest_gap);
}

// Whether another unit's body touches a circle around this one's centre.
fn touches(other: u32, circle: u32) -> bool {
    let reach = circle + radius(other);
    return distance_squared(other) <= reach * reach;
}
