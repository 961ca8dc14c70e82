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
    if keeps_quarry(best, index) {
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
            let is_closer = choice.distance_squared < best.distance_squared;
            if outranks(choice, best) | (all(choice.merit == best.merit) & is_closer) {
                best = choice;
            }
        }
    }
    return best;
}

// Whether one rule may target an enemy, and has it within its scan radius.
fn is_candidate(rule: Rule, enemy: u32) -> bool {
    return distance_squared(enemy) < prospects[prospect_index(rule, enemy)].scan_bound;
}

fn judge(rule: Rule, index: u32, enemy: u32) -> Choice {
    let prospect = prospects[prospect_index(rule, enemy)];
    var pick: u32;
    if rule.pick_gauge == GAUGE_THREAT {
        pick = prospect.pick_scale / ((gauge(GAUGE_VITALITY, enemy, enemy) + 255) / 256);
    } else {
        pick = prospect.pick_scale * gauge(rule.pick_gauge, enemy, enemy);
    }
    let merit = vec2(rank(rule.sort, passed_by(prospect, index, enemy)), pick ^ rule.pick_flip);
    return Choice(merit, distance_squared(enemy), enemy);
}

// The enemy's verdict, with the validators that also depend on the caster.
fn passed_by(prospect: Prospect, index: u32, enemy: u32) -> u32 {
    var passed = (verdicts[index / 4][thread(enemy)] >> (index % 4 * 8)) & 0xff;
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
    let is_in_range = distance_squared(unit.quarry) <= unit.quarry_reach * unit.quarry_reach;
    if rule.retarget == RETARGET_DEAD {
        return is_in_range || kind.step > 0;
    }
    if !is_in_range || best.slot == NOBODY {
        return is_in_range;
    }
    // Ranks under two weapons' profiles do not compare; the other weapon wins if it has a match.
    if index == best_index {
        return !outranks(best, judge(rule, index, unit.quarry));
    }
    return best.merit.x == 0;
}

// With no candidate, a unit takes the closest enemy in acquire range. Failing that it advances on
// the closest that it can hit, or else on the closest of all.
fn seek_closest() {
    var closest = vec2(3u, 0u);
    var found = NOBODY;
    for (var enemy = first_slot(1 - side); enemy < end_slot(1 - side); enemy++) {
        let index = matchup_index(enemy);
        let squared = distance_squared(enemy);
        let tier = u32(squared >= matchups[index].acquire_bound) + u32(matchups[index].weapon == NO_WEAPON);
        if has_flags(enemy, LIVING) & wide_greater(closest, vec2(tier, squared)) {
            closest = vec2(tier, squared);
            found = enemy;
        }
    }
    let is_acquired = closest.x == 0;
    let index = matchup_index(found);
    let quarry = select(NOBODY, found, is_acquired || kind.advances == 1);
    aim(quarry, matchups[index].weapon, matchups[index].reach, is_acquired);
}

fn aim(quarry: u32, weapon: u32, reach: u32, is_locked: bool) {
    unit.quarry = quarry;
    unit.quarry_weapon = weapon;
    unit.quarry_reach = reach;
    unit.is_locked = u32(is_locked);
}
