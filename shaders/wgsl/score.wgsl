// Score: sum up a fight that has ended.

struct Totals {
    value: array<atomic<u32>, 2>,
    vitality: array<atomic<u32>, 2>,
    digest: atomic<u32>,
}

var<workgroup> totals: array<Totals, FIGHTS>;

fn add_to_totals() {
    let vitality = unit.health + unit.shields;
    atomicAdd(&totals[fight].value[side], unit_value(vitality));
    atomicAdd(&totals[fight].vitality[side], (vitality + (1u << VITALITY_SHIFT) - 1) >> VITALITY_SHIFT);
    atomicAdd(&totals[fight].digest, digest());
}

fn score(ticks: u32) -> Outcome {
    let sums = &totals[fight];
    let value = array(atomicLoad(&sums.value[0]), atomicLoad(&sums.value[1]));
    let vitality = array(atomicLoad(&sums.vitality[0]), atomicLoad(&sums.vitality[1]));
    return Outcome(ticks, value, vitality, atomicLoad(&sums.digest));
}

// The unit's worth, scaled by its remaining health and shields.
fn unit_value(vitality: u32) -> u32 {
    return wide_product(vitality << kind.value_shift, kind.value_rate).x;
}

fn digest() -> u32 {
    let body = hash(hash(slot ^ packed_position()) ^ unit.health);
    return hash(hash(hash(hash(body ^ unit.shields) ^ unit.energy) ^ unit.ready_at) ^ unit.quarry);
}
