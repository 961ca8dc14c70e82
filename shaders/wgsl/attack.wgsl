// Attack: wind-up, hits and missiles. A unit lands at most one hit in a tick.

// A strike holds its matchup and weapon above these bits. Its victim answers by setting `WASTED`.
const REFUNDABLE = 1u;
const WASTED = 2u;

fn missile(victim: u32, weapon: u32, arrival: u32) -> u32 {
    return victim | (weapon << 8) | (arrival << 9);
}

fn missile_victim(word: u32) -> u32 {
    return word & 0xff;
}

fn missile_weapon(word: u32) -> u32 {
    return (word >> 8) & 1;
}

fn missile_arrival(word: u32) -> u32 {
    return word >> 9;
}

fn begin_attack() {
    let timing = &kinds[unit.kind].weapons[unit.quarry_weapon];
    let delay = ((random(unit.stream, tick) >> 21) * timing.delay_span) >> 11;
    // A unit that fires as soon as it can carries over the fraction of a tick that it waited.
    let now = tick * ONE;
    let start = select(now, unit.ready_at, now - unit.ready_at < ONE);
    let cooldown = timing.cooldown + delay;
    unit.ready_at = start + select(cooldown, scaled(cooldown, extras.pace), HAS_STATUSES);
    unit.victim = unit.quarry;
    unit.weapon = unit.quarry_weapon;
    unit.hits_made = 0;
    unit.attack_start = tick;
    if HAS_STATUSES {
        end_statuses_on_attack();
    }
}

fn continue_attack() {
    let timing = &kinds[unit.kind].weapons[unit.weapon];
    let is_in_reach = distance_squared(unit.victim) < shot(unit.victim, unit.weapon).leash_bound;
    if !is_living(unit.victim) || !is_in_reach || !can_engage(unit.victim, unit.weapon) {
        end_attack(unit.hits_made == 0);
        return;
    }
    if tick < unit.attack_start + timing.hit_ticks[unit.hits_made] {
        return;
    }
    if HAS_MISSILES && timing.missile_step > 0 {
        // Several hastes at once can outrun the list of missiles.
        if HAS_EXTRAS && unit.missiles_in_flight == MISSILE_WORDS {
            return;
        }
        launch_missile(gap(unit.victim) / timing.missile_step + 1);
    } else if has_struck {
        // One of its missiles lands in this tick, so the hit waits for the next.
        return;
    } else {
        strike(unit.victim, unit.weapon, unit.hits_made == 0);
    }
    if HAS_EXTRAS && timing.is_suicide == 1 {
        extras.flags |= SPENT;
    }
    unit.hits_made += 1;
    if unit.hits_made == timing.hits {
        end_attack(false);
    }
}

fn end_attack(is_refunded: bool) {
    unit.victim = NOBODY;
    if is_refunded {
        unit.ready_at = tick * ONE;
    }
}

fn launch_missile(flight: u32) {
    let count = unit.missiles_in_flight;
    var arrival = tick + flight;
    if count > 0 {
        arrival = max(arrival, missile_arrival(missiles[count - 1]) + 1);
    }
    missiles[count] = missile(unit.victim, unit.weapon, arrival);
    unit.missiles_in_flight += 1;
}

// Missiles home on their victim, and outlive the unit that launched them.
fn land_missile() {
    let first = missiles[0];
    if missile_arrival(first) > tick {
        return;
    }
    for (var index = 1u; index < MISSILE_WORDS; index++) {
        missiles[index - 1] = missiles[index];
    }
    unit.missiles_in_flight -= 1;
    if is_living(missile_victim(first)) {
        strike(missile_victim(first), missile_weapon(first), false);
    }
}

fn strike(victim: u32, weapon: u32, is_refundable: bool) {
    strikes[thread(slot)] = (matchup_index(victim) << 3) | (weapon << 2) | (REFUNDABLE * u32(is_refundable));
    atomicOr(&strikers[number() / 32][thread(victim)], 1u << (number() % 32));
    has_struck = true;
    let action = kinds[unit.kind].weapons[weapon].action;
    if HAS_BLASTS && action != NO_ACTION {
        blast(action, victim, position(victim), is_refundable);
    }
}

fn struck_shot(word: u32) -> Shot {
    return matchups[word >> 3].shots[(word >> 2) & 1];
}
