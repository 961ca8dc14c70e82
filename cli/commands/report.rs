//! `report`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use populations::run::Run;
use reports::{Pictures, REPORT};
use sim_kernel::InputError;

use crate::output::{Output, Written, say};

#[derive(Args)]
pub struct Report {
    /// A run's folder, or up to 8 to compare
    #[arg(required = true, num_args = 1..=8, value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// For a comparison: the page to write, which must be new; its pictures go beside it [default: comparison-N.html]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Report {
    pub fn execute(self) -> Result<()> {
        let runs: Vec<_> = self.runs.iter().map(|path| Run::open(path)).collect::<Result<_, _>>()?;
        let written = match &runs[..] {
            [run] if self.out.is_some() => {
                let error = InputError::new(format!("one run's report is `{}`", run.path().join(REPORT).display()));
                return Err(error.help("leave `--out` out, and copy that file: it needs no other").at("--out").into());
            }
            [run] if run.is_live() => {
                say(format_args!(
                    "The run is going on, and keeps {} up to date from its first seconds on.",
                    run.path().join(REPORT).display()
                ));
                Vec::new()
            }
            [run] => {
                let _lock = run.lock()?;
                reports::write_report(run, Pictures::SvgAndPng)?
            }
            _ => reports::write_comparison(&runs, self.out.as_deref())?,
        };
        self.output.show(&Written::new(&written))
    }
}
