//! `summary.json`: what a run found.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::Provenance;

/// The result of a run.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// The version of this layout.
    pub format: u32,
    /// The job's name.
    pub job: String,
    /// Its seed.
    pub seed: u64,
    /// The generations played.
    pub generations: u64,
    /// The fights played, validation and test included.
    pub fights: u64,
    /// The time spent.
    pub seconds: f64,
    /// The rosters and rules.
    #[serde(flatten)]
    pub provenance: Provenance,
    /// What is simplified or left out, by unit type.
    pub notes: BTreeMap<String, String>,
    /// The champion beside the baseline.
    pub test: Test,
}

/// The champion and the baseline on the same fights, which no choice has seen.
#[derive(Clone, Debug, Serialize)]
pub struct Test {
    /// The fights that each played.
    pub fights: u64,
    /// The champion's margin minus the baseline's.
    pub gain: f64,
    /// Its 95% interval.
    pub gain_ci95: [f64; 2],
    /// The baseline's name: its preset, or each unit's.
    pub baseline: String,
    /// The baseline's preset for each attack and ability, and for `scouting` if it has scouts.
    pub baseline_presets: BTreeMap<String, String>,
    /// How the champion did.
    pub champion_score: Standing,
    /// How the baseline did.
    pub baseline_score: Standing,
}

/// How one playbook did on the test fights.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Standing {
    /// Its mean margin.
    pub margin: f64,
    /// That mean's 95% interval.
    pub margin_ci95: [f64; 2],
    /// The share of the fights that it won.
    pub win_rate: f64,
}
