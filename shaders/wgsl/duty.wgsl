// Duty: under fog, where a unit goes when it has no target. It scouts, hunts, guards, or plays its part in a match.

// A scout that has no claim waits in its pool, at home. One that can hunt does so once it knows of a building.
fn take_orders() {
    let spawn = &spawns[first_spawn + slot];
    let doctrine = &players[player_index].doctrine;
    let home = Vector(spawn.x, spawn.y);
    var goal = ZERO;
    if kind.duty == DUTY_HUNT {
        goal = first_remembered();
    } else if kind.duty == DUTY_GUARD {
        goal = intruder(home);
    }
    let is_scout = kind.pool != NO_POOL
        && is_zero(goal)
        && !(HAS_MATCH && (duty.is_attacking | fogs[fight_index].labours[slot].instalments) != 0)
        && spawn.scout_rank < doctrine.pool_sizes[kind.pool]
        && tick >= doctrine.pool_ticks[kind.pool];
    if duty.claim != NO_CELL {
        let has_ended = (heatmap_word(duty.claim) & CLAIMED) == 0;
        if has_ended || !is_scout || is_barred(barred_for(slot), duty.claim, heat(duty.claim)) {
            release_claim();
        }
    }
    if is_scout {
        goal = home;
        if duty.claim != NO_CELL {
            goal = spot_point(duty.claim);
        }
    } else if HAS_MATCH && kind.builds != 0 {
        goal = builder_goal();
    } else if HAS_MATCH && kind.duty == DUTY_ARMY {
        goal = fighter_goal();
    }
    duty.is_scout = u32(is_scout);
    set_goal(goal);
}

// A goal that the unit has reached is none.
fn set_goal(goal: Vector) {
    let is_on_its_way = !is_zero(goal) && !has_reached(goal);
    duty.goal_x = goal.x * i32(is_on_its_way);
    duty.goal_y = goal.y * i32(is_on_its_way);
}

// The place of the building that has been remembered longest, of those that the unit can reach and harm; or zero.
// In a match those that can harm none go along all the same.
fn first_remembered() -> Vector {
    var first = ZERO;
    var earliest = 0xffffffffu;
    for (var building = first_slot(1 - side); building < end_slot(1 - side); building++) {
        let known = fogs[fight_index].dossiers[building];
        let buildings = &kinds[true_kind(building)];
        let can_harm = HAS_MATCH || kind.is_armed == 0
            || matchups[kind.first_matchup + buildings.column].weapon != NO_WEAPON;
        if known.memory == KNOWN && buildings.is_structure == 1 && known_since(building) < earliest
            && can_harm && can_reach(slot, Vector(known.x, known.y)) {
            first = Vector(known.x, known.y);
            earliest = known_since(building);
        }
    }
    return first;
}

// A morph keeps the place in memory of the building that it replaced.
fn known_since(building: u32) -> u32 {
    let spawn = &spawns[first_spawn + building];
    let old = first_slot(1 - side) + spawn.elder;
    let is_morph = spawn.arrives_at > 0 && spawn.elder != NOBODY && fogs[fight_index].dossiers[old].memory != UNSEEN;
    return fogs[fight_index].dossiers[select(building, old, is_morph)].known_since;
}

// The place of the closest enemy near the guard's post that it can fight; or else the post.
fn intruder(post: Vector) -> Vector {
    var closest = NOBODY;
    for (var enemy = first_slot(1 - side); enemy < end_slot(1 - side); enemy++) {
        let is_near = length_squared(position(enemy) - post) <= GUARD_RADIUS * GUARD_RADIUS;
        if is_visible(enemy) && is_near && weapon_for(enemy) != NO_WEAPON
            && (closest == NOBODY || distance_squared(enemy) < distance_squared(closest)) {
            closest = enemy;
        }
    }
    if closest == NOBODY {
        return post;
    }
    return position(closest);
}

// In place of a scout's scan: it does not fight.
fn stand_down() {
    extras.casting = NO_ABILITY;
    extras.threat = NOBODY;
    aim(NOBODY, NO_WEAPON, 0, false);
}

// A scout's death counts against the town that it died in, or else the one that it was sent to.
fn mourn() {
    if (extras.flags & HIDDEN) == 0 {
        write_off();
    }
    if duty.is_scout == 1 {
        var town = town_around(Vector(unit.x, unit.y));
        if town == NO_TOWN && duty.claim != NO_CELL {
            town = spot_at(duty.claim).town;
        }
        atomicAdd(&fogs[fight_index].losses[side][kind.flying][town], 1u);
    }
    release_claim();
    duty = Duty(0, NO_CELL, 0, 0, min(duty.lost + duty.is_scout * spawns[first_spawn + slot].scout_share, ONE), 0, 0);
}
