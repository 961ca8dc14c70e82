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
    return can_engage(enemy, weapon)
        && (distance_squared(enemy) <= reach * reach || (!is_rooted() && can_reach(slot, position(enemy))));
}

// The scan radius of a unit that never moves is short already, and the plain path leaves it at that.
fn is_rooted() -> bool {
    return own_step() == 0 && kind.step > 0;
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
