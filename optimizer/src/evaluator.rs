//! How a search asks for scores, and on which setups.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use populations::{Focus, GenePool, Genome};
use rayon::prelude::*;
use sim_kernel::Purpose;
use sim_kernel::control::Playbook;
use sim_kernel::scenario::Twist;
use sim_kernel::stats::Estimate;
use strum::VariantArray;

/// Scores playbooks. A score depends on nothing but the playbook and the setups.
pub trait Evaluator {
    /// Plays every playbook on the same setups, and returns their scores in the same order.
    fn score(&mut self, playbooks: &[Playbook], setups: &Setups) -> Result<Vec<Score>>;

    /// The fights played so far.
    fn fights(&self) -> u64;
}

/// A run of samples from one of the job's random streams. The test's stream has its own armies and opponents.
#[derive(Clone, Debug, PartialEq)]
pub struct Setups {
    /// The stream.
    pub purpose: Purpose,
    /// Their places in it.
    pub indices: Range<u64>,
    /// With a locus, only setups in which it has a choice to make are drawn.
    pub focus: Focus,
    /// Opponents beside the job's.
    pub rivals: Arc<[Playbook]>,
    /// Whether the job's own are left out.
    pub rivals_only: bool,
    /// A change to the scenarios.
    pub twist: Option<Twist>,
}

impl Setups {
    /// Setups of the job as it is.
    pub fn new(purpose: Purpose, indices: Range<u64>) -> Self {
        Self { purpose, indices, focus: Focus::All, rivals: Arc::new([]), rivals_only: false, twist: None }
    }

    /// Some of these setups, counted from the first.
    pub(crate) fn part(&self, part: Range<u64>) -> Self {
        Self { indices: self.indices.start + part.start..self.indices.start + part.end, ..self.clone() }
    }

    pub(crate) fn len(&self) -> u64 {
        self.indices.end - self.indices.start
    }

    pub(crate) fn on(&self, focus: Focus) -> Self {
        Self { focus, ..self.clone() }
    }

    /// Equal shares of these setups, each under one twist.
    pub(crate) fn twisted(&self) -> impl Iterator<Item = (Twist, Self)> {
        let share = self.len() / Twist::VARIANTS.len() as u64;
        let part = move |index| self.part(index * share..(index + 1) * share);
        Twist::VARIANTS.iter().zip(0..).map(move |(&twist, index)| (twist, Self { twist: Some(twist), ..part(index) }))
    }
}

/// Each choice has validation setups of its own, so that luck in one cannot carry into the next.
#[derive(Clone, Copy)]
pub(crate) enum Choice {
    Baseline,
    Chart,
    Champion,
    Pruning,
    Sturdiness,
    Menu,
    Defaults,
    /// This comes last, since it takes fresh setups for as long as the search goes on.
    Finalists,
}

impl Choice {
    pub fn setups(self, count: u64) -> Setups {
        let first = (self as u64) << 32;
        Setups::new(Purpose::Validation, first..first + count)
    }
}

/// How one playbook did.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    /// Independent samples: each the mean margin over the job's scenarios and opponents or, in a league, one fight's.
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

    /// How much better it did than `other`, on the setups that both played.
    pub fn gain_over(&self, other: &Self) -> Estimate {
        Estimate::of_difference(&self.margins, &other.margins)
    }

    pub(crate) fn extend(&mut self, more: Self) {
        self.margins.extend(more.margins);
        self.fights += more.fights;
        self.wins += more.wins;
    }
}

/// An evaluator that takes genomes.
pub(crate) struct Judge<'a> {
    pub pool: &'a GenePool,
    pub evaluator: &'a mut dyn Evaluator,
}

impl Judge<'_> {
    pub fn score<'g>(&mut self, genomes: impl IntoIterator<Item = &'g Genome>, setups: &Setups) -> Result<Vec<Score>> {
        let (pool, genomes) = (self.pool, Vec::from_iter(genomes));
        let playbooks: Vec<_> = genomes.into_par_iter().with_min_len(64).map(|genome| pool.playbook(genome)).collect();
        let scores = self.evaluator.score(&playbooks, setups);
        // Freeing thousands of playbooks takes as long as making them.
        playbooks.into_par_iter().with_min_len(64).for_each(drop);
        scores
    }

    /// What a change to one locus is judged on. In a small playbook that is every fight.
    pub fn focus_on(&self, locus: usize) -> Focus {
        if self.pool.is_large() && locus < self.pool.loci().len() { Focus::Locus(locus) } else { Focus::All }
    }
}
