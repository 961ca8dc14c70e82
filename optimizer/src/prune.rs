//! Taking out of a champion whatever does not pay for itself.

use anyhow::Result;
use populations::Genome;

use crate::Setups;
use crate::evaluator::Judge;

/// A simpler genome may trail by this much, less a standard error: too few fights must not pass for no loss.
const NEGLIGIBLE: f64 = 0.005;

/// Drops validators and settings one at a time, until each that is left would be missed.
///
/// Each step is measured against the best genome so far on the same setups, not the last, so small losses cannot add up.
pub(crate) fn prune(judge: &mut Judge<'_>, mut genome: Genome, setups: &Setups) -> Result<Genome> {
    let mut reference = None;
    for gene in 0..judge.pool.genes() {
        let setups = setups.on(judge.focus_on(gene));
        reference.take_if(|(focus, _)| *focus != setups.focus);
        loop {
            let simpler = judge.pool.simplifications(&genome, gene);
            if simpler.is_empty() {
                break;
            }
            if reference.is_none() {
                reference = Some((setups.focus, judge.score([&genome], &setups)?.remove(0)));
            }
            let (_, best) = reference.as_mut().expect("it has just been played");
            let scores = judge.score(&simpler, &setups)?;
            let harmless = simpler.into_iter().zip(scores).filter(|(_, score)| {
                let loss = best.gain_over(score);
                loss.mean() + loss.standard_error() <= NEGLIGIBLE
            });
            let by_margin = harmless.max_by(|one, other| one.1.margin().mean().total_cmp(&other.1.margin().mean()));
            let Some((simplest, score)) = by_margin else { break };
            genome = simplest;
            if score.gain_over(best).mean() > 0.0 {
                *best = score;
            }
        }
    }
    Ok(genome)
}
