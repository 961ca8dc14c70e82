// Heat: how much each cell of the map wants a look, and which scout goes there.

// The search for one scout's cell, which all the threads of its side share.
struct Search {
    // `NOBODY` less the scout's slot, so that the earliest is the greatest and 0 is nobody.
    scout: atomic<u32>,
    appeal: atomic<u32>,
    ticket: atomic<u32>,
}

var<workgroup> searches: array<array<Search, 2>, select(1u, FIGHTS, HAS_FOG)>;
var<workgroup> idle_scouts: atomic<u32>;

// Cools the cells that the unit sees, which also ends any claim on them. Returns the towns among them.
fn look() -> u32 {
    if kind.keeps_heatmap == 0 {
        return 0;
    }
    let one = place_of(position(slot) - i32(kind.sight)) / HEAT_CELL;
    let other = place_of(position(slot) + i32(kind.sight)) / HEAT_CELL;
    var towns = 0u;
    for (var row = min(one.y, other.y); row <= max(one.y, other.y); row++) {
        for (var across = min(one.x, other.x); across <= max(one.x, other.x); across++) {
            let index = row * dispatch.heat_columns + across;
            let spot = spot_at(index);
            if spot.ground != SPOT_WALL && is_in_sight(slot, Vector(spot.x, spot.y), 0) {
                atomicStore(&fogs[fight_index].heatmaps[side][index], tick + SECOND);
                towns |= u32(spot.ground < SPOT_OTHER) << spot.town;
            }
        }
    }
    return towns;
}

fn spot_at(index: u32) -> Spot {
    return spots[side * HEAT_CELLS + index];
}

fn heatmap_word(index: u32) -> u32 {
    return atomicLoad(&fogs[fight_index].heatmaps[side][index]);
}

// The seconds since a cell was in sight, times its weight.
fn heat(index: u32) -> u32 {
    let spot = spot_at(index);
    let age = (tick + SECOND - heatmap_word(index) % CLAIMED) / SECOND;
    return age * players[player_index].doctrine.weights[spot.ground][state_of(spot.town)];
}

// The towns that are too risky for a scout.
fn barred_for(scout: u32) -> u32 {
    let scouts = &kinds[true_kind(scout)];
    let intel = &fogs[fight_index].intel[side];
    let is_safe = scouts.is_cloaked == 1 && intel.levels[DETECTION] < players[player_index].doctrine.cloak_fails_at;
    return intel.barred[scouts.flying] * u32(!is_safe);
}

// Whether a cell is in a barred town, and not hot enough for a sacrifice.
fn is_barred(barred: u32, index: u32, its_heat: u32) -> bool {
    return ((barred >> spot_at(index).town) & 1) == 1 && its_heat < players[player_index].doctrine.sacrifice_heat;
}

// Each idle scout in turn claims its best cell, if there is one.
fn claim_cells(is_alive: bool) {
    let search = &searches[fight][side];
    var is_idle = is_alive && duty.is_scout == 1 && duty.claim == NO_CELL;
    atomicAdd(&idle_scouts, u32(is_idle));
    loop {
        atomicMax(&search.scout, (NOBODY - slot) * u32(is_idle));
        storageBarrier();
        if workgroupUniformLoad(&idle_scouts) == 0 {
            break;
        }
        let scout = NOBODY - atomicLoad(&search.scout);
        var best = vec2(0u);
        if scout != NOBODY {
            best = best_cell(scout);
            atomicMax(&search.appeal, best.x);
        }
        workgroupBarrier();
        atomicMax(&search.ticket, best.y * u32(best.x == atomicLoad(&search.appeal)));
        workgroupBarrier();
        if slot == scout {
            let index = atomicExchange(&search.ticket, 0u) % NO_CELL;
            if atomicExchange(&search.appeal, 0u) > 0 {
                atomicOr(&fogs[fight_index].heatmaps[side][index], CLAIMED);
                duty.claim = index;
                set_goal(spot_point(index));
            }
            is_idle = false;
            atomicStore(&search.scout, 0u);
            atomicSub(&idle_scouts, 1u);
        }
        workgroupBarrier();
    }
}

// Of this thread's share of the cells, the one with the most heat less travel that a scout can reach and may risk.
// Returns that appeal, and a ticket that holds the cell and breaks ties by a seeded order.
fn best_cell(scout: u32) -> vec2<u32> {
    let barred = barred_for(scout);
    let travel_cost = players[player_index].doctrine.travel_cost;
    let seed = spawns[first_spawn + first_slot(side)].stream;
    var best = vec2(0u);
    for (var index = number(); index < HEAT_CELLS; index += end_slot(side) - first_slot(side)) {
        let its_heat = heat(index);
        let point = spot_point(index);
        let appeal = its_heat + DEAREST_TRAVEL - travel_cost * travel(point - position(scout));
        let bid = vec2(appeal, hash(seed ^ index) / NO_CELL * NO_CELL + index);
        if its_heat > 0 && (heatmap_word(index) & CLAIMED) == 0 && wide_greater(bid, best)
            && !is_barred(barred, index, its_heat) && can_reach(scout, point) {
            best = bid;
        }
    }
    return best;
}

// The town whose surroundings hold a point's cell, or `NO_TOWN`.
fn town_around(point: Vector) -> u32 {
    let place = place_of(point) / HEAT_CELL;
    return spot_at(place.y * dispatch.heat_columns + place.x).town;
}

fn spot_point(index: u32) -> Vector {
    return Vector(spot_at(index).x, spot_at(index).y);
}

fn release_claim() {
    if duty.claim != NO_CELL {
        atomicAnd(&fogs[fight_index].heatmaps[side][duty.claim], ~CLAIMED);
    }
    duty.claim = NO_CELL;
}

// What the side knows of a town, as a `TOWN_` constant.
fn state_of(town: u32) -> u32 {
    let intel = &fogs[fight_index].intel[side];
    let is = ((vec3(intel.occupied, intel.own, intel.visited) >> vec3(town)) & vec3(1u)) == vec3(1u);
    return select(select(select(TOWN_UNVISITED, TOWN_EMPTY, is.z), TOWN_OWN, is.y), TOWN_OCCUPIED, is.x);
}

// About the cells that it takes to cover an offset in eight directions.
fn travel(offset: Vector) -> u32 {
    let sides = vec2<u32>(abs(offset));
    return (sides.x + sides.y + max(sides.x, sides.y)) / (2 * CELL);
}
