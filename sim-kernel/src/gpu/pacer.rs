//! Sizing submissions. One that runs long freezes the display, and after 2 s the system resets the GPU.
//!
//! Results never depend on the pace, because a fight can stop at any tick and go on.

use std::time::Duration;

/// Saving and loading units costs about a tick, so a dispatch should play many.
const TICKS_WORTH_A_DISPATCH: u64 = 128;
const FEWEST_WORKGROUPS: u64 = 8;

/// What limits the length of a submission.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    /// A display that must stay smooth.
    Gentle,
    /// The system's watchdog.
    Watched,
    /// Nothing, on a software driver.
    Unwatched,
}

impl Pace {
    fn target(self) -> Duration {
        Duration::from_millis(match self {
            // Less than one frame.
            Self::Gentle => 6,
            // A tick can cost three times what the last ones did, and should still end within 100 ms.
            Self::Watched => 30,
            Self::Unwatched => 500,
        })
    }
}

/// Learns how much work fits a submission. Work is counted in ticks of one workgroup.
pub(super) struct Pacer {
    budget: u64,
    most_ticks: u32,
    pace: Pace,
}

impl Pacer {
    pub fn new(most_ticks: u32, pace: Pace) -> Self {
        Self { budget: 256, most_ticks, pace }
    }

    /// A gentle pace leaves the GPU to others for half of the time.
    pub fn rest_after(&self, submission: Duration) -> Duration {
        submission * (self.pace == Pace::Gentle).into()
    }

    /// The workgroups to start together.
    pub fn workgroups(&self) -> u64 {
        (self.budget / TICKS_WORTH_A_DISPATCH.min(self.most_ticks.into())).max(FEWEST_WORKGROUPS)
    }

    /// The ticks for the next dispatch of `running` workgroups.
    pub fn ticks(&self, running: u32) -> u32 {
        (self.budget / u64::from(running)).clamp(1, self.most_ticks.into()) as u32
    }

    /// Learns from a submission. A small one says little about a large one, so growth is gradual.
    pub fn record(&mut self, work: u32, elapsed: Duration) {
        let target = self.pace.target();
        let affordable = (f64::from(work) * target.div_duration_f64(elapsed)) as u64;
        self.budget =
            if elapsed > 2 * target { affordable.max(1) } else { affordable.min(8 * u64::from(work)).max(self.budget) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn submissions_settle_under_100_ms_on_fast_and_slow_devices() {
        for nanoseconds_a_tick in [3, 500, 200_000] {
            let mut pacer = Pacer::new(512, Pace::Watched);
            let mut elapsed = Duration::ZERO;
            for _ in 0..20 {
                let workgroups = pacer.workgroups().min(65_535) as u32;
                let work = workgroups * pacer.ticks(workgroups);
                elapsed = Duration::from_micros(200) + Duration::from_nanos(nanoseconds_a_tick) * work;
                assert!(elapsed < Duration::from_millis(100));
                pacer.record(work, elapsed);
            }
            assert!(elapsed > Duration::from_millis(10), "{nanoseconds_a_tick}: {elapsed:?}");
        }
    }

    #[test]
    fn a_slow_submission_shrinks_the_next_as_far_as_its_pace_demands() {
        let slow = Duration::from_millis(240);
        let after_it = |pace| {
            let mut pacer = Pacer::new(512, pace);
            pacer.record(256, slow);
            (pacer.ticks(2), pacer.rest_after(slow))
        };
        assert_eq!(
            [Pace::Unwatched, Pace::Watched, Pace::Gentle].map(after_it),
            [(266, Duration::ZERO), (16, Duration::ZERO), (3, slow)]
        );
    }
}
