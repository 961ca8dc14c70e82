//! What a result depends on besides its job.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sim_kernel::bench::RULES_SIGNATURE;
use sim_kernel::roster::Roster;

/// The rosters and rules behind a run or an export.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Provenance {
    /// Each roster, once.
    pub rosters: Vec<RosterLabel>,
    /// The rules' signature.
    pub rules: String,
}

/// A roster's name and the game patch that its figures come from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RosterLabel {
    name: String,
    patch: String,
}

impl Provenance {
    /// Of these rosters, under this release's rules.
    pub fn new<'a>(rosters: impl IntoIterator<Item = &'a Roster>) -> Self {
        let mut labels = Vec::new();
        for roster in rosters {
            let label = RosterLabel { name: roster.name.clone(), patch: roster.patch.clone() };
            if !labels.contains(&label) {
                labels.push(label);
            }
        }
        Self { rosters: labels, rules: RULES_SIGNATURE.to_owned() }
    }
}

impl fmt::Display for Provenance {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for RosterLabel { name, patch } in &self.rosters {
            write!(formatter, "Roster {name}, {patch}. ")?;
        }
        write!(formatter, "Rules {}.", self.rules)
    }
}
