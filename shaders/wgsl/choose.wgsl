// Choose: at a scan, before its attack's target, each unit chooses its abilities' targets and applies its skills.

// Scouts and builders do not scan, but they can merge.
fn choose(is_scanner: bool) {
    if (extras.flags & STUNNED) != 0 {
        return;
    }
    if HAS_ABILITIES && is_scanner && kind.abilities > 0 && extras.partner == NOBODY {
        choose_urge();
        choose_cast();
    }
    if HAS_MERGES && is_single() && unit.energy < player.merge_below_energy {
        pair_up();
    }
    if HAS_KITING && is_scanner && player.kiting_gap > 0 {
        choose_threat();
    }
}

// Whether the unit could pay for one of its abilities now.
fn can_use(ability: u32) -> bool {
    let action = &actions[kind.first_ability + ability];
    return extras.cooldowns[ability] <= tick
        && unit.energy >= action.energy_cost + action.upkeep
        && unit.health > action.health_cost
        && (action.channel_ticks > 0 || free_place() < SPELL_PLACES);
}

// Chooses the first self-cast whose ranges hold the target of the last scan or, for the unarmed, the closest enemy.
fn choose_urge() {
    var quarry = select(NOBODY, unit.quarry, unit.is_locked == 1);
    if kind.is_armed == 0 {
        quarry = closest_enemy(false);
    }
    if !is_living(quarry) {
        return;
    }
    for (var ability = 0u; ability < kind.abilities; ability++) {
        let action = &actions[kind.first_ability + ability];
        let is_wanted = action.target_rule == TARGET_CASTER
            && (extras.flags & action.status_bit) == 0
            && is_within(quarry, action.range)
            && !is_too_near(quarry, action.min_range);
        if is_wanted && can_use(ability) && (action.health_cost == 0 || is_worth_a_stim()) {
            extras.urge = ability;
            return;
        }
    }
}

// Chooses the first aimed ability that has a match. Without one, the abilities are held.
fn choose_cast() {
    if extras.casting != NO_ABILITY && extras.cast_start != NOT_YET && !is_free_channel(kind.first_ability + extras.casting) {
        return;
    }
    for (var ability = 0u; ability < kind.abilities; ability++) {
        if actions[kind.first_ability + ability].target_rule == TARGET_CASTER || !can_use(ability) {
            continue;
        }
        let best = best_ability_choice(ability);
        if best.merit.x == 0 {
            continue;
        }
        if ability != extras.casting || best.slot != extras.cast_target {
            extras.casting = ability;
            extras.cast_target = best.slot;
            extras.picked_at = tick;
            extras.cast_start = NOT_YET;
        }
        return;
    }
    extras.casting = NO_ABILITY;
}

// The best of an ability's legal targets within its scan radius.
fn best_ability_choice(ability: u32) -> Choice {
    let index = kind.first_ability + ability;
    let action = &actions[index];
    let rule = rule_at(kind.first_ability_rule + ability);
    let candidates = select(side, 1 - side, action.target_rule == TARGET_ENEMY);
    var best = NO_CHOICE;
    for (var other = first_slot(candidates); other < end_slot(candidates); other++) {
        let prospect = prospects[prospect_index(rule, other)];
        let is_seen = select(is_visible(other), is_living(other) && other != slot, candidates == side);
        if !is_seen || distance_squared(other) >= prospect.scan_bound || is_too_near(other, action.min_range) {
            continue;
        }
        let passed = verdict(prospect, other) | compared(prospect, other);
        let choice = judge_by(rule, prospect, other, passed & 0xff);
        let is_own = extras.casting == ability && extras.cast_target == other;
        if (passed & rule.required) == rule.required && is_better(choice, best)
            && (is_own || ((marks[thread(other)] & action.status_bit) == 0 && !is_held(claim_word(index, other), end_slot(side)))) {
            best = choice;
        }
    }
    return best;
}

fn is_too_near(other: u32, min_range: u32) -> bool {
    return min_range > 0 && is_within(other, min_range - 1);
}

// A channel that costs nothing to start, such as a heal, is aimed afresh at each scan.
fn is_free_channel(index: u32) -> bool {
    let action = &actions[index];
    return action.channel_ticks > 0 && (action.energy_cost | action.health_cost | action.cooldown) == 0;
}
