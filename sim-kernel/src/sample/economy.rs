//! Random matches, and random build tables.

use std::sync::Arc;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};
use strum::VariantArray;

use super::{any, between};
use crate::control::*;
use crate::roster::{Cost, Economy, Resource};
use crate::scenario::*;
use crate::{Fixed, limits};

fn amounts(rng: &mut impl Rng, most: f64) -> Cost {
    let [minerals, gas] = [(); 2].map(|()| between(rng, -most / 2.0, most).max(Fixed::ZERO));
    Cost { minerals, gas }
}

/// Turns a mission's armies into types to build. Each side starts with a hall and a builder, and all is built fast.
pub(super) fn as_match(rng: &mut impl Rng, mut scenario: Scenario) -> Scenario {
    scenario.name = scenario.name.replace("fogged", "match");
    scenario.mission = Mission::Match;
    // A software driver plays a match only a tick or two at a time.
    scenario.time_limit = Fixed::nearest(scenario.time_limit.exact() * 0.4);
    scenario.terms = Some(Terms { unit_limit: any(rng, &[12, 20, 128]), resources: amounts(rng, 500.0) });
    let terrain = scenario.terrain.as_mut().expect("a mission has one");
    let towns: Vec<_> = terrain.towns().map(|(_, at)| at.map(|cells| cells + Fixed::whole(3))).collect();
    terrain.landmarks.naval = towns.sample(rng, 3).copied().collect();
    let roster = Arc::make_mut(&mut scenario.roster);
    for (army, founders) in [(&mut scenario.ours, ["Hatchery", "Drone"]), (&mut scenario.theirs, ["Nexus", "Probe"])] {
        let founder = |key| Group { room: Some(3), ..Group::new(key, Place::Site(Site::Main)) };
        let mut groups = Vec::from(founders.map(founder));
        let mut places = 6;
        for old in army.iter() {
            let room = old.count[1].min(
                ((limits::UNITS_A_SIDE - places) / Group::new("", old.at).places_of(&roster.units[&old.units[0]]))
                    as u32,
            );
            if room > 0 && groups.iter().all(|group| group.units[0] != old.units[0]) {
                let role = Role { base: false, waves: None, ..old.role.clone() };
                groups.push(Group {
                    count: [0, rng.random_range(0..=1)],
                    room: Some(room),
                    role,
                    ..Group::new(&old.units[0], old.at)
                });
                places += room as usize * groups[groups.len() - 1].places_of(&roster.units[&old.units[0]]);
            }
        }
        let keys: Vec<_> = groups.iter().map(|group| group.units[0].clone()).collect();
        for key in &keys {
            let unit = &mut roster.units[key];
            if unit.is_structure() && !founders.contains(&key.as_str()) && rng.random() {
                (unit.speed, unit.radius) = (Fixed::ZERO, between(rng, 0.5, 2.0));
            }
            let built_by = keys
                .iter()
                .filter(|builder| rng.random_ratio(if founders.contains(&builder.as_str()) { 7 } else { 1 }, 8))
                .cloned()
                .collect();
            unit.tech = rng.random_ratio(1, 4).then(|| any(rng, &keys)).into_iter().collect();
            unit.cost = amounts(rng, 100.0);
            unit.economy = Economy {
                built_by,
                build_time: between(rng, 0.0625, 6.0),
                build_rate: between(rng, 0.5, 4.0),
                spot: (unit.is_structure() && rng.random()).then(|| any(rng, Resource::VARIANTS)),
                income: amounts(rng, if unit.is_structure() { 60.0 } else { 10.0 }),
                storage: amounts(rng, 300.0),
            };
        }
        *army = groups;
    }
    scenario
}

fn thresholds(rng: &mut impl Rng, most: usize) -> Vec<Threshold> {
    let threshold = |rng: &mut _| {
        let reading = any(rng, &Vec::from_iter(Reading::all()));
        let value =
            Fixed::whole(RngExt::random_range(rng, 0..if matches!(reading, Reading::Threat(_)) { 8 } else { 100 }));
        Threshold { reading, operator: any(rng, Operator::VARIANTS), value }
    };
    (0..rng.random_range(0..=most)).map(|_| threshold(rng)).collect()
}

/// A table in which every field of most of a side's entries is random.
pub fn build_table(rng: &mut impl Rng, scenario: &Scenario, side: Side) -> BuildTable {
    let mut table = BuildTable {
        wave_value: between(rng, 0.0, 1000.0),
        defense_radius: between(rng, 0.0, 30.0),
        ..BuildTable::default()
    };
    for mood in table.moods.values_mut().step_by(2) {
        *mood = thresholds(rng, limits::THRESHOLDS);
    }
    for unit in scenario.groups(side).iter().map(|group| &scenario.roster.units[&group.units[0]]) {
        let condition = |rng: &mut _| {
            let mut moods = table.moods.keys().cloned().sample(rng, 2);
            MoodCondition { excluded: moods.split_off(RngExt::random_range(rng, 0..=1)), required: moods }
        };
        let [expected_mass_use, expected_energy_use] =
            [(); 2].map(|()| rng.random_bool(0.75).then(|| amounts(rng, 20.0).gas));
        let entry = BuildEntry {
            weight: ByMarker([(); 4].map(|()| between(rng, -1.0, 5.0).max(Fixed::ZERO))),
            max_distance: ByMarker([(); 4].map(|()| between(rng, 0.0, 60.0))),
            limit: rng.random_ratio(1, 3).then(|| rng.random_range(0..6)),
            moods: (0..rng.random_range(0..=limits::MOOD_CONDITIONS)).map(|_| condition(rng)).collect(),
            special: if rng.random_ratio(1, 4) { thresholds(rng, limits::THRESHOLDS) } else { Vec::new() },
            special_placement: unit
                .economy
                .spot
                .or((unit.is_structure() && rng.random_ratio(1, 4)).then_some(Resource::Energy)),
            special_placement_look_distance: between(rng, 0.0, 80.0),
            expected_mass_use,
            expected_energy_use,
            minimum_separation: between(rng, -12.0, 12.0).max(Fixed::ZERO),
        };
        if rng.random_ratio(9, 10) {
            table.units.insert(unit.name.clone(), Arc::new(entry));
        }
    }
    table
}
