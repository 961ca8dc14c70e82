//! Roster files. Each is a list of changes to the roster that it extends.

use indexmap::IndexMap;

use super::{BUILTINS, Plane, Roster, UnitType, Weapon};
use crate::input::{Result, Table, Value};
use crate::{Fixed, limits, names};

/// Far more than anyone needs, so a chain this long is a cycle.
const LONGEST_CHAIN: usize = 16;
const MOST_ATTRIBUTES: usize = 64;

#[rustfmt::skip]
const UNIT_KEYS: &[&str] = &[
    "like", "game_id", "health", "shields", "armor", "shield_armor", "health_regen",
    "health_regen_delay", "shield_regen", "shield_regen_delay", "energy", "speed", "radius",
    "flying", "planes", "attributes", "traits", "attack_priority", "cost", "value", "note",
    "weapon", "weapons",
];

#[rustfmt::skip]
const WEAPON_KEYS: &[&str] = &[
    "name", "targets", "damage", "bonus", "armor_applies", "attacks", "hit_times", "range",
    "range_slop", "min_scan_range", "cooldown", "damage_point", "random_delay", "missile_speed",
];

impl Roster {
    /// Reads a roster file's top-level table.
    pub fn read(document: Value<'_>) -> Result<Self> {
        Self::read_link(document, 0)
    }

    fn read_link(document: Value<'_>, depth: usize) -> Result<Self> {
        let table = document.document(&["extends", "name", "patch", "attributes", "units"])?;
        let mut roster = match table.get("extends") {
            Some(parent) if depth == LONGEST_CHAIN => {
                let help = "end the chain with a built-in roster, such as \"sc2\"";
                return Err(parent.error("this roster extends itself", help));
            }
            Some(parent) => parent.included(BUILTINS, |parent| Self::read_link(parent, depth + 1))?,
            None => Self { patch: "unknown".to_owned(), ..Self::default() },
        };
        roster.name = table.read("name", Value::name)?.unwrap_or_else(|| document.source().name());
        table.update("patch", &mut roster.patch, Value::name)?;
        let attributes = table.read("attributes", |list| list.list(MOST_ATTRIBUTES, Value::name))?;
        for attribute in attributes.unwrap_or_default() {
            if names::find(&attribute, &roster.attributes).is_none() {
                roster.attributes.push(attribute);
            }
        }
        roster.read_units(table.read("units", Value::entries)?.unwrap_or_default())?;
        Ok(roster)
    }

    /// Reads each entry after the one that it is `like`, wherever the two stand in the file.
    fn read_units(&mut self, mut pending: Vec<Value<'_>>) -> Result<()> {
        if let Some(&extra) = pending.get(limits::UNIT_TYPES) {
            return Err(too_many_units(extra));
        }
        while let Some(&first) = pending.first() {
            let mut next = 0;
            for links in 0.. {
                let model = pending[next].table(UNIT_KEYS)?.read("like", Value::text)?;
                let position = model.and_then(|model| pending.iter().position(|entry| names::same(entry.key(), model)));
                match position.filter(|&position| position != next) {
                    Some(_) if links == pending.len() => {
                        let help = "make one of these units `like` a unit outside the circle";
                        return Err(first.error("these units are `like` each other in a circle", help));
                    }
                    Some(position) => next = position,
                    None => break,
                }
            }
            self.read_unit(pending.remove(next))?;
        }
        Ok(())
    }

    fn read_unit(&mut self, entry: Value<'_>) -> Result<()> {
        let table = entry.table(UNIT_KEYS)?;
        let existing = self.unit(entry.key()).cloned();
        let name = existing.as_ref().map_or_else(|_| entry.key_name(), |unit| Ok(unit.name.clone()))?;
        if names::same(&name, crate::control::DEFAULT_ENTRY) {
            return Err(entry.error("a unit cannot be called `default`", "playbooks use that name for all units"));
        }
        let mut unit = match (table.get("like"), existing) {
            (Some(model), _) => UnitType { game_id: name.clone(), ..model.parsed(|model| self.unit(model))?.clone() },
            (None, Ok(existing)) => existing,
            (None, Err(unknown)) if ["health", "speed", "radius"].iter().any(|key| table.get(key).is_none()) => {
                let advice = "a new unit needs `like`, or else `health`, `speed` and `radius`";
                return Err(entry.blame_key(unknown.also(advice)));
            }
            (None, Err(_)) => {
                UnitType { game_id: name.clone(), attack_priority: Fixed::whole(20), ..UnitType::default() }
            }
        };
        unit.name.clone_from(&name);
        self.update_body(&mut unit, &table)?;
        self.update_weapons(&mut unit, &table)?;
        if unit.missiles_in_flight() > limits::MISSILES {
            let message =
                format!("one {name} could have over {} missiles in flight, which is the limit", limits::MISSILES);
            return Err(entry.error(message, "raise its weapon's `missile_speed` or `cooldown`"));
        }
        self.units.insert(name, unit);
        if self.units.len() > limits::UNIT_TYPES { Err(too_many_units(entry)) } else { Ok(()) }
    }

    fn update_body(&self, unit: &mut UnitType, table: &Table<'_>) -> Result<()> {
        table.update_numbers([
            ("health", &mut unit.health, limits::HEALTH),
            ("shields", &mut unit.shields, limits::POOL),
            ("armor", &mut unit.armor, limits::DAMAGE),
            ("shield_armor", &mut unit.shield_armor, limits::DAMAGE),
            ("health_regen", &mut unit.health_regen, limits::DAMAGE),
            ("health_regen_delay", &mut unit.health_regen_delay, limits::DELAY),
            ("shield_regen", &mut unit.shield_regen, limits::DAMAGE),
            ("shield_regen_delay", &mut unit.shield_regen_delay, limits::DELAY),
            ("speed", &mut unit.speed, limits::SPEED),
            ("radius", &mut unit.radius, limits::RADIUS),
            ("attack_priority", &mut unit.attack_priority, limits::PRIORITY),
        ])?;
        table.update("game_id", &mut unit.game_id, Value::name)?;
        table.update("note", &mut unit.note, |note| Ok(note.text()?.to_owned()))?;
        table.update("flying", &mut unit.flying, Value::truth)?;
        table.update("planes", &mut unit.planes, |planes| read_planes(planes).map(Some))?;
        table.update("value", &mut unit.value, |value| value.number(limits::VALUE).map(Some))?;
        table.update("traits", &mut unit.traits, |list| list.list(MOST_ATTRIBUTES, Value::variant))?;
        table.update("attributes", &mut unit.attributes, |list| {
            list.list(MOST_ATTRIBUTES, |item| item.parsed(|typed| self.attribute(typed)))
        })?;
        if let Some(cost) = table.get("cost") {
            cost.table(&["minerals", "gas"])?.update_numbers([
                ("minerals", &mut unit.cost.minerals, limits::COST),
                ("gas", &mut unit.cost.gas, limits::COST),
            ])?;
        }
        if let Some(energy) = table.get("energy") {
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
        }
        Ok(())
    }

    /// `weapons` replaces the list; `weapon` changes the one that it names, or else the first.
    fn update_weapons(&self, unit: &mut UnitType, table: &Table<'_>) -> Result<()> {
        if let Some(list) = table.get("weapons") {
            let mut taken = vec![crate::control::ATTACK_SLOT.to_owned()];
            unit.weapons = list.list(limits::WEAPONS, |entry| {
                let table = entry.table(WEAPON_KEYS)?;
                let name = table.read("name", Value::name)?.unwrap_or_else(|| format!("Weapon{}", taken.len()));
                if names::find(&name, &taken).is_some() {
                    return Err(entry.error(format!("the weapon name `{name}` is taken"), "choose another `name`"));
                }
                taken.push(name.clone());
                let mut weapon = match unit.weapons.iter().find(|old| names::same(&old.name, &name)) {
                    Some(old) => old.clone(),
                    None => new_weapon(name, &table)?,
                };
                self.update_weapon(&mut weapon, &table)?;
                Ok(weapon)
            })?;
        }
        if let Some(entry) = table.get("weapon") {
            let table = entry.table(WEAPON_KEYS)?;
            if unit.weapons.is_empty() {
                let name = table.read("name", Value::name)?.unwrap_or_else(|| "Weapon1".to_owned());
                unit.weapons.push(new_weapon(name, &table)?);
            }
            let known = || unit.weapons.iter().map(|weapon| &weapon.name);
            let name = table.read("name", |name| {
                name.parsed(|typed| names::choose("weapon", typed, known().collect::<Vec<_>>()))
            })?;
            let index = known().position(|known| Some(known) == name).unwrap_or(0);
            self.update_weapon(&mut unit.weapons[index], &table)?;
        }
        Ok(())
    }

    fn update_weapon(&self, weapon: &mut Weapon, table: &Table<'_>) -> Result<()> {
        table.update_numbers([
            ("damage", &mut weapon.damage, limits::DAMAGE),
            ("range", &mut weapon.range, limits::RANGE),
            ("range_slop", &mut weapon.range_slop, limits::RANGE),
            ("min_scan_range", &mut weapon.min_scan_range, limits::RANGE),
            ("cooldown", &mut weapon.cooldown, limits::COOLDOWN),
            ("damage_point", &mut weapon.damage_point, limits::DELAY),
            ("missile_speed", &mut weapon.missile_speed, limits::MISSILE_SPEED),
        ])?;
        table.update("targets", &mut weapon.targets, read_planes)?;
        table.update("armor_applies", &mut weapon.armor_applies, Value::truth)?;
        table.update("bonus", &mut weapon.bonus, |bonus| self.read_bonus(bonus))?;
        table.update("random_delay", &mut weapon.random_delay, |delay| {
            let [least, most] = delay.pair()?;
            let least = least.number(limits::RANDOM_DELAY)?;
            Ok([least, most.number(least.decimal()..=*limits::RANDOM_DELAY.end())?])
        })?;
        update_hits(weapon, table)?;
        if let Some(speed) = table.get("missile_speed").filter(|_| (1..Fixed::ONE.0).contains(&weapon.missile_speed.0))
        {
            return Err(speed.error("this missile is too slow", "give at least 1, or 0 for an instant weapon"));
        }
        Ok(())
    }

    fn read_bonus(&self, bonus: Value<'_>) -> Result<IndexMap<String, Fixed>> {
        let read = |entry: Value<'_>| {
            let attribute = self.attribute(entry.key()).map_err(|error| entry.blame_key(error))?;
            Ok((attribute, entry.number(limits::DAMAGE)?))
        };
        bonus.entries()?.into_iter().map(read).collect()
    }

    fn attribute(&self, typed: &str) -> Result<String> {
        names::choose("attribute", typed, &self.attributes)
            .cloned()
            .map_err(|error| error.also("a new one goes in the roster's top-level `attributes`"))
    }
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

fn read_planes(list: Value<'_>) -> Result<Vec<Plane>> {
    list.filled_list(2, Value::variant)
}

fn too_many_units(entry: Value<'_>) -> crate::InputError {
    let message = format!("the roster is over the limit of {} unit types", limits::UNIT_TYPES);
    entry.error(message, "remove units that no scenario uses")
}
