// Resolve: hits land, pools regenerate, and moves and deaths become visible.

fn take_strikes() {
    for (var word = 0u; word < ARMY_WORDS; word++) {
        for (var rest = atomicExchange(&strikers[word][thread(slot)], 0u); rest != 0; rest &= rest - 1) {
            let attacker = first_slot(1 - side) + word * 32 + firstTrailingBit(rest);
            if unit.health > 0 {
                let hit = struck_shot(strikes[thread(attacker)]);
                take_hit(hit.shield_damage, hit.health_damage, hit.armor);
                unit.attacker = attacker;
            } else {
                strikes[thread(attacker)] |= WASTED;
            }
        }
    }
}

// An attacker learns only after the next barrier that its victim was already dead.
fn take_refund() {
    if has_struck && (strikes[thread(slot)] & (REFUNDABLE | WASTED)) == (REFUNDABLE | WASTED) {
        end_attack(true);
        extras.flags &= ~SPENT;
    }
}

// All that follows the direct hits. It reads no body but the unit's own, since others are being published.
fn settle(has_walked: bool) {
    let was_living = has_flags(slot, LIVING);
    unit.is_walking = u32(has_walked);
    if HAS_BLASTS && unit.health > 0 {
        take_blasts();
    }
    if HAS_STATUSES && unit.health > 0 {
        bear_statuses();
    }
    if HAS_EXTRAS && was_living {
        bury();
    }
    if HAS_REGENERATION && unit.health > 0 {
        regenerate();
    }
    if HAS_BIRTHS && is_next {
        let point = birthplace();
        if !is_zero(point) {
            be_born(point);
        }
    }
    count_pillar();
    if HAS_EXTRAS || was_living {
        publish_body(tick + 1);
    }
}

// A unit whose burst is still to come keeps its side standing for that tick.
fn count_pillar() {
    let counts = !HAS_EXTRAS || kind.is_vital == 1;
    let stands_now = counts && (unit.health > 0 || (HAS_BLASTS && (extras.flags & BURSTING) != 0));
    if stands_now != is_pillar {
        atomicAdd(&pillars[fight][side], u32(stands_now) - u32(is_pillar));
        is_pillar = stands_now;
    }
}

fn take_hit(shield_damage: u32, health_damage: u32, armor: u32) {
    var damage = health_damage;
    if unit.shields > 0 {
        let spill = saturating_sub(shield_damage, unit.shields);
        unit.shields -= shield_damage - spill;
        damage = select(0u, max(saturating_sub(spill, armor), MINIMUM_DAMAGE), spill > 0);
    }
    unit.health = saturating_sub(unit.health, damage);
    unit.hurt_at = i32(tick);
}

fn regenerate() {
    let calm = u32(i32(tick) - unit.hurt_at);
    unit.health = min(kind.max_health, unit.health + kind.health_regen * u32(calm >= kind.health_regen_delay));
    unit.shields = min(kind.max_shields, unit.shields + kind.shield_regen * u32(calm >= kind.shield_regen_delay));
    unit.energy = min(kind.max_energy, unit.energy + kind.energy_regen);
}
