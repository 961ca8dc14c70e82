//! Jobs: what to evolve, against whom, and for how long.

mod budget;
mod islands;
mod league;
mod read;
mod target;

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;
use sim_kernel::control::{Glossary, Playbook};
use sim_kernel::input::{Builtins, Result};
use sim_kernel::scenario::{Mission, Scenario};
use strum::{Display, VariantArray};

pub use budget::{Budget, GENERATIONS, parse_time};
pub use islands::Islands;
pub use target::ExportTarget;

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
        ("match", include_str!("../../builtin/match.toml")),
        ("roster", include_str!("../../builtin/roster.toml")),
        ("tug-of-war", include_str!("../../builtin/tug-of-war.toml")),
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
    /// The build table: weights, limits, moods, and when to attack.
    Build,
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

/// A playbook within a job. A preset stays a name when the job is written out.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant(pub Playbook);

impl Serialize for Entrant {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self.0.as_preset() {
            Some(preset) => preset.name.serialize(serializer),
            None => self.0.serialize(serializer),
        }
    }
}

/// A job. It serialises as a job file that refers to no other file.
///
/// Each count of fights is for one playbook, in one scenario, against one opponent. In a league it is the total.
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
    /// Whether our side also plays the other's armies and its own past leaders, and is tested on what it never met.
    pub league: bool,
    /// The presets in the Basic Mode menu that the run ends with, if it is to choose one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub menu: Option<usize>,
    /// The islands that the search is split into, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub islands: Option<Islands>,
    /// Playbooks that join the first generation.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub start_from: Vec<Entrant>,
    /// Whom the test plays in place of `opponents`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub test_opponents: Vec<Entrant>,
    /// Whom our side plays.
    pub opponents: Vec<Entrant>,
    /// Where it plays them.
    pub scenarios: Vec<Scenario>,
    /// Where the test is played in place of `scenarios`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub test_scenarios: Vec<Scenario>,
}

impl Job {
    /// Loads a file or a built-in.
    pub fn load(reference: &str) -> Result<Self> {
        BUILTINS.find(reference, Some(Path::new("")))?.read(Self::read)
    }

    /// The built-in of exactly this name, whatever files there are.
    pub(crate) fn builtin(name: &str) -> Self {
        BUILTINS.find(name, None).and_then(|source| source.read(Self::read)).expect("the built-in jobs are valid")
    }

    /// Whether any of its scenarios has a winner, which a recon does not.
    pub fn can_be_won(&self) -> bool {
        self.scenarios.iter().any(|scenario| scenario.mission != Mission::Recon)
    }

    /// What the rosters say is simplified or left out, for each type of unit that takes part.
    pub fn notes(&self) -> BTreeMap<String, String> {
        self.all_scenarios().flat_map(Scenario::notes).collect()
    }

    /// Whether its search plays any match.
    pub fn has_matches(&self) -> bool {
        self.scenarios.iter().any(|scenario| scenario.terms.is_some())
    }

    /// The names that its playbooks may use.
    pub fn glossary(&self) -> Glossary {
        Glossary::of_scenarios(self.all_scenarios())
    }

    /// Its scenarios, and then those of its test.
    pub fn all_scenarios(&self) -> impl Iterator<Item = &Scenario> + Clone {
        self.scenarios.iter().chain(&self.test_scenarios)
    }
}
