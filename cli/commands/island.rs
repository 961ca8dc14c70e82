//! `island`, which Slurm calls.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use populations::job::GENERATIONS;
use populations::run::Run;

use crate::options::BackendOptions;
use crate::progress::Progress;

#[derive(Args)]
pub struct Island {
    /// A run's folder
    run: PathBuf,
    /// The island, from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    number: u64,
    /// The generation at which the epoch ends
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(GENERATIONS))]
    until: u64,
    #[command(flatten)]
    backend: BackendOptions,
}

impl Island {
    /// Signals are left alone: an epoch that is cut off must not look like one that succeeded.
    pub fn execute(self) -> Result<()> {
        let run = Run::open(&self.run)?;
        optimizer::run_island(&run, self.number, self.until, &mut self.backend.open()?, &mut Progress::new(&run)?)
    }
}
