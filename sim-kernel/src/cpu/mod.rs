//! The CPU reference. Each pass has a WGSL twin of the same name in `shaders/wgsl`.
//!
//! A shader thread is one unit. Here a SIMD lane takes its place in the passes that most units go through in most
//! ticks, and a loop over a set of units in the rest.

mod accounts;
mod act;
mod appraise;
mod army;
mod attack;
mod birth;
mod blast;
mod bodies;
mod build;
mod cast;
mod choose;
mod detour;
mod duty;
mod errand;
mod fight;
mod heat;
mod neighbours;
mod quarry;
mod resolve;
mod review;
mod route;
mod scan;
mod score;
mod site;
mod skills;
mod slots;
mod squad;
mod state;
mod status;
mod survey;
#[cfg(test)]
mod tests;
mod units;
mod walk;
mod watch;

use fearless_simd::Level;
use rayon::prelude::*;

pub(crate) use attack::{missile_arrival, missile_victim};
pub(crate) use blast::link;
pub(crate) use scan::Choice;
pub(crate) use slots::{MOST_WORDS, Slots};
pub(crate) use state::Fight;

use crate::Setup;
use crate::tables::{Lineup, Outcome};

/// Few enough to keep all cores busy to the end, and enough to pay for a [`Fight`]'s memory.
const MOST_FIGHTS_A_TASK: usize = 64;

/// Plays every pairing on every setup, on all cores.
pub(crate) fn play(lineup: &Lineup<'_>, setups: &[Setup]) -> Vec<Outcome> {
    play_at(Level::new(), lineup, setups)
}

/// The same, with one instruction set.
pub(crate) fn play_at(level: Level, lineup: &Lineup<'_>, setups: &[Setup]) -> Vec<Outcome> {
    match (lineup.arena.slots() <= 64, lineup.systems == 0) {
        (true, true) => play_with::<1, false>(level, lineup, setups),
        (true, false) => play_with::<1, true>(level, lineup, setups),
        (false, true) => play_with::<MOST_WORDS, false>(level, lineup, setups),
        (false, false) => play_with::<MOST_WORDS, true>(level, lineup, setups),
    }
}

fn play_with<const WORDS: usize, const RICH: bool>(
    level: Level,
    lineup: &Lineup<'_>,
    setups: &[Setup],
) -> Vec<Outcome> {
    (0..lineup.pairings() * setups.len())
        .into_par_iter()
        .with_max_len(MOST_FIGHTS_A_TASK)
        .map_init(
            || Fight::<WORDS, RICH>::with_level(lineup, level),
            |fight, index| {
                fight.start(index / setups.len(), &setups[index % setups.len()]);
                fight.play_until(u32::MAX);
                fight.score()
            },
        )
        .collect()
}
