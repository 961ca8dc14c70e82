// Army: in a match, fighters gather, defend their structures, and leave in waves.

// Marks the unit if the enemy sees it near its structures.
fn spot_intruders() {
    let defense_radius = plans[enemy_player.plan].defense_radius;
    var is_intruding = false;
    for (var enemy = first_slot(1 - side); enemy < end_slot(1 - side) && (extras.flags & HIDDEN) == 0; enemy++) {
        is_intruding |= is_living(enemy) && is_within(enemy, defense_radius) && kinds[true_kind(enemy)].is_vital == 1;
    }
    duty.is_intruding = u32(is_intruding);
}

// A wave leaves when the gathered fighters are worth enough, or the side can build no more. They gather at the
// first Defense marker by its towns, or else at the first of those towns.
fn muster() {
    var army_worth = 0u;
    var gathered_worth = 0u;
    for (var ally = first_slot(side); ally < end_slot(side); ally++) {
        let allys = &kinds[true_kind(ally)];
        let worth = allys.worth * u32(is_living(ally) && allys.duty == DUTY_ARMY);
        let its_duty = &fogs[fight_index].duties[ally];
        army_worth += worth;
        gathered_worth += worth * (1 - (its_duty.is_scout | its_duty.is_attacking));
    }
    let accounts = &fogs[fight_index].accounts[side];
    accounts.army_worth = army_worth;
    accounts.is_wave_leaving =
        u32(gathered_worth >= plans[player.plan].wave_worth || accounts.population >= dispatch.unit_limit);
    var best = 0u;
    for (var index = 0u; index < MARKERS; index++) {
        let marker = marker_at(index);
        let merit = ((fogs[fight_index].intel[side].own >> marker.town) & 1) << u32(marker.kind == MARKER_DEFENSE);
        if merit > best {
            best = merit;
            accounts.rally = index;
        }
    }
}

// Where the fighter goes. A wave never turns back, and with no building in mind it searches the towns.
fn fighter_goal() -> Vector {
    duty.is_attacking |= fogs[fight_index].accounts[side].is_wave_leaving;
    if duty.is_attacking == 1 {
        let building = first_remembered();
        if is_zero(building) {
            return stalest_town();
        }
        return building;
    }
    var closest = NOBODY;
    for (var enemy = first_slot(1 - side); enemy < end_slot(1 - side); enemy++) {
        if is_visible(enemy) && fogs[fight_index].duties[enemy].is_intruding == 1 && weapon_for(enemy) != NO_WEAPON
            && (closest == NOBODY || distance_squared(enemy) < distance_squared(closest)) {
            closest = enemy;
        }
    }
    if closest == NOBODY {
        return own_post();
    }
    return position(closest);
}

// The town that has been out of sight longest, of those that the unit can reach; or zero.
fn stalest_town() -> Vector {
    var stalest = ZERO;
    var earliest = CLAIMED;
    for (var index = 0u; index < TOWNS; index++) {
        let town = marker_at(index);
        let seen_at = heatmap_word(town.cell) % CLAIMED;
        if seen_at < earliest && can_reach(slot, point_of(town)) {
            stalest = point_of(town);
            earliest = seen_at;
        }
    }
    return stalest;
}

// The fighter's own place around the marker, so that the army does not stand in one heap.
fn own_post() -> Vector {
    let marker = point_of(marker_at(fogs[fight_index].accounts[side].rally));
    let offset = Vector(vec2(unit.stream, unit.stream >> 16) % (2 * POST_SPREAD)) - i32(POST_SPREAD);
    let post = inside(marker + offset * select(1, -1, side == 1));
    return select(marker, post, can_reach(slot, post));
}
