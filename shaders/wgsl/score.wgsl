// Score: sum up a fight that has ended.

struct Totals {
    value: array<atomic<u32>, 2>,
    vitality: array<atomic<u32>, 2>,
    bases: array<atomic<u32>, 2>,
    arrived: array<atomic<u32>, 2>,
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
    return Outcome(ticks, value, vitality, bases, arrived, standing, spent.x, spent.y, atomicLoad(&sums.digest));
}

// The unit's worth, scaled by its remaining health and shields.
fn unit_value(vitality: u32) -> u32 {
    return wide_product(vitality << kind.value_shift, kind.value_rate).x;
}

fn digest() -> u32 {
    let body = hash(hash(slot ^ packed_position()) ^ unit.health);
    return hash(hash(hash(hash(body ^ unit.shields) ^ unit.energy) ^ unit.ready_at) ^ unit.quarry);
}
