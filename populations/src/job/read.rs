//! Job files.

use std::ops::RangeInclusive;
use std::sync::Arc;

use sim_kernel::control::Playbook;
use sim_kernel::input::{Result, Table, Value};
use sim_kernel::limits;
use sim_kernel::roster::{self, Roster};
use sim_kernel::scenario::{self, Scenario};

use super::{Budget, Entrant, Evolvable, GENERATIONS, Islands, Job, Vocabulary, parse_time};
use crate::run::find_playbook;
use crate::{GenePool, Locus};

const MOST_OPPONENTS: usize = 64;
const MENU: RangeInclusive<usize> = 1..=64;
const POPULATION: RangeInclusive<usize> = 4..=16_384;
const FIGHTS: RangeInclusive<u64> = 1..=100_000;
/// Fewer give no interval worth reporting.
const HELD_OUT_FIGHTS: RangeInclusive<u64> = 16..=500_000;
/// A generation's margins are held in memory together.
const MOST_MARGINS: u64 = 1 << 24;

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "name", "scenarios", "opponents", "roster", "evolve", "vocabulary", "target", "seed", "generations", "time",
    "population", "fights", "validation_fights", "test_fights", "league", "menu", "start_from", "test_opponents",
    "test_scenarios", "islands",
];

impl Job {
    /// Reads a job file's top-level table.
    pub fn read(document: Value<'_>) -> Result<Self> {
        let table = document.document(KEYS)?;
        let roster = table.read("roster", |roster| roster.included(roster::BUILTINS, Roster::read))?;
        let roster = roster.map_or_else(Roster::standard, Arc::new);
        let scenarios = |list: Value<'_>| {
            let read = |scenario: Value<'_>| {
                scenario.included(scenario::BUILTINS, |document| Scenario::read(document, &roster))
            };
            list.filled_list(limits::SCENARIOS, read)
        };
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
            league: table.read("league", Value::truth)?.unwrap_or(false),
            menu: table.read("menu", |size| size.whole(MENU))?,
            islands: table.read("islands", Islands::read)?,
            start_from: Vec::new(),
            test_opponents: Vec::new(),
            scenarios: scenarios(table.require("scenarios")?)?,
            test_scenarios: table.read("test_scenarios", scenarios)?.unwrap_or_default(),
        };
        table.update("name", &mut job.name, Value::name)?;
        table.update("seed", &mut job.seed, |seed| seed.whole(0..=u64::MAX))?;
        table.update("evolve", &mut job.evolve, |list| list.filled_list(usize::MAX, Value::variant))?;
        table.update("vocabulary", &mut job.vocabulary, Value::variant)?;
        table.update("population", &mut job.population, |size| size.whole(POPULATION))?;
        let most_fights = (MOST_MARGINS / job.population as u64).min(*FIGHTS.end());
        table.update("fights", &mut job.fights, |fights| fights.whole(*FIGHTS.start()..=most_fights))?;
        table.update("validation_fights", &mut job.validation_fights, |fights| fights.whole(HELD_OUT_FIGHTS))?;
        table.update("test_fights", &mut job.test_fights, |fights| fights.whole(HELD_OUT_FIGHTS))?;
        let entrants =
            |key| table.read(key, |list| list.filled_list(MOST_OPPONENTS, |entrant| job.read_entrant(entrant)));
        let [start_from, opponents, test_opponents] = ["start_from", "opponents", "test_opponents"].map(entrants);
        job.start_from = start_from?.unwrap_or_default();
        job.choose_opponents(opponents?, test_opponents?);
        job.check_genes(&table)?;
        Ok(job)
    }

    fn check_genes(&self, table: &Table<'_>) -> Result<()> {
        let pool = GenePool::new(self);
        if let Some((target, reason)) = self.target.and_then(|target| Some((target, self.hindrance(target)?))) {
            let message = format!("the {target} export cannot express {reason}");
            return Err(table.require("target")?.error(message, "change that, or choose another `target`"));
        }
        let (key, message, help) = if self.evolve.contains(&Evolvable::Scouting)
            && pool.stock_scouting().next().is_none()
        {
            (
                "evolve",
                "there is no scouting to evolve",
                "it needs a hunt or a recon, and a unit of ours that can scout",
            )
        } else if self.evolve.contains(&Evolvable::Build) && pool.stock_builds().next().is_none() {
            ("evolve", "there is no build table to evolve", "it needs a match in which our side can build")
        } else if pool.genes() == 0 {
            let help =
                "profiles need a unit of ours with a target; skills need one that can stim, merge or outrange a threat";
            ("scenarios", "there is nothing to evolve", help)
        } else if self.start_from.len() > self.population / 2 {
            ("start_from", "these would crowd the first generation", "name no more than half of `population`")
        } else if !self.test_scenarios.is_empty() && self.evolve == [Evolvable::Profiles] && !self.test_holds_any(&pool)
        {
            (
                "test_scenarios",
                "none of the units that evolve takes part in the test",
                "give it some that `scenarios` have",
            )
        } else if self.menu.is_some()
            && !(self.evolve.contains(&Evolvable::Profiles) && pool.loci().iter().any(Locus::is_attack))
        {
            ("menu", "a menu is chosen from evolved attack profiles", "add `profiles` to `evolve`, or remove `menu`")
        } else {
            return Ok(());
        };
        Err(table.require(key)?.error(message, help))
    }

    fn test_holds_any(&self, pool: &GenePool) -> bool {
        let musters: Vec<_> = self.played_scenarios(true).iter().map(Scenario::musters).collect();
        pool.loci().iter().any(|locus| locus.is_in_any(&musters))
    }

    fn read_entrant(&self, value: Value<'_>) -> Result<Entrant> {
        let playbook = if value.is_text() {
            value.parsed(|reference| find_playbook(reference, value.source().folder(), &self.glossary()))?
        } else {
            Playbook::read(value, &self.glossary())?
        };
        for scenario in self.all_scenarios() {
            playbook.check(scenario).map_err(|error| value.blame(error))?;
        }
        Ok(Entrant(playbook))
    }
}

fn read_budget(table: &Table<'_>) -> Result<Budget> {
    let generations = table.read("generations", |generations| generations.whole(GENERATIONS))?;
    let time = table.read("time", |time| time.parsed(parse_time))?;
    Ok(Budget::of(generations, time).unwrap_or(Budget { generations: Some(40), time: None }))
}
