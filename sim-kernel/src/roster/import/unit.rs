//! One unit of a dump.

use strum::VariantArray;

use crate::input::{Result, Table, Value};
use crate::limits::{self, Bounds};
use crate::roster::{Plane, Roster, UnitType, Weapon};
use crate::{Fixed, names};

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "name", "max_health", "max_shield", "armor", "speed", "sight", "radius", "max_energy", "start_energy",
    "detection_range", "minerals", "gas", "is_flying", "attributes", "weapons",
];
const WEAPON_KEYS: &[&str] = &["target_type", "damage_per_hit", "attacks", "range", "cooldown", "bonuses"];

/// A unit that is left out is not held to a roster's limits.
const ANY_FIGURE: Bounds = 0.0..=1e9;

/// A dump with bodies leaves out the pools and the detection that a unit lacks. A bot's has no bodies at all.
/// Anything else that is missing stays as it is known.
pub(super) struct DumpedUnit<'a> {
    pub name: &'a str,
    pub whole: Value<'a>,
    table: Table<'a>,
}

impl<'a> DumpedUnit<'a> {
    pub fn read(whole: Value<'a>) -> Result<Self> {
        let table = whole.fields(KEYS)?;
        Ok(Self { name: table.require("name")?.text()?, whole, table })
    }

    /// Its name, which must be able to serve as a key.
    pub fn new_name(&self) -> Result<String> {
        self.table.require("name")?.name()
    }

    /// Whether it has health and a radius, unless the dump does not say.
    pub fn has_body(&self) -> Result<Option<bool>> {
        let is_positive = |key| self.table.read(key, |figure| Ok(figure.number(ANY_FIGURE)? > Fixed::ZERO));
        let has_radius = is_positive("radius")?.unwrap_or(false);
        Ok(is_positive("max_health")?.map(|has_health| has_health && has_radius))
    }

    /// New attributes are added to `roster`.
    pub fn update_body(&self, unit: &mut UnitType, roster: &mut Roster) -> Result<()> {
        let table = &self.table;
        if table.get("max_health").is_some() {
            [unit.shields, unit.energy.max, unit.energy.start, unit.detection] = [Fixed::ZERO; 4];
            table.update_numbers([
                ("max_health", &mut unit.health, limits::HEALTH),
                ("max_shield", &mut unit.shields, limits::POOL),
                ("radius", &mut unit.radius, limits::RADIUS),
                ("max_energy", &mut unit.energy.max, limits::POOL),
                ("start_energy", &mut unit.energy.start, ANY_FIGURE),
                ("detection_range", &mut unit.detection, limits::RANGE),
            ])?;
            unit.energy.start = unit.energy.start.min(unit.energy.max);
            unit.flying = table.read("is_flying", Value::truth)?.unwrap_or(false);
        }
        table.update_numbers([
            ("sight", &mut unit.sight, 0.0..=*limits::SIGHT.end()),
            ("armor", &mut unit.armor, limits::DAMAGE),
            ("speed", &mut unit.speed, limits::SPEED),
            ("minerals", &mut unit.cost.minerals, limits::COST),
            ("gas", &mut unit.cost.gas, limits::COST),
        ])?;
        unit.sight = unit.sight.within(limits::SIGHT);
        let attributes =
            table.read("attributes", |list| list.list(limits::ATTRIBUTES, |name| roster.read_attribute(name)))?;
        if let Some(attributes) = attributes.filter(|attributes| !same_set(&unit.attributes, attributes)) {
            unit.attributes = attributes;
        }
        Ok(())
    }

    /// Each dumped weapon changes the known one that shares a plane with it. Returns what the dump lacks.
    pub fn update_weapons(&self, unit: &mut UnitType, roster: &mut Roster) -> Result<Option<&'static str>> {
        let tables = self.table.read("weapons", |list| list.list(limits::WEAPONS, |item| item.fields(WEAPON_KEYS)))?;
        let Some(tables) = tables.filter(|tables| !tables.is_empty()) else {
            return Ok((!unit.weapons.is_empty()).then_some("its weapons, so the known ones are kept"));
        };
        let (mut known, mut lacks) = (std::mem::take(&mut unit.weapons), None);
        for (table, number) in tables.iter().zip(1..) {
            let targets = table.require("target_type")?.parsed(parse_targets)?;
            let overlaps = |old: &Weapon| old.targets.iter().any(|plane| targets.contains(plane));
            let mut weapon = match known.iter().position(overlaps) {
                Some(index) => known.remove(index),
                None => {
                    lacks = Some("its new weapon's wind-up, missile and splash");
                    Weapon { name: format!("Weapon{number}"), ..Weapon::default() }
                }
            };
            update_weapon(&mut weapon, table, roster)?;
            unit.weapons.push(Weapon { targets, ..weapon });
        }
        unit.check_missiles().map_err(|error| self.whole.blame(error))?;
        Ok(lacks)
    }
}

fn same_set<T: PartialEq>(one: &[T], other: &[T]) -> bool {
    one.iter().all(|item| other.contains(item)) && other.iter().all(|item| one.contains(item))
}

fn parse_targets(typed: &str) -> Result<Vec<Plane>> {
    Ok(match names::choose("target type", typed, ["Ground", "Air", "Any"])? {
        "Ground" => vec![Plane::Ground],
        "Air" => vec![Plane::Air],
        _ => Plane::VARIANTS.to_vec(),
    })
}

fn update_weapon(weapon: &mut Weapon, table: &Table<'_>, roster: &mut Roster) -> Result<()> {
    let attacks = table.require("attacks")?.whole(1..=limits::HITS as u32)?;
    if weapon.attacks != attacks {
        (weapon.attacks, weapon.hit_times) = (attacks, Vec::new());
    }
    let range = table.require("range")?.number(limits::RANGE)?;
    // An acquire range is set just beyond the range, so it moves with it.
    if weapon.min_scan_range > Weapon::default().min_scan_range && weapon.min_scan_range <= weapon.range + Fixed::ONE {
        weapon.min_scan_range = (weapon.min_scan_range + range - weapon.range).within(limits::RANGE);
    }
    weapon.range = range;
    weapon.damage = table.require("damage_per_hit")?.number(limits::DAMAGE)?;
    weapon.cooldown = table.require("cooldown")?.number(limits::COOLDOWN)?;
    let bonus = |value: Value<'_>| {
        let table = value.fields(&["against", "damage"])?;
        Ok((roster.read_attribute(table.require("against")?)?, table.require("damage")?.number(limits::DAMAGE)?))
    };
    let bonuses = table.read("bonuses", |list| list.list(limits::ATTRIBUTES, bonus))?;
    weapon.bonus = bonuses.into_iter().flatten().collect();
    Ok(())
}
