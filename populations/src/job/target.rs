//! The exports, and what each cannot express.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use sim_kernel::Fixed;
use sim_kernel::control::*;
use sim_kernel::roster::Roster;
use strum::{Display, IntoStaticStr, VariantArray};

use super::{Entrant, Evolvable, Job};
use crate::{GenePool, Locus, Menu};

/// The largest of Galaxy's `fixed` numbers.
const GALAXY_MOST: Fixed = Fixed(i32::MAX as i64);

/// A format that results are exported in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum ExportTarget {
    /// JSON, which can express every playbook.
    Json,
    /// A script for a StarCraft II map.
    Galaxy,
    /// A module for a python-sc2 bot.
    Python,
    /// A build table for Supreme Commander.
    Lua,
}

impl ExportTarget {
    /// What it is for, in a line.
    pub fn purpose(self) -> &'static str {
        match self {
            Self::Json => "Presets and each unit's default as data, with a JSON Schema",
            Self::Galaxy => "A script for a StarCraft II map, with the Basic Mode menu",
            Self::Python => "A module for a python-sc2 bot, with an example bot",
            Self::Lua => "The build table and its moods, in Supreme Commander's Lua",
        }
    }

    /// Those that a job's result could be of use to.
    pub fn for_job(job: &Job) -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().filter(|&target| target != Self::Lua || job.has_matches())
    }

    /// Whether it holds a part of a playbook.
    pub fn takes(self, part: Evolvable) -> bool {
        match self {
            Self::Json => true,
            Self::Galaxy => part == Evolvable::Profiles,
            Self::Python => part != Evolvable::Build,
            Self::Lua => part == Evolvable::Build,
        }
    }

    /// Lua is the build table by definition, so it says what else a menu has, and does not refuse that.
    pub fn omissions(self, menu: &Menu) -> Vec<&'static str> {
        let has_profiles = menu.presets.iter().any(|preset| !preset.profile.is_game_default());
        let parts = [("profiles", has_profiles), ("skills or scouting", menu.settings != Settings::default())];
        parts.into_iter().filter(|&(_, is_there)| is_there && self == Self::Lua).map(|(name, _)| name).collect()
    }

    /// All that it cannot express of a menu, each as a phrase.
    pub fn objections(self, menu: &Menu) -> Vec<String> {
        if self == Self::Lua {
            let lack = menu.build.is_none().then(|| "a playbook without a build table".to_owned());
            return lack.into_iter().chain(self.objection_to_roster(&menu.roster)).collect();
        }
        let is_weapon = |slot: &str| slot != ATTACK_SLOT && !menu.roster.abilities.contains_key(slot);
        let weapons = menu.defaults.iter().filter(|default| self == Self::Galaxy && is_weapon(&default.slot));
        (menu.presets.iter().flat_map(|preset| {
            self.objections_to(&preset.profile).map(move |objection| format!("{objection}, in `{preset}`"))
        }))
        .chain(weapons.map(|default| {
            format!("a profile for one weapon alone: `{}` of `{}`", default.slot, default.owner.entry())
        }))
        .chain(self.objections_to_rest(&menu.settings, menu.build.is_some()))
        .chain(self.objection_to_roster(&menu.roster))
        .collect()
    }

    /// Game Default retaliates too, but that is left to the game.
    pub(crate) fn objections_to(self, profile: &Profile) -> impl Iterator<Item = String> {
        let is_too_large = move |validator: &&Validator| match validator.condition {
            Condition::Value { operand: Operand::Number(number), .. } => self == Self::Galaxy && number > GALAXY_MOST,
            _ => false,
        };
        let large = profile.validators.iter().filter(is_too_large);
        let retaliates = matches!(self, Self::Galaxy | Self::Python) && profile.retaliate && !profile.is_game_default();
        let retaliation = retaliates.then(|| "`retaliate`".to_owned());
        retaliation.into_iter().chain(large.map(|validator| format!("a number as large as that of `{validator}`")))
    }

    /// Its objections to a playbook's parts other than profiles.
    fn objections_to_rest(self, settings: &Settings, has_build: bool) -> impl Iterator<Item = String> {
        let parts = Part::VARIANTS.iter().filter(move |_| !self.takes(Evolvable::Scouting));
        let sections = parts
            .flat_map(|&part| settings.changed_sections(part).into_keys().map(move |name| format!("`{part}.{name}`")));
        sections.chain((has_build && !self.takes(Evolvable::Build)).then(|| "a build table".to_owned()))
    }

    /// The game knows a unit by its id alone.
    fn objection_to_roster(self, roster: &Roster) -> Option<String> {
        let mut units = roster.units.values().filter(|_| self != Self::Json);
        units.find_map(|unit| {
            let first = roster.units.values().find(|first| first.game_id.eq_ignore_ascii_case(&unit.game_id))?;
            (first.name != unit.name).then(|| format!("two units with one `game_id`: {} and {}", first.name, unit.name))
        })
    }
}

impl Job {
    /// What the search leaves out of `start_from` because its `target` cannot express it, each as a phrase.
    pub fn left_out_of_start(&self) -> BTreeSet<String> {
        let target = self.target.unwrap_or(ExportTarget::Json);
        let objections = |Entrant(playbook): &Entrant| {
            let profiles = playbook.profiles.values().flat_map(BTreeMap::values);
            let of_profiles = profiles.flat_map(|profile| target.objections_to(profile));
            Vec::from_iter(of_profiles.chain(target.objections_to_rest(&playbook.settings, playbook.build.is_some())))
        };
        self.start_from.iter().flat_map(objections).collect()
    }

    /// What its result may have that an export cannot express, if anything.
    pub fn hindrance(&self, target: ExportTarget) -> Option<String> {
        let mut roster = Roster::default();
        self.all_scenarios().for_each(|scenario| roster.absorb(&scenario.roster));
        if target == ExportTarget::Lua && self.target != Some(target) {
            return target.objection_to_roster(&roster);
        }
        if let Some(part) = self.evolve.iter().find(|&&part| !target.takes(part)) {
            return Some(format!("evolved {part}"));
        }
        let pool = GenePool::new(self);
        let given = self.start_from.iter().map(|playbook| pool.genome(&playbook.0));
        let stock = pool
            .stock_scouting()
            .filter(|_| !target.takes(Evolvable::Scouting))
            .map(|_| "the baseline's scouting".to_owned());
        let builds = pool
            .stock_builds()
            .filter(|_| !target.takes(Evolvable::Build))
            .map(|_| "the baseline's build table".to_owned());
        let own = pool.loci().iter().filter_map(Locus::own_profile).flat_map(|profile| target.objections_to(profile));
        let inherited = given.filter_map(|genome| {
            let in_profiles = genome.profiles.iter().flat_map(|profile| target.objections_to(profile));
            let objection = in_profiles.chain(target.objections_to_rest(&genome.settings, false)).next()?;
            Some(format!("{objection}, which `start_from` has"))
        });
        stock.chain(builds).chain(own).chain(inherited).chain(target.objection_to_roster(&roster)).next()
    }
}
