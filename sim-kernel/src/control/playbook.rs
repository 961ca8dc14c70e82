//! Playbooks: all that one side does.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{Glossary, Preset, Profile};
use crate::input::{InputError, Result, Value};
use crate::roster::{UnitType, Weapon};
use crate::scenario::{Group, Scenario};
use crate::{limits, names};

/// The entry for units that have none of their own.
pub const DEFAULT_ENTRY: &str = "default";
/// The slot that all of a unit's weapons share.
pub const ATTACK_SLOT: &str = "attack";

/// The profiles of one side. It serialises as a playbook file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Playbook {
    /// Ticks between this side's scans, if it scans less often than the scenario allows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scan_period: Option<u32>,
    /// Entries that are spawners' names, declared so that the playbook also reads without their scenario.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub spawners: BTreeSet<String>,
    /// By entry (a spawner, a unit type or [`DEFAULT_ENTRY`]), then by slot ([`ATTACK_SLOT`] or a weapon).
    pub profiles: BTreeMap<String, BTreeMap<String, Profile>>,
}

impl Playbook {
    /// Gives one profile to every unit's attack.
    pub fn uniform(profile: Profile) -> Self {
        let mut playbook = Self::default();
        playbook.set(DEFAULT_ENTRY, ATTACK_SLOT, profile);
        playbook
    }

    /// The stock preset that it gives to every unit's attack, if that is all that it does.
    pub fn as_preset(&self) -> Option<&'static Preset> {
        Preset::stock().iter().find(|preset| *self == Self::uniform(preset.profile.clone()))
    }

    /// The ticks between its scans in a scenario, whose own period they must be a multiple of.
    pub fn scan_period_in(&self, scenario: &Scenario) -> Result<u32> {
        let period = self.scan_period.unwrap_or(scenario.scan_period);
        if !period.is_multiple_of(scenario.scan_period) {
            let message = format!(
                "a playbook's `scan_period` of {period} is not a multiple of {}, the period of the scenario `{}`",
                scenario.scan_period, scenario.name
            );
            return Err(InputError::new(message).help("change one of the two"));
        }
        Ok(period)
    }

    /// Sets the profile of one slot of one entry.
    pub fn set(&mut self, entry: &str, slot: &str, profile: Profile) {
        self.profiles.entry(entry.to_owned()).or_default().insert(slot.to_owned(), profile);
    }

    /// A group's slots and their profiles: one for each weapon, or just one if its weapons share it.
    pub fn profiles_of(&self, group: &Group, unit: &UnitType) -> Vec<(&str, &Profile)> {
        let mut profiles: Vec<_> = unit.weapons.iter().map(|weapon| self.resolve(group, weapon)).collect();
        profiles.dedup_by(|one, other| std::ptr::eq(one.1, other.1));
        profiles
    }

    /// The slot and profile that one weapon of a group uses. The spawner's entry comes first, then
    /// the type's, the default and Game Default; within an entry, the weapon's name before `attack`.
    fn resolve(&self, group: &Group, weapon: &Weapon) -> (&str, &Profile) {
        let entries = group.name.as_deref().into_iter().chain([&group.unit, DEFAULT_ENTRY]);
        entries
            .filter_map(|entry| lookup(&self.profiles, entry))
            .find_map(|(_, slots)| lookup(slots, &weapon.name).or_else(|| lookup(slots, ATTACK_SLOT)))
            .unwrap_or((ATTACK_SLOT, &Preset::stock()[0].profile))
    }

    /// Reads a playbook file's top-level table.
    pub fn read(document: Value<'_>, glossary: &Glossary) -> Result<Self> {
        let table = document.document(&["scan_period", "spawners", "profiles"])?;
        let mut playbook = Self::default();
        table.update("scan_period", &mut playbook.scan_period, |period| period.whole(limits::SCAN_PERIOD).map(Some))?;
        let declared = table.read("spawners", |list| list.list(limits::UNIT_TYPES, Value::name))?.unwrap_or_default();
        let spawners = || glossary.spawners.iter().chain(&declared);
        let default = DEFAULT_ENTRY.to_owned();
        for entry in table.read("profiles", Value::entries)?.unwrap_or_default() {
            let known = glossary.units.iter().chain(spawners()).chain([&default]);
            let name = names::choose("unit or spawner", entry.key(), known).map_err(|error| {
                entry.blame_key(error.also("declare another scenario's spawners with `spawners = [\"name\"]`"))
            })?;
            if spawners().any(|spawner| spawner == name) {
                playbook.spawners.insert(name.clone());
            }
            playbook.read_entry(name, entry, glossary)?;
        }
        Ok(playbook)
    }

    fn read_entry(&mut self, name: &str, entry: Value<'_>, glossary: &Glossary) -> Result<()> {
        // A spawner or the default may stand for units of any type.
        let is_type = glossary.units.contains(name);
        let weapons = glossary.weapons.iter().filter(|(unit, _)| !is_type || *unit == name);
        let slots = [ATTACK_SLOT].into_iter().chain(weapons.flat_map(|(_, names)| names).map(String::as_str));
        for value in entry.entries()? {
            let slot = names::choose("attack or weapon", value.key(), slots.clone()).map_err(|error| {
                value.blame_key(error.also(&format!("a profile's keys go under [profiles.{name}.attack]")))
            })?;
            self.set(name, slot, Profile::read_alone(value, glossary)?);
        }
        Ok(())
    }
}

/// Scenarios may spell one spawner differently, so a miss by exact key is not final.
fn lookup<'a, T>(map: &'a BTreeMap<String, T>, key: &str) -> Option<(&'a str, &'a T)> {
    let found = map.get_key_value(key).or_else(|| map.iter().find(|(known, _)| names::same(known, key)));
    found.map(|(key, value)| (key.as_str(), value))
}
