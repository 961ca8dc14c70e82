//! Summing up many fights. Sums run in order, so that every back end reports the same bits.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::Setup;
use crate::scenario::Side;
use crate::tables::{Outcome, ScoutingResult};

/// The mean of independent samples, and how well it is known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    count: u64,
    mean: f64,
    /// The sum of squared distances from the mean, kept by Welford's method.
    spread: f64,
}

impl Estimate {
    /// Adds a sample.
    pub fn add(&mut self, sample: f64) {
        self.count += 1;
        let step = sample - self.mean;
        self.mean += step / self.count as f64;
        self.spread += step * (sample - self.mean);
    }

    /// The estimate of `one - other`, from samples on the same setups.
    pub fn of_difference(one: &[f64], other: &[f64]) -> Self {
        one.iter().zip(other).map(|(one, other)| one - other).collect()
    }

    /// The mean.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// The standard error of the mean, which one sample leaves infinite.
    pub fn standard_error(&self) -> f64 {
        let count = self.count as f64;
        if self.count < 2 { f64::INFINITY } else { (self.spread / (count * (count - 1.0))).sqrt() }
    }

    /// Student's 95% interval for the mean, cut to the `-bound..=bound` in which samples lie.
    pub fn ci95(&self, bound: f64) -> [f64; 2] {
        let half = student_975(self.count.saturating_sub(1)) * self.standard_error();
        [(self.mean - half).max(-bound), (self.mean + half).min(bound)]
    }
}

impl FromIterator<f64> for Estimate {
    fn from_iter<I: IntoIterator<Item = f64>>(samples: I) -> Self {
        let mut estimate = Self::default();
        samples.into_iter().for_each(|sample| estimate.add(sample));
        estimate
    }
}

/// The 97.5th percentile of Student's t. Past 4 degrees of freedom a Cornish-Fisher series is within 0.1%.
fn student_975(freedom: u64) -> f64 {
    match freedom {
        0 | 1 => 12.706,
        2 => 4.303,
        3 => 3.182,
        4 => 2.776,
        _ => [1.5895, 2.5558, 2.8225, 2.3723, 1.959_964].into_iter().fold(0.0, |sum, term| sum / freedom as f64 + term),
    }
}

/// A hash of a sequence of fights' end states. It prints as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Signature(u64);

impl Signature {
    /// Adds a fight.
    pub fn add(&mut self, outcome: &Outcome) {
        for &word in bytemuck::cast_slice::<Outcome, u32>(std::slice::from_ref(outcome)) {
            self.0 = (self.0 ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

impl Serialize for Signature {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Totals over fights, from our side's view.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Fights played.
    pub fights: u64,
    /// Those in which only we still stood.
    pub wins: u64,
    /// Those in which only they did.
    pub losses: u64,
    /// Ticks played.
    pub ticks: u64,
    /// Health plus shields left, by side.
    pub health_left: [f64; 2],
    /// The health that our side paid for abilities, and the energy that it spent on healing.
    pub spent: [f64; 2],
    /// The mean of how well our side scouted.
    pub scouting: ScoutingResult,
    /// The margins.
    pub margin: Estimate,
    /// The hash of all the end states.
    pub signature: Signature,
}

impl Tally {
    /// Adds a fight.
    pub fn add(&mut self, setup: &Setup, outcome: &Outcome) {
        let (margin, winner) = (setup.margin(outcome), setup.winner(outcome));
        self.fights += 1;
        self.wins += u64::from(winner == Some(Side::Ours));
        self.losses += u64::from(winner == Some(Side::Theirs));
        self.ticks += u64::from(outcome.ticks);
        for side in Side::BOTH {
            self.health_left[side as usize] += outcome.health_left(side);
        }
        self.spent = [0, 1].map(|index| self.spent[index] + outcome.spent()[index]);
        let (mean, fight) = (&mut self.scouting, outcome.scouting(Side::Ours));
        for (mean, sample) in [
            (&mut mean.towns_known, fight.towns_known),
            (&mut mean.threats_known, fight.threats_known),
            (&mut mean.scouts_lost, fight.scouts_lost),
            (&mut mean.search_seconds, fight.search_seconds),
        ] {
            *mean += (sample - *mean) / self.fights as f64;
        }
        self.margin.add(margin);
        self.signature.add(outcome);
    }

    /// The fights in which both sides still stood, or neither.
    pub fn draws(&self) -> u64 {
        self.fights - self.wins - self.losses
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_series_matches_the_published_percentiles() {
        for (freedom, percentile) in [(5, 2.571), (10, 2.228), (30, 2.042), (1000, 1.962)] {
            assert!((student_975(freedom) - percentile).abs() < 0.002, "{freedom}");
        }
    }

    #[test]
    fn an_interval_is_students_and_one_sample_says_nothing() {
        let [low, high] = Estimate::from_iter([0.1, 0.2, 0.3]).ci95(1.0);
        assert!((low + 0.0484).abs() < 1e-4 && (high - 0.4484).abs() < 1e-4);
        assert_eq!(Estimate::from_iter([0.5]).ci95(1.0), [-1.0, 1.0]);
    }
}
