//! `import`.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use populations::run::write_new;
use serde::Serialize;
use sim_kernel::import::{self, MapImport, RosterImport};
use sim_kernel::input::Source;

use crate::options::RosterOption;
use crate::output::Output;

#[derive(Args)]
pub struct Import {
    /// A `data.json` from sc2-techtree or python-sc2, or a file that a bot wrote with `dump_game`
    file: PathBuf,
    /// The roster or terrain file to write, which must be new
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
        let import = import::Import::read(&Source::open(&self.file)?, &*self.roster.load()?, self.patch.as_deref())?;
        write_new(&self.out, import.text())?;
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
        match &self.import {
            import::Import::Roster(roster) => self.write_roster(formatter, roster),
            import::Import::Map(map) => self.write_map(formatter, map),
        }
    }
}

impl Imported {
    fn write_map(&self, formatter: &mut fmt::Formatter<'_>, import: &MapImport) -> fmt::Result {
        let MapImport { map, size: [width, height], starts, towns, left_out, .. } = import;
        writeln!(formatter, "{map:?} is {width} by {height}, with {starts} starts among {towns} towns.")?;
        for [x, y] in left_out {
            writeln!(
                formatter,
                "Left out the expansion at [{x}, {y}]: it is too near another town, or past the limit."
            )?;
        }
        writeln!(formatter, "Wrote {}. Name it as a scenario's `terrain`.", self.file)
    }

    fn write_roster(&self, formatter: &mut fmt::Formatter<'_>, import: &RosterImport) -> fmt::Result {
        let RosterImport { units, changed, incomplete, .. } = import;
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
