//! Whatever the readers accept must play to its end. Tests are built with overflow checks.

use rand::RngExt;
use sim_kernel::control::Playbook;
use sim_kernel::explain::explain;
use sim_kernel::input::{Result, to_toml};
use sim_kernel::scenario::Scenario;
use sim_kernel::{Arena, Backend, Lineup, Purpose, Seed, Setup};
use toml::Value;

use crate::stage::{playbook, scenario};

/// Each scenario gets about two changes for each of its numbers, so that extremes pile up.
const FIGHTS: u64 = 30;
const CHANGES_A_FIGHT: usize = 12;

/// A scenario and a playbook, as values that can be changed.
#[derive(Clone)]
struct Files([Value; 2]);

impl Files {
    fn numbers(&mut self) -> Vec<&mut Value> {
        self.0.iter_mut().flat_map(numbers).collect()
    }

    fn with(&self, index: usize, number: f64) -> Self {
        let mut changed = self.clone();
        *changed.numbers()[index] = number.into();
        changed
    }

    fn read(&self) -> Result<(Scenario, Playbook)> {
        let scenario = scenario(&format!("time_limit = 15\n{}", to_toml(&self.0[0])))?;
        let playbook = playbook(&to_toml(&self.0[1]), &scenario)?;
        playbook.check(&scenario).map(|()| (scenario, playbook))
    }

    /// The ends of a number's range, which its error must state.
    fn range(&self, index: usize) -> [f64; 2] {
        let message = self.with(index, 1e30).read().unwrap_err().to_string();
        let (_, range) = message.split_once("number from ").expect(&message);
        let words: Vec<_> = range.split_whitespace().collect();
        [words[0], words[2]].map(|end| end.parse().unwrap())
    }
}

fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Table(table) => table.iter_mut().flat_map(|(_, value)| numbers(value)).collect(),
        Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
        Value::Integer(_) | Value::Float(_) => vec![value],
        _ => Vec::new(),
    }
}

fn play(files: &Files, index: u64) {
    let (read, ours) = files.read().unwrap();
    assert_eq!(scenario(&to_toml(&read)).unwrap(), read);
    let (arena, playbooks) = (Arena::new(read), [ours.clone(), ours]);
    let setups = [Setup::draw(&arena, Seed(1, Purpose::Fight), index)];
    let lineup = Lineup::new(&arena, &playbooks[..1], &playbooks[1..]).unwrap();
    let outcome = Backend::Cpu.play(&lineup, &setups).unwrap()[0];
    assert!(setups[0].margin(&outcome).abs() <= 1.0);
    explain(&arena, &playbooks, &setups[0], 0.0).unwrap();
}

#[test]
fn numbers_at_the_ends_of_their_ranges_play_to_the_end() {
    let given: Value = toml::from_str(include_str!("extremes.toml")).unwrap();
    for (scenario, stream) in given["scenarios"].as_array().unwrap().iter().zip(0..) {
        let mut files = Files([scenario.clone(), given["playbook"].clone()]);
        files.0[0].as_table_mut().unwrap().insert("roster".to_owned(), given["roster"].clone());
        let (mut rng, mut accepted) = (Seed(1, Purpose::Sampling).rng(stream), 0);
        for fight in 0..FIGHTS {
            play(&files, fight);
            for _ in 0..CHANGES_A_FIGHT {
                let index = rng.random_range(0..files.numbers().len());
                let changed = files.with(index, files.range(index)[rng.random_range(0..2)]);
                // An end can contradict another number, as a `min_range` does a shorter `range`.
                if changed.read().is_ok() {
                    (files, accepted) = (changed, accepted + 1);
                }
            }
        }
        assert!(accepted > FIGHTS as usize * CHANGES_A_FIGHT / 2, "only {accepted} changes were accepted");
    }
}
