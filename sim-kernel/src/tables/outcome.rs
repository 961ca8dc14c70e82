use super::{ONE, Outcome, VITALITY_SHIFT};
use crate::scenario::Side;

impl Outcome {
    /// The side that alone has units left.
    pub fn winner(&self) -> Option<Side> {
        let survives = |side: Side| self.vitality[side as usize] > 0;
        Side::BOTH.into_iter().find(|&side| survives(side) && !survives(side.enemy()))
    }

    /// The health plus shields of one side's survivors.
    pub fn health_left(&self, side: Side) -> f64 {
        f64::from(self.vitality[side as usize]) / f64::from(ONE >> VITALITY_SHIFT)
    }
}
