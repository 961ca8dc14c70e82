//! Playbooks: all that one side does.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

use super::{BuildTable, Glossary, Preset, Profile, Settings};
use crate::input::{Builtins, InputError, Result, Value};
use crate::roster::{Ability, Weapon};
use crate::scenario::{Scenario, Troop};
use crate::{limits, names};

/// The entry for units that have none of their own.
pub const DEFAULT_ENTRY: &str = "default";
/// The slot that all of a unit's weapons share.
pub const ATTACK_SLOT: &str = "attack";

/// The playbooks that come with Evochamber, besides those that are just a preset.
pub const PLAYBOOKS: Builtins = Builtins {
    what: "playbook",
    files: &[
        ("smac-heuristic", include_str!("../../builtin/playbooks/smac-heuristic.toml")),
        ("always-stim", include_str!("../../builtin/playbooks/always-stim.toml")),
        ("never-stim", include_str!("../../builtin/playbooks/never-stim.toml")),
        ("merge-all", include_str!("../../builtin/playbooks/merge-all.toml")),
    ],
};

/// The stock ways to scout. Each is a playbook too.
pub const SCOUTING_PRESETS: Builtins = Builtins {
    what: "scouting preset",
    files: &[
        ("3-2-1-safe", include_str!("../../builtin/scouting/3-2-1-safe.toml")),
        ("3-2-1", include_str!("../../builtin/scouting/3-2-1.toml")),
        ("uniform", include_str!("../../builtin/scouting/uniform.toml")),
    ],
};

/// The profiles, skills, scouting and build table of one side. It serialises as a playbook file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Playbook {
    /// Ticks between this side's scans, if it scans less often than the scenario allows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scan_period: Option<u32>,
    /// Entries that are spawners' names, declared so that the playbook also reads without their scenario.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub spawners: BTreeSet<String>,
    /// By entry (a spawner, a unit type or [`DEFAULT_ENTRY`]), then by slot ([`ATTACK_SLOT`], a weapon or an ability).
    pub profiles: BTreeMap<String, BTreeMap<String, Profile>>,
    /// Its skills and its scouting.
    #[serde(flatten)]
    pub settings: Settings,
    /// What it builds in a match, if not as the first stock table does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub build: Option<Arc<BuildTable>>,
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

    /// The name of the stock preset or stock build table that is all that it does, if there is one.
    pub fn stock_name(&self) -> Option<&'static str> {
        let table = self.build.as_ref().filter(|_| *self == Self { build: self.build.clone(), ..Self::default() });
        table.and_then(|table| table.stock_name()).or_else(|| Some(&self.as_preset()?.name))
    }

    /// A line for each of its skills and scouting rules that is not the default, and for each rule of its build table.
    pub fn other_rules(&self) -> Vec<String> {
        [self.settings.changes(), self.build.iter().flat_map(|table| table.sentences()).collect()].concat()
    }

    /// What it builds in a match.
    pub fn build_table(&self) -> &Arc<BuildTable> {
        self.build.as_ref().unwrap_or_else(|| &BuildTable::stock()[0].1)
    }

    /// Refuses what a scenario or its roster forbids.
    pub fn check(&self, scenario: &Scenario) -> Result<()> {
        self.scan_period_in(scenario)?;
        self.build.iter().try_for_each(|table| table.check(&scenario.roster))
    }

    /// The ticks between its scans in a scenario, whose own period they must be a multiple of.
    pub(crate) fn scan_period_in(&self, scenario: &Scenario) -> Result<u32> {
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

    /// A troop's weapon slots and their profiles: one for each weapon, or just one if its weapons share it.
    /// Within an entry a weapon's name comes before `attack`, and the last resort is Game Default.
    pub fn profiles_of(&self, troop: &Troop) -> Vec<(&str, &Profile)> {
        let resolve = |weapon: &Weapon| {
            let found = self
                .entries_of(troop)
                .find_map(|slots| lookup(slots, &weapon.name).or_else(|| lookup(slots, ATTACK_SLOT)));
            found.unwrap_or((ATTACK_SLOT, &Preset::game_default().profile))
        };
        let mut profiles: Vec<_> = troop.unit.weapons.iter().map(resolve).collect();
        profiles.dedup_by(|one, other| std::ptr::eq(one.1, other.1));
        profiles
    }

    /// The profile of one of a troop's abilities. The last resort is the roster's.
    pub fn ability_profile<'a>(&'a self, troop: &Troop, ability: &'a Ability) -> &'a Profile {
        self.entries_of(troop)
            .find_map(|slots| lookup(slots, &ability.name))
            .map_or(&ability.profile, |(_, profile)| profile)
    }

    /// The entries that apply to a troop: its spawner's, its type's and the default.
    fn entries_of(&self, troop: &Troop) -> impl Iterator<Item = &BTreeMap<String, Profile>> {
        let entries = troop.role.name.as_deref().into_iter().chain([&troop.unit.name, DEFAULT_ENTRY]);
        entries.filter_map(|entry| lookup(&self.profiles, entry)).map(|(_, slots)| slots)
    }

    /// Reads a playbook file's top-level table.
    pub fn read(document: Value<'_>, glossary: &Glossary) -> Result<Self> {
        let table = document.document(&["scan_period", "spawners", "profiles", "skills", "scouting", "build"])?;
        let mut playbook = Self { settings: Settings::read(&table)?, ..Self::default() };
        table.update("scan_period", &mut playbook.scan_period, |period| period.whole(limits::SCAN_PERIOD).map(Some))?;
        playbook.build = table.read("build", |build| BuildTable::read(build, glossary).map(Arc::new))?;
        let declared = table.read("spawners", |list| list.list(limits::SPAWNERS, Value::name))?.unwrap_or_default();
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
        for value in entry.entries()? {
            let (slot, allegiance) = glossary.slot(name, value.key()).map_err(|error| {
                value.blame_key(error.also(&format!("a profile's keys go under [profiles.{name}.attack]")))
            })?;
            self.set(name, slot, Profile::read_alone(value, glossary, allegiance)?);
        }
        Ok(())
    }
}

/// Scenarios may spell one spawner differently, so a miss by exact key is not final.
fn lookup<'a, T>(map: &'a BTreeMap<String, T>, key: &str) -> Option<(&'a str, &'a T)> {
    let found = map.get_key_value(key).or_else(|| map.iter().find(|(known, _)| names::same(known, key)));
    found.map(|(key, value)| (key.as_str(), value))
}
