//! How varied a population is.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use sim_kernel::control::Sort;

use super::{Gene, GenePool, Genome};
use crate::run::Generation;

impl GenePool {
    /// A row of the history in which only the diversity of some genomes, and their shares of each sort, are filled in.
    pub fn census(&self, genomes: &[Genome]) -> Generation {
        let spread = |gene| match self.gene(gene) {
            Gene::Setting(setting) => unlikeness(genomes.iter().map(|genome| genome.settings[setting])),
            Gene::Locus(locus) => unlikeness(genomes.iter().map(|genome| &genome.profiles[locus])),
            Gene::Build(gene) => {
                unlikeness(genomes.iter().map(|genome| genome.build.as_deref().map(|table| gene.part(table))))
            }
        };
        let profiles = || genomes.iter().flat_map(|genome| &genome.profiles[..self.free_loci()]);
        let share = |sort| {
            let users = profiles().filter(|profile| profile.validators.len() > 1 && profile.sort == sort).count();
            (self.free_loci() > 0).then(|| users as f64 / (genomes.len() * self.free_loci()) as f64)
        };
        Generation {
            diversity: Some((0..self.genes()).map(spread).sum::<f64>() / self.genes() as f64),
            distance_share: share(Sort::Distance),
            hunter_share: share(Sort::Hunter),
            majority_share: share(Sort::Majority),
            linear_share: share(Sort::Linear),
            ..Generation::default()
        }
    }
}

/// The chance that two of at least two values differ.
fn unlikeness(values: impl ExactSizeIterator<Item: Eq + Hash>) -> f64 {
    let (pairs, mut counts) = (values.len() * (values.len() - 1), FxHashMap::<_, usize>::default());
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    1.0 - counts.values().map(|count| count * (count - 1)).sum::<usize>() as f64 / pairs as f64
}

#[cfg(test)]
mod tests {
    use super::unlikeness;

    #[test]
    fn unlikeness_counts_the_pairs_that_differ() {
        assert_eq!([[1, 1, 1, 1], [1, 1, 1, 2], [1, 2, 3, 4]].map(|values| unlikeness(values.iter())), [0.0, 0.5, 1.0]);
    }
}
