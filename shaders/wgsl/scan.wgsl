// Scan: each unit ranks its candidates and picks its quarry.

struct Choice {
    // The rank, then the pick value.
    merit: vec2<u32>,
    distance_squared: u32,
    slot: u32,
}

const NO_CHOICE = Choice(vec2(0u, 0u), 0xffffffffu, NOBODY);

fn outranks(choice: Choice, other: Choice) -> bool {
    return wide_greater(choice.merit, other.merit);
}

// Candidates are met in order, so of two equals the one that came first stays.
fn is_better(choice: Choice, best: Choice) -> bool {
    return outranks(choice, best) | (all(choice.merit == best.merit) & (choice.distance_squared < best.distance_squared));
}

// A candidate's rank, from a bit for each validator that it passes. 0 is no match.
fn rank(sort: u32, passed: u32) -> u32 {
    let any_passed = u32(passed != 0);
    let earliest = MAX_VALIDATORS - firstTrailingBit(passed | (1u << MAX_VALIDATORS));
    let by_count = select(firstTrailingBit(~passed), countOneBits(passed), sort == SORT_MAJORITY);
    return select(select(by_count, earliest, sort == SORT_HUNTER), any_passed, sort == SORT_DISTANCE);
}

fn scan() {
    var index = kind.first_rule;
    var best = best_candidate(index);
    if best.merit.x == 0 && rule_at(index).has_second == 1 {
        let second = best_candidate(index + 1);
        if second.merit.x > 0 || best.slot == NOBODY {
            best = second;
            index += 1;
        }
    }
    if keeps_quarry(best, index) || keeps_rounding(best) {
        return;
    }
    if rule_at(index).retaliates == 1 && retaliates(best) {
        return;
    }
    if best.slot == NOBODY {
        seek_closest();
        return;
    }
    let weapon = prospects[prospect_index(rule_at(index), best.slot)].weapon;
    aim(best.slot, weapon, shot(best.slot, weapon).reach, true);
}

fn best_candidate(index: u32) -> Choice {
    let rule = rule_at(index);
    var best = NO_CHOICE;
    for (var enemy = first_slot(1 - side); enemy < end_slot(1 - side); enemy++) {
        if has_flags(enemy, LIVING) && is_candidate(rule, enemy) {
            let choice = judge(rule, index, enemy);
            if is_better(choice, best) {
                best = choice;
            }
        }
    }
    return best;
}

// Whether one rule may target an enemy, and has it within its scan radius.
fn is_candidate(rule: Rule, enemy: u32) -> bool {
    let prospect = &prospects[prospect_index(rule, enemy)];
    return distance_squared(enemy) < prospect.scan_bound && can_get_at(enemy, prospect.weapon);
}

// Whether the unit can engage an enemy, from where it stands or by walking.
fn can_get_at(enemy: u32, weapon: u32) -> bool {
    if !HAS_EXTRAS {
        return true;
    }
    let reach = shot(enemy, weapon).reach;
    return can_engage(enemy, weapon) && (distance_squared(enemy) <= reach * reach || (own_step() > 0 && !is_cut_off(enemy)));
}

// Whether nothing but distance keeps a weapon from an enemy: no cloak, minimum range or change of plane.
fn can_engage(enemy: u32, weapon: u32) -> bool {
    if !HAS_EXTRAS {
        return true;
    }
    let hit = shot(enemy, weapon);
    return hit.leash_bound > 0 && distance_squared(enemy) >= hit.near_bound && !is_hidden(enemy);
}

fn judge(rule: Rule, index: u32, enemy: u32) -> Choice {
    let prospect = prospects[prospect_index(rule, enemy)];
    return judge_by(rule, prospect, enemy, passed_by(prospect, index, enemy));
}

fn judge_by(rule: Rule, prospect: Prospect, enemy: u32, passed: u32) -> Choice {
    var pick: u32;
    if rule.pick_gauge == GAUGE_THREAT {
        pick = prospect.pick_scale / ((gauge(GAUGE_VITALITY, enemy, enemy) + 255) / 256);
    } else {
        pick = prospect.pick_scale * gauge(rule.pick_gauge, enemy, enemy);
    }
    let merit = vec2(rank(rule.sort, passed), pick ^ rule.pick_flip);
    return Choice(merit, distance_squared(enemy), enemy);
}

// The enemy's verdict, with the validators that also depend on the caster.
fn passed_by(prospect: Prospect, index: u32, enemy: u32) -> u32 {
    if !SHARES_VERDICTS {
        return verdict(prospect, enemy) | compared(prospect, enemy);
    }
    return ((verdicts[index / 4][thread(enemy)] >> (index % 4 * 8)) & 0xff) | compared(prospect, enemy);
}

// The validators that depend on the caster, and that a candidate passes.
fn compared(prospect: Prospect, enemy: u32) -> u32 {
    var passed = 0u;
    for (var next = prospect.first_comparison; next < prospect.end_comparison; next++) {
        let test = comparisons[next];
        let left = wide_product(gauge(test.gauge, enemy, enemy), test.scale);
        let right = wide_product(gauge(test.caster_gauge, slot, enemy), test.caster_scale);
        let ordering = u32(!wide_greater(right, left)) + u32(wide_greater(left, right));
        passed |= test.bit * ((test.accepts >> ordering) & 1);
    }
    return passed;
}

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
