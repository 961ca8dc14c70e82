//! Keeping the report of a run up to date while it goes on.

use std::time::{Duration, Instant};

use anyhow::Error;
use populations::run::Run;

use super::{Pictures, write_report};

/// A run that is over sooner has only its final report.
const FIRST_DELAY: Duration = Duration::from_secs(2);
/// Redrawing takes about one part in this many of a run.
const TIME_SHARE: u32 = 50;

/// The report of a run that this process is playing.
pub struct LiveReport<'a> {
    run: &'a Run,
    due: Instant,
    is_stale: bool,
}

impl<'a> LiveReport<'a> {
    /// Draws nothing yet.
    pub fn new(run: &'a Run) -> Self {
        Self { run, due: Instant::now() + FIRST_DELAY, is_stale: false }
    }

    /// Redraws it, unless the last time is too recent. Returns a failure, unless the last time failed too.
    pub fn redraw_if_due(&mut self) -> Option<Error> {
        let began = Instant::now();
        if began < self.due {
            return None;
        }
        let failure = write_report(self.run, Pictures::Svg).err();
        self.due = Instant::now() + began.elapsed() * TIME_SHARE;
        let was_stale = std::mem::replace(&mut self.is_stale, failure.is_some());
        failure.filter(|_| !was_stale)
    }
}
