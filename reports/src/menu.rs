//! A playbook as Basic Mode: a menu of named presets, and the one that each unit starts with.

use populations::Provenance;
use serde::Serialize;
use sim_kernel::control::{ATTACK_SLOT, DEFAULT_ENTRY, GAME_DEFAULT, Playbook, Preset, Profile, Settings};
use sim_kernel::names;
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
        let mut menu = Self {
            provenance: Provenance::new(rosters.clone()),
            scan_period: playbook.scan_period,
            settings: playbook.settings,
            presets: Vec::new(),
            defaults: Vec::new(),
        };
        for (entry, slots) in &playbook.profiles {
            let owner = match rosters.clone().into_iter().find_map(|roster| roster.units.get(entry)) {
                Some(unit) => Owner::Unit { unit: entry.clone(), game_id: unit.game_id.clone() },
                None if entry == DEFAULT_ENTRY => Owner::Default,
                None => Owner::Spawner { spawner: entry.clone() },
            };
            for (slot, profile) in slots {
                menu.assign(owner.clone(), entry, slot, profile);
            }
        }
        // The simulation's last resort is stated, so that a map needs no knowledge of it.
        if !playbook.profiles.get(DEFAULT_ENTRY).is_some_and(|slots| slots.contains_key(ATTACK_SLOT)) {
            let fallback = Preset::named(GAME_DEFAULT).expect("it is a stock preset");
            menu.assign(Owner::Default, DEFAULT_ENTRY, ATTACK_SLOT, &fallback.profile);
        }
        menu
    }

    fn assign(&mut self, owner: Owner, entry: &str, slot: &str, profile: &Profile) {
        // A preset that is named after one ability would mislead on another.
        let is_alike = |preset: &&Preset| {
            preset.profile == *profile
                && self.defaults.iter().any(|other| other.preset == preset.name && other.slot == slot)
        };
        let known = Preset::with_profile(profile).or_else(|| self.presets.iter().find(is_alike));
        let preset = known.cloned().unwrap_or_else(|| Preset {
            name: self.free_name(format!("{} {}", names::spaced(entry), names::spaced(slot))),
            description: profile.to_string(),
            profile: profile.clone(),
        });
        self.defaults.push(Assignment { owner, slot: slot.to_owned(), preset: preset.name.clone() });
        if !self.presets.contains(&preset) {
            self.presets.push(preset);
        }
    }

    fn free_name(&self, wanted: String) -> String {
        let numbered = (2..).map(|number| format!("{wanted} {number}"));
        let is_free = |name: &String| names::find(name, self.presets.iter().chain(Preset::stock())).is_none();
        [wanted.clone()].into_iter().chain(numbered).find(is_free).expect("numbers do not run out")
    }
}
