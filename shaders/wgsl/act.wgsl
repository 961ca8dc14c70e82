// Act: each unit attacks its quarry or walks toward it.

// Returns whether the unit moved.
fn act() -> bool {
    has_struck = false;
    if HAS_MISSILES && unit.missiles_in_flight > 0 {
        land_missile();
    }
    if unit.health == 0 {
        return false;
    }
    if unit.victim != NOBODY {
        continue_attack();
    }
    if unit.victim != NOBODY || !is_living(unit.quarry) {
        return false;
    }
    if distance_squared(unit.quarry) > unit.quarry_reach * unit.quarry_reach {
        return kind.step > 0 && walk(wish());
    }
    if unit.ready_at <= tick * ONE && unit.quarry_weapon != NO_WEAPON {
        begin_attack();
    }
    return false;
}
