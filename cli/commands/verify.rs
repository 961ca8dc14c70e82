//! `verify`.

use std::fmt;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use indicatif::HumanCount;
use serde::Serialize;
use sim_kernel::InputError;
use sim_kernel::gpu::{Adapter, Gpu};
use sim_kernel::scenario::Scenario;
use sim_kernel::verify::{Mismatch, Trial};

use crate::options::{BackendChoice, BackendOptions, RosterOption};
use crate::output::{Output, say};

#[derive(Args)]
pub struct Verify {
    /// A scenario's file or built-in name [default: random scenarios of 1 to 128 a side]
    scenario: Option<String>,
    /// The fewest fights to compare
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// The seed of the random scenarios, playbooks and setups
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    roster: RosterOption,
    #[command(flatten)]
    backend: BackendOptions,
    #[command(flatten)]
    output: Output,
}

impl Verify {
    pub fn execute(self) -> Result<()> {
        if self.backend.backend == BackendChoice::Cpu {
            let error = InputError::new("`verify` needs a GPU or a software driver to compare the CPU with");
            return Err(error.help("leave the option out").at("--backend").into());
        }
        let roster = self.roster.load()?;
        let scenario = self.scenario.map(|reference| Scenario::load(&reference, &roster)).transpose()?;
        let mut gpu = Gpu::open(Adapter::choose(self.backend.adapter.as_deref())?)?;
        if self.backend.gentle {
            gpu.be_gentle();
        }
        let mut verdict = Verdict { adapter: gpu.adapter().clone(), fights: 0, identical: true, mismatch: None };
        say(format_args!("Comparing {} with the CPU reference.", verdict.adapter));
        for trial in Trial::plan(scenario.as_ref(), self.count as usize, self.seed) {
            verdict.mismatch = trial.compare(&mut gpu)?;
            verdict.fights += trial.fights() as u64;
            verdict.identical = verdict.mismatch.is_none();
            if !verdict.identical {
                break;
            }
            say(format_args!(
                "{:>9} fights agree, after `{}`",
                HumanCount(verdict.fights).to_string(),
                trial.arena.scenario().name
            ));
        }
        self.output.show(&verdict)?;
        ensure!(verdict.identical, "this adapter cannot be trusted\n  help: use `--backend cpu`, or another driver");
        Ok(())
    }
}

#[derive(Serialize)]
struct Verdict {
    adapter: Adapter,
    fights: u64,
    identical: bool,
    mismatch: Option<Mismatch>,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.mismatch {
            Some(mismatch) => write!(formatter, "Mismatch: {mismatch}."),
            None => {
                write!(formatter, "All {} fights end in identical states on both back ends.", HumanCount(self.fights))
            }
        }
    }
}
