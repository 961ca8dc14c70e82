//! `export`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueEnum};
use populations::run::{Run, find_playbook, write_new};
use reports::Menu;
use sim_kernel::control::Glossary;

use crate::options::RosterOption;
use crate::output::{Output, Written, print, say};

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Presets and each unit's default, as data
    Json,
}

#[derive(Args)]
pub struct Export {
    /// A run's folder, a playbook's file or a preset's name
    playbook: String,
    /// What to write
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Json)]
    format: Format,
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
        let menu = if Path::new(&self.playbook).is_dir() {
            let run = Run::open(Path::new(&self.playbook))?;
            let menu = Menu::of_run(&run)?;
            if !run.has_ended() {
                say(
                    "The run has not ended, so this is its best playbook so far: not yet pruned, tested or cut to a menu.",
                );
            }
            menu
        } else {
            let roster = self.roster.load()?;
            Menu::new(&find_playbook(&self.playbook, Some(Path::new("")), &Glossary::of_roster(&roster))?, [&*roster])
        };
        let text = match self.format {
            Format::Json => menu.to_json(),
        };
        let Some(path) = self.out else { return print(text.trim_end()) };
        write_new(&path, &text)?;
        self.output.show(&Written::new(&[path]))
    }
}
