//! `list`.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use sim_kernel::control::{BUILDS, PLAYBOOKS, Preset, SCOUTING_PRESETS};
use sim_kernel::input::{Builtins, to_toml};
use sim_kernel::roster::{self, Ability, UnitType};
use sim_kernel::scenario;

use crate::options::RosterOption;
use crate::output::{Output, table};

const NAMES_A_LINE: usize = 6;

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
            let abilities = stats.abilities.iter().map(|name| (name.as_str(), &roster.abilities[name])).collect();
            return self.output.show(&Stats { name: &stats.name, stats, ability_stats: abilities });
        }
        let entries =
            |builtins: Builtins| builtins.summaries().map(|(name, description)| Entry { name, description }).collect();
        let preset = |preset: &'static Preset| Entry { name: &preset.name, description: &preset.description };
        self.output.show(&Catalogue {
            jobs: entries(populations::job::BUILTINS),
            scenarios: entries(scenario::BUILTINS),
            presets: Preset::stock().iter().map(preset).collect(),
            playbooks: entries(PLAYBOOKS),
            scouting: entries(SCOUTING_PRESETS),
            builds: entries(BUILDS),
            terrains: entries(scenario::TERRAINS),
            upgrades: roster.upgrades.keys().map(String::as_str).collect(),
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
    ability_stats: BTreeMap<&'a str, &'a Ability>,
}

impl fmt::Display for Stats<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[derive(Serialize)]
        struct Excerpt<'a> {
            units: BTreeMap<&'a str, &'a UnitType>,
            #[serde(skip_serializing_if = "BTreeMap::is_empty")]
            abilities: BTreeMap<&'a str, &'a Ability>,
        }
        let units = BTreeMap::from([(self.name, self.stats)]);
        formatter.write_str(&to_toml(&Excerpt { units, abilities: self.ability_stats.clone() }))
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
    playbooks: Vec<Entry>,
    scouting: Vec<Entry>,
    builds: Vec<Entry>,
    terrains: Vec<Entry>,
    upgrades: Vec<&'a str>,
    rosters: Vec<Entry>,
    units: Vec<&'a str>,
}

impl fmt::Display for Catalogue<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sections = [
            ("Jobs", &self.jobs),
            ("Scenarios", &self.scenarios),
            ("Presets", &self.presets),
            ("Playbooks", &self.playbooks),
            ("Scouting presets", &self.scouting),
            ("Build tables", &self.builds),
            ("Terrains", &self.terrains),
            ("Rosters", &self.rosters),
        ];
        for (title, entries) in sections {
            let rows = entries.iter().map(|entry| [format!("  {}", entry.name), entry.description.to_owned()]);
            writeln!(formatter, "{}\n", table([title, ""], 2, rows))?;
        }
        for (title, names) in [("Upgrades", &self.upgrades), ("\nUnits (see one with `--unit NAME`)", &self.units)] {
            writeln!(formatter, "{title}")?;
            names.chunks(NAMES_A_LINE).try_for_each(|line| writeln!(formatter, "  {}", line.join(", ")))?;
        }
        Ok(())
    }
}
