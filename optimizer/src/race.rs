//! Two ways to find the best of some genomes on shared setups, with most of the fights spent on the close calls.

use anyhow::Result;
use indexmap::IndexSet;
use populations::Genome;
use rustc_hash::FxHashSet;

use crate::evaluator::Judge;
use crate::{Score, Setups};

/// The margin that a validator must add to outrank a genome without it. It keeps lists from growing idly.
const VALIDATOR_COST: f64 = 0.001;

const MOST_ROUNDS: u32 = 4;
/// One in this many goes on to the next round.
const CUT: usize = 3;
/// Standard errors by which a challenger must lead. It has had luck on its side to get this far.
const CHALLENGE: f64 = 0.5;
/// The samples after which two genomes that have played exactly alike are taken to be twins.
const TWIN_SAMPLES: usize = 8;

const FIRST_HEAT: u64 = 32;
/// Standard errors behind the leader at which a genome is dropped. It is strict because each heat tests again.
const HOPELESS: f64 = 2.5;

/// A genome and the setups that it has played.
pub(crate) struct Runner {
    /// Its place among the entrants.
    pub entry: usize,
    pub genome: Genome,
    pub score: Score,
    fitness: f64,
}

fn runners(genomes: impl IntoIterator<Item = Genome>) -> Vec<Runner> {
    let runner = |(entry, genome)| Runner { entry, genome, score: Score::default(), fitness: 0.0 };
    genomes.into_iter().enumerate().map(runner).collect()
}

/// It ranks every candidate in every round, so its mean is a plain sum, which is much faster than an `Estimate`.
fn margin_less_costs(runner: &Runner) -> f64 {
    let margins = &runner.score.margins;
    margins.iter().sum::<f64>() / margins.len() as f64 - VALIDATOR_COST * runner.genome.validators() as f64
}

/// Plays more setups, and puts the fittest first; of equals, the earlier.
fn run(judge: &mut Judge<'_>, field: &mut [Runner], setups: &Setups, fitness: fn(&Runner) -> f64) -> Result<()> {
    let scores = judge.score(field.iter().map(|runner| &runner.genome), setups)?;
    for (runner, score) in field.iter_mut().zip(scores) {
        runner.score.extend(score);
        runner.fitness = fitness(runner);
    }
    field.sort_by(|one, other| other.fitness.total_cmp(&one.fitness).then(one.entry.cmp(&other.entry)));
    Ok(())
}

/// Ranks all the genomes, best first, with a fixed budget of `samples` in all. It takes no more than that from `setups`.
///
/// Each round costs the same and keeps a third. The first genome holds the lead until it is beaten, so it plays every
/// round; the first `seeded` are spared the first cut, which is mostly luck.
pub(crate) fn by_halving(
    judge: &mut Judge<'_>,
    genomes: Vec<Genome>,
    seeded: usize,
    setups: &Setups,
    samples: u64,
) -> Result<Vec<Runner>> {
    let (mut field, mut dropped, mut played) = (runners(genomes), Vec::new(), 0);
    // With few fights a candidate, more rounds would each be too short to mean anything.
    let rounds = (samples / field.len() as u64).max(2).ilog2().min(MOST_ROUNDS).into();
    for round in 0..rounds {
        let length = (samples / rounds / field.len() as u64).max(1);
        run(judge, &mut field, &setups.part(played..played + length), margin_less_costs)?;
        played += length;
        let (mut places, mut known) = (field.len().div_ceil(CUT).max(2), FxHashSet::default());
        let mut goes_on = |runner: &Runner| {
            let deeds: Vec<_> = runner.score.margins.iter().map(|margin| margin.to_bits()).collect();
            let is_new = deeds.len() < TWIN_SAMPLES || known.insert(deeds);
            let has_place = is_new && places > 0;
            places -= usize::from(has_place);
            has_place || runner.entry == 0 || (is_new && round == 0 && runner.entry < seeded)
        };
        dropped.splice(0..0, field.extract_if(.., |runner| !goes_on(runner)));
    }
    let holder = field.iter().position(|runner| runner.entry == 0).expect("it plays every round");
    let lead = field[0].score.gain_over(&field[holder].score);
    if field[0].fitness - field[holder].fitness < CHALLENGE * lead.standard_error() {
        field[..=holder].rotate_right(1);
    }
    field.append(&mut dropped);
    Ok(field)
}

/// Ranks the distinct genomes, best first, on as many of `setups` as it takes to tell the best; of equals, the earlier.
///
/// Heats double in length, and after each the genomes that are clearly behind drop out.
pub(crate) fn to_the_finish(
    judge: &mut Judge<'_>,
    genomes: impl IntoIterator<Item = Genome>,
    setups: &Setups,
) -> Result<Vec<Genome>> {
    let (mut field, mut dropped, mut played) = (runners(IndexSet::<Genome>::from_iter(genomes)), Vec::new(), 0);
    while field.len() > 1 && played < setups.len() {
        let end = (2 * played).max(FIRST_HEAT).min(setups.len());
        run(judge, &mut field, &setups.part(played..end), |runner| runner.score.margin().mean())?;
        played = end;
        let leader = field[0].score.clone();
        // One that has played exactly like the leader has no error to hide behind, and goes too.
        let is_beaten = |runner: &mut Runner| {
            let lag = leader.gain_over(&runner.score);
            lag.mean() >= HOPELESS * lag.standard_error()
        };
        dropped.splice(0..0, field.extract_if(1.., is_beaten));
    }
    Ok(field.into_iter().chain(dropped).map(|runner| runner.genome).collect())
}

/// The winner of [`to_the_finish`].
pub(crate) fn best_of(
    judge: &mut Judge<'_>,
    genomes: impl IntoIterator<Item = Genome>,
    setups: &Setups,
) -> Result<Genome> {
    Ok(to_the_finish(judge, genomes, setups)?.swap_remove(0))
}
