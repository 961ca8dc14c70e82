// Quarry: what a scan does when it does not simply take its best candidate.

// Whether the unit's `retarget` setting keeps its target in spite of `best`, which rule `best_index` found.
fn keeps_quarry(best: Choice, best_index: u32) -> bool {
    let index = kind.first_rule + (unit.quarry_weapon & rule_at(kind.first_rule).has_second);
    let rule = rule_at(index);
    if rule.retarget == RETARGET_ALWAYS || unit.is_locked == 0 || !is_living(unit.quarry) {
        return false;
    }
    if !can_get_at(unit.quarry, unit.quarry_weapon) {
        return false;
    }
    let is_near = distance_squared(unit.quarry) <= unit.quarry_reach * unit.quarry_reach;
    if rule.retarget == RETARGET_DEAD {
        return is_near || own_step() > 0;
    }
    if !is_near || best.slot == NOBODY {
        return is_near;
    }
    // Ranks under two weapons' profiles do not compare; the other weapon wins if it has a match.
    if index == best_index {
        return !outranks(best, judge(rule, index, unit.quarry));
    }
    return best.merit.x == 0;
}

// Whether a unit on its way around a wall keeps its target, because `best` is no easier to get at.
// Otherwise it could turn back for each enemy that it passes on the other side.
fn keeps_rounding(best: Choice) -> bool {
    return HAS_WALLS
        && extras.is_rounding == 1
        && is_living(unit.quarry)
        && !is_in_range(unit.quarry)
        && can_get_at(unit.quarry, unit.quarry_weapon)
        && (best.slot == NOBODY || (!is_in_range(best.slot) && !is_zero(route(position(best.slot)))));
}

// Unless `best` is in range, turns the unit on whoever has hit it, or had provoked it, or, if it was idle, has hit
// the closest ally that calls for help. Returns whether it did.
fn retaliates(best: Choice) -> bool {
    var culprit = NOBODY;
    if is_visible(unit.attacker) {
        culprit = unit.attacker;
    } else if unit.is_provoked == 1 {
        culprit = unit.quarry;
    } else if unit.is_locked == 0 {
        var closest = 0xffffffffu;
        for (var ally = first_slot(side); ally < end_slot(side); ally++) {
            let is_calling = is_visible(attackers[thread(ally)]) && has_flags(ally, LIVING) && is_within(ally, HELP_GAP);
            if is_calling && distance_squared(ally) < closest {
                closest = distance_squared(ally);
                culprit = attackers[thread(ally)];
            }
        }
    }
    if !is_visible(culprit) || own_step() == 0 || (best.slot != NOBODY && is_in_range(best.slot)) {
        return false;
    }
    let weapon = weapon_for(culprit);
    if weapon != NO_WEAPON {
        aim(culprit, weapon, matchups[matchup_index(culprit)].reach, true);
        unit.is_provoked = 1;
    }
    return weapon != NO_WEAPON;
}

fn is_in_range(enemy: u32) -> bool {
    let reach = matchups[matchup_index(enemy)].reach;
    return distance_squared(enemy) <= reach * reach;
}

// With no candidate, a unit takes the closest enemy in acquire range. Failing that it advances on
// the closest that it can hit, or else on the closest of all.
fn seek_closest() {
    var closest = vec2(4u, 0u);
    var found = NOBODY;
    for (var enemy = first_slot(1 - side); enemy < end_slot(1 - side); enemy++) {
        let squared = distance_squared(enemy);
        let tier = u32(squared >= matchups[matchup_index(enemy)].acquire_bound) + 2 * u32(weapon_for(enemy) == NO_WEAPON);
        if is_visible(enemy) & wide_greater(closest, vec2(tier, squared)) {
            closest = vec2(tier, squared);
            found = enemy;
        }
    }
    if HAS_EXTRAS && found == NOBODY {
        aim(NOBODY, NO_WEAPON, 0, false);
        return;
    }
    let is_acquired = closest.x == 0;
    // One behind a wall only seems closer, and turning for it could go on for ever.
    if HAS_WALLS && !is_acquired && is_visible(unit.quarry) && weapon_for(unit.quarry) != NO_WEAPON
        && !is_zero(route(position(found))) {
        found = unit.quarry;
    }
    let quarry = select(NOBODY, found, is_acquired || kind.advances == 1);
    aim(quarry, weapon_for(found), matchups[matchup_index(found)].reach, is_acquired);
}

fn weapon_for(enemy: u32) -> u32 {
    let weapon = matchups[matchup_index(enemy)].weapon;
    return select(NO_WEAPON, weapon, !HAS_EXTRAS || (weapon != NO_WEAPON && can_get_at(enemy, weapon)));
}

fn aim(quarry: u32, weapon: u32, reach: u32, is_locked: bool) {
    if HAS_WALLS {
        let goes_on = quarry == unit.quarry && extras.is_rounding == 1;
        extras.is_rounding = u32(is_locked && (goes_on || !is_zero(route(position(quarry)))));
    }
    unit.quarry = quarry;
    unit.quarry_weapon = weapon;
    unit.quarry_reach = reach;
    unit.is_locked = u32(is_locked);
    unit.is_provoked = 0;
}
