//! A small match to try build tables in. The other side builds nothing unless a test gives it fighters.

use sim_kernel::control::{Obstacle, Playbook};
use sim_kernel::ledger::Ledger;
use sim_kernel::replay::{Replay, Sighting};
use sim_kernel::scenario::Side;
use sim_kernel::{Arena, Lineup, Purpose, Seed, Setup};

use crate::stage::{playbook, scenario};

pub const MAIN: [f64; 2] = [20.0, 20.0];
pub const NATURAL: [f64; 2] = [50.0, 20.0];
pub const SHORE: [f64; 2] = [6.0, 34.0];
pub const POST: [f64; 2] = [38.0, 6.0];
pub const GEYSERS: [[f64; 2]; 2] = [[20.0, 30.0], [70.0, 36.0]];

const UNITS: &str = "
    Hall = { health = 90000, speed = 0, radius = 2, attributes = ['Structure'], income = { minerals = 50, gas = 10 }, storage = { minerals = 1000, gas = 1000 } }
    Worker = { health = 40, speed = 4, radius = 0.4, built_by = ['Hall'], build_time = 2, cost = { minerals = 10 } }
    Hut = { health = 100, speed = 0, radius = 1, attributes = ['Structure'], built_by = ['Worker'], build_time = 2, cost = { minerals = 20 } }
    Grunt = { health = 50, speed = 3, radius = 0.5, built_by = ['Hall'], build_time = 1, cost = { minerals = 20, gas = 4 }, weapon = { damage = 1, range = 1, cooldown = 1 } }
    Archer = { like = 'Grunt' }
    Knight = { like = 'Grunt', tech = ['Hut'] }";

pub struct Game {
    pub arena: Arena,
    playbooks: [Playbook; 2],
}

/// What a test changes. Each part is TOML.
#[derive(Default)]
pub struct Changes<'a> {
    /// Top-level keys of the scenario.
    pub terms: &'a str,
    /// A word of [`UNITS`], and what takes its place.
    pub units: &'a [(&'a str, &'a str)],
    /// More keys of our Huts' group.
    pub ours: &'a str,
    /// More groups of theirs.
    pub theirs: &'a str,
}

impl Game {
    /// `build` is the keys of our build table.
    pub fn new(build: &str) -> Self {
        Self::changed(build, Changes::default())
    }

    pub fn changed(build: &str, Changes { terms, units, ours, theirs }: Changes) -> Self {
        let rows = format!("'{}',", ".".repeat(160)).repeat(40);
        let units = units.iter().fold(UNITS.to_owned(), |text, (old, new)| text.replacen(old, new, 1));
        let scenario = scenario(&format!(
            "mission = 'match'\ntime_limit = 300\n{terms}
            ours = [
              {{ unit = 'Hall', at = {MAIN:?} }}, {{ unit = 'Worker', at = [25, 20] }}, {{ unit = 'Hut', {ours} room = 24 }},
              {{ unit = 'Grunt', room = 30 }}, {{ unit = 'Archer', room = 30 }}, {{ unit = 'Knight', room = 30 }},
            ]
            theirs = [{{ unit = 'Hall', at = [140, 20] }}, {theirs}]
            [terrain]
            rows = [{rows}]
            starts = [{{ at = {MAIN:?}, natural = {NATURAL:?} }}, {{ at = [140, 20], natural = [110, 20] }}]
            gas = {GEYSERS:?}
            naval = [{SHORE:?}]
            defense = [{POST:?}]
            [roster]\nextends = 'sc2'\n[roster.units]{units}"
        ))
        .unwrap();
        let playbooks = [build, ""].map(|keys| playbook(&format!("[build]\n{keys}"), &scenario).unwrap());
        Self { arena: Arena::new(scenario), playbooks }
    }

    /// What `look` makes of the middle of each of the first seconds, when that second's review has taken effect.
    pub fn watch<T>(&self, seed: u64, seconds: u32, mut look: impl FnMut(Ledger, Vec<Sighting>) -> T) -> Vec<T> {
        let lineup = Lineup::new(&self.arena, &self.playbooks[..1], &self.playbooks[1..]).unwrap();
        let mut replay = Replay::new(&lineup, 0, &Setup::draw(&self.arena, Seed(seed, Purpose::Fight), 0));
        let mut at = |second| {
            replay.play_until(16 * second + 8);
            look(replay.ledger(Side::Ours, &self.playbooks[0]).unwrap(), replay.survivors(Side::Ours).collect())
        };
        (0..seconds).map(&mut at).collect()
    }

    pub fn ledger(&self, seconds: u32) -> Ledger {
        self.watch(1, seconds + 1, |ledger, _| ledger).pop().unwrap()
    }

    /// Where our units of one type are after some seconds.
    pub fn places(&self, unit_type: &str, seconds: u32) -> Vec<[f64; 2]> {
        let places = |_, units: Vec<Sighting>| {
            units.iter().filter(|unit| unit.unit_type == unit_type).map(|unit| unit.at).collect()
        };
        self.watch(1, seconds + 1, places).pop().unwrap()
    }

    pub fn count(&self, unit_type: &str, seconds: u32) -> usize {
        self.places(unit_type, seconds).len()
    }

    pub fn obstacle(&self, unit_type: &str, seconds: u32) -> Option<Obstacle> {
        let mut odds = self.ledger(seconds).builders.into_iter().flat_map(|builder| builder.odds);
        odds.find(|odds| odds.unit_type == unit_type).unwrap().obstacle
    }
}

pub fn apart(one: [f64; 2], other: [f64; 2]) -> f64 {
    (one[0] - other[0]).hypot(one[1] - other[1])
}
