//! Finding the best of a few genomes, with most of the fights spent on the close calls.

use anyhow::Result;
use populations::Genome;

use crate::evaluator::Choice;
use crate::{Evaluator, Score};

const FIRST_ROUND: u64 = 64;
/// Standard errors behind the leader at which a genome is dropped. It is strict because each round tests again.
const HOPELESS: f64 = 2.5;

/// The genome with the best margin on up to `most_setups`; of equals, the first.
///
/// Rounds double in length, and after each the genomes that are clearly behind drop out.
pub(crate) fn best_of(
    evaluator: &mut impl Evaluator,
    genomes: impl IntoIterator<Item = Genome>,
    choice: Choice,
    most_setups: u64,
) -> Result<Genome> {
    let mut field: Vec<(Genome, Score)> = Vec::new();
    for genome in genomes {
        if field.iter().all(|(entered, _)| *entered != genome) {
            field.push((genome, Score::default()));
        }
    }
    let mut played = 0;
    while field.len() > 1 && played < most_setups {
        let end = (2 * played).max(FIRST_ROUND).min(most_setups);
        let genomes: Vec<_> = field.iter().map(|(genome, _)| genome.clone()).collect();
        for ((_, total), round) in field.iter_mut().zip(evaluator.score(&genomes, &choice.setups(played..end))?) {
            total.margins.extend(round.margins);
        }
        played = end;
        let leader = field.remove(leader_of(&field));
        // One that has played exactly like the leader has no error to hide behind, and goes too.
        field.retain(|(_, score)| {
            let lag = leader.1.gain_over(score);
            lag.mean() < HOPELESS * lag.standard_error()
        });
        field.insert(0, leader);
    }
    Ok(field.swap_remove(0).0)
}

fn leader_of(field: &[(Genome, Score)]) -> usize {
    let margins = field.iter().map(|(_, score)| score.margin().mean()).enumerate();
    margins.reduce(|best, other| if other.1 > best.1 { other } else { best }).map_or(0, |(index, _)| index)
}
