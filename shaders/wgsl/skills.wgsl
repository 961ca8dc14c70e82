// Skills: when to stim, whom to merge with, and whom to kite.

// Whether the unit is in combat, unstimmed, and healthy enough to stim if there is healing to spare.
fn is_eager() -> bool {
    return kind.stim_action != NO_ACTION
        && unit.is_locked == 1
        && (extras.flags & actions[kind.stim_action].status_bit) == 0
        && unit.health > scaled(kind.max_health, player.stim_floor);
}

// The nearby healers' energy is counted down by the stims of this unit's eager elders.
fn is_worth_a_stim() -> bool {
    var energy = 0u;
    var promised = 0u;
    var enemy_worth = 0u;
    for (var other = 0u; other < SLOTS; other++) {
        if !is_living(other) || !is_within(other, STIM_GAP) {
            continue;
        }
        let others = &kinds[true_kind(other)];
        if side_of(other) == side {
            energy += (gauges[GAUGE_ENERGY][thread(other)] >> VITALITY_SHIFT) * others.is_healer;
            promised += (others.stim_price >> VITALITY_SHIFT) * u32(other < slot && has_flags(other, EAGER));
        } else {
            enemy_worth += others.worth * u32(is_visible(other));
        }
    }
    let least = select(max(player.stim_floor, player.stim_dry_floor), player.stim_floor, energy > promised);
    return unit.health > scaled(kind.max_health, least) && enemy_worth >= player.stim_enemy_worth;
}

// Whether the unit could merge, and is not on its way to.
fn is_single() -> bool {
    return kind.merge_action != NO_ACTION && kind.step > 0 && extras.partner == NOBODY && (extras.flags & (STUNNED | GAVE_UP)) == 0;
}

fn is_ready(other: u32) -> bool {
    return has_flags(other, LIVING | SINGLE) && gauges[GAUGE_ENERGY][thread(other)] < player.merge_below_energy;
}

// Orders the closest two that are ready to merge, if enough others would be left. Every ready unit finds the same two.
fn pair_up() {
    var singles = 0u;
    var closest = 0u;
    var pair = vec2(NOBODY);
    for (var one = first_slot(side); one < end_slot(side); one++) {
        singles += u32(has_flags(one, LIVING | SINGLE));
        for (var other = one + 1; other < end_slot(side) && is_ready(one); other++) {
            let squared = length_squared(position(other) - position(one));
            let is_alike = kinds[true_kind(one)].merge_group == kinds[true_kind(other)].merge_group;
            if is_ready(other) && is_alike && (pair.x == NOBODY || squared < closest) {
                closest = squared;
                pair = vec2(one, other);
            }
        }
    }
    if singles >= player.merge_keep + 2 && any(pair == vec2(slot)) {
        extras.partner = pair.x + pair.y - slot;
        extras.paired_at = tick;
        extras.closest = 0xffffffffu;
        extras.closer_at = tick;
    }
}

fn is_able(other: u32) -> bool {
    return is_living(other) && (marks[thread(other)] & STUNNED) == 0;
}

// Both of a pair call it off together, since they see the same things.
fn review_pair() {
    if extras.partner != NOBODY && (!is_able(slot) || !is_able(extras.partner) || tick >= extras.paired_at + MERGE_DEADLINE) {
        extras.partner = NOBODY;
        extras.flags |= GAVE_UP * u32(tick >= extras.paired_at + MERGE_DEADLINE);
    }
}

// Whether a pair has made no progress. The earlier then stands, and the other passes through units to reach it.
fn is_gathering() -> bool {
    return extras.partner != NOBODY && tick >= extras.closer_at + MERGE_PATIENCE;
}

// Merges with the partner if it is near, and otherwise returns the step toward it.
fn merge() -> Vector {
    let partner = extras.partner;
    if is_within(partner, MERGE_GAP) {
        extras.flags |= SPENT;
        if slot < partner {
            blast(kind.merge_action, slot, position(slot), false);
        }
        return ZERO;
    }
    if !is_gathering() && distance_squared(partner) < extras.closest {
        extras.closest = distance_squared(partner);
        extras.closer_at = tick;
    }
    if is_gathering() && slot < partner {
        return ZERO;
    }
    return wish(position(partner), 0);
}

fn choose_threat() {
    extras.threat = closest_enemy(true);
}

// The closest visible enemy, of all or of those that the unit outranges; or `NOBODY`.
fn closest_enemy(only_outranged: bool) -> u32 {
    var closest = 0u;
    var found = NOBODY;
    for (var enemy = first_slot(1 - side); enemy < end_slot(1 - side); enemy++) {
        let is_wanted = is_visible(enemy) && (!only_outranged || matchups[matchup_index(enemy)].outranges == 1);
        if is_wanted && (found == NOBODY || distance_squared(enemy) < closest) {
            closest = distance_squared(enemy);
            found = enemy;
        }
    }
    return found;
}

// The step away from the threat, while the unit reloads and the threat is near. Otherwise zero.
fn kite() -> Vector {
    if !is_living(extras.threat) || unit.ready_at <= tick * ONE || !is_within(extras.threat, player.kiting_gap) {
        return ZERO;
    }
    let away = -offset_to(extras.threat);
    if is_zero(away) {
        return ZERO;
    }
    return with_length(away, extras.step);
}
