//! `init`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use populations::job::ExportTarget;

use crate::options::export_target;
use crate::output::{Output, Written, as_argument, say};

#[derive(Args)]
pub struct Init {
    /// The folder to write into
    dir: PathBuf,
    /// A built-in job to copy, such as roster or tug-of-war, with a roster to put your own units in
    #[arg(long, value_name = "NAME")]
    job: Option<String>,
    /// The export that the job is for [default: the first of galaxy, python and json that suits it]
    #[arg(long, ignore_case = true, value_parser = export_target())]
    target: Option<ExportTarget>,
    #[command(flatten)]
    output: Output,
}

impl Init {
    pub fn execute(self) -> Result<()> {
        let paths = populations::write_starter_files(&self.dir, self.job.as_deref(), self.target)?;
        self.output.show(&Written::new(&paths))?;
        say(format_args!("Edit them, then give `{}` to `evochamber run`.", as_argument(&paths[0])));
        Ok(())
    }
}
