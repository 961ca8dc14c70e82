//! Printing: results to standard output, and everything else to standard error.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use comfy_table::{CellAlignment, Table};
use populations::run::Gain;
use serde::Serialize;
use sim_kernel::control::{Preset, Profile};

#[derive(Args)]
pub struct Output {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Output {
    pub fn show(&self, result: &(impl Serialize + Display)) -> Result<()> {
        let text = if self.json { serde_json::to_string_pretty(result)? } else { result.to_string() };
        print(text.trim_end())
    }
}

/// Prints a result. A reader such as `head` may leave early.
pub fn print(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot print the result"),
    }
}

/// Tells the user something. A terminal that has closed must not end a night's run, so a failure is ignored.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// A path as it must be typed in this system's shell.
pub fn as_argument(path: &Path) -> Cow<'_, str> {
    shell_escape::escape(path.to_string_lossy())
}

/// Aligned columns without borders. Those from `first_number` on hold numbers.
pub fn table<const N: usize>(
    header: [&str; N],
    first_number: usize,
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let mut table = Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header(header).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if index >= first_number {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// A mean margin with its interval.
pub fn estimate(mean: f64, interval: [f64; 2]) -> String {
    Gain { gain: mean, gain_ci95: interval }.to_string()
}

/// A profile as a player would read it, under a heading.
pub fn write_profile(formatter: &mut fmt::Formatter<'_>, heading: &str, profile: &Profile) -> fmt::Result {
    let preset = Preset::with_profile(profile).map(|preset| format!(" ({preset})")).unwrap_or_default();
    writeln!(formatter, "{heading}{preset}: {profile}")?;
    let mut numbered = profile.validators.iter().zip(1..);
    numbered.try_for_each(|(validator, number)| writeln!(formatter, "    {number}. {validator}"))
}

/// The result of a command that only writes files.
#[derive(Serialize)]
pub struct Written {
    files: Vec<String>,
}

impl Written {
    pub fn new(paths: &[PathBuf]) -> Self {
        Self { files: paths.iter().map(|path| path.display().to_string()).collect() }
    }
}

impl Display for Written {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.files.iter().try_for_each(|file| writeln!(formatter, "Wrote {file}"))
    }
}
