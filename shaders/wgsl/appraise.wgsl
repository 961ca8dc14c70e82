// Appraise: test each unit against each of the enemy's rules, once for all who scan by that rule.

fn appraise() {
    let count = select(THEIR_RULES, OUR_RULES, side == 1);
    var word = 0u;
    for (var index = 0u; index < count; index++) {
        let row = rules[enemy_player.first_rule + index].first_prospect;
        word = select(word, 0u, index % 4 == 0) | (verdict(prospects[row + column(slot)], slot) << (index % 4 * 8));
        verdicts[index / 4][thread(slot)] = word;
    }
}

// The validators that a unit passes whoever the caster is.
fn verdict(prospect: Prospect, candidate: u32) -> u32 {
    var passed = prospect.passed;
    for (var index = prospect.first_interval; index < prospect.end_interval; index++) {
        let test = intervals[index];
        passed |= test.bit * u32(gauges[test.gauge][thread(candidate)] - test.low <= test.span);
    }
    return passed;
}

fn rule_at(index: u32) -> Rule {
    return rules[player.first_rule + index];
}

fn prospect_index(rule: Rule, enemy: u32) -> u32 {
    return rule.first_prospect + column(enemy);
}
