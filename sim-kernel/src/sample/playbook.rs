//! Random playbooks, drawn from the whole vocabulary.

use std::sync::Arc;

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};
use strum::VariantArray;

use super::{any, between, build_table};
use crate::control::*;
use crate::roster::{Level, Roster, Target, UnitType};
use crate::scenario::Side;
use crate::{Arena, Fixed, limits};

/// A playbook with a random profile for each of one side's attacks, and for some single weapons and abilities.
/// In a match it has a build table.
pub fn playbook(rng: &mut impl Rng, arena: &Arena, side: Side) -> Playbook {
    let mut playbook = Playbook::default();
    for troop in arena.muster(side).fielded() {
        let (unit, entry) = (&troop.unit, troop.entry());
        playbook.spawners.extend(troop.role.name.clone());
        playbook.set(entry, ATTACK_SLOT, profile(rng, arena, side.enemy(), unit));
        if let [_, second] = &unit.weapons[..]
            && rng.random()
        {
            playbook.set(entry, &second.name, profile(rng, arena, side.enemy(), unit));
        }
        for ability in troop.abilities.iter().filter(|ability| ability.target != Target::Caster) {
            if rng.random() {
                let candidates = if ability.target == Target::Enemy { side.enemy() } else { side };
                playbook.set(entry, &ability.name, profile(rng, arena, candidates, unit).toward(ability.allegiance()));
            }
        }
    }
    // The stock tables make long matches of the built-in scenario, and nothing of an invented one.
    playbook.build = arena.scenario().terms.map(|_| match any(rng, BuildTable::stock()) {
        (_, stock) if *arena.scenario().roster == *Roster::standard() && rng.random_ratio(3, 4) => stock,
        _ => Arc::new(build_table(rng, arena.scenario(), side)),
    });
    playbook
}

/// Random skills and scouting. Units kite only if allowed to.
pub fn settings(rng: &mut impl Rng, may_kite: bool) -> Settings {
    let mut settings = Settings::default();
    let most = [100, 100, 400, 250, 2, if may_kite { 4 } else { 0 }];
    for (setting, most) in Part::Skills.settings().zip(most) {
        settings[setting] = Fixed::whole(rng.random_range(0..=most) * i64::from(rng.random_ratio(3, 4)));
    }
    for setting in Part::Scouting.settings() {
        settings[setting] = match (setting, setting.path()) {
            _ if rng.random_ratio(1, 3) => setting.usual(),
            _ if setting.is_level() => {
                Level::VARIANTS.get(rng.random_range(0..10)).map_or(NEVER, |&level| level.into())
            }
            (Setting::SacrificeHeat, _) => between(rng, 0.0, 100.0),
            (Setting::HighRatio, _) | (_, ["weights", _]) => between(rng, -1.0, 4.0).max(Fixed::ZERO),
            _ => Fixed::whole(rng.random_range(0..=6)),
        };
    }
    settings
}

/// A profile with up to the most validators, which speak of one side's units.
pub fn profile(rng: &mut impl Rng, arena: &Arena, candidates: Side, caster: &UnitType) -> Profile {
    let validators = (0..rng.random_range(0..=limits::VALIDATORS)).map(|_| {
        let candidate = arena.muster(candidates).troops.iter().choose(rng).expect("a side has troops");
        validator(rng, &arena.scenario().roster, Pair::new(&candidate.unit, caster))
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
        retaliate: rng.random_ratio(1, 4),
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
