// Survey: before a scan, find who is hidden and read each unit's gauges.

// Works out whether the enemy cannot see the unit, which is cloaked.
fn detect() {
    var is_seen = (extras.flags & REVEALED) != 0;
    for (var enemy = first_slot(1 - side); enemy < end_slot(1 - side); enemy++) {
        let detection = kinds[apparent_kind(enemy)].detection;
        is_seen |= has_flags(enemy, LIVING) & (detection > 0) & is_within(enemy, detection);
    }
    extras.flags = (extras.flags & ~HIDDEN) | (HIDDEN * u32(!is_seen));
    marks[thread(slot)] = extras.flags;
}

fn survey() {
    let own = thread(slot);
    gauges[GAUGE_HEALTH][own] = unit.health;
    gauges[GAUGE_SHIELDS][own] = unit.shields;
    gauges[GAUGE_ENERGY][own] = unit.energy;
    gauges[GAUGE_VITALITY][own] = unit.health + unit.shields;
    attackers[own] = unit.attacker;
    atomicStore(&expected[own], unit.health + unit.shields);
    if ((enemy_player.gauges | player.caster_gauges) & (1u << GAUGE_CROWD)) != 0 && unit.health > 0 {
        gauges[GAUGE_CROWD][own] = crowd() * ONE;
    }
}

// The unit's allies that are near it.
fn crowd() -> u32 {
    var near = 0u;
    for (var ally = first_slot(side); ally < end_slot(side); ally++) {
        near += u32(has_flags(ally, LIVING) & is_within(ally, CROWD_GAP));
    }
    return near - 1;
}

// Takes the unit's missiles, and the rest of its attack, off its victims' expected vitality.
fn announce_hits() {
    if HAS_MISSILES {
        for (var index = 0u; index < unit.missiles_in_flight; index++) {
            expect_hits(missile_victim(missiles[index]), missile_weapon(missiles[index]), 1);
        }
    }
    if unit.health > 0 && unit.victim != NOBODY {
        expect_hits(unit.victim, unit.weapon, kinds[unit.kind].weapons[unit.weapon].hits - unit.hits_made);
    }
}

fn expect_hits(victim: u32, weapon: u32, hits: u32) {
    let hit = shot(victim, weapon);
    let damage = hits * select(hit.health_damage, hit.shield_damage, gauges[GAUGE_SHIELDS][thread(victim)] > 0);
    // This saturates in any order: whoever takes it below zero puts it back afterwards.
    if atomicSub(&expected[thread(victim)], damage) < damage {
        atomicStore(&expected[thread(victim)], 0u);
    }
}

fn settle_expected() {
    gauges[GAUGE_EXPECTED][thread(slot)] = atomicLoad(&expected[thread(slot)]);
}

// One of `owner`'s gauges, where `owner` is this unit or `enemy`.
fn gauge(which: u32, owner: u32, enemy: u32) -> u32 {
    if which < STORED_GAUGES {
        return gauges[which][thread(owner)];
    }
    if which == GAUGE_DISTANCE {
        return gap(enemy) * STEP_LENGTH;
    }
    return 1;
}
