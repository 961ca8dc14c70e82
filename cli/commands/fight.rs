//! `fight`.

use std::fmt;

use anyhow::Result;
use clap::{Args, value_parser};
use indicatif::HumanCount;
use serde::Serialize;
use sim_kernel::stats::{Signature, Tally};
use sim_kernel::{Lineup, Purpose, ScoutingResult, Seed, TICKS_PER_SECOND};

use crate::options::{BackendOptions, Matchup};
use crate::output::{Output, estimate};

#[derive(Args)]
pub struct Fight {
    #[command(flatten)]
    matchup: Matchup,
    /// The number of fights
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=1_000_000_000_000))]
    count: u64,
    #[command(flatten)]
    backend: BackendOptions,
    #[command(flatten)]
    output: Output,
}

impl Fight {
    pub fn execute(self) -> Result<()> {
        let (arena, [ours, theirs]) = self.matchup.load()?;
        let lineup = Lineup::new(&arena, &[ours], &[theirs])?;
        let mut backend = self.backend.open()?;
        let mut tally = Tally::default();
        let spent = backend.tally(&lineup, Seed(self.matchup.seed, Purpose::Fight), 0..self.count, &mut tally)?;
        let mean = |total: f64| total / tally.fights as f64;
        self.output.show(&Results {
            scenario: arena.scenario().name.clone(),
            fights: tally.fights,
            wins: tally.wins,
            draws: tally.draws(),
            losses: tally.losses,
            margin: tally.margin.mean(),
            margin_ci95: tally.margin.ci95(1.0),
            mean_ticks: mean(tally.ticks as f64),
            ours_health_left: mean(tally.health_left[0]),
            theirs_health_left: mean(tally.health_left[1]),
            ours_health_spent: mean(tally.spent[0]),
            ours_healer_energy_spent: mean(tally.spent[1]),
            scouting: arena.scenario().has_fog().then_some(tally.scouting),
            seconds: spent.as_secs_f64(),
            signature: tally.signature,
            backend: backend.to_string(),
        })
    }
}

#[derive(Serialize)]
struct Results {
    scenario: String,
    fights: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    margin: f64,
    margin_ci95: [f64; 2],
    mean_ticks: f64,
    ours_health_left: f64,
    theirs_health_left: f64,
    ours_health_spent: f64,
    ours_healer_energy_spent: f64,
    #[serde(flatten)]
    scouting: Option<ScoutingResult>,
    seconds: f64,
    signature: Signature,
    backend: String,
}

impl fmt::Display for Results {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share = |count: u64| format!("{} ({:.1}%)", HumanCount(count), 100.0 * count as f64 / self.fights as f64);
        let game_seconds = self.mean_ticks / f64::from(TICKS_PER_SECOND);
        writeln!(
            formatter,
            "Fights       {} of `{}`, in {:.3} s",
            HumanCount(self.fights),
            self.scenario,
            self.seconds
        )?;
        writeln!(formatter, "Wins         {}", share(self.wins))?;
        writeln!(formatter, "Draws        {}", share(self.draws))?;
        writeln!(formatter, "Losses       {}", share(self.losses))?;
        writeln!(formatter, "Margin       {}", estimate(self.margin, self.margin_ci95))?;
        writeln!(formatter, "Health left  ours {:.1}, theirs {:.1}", self.ours_health_left, self.theirs_health_left)?;
        if self.ours_health_spent + self.ours_healer_energy_spent > 0.0 {
            let (health, energy) = (self.ours_health_spent, self.ours_healer_energy_spent);
            writeln!(formatter, "We spent     {health:.1} health on abilities, {energy:.1} energy on healing")?;
        }
        if let Some(ScoutingResult { towns_known, threats_known, scouts_lost, search_seconds }) = self.scouting {
            let [towns, threats, lost] = [towns_known, threats_known, scouts_lost].map(|share| 100.0 * share);
            writeln!(
                formatter,
                "We knew      {towns:.1}% of their towns and {threats:.1}% of their threats, over time"
            )?;
            writeln!(formatter, "Search       {search_seconds:.1} game seconds with a base of theirs unknown")?;
            writeln!(formatter, "Scouts lost  {lost:.1}% of their value")?;
        }
        writeln!(formatter, "Mean length  {game_seconds:.1} game seconds ({:.0} ticks)", self.mean_ticks)?;
        writeln!(formatter, "Signature    {}", self.signature)
    }
}
