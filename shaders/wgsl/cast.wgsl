// Cast: walking into range, the wind-up, channels, and spells on their way.

// The word by which a caster tells its allies that it holds a target.
fn claim_word(index: u32, victim: u32) -> u32 {
    return (actions[index].claim << 9) | victim;
}

// The target that the unit is casting on, or else that one of its spells was aimed at.
fn claim() -> u32 {
    if unit.health > 0 && extras.casting != NO_ABILITY {
        return claim_word(kind.first_ability + extras.casting, extras.cast_target);
    }
    for (var place = 0u; place < SPELL_PLACES; place++) {
        let spell = extras.spells[place];
        if spell.pulses_left > 0 && spell.victim != slot {
            return claim_word(spell.action, spell.victim);
        }
    }
    return NO_CLAIM;
}

// Whether an ally before the slot `end` held this claim at the start of the tick.
fn is_held(word: u32, end: u32) -> bool {
    var held = false;
    for (var ally = first_slot(side); ally < end; ally++) {
        held |= claims[thread(ally)] == word;
    }
    return held;
}

// Drops a cast whose target has died, or that an earlier ally picked at the same scan.
fn review_cast() {
    if extras.casting == NO_ABILITY {
        return;
    }
    let own = claim_word(kind.first_ability + extras.casting, extras.cast_target);
    if !is_living(extras.cast_target) || (extras.picked_at + 1 == tick && is_held(own, slot)) {
        extras.casting = NO_ABILITY;
    }
}

// Carries the unit's cast on.
fn carry_cast_on() -> Errand {
    let victim = extras.cast_target;
    let index = kind.first_ability + extras.casting;
    let action = &actions[index];
    if extras.cast_start == NOT_YET {
        if !is_within(victim, action.range) {
            return Errand(true, pursue(victim, kind.radius + action.range + radius(victim)));
        }
        extras.cast_start = tick;
    }
    let elapsed = tick - extras.cast_start;
    let is_broken = !is_within(victim, action.range + CAST_SLOP)
        || (action.is_interruptible == 1 && unit.hurt_at >= i32(extras.cast_start))
        || (elapsed == action.cast_ticks && !can_use(extras.casting))
        || (elapsed > action.cast_ticks && (elapsed >= action.cast_ticks + action.channel_ticks || unit.energy < action.upkeep));
    if is_broken {
        extras.casting = NO_ABILITY;
        return NO_ERRAND;
    }
    if elapsed == action.cast_ticks {
        launch_spell(extras.casting, victim);
    }
    if elapsed >= action.cast_ticks && action.channel_ticks == 0 {
        extras.casting = NO_ABILITY;
    } else if elapsed >= action.cast_ticks {
        pay(index, action.upkeep);
        if !has_blasted {
            blast(index, victim, position(victim), false);
        }
    }
    return Errand(true, ZERO);
}

// Pays for an ability, and sends it on its way unless it is a channel.
fn launch_spell(ability: u32, victim: u32) {
    let index = kind.first_ability + ability;
    let action = &actions[index];
    pay(index, action.energy_cost);
    unit.health -= action.health_cost;
    extras.health_spent = min(MOST_SPENT, extras.health_spent + action.health_cost);
    extras.cooldowns[ability] = tick + action.cooldown;
    if action.channel_ticks == 0 {
        let flight = select(0u, gap(victim) / max(action.missile_step, 1u) + 1, action.missile_step > 0);
        extras.spells[free_place()] = Spell(action.pulses, tick + flight, index, victim, position(victim).x, position(victim).y);
    }
}

fn pay(index: u32, energy: u32) {
    unit.energy -= energy;
    extras.healer_energy_spent = min(MOST_SPENT, extras.healer_energy_spent + energy * actions[index].is_healing);
}

// The first place for a spell that is empty, or `SPELL_PLACES`.
fn free_place() -> u32 {
    var place = 0u;
    while place < SPELL_PLACES && extras.spells[place].pulses_left > 0 {
        place++;
    }
    return place;
}

// Lands the first spell that is due. It waits if the unit already has a blast in this tick.
fn release_spell() {
    for (var place = 0u; place < SPELL_PLACES; place++) {
        let spell = extras.spells[place];
        if spell.pulses_left > 0 && spell.due <= tick && !has_blasted {
            blast(spell.action, spell.victim, Vector(spell.x, spell.y), false);
            extras.spells[place].due += actions[spell.action].period;
            extras.spells[place].pulses_left -= 1;
        }
    }
}
