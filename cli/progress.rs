//! Showing how far a run has come: a bar on a terminal, and plain lines anywhere else.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use optimizer::{Event, Observer};
use populations::run::Run;
use reports::LiveReport;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::output::say;

const BAR_STEPS: f64 = 1000.0;
/// Plain lines start a second apart and thin out to this, so that a night's log stays short.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);
/// How long a step may go on before its count of fights is shown.
const QUIET_SPELL: Duration = Duration::from_secs(2);
/// The exit status of a process that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

pub struct Progress<'a> {
    report: LiveReport<'a>,
    bar: Option<ProgressBar>,
    was_interrupted: Arc<AtomicBool>,
    /// When this process finished its first generation, and the share of the budget that was gone then.
    first: Option<(Instant, f64)>,
    next_line: Instant,
    /// What the run is doing.
    phase: String,
    /// When it last had more to show than a count of fights.
    phase_began: Instant,
    share_spent: f64,
    /// Whether the user has been told what Ctrl-C is doing.
    has_acknowledged: bool,
}

impl<'a> Progress<'a> {
    pub fn new(run: &'a Run) -> Result<Self> {
        let style = ProgressStyle::with_template("{wide_bar} {msg}")?;
        let bar = io::stderr().is_terminal().then(|| ProgressBar::new(BAR_STEPS as u64).with_style(style));
        Ok(Self {
            report: LiveReport::new(run),
            bar,
            was_interrupted: Arc::default(),
            first: None,
            next_line: Instant::now(),
            phase: "starting".to_owned(),
            phase_began: Instant::now(),
            share_spent: 0.0,
            has_acknowledged: false,
        })
    }

    /// Takes over Ctrl-C: the first ends the run early with all its files, and a second ends it at once.
    pub fn taking_interrupts(self) -> Result<Self> {
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_shutdown(signal, INTERRUPTED, Arc::clone(&self.was_interrupted))?;
            flag::register(signal, Arc::clone(&self.was_interrupted))?;
        }
        Ok(self)
    }

    fn begin(&mut self, phase: impl Display) {
        self.phase = phase.to_string();
        self.phase_began = Instant::now();
    }

    fn time_left(&mut self, share_spent: f64) -> String {
        let (since, first_share) = *self.first.get_or_insert((Instant::now(), share_spent));
        let seconds = since.elapsed().as_secs_f64() * (1.0 - share_spent).max(0.0) / (share_spent - first_share);
        match seconds.ceil() as u64 {
            _ if !seconds.is_finite() => "?".to_owned(),
            seconds @ ..600 => humantime::format_duration(Duration::from_secs(seconds)).to_string(),
            seconds => humantime::format_duration(Duration::from_secs(seconds / 60 * 60)).to_string(),
        }
    }

    /// Says a line above the bar.
    fn announce(&self, line: impl Display) {
        match &self.bar {
            Some(bar) => bar.suspend(|| say(line)),
            None => say(line),
        }
    }

    fn show(&mut self, status: String, is_last: bool) {
        let share_spent = self.share_spent;
        if let Some(bar) = &self.bar {
            bar.set_position((share_spent * BAR_STEPS) as u64);
            bar.set_message(status);
        } else if is_last || Instant::now() >= self.next_line {
            say(format_args!("{:>3.0}% {status}", 100.0 * share_spent.min(1.0)));
            let running = self.first.map_or(Duration::ZERO, |(since, _)| since.elapsed());
            self.next_line = Instant::now() + (running / 10).clamp(Duration::from_secs(1), LONGEST_SILENCE);
        }
    }
}

impl Observer for Progress<'_> {
    fn notify(&mut self, event: Event<'_>) -> Result<()> {
        match event {
            Event::ChoosingBaseline => {
                self.announce("Choosing each unit's best stock preset, as the baseline.");
                self.begin("baseline");
            }
            Event::Resumed { generations, rules_changed, damage } => {
                if let Some(damage) = damage {
                    self.announce(format_args!("{damage}\nFalling back to the checkpoint before it."));
                }
                self.announce(format_args!("Resuming after generation {generations}."));
                if rules_changed {
                    self.announce(
                        "The rules have changed since then. Candidates are scored afresh; the history so far is under the old rules.",
                    );
                }
            }
            Event::Generation { row, share_spent, fights_per_second } => {
                let (left, speed) = (self.time_left(share_spent), HumanCount(fights_per_second as u64));
                let scores = format!("leader {:+.3} (stock {:+.3})", row.validation, row.baseline);
                self.share_spent = share_spent;
                self.begin(format_args!("{scores}, playing gen {}", row.generation + 1));
                self.show(
                    format!("gen {}, {left} left, {speed} fights/s, {scores}", row.generation),
                    share_spent >= 1.0,
                );
            }
            Event::Advice(advice) => self.announce(advice),
            Event::DeviceRecovered => {
                self.announce("The GPU was lost. It has been reopened, and its batch played again.")
            }
            Event::Saved if self.share_spent < 1.0 => {
                // A viewer may hold a picture open, which is no reason to lose the night.
                if let Some(error) = self.report.redraw_if_due() {
                    self.announce(format_args!("The report was not redrawn, and the run goes on: {error:#}"));
                }
            }
            Event::Saved => {}
            Event::Concluding => {
                self.announce("Choosing, pruning and testing the champion.");
                self.begin("champion");
                self.has_acknowledged = self.wants_to_stop();
            }
        }
        Ok(())
    }

    fn count(&mut self, fights: u64) {
        if self.wants_to_stop() && !self.has_acknowledged {
            self.has_acknowledged = true;
            self.announce(
                "Ending the run with all its files. Press Ctrl-C again to quit at once; `resume` then finishes it.",
            );
        }
        if self.phase_began.elapsed() >= QUIET_SPELL {
            self.show(format!("{}: {} fights so far", self.phase, HumanCount(fights)), false);
        }
    }

    fn wants_to_stop(&self) -> bool {
        self.was_interrupted.load(Ordering::Relaxed)
    }
}
