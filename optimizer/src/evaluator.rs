//! How a search asks for scores, and on which setups.

use std::ops::Range;

use anyhow::Result;
use populations::Genome;
use sim_kernel::Purpose;
use sim_kernel::stats::Estimate;

/// Scores genomes. A score depends on nothing but the genome and the setups.
pub trait Evaluator {
    /// Plays every genome on the same setups, and returns their scores in the same order.
    fn score(&mut self, genomes: &[Genome], setups: &Setups) -> Result<Vec<Score>>;

    /// The fights played so far.
    fn fights(&self) -> u64;
}

/// A run of setups from one of the job's random streams.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setups {
    /// The stream.
    pub purpose: Purpose,
    /// Their places in it.
    pub indices: Range<u64>,
}

/// Each choice has validation setups of its own, so that luck in one cannot carry into the next.
#[derive(Clone, Copy)]
pub(crate) enum Choice {
    Baseline,
    Finalists,
    Champion,
    Pruning,
}

impl Choice {
    pub fn setups(self, indices: Range<u64>) -> Setups {
        let first = (self as u64) << 32;
        Setups { purpose: Purpose::Validation, indices: first + indices.start..first + indices.end }
    }
}

/// How one genome did.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    /// For each setup, the mean margin over the job's scenarios and opponents. These are independent samples.
    pub margins: Vec<f64>,
    /// The fights behind them.
    pub fights: u64,
    /// Those that it won.
    pub wins: u64,
}

impl Score {
    /// The mean margin, and how well it is known.
    pub fn margin(&self) -> Estimate {
        self.margins.iter().copied().collect()
    }

    /// How much better it did than `other` on the same setups.
    pub fn gain_over(&self, other: &Self) -> Estimate {
        Estimate::of_difference(&self.margins, &other.margins)
    }
}
