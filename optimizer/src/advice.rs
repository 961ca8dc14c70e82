//! Noticing early that a night's run is unlikely to pay.

use std::fmt;

use crate::search::Step;
use crate::{Score, Search};

/// The least generations after which each piece of advice is given or dismissed.
const NOISE_GENERATIONS: u64 = 5;
const GAIN_GENERATIONS: u64 = 15;

/// Something that the user should know long before the run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    /// The candidates' scores differ no more than chance would make them.
    Noise,
    /// No leader has been shown to beat the stock baseline.
    NoGain,
}

impl fmt::Display for Advice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Noise => "Noise drowns the differences between candidates. Raise `fights`, or use closer fights in which the choices matter.",
            Self::NoGain => "Nothing has beaten the stock presets yet. They may be as good as any here; if this lasts, raise `fights` or try other scenarios.",
        })
    }
}

/// Watches the first generations that a process plays.
#[derive(Default)]
pub(crate) struct Adviser {
    generations: u64,
    with_signal: u64,
}

impl Adviser {
    pub fn after(&mut self, step: &Step, search: &Search<'_>) -> Option<Advice> {
        self.generations += 1;
        self.with_signal += u64::from(step.has_signal);
        let is_noisy =
            self.generations == NOISE_GENERATIONS.max(search.cycle()) && 4 * self.with_signal < self.generations;
        let is_barren = self.generations == GAIN_GENERATIONS.max(3 * search.cycle()) && !search.has_found_a_gain();
        is_noisy.then_some(Advice::Noise).or(is_barren.then_some(Advice::NoGain))
    }
}

/// Whether some scores differ by more than chance, on the setups that all of them played.
///
/// This is a two-way analysis of variance, at about two standard deviations of its F ratio.
pub(crate) fn stand_apart<'a>(scores: impl ExactSizeIterator<Item = &'a Score> + Clone) -> bool {
    let setups = scores.clone().map(|score| score.margins.len()).min().unwrap_or(0);
    let (rows, columns) = (scores.len() as f64, setups as f64);
    let setup_mean = |setup| scores.clone().map(|score| score.margins[setup]).sum::<f64>() / rows;
    let setup_means: Vec<f64> = (0..setups).map(setup_mean).collect();
    let (mut between, mut within) = (0.0, 0.0);
    for score in scores {
        let leads = || score.margins.iter().zip(&setup_means).map(|(margin, mean)| margin - mean);
        let lead = leads().sum::<f64>() / columns;
        between += columns * lead * lead;
        within += leads().map(|each| (each - lead) * (each - lead)).sum::<f64>();
    }
    // Rounding alone must not count as a difference.
    between > 1e-12 && between * (columns - 1.0) > within * (1.0 + 2.0 * (2.0 / (rows - 1.0)).sqrt())
}
