//! The one door to the simulator: play these fights, wherever that is fastest.

use std::fmt;
use std::ops::Range;
use std::time::{Duration, Instant};

use crate::gpu::{Adapter, Gpu, GpuError};
use crate::stats::Tally;
use crate::tables::{Lineup, Outcome, Spawn};
use crate::{Seed, Setup, cpu};

/// Bounds on one batch, which keep memory flat however many fights are asked for.
const BATCH_FIGHTS: usize = 1 << 20;
const BATCH_SETUP_BYTES: usize = 16 << 20;
/// About the fights that one core plays in a second, times their slots squared. Callers hear of each batch.
const CPU_SECOND: usize = 1 << 23;

/// Where fights are played. Both give the same outcomes, bit for bit.
pub enum Backend {
    /// The reference, on all cores.
    Cpu,
    /// The compute shaders.
    Gpu(Box<Gpu>),
}

impl Backend {
    /// The first hardware GPU that opens, and otherwise the CPU. It is [`Backend::falling_back`] already.
    pub fn fastest(announce: fn(String)) -> Self {
        Adapter::all()
            .into_iter()
            .filter(|adapter| adapter.is_hardware)
            .find_map(|adapter| Self::on(adapter).ok())
            .unwrap_or(Self::Cpu)
            .falling_back(announce)
    }

    /// Lets the CPU take over for good if the GPU fails, as when it cannot run a scenario. `announce` hears why.
    #[must_use]
    pub fn falling_back(mut self, announce: fn(String)) -> Self {
        if let Self::Gpu(gpu) = &mut self {
            gpu.fallback = Some(announce);
        }
        self
    }

    /// The shaders, on one adapter.
    pub fn on(adapter: Adapter) -> Result<Self, GpuError> {
        Ok(Self::Gpu(Box::new(Gpu::open(adapter)?)))
    }

    /// Plays each of the lineup's pairings on each setup, and returns the outcomes in [`Lineup`]'s order.
    pub fn play(&mut self, lineup: &Lineup<'_>, setups: &[Setup]) -> Result<Vec<Outcome>, GpuError> {
        if let Self::Gpu(gpu) = self {
            match (gpu.play(lineup, setups), gpu.fallback) {
                (Err(error), Some(announce)) => announce(error.as_fallback()),
                (result, _) => return result,
            }
            *self = Self::Cpu;
        }
        Ok(cpu::play(lineup, setups))
    }

    /// The most setups to play at once, so that memory stays flat and a batch takes about a second at most.
    pub fn setups_a_batch(&self, lineup: &Lineup<'_>) -> usize {
        let by_bytes = BATCH_SETUP_BYTES / (lineup.arena.slots() * size_of::<Spawn>());
        let fights = match self {
            Self::Cpu => BATCH_FIGHTS.min(rayon::current_num_threads() * CPU_SECOND / lineup.arena.slots().pow(2)),
            Self::Gpu(_) => BATCH_FIGHTS,
        };
        by_bytes.min(fights / lineup.pairings().max(1)).max(1)
    }

    /// Plays a run of a seed's setups in batches, and adds every fight to `tally`.
    /// Returns the time spent simulating, which leaves out drawing setups and compiling the shader.
    pub fn tally(
        &mut self,
        lineup: &Lineup<'_>,
        seed: Seed,
        indices: Range<u64>,
        tally: &mut Tally,
    ) -> Result<Duration, GpuError> {
        self.play(lineup, &[])?;
        let batch = self.setups_a_batch(lineup);
        let mut spent = Duration::ZERO;
        for first in indices.clone().step_by(batch) {
            let setups = Setup::draw_many(lineup.arena, seed, first..indices.end.min(first + batch as u64));
            let began = Instant::now();
            let outcomes = self.play(lineup, &setups)?;
            spent += began.elapsed();
            for (index, setup) in setups.iter().enumerate() {
                for outcome in outcomes[index..].iter().step_by(setups.len()) {
                    tally.add(setup, outcome);
                }
            }
        }
        Ok(spent)
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cpu => match rayon::current_num_threads() {
                1 => write!(formatter, "CPU (1 thread)"),
                threads => write!(formatter, "CPU ({threads} threads)"),
            },
            Self::Gpu(gpu) => write!(formatter, "GPU {}", gpu.adapter()),
        }
    }
}
