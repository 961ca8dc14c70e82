//! The state of a search, and one generation of it.

use std::time::Duration;

use anyhow::Result;
use populations::run::{Checkpoint, Generation};
use populations::{GenePool, Genome, Job};
use sim_kernel::bench::RULES_SIGNATURE;
use sim_kernel::{Purpose, Seed};

use crate::evaluator::Choice;
use crate::{Evaluator, Setups, baseline, breeding};

/// The leaders of past generations that are kept for the final choice.
const FINALISTS: usize = 12;
/// The margin that a validator must add to outrank a genome without it. It keeps lists from growing idly.
const VALIDATOR_COST: f64 = 0.001;

/// A genetic search for one job's champion.
pub struct Search<'a> {
    pub(crate) job: &'a Job,
    pub(crate) pool: &'a GenePool,
    generations: u64,
    pub(crate) fights: u64,
    pub(crate) baseline: Genome,
    baseline_margin: f64,
    /// With their validation margins, best first.
    pub(crate) finalists: Vec<(Genome, f64)>,
    /// The next generation, its elite first.
    pub(crate) population: Vec<Genome>,
}

impl<'a> Search<'a> {
    /// Chooses the baseline and makes the first generation.
    pub fn start(job: &'a Job, pool: &'a GenePool, evaluator: &mut impl Evaluator) -> Result<Self> {
        let before = evaluator.fights();
        let baseline = baseline::choose(evaluator, pool, job.validation_fights)?;
        let population =
            breeding::founders(pool, &baseline, job.population, &mut Seed(job.seed, Purpose::Breeding).rng(0));
        let checkpoint = Checkpoint {
            rules: RULES_SIGNATURE.to_owned(),
            generations: 0,
            fights: 0,
            elapsed: Duration::ZERO,
            baseline,
            finalists: Vec::new(),
            population,
        };
        let search = Self::resume(job, pool, checkpoint, evaluator)?;
        Ok(Self { fights: evaluator.fights() - before, ..search })
    }

    /// Takes a search up where a checkpoint left it.
    pub fn resume(job: &'a Job, pool: &'a GenePool, saved: Checkpoint, evaluator: &mut impl Evaluator) -> Result<Self> {
        let mut finalists = Vec::new();
        for finalist in saved.finalists {
            let margin = validate(job, &finalist, evaluator)?;
            finalists.push((finalist, margin));
        }
        let Checkpoint { generations, fights, baseline, population, .. } = saved;
        let baseline_margin = validate(job, &baseline, evaluator)?;
        Ok(Self { job, pool, generations, fights, baseline, baseline_margin, finalists, population })
    }

    /// The state to save, after `elapsed` of searching.
    pub fn checkpoint(&self, elapsed: Duration) -> Checkpoint {
        Checkpoint {
            rules: RULES_SIGNATURE.to_owned(),
            generations: self.generations,
            fights: self.fights,
            elapsed,
            baseline: self.baseline.clone(),
            finalists: self.finalists.iter().map(|(genome, _)| genome.clone()).collect(),
            population: self.population.clone(),
        }
    }

    /// The generations played.
    pub fn generations(&self) -> u64 {
        self.generations
    }

    /// The best validation margin of any generation's leader.
    pub fn best_margin(&self) -> Option<f64> {
        self.finalists.iter().map(|&(_, margin)| margin).reduce(f64::max)
    }

    /// Plays one generation on fresh setups, and breeds the next. The row's `seconds` are left at 0.
    pub fn step(&mut self, evaluator: &mut impl Evaluator) -> Result<Generation> {
        let before = evaluator.fights();
        let first = self.generations * self.job.fights;
        let setups = Setups { purpose: Purpose::Training, indices: first..first + self.job.fights };
        let scores = evaluator.score(&self.population, &setups)?;
        let mut margins: Vec<f64> = scores.iter().map(|score| score.margin().mean()).collect();
        let mut order: Vec<_> =
            self.population.iter().zip(&margins).map(|(genome, &margin)| (fitness(genome, margin), genome)).collect();
        order.sort_by(|one, other| other.0.total_cmp(&one.0));
        let ranked: Vec<Genome> = order.into_iter().map(|(_, genome)| genome.clone()).collect();
        let validation = self.enter_finalist(&ranked[0], evaluator)?;

        self.generations += 1;
        self.fights += evaluator.fights() - before;
        let mut rng = Seed(self.job.seed, Purpose::Breeding).rng(self.generations);
        self.population = breeding::offspring(self.pool, &ranked, self.job.population, &mut rng);
        margins.sort_by(f64::total_cmp);
        Ok(Generation {
            generation: self.generations,
            fights: self.fights,
            seconds: 0.0,
            best: margins[margins.len() - 1],
            median: margins[margins.len() / 2],
            worst: margins[0],
            validation,
            baseline: self.baseline_margin,
        })
    }

    /// Keeps a leader if it is among the best so far. Returns its validation margin.
    fn enter_finalist(&mut self, leader: &Genome, evaluator: &mut impl Evaluator) -> Result<f64> {
        if let Some(&(_, margin)) = self.finalists.iter().find(|(finalist, _)| finalist == leader) {
            return Ok(margin);
        }
        let margin = validate(self.job, leader, evaluator)?;
        self.finalists.push((leader.clone(), margin));
        self.finalists.sort_by(|one, other| fitness(&other.0, other.1).total_cmp(&fitness(&one.0, one.1)));
        self.finalists.truncate(FINALISTS);
        Ok(margin)
    }
}

fn fitness(genome: &Genome, margin: f64) -> f64 {
    margin - VALIDATOR_COST * genome.validators() as f64
}

/// A genome's margin on the setups that every leader plays. They cost at most an eighth of a generation.
fn validate(job: &Job, genome: &Genome, evaluator: &mut impl Evaluator) -> Result<f64> {
    let setups = (job.population as u64 * job.fights).div_ceil(8).min(job.validation_fights);
    Ok(evaluator.score(std::slice::from_ref(genome), &Choice::Finalists.setups(0..setups))?[0].margin().mean())
}
