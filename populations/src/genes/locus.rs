//! Loci: the attacks and abilities of our side that have a profile to evolve.

use rayon::prelude::*;
use sim_kernel::control::{ATTACK_SLOT, Allegiance, Pair, Playbook, Preset, Profile};
use sim_kernel::names;
use sim_kernel::roster::{Ability, Target};
use sim_kernel::scenario::{Muster, Troop};

use super::lexicon::{Lexicon, Words};
use super::tidied;
use crate::job::Vocabulary;

/// One profile of our playbook: the attack or one ability, of one unit type or spawner.
pub struct Locus {
    /// The first of the troops that share it.
    troop: Troop,
    ability: Option<Ability>,
    pub(super) lexicon: Lexicon,
}

impl Locus {
    /// What results call it: its unit or spawner, and its ability if it is one.
    pub fn label(&self) -> String {
        let (entry, slot) = (self.entry(), self.slot());
        if self.is_attack() {
            entry.to_owned()
        } else {
            format!("{entry} {}", slot.strip_prefix(entry).unwrap_or(slot))
        }
    }

    /// Its entry in a playbook.
    pub fn entry(&self) -> &str {
        self.troop.entry()
    }

    /// Its slot within that entry.
    pub fn slot(&self) -> &str {
        self.ability.as_ref().map_or(ATTACK_SLOT, |ability| &ability.name)
    }

    /// Whether it is not an ability.
    pub fn is_attack(&self) -> bool {
        self.ability.is_none()
    }

    /// Whose units it targets.
    pub fn allegiance(&self) -> Allegiance {
        self.lexicon.allegiance
    }

    /// The words that its profiles are drawn from.
    pub fn words(&self) -> Words<'_> {
        self.lexicon.words()
    }

    /// The profile that the roster gives it, if it is an ability.
    pub fn own_profile(&self) -> Option<&Profile> {
        self.ability.as_ref().map(|ability| &ability.profile)
    }

    /// The profiles that a player could pick for it without writing one, by name. An ability's own comes first.
    pub fn stock(&self) -> impl Iterator<Item = (&str, Profile)> {
        let presets =
            Preset::stock().iter().map(|preset| (preset.name.as_str(), preset.profile.toward(self.allegiance())));
        self.own_profile().map(|own| ("Roster Default", own.clone())).into_iter().chain(presets)
    }

    /// Another locus's profile, as this one would have it.
    pub fn borrowed(&self, profile: &Profile) -> Profile {
        tidied(self.lexicon.borrowed(profile))
    }

    /// A profile from elsewhere, less the words that this locus is not drawn from.
    pub(super) fn adapted(&self, profile: &Profile) -> Profile {
        tidied(self.lexicon.adapted(profile))
    }

    /// Whether it has a choice to make between two armies: a unit of ours has it, and there is something to aim at.
    pub fn is_in_play<'a>(
        &self,
        mut ours: impl Iterator<Item = &'a Troop>,
        theirs: impl Iterator<Item = &'a Troop> + Clone,
    ) -> bool {
        let can_aim = |troop: &Troop| match &self.ability {
            Some(ability) => troop.abilities.iter().any(|own| own.name == ability.name),
            None => theirs.clone().any(|enemy| troop.unit.weapon_for(&enemy.unit).is_some()),
        };
        ours.any(|troop| names::same(troop.entry(), self.entry()) && can_aim(troop))
    }

    /// Whether it can be in play in any of the scenarios that have these troops.
    pub fn is_in_any(&self, musters: &[[Muster; 2]]) -> bool {
        musters.iter().any(|[ours, theirs]| self.is_in_play(ours.fielded(), theirs.fielded()))
    }

    /// Its profile in a playbook.
    pub fn read<'a>(&'a self, playbook: &'a Playbook) -> &'a Profile {
        match &self.ability {
            Some(ability) => playbook.ability_profile(&self.troop, ability),
            None => playbook.profiles_of(&self.troop)[0].1,
        }
    }

    /// Gives it a profile in a playbook.
    pub fn write(&self, profile: &Profile, playbook: &mut Playbook) {
        playbook.spawners.extend(self.troop.role.name.clone());
        playbook.set(self.entry(), self.slot(), profile.clone());
    }
}

/// A locus whose candidates are still being collected.
struct Draft<'a> {
    troop: &'a Troop,
    ability: Option<&'a Ability>,
    pairs: Vec<Pair<'a>>,
}

/// One for each attack and aimed ability of ours that has a legal target in any of these scenarios.
pub(super) fn loci(musters: &[[Muster; 2]], vocabulary: Vocabulary) -> Vec<Locus> {
    let mut drafts: Vec<Draft<'_>> = Vec::new();
    for draft in musters.iter().flat_map(drafts_of).filter(|draft| !draft.pairs.is_empty()) {
        let is_same = |known: &&mut Draft<'_>| {
            names::same(known.troop.entry(), draft.troop.entry())
                && known.ability.map(|ability| &ability.name) == draft.ability.map(|ability| &ability.name)
        };
        match drafts.iter_mut().find(is_same) {
            Some(known) => known.pairs.extend(draft.pairs),
            None => drafts.push(draft),
        }
    }
    let locus = |Draft { troop, ability, pairs }: Draft<'_>| Locus {
        troop: troop.clone(),
        ability: ability.cloned(),
        lexicon: Lexicon::new(&pairs, ability, vocabulary),
    };
    drafts.into_par_iter().map(locus).collect()
}

/// Each of our troops' attacks and aimed abilities, with the types that it may target.
fn drafts_of([ours, theirs]: &[Muster; 2]) -> impl Iterator<Item = Draft<'_>> {
    ours.fielded().flat_map(move |troop| {
        let enemies = theirs.troops.iter().filter(|enemy| troop.unit.weapon_for(&enemy.unit).is_some());
        let attack =
            Draft { troop, ability: None, pairs: enemies.map(|enemy| Pair::new(&enemy.unit, &troop.unit)).collect() };
        let aimed = troop.abilities.iter().filter(|ability| ability.target != Target::Caster).map(move |ability| {
            let candidates = if ability.target == Target::Enemy { theirs } else { ours }.fielded();
            let pairs = candidates.map(|candidate| Pair::new(&candidate.unit, &troop.unit));
            let is_legal = |pair: &Pair<'_>| ability.only.iter().all(|rule| rule.foregone(*pair) != Some(false));
            Draft { troop, ability: Some(ability), pairs: pairs.filter(is_legal).collect() }
        });
        [attack].into_iter().chain(aimed)
    })
}
