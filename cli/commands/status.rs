//! `status`.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use indicatif::{HumanCount, HumanDuration};
use optimizer::State;
use populations::run::Run;
use serde::Serialize;
use sim_kernel::bench::RULES_SIGNATURE;

use crate::output::Output;

#[derive(Args)]
pub struct Status {
    /// A run's folder
    run: PathBuf,
    #[command(flatten)]
    output: Output,
}

impl Status {
    pub fn execute(self) -> Result<()> {
        self.output.show(&Report(optimizer::Status::of(&Run::open(&self.run)?)?))
    }
}

#[derive(Serialize)]
struct Report(optimizer::Status);

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(status @ optimizer::Status { job, generations, rules, .. }) = self;
        let state = match status.state {
            State::Running if *generations == 0 => "is running, and choosing its baseline",
            State::Running if status.share_spent >= 1.0 => "is running, and choosing its champion",
            State::Running => "is running",
            State::Queued => "is waiting in Slurm's queue",
            State::Stopped => "was cut off; `evochamber resume` carries it on",
            State::Ended if status.share_spent < 1.0 => "was ended early; `evochamber resume` carries it on",
            State::Ended => "has ended",
        };
        writeln!(formatter, "`{job}` {state}.")?;
        let (fights, percent) = (HumanCount(status.fights), 100.0 * status.share_spent);
        let time = HumanDuration(Duration::try_from_secs_f64(status.seconds).unwrap_or_default());
        writeln!(formatter, "Generations  {generations}, {percent:.0}% of the budget: {fights} fights in {time}")?;
        if let Some((leader, baseline)) = status.leader_margin.zip(status.baseline_margin) {
            writeln!(formatter, "Validation   leader {leader:+.3}, stock baseline {baseline:+.3}")?;
        }
        if let Some(test) = &status.test {
            writeln!(formatter, "Test gain    {}", test.over_baseline())?;
        }
        if rules != RULES_SIGNATURE {
            writeln!(
                formatter,
                "Those figures are under the rules {rules}. `evochamber resume` tests it under today's."
            )?;
        }
        Ok(())
    }
}
