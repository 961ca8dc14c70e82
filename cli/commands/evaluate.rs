//! `evaluate`.

use std::io;

use anyhow::Result;
use clap::Args;
use optimizer::{Simulator, protocol};
use populations::{GenePool, Job};
use sim_kernel::InputError;

use crate::options::BackendOptions;
use crate::output::print;

#[derive(Args)]
pub struct Evaluate {
    /// A job's file or built-in name
    job: String,
    /// A seed in place of the job's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Changes nothing: the answers are always JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    backend: BackendOptions,
}

impl Evaluate {
    pub fn execute(self) -> Result<()> {
        let mut job = Job::load(&self.job)?;
        job.seed = self.seed.unwrap_or(job.seed);
        let (pool, mut backend) = (GenePool::new(&job), self.backend.open()?);
        let mut simulator = Simulator::new(&job, &pool, &mut backend);
        let refused = protocol::serve(&job, &pool, &mut simulator, io::stdin().lock(), print)?;
        if refused > 0 {
            return Err(
                InputError::new(format!("{refused} of the requests were refused; their answers say why")).into()
            );
        }
        Ok(())
    }
}
