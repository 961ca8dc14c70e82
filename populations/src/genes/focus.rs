//! The part of a genome that one generation works on.

use std::ops::Range;
use std::sync::Arc;

use super::{GenePool, Genome};

/// With more profiles than this, a change to one is lost among the others' unless it is judged alone.
const MOST_LOCI_AT_ONCE: usize = 8;

/// What may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    /// Everything that evolves.
    All,
    /// The profile at one locus.
    Locus(usize),
    /// The skills, the scouting and the build table.
    Settings,
}

impl GenePool {
    /// Whether its playbooks are too large to be changed all over at once.
    pub fn is_large(&self) -> bool {
        self.free_loci() > MOST_LOCI_AT_ONCE
    }

    /// What successive generations work on, over and over.
    pub fn turns(&self) -> Vec<Focus> {
        if !self.is_large() {
            return vec![Focus::All];
        }
        // A build table decides more than any one profile, so it has every other turn.
        if !self.build_genes.is_empty() {
            return (0..self.loci.len()).flat_map(|locus| [Focus::Settings, Focus::Locus(locus)]).collect();
        }
        let settings = (!self.settings.is_empty()).then_some(Focus::Settings);
        (0..self.loci.len()).map(Focus::Locus).chain(settings).collect()
    }

    /// The numbers of the genes within a focus.
    pub fn genes_in(&self, focus: Focus) -> Range<usize> {
        match focus {
            Focus::All => 0..self.genes(),
            Focus::Locus(locus) => locus..locus + 1,
            Focus::Settings => self.free_loci()..self.genes(),
        }
    }
}

impl Genome {
    /// This genome, with what `other` has within `focus`.
    #[must_use]
    pub fn taking(&self, focus: Focus, other: &Self) -> Self {
        match focus {
            Focus::All => other.clone(),
            Focus::Settings => other.with_profiles_of(self.clone()),
            Focus::Locus(locus) => {
                let mut genome = self.clone();
                genome.profiles[locus] = Arc::clone(&other.profiles[locus]);
                genome
            }
        }
    }
}
