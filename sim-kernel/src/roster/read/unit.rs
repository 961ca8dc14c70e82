//! A roster's `units`.

use super::economy::update_economy;
use super::effects::update_part;
use super::weapon::update_weapons;
use super::{Keys, models_first, read_planes};
use crate::control::DEFAULT_ENTRY;
use crate::input::{Result, Table, Value};
use crate::roster::{Merge, Roster, UnitType};
use crate::{Fixed, limits, names};

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "like", "game_id", "health", "shields", "armor", "shield_armor", "health_regen", "health_regen_delay",
    "shield_regen", "shield_regen_delay", "energy", "speed", "radius", "flying", "strides", "planes", "cloaked",
    "detection", "attributes", "traits", "attack_priority", "cost", "value", "note", "abilities", "merge",
    "weapon", "weapons", "sight", "scout", "tech", "built_by", "build_time", "build_rate", "spot", "income", "storage",
];

impl Roster {
    pub(super) fn read_units(&mut self, entries: &[Value<'_>], keys: &Keys) -> Result<()> {
        models_first(entries, KEYS)?.into_iter().try_for_each(|entry| self.read_unit(entry, keys))?;
        // A parent and its offspring may each come from this file or from an earlier one.
        for parent in self.units.values() {
            let Some(child) = parent.offspring().next().filter(|&child| self.units[child].offspring().next().is_some())
            else {
                continue;
            };
            let is_at_fault =
                |entry: &&Value<'_>| [parent.name.as_str(), child].iter().any(|name| names::same(name, entry.key()));
            let message = format!("{} makes {child}, which makes units itself", parent.name);
            let entry = entries.iter().find(is_at_fault).expect("the earlier files were checked");
            return Err(entry.error(message, "a unit that is summoned or merged into cannot summon or merge"));
        }
        Ok(())
    }

    fn read_unit(&mut self, entry: Value<'_>, keys: &Keys) -> Result<()> {
        let table = entry.table(KEYS)?;
        let name = names::choose("unit", entry.key(), &keys.units)?.clone();
        if names::same(&name, DEFAULT_ENTRY) {
            return Err(entry.error("a unit cannot be called `default`", "playbooks use that name for all units"));
        }
        let mut unit = match (table.get("like"), self.units.get(&name)) {
            (Some(model), _) => UnitType { game_id: name.clone(), ..model.parsed(|model| self.unit(model))?.clone() },
            (None, Some(existing)) => existing.clone(),
            (None, None) if ["health", "speed", "radius"].iter().any(|key| table.get(key).is_none()) => {
                let advice = "a new unit needs `like`, or else `health`, `speed` and `radius`";
                return Err(entry.blame_key(names::unknown("unit", &name, self.units.keys()).also(advice)));
            }
            (None, None) => UnitType::new(&name),
        };
        unit.name.clone_from(&name);
        update_body(&mut unit, &table, keys)?;
        update_pools(&mut unit, &table)?;
        update_weapons(&mut unit, &table, keys)?;
        table.update("abilities", &mut unit.abilities, |list| {
            list.list(limits::ABILITIES, |item| {
                item.parsed(|typed| names::choose("ability", typed, &keys.abilities)).cloned()
            })
        })?;
        update_part(&table, "merge", &mut unit.merge, |old, value| read_merge(old, value, keys))?;
        if unit.offspring().count() > 1 {
            return Err(entry.error(format!("{name} makes units in two ways"), "keep one `summon` or `merge`"));
        }
        unit.check_missiles().map_err(|error| entry.blame(error))?;
        self.units.insert(name, unit);
        Ok(())
    }
}

fn update_body(unit: &mut UnitType, table: &Table<'_>, keys: &Keys) -> Result<()> {
    table.update_numbers([
        ("armor", &mut unit.armor, limits::DAMAGE),
        ("shield_armor", &mut unit.shield_armor, limits::DAMAGE),
        ("speed", &mut unit.speed, limits::SPEED),
        ("radius", &mut unit.radius, limits::RADIUS),
        ("sight", &mut unit.sight, limits::SIGHT),
        ("detection", &mut unit.detection, limits::RANGE),
        ("attack_priority", &mut unit.attack_priority, limits::PRIORITY),
    ])?;
    table.update_truths([
        ("flying", &mut unit.flying),
        ("strides", &mut unit.strides),
        ("cloaked", &mut unit.cloaked),
    ])?;
    table.update("game_id", &mut unit.game_id, Value::name)?;
    table.update("note", &mut unit.note, |note| note.prose(limits::NOTE_LENGTH))?;
    table.update("planes", &mut unit.planes, |planes| read_planes(planes).map(Some))?;
    table.update("value", &mut unit.value, |value| value.number(limits::VALUE).map(Some))?;
    table.update("traits", &mut unit.traits, |list| list.list(limits::ATTRIBUTES, Value::variant))?;
    table.update("attributes", &mut unit.attributes, |list| keys.attribute_list(list))?;
    table.update("tech", &mut unit.tech, |list| keys.unit_list(list))?;
    update_part(table, "scout", &mut unit.scout, |_, pool| pool.variant())?;
    table.read("cost", |amounts| unit.cost.update(amounts, &keys.resources, limits::COST))?;
    update_economy(&mut unit.economy, table, keys)
}

fn update_pools(unit: &mut UnitType, table: &Table<'_>) -> Result<()> {
    table.update_numbers([
        ("health", &mut unit.health, limits::HEALTH),
        ("shields", &mut unit.shields, limits::POOL),
        ("health_regen", &mut unit.health_regen, limits::DAMAGE),
        ("health_regen_delay", &mut unit.health_regen_delay, limits::DELAY),
        ("shield_regen", &mut unit.shield_regen, limits::DAMAGE),
        ("shield_regen_delay", &mut unit.shield_regen_delay, limits::DELAY),
    ])?;
    let Some(energy) = table.get("energy") else { return Ok(()) };
    let pool = &mut unit.energy;
    energy.table(&["start", "max", "regen"])?.update_numbers([
        ("start", &mut pool.start, limits::POOL),
        ("max", &mut pool.max, limits::POOL),
        ("regen", &mut pool.regen, limits::DAMAGE),
    ])?;
    if pool.start > pool.max {
        let message = format!("energy starts at {}, above its `max` of {}", pool.start, pool.max);
        return Err(energy.error(message, "raise `max` or lower `start`"));
    }
    Ok(())
}

fn read_merge(old: Option<Merge>, value: Value<'_>, keys: &Keys) -> Result<Merge> {
    let table = value.table(&["unit", "time"])?;
    let mut merge = match old {
        Some(old) => old,
        None => Merge { unit: keys.unit(table.require("unit")?)?, time: Fixed::ONE },
    };
    table.update("unit", &mut merge.unit, |unit| keys.unit(unit))?;
    table.update_numbers([("time", &mut merge.time, limits::COOLDOWN)])?;
    Ok(merge)
}
