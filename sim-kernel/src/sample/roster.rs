//! Units such as a map maker might make, at times with figures near the limits.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use strum::VariantArray;

use super::{any, between};
use crate::roster::*;
use crate::{Fixed, limits};

/// A unit with plain weapons.
pub(super) fn plain_unit(rng: &mut impl Rng, name: String, attributes: &[String]) -> UnitType {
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
            sight: Fixed::whole(any(rng, &[2, 9, 9, 32])),
            flying: rng.random_ratio(1, 4),
            planes: rng.random_ratio(1, 4).then(|| Plane::VARIANTS.to_vec()),
            attributes: attributes.sample(rng, 3).cloned().collect(),
            traits: Mark::VARIANTS.sample(rng, 2).copied().collect(),
            attack_priority: Fixed::whole(rng.random_range(10..=30)),
            value: Some(between(rng, 1.0, 500.0 * scale)),
            energy: Energy { start: Fixed::ZERO, max: Fixed::whole(any(rng, &[0, 20])), regen: Fixed::ONE },
            weapons: (1..=rng.random_range(1..=2)).map(|number| plain_weapon(rng, number, scale, attributes)).collect(),
            ..UnitType::default()
        };
        if unit.missiles_in_flight() <= limits::MISSILES {
            return unit;
        }
    }
}

fn plain_weapon(rng: &mut impl Rng, number: u32, scale: f64, attributes: &[String]) -> Weapon {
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

/// Gives a unit some of everything beyond plain weapons, and adds its abilities to the roster.
/// `offspring` is a plain unit for it to summon or merge into.
pub(super) fn enrich(rng: &mut impl Rng, unit: &mut UnitType, roster: &mut Roster, offspring: &str) {
    unit.cloaked = rng.random_ratio(1, 6);
    unit.strides = rng.random_ratio(1, 8);
    unit.detection = Fixed::whole(any(rng, &[0, 3, 11]));
    unit.energy = Energy { start: Fixed::whole(60), max: Fixed::whole(100), regen: between(rng, 0.0, 8.0) };
    for weapon in &mut unit.weapons {
        weapon.min_range = Fixed::whole(any(rng, &[0, 0, 2])).min(weapon.range);
        weapon.suicide = rng.random_ratio(1, 8);
        weapon.status = rng.random_ratio(1, 5).then(|| status(rng));
        match rng.random_range(0..4) {
            0 => {
                weapon.bounce = Some(Bounce {
                    damage: vec![Fixed::whole(4); rng.random_range(1..=3)],
                    radius: between(rng, 0.0, 5.0),
                })
            }
            1 | 2 => (weapon.splash, weapon.death_burst) = (Some(area(rng)), rng.random()),
            _ => {}
        }
    }
    let first = &mut unit.weapons[0];
    match rng.random_range(0..4) {
        0 if first.splash.is_none() && first.bounce.is_none() => {
            first.summon = Some(Summon { unit: offspring.to_owned(), lifetime: between(rng, 0.0625, 4.0) });
        }
        1 => unit.merge = Some(Merge { unit: offspring.to_owned(), time: Fixed::whole(2) }),
        _ => {}
    }
    if rng.random_ratio(1, 8) {
        unit.weapons.clear();
    }
    for number in 0..rng.random_range(0..=limits::ABILITIES) {
        let name = format!("{}Spell{number}", unit.name);
        let ability = Ability { game_id: name.clone(), name, ..ability(rng) };
        unit.abilities.push(ability.name.clone());
        roster.abilities.insert(ability.name.clone(), ability);
    }
}

/// Zero half of the time, and otherwise up to `most`.
fn perhaps(rng: &mut impl Rng, most: f64) -> Fixed {
    between(rng, -most, most).max(Fixed::ZERO)
}

fn ability(rng: &mut impl Rng) -> Ability {
    let mut ability = Ability {
        target: any(rng, Target::VARIANTS),
        energy: perhaps(rng, 50.0),
        health: perhaps(rng, 10.0),
        cooldown: perhaps(rng, 5.0),
        range: between(rng, 1.0, 10.0),
        min_range: perhaps(rng, 1.0),
        min_scan_range: perhaps(rng, 12.0),
        pulses: 1,
        period: between(rng, 0.0625, 1.0),
        damage: perhaps(rng, 30.0),
        armor_applies: rng.random(),
        heal: perhaps(rng, 20.0),
        drain_shields: perhaps(rng, 30.0),
        drain_energy: perhaps(rng, 30.0),
        damage_per_energy: perhaps(rng, 4.0),
        area: rng.random_bool(0.5).then(|| area(rng)),
        status: rng.random_ratio(1, 3).then(|| status(rng)),
        ..Ability::default()
    };
    if ability.target != Target::Caster {
        (ability.cast_time, ability.interruptible) = (perhaps(rng, 1.0), rng.random());
        match rng.random_range(0..3) {
            0 => (ability.channel, ability.upkeep) = (between(rng, 0.1, 4.0), perhaps(rng, 20.0)),
            1 => ability.missile_speed = between(rng, 1.0, 20.0),
            _ => {}
        }
    }
    if ability.area.is_some() && ability.channel == Fixed::ZERO {
        ability.pulses = rng.random_range(1..=5);
    }
    ability
}

fn area(rng: &mut impl Rng) -> Area {
    let width = Fixed::nearest(any(rng, &[0.15, 1.0, 1.0, 5.0]));
    Area {
        shape: any(rng, Shape::VARIANTS),
        centre: any(rng, Centre::VARIANTS),
        rings: (1..=rng.random_range(1..=3)).map(|ring| [width * ring, between(rng, 0.0, 1.0)]).collect(),
        span: [between(rng, -4.0, 0.0), between(rng, 0.0, 16.0)],
        arc: between(rng, 1.0, 180.0),
        planes: rng.random_bool(0.5).then(|| vec![any(rng, Plane::VARIANTS)]),
        spares: Vec::new(),
        friendly_fire: rng.random(),
    }
}

/// One of a few, since a scenario can have only so many.
fn status(rng: &mut impl Rng) -> Status {
    let [quarter, half, two, four] = [0.25, 0.5, 2.0, 4.0].map(Fixed::nearest);
    let plain = Status { duration: two, period: quarter, ..Status::default() };
    let statuses = [
        Status { speed: Fixed::ZERO, damage: two, reveals: true, ..plain.clone() },
        Status { speed: four, attack_rate: four, ..plain.clone() },
        Status { speed: two, attack_rate: two, ends_on_attack: true, ..plain.clone() },
        Status { speed: half, attack_rate: quarter, heal: two, ..plain.clone() },
        Status { duration: half, stuns: true, ..plain.clone() },
        Status { duration: Fixed::ONE, lifts: true, ..plain },
    ];
    any(rng, &statuses)
}
