//! `explain`.

mod briefing;
mod ledger;

use std::fmt;

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use sim_kernel::explain::{Candidate, Explanation, UnitPick, explain};

use crate::options::{BackendOptions, Matchup};
use crate::output::{Output, table, write_profile};

/// The best candidates of each unit that the text shows. JSON has them all.
const CANDIDATES_SHOWN: usize = 5;

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    matchup: Matchup,
    /// Explain the first scan at or after this many game seconds
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = parse_seconds)]
    at: f64,
    #[command(flatten)]
    backend: BackendOptions,
    #[command(flatten)]
    output: Output,
}

fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|seconds: &f64| *seconds >= 0.0).ok_or("give a number of seconds, such as 4.5")
}

impl Explain {
    pub fn execute(self) -> Result<()> {
        let (arena, playbooks) = self.matchup.load()?;
        let setup = self.matchup.first_setup(&arena);
        let explanation = explain(&arena, &playbooks, &setup, self.at)?;
        self.backend.vouch_for(&arena, &playbooks, &setup)?;
        self.output.show(&Scan(explanation))
    }
}

#[derive(Serialize)]
struct Scan(Explanation);

impl fmt::Display for Scan {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Explanation { tick, seconds, picks, scouting, economy } = &self.0;
        writeln!(formatter, "Our scan at {seconds} s (tick {tick})")?;
        let nobody_picks = picks.iter().all(|pick| pick.target.is_none());
        if let Some(ledger) = economy {
            ledger::write_ledger(formatter, ledger)?;
        }
        if let Some(briefing) = scouting {
            briefing::write_briefing(formatter, briefing)?;
            // Under fog most units have nobody in sight for most of the time.
            if nobody_picks {
                return Ok(());
            }
        }
        let same_profile = |one: &UnitPick, other: &UnitPick| {
            (&one.unit_type, &one.slot, &one.profile) == (&other.unit_type, &other.slot, &other.profile)
        };
        for (index, first) in picks.iter().enumerate() {
            if !picks[..index].iter().any(|earlier| same_profile(earlier, first)) {
                write_profile(formatter, &format!("\n{} {}", first.unit_type, first.slot), &first.profile)?;
                picks
                    .iter()
                    .filter(|pick| same_profile(pick, first))
                    .try_for_each(|pick| write_pick(formatter, pick))?;
            }
        }
        if nobody_picks {
            writeln!(formatter, "\nNo unit has a target at this scan. Try a later one with `--at`.")?;
        }
        Ok(())
    }
}

fn write_pick(formatter: &mut fmt::Formatter<'_>, pick: &UnitPick) -> fmt::Result {
    let target = match (pick.target, &pick.target_type) {
        (Some(id), Some(unit_type)) => format!("{unit_type} {}", id.unit),
        _ => "nobody".to_owned(),
    };
    writeln!(formatter, "  {} {} picks {target}: {}", pick.unit_type, pick.unit, pick.reason)?;
    if pick.candidates.is_empty() {
        return Ok(());
    }
    let header = ["Candidate", "Distance", "Health", "Shields", "Passes", "Rank"];
    for line in table(header, 1, pick.candidates.iter().take(CANDIDATES_SHOWN).map(candidate_row)).lines() {
        writeln!(formatter, "      {line}")?;
    }
    match pick.candidates.len().saturating_sub(CANDIDATES_SHOWN) {
        0 => Ok(()),
        more => writeln!(formatter, "      and {more} more"),
    }
}

fn candidate_row(candidate: &Candidate) -> [String; 6] {
    let passed: Vec<_> = candidate.passed.iter().map(|index| (index + 1).to_string()).collect();
    [
        format!("{} {}", candidate.unit_type, candidate.id.unit),
        format!("{:.2}", candidate.distance),
        format!("{:.1}", candidate.health.exact()),
        format!("{:.1}", candidate.shields.exact()),
        if passed.is_empty() { "-".to_owned() } else { passed.join(",") },
        candidate.rank.to_string(),
    ]
}

fn point([x, y]: [f64; 2]) -> String {
    format!("[{x:.0}, {y:.0}]")
}

fn listed(items: impl Iterator<Item = String>) -> String {
    items.reduce(|list, item| format!("{list}, {item}")).unwrap_or_else(|| "none".to_owned())
}
