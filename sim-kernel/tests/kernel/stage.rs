//! Setting up small fights from the text that a user would type.

use proptest::test_runner::{Config, RngSeed};
use sim_kernel::control::{Glossary, Playbook};
use sim_kernel::explain::{UnitPick, explain};
use sim_kernel::input::{Result, Source};
use sim_kernel::replay::{Replay, Sighting};
use sim_kernel::roster::Roster;
use sim_kernel::scenario::{Scenario, Setup, Side};
use sim_kernel::{Arena, Lineup, Outcome, Purpose, Seed};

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
pub type Frame = [Vec<Sighting>; 2];

impl Stage {
    pub fn new(ours: &str, theirs: &str) -> Self {
        Self::with_roster("", ours, theirs)
    }

    /// `roster` holds changes to the standard one.
    pub fn with_roster(roster: &str, ours: &str, theirs: &str) -> Self {
        Self::of(&format!("ours = [{ours}]\ntheirs = [{theirs}]\n[roster]\nextends = 'sc2'\n{roster}"))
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

    /// Whom our first unit picks at the first scan.
    pub fn pick(&self) -> Option<usize> {
        self.picks(0.0).iter().filter(|pick| pick.unit == 0).find_map(|pick| pick.target).map(|target| target.unit)
    }

    /// The start, and the state after each tick.
    pub fn play(&self) -> (Vec<Frame>, Outcome) {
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

pub fn distance(one: &Sighting, other: &Sighting) -> f64 {
    (one.at[0] - other.at[0]).hypot(one.at[1] - other.at[1])
}
