//! Holding the shaders to the CPU reference.

mod mismatch;

use std::ops::Range;

use fearless_simd::Level;
use rand::RngExt;
use rayon::prelude::*;

use crate::control::Playbook;
use crate::gpu::{Batch, Gpu, GpuError};
use crate::replay::Replay;
use crate::sample::Richness;
use crate::scenario::{Scenario, Side};
use crate::tables::{Arena, Lineup, Outcome};
use crate::{Purpose, Seed, Setup, cpu, limits, sample};
pub use mismatch::Mismatch;
use mismatch::part;

/// Playbooks on each side of a trial.
const PLAYBOOKS: usize = 10;
/// Units a side in successive random scenarios, and their shares of the fights.
const SIZES: [(u32, usize); 12] = [
    (3, 15),
    (6, 15),
    (1, 5),
    (10, 12),
    (16, 6),
    (4, 15),
    (33, 3),
    (2, 10),
    (8, 14),
    (limits::UNITS_A_SIDE as u32, 1),
    (24, 3),
    (70, 1),
];
const RICHNESSES: [Richness; 6] =
    [Richness::Plain, Richness::Rich, Richness::Fogged, Richness::Plain, Richness::Rich, Richness::Match];
/// A fault can be gone by the end, as when a wrongly wounded unit dies anyway. Some of these fall between scans.
const CHECKED_TICKS: [u32; 4] = [41, 102, 239, u32::MAX];
/// Fights in one pass through [`SIZES`]. Each scenario costs a shader compilation.
const FIGHTS_A_PASS: usize = 5000;

/// The reference's outcomes with each instruction set that this processor has. Their squads differ in size, but these must not.
pub fn outcomes_by_instruction_set(lineup: &Lineup<'_>, setups: &[Setup]) -> Vec<Vec<Outcome>> {
    let best = Level::new();
    let levels = [
        Some(Level::baseline()),
        #[cfg(target_arch = "x86_64")]
        best.as_sse4_2().map(Level::Sse4_2),
        #[cfg(target_arch = "x86_64")]
        best.as_avx2().map(Level::Avx2),
        Some(best),
    ];
    levels.into_iter().flatten().map(|level| cpu::play_at(level, lineup, setups)).collect()
}

/// One scenario with random playbooks and setups.
pub struct Trial {
    /// The scenario.
    pub arena: Arena,
    /// Our playbooks and theirs.
    pub playbooks: [Vec<Playbook>; 2],
    setups: Vec<Setup>,
}

impl Trial {
    /// Trials that add up to at least `fights`: on `scenario`, or else on random ones, most of them small.
    pub fn plan(scenario: Option<&Scenario>, fights: usize, seed: u64) -> impl Iterator<Item = Self> {
        let passes = fights.div_ceil(FIGHTS_A_PASS);
        let all_shares: usize = SIZES.iter().map(|(_, share)| share).sum();
        SIZES.into_iter().cycle().take(passes * SIZES.len()).zip(0..).map(move |((size, share), index)| {
            let mut rng = Seed(seed, Purpose::Sampling).rng(index);
            // Which sizes get which richness shifts from pass to pass.
            let richness = RICHNESSES[(index + index / SIZES.len() as u64) as usize % RICHNESSES.len()];
            let arena = Arena::new(scenario.cloned().unwrap_or_else(|| sample::scenario(&mut rng, size, richness)));
            let fights = (fights * share).div_ceil(all_shares * passes);
            let a_side = fights.isqrt().min(PLAYBOOKS);
            let playbooks = Side::BOTH.map(|side| {
                let draw = |_| Playbook {
                    scan_period: rng.random_ratio(1, 5).then_some(2 * arena.scenario().scan_period),
                    settings: sample::settings(&mut rng, richness != Richness::Plain),
                    ..sample::playbook(&mut rng, &arena, side)
                };
                (0..a_side).map(draw).collect()
            });
            let setups = Setup::draw_many(
                &arena,
                Seed(rng.random(), Purpose::Sampling),
                0..fights.div_ceil(a_side * a_side) as u64,
            );
            Self { arena, playbooks, setups }
        })
    }

    /// The fights in it.
    pub fn fights(&self) -> usize {
        self.playbooks[0].len() * self.playbooks[1].len() * self.setups.len()
    }

    /// Plays it on both back ends. It compares every word of every unit's state at a few ticks and at the end, and the scores.
    pub fn compare(&self, gpu: &mut Gpu) -> Result<Option<Mismatch>, GpuError> {
        let lineup =
            Lineup::new(&self.arena, &self.playbooks[0], &self.playbooks[1]).expect("the scan periods are multiples");
        let mut batch = Batch::new(gpu, &lineup, &self.setups, true)?;
        while let Some(fights) = batch.next_round()? {
            for tick in CHECKED_TICKS {
                if let Some(mismatch) = self.compare_at(&lineup, &mut batch, fights.clone(), tick)? {
                    let first = self.first_mismatch(&lineup, &mut batch, fights.start..mismatch.fight + 1)?;
                    return Ok(first.or(Some(mismatch)));
                }
            }
        }
        Ok(None)
    }

    fn compare_at(
        &self,
        lineup: &Lineup<'_>,
        batch: &mut Batch<'_>,
        fights: Range<usize>,
        tick: u32,
    ) -> Result<Option<Mismatch>, GpuError> {
        batch.play_until(tick)?;
        let mut outcomes = Vec::new();
        if tick == u32::MAX {
            batch.append_outcomes(&mut outcomes)?;
        }
        let words = batch.saved_words()?;
        Ok(fights.clone().into_par_iter().find_map_first(|fight| {
            let mut replay = self.replay(lineup, fight);
            replay.play_until(tick);
            let in_score = || self.score_mismatch(fight, &replay, outcomes.get(fight - fights.start)?);
            self.unit_mismatch(fight, &replay, part(&words, fight - fights.start, fights.len())).or_else(in_score)
        }))
    }

    /// Steps through the last of `fights`. The others run too, so that it keeps its place in its workgroup.
    fn first_mismatch(
        &self,
        lineup: &Lineup<'_>,
        batch: &mut Batch<'_>,
        fights: Range<usize>,
    ) -> Result<Option<Mismatch>, GpuError> {
        batch.start_round(fights.clone())?;
        let fight = fights.end - 1;
        let mut replay = self.replay(lineup, fight);
        while replay.outcome().is_none() {
            replay.play_until(replay.ticks() + 1);
            batch.play_until(replay.ticks())?;
            let words = batch.saved_words()?;
            if let Some(first) = self.unit_mismatch(fight, &replay, part(&words, fights.len() - 1, fights.len())) {
                return Ok(Some(Mismatch { is_first: true, ..first }));
            }
        }
        Ok(None)
    }

    fn replay<'a>(&self, lineup: &'a Lineup<'a>, fight: usize) -> Replay<'a, 'a> {
        Replay::new(lineup, fight / self.setups.len(), &self.setups[fight % self.setups.len()])
    }
}
