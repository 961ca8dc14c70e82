// Review: a side sums up its sightings as threat levels, and works out which towns are too risky.

// One category's omens, summed over the enemy's units as they are remembered or as they are.
struct Signs {
    levels: atomic<u32>,
    crowd: atomic<u32>,
}

// All that a side's review is made from. Whoever reads a word clears it for the next review.
struct Census {
    signs: array<Signs, CATEGORIES>,
    true_signs: array<Signs, CATEGORIES>,
    enemy_worth: array<atomic<u32>, CATEGORIES>,
    counter_worth: array<atomic<u32>, CATEGORIES>,
    cover: array<atomic<u32>, CATEGORIES>,
    own: atomic<u32>,
    visited: atomic<u32>,
    occupied: atomic<u32>,
    truly_occupied: atomic<u32>,
    unknown_bases: atomic<u32>,
    defended: atomic<u32>,
}

var<workgroup> censuses: array<array<Census, 2>, select(1u, FIGHTS, HAS_FOG)>;

// The highest level whose condition holds, for a side with this cover. `signs` holds the levels and the crowd.
fn level_of(signs: vec2<u32>, cover: u32) -> u32 {
    let lack = 2 - countOneBits(cover);
    return max(firstLeadingBit((signs.x >> (8 * lack)) & 0xff), LEVEL_HIGH * u32(signs.y >= FULL_CROWD));
}

// Every thread counts its own unit, and then each side's first draws the conclusions.
fn review(is_running: bool) {
    let is_alive = is_running && unit.health > 0;
    if is_alive {
        atomicOr(&censuses[fight][side].visited, look());
        count_as_own();
    }
    if HAS_MATCH && is_alive {
        spot_intruders();
    }
    if is_running {
        count_as_enemy();
        save_fog();
    }
    storageBarrier();
    workgroupBarrier();
    if is_running && number() == 0 {
        assess();
        grade();
        if HAS_MATCH {
            keep_accounts();
        }
    }
    storageBarrier();
    workgroupBarrier();
    if is_alive {
        take_orders();
    }
    if HAS_MATCH {
        storageBarrier();
        workgroupBarrier();
        if is_running && number() == 0 {
            grant_wishes();
        }
    }
    claim_cells(is_alive);
}

fn count_as_own() {
    let census = &censuses[fight][side];
    for (var category = 0u; category < CATEGORIES; category++) {
        let omen = &omens[unit.kind * CATEGORIES + category];
        atomicAdd(&census.counter_worth[category], omen.counter_worth);
        atomicOr(&census.cover[category], omen.cover);
    }
    atomicOr(&census.own, town_bit(position(slot)));
}

// For a structure at a point, the bit of its town. Only in a match can a slot's town change.
fn town_bit(point: Vector) -> u32 {
    if HAS_MATCH && kind.is_structure == 1 {
        return 1u << town_around(point);
    }
    return kind.is_structure << spawns[first_spawn + slot].town;
}

fn count_as_enemy() {
    let census = &censuses[fight][1 - side];
    let is_alive = unit.health > 0;
    let is_known = dossier.memory == KNOWN;
    let truth = select(SEEN * u32(unit.hurt_at != LONG_AGO), KNOWN, is_alive);
    for (var category = 0u; category < CATEGORIES; category++) {
        let omen = &omens[unit.kind * CATEGORIES + category];
        atomicOr(&census.signs[category].levels, omen.signs[dossier.memory]);
        atomicAdd(&census.signs[category].crowd, omen.crowd * u32(is_known));
        atomicOr(&census.true_signs[category].levels, omen.signs[truth]);
        atomicAdd(&census.true_signs[category].crowd, omen.crowd * u32(is_alive));
        atomicAdd(&census.enemy_worth[category], omen.worth * u32(is_known));
    }
    let town = town_bit(position(slot));
    atomicOr(&census.occupied, town_bit(Vector(dossier.x, dossier.y)) * u32(is_known));
    atomicOr(&census.truly_occupied, town * u32(is_alive));
    atomicOr(&census.unknown_bases, town * kind.is_vital * u32(is_alive && !is_known));
    atomicOr(&census.defended, kind.defends * u32(dossier.memory != UNSEEN));
}

// It leaves the signs and the occupied towns for `grade`.
fn assess() {
    let census = &censuses[fight][side];
    let doctrine = &players[player_index].doctrine;
    let intel = &fogs[fight_index].intel[side];
    for (var category = 0u; category < CATEGORIES; category++) {
        let counters_worth = scaled(atomicExchange(&census.counter_worth[category], 0u), doctrine.high_ratio);
        let is_outvalued = atomicExchange(&census.enemy_worth[category], 0u) > counters_worth;
        let signs = vec2(atomicLoad(&census.signs[category].levels), atomicLoad(&census.signs[category].crowd));
        let level = level_of(signs, atomicExchange(&census.cover[category], 0u));
        intel.levels[category] = max(level, LEVEL_HIGH * u32(is_outvalued));
    }
    intel.own = atomicExchange(&census.own, 0u) & ALL_TOWNS;
    intel.occupied = atomicLoad(&census.occupied) & ALL_TOWNS;
    intel.visited |= atomicExchange(&census.visited, 0u);
    let naturals = (intel.occupied & ((1u << dispatch.starts) - 1)) << dispatch.starts;
    let defended = atomicExchange(&census.defended, 0u);
    for (var flies = 0u; flies < 2; flies++) {
        var hazardous = naturals | (intel.occupied * ((defended >> flies) & 1));
        for (var town = 0u; town < NO_TOWN; town++) {
            let losses = atomicLoad(&fogs[fight_index].losses[side][flies][town]);
            hazardous |= u32(losses >= doctrine.hazard_losses[flies]) << town;
        }
        intel.hazardous[flies] = hazardous;
    }
    var barred = array(0u, 0u);
    for (var clause = 0u; clause < 16; clause++) {
        barred[clause / 4 % 2] |= barred_by(clause / 4, clause % 4);
    }
    intel.barred = barred;
}

// The towns that one clause bars. The odd categories are those that threaten air scouts.
fn barred_by(category: u32, towns: u32) -> u32 {
    let intel = &fogs[fight_index].intel[side];
    let mains = intel.occupied & ((1u << dispatch.starts) - 1);
    let named = vec4(ALL_TOWNS, intel.hazardous[category % 2], intel.occupied, mains)[towns];
    let within_reach = select(ALL_TOWNS, dispatch.mainland, category == GROUND_TO_AIR && towns <= TOWNS_HAZARDOUS);
    return (named & within_reach) * u32(intel.levels[category] >= players[player_index].doctrine.bars[category][towns]);
}

// Compares what the side knows with the truth. Levels are taken as if it had counters, so that only sightings count.
fn grade() {
    let census = &censuses[fight][side];
    let intel = &fogs[fight_index].intel[side];
    let occupied = atomicExchange(&census.occupied, 0u);
    let truly_occupied = atomicExchange(&census.truly_occupied, 0u);
    intel.towns_right += countOneBits(occupied & truly_occupied);
    intel.towns_in_question += countOneBits(occupied | truly_occupied);
    for (var category = 0u; category < CATEGORIES; category++) {
        const COVER = COVER_TECH | COVER_UNITS;
        let signs = &census.signs[category];
        let true_signs = &census.true_signs[category];
        let first = level_of(vec2(omens[true_kind(first_slot(1 - side)) * CATEGORIES + category].signs[UNSEEN], 0u), COVER);
        let known = level_of(vec2(atomicExchange(&signs.levels, 0u), atomicExchange(&signs.crowd, 0u)), COVER);
        let truth = level_of(vec2(atomicExchange(&true_signs.levels, 0u), atomicExchange(&true_signs.crowd, 0u)), COVER);
        intel.levels_right += min(known, truth) - first;
        intel.levels_in_question += max(known, truth) - first;
    }
    intel.is_searching = u32((atomicExchange(&census.unknown_bases, 0u) & ~intel.occupied) != 0);
    intel.search_ticks += intel.is_searching * dispatch.review_period;
}
