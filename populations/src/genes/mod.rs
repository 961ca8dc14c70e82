//! Genomes, and the ways in which they vary.

mod census;
mod crossover;
mod focus;
mod lexicon;
mod locus;
mod mutation;
mod settings;

use std::sync::Arc;

use rand::Rng;
use sim_kernel::control::{Part, Playbook, Preset, Profile, Setting, Settings, Sort};
use sim_kernel::scenario::Scenario;

use crate::Job;
use crate::job::{Evolvable, ExportTarget, Vocabulary};
pub use focus::Focus;
pub use lexicon::Words;
pub use locus::Locus;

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

/// All that a job's genomes can be.
pub struct GenePool {
    /// One for each attack and aimed ability of ours that has a legal target.
    loci: Vec<Locus>,
    evolves_profiles: bool,
    vocabulary: Vocabulary,
    target: ExportTarget,
    has_scouts: bool,
    /// Those that the job evolves, and that can make a difference in it.
    settings: Vec<Setting>,
}

impl GenePool {
    /// Works out a job's loci, the words that are of use at each, and its settings.
    pub fn new(job: &Job) -> Self {
        let scenarios = job.played_scenarios(false);
        let musters: Vec<_> = scenarios.iter().map(Scenario::musters).collect();
        let matters = |setting| {
            scenarios.iter().zip(&musters).any(|(scenario, musters)| settings::matters(setting, scenario, musters))
        };
        let parts = [(Evolvable::Skills, Part::Skills), (Evolvable::Scouting, Part::Scouting)];
        let evolving =
            parts.into_iter().filter(|(part, _)| job.evolve.contains(part)).flat_map(|(_, part)| part.settings());
        let target = job.target.unwrap_or(ExportTarget::Json);
        Self {
            loci: locus::loci(&musters, job.vocabulary),
            evolves_profiles: job.evolve.contains(&Evolvable::Profiles),
            vocabulary: job.vocabulary,
            target,
            has_scouts: matters(Setting::OtherWeight) && target.has_settings(),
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

    /// The loci that evolve, which is all or none.
    pub fn free_loci(&self) -> usize {
        if self.evolves_profiles { self.loci.len() } else { 0 }
    }

    /// Genes are numbered with the loci first.
    fn setting_at(&self, gene: usize) -> Option<Setting> {
        gene.checked_sub(self.free_loci()).map(|index| self.settings[index])
    }

    /// The playbook that a genome stands for.
    pub fn playbook(&self, genome: &Genome) -> Playbook {
        let mut playbook = Playbook { settings: genome.settings, ..Playbook::default() };
        for (locus, profile) in self.loci.iter().zip(&genome.profiles) {
            locus.write(profile, &mut playbook);
        }
        playbook
    }

    /// The genome that plays like a playbook, less the words that the job forbids. A unit's weapons share its first's profile.
    pub fn genome(&self, playbook: &Playbook) -> Genome {
        let settings = if self.target.has_settings() { playbook.settings } else { Settings::default() };
        let profile = |locus: &Locus| match locus.read(playbook) {
            profile if self.allows(profile) => Arc::new(profile.clone()),
            profile => Arc::new(tidied(locus.lexicon.adapted(profile))),
        };
        Genome { profiles: self.loci.iter().map(profile).collect(), settings }
    }

    /// Whether the job's vocabulary and target let a champion have a profile.
    pub fn allows(&self, profile: &Profile) -> bool {
        (self.vocabulary == Vocabulary::Extended || !self.evolves_profiles || profile.is_classic())
            && self.target.objections_to(profile).next().is_none()
    }

    /// The settings that evolve, each with the values that it is drawn from.
    pub fn settings(&self) -> impl Iterator<Item = (Setting, Vec<sim_kernel::Fixed>)> {
        self.settings.iter().map(|&setting| (setting, settings::ladder(setting)))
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

    /// A genome in which all that evolves within `focus` is random, and all else is as in `model`.
    pub fn random(&self, model: &Genome, focus: Focus, rng: &mut impl Rng) -> Genome {
        let mut genome = model.clone();
        self.genes_in(focus).for_each(|gene| self.redraw(&mut genome, gene, rng));
        genome
    }

    /// Makes one gene random.
    pub fn redraw(&self, genome: &mut Genome, gene: usize, rng: &mut impl Rng) {
        match self.setting_at(gene) {
            Some(setting) => genome.settings[setting] = settings::random(setting, rng),
            None => genome.profiles[gene] = Arc::new(tidied(self.loci[gene].lexicon.profile(rng))),
        }
    }

    /// The genomes that say one thing less than `genome` does about one of the [genes](GenePool::genes).
    pub fn simplifications(&self, genome: &Genome, gene: usize) -> Vec<Genome> {
        if let Some(setting) = self.setting_at(gene) {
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

/// The canonical form: no repeated validator, no sort with nothing to order, and no order that the sort ignores.
///
/// No export can see who hit a unit, so the search leaves retaliation to the game's own AI.
pub(crate) fn tidied(mut profile: Profile) -> Profile {
    profile.retaliate = false;
    for validator in std::mem::take(&mut profile.validators) {
        if !profile.validators.contains(&validator) {
            profile.validators.push(validator);
        }
    }
    if profile.validators.len() < 2 {
        profile.sort = Sort::default();
    }
    if matches!(profile.sort, Sort::Distance | Sort::Majority) {
        profile.validators.sort_unstable();
    }
    profile
}
