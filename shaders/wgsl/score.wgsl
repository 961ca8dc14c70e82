// Score: sum up a fight that has ended.

struct Totals {
    value: array<atomic<u32>, 2>,
    vitality: array<atomic<u32>, 2>,
    bases: array<atomic<u32>, 2>,
    arrived: array<atomic<u32>, 2>,
    scouts_lost: array<atomic<u32>, 2>,
    health_spent: atomic<u32>,
    healer_energy_spent: atomic<u32>,
    digest: atomic<u32>,
}

var<workgroup> totals: array<Totals, FIGHTS>;

fn add_to_totals() {
    let vitality = unit.health + unit.shields;
    atomicAdd(&totals[fight].value[side], unit_value(vitality));
    let coarse = (vitality + (1u << VITALITY_SHIFT) - 1) >> VITALITY_SHIFT;
    atomicAdd(&totals[fight].vitality[side], coarse);
    if HAS_EXTRAS {
        atomicAdd(&totals[fight].bases[side], kind.is_base * coarse);
        let fresh = unit_value(spawns[first_spawn + slot].health + spawns[first_spawn + slot].shields);
        atomicAdd(&totals[fight].arrived[side], extras.arrivals * (fresh >> ARRIVAL_SHIFT));
        atomicAdd(&totals[fight].health_spent, (1 - side) * (extras.health_spent >> VITALITY_SHIFT));
        atomicAdd(&totals[fight].healer_energy_spent, (1 - side) * (extras.healer_energy_spent >> VITALITY_SHIFT));
    }
    if HAS_FOG {
        atomicAdd(&totals[fight].scouts_lost[side], duty.lost);
    }
    atomicAdd(&totals[fight].digest, digest());
}

fn score(ticks: u32) -> Outcome {
    let sums = &totals[fight];
    let value = array(atomicLoad(&sums.value[0]), atomicLoad(&sums.value[1]));
    let vitality = array(atomicLoad(&sums.vitality[0]), atomicLoad(&sums.vitality[1]));
    let bases = array(atomicLoad(&sums.bases[0]), atomicLoad(&sums.bases[1]));
    let arrived = array(atomicLoad(&sums.arrived[0]), atomicLoad(&sums.arrived[1]));
    let standing = u32(stands(0, ticks)) | (u32(stands(1, ticks)) << 1);
    let spent = vec2(atomicLoad(&sums.health_spent), atomicLoad(&sums.healer_energy_spent));
    let ours = scouting_score(0, ticks);
    let theirs = scouting_score(1, ticks);
    return Outcome(
        ticks, value, vitality, bases, arrived, standing, spent.x, spent.y,
        array(ours.x, theirs.x), array(ours.y, theirs.y), atomicLoad(&sums.digest),
    );
}

// A side's words of `knowledge` and `search`. A search that its own fall cut short would have lasted to the end.
fn scouting_score(of_side: u32, ticks: u32) -> vec2<u32> {
    if !HAS_FOG {
        return vec2(0u);
    }
    let intel = fogs[fight_index].intel[of_side];
    let in_question = vec2(intel.towns_in_question, intel.levels_in_question);
    let right = vec2(intel.towns_right, intel.levels_right) * ONE;
    let shares = select(right / max(in_question, vec2(1u)), vec2(ONE), in_question == vec2(0u));
    let unfinished = intel.is_searching * u32(stands(1 - of_side, ticks)) * (dispatch.tick_limit - ticks);
    let lost = min(atomicLoad(&totals[fight].scouts_lost[of_side]), ONE);
    return vec2(shares.x | (shares.y << 16), min(intel.search_ticks + unfinished, dispatch.tick_limit) | (lost << 16));
}

// The unit's worth, scaled by its remaining health and shields.
fn unit_value(vitality: u32) -> u32 {
    return wide_product(vitality << kind.value_shift, kind.value_rate).x;
}

fn digest() -> u32 {
    let body = hash(hash(slot ^ packed_position()) ^ unit.health);
    return hash(hash(hash(hash(body ^ unit.shields) ^ unit.energy) ^ unit.ready_at) ^ unit.quarry);
}
