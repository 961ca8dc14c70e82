//! Genomes, and the ways in which they vary.

mod crossover;
mod lexicon;
mod mutation;
mod settings;

use std::sync::Arc;

use rand::Rng;
use sim_kernel::control::{ATTACK_SLOT, Allegiance, Pair, Part, Playbook, Preset, Profile, Setting, Settings, Sort};
use sim_kernel::names;
use sim_kernel::roster::{Ability, Target};
use sim_kernel::scenario::{Muster, Troop};

use crate::Job;
use crate::job::Evolvable;
use lexicon::Lexicon;

/// One candidate. Relatives share the profiles that they have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Genome {
    /// One for each locus of its [`GenePool`].
    pub profiles: Vec<Arc<Profile>>,
    /// Its skills and its scouting.
    pub settings: Settings,
}

impl Genome {
    /// The same genome with one profile replaced.
    #[must_use]
    pub fn with(&self, locus: usize, profile: Profile) -> Self {
        let mut changed = self.clone();
        changed.profiles[locus] = Arc::new(profile);
        changed
    }

    /// The validators in all its profiles.
    pub fn validators(&self) -> usize {
        self.profiles.iter().map(|profile| profile.validators.len()).sum()
    }
}

/// One profile of our playbook: the attack or one ability, of one unit type or spawner.
pub struct Locus {
    entry: String,
    is_spawner: bool,
    ability: Option<Ability>,
    lexicon: Lexicon,
}

impl Locus {
    /// What results call it: its unit or spawner, and its ability if it is one.
    pub fn label(&self) -> String {
        self.ability.as_ref().map_or_else(|| self.entry.clone(), |ability| format!("{} {}", self.entry, ability.name))
    }

    /// Whose units it targets.
    pub fn allegiance(&self) -> Allegiance {
        self.lexicon.allegiance
    }

    /// The profiles that a player could pick for it without writing one, by name. An ability's own comes first.
    pub fn stock(&self) -> impl Iterator<Item = (&str, Profile)> {
        let own = self.ability.iter().map(|ability| ("Roster Default", ability.profile.clone()));
        own.chain(
            Preset::stock().iter().map(|preset| (preset.name.as_str(), preset.profile.toward(self.lexicon.allegiance))),
        )
    }
}

/// A locus whose candidates are still being collected.
struct Draft<'a> {
    troop: &'a Troop,
    ability: Option<&'a Ability>,
    pairs: Vec<Pair<'a>>,
}

/// All that a job's genomes can be.
pub struct GenePool {
    /// One for each attack and aimed ability of ours that has a legal target.
    loci: Vec<Locus>,
    evolves_profiles: bool,
    has_scouts: bool,
    /// Those that the job evolves, and that can make a difference in it.
    settings: Vec<Setting>,
}

impl GenePool {
    /// Works out a job's loci, the words that are of use at each, and its settings.
    pub fn new(job: &Job) -> Self {
        let musters: Vec<_> = job.scenarios.iter().map(|scenario| scenario.musters()).collect();
        let mut drafts: Vec<Draft<'_>> = Vec::new();
        for draft in musters.iter().flat_map(drafts_of).filter(|draft| !draft.pairs.is_empty()) {
            let slot = |draft: &Draft<'_>| draft.ability.map(|ability| ability.name.clone());
            match drafts
                .iter_mut()
                .find(|known| names::same(known.troop.entry(), draft.troop.entry()) && slot(known) == slot(&draft))
            {
                Some(known) => known.pairs.extend(draft.pairs),
                None => drafts.push(draft),
            }
        }
        let locus = |Draft { troop, ability, pairs }: Draft<'_>| Locus {
            entry: troop.entry().to_owned(),
            is_spawner: troop.role.name.is_some(),
            ability: ability.cloned(),
            lexicon: Lexicon::new(&pairs, ability, job.vocabulary),
        };
        let matters = |setting| {
            job.scenarios.iter().zip(&musters).any(|(scenario, musters)| settings::matters(setting, scenario, musters))
        };
        let parts = [(Evolvable::Skills, Part::Skills), (Evolvable::Scouting, Part::Scouting)];
        let evolving =
            parts.into_iter().filter(|(part, _)| job.evolve.contains(part)).flat_map(|(_, part)| part.settings());
        Self {
            loci: drafts.into_iter().map(locus).collect(),
            evolves_profiles: job.evolve.contains(&Evolvable::Profiles),
            has_scouts: matters(Setting::OtherWeight),
            settings: evolving.filter(|&setting| matters(setting)).collect(),
        }
    }

    /// Its loci, in the order of a genome's profiles.
    pub fn loci(&self) -> &[Locus] {
        &self.loci
    }

    /// How many profiles and settings can change.
    pub fn genes(&self) -> usize {
        self.free_loci() + self.settings.len()
    }

    fn free_loci(&self) -> usize {
        if self.evolves_profiles { self.loci.len() } else { 0 }
    }

    /// The playbook that a genome stands for.
    pub fn playbook(&self, genome: &Genome) -> Playbook {
        let mut playbook = Playbook { settings: genome.settings, ..Playbook::default() };
        for (locus, profile) in self.loci.iter().zip(&genome.profiles) {
            playbook.spawners.extend(locus.is_spawner.then(|| locus.entry.clone()));
            let slot = locus.ability.as_ref().map_or(ATTACK_SLOT, |ability| &ability.name);
            playbook.set(&locus.entry, slot, Profile::clone(profile));
        }
        playbook
    }

    /// Gives one preset to every attack, and leaves the abilities and settings at their defaults.
    pub fn uniform(&self, preset: &Preset) -> Genome {
        let profile = |locus: &Locus| {
            Arc::new(locus.ability.as_ref().map_or(&preset.profile, |ability| &ability.profile).clone())
        };
        Genome { profiles: self.loci.iter().map(profile).collect(), settings: Settings::default() }
    }

    /// The stock ways to scout, by name; none if our side has no scouts.
    pub fn stock_scouting(&self) -> impl Iterator<Item = (&'static str, Settings)> {
        Settings::scouting_presets().filter(|_| self.has_scouts)
    }

    /// The genomes that a search starts from: the baseline and the stock presets, without the words that
    /// the job forbids or that tell none of its units apart. Profiles that do not evolve stay the baseline's.
    pub fn founders(&self, baseline: &Genome) -> Vec<Genome> {
        let scouts_evolve = self.settings.iter().any(|setting| setting.part() == Part::Scouting);
        let scouting = self
            .stock_scouting()
            .filter(|_| scouts_evolve)
            .map(|(_, settings)| Genome { settings, ..baseline.clone() });
        let usual = |mut genome: Genome| {
            let idle = Part::Scouting.settings().filter(|setting| scouts_evolve && !self.settings.contains(setting));
            idle.for_each(|setting| genome.settings[setting] = setting.usual());
            genome
        };
        let stock = [baseline.clone()].into_iter().chain(scouting).map(usual);
        if !self.evolves_profiles {
            return stock.collect();
        }
        let adapt = |(locus, profile): (&Locus, &Arc<Profile>)| Arc::new(tidied(locus.lexicon.adapted(profile)));
        stock
            .chain(Preset::stock().iter().map(|preset| Genome { settings: baseline.settings, ..self.uniform(preset) }))
            .map(|genome| Genome { profiles: self.loci.iter().zip(&genome.profiles).map(adapt).collect(), ..genome })
            .collect()
    }

    /// A genome in which all that evolves is random, and all else is as in `baseline`.
    pub fn random(&self, baseline: &Genome, rng: &mut impl Rng) -> Genome {
        let mut genome = baseline.clone();
        for (locus, profile) in self.loci.iter().zip(&mut genome.profiles).take(self.free_loci()) {
            *profile = Arc::new(tidied(locus.lexicon.profile(rng)));
        }
        for &setting in &self.settings {
            genome.settings[setting] = settings::random(setting, rng);
        }
        genome
    }

    /// The genomes that say one thing less than `genome` does about one of the [genes](GenePool::genes).
    pub fn simplifications(&self, genome: &Genome, gene: usize) -> Vec<Genome> {
        if let Some(&setting) = gene.checked_sub(self.free_loci()).map(|index| &self.settings[index]) {
            let mut usual = genome.clone();
            usual.settings[setting] = setting.usual();
            return Vec::from_iter(Some(usual).filter(|usual| usual != genome));
        }
        let profile = Profile::clone(&genome.profiles[gene]);
        let without = |index| {
            let mut shorter = profile.clone();
            shorter.validators.remove(index);
            shorter
        };
        let plainer = [
            Profile { pick: Default::default(), ..profile.clone() },
            Profile { retarget: Default::default(), ..profile.clone() },
        ];
        let simpler = (0..profile.validators.len()).rev().map(without).chain(plainer);
        simpler.filter(|simpler| *simpler != profile).map(|simpler| genome.with(gene, tidied(simpler))).collect()
    }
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

/// Drops repeated validators, and a sort that has nothing to order, so that more twins compare equal.
fn tidied(mut profile: Profile) -> Profile {
    for validator in std::mem::take(&mut profile.validators) {
        if !profile.validators.contains(&validator) {
            profile.validators.push(validator);
        }
    }
    if profile.validators.len() < 2 {
        profile.sort = Sort::default();
    }
    profile
}
