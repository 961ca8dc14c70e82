//! Genomes, and the ways in which they vary.

mod crossover;
mod lexicon;
mod mutation;

use std::sync::Arc;

use rand::Rng;
use sim_kernel::control::{ATTACK_SLOT, Pair, Playbook, Preset, Profile, Sort};
use sim_kernel::names;

use crate::Job;
use lexicon::Lexicon;

/// One candidate: a profile for each locus of its [`GenePool`]. Relatives share the profiles that they have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Genome(pub Vec<Arc<Profile>>);

impl Genome {
    /// The same genome with one profile replaced.
    #[must_use]
    pub fn with(&self, locus: usize, profile: Profile) -> Self {
        let mut changed = self.clone();
        changed.0[locus] = Arc::new(profile);
        changed
    }

    /// The validators in all its profiles.
    pub fn validators(&self) -> usize {
        self.0.iter().map(|profile| profile.validators.len()).sum()
    }
}

/// One profile of our playbook that the search may change.
struct Locus {
    /// A unit type or a spawner.
    entry: String,
    is_spawner: bool,
    lexicon: Lexicon,
}

/// All that a job's genomes can be: one locus for each of our unit types and spawners that can hit an enemy.
pub struct GenePool {
    loci: Vec<Locus>,
}

impl GenePool {
    /// Works out a job's loci and the words that are of use at each.
    pub fn new(job: &Job) -> Self {
        let mut found: Vec<(&str, bool, Vec<Pair<'_>>)> = Vec::new();
        for scenario in &job.scenarios {
            for group in &scenario.ours {
                let (entry, caster) = (group.name.as_ref().unwrap_or(&group.unit), scenario.unit_type(group));
                let enemies = scenario.theirs.iter().map(|enemy| scenario.unit_type(enemy));
                let pairs =
                    enemies.filter(|enemy| caster.weapon_for(enemy).is_some()).map(|enemy| Pair::new(enemy, caster));
                match found.iter_mut().find(|(known, ..)| names::same(known, entry)) {
                    Some((.., known)) => known.extend(pairs),
                    None => found.push((entry, group.name.is_some(), pairs.collect())),
                }
            }
        }
        let loci = found.into_iter().filter(|(.., pairs)| !pairs.is_empty()).map(|(entry, is_spawner, pairs)| Locus {
            entry: entry.to_owned(),
            is_spawner,
            lexicon: Lexicon::new(&pairs, job.vocabulary),
        });
        Self { loci: loci.collect() }
    }

    /// The unit type or spawner of each locus.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = &str> {
        self.loci.iter().map(|locus| locus.entry.as_str())
    }

    /// The playbook that a genome stands for.
    pub fn playbook(&self, genome: &Genome) -> Playbook {
        let mut playbook = Playbook::default();
        for (locus, profile) in self.loci.iter().zip(&genome.0) {
            playbook.spawners.extend(locus.is_spawner.then(|| locus.entry.clone()));
            playbook.set(&locus.entry, ATTACK_SLOT, Profile::clone(profile));
        }
        playbook
    }

    /// Gives one preset to every locus.
    pub fn uniform(&self, preset: &Preset) -> Genome {
        let shared = Arc::new(preset.profile.clone());
        Genome(vec![shared; self.loci.len()])
    }

    /// A genome without the words that the job forbids, or that tell none of its units apart.
    pub fn adapted(&self, genome: &Genome) -> Genome {
        let adapt = |(locus, profile): (&Locus, &Arc<Profile>)| Arc::new(tidied(locus.lexicon.adapted(profile)));
        Genome(self.loci.iter().zip(&genome.0).map(adapt).collect())
    }

    /// A genome of short random profiles.
    pub fn random(&self, rng: &mut impl Rng) -> Genome {
        Genome(self.loci.iter().map(|locus| Arc::new(tidied(locus.lexicon.profile(rng)))).collect())
    }

    /// The genomes that say one thing less than `genome` does at a locus.
    pub fn simplifications(&self, genome: &Genome, locus: usize) -> Vec<Genome> {
        let profile = Profile::clone(&genome.0[locus]);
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
        simpler.filter(|simpler| *simpler != profile).map(|simpler| genome.with(locus, tidied(simpler))).collect()
    }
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
