//! Making a generation: the first from the stock presets, and each later one from the last.

use indexmap::IndexSet;
use populations::{GenePool, Genome};
use rand::{Rng, RngExt};

/// One candidate in this many lives on unchanged, to be scored again on fresh setups.
const ELITE_SHARE: usize = 8;
const TOURNAMENT: usize = 4;
/// A small vocabulary may have too few genomes to fill a population, so the hunt for new ones is bounded.
const ATTEMPTS: usize = 8;

/// The baseline, the stock presets and random genomes, so that the search starts no worse than Basic Mode.
pub(crate) fn founders(pool: &GenePool, baseline: &Genome, size: usize, rng: &mut impl Rng) -> Vec<Genome> {
    filled(pool.founders(baseline).into_iter().take(size / 2), size, || pool.random(baseline, rng))
}

/// The elite of `ranked`, which holds the best first, and children of the winners of tournaments.
pub(crate) fn offspring(pool: &GenePool, ranked: &[Genome], size: usize, rng: &mut impl Rng) -> Vec<Genome> {
    filled(ranked.iter().take(size.div_ceil(ELITE_SHARE)).cloned(), size, || {
        let mut child = winner(ranked, rng).clone();
        let is_crossed = rng.random();
        if is_crossed {
            child = child.crossed(winner(ranked, rng), rng);
        } else {
            pool.mutate(&mut child, rng);
        }
        while rng.random_ratio(2, 5) {
            pool.mutate(&mut child, rng);
        }
        child
    })
}

fn winner<'a>(ranked: &'a [Genome], rng: &mut impl Rng) -> &'a Genome {
    &ranked[(0..TOURNAMENT).map(|_| rng.random_range(0..ranked.len())).fold(usize::MAX, usize::min)]
}

/// `first`, and then genomes from `make`, without duplicates.
fn filled(first: impl Iterator<Item = Genome>, size: usize, make: impl FnMut() -> Genome) -> Vec<Genome> {
    let mut population = IndexSet::with_capacity(size);
    for genome in first.chain(std::iter::repeat_with(make).take(ATTEMPTS * size)) {
        population.insert(genome);
        if population.len() == size {
            break;
        }
    }
    population.into_iter().collect()
}
