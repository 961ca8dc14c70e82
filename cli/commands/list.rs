//! `list`.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use sim_kernel::control::Preset;
use sim_kernel::input::{Builtins, to_toml};
use sim_kernel::roster::{self, UnitType};
use sim_kernel::scenario;

use crate::options::RosterOption;
use crate::output::{Output, table};

const UNITS_A_LINE: usize = 8;

#[derive(Args)]
pub struct List {
    /// Show this unit's stats, as a roster file would give them
    #[arg(long, value_name = "NAME")]
    unit: Option<String>,
    #[command(flatten)]
    roster: RosterOption,
    #[command(flatten)]
    output: Output,
}

impl List {
    pub fn execute(self) -> Result<()> {
        let roster = self.roster.load()?;
        if let Some(typed) = &self.unit {
            let stats = roster.unit(typed).map_err(|error| error.at("--unit"))?;
            return self.output.show(&Stats { name: &stats.name, stats });
        }
        let entries =
            |builtins: Builtins| builtins.summaries().map(|(name, description)| Entry { name, description }).collect();
        let preset = |preset: &'static Preset| Entry { name: &preset.name, description: &preset.description };
        self.output.show(&Catalogue {
            jobs: entries(populations::job::BUILTINS),
            scenarios: entries(scenario::BUILTINS),
            presets: Preset::stock().iter().map(preset).collect(),
            rosters: entries(roster::BUILTINS),
            units: roster.units.keys().map(String::as_str).collect(),
        })
    }
}

#[derive(Serialize)]
struct Stats<'a> {
    name: &'a str,
    #[serde(flatten)]
    stats: &'a UnitType,
}

impl fmt::Display for Stats<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&to_toml(&BTreeMap::from([("units", BTreeMap::from([(self.name, self.stats)]))])))
    }
}

#[derive(Serialize)]
struct Entry {
    name: &'static str,
    description: &'static str,
}

#[derive(Serialize)]
struct Catalogue<'a> {
    jobs: Vec<Entry>,
    scenarios: Vec<Entry>,
    presets: Vec<Entry>,
    rosters: Vec<Entry>,
    units: Vec<&'a str>,
}

impl fmt::Display for Catalogue<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sections = [
            ("Jobs", &self.jobs),
            ("Scenarios", &self.scenarios),
            ("Presets", &self.presets),
            ("Rosters", &self.rosters),
        ];
        for (title, entries) in sections {
            let rows = entries.iter().map(|entry| [format!("  {}", entry.name), entry.description.to_owned()]);
            writeln!(formatter, "{}\n", table([title, ""], 2, rows))?;
        }
        writeln!(formatter, "Units (see one with `--unit NAME`)")?;
        self.units.chunks(UNITS_A_LINE).try_for_each(|units| writeln!(formatter, "  {}", units.join(", ")))
    }
}
