//! A playbook as Basic Mode: a menu of named presets, and the one that each unit starts with.

mod json;
mod read;

use std::sync::Arc;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Serialize;
use sim_kernel::control::{ATTACK_SLOT, BuildTable, DEFAULT_ENTRY, Playbook, Preset, Profile, Settings};
use sim_kernel::roster::Roster;
use sim_kernel::scenario::USUAL_SCAN_PERIOD;

use crate::run::Run;
use crate::{Provenance, dishes};
pub use json::{PresetFields, ProfileFields, ValidatorFields};

/// What every export is made from.
pub struct Menu {
    /// The rosters and rules behind it.
    pub provenance: Provenance,
    /// The units of all those rosters. Where two have the same key, the first counts.
    pub roster: Roster,
    /// Its own ticks between scans, if it has any.
    pub scan_period: Option<u32>,
    /// Those of the scenario that it was evolved in.
    pub usual_scan_period: u32,
    /// Its skills and scouting.
    pub settings: Settings,
    /// Its build table, if it has one.
    pub build: Option<Arc<BuildTable>>,
    /// Its presets.
    pub presets: Vec<Preset>,
    /// Who starts with which. The default's attack is always among them.
    pub defaults: Vec<Assignment>,
}

/// The preset that one slot starts with.
#[derive(Serialize, JsonSchema)]
pub struct Assignment {
    /// Whose slot it is.
    #[serde(flatten)]
    pub owner: Owner,
    /// `attack`, or a weapon's or an ability's name.
    pub slot: String,
    /// The preset's name.
    pub preset: String,
}

/// An entry of a playbook.
#[derive(Clone, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "for", rename_all = "snake_case")]
pub enum Owner {
    /// The units of one spawner.
    Spawner {
        /// Its name.
        spawner: String,
    },
    /// The units of one type.
    Unit {
        /// Its key in the roster.
        unit: String,
        /// Its name in the game.
        game_id: String,
    },
    /// All others.
    Default,
}

impl Owner {
    /// Its key in a playbook.
    pub fn entry(&self) -> &str {
        match self {
            Self::Spawner { spawner: key } | Self::Unit { unit: key, .. } => key,
            Self::Default => DEFAULT_ENTRY,
        }
    }

    fn of(entry: &str, roster: &Roster) -> Self {
        match roster.units.get(entry) {
            Some(unit) => Self::Unit { unit: entry.to_owned(), game_id: unit.game_id.clone() },
            None if entry == DEFAULT_ENTRY => Self::Default,
            None => Self::Spawner { spawner: entry.to_owned() },
        }
    }
}

impl Menu {
    /// One preset for each distinct profile of a playbook. `rosters` give the units' names in the game.
    pub fn new<'a>(playbook: &Playbook, rosters: impl IntoIterator<Item = &'a Roster> + Clone) -> Self {
        // The simulation's last resort is stated, so that a map needs no knowledge of it.
        let mut playbook = playbook.clone();
        let fallback = playbook.profiles.entry(DEFAULT_ENTRY.to_owned()).or_default();
        fallback.entry(ATTACK_SLOT.to_owned()).or_insert(Preset::game_default().profile.clone());
        let mut roster = Roster::default();
        rosters.clone().into_iter().for_each(|other| roster.absorb(other));
        let presets: Vec<_> = dishes(&playbook).into_iter().map(|dish| dish.preset).collect();
        let assign = |entry, (slot, profile): (&String, &Profile)| {
            let preset = presets.iter().find(|preset| preset.profile == *profile).expect("each profile has a preset");
            Assignment { owner: Owner::of(entry, &roster), slot: slot.clone(), preset: preset.name.clone() }
        };
        let defaults =
            playbook.profiles.iter().flat_map(|(entry, slots)| slots.iter().map(|slot| assign(entry, slot))).collect();
        Self {
            provenance: Provenance::new(rosters),
            roster,
            scan_period: playbook.scan_period,
            usual_scan_period: USUAL_SCAN_PERIOD,
            settings: playbook.settings,
            build: playbook.build.clone(),
            presets,
            defaults,
        }
    }

    /// A run's menu or champion, under the rules that it was tested by. The names in `roster` come before the run's own.
    pub fn of_run(run: &Run, roster: Option<&Roster>) -> Result<Self> {
        Ok(Self { provenance: run.provenance()?, ..Self::evolved(&run.menu()?, run, roster) })
    }

    pub(crate) fn evolved(playbook: &Playbook, run: &Run, roster: Option<&Roster>) -> Self {
        let usual_scan_period = run.job().scenarios[0].scan_period;
        Self { usual_scan_period, ..Self::new(playbook, roster.into_iter().chain(run.rosters())) }
    }
}
