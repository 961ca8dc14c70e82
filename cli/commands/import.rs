//! `import`.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use populations::run::write_new;
use serde::Serialize;
use sim_kernel::input::Source;
use sim_kernel::roster::import;

use crate::options::RosterOption;
use crate::output::Output;

#[derive(Args)]
pub struct Import {
    /// A `data.json` from sc2-techtree or python-sc2
    file: PathBuf,
    /// The roster file to write, which must be new
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The game version that the dump comes from, for reports and exports
    #[arg(long)]
    patch: Option<String>,
    #[command(flatten)]
    roster: RosterOption,
    #[command(flatten)]
    output: Output,
}

impl Import {
    pub fn execute(self) -> Result<()> {
        let import = import::import(&Source::open(&self.file)?, &*self.roster.load()?, self.patch.as_deref())?;
        write_new(&self.out, &import.text)?;
        self.output.show(&Imported { file: self.out.display().to_string(), import })
    }
}

#[derive(Serialize)]
struct Imported {
    file: String,
    #[serde(flatten)]
    import: import::Import,
}

impl fmt::Display for Imported {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let import::Import { units, changed, incomplete, .. } = &self.import;
        writeln!(formatter, "Changed: {} units", changed.len())?;
        changed.iter().try_for_each(|(unit, changes)| writeln!(formatter, "  {unit}: {}", changes.join("; ")))?;
        writeln!(formatter, "\nIncomplete: {} units", incomplete.len())?;
        let reasons: std::collections::BTreeSet<_> = incomplete.values().collect();
        for reason in reasons {
            let units: Vec<_> =
                incomplete.iter().filter(|(_, own)| *own == reason).map(|(unit, _)| unit.as_str()).collect();
            writeln!(formatter, "  {reason}:")?;
            units.chunks(5).try_for_each(|line| writeln!(formatter, "    {}", line.join(", ")))?;
        }
        writeln!(formatter, "\nWrote {units} units to {}. Name it as a scenario's or a job's `roster`.", self.file)
    }
}
