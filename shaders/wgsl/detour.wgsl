// Detour: the way around the units that block a walker.

var<private> blockers: Slots;

// Whether `stride` is barred. If so, `way` becomes the way around the blockers, or zero if there is none.
//
// The unit follows the crowd's edge. It keeps to one hand, or it would dither in every hollow.
fn detour(stride: Vector, way: ptr<function, Vector>) -> bool {
    var hand = sign(unit.detour);
    if hand == 0 {
        hand = choose_hand(stride);
    }
    let heading = Vector(unit.heading_x, unit.heading_y);
    let would_turn_back = unit.detour != 0 && dot(stride, heading) < 0;
    *way = select(stride, turned_left(heading) * -hand, would_turn_back);
    var turns = 0u;
    for (; turns <= MAX_TURNS; turns++) {
        let blocker = outermost_blocker(*way, hand);
        if is_zero(blocker) {
            break;
        }
        *way = select(turned_left(blocker) * hand, ZERO, turns == MAX_TURNS);
    }
    unit.detour = select(unit.detour - sign(unit.detour), hand * DETOUR_TICKS, turns > 0);
    return turns > 0 || would_turn_back;
}

// 1 to pass the blockers ahead on the left, and -1 on the right.
fn choose_hand(stride: Vector) -> i32 {
    var total = 0;
    for (var word = 0u; word < FIGHT_WORDS; word++) {
        for (var rest = blockers[word]; rest != 0; rest &= rest - 1) {
            let offset = offset_to(word * 32 + firstTrailingBit(rest));
            total += select(0, leftness(stride, offset), dot(stride, offset) > 0);
        }
    }
    return select(-sign(total), i32(unit.stream & 2) - 1, total == 0);
}

// The offset of the blocker in the way that lies furthest toward `hand`, or zero.
fn outermost_blocker(way: Vector, hand: i32) -> Vector {
    var outermost = ZERO;
    for (var word = 0u; word < FIGHT_WORDS; word++) {
        for (var rest = blockers[word]; rest != 0; rest &= rest - 1) {
            let offset = offset_to(word * 32 + firstTrailingBit(rest));
            let beyond = leftness(outermost, offset) * hand;
            let is_further = (beyond > 0) | ((beyond == 0) & (length_squared(offset) < length_squared(outermost)));
            outermost = select(outermost, offset, (dot(way, offset) > 0) & (is_zero(outermost) | is_further));
        }
    }
    return outermost;
}
