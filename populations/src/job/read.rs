//! Job files.

use std::ops::RangeInclusive;
use std::sync::Arc;

use sim_kernel::control::{GAME_DEFAULT, Playbook};
use sim_kernel::input::{InputError, Result, Table, Value};
use sim_kernel::roster::{self, Roster};
use sim_kernel::scenario::{self, Scenario};

use super::{Budget, Evolvable, GENERATIONS, Job, Opponent, Vocabulary, parse_time};
use crate::GenePool;
use crate::run::find_playbook;

const MOST_SCENARIOS: usize = 64;
const MOST_OPPONENTS: usize = 64;
const POPULATION: RangeInclusive<usize> = 4..=16_384;
const FIGHTS: RangeInclusive<u64> = 1..=100_000;
/// Fewer give no interval worth reporting.
const HELD_OUT_FIGHTS: RangeInclusive<u64> = 16..=500_000;
/// A generation's margins are held in memory together.
const MOST_MARGINS: u64 = 1 << 24;

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "name", "scenarios", "opponents", "roster", "evolve", "vocabulary", "target", "seed", "generations", "time",
    "population", "fights", "validation_fights", "test_fights",
];

impl Job {
    /// Reads a job file's top-level table.
    pub fn read(document: Value<'_>) -> Result<Self> {
        let table = document.document(KEYS)?;
        let mut job = Self {
            name: document.source().name(),
            seed: 1,
            budget: read_budget(&table)?,
            evolve: vec![Evolvable::Profiles],
            vocabulary: Vocabulary::Extended,
            target: table.read("target", Value::variant)?,
            population: 128,
            fights: 64,
            validation_fights: 4096,
            test_fights: 10_000,
            opponents: Vec::new(),
            scenarios: read_scenarios(&table)?,
        };
        table.update("name", &mut job.name, Value::name)?;
        table.update("seed", &mut job.seed, |seed| seed.whole(0..=u64::MAX))?;
        table.update("evolve", &mut job.evolve, |list| list.filled_list(MOST_SCENARIOS, Value::variant))?;
        table.update("vocabulary", &mut job.vocabulary, Value::variant)?;
        table.update("population", &mut job.population, |size| size.whole(POPULATION))?;
        let most_fights = (MOST_MARGINS / job.population as u64).min(*FIGHTS.end());
        table.update("fights", &mut job.fights, |fights| fights.whole(*FIGHTS.start()..=most_fights))?;
        table.update("validation_fights", &mut job.validation_fights, |fights| fights.whole(HELD_OUT_FIGHTS))?;
        table.update("test_fights", &mut job.test_fights, |fights| fights.whole(HELD_OUT_FIGHTS))?;
        job.opponents = match table.get("opponents") {
            Some(list) => list.filled_list(MOST_OPPONENTS, |opponent| job.read_opponent(opponent))?,
            None => vec![Opponent(find_playbook(GAME_DEFAULT, None, &job.glossary())?)],
        };
        if GenePool::new(&job).genes() == 0 {
            let error = InputError::new("there is nothing to evolve").help(
                "profiles need a unit of ours with a target; skills need one that can stim, merge or outrange a threat; scouting needs a hunt or a recon, and a unit that can scout",
            );
            return Err(table.require("scenarios")?.blame(error));
        }
        Ok(job)
    }

    fn read_opponent(&self, value: Value<'_>) -> Result<Opponent> {
        let playbook = if value.is_text() {
            value.parsed(|reference| find_playbook(reference, value.source().folder(), &self.glossary()))?
        } else {
            Playbook::read(value, &self.glossary())?
        };
        for scenario in &self.scenarios {
            playbook.scan_period_in(scenario).map_err(|error| value.blame(error))?;
        }
        Ok(Opponent(playbook))
    }
}

fn read_budget(table: &Table<'_>) -> Result<Budget> {
    let generations = table.read("generations", |generations| generations.whole(GENERATIONS))?;
    let time = table.read("time", |time| time.parsed(parse_time))?;
    Ok(Budget::of(generations, time).unwrap_or(Budget { generations: Some(40), time: None }))
}

fn read_scenarios(table: &Table<'_>) -> Result<Vec<Scenario>> {
    let roster = table.read("roster", |roster| roster.included(roster::BUILTINS, Roster::read))?;
    let roster = roster.map_or_else(Roster::standard, Arc::new);
    table.require("scenarios")?.filled_list(MOST_SCENARIOS, |scenario| {
        scenario.included(scenario::BUILTINS, |document| Scenario::read(document, &roster))
    })
}
