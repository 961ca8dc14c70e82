//! `init`.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use crate::output::Output;

#[derive(Args)]
pub struct Init {
    /// The folder to write into
    dir: PathBuf,
    #[command(flatten)]
    output: Output,
}

impl Init {
    pub fn execute(self) -> Result<()> {
        let paths = populations::write_starter_files(&self.dir)?;
        self.output.show(&Written { files: paths.iter().map(|path| path.display().to_string()).collect() })
    }
}

#[derive(Serialize)]
struct Written {
    files: Vec<String>,
}

impl fmt::Display for Written {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.files.iter().try_for_each(|file| writeln!(formatter, "Wrote {file}"))?;
        writeln!(formatter, "\nEdit them, then give `{}` to `evochamber run`.", self.files[0])
    }
}
