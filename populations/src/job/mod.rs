//! Jobs: what to evolve, against whom, and for how long.

mod budget;
mod read;

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;
use sim_kernel::control::{Glossary, Playbook};
use sim_kernel::input::{Builtins, Result};
use sim_kernel::scenario::Scenario;
use strum::{Display, VariantArray};

pub use budget::{Budget, GENERATIONS, parse_time};

/// The job that `run` takes when it is given none.
pub const QUICK_START: &str = "quick-start";

/// The jobs that come with Evochamber.
pub const BUILTINS: Builtins = Builtins {
    what: "job",
    files: &[
        (QUICK_START, include_str!("../../builtin/quick-start.toml")),
        ("stim", include_str!("../../builtin/stim.toml")),
        ("scouting", include_str!("../../builtin/scouting.toml")),
        ("search", include_str!("../../builtin/search.toml")),
    ],
};

/// A part of a playbook that a search may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Evolvable {
    /// Scan radii, validators, sorts, picks and retargeting.
    Profiles,
    /// When to stim, merge and kite.
    Skills,
    /// Heatmap weights, scout pools and safety rules.
    Scouting,
}

/// The words that evolved profiles may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Vocabulary {
    /// Those of the original Control System.
    Classic,
    /// All of them.
    Extended,
}

/// An export whose words a search keeps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum ExportTarget {
    /// JSON, which can express every playbook.
    Json,
}

/// A playbook for the other side. A preset stays a name when the job is written out.
#[derive(Clone, Debug, PartialEq)]
pub struct Opponent(pub Playbook);

impl Serialize for Opponent {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self.0.as_preset() {
            Some(preset) => preset.name.serialize(serializer),
            None => self.0.serialize(serializer),
        }
    }
}

/// A job. It serialises as a job file that refers to no other file.
///
/// Each count of fights is for one playbook, in one scenario, against one opponent.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Job {
    /// What runs and reports call it.
    pub name: String,
    /// The source of all its randomness.
    pub seed: u64,
    /// When the search stops.
    #[serde(flatten)]
    pub budget: Budget,
    /// What may change.
    pub evolve: Vec<Evolvable>,
    /// What it may change into.
    pub vocabulary: Vocabulary,
    /// The export that the champion is meant for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<ExportTarget>,
    /// Candidates in a generation.
    pub population: usize,
    /// The fights that rank a candidate within its generation.
    pub fights: u64,
    /// The most fights behind each choice of baseline, champion and validators to keep.
    pub validation_fights: u64,
    /// The fights behind the reported gain.
    pub test_fights: u64,
    /// Whom our side plays.
    pub opponents: Vec<Opponent>,
    /// Where it plays them.
    pub scenarios: Vec<Scenario>,
}

impl Job {
    /// Loads a file or a built-in.
    pub fn load(reference: &str) -> Result<Self> {
        BUILTINS.find(reference, Some(Path::new("")))?.read(Self::read)
    }

    /// What the rosters say is simplified or left out, for each type of unit that takes part.
    pub fn notes(&self) -> BTreeMap<String, String> {
        self.scenarios.iter().flat_map(Scenario::notes).collect()
    }

    /// The names that its playbooks may use.
    pub fn glossary(&self) -> Glossary {
        Glossary::of_scenarios(&self.scenarios)
    }
}
