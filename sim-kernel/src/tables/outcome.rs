use super::{ONE, Outcome, VITALITY_SHIFT};
use crate::scenario::Side;

fn in_points(amount: u32) -> f64 {
    f64::from(amount) / f64::from(ONE >> VITALITY_SHIFT)
}

impl Outcome {
    /// Whether a side still has a base, or, if it never had one, a unit or a wave to come.
    pub fn stands(&self, side: Side) -> bool {
        self.standing >> side as u32 & 1 == 1
    }

    /// The side that alone still stands.
    pub fn winner(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.stands(side) && !self.stands(side.enemy()))
    }

    /// The health plus shields of one side's survivors.
    pub fn health_left(&self, side: Side) -> f64 {
        in_points(self.vitality[side as usize])
    }

    /// The health that our units paid for abilities, and the energy that they spent on healing.
    pub fn spent(&self) -> [f64; 2] {
        [self.health_spent, self.healer_energy_spent].map(in_points)
    }
}
