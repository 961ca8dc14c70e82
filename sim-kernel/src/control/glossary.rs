//! The names that a playbook may use.

use indexmap::{IndexMap, IndexSet};

use super::{ATTACK_SLOT, Allegiance, Preset};
use crate::input::Result;
use crate::names;
use crate::roster::{Roster, Target};
use crate::scenario::Scenario;

/// The units, weapons, abilities, attributes and spawners that a playbook is read against.
#[derive(Clone, Debug, Default)]
pub struct Glossary {
    pub(super) units: IndexSet<String>,
    pub(super) attributes: IndexSet<String>,
    pub(super) spawners: IndexSet<String>,
    /// The unit types that a roster puts on resource spots.
    pub(super) on_spots: IndexSet<String>,
    /// By unit type: the names of its weapons and abilities, and whom each is aimed at.
    pub(super) slots: IndexMap<String, IndexMap<String, Allegiance>>,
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
            glossary.spawners.extend(groups.filter_map(|group| group.role.name.clone()));
        }
        glossary
    }

    /// The key of the unit type that `typed` names.
    pub fn unit(&self, typed: &str) -> Result<&str> {
        names::choose("unit", typed, &self.units).map(String::as_str)
    }

    /// The attribute that `typed` names. A stock preset's are always known, since a playbook that holds one is
    /// written out in sentences, whatever its roster.
    pub(super) fn attribute(&self, typed: &str) -> Result<&str> {
        let own = names::choose("attribute", typed, self.attributes.iter().map(String::as_str));
        own.or_else(|error| names::find(typed, Preset::ATTRIBUTES).ok_or(error))
    }

    /// The slot of an entry that `typed` names, and whom it is aimed at.
    pub fn slot(&self, entry: &str, typed: &str) -> Result<(&str, Allegiance)> {
        // A spawner or the default may stand for units of any type.
        let is_type = self.units.contains(entry);
        let mut owned = self.slots.iter().filter(|(unit, _)| !is_type || *unit == entry).flat_map(|(_, slots)| slots);
        let slots = [ATTACK_SLOT].into_iter().chain(owned.clone().map(|(slot, _)| slot.as_str()));
        let slot = names::choose("attack, weapon or ability", typed, slots)?;
        Ok((slot, owned.find(|(known, _)| *known == slot).map_or(Allegiance::Enemy, |(_, &side)| side)))
    }

    fn add_roster(&mut self, roster: &Roster) {
        self.attributes.extend(roster.attributes.iter().cloned());
        for (key, unit) in &roster.units {
            self.units.insert(key.clone());
            self.on_spots.extend(unit.economy.spot.map(|_| key.clone()));
            let weapons = unit.weapons.iter().map(|weapon| (weapon.name.clone(), Allegiance::Enemy));
            let abilities = unit.abilities.iter().filter_map(|name| roster.abilities.get(name));
            let aimed = abilities.filter(|ability| ability.target != Target::Caster);
            let slots = weapons.chain(aimed.map(|ability| (ability.name.clone(), ability.allegiance())));
            self.slots.entry(key.clone()).or_default().extend(slots);
        }
    }
}
