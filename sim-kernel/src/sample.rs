//! Random scenarios and playbooks that reach every corner of the rules, for `verify`, `bench` and tests.

use std::sync::Arc;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};
use strum::VariantArray;

use crate::control::*;
use crate::roster::{Energy, Mark, Plane, Roster, UnitType, Weapon};
use crate::scenario::{Group, Order, Scenario, Side};
use crate::{Fixed, limits};

/// One of `options`, which must not be empty.
pub fn any<T: Clone>(rng: &mut impl Rng, options: &[T]) -> T {
    options.choose(rng).expect("there are options").clone()
}

fn between(rng: &mut impl Rng, low: f64, high: f64) -> Fixed {
    Fixed(rng.random_range(Fixed::nearest(low).0..=Fixed::nearest(high).0))
}

/// A playbook with a random profile for each of one side's groups, and for some single weapons.
pub fn playbook(rng: &mut impl Rng, scenario: &Scenario, side: Side) -> Playbook {
    let mut playbook = Playbook::default();
    for group in scenario.kinds(side) {
        let (unit, entry) = (scenario.unit_type(group), group.name.as_ref().unwrap_or(&group.unit));
        playbook.spawners.extend(group.name.clone());
        playbook.set(entry, ATTACK_SLOT, profile(rng, scenario, side, unit));
        if let [_, second] = &unit.weapons[..]
            && rng.random()
        {
            playbook.set(entry, &second.name, profile(rng, scenario, side, unit));
        }
    }
    playbook
}

/// A profile with up to the most validators, drawn from the whole vocabulary.
pub fn profile(rng: &mut impl Rng, scenario: &Scenario, side: Side, caster: &UnitType) -> Profile {
    let enemies = scenario.groups(side.enemy());
    let validators = (0..rng.random_range(0..=limits::VALIDATORS)).map(|_| {
        let enemy = scenario.unit_type(&any(rng, enemies));
        validator(rng, &scenario.roster, Pair::new(enemy, caster))
    });
    let validators = validators.collect();
    let base = any(rng, RadiusBase::VARIANTS);
    let (least, most) = if base == RadiusBase::Edge { (0.0, 12.0) } else { (-1.0, 3.0) };
    Profile {
        validators,
        scan_radius: ScanRadius { base, offset: if rng.random() { between(rng, least, most) } else { Fixed::ZERO } },
        sort: any(rng, Sort::VARIANTS),
        pick: Pick::all().choose(rng).filter(|_| rng.random()).unwrap_or_default(),
        retarget: any(rng, Retarget::VARIANTS),
    }
}

fn validator(rng: &mut impl Rng, roster: &Roster, pair: Pair<'_>) -> Validator {
    loop {
        let condition = match rng.random_range(0..8) {
            0 if !roster.attributes.is_empty() => Condition::Attribute(any(rng, &roster.attributes)),
            1 => Condition::Unit(pair.unit.name.clone()),
            2 => Condition::Trait(any(rng, Trait::VARIANTS)),
            _ => comparison(rng, pair),
        };
        let validator = Validator { negated: rng.random_ratio(1, 5), ..Validator::enemy(condition) };
        if validator.impossibility().is_none() {
            return validator;
        }
    }
}

fn comparison(rng: &mut impl Rng, pair: Pair<'_>) -> Condition {
    let property = any(rng, Property::VARIANTS);
    let percent = property.has_percent() && rng.random();
    let operand = if rng.random_ratio(1, 4) {
        Operand::Caster(if rng.random() { property } else { any(rng, Property::VARIANTS) })
    } else if percent {
        Operand::Number(Fixed::whole(rng.random_range(0..=20) * 5))
    } else {
        // Thresholds fall on and below the enemy's own figure, so that ties are met too.
        let figure = pair.constant(property).or(property.full(pair.unit)).unwrap_or(Fixed::whole(6));
        let figure = figure.min(Fixed::nearest(*limits::THRESHOLD.end()));
        Operand::Number(if rng.random_ratio(1, 3) {
            figure
        } else {
            Fixed::whole(rng.random_range(0..=figure.exact() as i64))
        })
    };
    Condition::Value { property, operator: any(rng, Operator::VARIANTS), operand, percent }
}

/// A scenario with up to `units_a_side` in each army, from the standard roster and invented units.
pub fn scenario(rng: &mut impl Rng, units_a_side: u32) -> Scenario {
    let mut roster = Roster::clone(&Roster::standard());
    for index in 0..12 {
        let unit = invented_unit(rng, format!("Invented{index}"), &roster.attributes);
        roster.units.insert(unit.name.clone(), unit);
    }
    let size = any(rng, &[[32, 32], [32, 32], [48, 20], [14, 12], [256, 256]]);
    let [ours, theirs] = [-1.0, 1.0].map(|direction| army(rng, &roster, size, direction, units_a_side));
    Scenario {
        name: format!("random {units_a_side}v{units_a_side}"),
        size,
        time_limit: between(rng, 15.0, 45.0),
        scan_period: any(rng, &[4, 4, 4, 1, 3, 8]),
        ours,
        theirs,
        roster: Arc::new(roster),
    }
}

fn army(rng: &mut impl Rng, roster: &Roster, size: [u32; 2], direction: f64, units: u32) -> Vec<Group> {
    let mut groups = Vec::new();
    let mut left = units;
    while left > 0 {
        let most = rng.random_range(units.div_ceil(8).min(left)..=units.div_ceil(2).min(left));
        left -= most;
        let unit = roster.units.values().choose(rng).expect("the roster has units");
        // A few start in a corner, to meet the border and the longest distances.
        let spread = if rng.random_ratio(1, 10) {
            [256.0; 2]
        } else {
            [between(rng, 1.0, 9.0).exact(), between(rng, -4.0, 4.0).exact()]
        };
        let at = [0, 1].map(|axis| {
            let side = f64::from(size[axis]);
            Fixed::nearest((side / 2.0 + direction * spread[axis]).clamp(0.0, side))
        });
        let mut group = Group::new(unit, at);
        group.count = [if units < limits::UNITS_A_SIDE as u32 { rng.random_range(1..=most) } else { most }, most];
        group.name = rng.random_ratio(1, 4).then(|| format!("spawner {}", groups.len()));
        if rng.random_ratio(1, 4) {
            group.order = any(rng, Order::VARIANTS);
            group.health = between(rng, 1.0, unit.health.exact());
            group.shields = between(rng, 0.0, unit.shields.exact());
            group.energy = between(rng, 0.0, unit.energy.max.exact());
        }
        groups.push(group);
    }
    groups
}

/// A unit such as a map maker might make, at times with figures near the limits.
fn invented_unit(rng: &mut impl Rng, name: String, attributes: &[String]) -> UnitType {
    let scale = if rng.random_ratio(1, 6) { 400.0 } else { 1.0 };
    loop {
        let unit = UnitType {
            name: name.clone(),
            game_id: name.clone(),
            health: between(rng, 10.0, 250.0 * scale),
            shields: between(rng, -100.0 * scale, 250.0 * scale).max(Fixed::ZERO),
            armor: between(rng, 0.0, 4.0),
            shield_armor: between(rng, 0.0, 2.0),
            health_regen: between(rng, 0.0, 2.0),
            health_regen_delay: between(rng, 0.0, 2.0),
            shield_regen: between(rng, 0.0, 6.0),
            shield_regen_delay: between(rng, 0.0, 3.0),
            speed: Fixed::nearest(any(rng, &[0.0, 1.0, 2.25, 3.1, 5.0, 16.0])),
            radius: Fixed::nearest(any(rng, &[0.0625, 0.375, 0.5, 0.8, 2.0, 8.0])),
            flying: rng.random_ratio(1, 4),
            planes: rng.random_ratio(1, 4).then(|| Plane::VARIANTS.to_vec()),
            attributes: attributes.sample(rng, 3).cloned().collect(),
            traits: Mark::VARIANTS.sample(rng, 2).copied().collect(),
            attack_priority: Fixed::whole(rng.random_range(10..=30)),
            value: Some(between(rng, 1.0, 500.0 * scale)),
            energy: Energy { start: Fixed::ZERO, max: Fixed::whole(any(rng, &[0, 20])), regen: Fixed::ONE },
            weapons: (1..=rng.random_range(1..=2))
                .map(|number| invented_weapon(rng, number, scale, attributes))
                .collect(),
            ..UnitType::default()
        };
        if unit.missiles_in_flight() <= limits::MISSILES {
            return unit;
        }
    }
}

fn invented_weapon(rng: &mut impl Rng, number: u32, scale: f64, attributes: &[String]) -> Weapon {
    let attacks = any(rng, &[1, 1, 2, 3, limits::HITS as u32]);
    let interval = between(rng, 0.0, 0.2);
    Weapon {
        name: format!("Weapon{number}"),
        targets: any(rng, &[&[Plane::Ground][..], &[Plane::Air], Plane::VARIANTS]).to_vec(),
        damage: between(rng, 0.0, 25.0 * scale),
        bonus: attributes.sample(rng, 2).map(|attribute| (attribute.clone(), Fixed::nearest(5.0 * scale))).collect(),
        armor_applies: rng.random_ratio(3, 4),
        attacks,
        hit_times: (0..attacks).map(|hit| interval * hit).collect(),
        range: Fixed::nearest(any(rng, &[0.0, 0.1, 1.0, 4.0, 7.5, 32.0])),
        range_slop: between(rng, 0.0, 1.5),
        cooldown: between(rng, 0.0625, 2.0),
        damage_point: between(rng, 0.0, 0.5),
        missile_speed: Fixed::whole(any(rng, &[0, 0, 6, 20])),
        ..Weapon::default()
    }
}
