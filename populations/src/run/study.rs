//! The part of `summary.json` that says why a result wins, and what it changes.

use serde::{Deserialize, Serialize};
use sim_kernel::scenario::Side;

use super::{Gain, MenuEntry};

/// The menu or the champion, taken apart. The first three are empty unless profiles evolved.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Study {
    /// Without a menu: the champion's presets.
    pub presets: Vec<MenuEntry>,
    /// What each preset gains an attack over Game Default, or an ability over the roster's profile.
    pub by_unit: Grid,
    /// What each preset gains the whole army over Game Default, against each opponent.
    pub by_opponent: Grid,
    /// If the build table evolved: the margin of each stock one, and of its own, against each opponent.
    pub by_build: Grid,
    /// Which units gain and lose.
    pub survival: Vec<Survival>,
}

/// Gains, with a column for each preset.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Grid {
    /// The presets' names.
    pub columns: Vec<String>,
    /// The test setups behind each gain.
    pub samples: u64,
    /// Its rows.
    pub rows: Vec<GridRow>,
    /// The rows that the study had no fights to spare for.
    pub left_out: usize,
}

impl Grid {
    /// One without rows.
    pub fn new(columns: impl IntoIterator<Item = String>, samples: u64) -> Self {
        Self { columns: columns.into_iter().collect(), samples, ..Self::default() }
    }
}

/// A unit or an opponent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GridRow {
    /// Which.
    pub name: String,
    /// One for each column.
    pub gains: Vec<Gain>,
    /// The column that the result uses, if any.
    pub chosen: Option<usize>,
}

/// The share of one side's units of one type that outlive a fight.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Survival {
    /// Whose they are.
    pub side: Side,
    /// Their type's key.
    pub unit: String,
    /// The share when our side plays the stock baseline.
    pub baseline: f64,
    /// What the result adds to that.
    #[serde(flatten)]
    pub change: Gain,
}
