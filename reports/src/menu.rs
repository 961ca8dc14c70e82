//! A playbook as Basic Mode: a menu of named presets, and the one that each unit starts with.

use anyhow::Result;
use populations::run::Run;
use populations::{Provenance, dishes};
use serde::Serialize;
use sim_kernel::control::{ATTACK_SLOT, DEFAULT_ENTRY, GAME_DEFAULT, Playbook, Preset, Profile, Settings};
use sim_kernel::roster::Roster;

/// What every export is made from.
pub struct Menu {
    pub(crate) provenance: Provenance,
    pub(crate) scan_period: Option<u32>,
    pub(crate) settings: Settings,
    pub(crate) presets: Vec<Preset>,
    pub(crate) defaults: Vec<Assignment>,
}

/// The preset that one slot starts with.
#[derive(Serialize)]
pub(crate) struct Assignment {
    #[serde(flatten)]
    owner: Owner,
    slot: String,
    preset: String,
}

#[derive(Clone, Serialize)]
#[serde(tag = "for", rename_all = "snake_case")]
enum Owner {
    Spawner { spawner: String },
    Unit { unit: String, game_id: String },
    Default,
}

impl Menu {
    /// One preset for each distinct profile of a playbook. `rosters` give the units' names in the game.
    pub fn new<'a>(playbook: &Playbook, rosters: impl IntoIterator<Item = &'a Roster> + Clone) -> Self {
        // The simulation's last resort is stated, so that a map needs no knowledge of it.
        let mut playbook = playbook.clone();
        let fallback = Preset::named(GAME_DEFAULT).expect("it is a stock preset").profile.clone();
        playbook
            .profiles
            .entry(DEFAULT_ENTRY.to_owned())
            .or_default()
            .entry(ATTACK_SLOT.to_owned())
            .or_insert(fallback);
        let owner = |entry: &String| match rosters.clone().into_iter().find_map(|roster| roster.units.get(entry)) {
            Some(unit) => Owner::Unit { unit: entry.clone(), game_id: unit.game_id.clone() },
            None if entry == DEFAULT_ENTRY => Owner::Default,
            None => Owner::Spawner { spawner: entry.clone() },
        };
        let presets: Vec<_> = dishes(&playbook).into_iter().map(|dish| dish.preset).collect();
        let assign = |entry, (slot, profile): (&String, &Profile)| {
            let preset = presets.iter().find(|preset| preset.profile == *profile).expect("each profile has a preset");
            Assignment { owner: owner(entry), slot: slot.clone(), preset: preset.name.clone() }
        };
        let defaults =
            playbook.profiles.iter().flat_map(|(entry, slots)| slots.iter().map(|slot| assign(entry, slot))).collect();
        let provenance = Provenance::new(rosters.clone());
        Self { provenance, scan_period: playbook.scan_period, settings: playbook.settings, presets, defaults }
    }

    /// A run's menu or champion, under the rules that it was tested by.
    pub fn of_run(run: &Run) -> Result<Self> {
        Ok(Self { provenance: run.provenance()?, ..Self::new(&run.menu()?, run.rosters()) })
    }
}
