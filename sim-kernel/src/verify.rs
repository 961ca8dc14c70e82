//! Holding the shaders to the CPU reference.

use std::fmt;
use std::ops::Range;
use std::slice::Iter;

use rand::RngExt;
use rayon::prelude::*;
use serde::Serialize;

use crate::control::Playbook;
use crate::gpu::{Batch, Gpu, GpuError};
use crate::replay::{Replay, UnitId};
use crate::sample::Richness;
use crate::scenario::{Scenario, Setup, Side};
use crate::tables::{Arena, Dossier, Duty, Extras, Intel, Lineup, Outcome, Unit, layouts};
use crate::{Purpose, Seed, limits, sample};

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
const RICHNESSES: [Richness; 3] = [Richness::Plain, Richness::Rich, Richness::Fogged];
/// A fault can be gone by the end, as when a wrongly wounded unit dies anyway. Some of these fall between scans.
const CHECKED_TICKS: [u32; 4] = [41, 102, 239, u32::MAX];
/// Fights in one pass through [`SIZES`]. Each scenario costs a shader compilation.
const FIGHTS_A_PASS: usize = 5000;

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
                    scan_period: Some(2 * arena.scenario().scan_period).filter(|_| rng.random_ratio(1, 5)),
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

    fn unit_mismatch(&self, fight: usize, replay: &Replay<'_, '_>, gpu_words: [&[u32]; 3]) -> Option<Mismatch> {
        let in_units = (0..self.arena.slots()).find_map(|slot| {
            let [gpu_unit, gpu_extras, _] = part(&gpu_words, slot, self.arena.slots());
            let (unit, extras) = (&replay.fight.units[slot as u32], &replay.fight.extras[slot as u32]);
            let missiles = &replay.fight.missiles[slot as u32][..unit.missiles_in_flight as usize];
            let in_extras = || self.mismatch::<Extras>(fight, replay, words_of(extras).iter().zip(gpu_extras));
            let mismatch = self
                .mismatch::<Unit>(fight, replay, words_of(unit).iter().chain(missiles).zip(gpu_unit))
                .or_else(in_extras)?;
            Some(Mismatch { unit: Some(UnitId::of_slot(&self.arena, slot)), ..mismatch })
        });
        in_units.or_else(|| self.fog_mismatch(fight, replay, &mut gpu_words[2].iter()))
    }

    /// `gpu` yields the words of the shader's `Fog`, or none in a battle.
    fn fog_mismatch(&self, fight: usize, replay: &Replay<'_, '_>, gpu: &mut Iter<'_, u32>) -> Option<Mismatch> {
        let (fog, slots) = (&replay.fight.fog, 0..self.arena.slots() as u32);
        let of_unit =
            |slot: u32| move |found| Mismatch { unit: Some(UnitId::of_slot(&self.arena, slot as usize)), ..found };
        let in_dossier = |slot| {
            self.mismatch::<Dossier>(fight, replay, words_of(&fog.dossiers[slot]).iter().zip(&mut *gpu))
                .map(of_unit(slot))
        };
        if let Some(found) = slots.clone().find_map(in_dossier) {
            return Some(found);
        }
        let in_duty = |slot| {
            self.mismatch::<Duty>(fight, replay, words_of(&fog.duties[slot]).iter().zip(&mut *gpu)).map(of_unit(slot))
        };
        if let Some(found) = slots.clone().find_map(in_duty) {
            return Some(found);
        }
        let in_intel = |intel| self.mismatch::<Intel>(fight, replay, words_of(intel).iter().zip(&mut *gpu));
        if let Some(found) = fog.intel.iter().find_map(in_intel) {
            return Some(found);
        }
        let tables = [("losses", words_of(&fog.losses)), ("heatmap", &fog.heatmaps[0]), ("heatmap", &fog.heatmaps[1])];
        tables.into_iter().find_map(|(field, cpu)| {
            Some(Mismatch { field, ..self.mismatch::<Intel>(fight, replay, cpu.iter().zip(&mut *gpu))? })
        })
    }

    fn score_mismatch(&self, fight: usize, replay: &Replay<'_, '_>, gpu: &Outcome) -> Option<Mismatch> {
        self.mismatch::<Outcome>(fight, replay, words_of(&replay.fight.score()).iter().zip(words_of(gpu)))
    }

    /// The first pair of words that differ, named by the field of `T` that holds them.
    fn mismatch<'a, 'b, T>(
        &self,
        fight: usize,
        replay: &Replay<'_, '_>,
        words: impl Iterator<Item = (&'a u32, &'b u32)>,
    ) -> Option<Mismatch> {
        let (word, (&cpu, &gpu)) = words.enumerate().find(|(_, (cpu, gpu))| cpu != gpu)?;
        let layout = layouts().into_iter().find(|layout| std::any::type_name::<T>().ends_with(layout.name))?;
        let field = layout.fields.iter().rfind(|field| field.offset <= 4 * word).filter(|_| 4 * word < layout.size);
        Some(Mismatch {
            scenario: self.arena.scenario().name.clone(),
            fight,
            tick: replay.ticks() - 1,
            is_first: false,
            unit: None,
            field: field.map_or("missiles", |field| field.name),
            cpu: cpu as i32,
            gpu: gpu as i32,
        })
    }
}

fn words_of<T: bytemuck::Pod>(value: &T) -> &[u32] {
    bytemuck::cast_slice(std::slice::from_ref(value))
}

/// One of `count` equal parts of each buffer.
fn part(buffers: &[impl AsRef<[u32]>; 3], index: usize, count: usize) -> [&[u32]; 3] {
    buffers
        .each_ref()
        .map(|words| &words.as_ref()[index * (words.as_ref().len() / count)..][..words.as_ref().len() / count])
}

/// Where the two back ends part.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mismatch {
    /// The scenario's name.
    pub scenario: String,
    /// The fight's number within its trial.
    pub fight: usize,
    /// The tick, from 0, after which the states differ.
    pub tick: u32,
    /// Whether no earlier tick differs. If not, no unit differed when the fight was stepped through.
    pub is_first: bool,
    /// The first unit that differs, or none if only the score or a side's knowledge does.
    pub unit: Option<UnitId>,
    /// Its first field that differs.
    pub field: &'static str,
    /// The field's raw value in the reference.
    pub cpu: i32,
    /// Its raw value on the GPU.
    pub gpu: i32,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scenario, fight, tick, field, cpu, gpu, .. } = self;
        let when = if self.is_first { "first differs at" } else { "differs at" };
        let owner = self.unit.map_or("the fight".to_owned(), |id| format!("{} unit {}", id.side, id.unit));
        write!(
            formatter,
            "fight {fight} of `{scenario}` {when} tick {tick}: {owner} has `{field}` {cpu} on the CPU and {gpu} on the GPU"
        )
    }
}
