//! `export`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use populations::Menu;
use populations::job::ExportTarget;
use populations::run::{Run, find_playbook};
use sim_kernel::control::Glossary;

use crate::options::{RosterOption, export_target};
use crate::output::{Output, Written, print, say};

#[derive(Args)]
pub struct Export {
    /// A run's folder, a playbook's file, a JSON export or a preset's name
    playbook: String,
    /// What to write
    #[arg(long, ignore_case = true, value_parser = export_target(), default_value = "json")]
    format: ExportTarget,
    /// The file to write, which must be new [default: standard output]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    #[command(flatten)]
    roster: RosterOption,
    #[command(flatten)]
    output: Output,
}

impl Export {
    pub fn execute(self) -> Result<()> {
        let menu = self.menu()?;
        let export = reports::export(&menu, self.format)?;
        for part in self.format.omissions(&menu) {
            say(format_args!(
                "This export is the build table alone, without the playbook's {part}. JSON holds everything."
            ));
        }
        let Some(path) = self.out else { return print(export.text.trim_end()) };
        self.output.show(&Written::new(&export.write(&path)?))
    }

    fn menu(&self) -> Result<Menu> {
        let path = Path::new(&self.playbook);
        if path.is_dir() {
            let run = Run::open(path)?;
            let menu = Menu::of_run(&run, self.roster.given()?.as_deref())?;
            if !run.has_ended() {
                say(
                    "The run has not ended, so this is its best playbook so far: not yet pruned, tested or cut to a menu.",
                );
            }
            return Ok(menu);
        }
        if Menu::is_named_by(path) {
            return Ok(Menu::read(path, self.roster.given()?.as_deref())?);
        }
        let roster = self.roster.load()?;
        Ok(Menu::new(&find_playbook(&self.playbook, Some(Path::new("")), &Glossary::of_roster(&roster))?, [&*roster]))
    }
}
