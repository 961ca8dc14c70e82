//! Why a builder passes an entry over.

use serde::Serialize;
use strum::{Display, VariantArray};

/// What keeps a side from starting a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    /// None of its `tech` stands.
    #[strum(to_string = "no tech")]
    Tech,
    /// Its entry's limit, or its group's room, is reached.
    #[strum(to_string = "at its limit")]
    Limit,
    /// The scenario's `unit_limit` is.
    #[strum(to_string = "at the unit limit")]
    UnitLimit,
    /// None of its conditions on moods holds.
    #[strum(to_string = "not in the mood")]
    Moods,
    /// Its special condition does not.
    #[strum(to_string = "special condition unmet")]
    Special,
    /// Its expected use is more than the side has to spare.
    #[strum(to_string = "resources are spoken for")]
    Resources,
}
