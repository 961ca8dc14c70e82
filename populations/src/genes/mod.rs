//! Genomes, and the ways in which they vary.

mod build;
mod census;
mod crossover;
mod focus;
mod lexicon;
mod locus;
mod mutation;
mod settings;
mod simplification;

use std::sync::Arc;

use rand::Rng;
use sim_kernel::control::{BuildTable, Glossary, Part, Playbook, Preset, Profile, Setting, Settings, Sort};
use sim_kernel::scenario::Scenario;

use crate::Job;
use crate::job::{Evolvable, ExportTarget, Vocabulary};
use build::BuildGene;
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
    /// Its build table, if the job has matches.
    pub build: Option<Arc<BuildTable>>,
}

impl Genome {
    /// The same genome with one profile replaced.
    #[must_use]
    pub fn with(&self, locus: usize, profile: Profile) -> Self {
        let mut changed = self.clone();
        changed.profiles[locus] = Arc::new(profile);
        changed
    }

    /// The same settings and build table, with another genome's profiles.
    #[must_use]
    pub fn with_profiles_of(&self, other: Self) -> Self {
        Self { profiles: other.profiles, ..self.clone() }
    }

    /// Its playbook, without any profile.
    pub fn bare_playbook(&self) -> Playbook {
        Playbook { settings: self.settings, build: self.build.clone(), ..Playbook::default() }
    }

    fn table_mut(&mut self) -> &mut BuildTable {
        Arc::make_mut(self.build.get_or_insert_default())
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
    can_build: bool,
    glossary: Glossary,
    /// Empty unless the job evolves the build table.
    build_genes: Vec<BuildGene>,
}

/// One thing that can change.
enum Gene<'a> {
    Locus(usize),
    Setting(Setting),
    Build(&'a BuildGene),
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
        let build_genes = build::genes(&scenarios);
        Self {
            loci: locus::loci(&musters, job.vocabulary),
            evolves_profiles: job.evolve.contains(&Evolvable::Profiles),
            vocabulary: job.vocabulary,
            target,
            has_scouts: matters(Setting::OtherWeight) && target.takes(Evolvable::Scouting),
            can_build: !build_genes.is_empty() && target.takes(Evolvable::Build),
            glossary: job.glossary(),
            build_genes: if job.evolve.contains(&Evolvable::Build) { build_genes } else { Vec::new() },
            settings: evolving.filter(|&setting| matters(setting)).collect(),
        }
    }

    /// Its loci, in the order of a genome's profiles.
    pub fn loci(&self) -> &[Locus] {
        &self.loci
    }

    /// How many profiles, settings and parts of the build table can change.
    pub fn genes(&self) -> usize {
        self.free_loci() + self.settings.len() + self.build_genes.len()
    }

    /// The loci that evolve, which is all or none.
    pub fn free_loci(&self) -> usize {
        if self.evolves_profiles { self.loci.len() } else { 0 }
    }

    fn gene(&self, number: usize) -> Gene<'_> {
        match number.checked_sub(self.free_loci()) {
            None => Gene::Locus(number),
            Some(index) if index < self.settings.len() => Gene::Setting(self.settings[index]),
            Some(index) => Gene::Build(&self.build_genes[index - self.settings.len()]),
        }
    }

    /// A table as a genome holds it: without the types that the rosters lack or, if it evolves, that our side never builds.
    fn own_table(&self, table: &Arc<BuildTable>) -> Option<Arc<BuildTable>> {
        let adapted = || {
            if self.build_genes.is_empty() {
                table.known_to(&self.glossary)
            } else {
                build::adapted(table, &self.build_genes)
            }
        };
        self.can_build.then(adapted).map(Arc::new)
    }

    /// The stock build tables, by name; none if our side has nothing to build.
    pub fn stock_builds(&self) -> impl Iterator<Item = (&'static str, Option<Arc<BuildTable>>)> {
        BuildTable::stock().iter().filter(|_| self.can_build).map(|(name, table)| (*name, self.own_table(table)))
    }

    /// The playbook that a genome stands for.
    pub fn playbook(&self, genome: &Genome) -> Playbook {
        let mut playbook = genome.bare_playbook();
        for (locus, profile) in self.loci.iter().zip(&genome.profiles) {
            locus.write(profile, &mut playbook);
        }
        playbook
    }

    /// The genome that plays like a playbook, less the words that the job forbids. A unit's weapons share its first's profile.
    pub fn genome(&self, playbook: &Playbook) -> Genome {
        let settings = if self.target.takes(Evolvable::Scouting) { playbook.settings } else { Settings::default() };
        let profile = |locus: &Locus| match locus.read(playbook) {
            profile if self.allows(profile) => Arc::new(profile.clone()),
            profile => Arc::new(locus.adapted(profile)),
        };
        Genome {
            profiles: self.loci.iter().map(profile).collect(),
            settings,
            build: self.own_table(playbook.build_table()),
        }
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
        let profile = |locus: &Locus| Arc::new(locus.own_profile().unwrap_or(&preset.profile).clone());
        Genome { profiles: self.loci.iter().map(profile).collect(), settings: Settings::default(), build: None }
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
        let builds = self
            .stock_builds()
            .filter(|_| !self.build_genes.is_empty())
            .map(|(_, build)| Genome { build, ..baseline.clone() });
        let stock = [baseline.clone()].into_iter().chain(scouting).chain(builds).map(usual);
        if !self.evolves_profiles {
            return stock.collect();
        }
        let adapt = |(locus, profile): (&Locus, &Arc<Profile>)| Arc::new(locus.adapted(profile));
        stock
            .chain(Preset::stock().iter().map(|preset| baseline.with_profiles_of(self.uniform(preset))))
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
        match self.gene(gene) {
            Gene::Locus(locus) => genome.profiles[locus] = Arc::new(tidied(self.loci[locus].lexicon.profile(rng))),
            Gene::Setting(setting) => genome.settings[setting] = settings::random(setting, rng),
            // A table of random entries would build nothing, so each is only changed.
            Gene::Build(gene) => gene.mutate(genome.table_mut(), &self.build_genes, rng),
        }
    }
}

/// The canonical form: no repeated validator, no sort with nothing to order, and no order that the sort ignores.
///
/// No export can see who hit a unit, so the search leaves retaliation to the game's own AI.
fn tidied(mut profile: Profile) -> Profile {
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
