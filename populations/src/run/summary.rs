//! `summary.json`: what a run found.

use std::collections::BTreeMap;
use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use sim_kernel::scenario::Twist;
use sim_kernel::stats::Estimate;

use super::Study;
use crate::Provenance;

/// The result of a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    /// The version of this layout.
    pub format: u32,
    /// The job's name.
    pub job: String,
    /// Its seed.
    pub seed: u64,
    /// The generations played.
    pub generations: u64,
    /// The times that the search stalled and started afresh.
    #[serde(default)]
    pub restarts: u64,
    /// The fights played, validation and test included.
    pub fights: u64,
    /// Those among them that were not tests.
    #[serde(default)]
    pub search_fights: u64,
    /// The time spent.
    pub seconds: f64,
    /// The rosters and rules.
    #[serde(flatten)]
    pub provenance: Provenance,
    /// What is simplified or left out, by unit type.
    pub notes: BTreeMap<String, String>,
    /// The champion beside the baseline.
    pub test: Test,
    /// How much of that gain survives changes to the scenarios.
    #[serde(default)]
    pub sturdiness: Sturdiness,
    /// The Basic Mode menu, if the job asks for one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub menu: Option<MenuReport>,
    /// Why it wins, and what that changes.
    #[serde(default)]
    pub study: Study,
}

impl Summary {
    /// The presets of its menu or, where they are known, those of its champion.
    pub fn presets(&self) -> &[MenuEntry] {
        self.menu.as_ref().map_or(&self.study.presets, |menu| &menu.presets)
    }
}

/// The champion and the baseline on the same fights, which no choice has seen.
#[derive(Clone, Debug, Serialize, Deserialize)]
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

impl Test {
    /// The champion's margin minus the baseline's.
    pub fn over_baseline(&self) -> Gain {
        Gain { gain: self.gain, gain_ci95: self.gain_ci95 }
    }
}

/// How one playbook did on the test fights.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Standing {
    /// Its mean margin.
    pub margin: f64,
    /// That mean's 95% interval.
    pub margin_ci95: [f64; 2],
    /// The share of the fights that it won.
    pub win_rate: f64,
}

/// One playbook's margin minus another's, on the same test fights.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Gain {
    /// The mean.
    pub gain: f64,
    /// Its 95% interval.
    pub gain_ci95: [f64; 2],
}

impl From<Estimate> for Gain {
    fn from(estimate: Estimate) -> Self {
        Self { gain: estimate.mean(), gain_ci95: estimate.ci95(2.0) }
    }
}

impl fmt::Display for Gain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { gain, gain_ci95: [low, high] } = self;
        write!(formatter, "{gain:+.3} (95% interval {low:+.3} to {high:+.3})")
    }
}

impl Gain {
    /// Whether its interval leaves zero out.
    pub fn is_clear(self) -> bool {
        self.gain_ci95[0] > 0.0 || self.gain_ci95[1] < 0.0
    }

    /// What it shows of the champion or the menu, as a gain over the stock baseline.
    pub fn verdict(self, subject: &str) -> String {
        match self.gain {
            _ if !self.is_clear() => {
                "Nothing was shown to beat the stock baseline. More generations or fights may help.".to_owned()
            }
            0.0.. => format!("The {subject} beats the stock baseline."),
            _ => format!("The stock baseline is better than this {subject}."),
        }
    }

    /// This gain as a share of another, if that is clearly above zero.
    pub fn share_of(self, whole: Self) -> Option<f64> {
        (whole.gain_ci95[0] > 0.0).then(|| self.gain / whole.gain)
    }
}

/// The champion's gain over the baseline in twisted scenarios.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sturdiness {
    /// Under each twist.
    pub twists: IndexMap<Twist, Gain>,
    /// Their mean, as a share of the test's gain, if that is clearly above zero.
    pub share_kept: Option<f64>,
}

/// A menu on the test fights.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MenuReport {
    /// What it gains over Game Default.
    pub over_game_default: Gain,
    /// What the champion does.
    pub champion_over_game_default: Gain,
    /// The first as a share of the second, if that is clearly above zero.
    pub share_kept: Option<f64>,
    /// What it gains over the stock baseline.
    pub over_baseline: Gain,
    /// Its presets, the most used first.
    pub presets: Vec<MenuEntry>,
}

/// One preset of a menu.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MenuEntry {
    /// Its name.
    pub name: String,
    /// When to use it.
    pub description: String,
    /// Its settings, in one line.
    pub rules: String,
    /// The units and abilities that start with it.
    pub default_for: Vec<String>,
    /// Its validators.
    pub validators: Vec<Ablation>,
}

/// What the whole menu's margin loses without one validator.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ablation {
    /// The validator.
    pub sentence: String,
    /// Its worth.
    #[serde(flatten)]
    pub worth: Gain,
}
