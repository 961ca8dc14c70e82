//! `bench`.

use std::fmt;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::HumanCount;
use populations::job::parse_time;
use serde::Serialize;
use sim_kernel::bench::{RULES_SIGNATURE, SCENARIOS, Speed, measure, rules_signature};
use sim_kernel::scenario::Scenario;
use sim_kernel::stats::Signature;

use crate::options::{BackendOptions, RosterOption};
use crate::output::{Output, say, table};

#[derive(Args)]
pub struct Bench {
    /// Scenarios' files or built-in names
    #[arg(default_values = SCENARIOS)]
    scenarios: Vec<String>,
    /// How long to time each scenario
    #[arg(long, default_value = "1s", value_parser = parse_time)]
    time: Duration,
    #[command(flatten)]
    roster: RosterOption,
    #[command(flatten)]
    backend: BackendOptions,
    #[command(flatten)]
    output: Output,
}

impl Bench {
    pub fn execute(self) -> Result<()> {
        let roster = self.roster.load()?;
        let scenarios = self.scenarios.iter().map(|reference| Scenario::load(reference, &roster));
        let scenarios = scenarios.collect::<Result<Vec<_>, _>>()?;
        let mut backend = self.backend.open()?;
        let signature = rules_signature(&mut backend)?;
        let mut speeds = Vec::new();
        for scenario in scenarios {
            say(format_args!("Timing `{}`.", scenario.name));
            speeds.push(measure(&mut backend, scenario, self.time)?);
        }
        self.output.show(&Speeds { backend: backend.to_string(), signature, scenarios: speeds })?;
        ensure!(
            signature.to_string() == RULES_SIGNATURE,
            "the signature should be {RULES_SIGNATURE}; run `evochamber verify`"
        );
        Ok(())
    }
}

#[derive(Serialize)]
struct Speeds {
    backend: String,
    signature: Signature,
    scenarios: Vec<Speed>,
}

impl fmt::Display for Speeds {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |number: f64| HumanCount(number.round() as u64).to_string();
        let row = |speed: &Speed| {
            [
                speed.scenario.clone(),
                count(speed.fights_per_second),
                count(speed.ticks_per_second),
                count(speed.mean_ticks),
            ]
        };
        let header = ["Scenario", "Fights/s", "Ticks/s", "Ticks a fight"];
        writeln!(formatter, "{}\n", table(header, 1, self.scenarios.iter().map(row)))?;
        writeln!(formatter, "Back end: {}\nRules' signature: {}", self.backend, self.signature)
    }
}
