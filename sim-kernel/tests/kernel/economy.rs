//! Properties of every match.

use std::collections::HashMap;

use proptest::prelude::*;
use sim_kernel::replay::{Replay, Sighting};
use sim_kernel::roster::Roster;
use sim_kernel::sample::Richness;
use sim_kernel::scenario::{Scenario, Side};
use sim_kernel::stats::Tally;
use sim_kernel::{Arena, Backend, Lineup, Purpose, Seed, Setup, sample};

use crate::game::{Changes, Game};
use crate::stage::{playbook, seeded};

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn all_that_came_in_is_stored_or_was_spent(seed: u64, cost in 1..400_u32, time in 0.1..9.0_f64, income in 1..90_u32) {
        let (grunt, hall) = (format!("build_time = {time}, cost = {{ minerals = {cost}"), format!("minerals = {income}, gas = 3"));
        let units = &[
            ("build_time = 1, cost = { minerals = 20", &grunt[..]),
            ("minerals = 50, gas = 10", &hall),
            ("minerals = 1000, gas = 1000", "minerals = 9000, gas = 9000"),
        ];
        let build = "wave_value = 100000\nunits = { Grunt.expected_mass_use = 0, Knight = {}, Hut.expected_mass_use = 0 }";
        let game = Game::changed(build, Changes { units, terms: "resources = { minerals = 70, gas = 70 }", ..Changes::default() });
        let mut came_in = [70.0; 2];
        let spent = game.watch(seed, 90, |ledger, units| [0, 1].map(|index| {
            let cost = |key: &str| game.arena.scenario().roster.units[key].cost.amounts()[index].exact();
            let projects = ledger.builders.iter().filter_map(|builder| builder.project.as_ref());
            let spent = units[2..].iter().map(|unit| cost(unit.unit_type)).sum::<f64>()
                + projects.map(|project| project.progress * cost(&project.unit_type)).sum::<f64>();
            came_in[index] += ledger.resources[index].income;
            // Instalments are whole sixteenths at the coarsest.
            assert!((came_in[index] - ledger.resources[index].stored - spent).abs() < 0.25, "{ledger:?}");
            spent
        }));
        prop_assert!(spent[89][0] > 20.0);
    }

    #[test]
    fn no_fighter_is_walled_in(seed: u64, radius in 0.5..2.0_f64, girth in 0.3..0.9_f64) {
        let (hut, grunt) = (format!("radius = {radius},"), format!("radius = {girth},"));
        let units = &[("radius = 0.5,", &grunt[..]), ("radius = 1,", &hut)];
        let build = "wave_value = 20\nunits = { Hut = {}, Grunt = { limit = 12, special = ['Time > 100'] } }";
        let game = Game::changed(build, Changes { units, ..Changes::default() });
        let last = game.watch(seed, 220, |_, units| {
            let count = |key| units.iter().filter(|unit| unit.unit_type == key).count();
            (count("Hut"), units.iter().filter(|unit| unit.unit_type == "Grunt" && unit.at[0] > 100.0).count())
        }).pop().unwrap();
        prop_assert!(last.0 >= 12 && last.1 == 12, "{last:?}");
    }

    #[test]
    fn limits_are_kept_whatever_the_table(seed: u64, size in 2..12_u32) {
        let mut rng = Seed(seed, Purpose::Sampling).rng(0);
        let arena = Arena::new(sample::scenario(&mut rng, size, Richness::Match));
        let playbooks = Side::BOTH.map(|side| sample::playbook(&mut rng, &arena, side));
        let lineup = Lineup::new(&arena, &playbooks[..1], &playbooks[1..]).unwrap();
        let mut replay = Replay::new(&lineup, 0, &Setup::draw(&arena, Seed(seed, Purpose::Fight), 0));
        let (scenario, mut earlier) = (arena.scenario(), HashMap::new());
        while replay.outcome().is_none() {
            for (side, playbook) in Side::BOTH.into_iter().zip(&playbooks) {
                let ledger = replay.ledger(side, playbook).unwrap();
                prop_assert!(ledger.resources.iter().all(|balance| balance.stored <= balance.storage));
                prop_assert!(ledger.population <= scenario.terms.unwrap().unit_limit);
                let is_of_a_line = |unit: &Sighting| scenario.groups(side).iter().any(|group| group.units[0] == unit.unit_type);
                prop_assert!(replay.survivors(side).filter(is_of_a_line).count() as u32 <= scenario.terms.unwrap().unit_limit);
                for group in scenario.groups(side) {
                    let key = &group.units[0];
                    let count = replay.survivors(side).filter(|unit| unit.unit_type == key).count() as u32;
                    let limit = playbook.build_table().units.get(key).map_or(Some(0), |entry| entry.limit);
                    let has_grown = earlier.insert((side, key), count).is_some_and(|earlier| count > earlier);
                    prop_assert!(!has_grown || count <= limit.unwrap_or(u32::MAX).min(group.room.unwrap()), "{key}");
                }
            }
            replay.play_until(replay.ticks() + 4);
        }
    }
}

fn margins(scenario: &Scenario, ours: &str, theirs: &[&str], setups: u64) -> Vec<f64> {
    let arena = Arena::new(scenario.clone());
    let theirs: Vec<_> =
        theirs.iter().map(|name| playbook(&format!("build.preset = '{name}'"), scenario).unwrap()).collect();
    let lineup = Lineup::new(&arena, &[playbook(ours, scenario).unwrap()], &theirs).unwrap().taking_turns();
    let setups = Setup::draw_many(&arena, Seed(1, Purpose::Fight), 0..setups).into_iter().zip(0..);
    let setups: Vec<_> = setups.map(|(setup, turn)| setup.against(turn % theirs.len())).collect();
    setups
        .iter()
        .zip(Backend::Cpu.play(&lineup, &setups).unwrap())
        .map(|(setup, outcome)| setup.margin(&outcome))
        .collect()
}

#[test]
fn a_mirror_match_is_even() {
    let mut scenario = Scenario::load("match", &Roster::standard()).unwrap();
    scenario.theirs = scenario.ours.clone();
    let arena = Arena::new(scenario);
    let rush = [playbook("build.preset = 'rush'", arena.scenario()).unwrap()];
    let mut tally = Tally::default();
    Backend::Cpu
        .tally(&Lineup::new(&arena, &rush, &rush).unwrap(), Seed(1, Purpose::Fight), 0..60, &mut tally)
        .unwrap();
    let [low, high] = tally.margin.ci95(1.0);
    assert!(low < 0.0 && 0.0 < high, "{low} to {high}");
    assert!(tally.wins > 15 && tally.losses > 15 && tally.draws() < 3, "{tally:?}");
}

#[test]
fn scouts_pay_against_opponents_that_go_air_or_ground() {
    let scenario = Scenario::load("match", &Roster::standard()).unwrap();
    let [seeing, blind] = ["", "scouting.pools = { workers = 0, fighters = 0, air = 0 }"]
        .map(|keys| margins(&scenario, &format!("build.preset = 'balanced'\n{keys}"), &["air", "balanced"], 120));
    let gain = sim_kernel::stats::Estimate::of_difference(&seeing, &blind);
    println!("Scouts gain {:+.3}, from {:+.3?}.", gain.mean(), gain.ci95(2.0));
    assert!(gain.ci95(2.0)[0] > 0.0);
}
