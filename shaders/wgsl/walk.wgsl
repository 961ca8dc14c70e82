// Walk: ground units jostle with walking allies, and flow around enemies and units that stand.
//
// No step here depends on the order in which neighbours are visited.

// The step toward a unit. One that walks is given the whole step, or it would always be just out of reach.
fn pursue(other: u32, reach: u32) -> Vector {
    return wish(position(other), select(reach, 0u, has_flags(other, WALKING)));
}

// The step toward a point that is more than `reach` away, with no regard for other units.
fn wish(point: Vector, reach: u32) -> Vector {
    let way = route(point);
    if !is_zero(way) {
        return with_length(way, own_step());
    }
    let offset = manageable(point - Vector(unit.x, unit.y));
    // Two steps more than needed, so that rounding cannot leave it just out of range.
    let remaining = root(length_squared(offset)) - reach + 2;
    return with_length(offset, min(own_step(), remaining));
}

// Takes the step that is nearest to `wished`. Returns whether the unit found a way.
fn walk(wished: Vector) -> bool {
    var stride = wished;
    let passes_through = kind.solid == 0 || (HAS_FOG && duty.is_scout == 1) || (HAS_MERGES && is_gathering());
    if !passes_through {
        stride = steer(wished);
    }
    if HAS_WALLS && kind.flying == 0 {
        stride = slide(stride);
    }
    let arrival = inside(Vector(unit.x, unit.y) + stride);
    unit.x = arrival.x;
    unit.y = arrival.y;
    unit.heading_x = stride.x;
    unit.heading_y = stride.y;
    return !is_zero(stride);
}

fn steer(wished: Vector) -> Vector {
    var push = ZERO;
    var has_blockers = false;
    // Hunters must get out of a town, however its idle units and buildings stand.
    let allies_block = !HAS_FOG || is_living(unit.quarry);
    for (var word = 0u; word < FIGHT_WORDS; word++) {
        var found = 0u;
        for (var rest = neighbours[word]; rest != 0; rest &= rest - 1) {
            let other = word * 32 + firstTrailingBit(rest);
            if has_flags(other, LIVING | GROUNDED) & is_within(other, own_step() / 2) & (other != unit.quarry) {
                if side_of(other) == side && has_flags(other, WALKING) {
                    push += shove(other, wished);
                } else if select(touches(other, kind.radius / SQUEEZE + own_step() / 2), allies_block, side_of(other) == side) {
                    found |= 1u << (other % 32);
                }
            }
        }
        blockers[word] = found;
        has_blockers |= found != 0;
    }
    let limit = Vector(i32(own_step()));
    let stride = wished + clamp(push, -limit, limit);
    var way = stride;
    var is_rescaled = !is_zero(push) && length_squared(stride) > own_step() * own_step();
    if (has_blockers || unit.detour != 0) && detour(stride, &way) {
        is_rescaled = !is_zero(way);
    }
    if is_rescaled {
        way = with_length(way, own_step());
    }
    return way;
}

// The push from an ally: about half as long as their overlap.
fn shove(ally: u32, wished: Vector) -> Vector {
    let offset = -offset_to(ally);
    if is_zero(offset) {
        return turned_left(wished) * select(-1, 1, slot < ally);
    }
    let touch = (kind.radius + radius(ally)) * (kind.radius + radius(ally));
    return offset * i32(saturating_sub(touch, length_squared(offset)) * 128 / touch) / 512;
}
