//! Reading an outcome's packed words as figures.

use serde::Serialize;

use super::{Kind, ONE, Outcome, SECOND, VITALITY_SHIFT};
use crate::scenario::Side;

fn in_points(amount: u32) -> f64 {
    f64::from(amount) / f64::from(ONE >> VITALITY_SHIFT)
}

/// How well one side scouted. Knowledge is averaged over the whole fight, so the earlier it came, the higher it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct ScoutingResult {
    /// From 0 to 1: the towns that it rightly took to be occupied, out of those that were or that it took to be.
    pub towns_known: f64,
    /// From 0 to 1: likewise, the steps by which the threat levels had risen.
    pub threats_known: f64,
    /// From 0 to 1: the value of the scouts that died, out of that of all that could have scouted.
    pub scouts_lost: f64,
    /// The seconds for which some enemy base stood unknown. If all stand from the start, that is the time to find them.
    pub search_seconds: f64,
}

impl Outcome {
    /// How well one side scouted. In a battle all is 0.
    pub fn scouting(&self, side: Side) -> ScoutingResult {
        let halves = |word: u32| [word & 0xffff, word >> 16].map(f64::from);
        let ([towns, threats], [ticks, lost]) =
            (halves(self.knowledge[side as usize]), halves(self.search[side as usize]));
        let [towns_known, threats_known, scouts_lost] = [towns, threats, lost].map(|share| share / f64::from(ONE));
        ScoutingResult { towns_known, threats_known, scouts_lost, search_seconds: ticks / f64::from(SECOND) }
    }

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

/// A unit's worth, scaled by its remaining health and shields.
pub(crate) fn unit_value(kind: &Kind, vitality: u32) -> u32 {
    ((u64::from(vitality << kind.value_shift) * u64::from(kind.value_rate)) >> 32) as u32
}
