//! A roster's `abilities`.

use super::effects::{read_area, read_missile_speed, read_status, update_part};
use super::{Keys, models_first};
use crate::control::{ATTACK_SLOT, Glossary, Profile, Validator};
use crate::input::{Result, Table, Value};
use crate::roster::{Ability, Roster, Target};
use crate::{Fixed, limits, names};

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "like", "game_id", "target", "only", "upgrade", "energy", "health", "cooldown", "range", "min_range",
    "min_scan_range", "cast_time", "interruptible", "missile_speed", "channel", "upkeep", "pulses", "period",
    "damage", "bonus", "armor_applies", "heal", "drain_shields", "drain_energy", "damage_per_energy", "area",
    "status", "profile",
];

impl Roster {
    pub(super) fn read_abilities(&mut self, entries: &[Value<'_>], keys: &Keys) -> Result<()> {
        let glossary = Glossary::of_roster(self);
        for entry in models_first(entries, KEYS)? {
            let table = entry.table(KEYS)?;
            let name = names::choose("ability", entry.key(), &keys.abilities)?.clone();
            if names::same(&name, ATTACK_SLOT) {
                return Err(entry.error("an ability cannot be called `attack`", "playbooks use that name for weapons"));
            }
            let model = table
                .read("like", |model| model.parsed(|typed| names::choose("ability", typed, self.abilities.keys())))?;
            let mut ability = match self.abilities.get(model.unwrap_or(&name)) {
                Some(old) => old.clone(),
                None if table.get("range").is_some() => Ability { pulses: 1, period: Fixed::ONE, ..Ability::default() },
                None => {
                    let unknown = names::unknown("ability", &name, self.abilities.keys());
                    return Err(entry.blame_key(unknown.also("a new ability needs `like`, or else `range`")));
                }
            };
            if ability.name != name {
                (ability.name, ability.game_id) = (name.clone(), name.clone());
            }
            table.update("game_id", &mut ability.game_id, Value::name)?;
            update_targeting(&mut ability, &table, &glossary)?;
            update_effects(&mut ability, &table, keys)?;
            if let Some((message, help)) = contradiction(&ability) {
                return Err(entry.error(message, help));
            }
            self.abilities.insert(name, ability);
        }
        Ok(())
    }
}

fn update_targeting(ability: &mut Ability, table: &Table<'_>, glossary: &Glossary) -> Result<()> {
    table.update("target", &mut ability.target, Value::variant)?;
    let allegiance = ability.allegiance();
    let inherited = ability.only.iter_mut().chain(&mut ability.profile.validators);
    inherited.for_each(|validator| validator.allegiance = allegiance);
    table.update("only", &mut ability.only, |list| Validator::read_list(list, glossary, allegiance))?;
    table.update("profile", &mut ability.profile, |profile| Profile::read_alone(profile, glossary, allegiance))?;
    table.update("missile_speed", &mut ability.missile_speed, read_missile_speed)?;
    table.update("interruptible", &mut ability.interruptible, Value::truth)?;
    table.update_numbers([
        ("energy", &mut ability.energy, limits::POOL),
        ("health", &mut ability.health, limits::POOL),
        ("cooldown", &mut ability.cooldown, limits::DELAY),
        ("range", &mut ability.range, limits::RANGE),
        ("min_range", &mut ability.min_range, limits::RANGE),
        ("min_scan_range", &mut ability.min_scan_range, limits::RANGE),
        ("cast_time", &mut ability.cast_time, limits::DELAY),
        ("channel", &mut ability.channel, limits::DELAY),
        ("upkeep", &mut ability.upkeep, limits::DAMAGE),
    ])
}

fn update_effects(ability: &mut Ability, table: &Table<'_>, keys: &Keys) -> Result<()> {
    table.update_numbers([
        ("period", &mut ability.period, limits::PERIOD),
        ("damage", &mut ability.damage, limits::DAMAGE),
        ("heal", &mut ability.heal, limits::DAMAGE),
        ("drain_shields", &mut ability.drain_shields, limits::POOL),
        ("drain_energy", &mut ability.drain_energy, limits::POOL),
        ("damage_per_energy", &mut ability.damage_per_energy, limits::SPEED_FACTOR),
    ])?;
    table.update("pulses", &mut ability.pulses, |pulses| pulses.whole(limits::PULSES))?;
    table.update("armor_applies", &mut ability.armor_applies, Value::truth)?;
    keys.update_bonus(table, &mut ability.bonus)?;
    update_part(table, "upgrade", &mut ability.upgrade, |_, name| keys.upgrade(name))?;
    update_part(table, "area", &mut ability.area, |old, value| read_area(old, value, keys))?;
    update_part(table, "status", &mut ability.status, |old, value| read_status(old, value, keys))
}

/// Keys that could not take effect together, and what to do about it.
fn contradiction(ability: &Ability) -> Option<(&'static str, &'static str)> {
    let is_set = |figure: Fixed| figure > Fixed::ZERO;
    let is_timed = is_set(ability.channel) || is_set(ability.cast_time) || is_set(ability.missile_speed);
    if ability.pulses > 1 && ability.area.is_none() {
        Some(("only an area can have `pulses`", "add an `area`, or give the target a `status` with a `period`"))
    } else if is_set(ability.channel) && (ability.pulses > 1 || is_set(ability.missile_speed)) {
        Some(("a channel takes effect in every tick", "remove `pulses` and `missile_speed`"))
    } else if is_set(ability.upkeep) && !is_set(ability.channel) {
        Some(("only a channel has `upkeep`", "add `channel`, or use `energy`"))
    } else if ability.target == Target::Caster && (is_timed || !ability.only.is_empty()) {
        Some((
            "a self-cast is instant, and picks no target",
            "remove `channel`, `cast_time`, `missile_speed` and `only`",
        ))
    } else if ability.min_range > ability.range {
        Some(("`min_range` is more than `range`", "lower it"))
    } else {
        None
    }
}
