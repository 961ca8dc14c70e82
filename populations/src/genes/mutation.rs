//! Small random changes to a genome.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use sim_kernel::control::{Profile, Sort};
use sim_kernel::limits;
use sim_kernel::sample::any;
use strum::VariantArray;

use super::lexicon::{Lexicon, step};
use super::{Focus, Gene, GenePool, Genome, settings, tidied};

#[derive(Clone, Copy)]
enum Mutation {
    InsertValidator,
    DeleteValidator,
    MoveValidator,
    EditValidator,
    ChangeSort,
    ChangeRadius,
    ChangePick,
    ChangeRetarget,
    /// Takes another locus's profile, since units that agree on a target focus their fire.
    Imitate,
}

const WEIGHTS: [(Mutation, u32); 9] = [
    (Mutation::InsertValidator, 5),
    (Mutation::DeleteValidator, 4),
    (Mutation::MoveValidator, 1),
    (Mutation::EditValidator, 4),
    (Mutation::ChangeSort, 2),
    (Mutation::ChangeRadius, 3),
    (Mutation::ChangePick, 3),
    (Mutation::ChangeRetarget, 1),
    (Mutation::Imitate, 2),
];

impl GenePool {
    /// Changes one gene within `focus`, in one way.
    pub fn mutate(&self, genome: &mut Genome, focus: Focus, rng: &mut impl Rng) {
        let genes: Vec<_> = self.genes_in(focus).collect();
        let prominence = |&gene: &usize| match self.gene(gene) {
            Gene::Locus(_) => 4,
            Gene::Setting(setting) => settings::prominence(setting),
            Gene::Build(gene) => genome.build.as_ref().map_or(1, |table| gene.prominence(table)),
        };
        match self.gene(*genes.choose_weighted(rng, prominence).expect("a focus has genes")) {
            Gene::Locus(locus) => self.mutate_profile(genome, locus, rng),
            Gene::Setting(setting) => {
                genome.settings[setting] = settings::changed(setting, genome.settings[setting], rng);
            }
            Gene::Build(gene) => gene.mutate(genome.table_mut(), &self.build_genes, rng),
        }
    }

    fn mutate_profile(&self, genome: &mut Genome, locus: usize, rng: &mut impl Rng) {
        // Some mutations have nothing to work on, but a radius can always change.
        loop {
            let (mutation, _) = WEIGHTS.choose_weighted(rng, |(_, weight)| *weight).expect("the weights are positive");
            let profile = tidied(mutation.apply(genome, locus, &self.loci[locus].lexicon, rng));
            if profile != *genome.profiles[locus] {
                genome.profiles[locus] = Arc::new(profile);
                return;
            }
        }
    }
}

impl Mutation {
    fn apply(self, genome: &Genome, locus: usize, lexicon: &Lexicon, rng: &mut impl Rng) -> Profile {
        let mut profile = Profile::clone(&genome.profiles[locus]);
        let validators = &mut profile.validators;
        let count = validators.len();
        let chosen = rng.random_range(0..count.max(1));
        match self {
            Self::InsertValidator if count < limits::VALIDATORS => {
                validators.insert(rng.random_range(0..=count), lexicon.validator(rng));
                // The sort meant nothing until now.
                if count == 1 {
                    profile.sort = any(rng, Sort::VARIANTS);
                }
            }
            Self::DeleteValidator if count > 0 => drop(validators.remove(chosen)),
            Self::MoveValidator if count > 1 && matches!(profile.sort, Sort::Hunter | Sort::Linear) => {
                let moved = validators.remove(chosen);
                validators.insert(rng.random_range(0..count), moved);
            }
            Self::EditValidator if count > 0 => validators[chosen] = lexicon.near(&validators[chosen], rng),
            Self::ChangeSort => profile.sort = any(rng, Sort::VARIANTS),
            Self::ChangeRadius => {
                profile.scan_radius = match lexicon.radii.iter().position(|&radius| radius == profile.scan_radius) {
                    Some(rung) if rng.random_ratio(2, 3) => step(&lexicon.radii, rung, rng),
                    _ => any(rng, &lexicon.radii),
                }
            }
            Self::ChangePick => profile.pick = any(rng, &lexicon.picks),
            Self::ChangeRetarget => profile.retarget = any(rng, lexicon.retargets),
            Self::Imitate => profile = lexicon.adapted(&genome.profiles[rng.random_range(0..genome.profiles.len())]),
            Self::InsertValidator | Self::DeleteValidator | Self::MoveValidator | Self::EditValidator => {}
        }
        profile
    }
}
