// Act: each unit attacks its quarry or walks toward it.

// Returns whether the unit moved.
fn act() -> bool {
    has_struck = false;
    has_blasted = false;
    is_next = HAS_BIRTHS && unit.health == 0 && is_next_in_line();
    if HAS_MISSILES && unit.missiles_in_flight > 0 {
        land_missile();
    }
    if HAS_EXTRAS {
        prepare();
    }
    var has_walked = false;
    if unit.health > 0 {
        let wished = attack_or_wish();
        has_walked = !is_zero(wished) && walk(wished);
    }
    if HAS_ABILITIES {
        release_spell();
    }
    if HAS_BLASTS && has_blasted {
        publish_blast();
    }
    return has_walked;
}

// The step that the unit wishes to take, or zero.
fn attack_or_wish() -> Vector {
    if unit.victim != NOBODY {
        continue_attack();
    }
    if unit.victim != NOBODY {
        return ZERO;
    }
    if HAS_EXTRAS {
        let other_work = errand();
        if other_work.is_occupied {
            return other_work.wished;
        }
    }
    if !is_living(unit.quarry) {
        return ZERO;
    }
    if distance_squared(unit.quarry) > unit.quarry_reach * unit.quarry_reach {
        return pursue(unit.quarry, unit.quarry_reach);
    }
    if unit.ready_at <= tick * ONE && unit.quarry_weapon != NO_WEAPON {
        begin_attack();
    }
    return ZERO;
}
