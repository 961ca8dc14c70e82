//! `status`.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use indicatif::{HumanCount, HumanDuration};
use optimizer::slurm;
use populations::job::Budget;
use populations::run::{Generation, Run, Test};
use serde::Serialize;
use sim_kernel::bench::RULES_SIGNATURE;

use crate::output::{Output, estimate};

#[derive(Args)]
pub struct Status {
    /// A run's folder
    run: PathBuf,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Running,
    Queued,
    Stopped,
    Ended,
}

#[derive(Serialize)]
struct Report {
    job: String,
    state: State,
    budget: Budget,
    share_spent: f64,
    generations: u64,
    fights: u64,
    seconds: f64,
    leader_margin: Option<f64>,
    baseline_margin: Option<f64>,
    rules: String,
    test: Option<Test>,
}

impl Status {
    pub fn execute(self) -> Result<()> {
        let run = Run::open(&self.run)?;
        let (last, budget, is_live, summary) =
            (run.last_generation()?, run.job().budget, run.is_live(), run.summary()?);
        let Generation { generation, fights, seconds, .. } = last.unwrap_or_default();
        self.output.show(&Report {
            job: run.job().name.clone(),
            state: if is_live {
                State::Running
            } else if !slurm::queued(&run).is_empty() {
                State::Queued
            } else if summary.is_some() {
                State::Ended
            } else {
                State::Stopped
            },
            budget,
            share_spent: budget.share_spent(generation, duration(seconds)).min(1.0),
            generations: generation,
            fights: summary.as_ref().map_or(fights, |summary| summary.fights),
            seconds: summary.as_ref().map_or(seconds, |summary| summary.seconds),
            leader_margin: last.map(|row| row.validation),
            baseline_margin: last.map(|row| row.baseline),
            rules: run.provenance()?.rules,
            test: summary.map(|summary| summary.test),
        })
    }
}

fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or_default()
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { job, generations, .. } = self;
        let state = match self.state {
            State::Running if *generations == 0 => "is running, and choosing its baseline",
            State::Running if self.share_spent >= 1.0 => "is running, and choosing its champion",
            State::Running => "is running",
            State::Queued => "is waiting in Slurm's queue",
            State::Stopped => "was cut off; `evochamber resume` carries it on",
            State::Ended if self.share_spent < 1.0 => "was ended early; `evochamber resume` carries it on",
            State::Ended => "has ended",
        };
        writeln!(formatter, "`{job}` {state}.")?;
        let (fights, time, percent) =
            (HumanCount(self.fights), HumanDuration(duration(self.seconds)), 100.0 * self.share_spent);
        writeln!(formatter, "Generations  {generations}, {percent:.0}% of the budget: {fights} fights in {time}")?;
        if let Some((leader, baseline)) = self.leader_margin.zip(self.baseline_margin) {
            writeln!(formatter, "Validation   leader {leader:+.3}, stock baseline {baseline:+.3}")?;
        }
        if let Some(test) = &self.test {
            writeln!(formatter, "Test gain    {}", estimate(test.gain, test.gain_ci95))?;
        }
        if self.rules != RULES_SIGNATURE {
            writeln!(
                formatter,
                "Those figures are under the rules {}. `evochamber resume` tests it under today's.",
                self.rules
            )?;
        }
        Ok(())
    }
}
