//! Taking out of a champion whatever does not pay for itself.

use anyhow::Result;
use populations::{GenePool, Genome};

use crate::Evaluator;
use crate::evaluator::Choice;

/// Standard errors by which a simpler genome may trail. Past that, what it left out has been shown to pay.
const TOLERANCE: f64 = 2.0;

/// Drops validators and settings one at a time, until each that is left would be missed.
///
/// Each step is measured against the best genome so far, not the last, so small losses cannot add up.
pub(crate) fn prune(
    evaluator: &mut impl Evaluator,
    pool: &GenePool,
    mut genome: Genome,
    setups: u64,
) -> Result<Genome> {
    let setups = Choice::Pruning.setups(0..setups);
    let mut best = evaluator.score(std::slice::from_ref(&genome), &setups)?.remove(0);
    for gene in 0..pool.genes() {
        loop {
            let simpler = pool.simplifications(&genome, gene);
            let scores = evaluator.score(&simpler, &setups)?;
            let harmless = simpler.into_iter().zip(scores).filter(|(_, score)| {
                let loss = best.gain_over(score);
                loss.mean() <= TOLERANCE * loss.standard_error()
            });
            let by_margin = harmless.max_by(|one, other| one.1.margin().mean().total_cmp(&other.1.margin().mean()));
            let Some((simplest, score)) = by_margin else { break };
            genome = simplest;
            if score.gain_over(&best).mean() > 0.0 {
                best = score;
            }
        }
    }
    Ok(genome)
}
