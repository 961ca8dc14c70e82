//! A unit's `weapons`.

use super::effects::{read_area, read_missile_speed, read_status, update_part};
use super::{Keys, read_planes};
use crate::control::ATTACK_SLOT;
use crate::input::{Result, Table, Value};
use crate::roster::{Bounce, Summon, UnitType, Versus, Weapon};
use crate::{Fixed, limits, names};

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "name", "game_id", "targets", "damage", "bonus", "versus", "armor_applies", "attacks", "hit_times", "range",
    "min_range", "range_slop", "min_scan_range", "cooldown", "damage_point", "random_delay", "missile_speed", "suicide",
    "death_burst", "splash", "bounce", "summon", "status",
];

/// `weapons` replaces the list; `weapon` changes the one that it names, or else the first.
pub(super) fn update_weapons(unit: &mut UnitType, table: &Table<'_>, keys: &Keys) -> Result<()> {
    if let Some(list) = table.get("weapons") {
        let mut taken = Vec::new();
        unit.weapons = list.list(limits::WEAPONS, |entry| {
            let table = entry.table(KEYS)?;
            let name = weapon_name(entry, &taken, keys)?;
            taken.push(name.clone());
            let mut weapon = match unit.weapons.iter().find(|old| names::same(&old.name, &name)) {
                Some(old) => old.clone(),
                None => new_weapon(name, &table)?,
            };
            update_weapon(&mut weapon, entry, keys)?;
            Ok(weapon)
        })?;
    }
    let Some(entry) = table.get("weapon") else { return Ok(()) };
    let table = entry.table(KEYS)?;
    if unit.weapons.is_empty() {
        unit.weapons.push(new_weapon(weapon_name(entry, &[], keys)?, &table)?);
    }
    let known: Vec<_> = unit.weapons.iter().map(|weapon| weapon.name.clone()).collect();
    let name = table.read("name", |name| name.parsed(|typed| names::choose("weapon", typed, &known)))?;
    let index = known.iter().position(|known| Some(known) == name).unwrap_or(0);
    update_weapon(&mut unit.weapons[index], entry, keys)
}

/// A weapon's name is its slot in a playbook, so it must differ from the unit's other slots.
fn weapon_name(entry: Value<'_>, earlier: &[String], keys: &Keys) -> Result<String> {
    let name = entry.table(KEYS)?.read("name", Value::name)?.unwrap_or_else(|| format!("Weapon{}", earlier.len() + 1));
    if names::same(&name, ATTACK_SLOT) || names::find(&name, earlier.iter().chain(&keys.abilities)).is_some() {
        return Err(entry.error(format!("the weapon name `{name}` is taken"), "choose another `name`"));
    }
    Ok(name)
}

fn update_weapon(weapon: &mut Weapon, entry: Value<'_>, keys: &Keys) -> Result<()> {
    let table = entry.table(KEYS)?;
    table.update_numbers([
        ("damage", &mut weapon.damage, limits::DAMAGE),
        ("range", &mut weapon.range, limits::RANGE),
        ("min_range", &mut weapon.min_range, limits::RANGE),
        ("range_slop", &mut weapon.range_slop, limits::RANGE),
        ("min_scan_range", &mut weapon.min_scan_range, limits::RANGE),
        ("cooldown", &mut weapon.cooldown, limits::COOLDOWN),
        ("damage_point", &mut weapon.damage_point, limits::DELAY),
    ])?;
    table.update_truths([
        ("armor_applies", &mut weapon.armor_applies),
        ("suicide", &mut weapon.suicide),
        ("death_burst", &mut weapon.death_burst),
    ])?;
    table.update("game_id", &mut weapon.game_id, |id| id.name().map(Some))?;
    table.update("missile_speed", &mut weapon.missile_speed, read_missile_speed)?;
    table.update("targets", &mut weapon.targets, read_planes)?;
    keys.update_bonus(&table, &mut weapon.bonus)?;
    table.update("versus", &mut weapon.versus, |versus| keys.by_attribute(versus, read_versus))?;
    table.update("random_delay", &mut weapon.random_delay, |delay| delay.span(limits::RANDOM_DELAY))?;
    update_hits(weapon, &table)?;
    update_part(&table, "splash", &mut weapon.splash, |old, value| read_area(old, value, keys))?;
    update_part(&table, "status", &mut weapon.status, |old, value| read_status(old, value, keys))?;
    update_part(&table, "bounce", &mut weapon.bounce, read_bounce)?;
    update_part(&table, "summon", &mut weapon.summon, |old, value| read_summon(old, value, keys))?;
    match [weapon.splash.is_some(), weapon.bounce.is_some(), weapon.summon.is_some()].iter().filter(|&&has| has).count()
    {
        2.. => Err(entry.error("a weapon has only one of `splash`, `bounce` and `summon`", "set the others to false")),
        _ if weapon.death_burst && weapon.splash.is_none() => {
            Err(entry
                .error("`death_burst` sets off the weapon's `splash`, but it has none", "add one, or set it to false"))
        }
        _ if weapon.min_range > weapon.range => Err(entry.error("`min_range` is more than `range`", "lower it")),
        _ => Ok(()),
    }
}

fn read_versus(value: Value<'_>) -> Result<Versus> {
    let table = value.table(&["damage", "armor_applies"])?;
    let armor_applies = table.read("armor_applies", Value::truth)?.unwrap_or(true);
    Ok(Versus { damage: table.require("damage")?.number(limits::DAMAGE)?, armor_applies })
}

fn read_bounce(old: Option<Bounce>, value: Value<'_>) -> Result<Bounce> {
    let table = value.table(&["damage", "radius"])?;
    if old.is_none() {
        table.require("damage").and(table.require("radius"))?;
    }
    let mut bounce = old.unwrap_or_default();
    table.update("damage", &mut bounce.damage, |list| {
        list.filled_list(limits::RINGS, |hit| hit.number(limits::DAMAGE))
    })?;
    table.update_numbers([("radius", &mut bounce.radius, limits::AREA)])?;
    Ok(bounce)
}

fn read_summon(old: Option<Summon>, value: Value<'_>, keys: &Keys) -> Result<Summon> {
    let table = value.table(&["unit", "lifetime"])?;
    if old.is_none() {
        table.require("unit").and(table.require("lifetime"))?;
    }
    let mut summon = old.unwrap_or(Summon { unit: String::new(), lifetime: Fixed::ONE });
    table.update("unit", &mut summon.unit, |unit| keys.unit(unit))?;
    table.update_numbers([("lifetime", &mut summon.lifetime, limits::COOLDOWN)])?;
    Ok(summon)
}

fn new_weapon(name: String, table: &Table<'_>) -> Result<Weapon> {
    for key in ["damage", "range", "cooldown"] {
        table.require(key)?;
    }
    Ok(Weapon { name, ..Weapon::default() })
}

/// Either of `attacks` and `hit_times` may be given alone, and overrules what was inherited for the other.
fn update_hits(weapon: &mut Weapon, table: &Table<'_>) -> Result<()> {
    let attacks = table.read("attacks", |attacks| attacks.whole(1..=limits::HITS as u32))?;
    if let Some(attacks) = attacks.filter(|&attacks| attacks != weapon.attacks) {
        weapon.attacks = attacks;
        weapon.hit_times.clear();
    }
    let Some(times) = table.get("hit_times") else { return Ok(()) };
    weapon.hit_times = times.list(limits::HITS, |time| time.number(limits::DELAY))?;
    let count = weapon.hit_times.len() as u32;
    if count > 0 {
        weapon.attacks = count;
    }
    if !weapon.hit_times.is_sorted() || attacks.is_some_and(|attacks| attacks != weapon.attacks) {
        return Err(times.error("these times do not fit the attack", "give one time for each hit, earliest first"));
    }
    Ok(())
}
