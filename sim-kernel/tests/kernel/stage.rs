//! Setting up small fights from the text that a user would type.

use proptest::test_runner::{Config, RngSeed};
use sim_kernel::briefing::Briefing;
use sim_kernel::control::{Glossary, PLAYBOOKS, Playbook};
use sim_kernel::explain::{UnitPick, explain};
use sim_kernel::input::{Result, Source};
use sim_kernel::replay::{Replay, Sighting};
use sim_kernel::roster::Roster;
use sim_kernel::scenario::{Scenario, Side};
use sim_kernel::stats::Tally;
use sim_kernel::{Arena, Backend, Lineup, Outcome, Purpose, Seed, Setup};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn scenario(text: &str) -> Result<Scenario> {
    Source::text("scenario", text).read(|document| Scenario::read(document, &Roster::standard()))
}

pub fn playbook(text: &str, scenario: &Scenario) -> Result<Playbook> {
    Source::text("playbook", text).read(|document| Playbook::read(document, &Glossary::of_scenarios([scenario])))
}

/// One fight. Each army is a list of groups in inline TOML.
pub struct Stage {
    pub arena: Arena,
    playbooks: [Playbook; 2],
    setup: Setup,
}

/// The survivors after one tick: ours, then theirs.
pub type Frame<'a> = [Vec<Sighting<'a>>; 2];

impl Stage {
    pub fn new(ours: &str, theirs: &str) -> Self {
        Self::with_roster("", ours, theirs)
    }

    /// `roster` holds changes to the standard one.
    pub fn with_roster(roster: &str, ours: &str, theirs: &str) -> Self {
        Self::of(&format!("ours = [{ours}]\ntheirs = [{theirs}]\n[roster]\nextends = 'sc2'\n{roster}"))
    }

    /// A fight of a few seconds, with `Dummy` at hand: it stands, cannot fight, and has the body of a Marine.
    pub fn short(seconds: f64, settings: &str, roster: &str, ours: &str, theirs: &str) -> Self {
        let dummy = "units.Dummy = { health = 1000, speed = 0, radius = 0.375, attributes = ['Biological'] }";
        Self::of(&format!(
            "time_limit = {seconds}\n{settings}\nours = [{ours}]\ntheirs = [{theirs}]\n[roster]\nextends = 'sc2'\n{dummy}\n{roster}"
        ))
    }

    pub fn margin(&self) -> f64 {
        self.setup.margin(&self.play().1)
    }

    /// The health and shields that each of a side's first units has lost by the end. It is negative after healing.
    pub fn losses(&self, side: Side) -> Vec<f64> {
        let frames = self.play().0;
        let vitality = |unit: &Sighting| (unit.health + unit.shields).exact();
        let left = |id| frames.last().unwrap()[side as usize].iter().find(|unit| unit.id == id).map_or(0.0, vitality);
        frames[0][side as usize].iter().map(|unit| ((vitality(unit) - left(unit.id)) * 100.0).round() / 100.0).collect()
    }

    pub fn of(text: &str) -> Self {
        let arena = Arena::new(scenario(text).unwrap());
        let setup = Setup::draw(&arena, Seed(1, Purpose::Fight), 0);
        Self { arena, playbooks: Default::default(), setup }
    }

    pub fn playbook(mut self, text: &str) -> Self {
        self.playbooks[0] = playbook(text, self.arena.scenario()).unwrap();
        self
    }

    /// Gives all our units one profile.
    pub fn profile(self, keys: &str) -> Self {
        self.playbook(&format!("[profiles.default.attack]\n{keys}"))
    }

    pub fn picks(&self, seconds: f64) -> Vec<UnitPick> {
        explain(&self.arena, &self.playbooks, &self.setup, seconds).unwrap().picks
    }

    pub fn briefing(&self, seconds: f64) -> Briefing {
        explain(&self.arena, &self.playbooks, &self.setup, seconds).unwrap().scouting.unwrap()
    }

    /// Whom our first unit picks at the first scan.
    pub fn pick(&self) -> Option<usize> {
        self.picks(0.0).iter().filter(|pick| pick.unit == 0).find_map(|pick| pick.target).map(|target| target.unit)
    }

    /// The start, and the state after each tick.
    pub fn play(&self) -> (Vec<Frame<'_>>, Outcome) {
        let lineup = Lineup::new(&self.arena, &self.playbooks[..1], &self.playbooks[1..]).unwrap();
        let mut replay = Replay::new(&lineup, 0, &self.setup);
        let mut frames = Vec::new();
        loop {
            frames.push(Side::BOTH.map(|side| replay.survivors(side).collect()));
            if let Some(outcome) = replay.outcome() {
                return (frames, outcome);
            }
            replay.play_until(replay.ticks() + 1);
        }
    }

    /// The ticks in which one of their units lost health or shields, and how much.
    pub fn wounds(&self, unit: usize) -> Vec<(usize, f64)> {
        let vitality = |frame: &Frame| {
            let found = frame[1].iter().find(|seen| seen.id.unit == unit);
            found.map_or(0.0, |seen| (seen.health + seen.shields).exact())
        };
        let frames = self.play().0;
        let losses = frames.windows(2).map(|pair| vitality(&pair[0]) - vitality(&pair[1]));
        losses.enumerate().filter(|&(_, loss)| loss > 0.0).collect()
    }
}

/// A strip whose towns are, from the west: 0 a start, 2 its natural, 4, 3 a natural, 1 its start, and 5 on an island.
pub fn six_towns() -> String {
    let rows = format!("'{}#{}',", ".".repeat(112), ".".repeat(15)).repeat(16);
    let starts = "[{ at = [8, 8], natural = [32, 8] }, { at = [104, 8], natural = [80, 8] }]";
    format!("terrain = {{ rows = [{rows}], starts = {starts}, expansions = [[56, 8], [120, 8]] }}")
}

/// Lone units of one type, in inline TOML.
pub fn placed(unit: &str, points: &[[f64; 2]]) -> String {
    points.iter().map(|at| format!("{{ unit = '{unit}', at = {at:?}, order = 'hold' }},")).collect()
}

pub fn distance(one: &Sighting, other: &Sighting) -> f64 {
    (one.at[0] - other.at[0]).hypot(one.at[1] - other.at[1])
}

/// Plays a built-in scenario against Game Default, with a built-in playbook or with Game Default too.
pub fn tally(scenario: &str, ours: Option<&str>, fights: u64) -> Tally {
    let arena = Arena::new(Scenario::load(scenario, &Roster::standard()).unwrap());
    let read =
        |name| PLAYBOOKS.get(name).unwrap().read(|document| Playbook::read(document, &Glossary::default())).unwrap();
    let lineup = Lineup::new(&arena, &[ours.map(read).unwrap_or_default()], &[Playbook::default()]).unwrap();
    let mut tally = Tally::default();
    Backend::Cpu.tally(&lineup, Seed(1, Purpose::Fight), 0..fights, &mut tally).unwrap();
    tally
}
