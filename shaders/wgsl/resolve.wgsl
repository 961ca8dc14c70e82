// Resolve: hits land, pools regenerate, and moves and deaths become visible.

fn resolve(has_walked: bool) {
    unit.is_walking = u32(has_walked);
    if unit.health == 0 {
        return;
    }
    for (var word = 0u; word < ARMY_WORDS; word++) {
        for (var rest = atomicExchange(&strikers[word][thread(slot)], 0u); rest != 0; rest &= rest - 1) {
            let attacker = thread(first_slot(1 - side) + word * 32 + firstTrailingBit(rest));
            if unit.health > 0 {
                take_hit(struck_shot(strikes[attacker]));
            } else {
                strikes[attacker] |= WASTED;
            }
        }
    }
    if unit.health == 0 {
        atomicSub(&survivors[fight][side], 1u);
    } else if HAS_REGENERATION {
        regenerate();
    }
    publish_body();
}

// An attacker learns only after the next barrier that its victim was already dead.
fn take_refund() {
    if has_struck && (strikes[thread(slot)] & (REFUNDABLE | WASTED)) == (REFUNDABLE | WASTED) {
        end_attack(true);
    }
}

fn take_hit(hit: Shot) {
    var damage = hit.health_damage;
    if unit.shields > 0 {
        let spill = saturating_sub(hit.shield_damage, unit.shields);
        unit.shields -= hit.shield_damage - spill;
        damage = select(0u, max(saturating_sub(spill, hit.armor), MINIMUM_DAMAGE), spill > 0);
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
