//! The CPU reference. Each pass has a WGSL twin of the same name in `shaders/wgsl`.
//!
//! A shader thread is one unit; here a loop over the living takes its place.

mod act;
mod appraise;
mod attack;
mod bodies;
mod fight;
pub(crate) mod math;
mod resolve;
mod scan;
mod score;
mod slots;
mod survey;
mod walk;

use rayon::prelude::*;

pub(crate) use fight::Fight;
pub(crate) use score::unit_value;
pub(crate) use slots::MOST_WORDS;

use crate::scenario::Setup;
use crate::tables::{Lineup, Outcome};

/// Few enough to keep all cores busy to the end, and enough to pay for a [`Fight`]'s memory.
const MOST_FIGHTS_A_TASK: usize = 64;

/// Plays every pairing on every setup, on all cores.
pub(crate) fn play(lineup: &Lineup<'_>, setups: &[Setup]) -> Vec<Outcome> {
    if lineup.arena.slots() <= 64 { play_with::<1>(lineup, setups) } else { play_with::<MOST_WORDS>(lineup, setups) }
}

fn play_with<const WORDS: usize>(lineup: &Lineup<'_>, setups: &[Setup]) -> Vec<Outcome> {
    (0..lineup.pairings() * setups.len())
        .into_par_iter()
        .with_max_len(MOST_FIGHTS_A_TASK)
        .map_init(
            || Box::new(Fight::<WORDS>::new(lineup)),
            |fight, index| {
                fight.start(index / setups.len(), &setups[index % setups.len()]);
                fight.play_until(u32::MAX);
                fight.score()
            },
        )
        .collect()
}
