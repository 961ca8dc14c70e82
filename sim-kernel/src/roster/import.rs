//! Turning a dump of the game's data, in sc2-techtree's `data.json` format, into a roster.
//!
//! A dump has no splash, wind-ups, missiles, regeneration, cloak or usable abilities, and lacks some weapons
//! altogether. All of that is kept from a roster that is already known.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Plane, Roster, UnitType, Weapon};
use crate::input::{InputError, Result, Source, to_toml};
use crate::{Fixed, limits, names};

/// A dump with bodies leaves out the pools and the detection that a unit lacks. A bot's has no bodies at all.
/// Anything else that is missing stays as it is known.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct DumpedUnit {
    name: String,
    max_health: Option<f64>,
    max_shield: f64,
    armor: Option<f64>,
    speed: Option<f64>,
    sight: Option<f64>,
    radius: f64,
    max_energy: f64,
    start_energy: f64,
    detection_range: f64,
    minerals: Option<f64>,
    gas: Option<f64>,
    is_flying: bool,
    attributes: Option<Vec<String>>,
    weapons: Vec<DumpedWeapon>,
}

#[derive(Deserialize)]
struct DumpedWeapon {
    target_type: TargetType,
    damage_per_hit: f64,
    attacks: u32,
    range: f64,
    cooldown: f64,
    #[serde(default)]
    bonuses: Vec<DumpedBonus>,
}

#[derive(Clone, Copy, Deserialize)]
enum TargetType {
    Ground,
    Air,
    Any,
}

#[derive(Deserialize)]
struct DumpedBonus {
    against: String,
    damage: f64,
}

/// A roster made from a dump, and how it differs from the known one.
#[derive(Debug, Default, Serialize)]
pub struct RosterImport {
    /// The roster's file, which needs no other.
    #[serde(skip)]
    pub text: String,
    /// Its unit types.
    pub units: usize,
    /// For each known unit that differs: each field, before and after.
    pub changed: BTreeMap<String, Vec<String>>,
    /// For each unit that is not whole: what it lacks.
    pub incomplete: BTreeMap<String, String>,
}

pub(crate) fn import_units(
    units: &[DumpedUnit],
    source: &Source,
    known: &Roster,
    patch: Option<&str>,
) -> Result<RosterImport> {
    if units.is_empty() {
        return Err(InputError::new("this dump has no units").help("its `Unit` list is empty").at(source.name()));
    }
    let patch = patch.map_or_else(|| "an unnamed patch".to_owned(), str::to_owned);
    let mut roster = Roster { name: format!("{} (imported)", source.name()), patch, ..known.clone() };
    let mut import = RosterImport::default();
    for key in known.units.keys().filter(|key| !units.iter().any(|dumped| names::same(&dumped.name, key))) {
        import.incomplete.insert(key.clone(), format!("not in the dump, so kept from {}", known.name));
    }
    for dumped in units {
        let old = known.unit(&dumped.name).ok();
        if !dumped.max_health.map_or(old.is_some(), |health| health > 0.0 && dumped.radius > 0.0) {
            import.incomplete.insert(dumped.name.clone(), "left out, since the dump has no body for it".to_owned());
            continue;
        }
        let mut unit = old.cloned().unwrap_or_else(|| UnitType::new(&dumped.name));
        update_body(&mut unit, dumped);
        let mut lacks = update_weapons(&mut unit, dumped);
        match old {
            Some(old) => import.changed.extend(
                Some(differences(old, &unit)).filter(|all| !all.is_empty()).map(|all| (unit.name.clone(), all)),
            ),
            None if unit.weapons.is_empty() => lacks = Some("whatever weapon, ability, regeneration or cloak it has"),
            None => lacks = Some("its weapon's wind-up, missile and splash, and any ability, regeneration or cloak"),
        }
        if let Some(lacks) = lacks {
            unit.note = format!("{} The dump does not give {lacks}.", unit.note).trim().to_owned();
            import.incomplete.insert(unit.name.clone(), format!("the dump does not give {lacks}"));
        }
        let bonuses = unit.weapons.iter().flat_map(|weapon| weapon.bonus.keys());
        for attribute in unit.attributes.iter().chain(bonuses) {
            if !roster.attributes.contains(attribute) {
                roster.attributes.push(attribute.clone());
            }
        }
        roster.units.insert(unit.name.clone(), unit);
    }
    (import.text, import.units) = (to_toml(&roster), roster.units.len());
    // The reader holds the dump's figures to the limits.
    let label = format!("the roster made from {}", source.name());
    Source::text(&label, &import.text)
        .read(Roster::read)
        .map_err(|error| error.also("the dump has a figure that a roster cannot hold"))?;
    Ok(import)
}

fn update_body(unit: &mut UnitType, dumped: &DumpedUnit) {
    let of_body = |figure| dumped.max_health.and(Some(figure));
    let fields = [
        (&mut unit.health, dumped.max_health),
        (&mut unit.shields, of_body(dumped.max_shield)),
        (&mut unit.radius, of_body(dumped.radius)),
        (&mut unit.energy.max, of_body(dumped.max_energy)),
        (&mut unit.energy.start, of_body(dumped.start_energy.min(dumped.max_energy))),
        (&mut unit.detection, of_body(dumped.detection_range)),
        (&mut unit.sight, dumped.sight.map(|sight| sight.max(*limits::SIGHT.start()))),
        (&mut unit.armor, dumped.armor),
        (&mut unit.speed, dumped.speed),
        (&mut unit.cost.minerals, dumped.minerals),
        (&mut unit.cost.gas, dumped.gas),
    ];
    fields.into_iter().for_each(|(field, figure)| *field = figure.map_or(*field, Fixed::nearest));
    unit.flying = dumped.max_health.map_or(unit.flying, |_| dumped.is_flying);
    if let Some(attributes) = dumped.attributes.as_ref().filter(|attributes| !same_set(&unit.attributes, attributes)) {
        unit.attributes.clone_from(attributes);
    }
}

fn same_set<T: PartialEq>(one: &[T], other: &[T]) -> bool {
    one.iter().all(|item| other.contains(item)) && other.iter().all(|item| one.contains(item))
}

/// Each dumped weapon changes the known one that shares a plane with it. Returns what a new weapon lacks.
fn update_weapons(unit: &mut UnitType, dumped: &DumpedUnit) -> Option<&'static str> {
    if dumped.weapons.is_empty() {
        return (!unit.weapons.is_empty()).then_some("its weapons, so the known ones are kept");
    }
    let (mut known, mut lacks) = (std::mem::take(&mut unit.weapons), None);
    for (new, number) in dumped.weapons.iter().zip(1..) {
        let targets = match new.target_type {
            TargetType::Ground => vec![Plane::Ground],
            TargetType::Air => vec![Plane::Air],
            TargetType::Any => Plane::VARIANTS.to_vec(),
        };
        let mut weapon = match known.iter().position(|old| old.targets.iter().any(|plane| targets.contains(plane))) {
            Some(index) => known.remove(index),
            None => {
                lacks = Some("its new weapon's wind-up, missile and splash");
                Weapon { name: format!("Weapon{number}"), ..Weapon::default() }
            }
        };
        if weapon.attacks != new.attacks {
            (weapon.attacks, weapon.hit_times) = (new.attacks, Vec::new());
        }
        // An acquire range is set just beyond the range, so it moves with it.
        if weapon.min_scan_range > Weapon::default().min_scan_range
            && weapon.min_scan_range <= weapon.range + Fixed::ONE
        {
            weapon.min_scan_range = weapon.min_scan_range + Fixed::nearest(new.range) - weapon.range;
        }
        [weapon.damage, weapon.range, weapon.cooldown] =
            [new.damage_per_hit, new.range, new.cooldown].map(Fixed::nearest);
        weapon.bonus = new.bonuses.iter().map(|bonus| (bonus.against.clone(), Fixed::nearest(bonus.damage))).collect();
        unit.weapons.push(Weapon { targets, ..weapon });
    }
    lacks
}

/// Each field that differs, as `path: old -> new`.
fn differences(old: &UnitType, new: &UnitType) -> Vec<String> {
    let [old, new] = [old, new].map(|unit| {
        let mut fields = BTreeMap::new();
        flatten(String::new(), serde_json::to_value(unit).expect("a unit is plain data"), &mut fields);
        fields
    });
    let show = |fields: &BTreeMap<String, String>, path| fields.get(path).cloned().unwrap_or_else(|| "none".to_owned());
    let paths: std::collections::BTreeSet<_> =
        old.keys().chain(new.keys()).filter(|&path| old.get(path) != new.get(path)).collect();
    paths.into_iter().map(|path| format!("{}: {} -> {}", &path[1..], show(&old, path), show(&new, path))).collect()
}

/// Weapons are told apart by name, so that their order does not count as a change.
fn flatten(path: String, value: serde_json::Value, fields: &mut BTreeMap<String, String>) {
    match value {
        serde_json::Value::Object(table) => {
            table.into_iter().for_each(|(key, value)| flatten(format!("{path}.{key}"), value, fields))
        }
        serde_json::Value::Array(weapons) if path == ".weapons" => {
            for weapon in weapons {
                flatten(format!(".{}", weapon["name"].as_str().unwrap_or_default()), weapon, fields);
            }
        }
        value => drop(fields.insert(path, value.to_string())),
    }
}
