//! The names that a playbook may use.

use indexmap::{IndexMap, IndexSet};

use crate::roster::Roster;
use crate::scenario::Scenario;

/// The units, weapons, attributes and spawners that a playbook is read against.
#[derive(Clone, Debug, Default)]
pub struct Glossary {
    pub(super) units: IndexSet<String>,
    pub(super) attributes: IndexSet<String>,
    pub(super) spawners: IndexSet<String>,
    /// The weapons' names, by unit type.
    pub(super) weapons: IndexMap<String, IndexSet<String>>,
}

impl Glossary {
    /// The names in a roster.
    pub fn of_roster(roster: &Roster) -> Self {
        let mut glossary = Self::default();
        glossary.add_roster(roster);
        glossary
    }

    /// The names in some scenarios and their rosters.
    pub fn of_scenarios<'a>(scenarios: impl IntoIterator<Item = &'a Scenario>) -> Self {
        let mut glossary = Self::default();
        for scenario in scenarios {
            glossary.add_roster(&scenario.roster);
            let groups = scenario.ours.iter().chain(&scenario.theirs);
            glossary.spawners.extend(groups.filter_map(|group| group.name.clone()));
        }
        glossary
    }

    fn add_roster(&mut self, roster: &Roster) {
        self.attributes.extend(roster.attributes.iter().cloned());
        for (key, unit) in &roster.units {
            self.units.insert(key.clone());
            let names = unit.weapons.iter().map(|weapon| weapon.name.clone());
            self.weapons.entry(key.clone()).or_default().extend(names);
        }
    }
}
