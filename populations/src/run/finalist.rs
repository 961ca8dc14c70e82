//! The past leaders that are kept for the final choice, and the evidence for each.

use serde::Serialize;
use sim_kernel::input::{self, Value};

use crate::Genome;

/// A past leader, and the evidence for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Finalist {
    /// Its genome.
    pub genome: Genome,
    /// What it has shown since it led.
    pub record: Record,
}

impl Finalist {
    /// The low end of what it has shown: two standard errors under its mean gain.
    pub fn assured_gain(&self) -> f64 {
        let (gain, error) = self.record.gain();
        gain - 2.0 * error
    }
}

/// Gains over the baseline. They are summed in whole millionths, which a file holds exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Record {
    /// The generation that it led.
    pub entered: u64,
    samples: i64,
    sum: i64,
    squares: i64,
}

impl Record {
    const SCALE: f64 = 1e6;

    /// Of a genome that has just led a generation.
    pub fn new(entered: u64) -> Self {
        Self { entered, ..Self::default() }
    }

    /// Adds one gain.
    pub fn add(&mut self, gain: f64) {
        self.samples += 1;
        self.sum += (gain * Self::SCALE).round() as i64;
        self.squares += (gain * gain * Self::SCALE).round() as i64;
    }

    /// The mean gain, and its standard error.
    pub fn gain(&self) -> (f64, f64) {
        let samples = self.samples.max(1) as f64;
        let [mean, square] = [self.sum, self.squares].map(|total| total as f64 / Self::SCALE / samples);
        (mean, if self.samples < 2 { 1.0 } else { ((square - mean * mean).max(0.0) / (samples - 1.0)).sqrt() })
    }

    pub(super) fn read(value: Value<'_>) -> input::Result<Self> {
        let table = value.table(&["entered", "samples", "sum", "squares"])?;
        let number = |key| table.require(key)?.whole(i64::MIN / 2..=i64::MAX / 2);
        Ok(Self {
            entered: table.require("entered")?.whole(0..=u64::MAX >> 1)?,
            samples: number("samples")?,
            sum: number("sum")?,
            squares: number("squares")?,
        })
    }
}
