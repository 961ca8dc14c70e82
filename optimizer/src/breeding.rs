//! Making a generation from its parents.

use indexmap::IndexSet;
use populations::{Focus, GenePool, Genome};
use rand::{Rng, RngExt};
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use sim_kernel::Seed;

/// One child in this many gets a wholly random gene, so that there is always something new.
const NOVELTY_SHARE: u32 = 5;
/// In a large playbook, one in this many takes another unit's profile: what suits one unit often suits others.
const IMITATOR_SHARE: u32 = 4;
/// A small vocabulary may have too few genomes to fill a population, so the hunt for new ones is bounded.
const ATTEMPTS: usize = 8;
/// Each litter has its own random stream, so that cores can share the work and not change it.
const LITTER: usize = 32;

/// How one generation is bred.
pub(crate) struct Brood<'a> {
    pub pool: &'a GenePool,
    /// The best first. Outside the focus, every candidate is like the first.
    pub parents: &'a [Genome],
    pub focus: Focus,
    /// Whether the parents are founders, who are joined by strangers rather than children.
    pub is_fresh: bool,
}

impl Brood<'_> {
    /// The parents and then their children, without duplicates. Also returns how many are parents.
    pub fn candidates(&self, size: usize, seed: Seed, generation: u64) -> (Vec<Genome>, usize) {
        let parents = self.parents.iter().take(size).map(|parent| self.parents[0].taking(self.focus, parent));
        let mut candidates = IndexSet::with_capacity_and_hasher(size + LITTER, FxBuildHasher);
        candidates.extend(parents);
        let parents: Vec<_> = candidates.iter().cloned().collect();
        let mut litters = 0..0;
        while candidates.len() < size && litters.end * LITTER < ATTEMPTS * size {
            litters = litters.end..litters.end + (size - candidates.len()).div_ceil(LITTER);
            let litter = |index: usize| {
                let (mut rng, parents) = (seed.part_rng(generation, index as u64), &parents);
                (0..LITTER).map(move |_| self.child(parents, &mut rng))
            };
            candidates.extend(litters.clone().into_par_iter().flat_map_iter(litter).collect::<Vec<_>>());
        }
        (candidates.into_iter().take(size).collect(), parents.len())
    }

    fn child(&self, parents: &[Genome], rng: &mut impl Rng) -> Genome {
        let (pool, focus) = (self.pool, self.focus);
        if self.is_fresh {
            return pool.random(&parents[0], focus, rng);
        }
        let mut child = favourite(parents, rng).clone();
        // Under noise, much crossing does best: a gene then stays or goes by its record in many genomes.
        if rng.random_ratio(4, 5) {
            child = child.crossed(favourite(parents, rng), rng);
            if rng.random_ratio(1, 5) {
                return child;
            }
        }
        match focus {
            Focus::Locus(locus) if rng.random_ratio(1, IMITATOR_SHARE) => {
                let model = &child.profiles[rng.random_range(0..child.profiles.len())];
                return child.with(locus, pool.loci()[locus].borrowed(model));
            }
            _ if rng.random_ratio(1, NOVELTY_SHARE) => {
                pool.redraw(&mut child, rng.random_range(pool.genes_in(focus)), rng)
            }
            _ => {
                pool.mutate(&mut child, focus, rng);
                while rng.random() {
                    pool.mutate(&mut child, focus, rng);
                }
            }
        }
        child
    }
}

/// The better of two parents.
fn favourite<'a>(ranked: &'a [Genome], rng: &mut impl Rng) -> &'a Genome {
    &ranked[rng.random_range(0..ranked.len()).min(rng.random_range(0..ranked.len()))]
}
