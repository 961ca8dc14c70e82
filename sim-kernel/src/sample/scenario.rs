//! Random scenarios.

use std::sync::Arc;

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};
use strum::VariantArray;

use super::economy::as_match;
use super::mission::under_fog;
use super::roster::{enrich, plain_unit};
use super::{any, between};
use crate::roster::Roster;
use crate::scenario::*;
use crate::{Fixed, limits};

const INVENTED_UNITS: usize = 12;

/// How much of the rules a random scenario may use. The simulator has a leaner path for the plain ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Richness {
    /// Plain weapons on open ground.
    Plain,
    /// Also splash, abilities, cloak, upgrades, walls, waves, bases and random armies.
    Rich,
    /// Also fog, towns, schedules and scouts.
    Fogged,
    /// In place of waves and schedules, an economy and builders.
    Match,
}

/// A scenario with up to `units_a_side` in each army, from the standard roster and invented units.
pub fn scenario(rng: &mut impl Rng, units_a_side: u32, richness: Richness) -> Scenario {
    if richness == Richness::Match {
        let mission = self::scenario(rng, units_a_side, Richness::Fogged);
        return as_match(rng, mission);
    }
    if richness == Richness::Fogged {
        let battle = self::scenario(rng, units_a_side, Richness::Rich);
        return under_fog(rng, battle);
    }
    let size = any(rng, &[[32, 32], [32, 32], [80, 20], [14, 12], [256, 256]]);
    let mut scenario = Scenario {
        name: format!("random {richness:?} {units_a_side}v{units_a_side}").to_lowercase(),
        mission: Mission::Battle,
        size,
        time_limit: between(rng, 15.0, 45.0),
        scan_period: any(rng, &[4, 4, 4, 1, 3, 8]),
        terms: None,
        terrain: None,
        upgrades: Upgrades::default(),
        ours: Vec::new(),
        theirs: Vec::new(),
        roster: Arc::new(roster(rng, richness)),
    };
    [scenario.ours, scenario.theirs] =
        [-1.0, 1.0].map(|direction| army(rng, &scenario, direction, units_a_side, richness));
    if richness == Richness::Rich {
        let [ours, theirs] = [(); 2].map(|()| upgrades(rng, &scenario.roster));
        scenario.upgrades = Upgrades { ours, theirs };
        scenario.terrain = rng.random_bool(if size[0] < 256 { 0.5 } else { 0.1 }).then(|| terrain(rng, &scenario));
    }
    scenario
}

fn roster(rng: &mut impl Rng, richness: Richness) -> Roster {
    let mut roster = Roster::clone(&Roster::standard());
    if richness == Richness::Plain {
        roster.units.retain(|_, unit| {
            let mut weapons = unit.weapons.iter();
            let has_extras =
                weapons.any(|weapon| weapon.splash.is_some() || weapon.bounce.is_some() || weapon.summon.is_some());
            unit.abilities.is_empty() && !unit.cloaked && !has_extras
        });
        roster.upgrades.values_mut().for_each(Vec::clear);
    }
    for index in 0..INVENTED_UNITS * if richness == Richness::Rich { 4 } else { 1 } {
        let mut unit = plain_unit(rng, format!("Invented{index}"), &roster.attributes);
        if index >= INVENTED_UNITS {
            enrich(rng, &mut unit, &mut roster, &format!("Invented{}", index % INVENTED_UNITS));
        }
        roster.units.insert(unit.name.clone(), unit);
    }
    roster
}

fn upgrades(rng: &mut impl Rng, roster: &Roster) -> Vec<OneOf> {
    let set = ["Stimpack", "Charge", "ConcussiveShells"].map(|name| OneOf(vec![name.to_owned()]));
    let drawn = OneOf(roster.upgrades.keys().cloned().sample(rng, 2));
    set.into_iter().chain([drawn]).collect()
}

/// Scattered blocks of wall, which spare the starting points.
fn terrain(rng: &mut impl Rng, scenario: &Scenario) -> Terrain {
    let [width, height] = scenario.size.map(|cells| cells as usize);
    let mut walls = vec![false; width * height];
    for _ in 0..walls.len() / 40 {
        let (corner, [across, up]) = (rng.random_range(0..walls.len()), any(rng, &[[1, 1], [1, 5], [4, 1], [2, 2]]));
        (0..across * up)
            .for_each(|cell| walls[(corner + cell / across * width + cell % across) % (width * height)] = true);
    }
    for group in scenario.ours.iter().chain(&scenario.theirs) {
        let Place::Point(point) = group.at else { continue };
        let [x, y] = point.map(|cells| (cells.steps() / crate::STEPS_PER_CELL) as usize);
        walls[y.min(height - 1) * width + x.min(width - 1)] = false;
    }
    Terrain { walls, ..Terrain::open(scenario.size) }
}

fn army(rng: &mut impl Rng, scenario: &Scenario, direction: f64, units: u32, richness: Richness) -> Vec<Group> {
    let mut groups = Vec::new();
    let mut left = units;
    while left > 0 {
        let most = rng.random_range(units.div_ceil(8).min(left)..=units.div_ceil(2).min(left));
        let unit = scenario.roster.units.values().choose(rng).expect("the roster has units");
        let mut group = Group::new(&unit.name, Place::Point(point(rng, scenario, direction)));
        group.role.name = rng.random_ratio(1, 4).then(|| format!("spawner {}", groups.len()));
        if rng.random_ratio(1, 4) {
            group.role.order = any(rng, Order::VARIANTS);
            group.health = Some(between(rng, 1.0, unit.health.exact()));
            group.shields = Some(between(rng, 0.0, unit.shields.exact()));
            group.energy = Some(between(rng, 0.0, unit.energy.max.exact()));
        } else if richness == Richness::Rich {
            give_role(rng, scenario, -direction, &mut group);
        }
        // Reserves count toward the army's size only where it nears the limit.
        let places = if units > 16 { scenario.places(&Group { budget: None, ..group.clone() }) as u32 } else { 1 };
        let room = limits::UNITS_A_SIDE - groups.iter().map(|group| scenario.places(group)).sum::<usize>();
        let most = most / places;
        let is_exact = units == limits::UNITS_A_SIDE as u32 || group.budget.is_some();
        group.count = [if is_exact { most } else { rng.random_range(most.min(1)..=most) }, most];
        if most > 0 && scenario.places(&Group { budget: None, ..group.clone() }) <= room {
            left -= most * places;
            groups.push(group);
        } else if room == 0 {
            break;
        }
    }
    groups
}

fn give_role(rng: &mut impl Rng, scenario: &Scenario, enemy_direction: f64, group: &mut Group) {
    let roster = &scenario.roster;
    group.energy = Some(roster.units[&group.units[0]].energy.max);
    group.role.to = rng.random_ratio(1, 4).then(|| point(rng, scenario, enemy_direction));
    match rng.random_range(0..8) {
        0 => group.role.base = true,
        1 | 2 => {
            let count = rng.random_bool(0.5).then(|| rng.random_range(1..=4));
            group.role.waves = Some(Waves { every: between(rng, 1.0, 8.0), count, limit: rng.random_range(1..=2) });
        }
        3 => {
            let price = roster.units[&group.units[0]].whole_worth();
            group.units.extend(roster.units.keys().filter(|&key| *key != group.units[0]).cloned().sample(rng, 2));
            group.budget = Some([price, price + 2000]);
        }
        _ => {}
    }
}

/// A point on one half of the map. A few lie in a corner, to meet the border and the longest distances.
fn point(rng: &mut impl Rng, scenario: &Scenario, direction: f64) -> [Fixed; 2] {
    let near = [between(rng, 1.0, 9.0).exact(), between(rng, -4.0, 4.0).exact()];
    let spread = if rng.random_ratio(1, 10) { [256.0; 2] } else { near };
    [0, 1].map(|axis| {
        let side = f64::from(scenario.size[axis]);
        Fixed::nearest((side / 2.0 + direction * spread[axis]).clamp(0.0, side))
    })
}
