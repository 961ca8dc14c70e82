//! How long a search goes on.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Serialize, Serializer};
use sim_kernel::InputError;

/// The generations that a budget may ask for.
pub const GENERATIONS: RangeInclusive<u64> = 1..=1_000_000_000;

/// A search stops at whichever of its limits it reaches first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Budget {
    /// Generations in all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generations: Option<u64>,
    /// Time spent in all.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_text")]
    pub time: Option<Duration>,
}

impl Budget {
    /// The budget with these limits, if there is at least one.
    pub fn of(generations: Option<u64>, time: Option<Duration>) -> Option<Self> {
        (generations.is_some() || time.is_some()).then_some(Self { generations, time })
    }

    /// The share of it that is gone; 1 or more once it is spent.
    pub fn share_spent(&self, generations: u64, time: Duration) -> f64 {
        let by_generations = self.generations.map_or(0.0, |limit| generations as f64 / limit as f64);
        by_generations.max(self.time.map_or(0.0, |limit| time.div_duration_f64(limit)))
    }
}

/// Parses a length of time such as `8h` or `1h 30m`, in any letter case.
pub fn parse_time(text: &str) -> Result<Duration, InputError> {
    // In capitals, humantime would read `30M` as months.
    humantime::parse_duration(&text.to_lowercase()).ok().filter(|time| !time.is_zero()).ok_or_else(|| {
        InputError::new(format!("`{text}` is not a length of time"))
            .help("give a positive number and a unit, such as 90s, 20m or 8h")
    })
}

fn as_text<S: Serializer>(time: &Option<Duration>, serializer: S) -> Result<S::Ok, S::Error> {
    time.map(|time| humantime::format_duration(time).to_string()).serialize(serializer)
}
