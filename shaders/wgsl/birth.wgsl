// Birth: units that leave without being killed, and those that come in waves, summons, merges and schedules, or
// are built.
//
// A slot always holds the same kind. A newcomer takes the first vacant one of its line; with none, it does not come.

fn fresh_extras() -> Extras {
    var fresh: Extras;
    fresh.step = kind.step;
    fresh.pace = ONE;
    fresh.flags = HIDDEN * (kind.is_cloaked | u32(HAS_FOG));
    fresh.expires_at = spawns[first_spawn + slot].leaves_at;
    fresh.urge = NO_ABILITY;
    fresh.casting = NO_ABILITY;
    fresh.partner = NOBODY;
    fresh.threat = NOBODY;
    return fresh;
}

// Ends a life that is spent or over, and sets off the burst of a unit that died in this tick.
fn bury() {
    let is_spent = (extras.flags & SPENT) != 0;
    if unit.health == 0 || is_spent || (extras.expires_at > 0 && tick >= extras.expires_at) {
        unit.health = 0;
        unit.shields = 0;
        unit.hurt_at = i32(tick);
        extras.flags |= BURSTING * u32(kind.burst_action != NO_ACTION && !is_spent);
        if HAS_FOG {
            mourn();
        }
    }
}

// Whether the slot will be vacant in the tick `at`.
fn is_vacant(at: u32) -> bool {
    return unit.health == 0 && i32(at) - unit.hurt_at > i32(dispatch.rest);
}

// What a unit merged into keeps its slot taken.
fn is_available(other: u32) -> bool {
    let heir = spawns[first_spawn + other].heir;
    return has_flags(other, VACANT) && (heir == NOBODY || has_flags(first_slot(side) + heir, VACANT));
}

// A morph comes only if its building lived to give way to it.
fn is_next_in_line() -> bool {
    let spawn = &spawns[first_spawn + slot];
    if HAS_FOG && spawn.arrives_at > 0 {
        return spawn.elder == NOBODY || has_flags(first_slot(side) + spawn.elder, LIVING);
    }
    var is_next = is_available(slot);
    for (var elder = spawn.elder; is_next && elder != NOBODY;) {
        is_next = !is_available(first_slot(side) + elder);
        elder = spawns[first_spawn + first_slot(side) + elder].elder;
    }
    return is_next;
}

// Where a unit of this slot's line is called for in this tick, or zero.
fn birthplace() -> Vector {
    let spawn = &spawns[first_spawn + slot];
    if HAS_MATCH && tick % dispatch.review_period == 0 && fogs[fight_index].labours[slot].order == DELIVERED {
        return Vector(fogs[fight_index].labours[slot].place_x, fogs[fight_index].labours[slot].place_y);
    }
    if spawn.parent == NOBODY {
        let is_wave_due = spawn.health > 0 && tick < kind.last_wave && (tick + 1) % kind.wave_period == 0;
        let is_due = is_wave_due || (spawn.arrives_at > 0 && tick == spawn.arrives_at);
        return Vector(spawn.x, spawn.y) * i32(is_due);
    }
    let parent = first_slot(side) + spawn.parent;
    let landing = blasts[thread(parent)];
    let has_landed = ((atomicLoad(&blasters[fight][side][spawn.parent / 32]) >> (spawn.parent % 32)) & 1) == 1;
    let is_called = has_landed && !is_called_off(parent) && actions[landing.action].shape == SHAPE_SUMMON;
    let point = Vector(landing.x, landing.y);
    return point * i32(is_called && (kind.flying == 1 || is_open(point)));
}

// The newcomer takes over the missiles and spells that the slot's last unit left on their way.
fn be_born(point: Vector) {
    var spawn = spawns[first_spawn + slot];
    spawn.x = point.x;
    spawn.y = point.y;
    spawn.is_present = 1;
    let missiles_in_flight = unit.missiles_in_flight;
    unit = spawned(spawn);
    unit.missiles_in_flight = missiles_in_flight;
    let old = extras;
    extras = fresh_extras();
    extras.spells = old.spells;
    extras.health_spent = old.health_spent;
    extras.healer_energy_spent = old.healer_energy_spent;
    extras.arrivals = old.arrivals + u32(spawn.parent == NOBODY);
    extras.expires_at = select(spawn.leaves_at, tick + kind.lifetime, kind.lifetime > 0);
    if HAS_STATUSES && kind.birth_status != NO_STATUS {
        afflict(kind.birth_status);
        bear_statuses();
    }
    atomicStore(&born_before[fight], tick + 1);
}
