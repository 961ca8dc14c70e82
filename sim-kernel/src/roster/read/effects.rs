//! The parts that weapons and abilities share: areas, statuses and missiles.

use super::{Keys, read_planes};
use crate::input::{Result, Table, Value};
use crate::roster::{Area, Status};
use crate::{Fixed, limits};

const AREA_KEYS: &[&str] =
    &["shape", "centre", "center", "radius", "rings", "span", "arc", "planes", "spares", "friendly_fire"];

#[rustfmt::skip]
const STATUS_KEYS: &[&str] = &[
    "duration", "period", "damage", "heal", "speed", "attack_rate", "stuns", "lifts", "reveals",
    "ends_on_attack", "immune", "upgrade",
];

/// Changes a part that may be missing: a table changes the fields that it names, and `false` removes it.
pub(super) fn update_part<T>(
    table: &Table<'_>,
    key: &str,
    part: &mut Option<T>,
    read: impl FnOnce(Option<T>, Value<'_>) -> Result<T>,
) -> Result<()> {
    match table.get(key) {
        Some(value) if value.is_false() => *part = None,
        Some(value) => *part = Some(read(part.take(), value)?),
        None => {}
    }
    Ok(())
}

pub(super) fn read_area(old: Option<Area>, value: Value<'_>, keys: &Keys) -> Result<Area> {
    let table = value.table(AREA_KEYS)?;
    let mut area = old.unwrap_or_default();
    table.update("shape", &mut area.shape, Value::variant)?;
    table.update("center", &mut area.centre, Value::variant)?;
    table.update("centre", &mut area.centre, Value::variant)?;
    table.update("radius", &mut area.rings, |radius| Ok(vec![[radius.number(limits::AREA)?, Fixed::ONE]]))?;
    table.update("rings", &mut area.rings, read_rings)?;
    table.update("span", &mut area.span, |span| {
        span.pair().and_then(|_| span.span(-limits::AREA.end()..=*limits::AREA.end()))
    })?;
    table.update_numbers([("arc", &mut area.arc, limits::ARC)])?;
    table.update("planes", &mut area.planes, |planes| read_planes(planes).map(Some))?;
    table.update("spares", &mut area.spares, |list| keys.attribute_list(list))?;
    table.update("friendly_fire", &mut area.friendly_fire, Value::truth)?;
    if area.rings.is_empty() || (table.get("radius").is_some() && table.get("rings").is_some()) {
        return Err(value.error("an area needs one of `radius` and `rings`", "for example, `radius = 1.5`"));
    }
    Ok(area)
}

fn read_rings(list: Value<'_>) -> Result<Vec<[Fixed; 2]>> {
    let mut inner = 0.0;
    list.filled_list(limits::RINGS, |ring| {
        let [radius, share] =
            ring.pair().map_err(|error| error.help("give each ring as [radius, share of the damage]"))?;
        let radius = radius.number(inner..=*limits::AREA.end())?;
        inner = radius.decimal();
        Ok([radius, share.number(0.0..=1.0)?])
    })
}

pub(super) fn read_status(old: Option<Status>, value: Value<'_>, keys: &Keys) -> Result<Status> {
    let table = value.table(STATUS_KEYS)?;
    if old.is_none() {
        table.require("duration")?;
    }
    let mut status = old.unwrap_or_default();
    table.update_numbers([
        ("duration", &mut status.duration, limits::COOLDOWN),
        ("period", &mut status.period, limits::PERIOD),
        ("damage", &mut status.damage, limits::DAMAGE),
        ("heal", &mut status.heal, limits::DAMAGE),
        ("speed", &mut status.speed, limits::SPEED_FACTOR),
        ("attack_rate", &mut status.attack_rate, limits::RATE_FACTOR),
    ])?;
    table.update_truths([
        ("stuns", &mut status.stuns),
        ("lifts", &mut status.lifts),
        ("reveals", &mut status.reveals),
        ("ends_on_attack", &mut status.ends_on_attack),
    ])?;
    table.update("immune", &mut status.immune, |list| keys.attribute_list(list))?;
    update_part(&table, "upgrade", &mut status.upgrade, |_, name| keys.upgrade(name))?;
    Ok(status)
}

pub(super) fn read_missile_speed(value: Value<'_>) -> Result<Fixed> {
    match value.number(limits::MISSILE_SPEED)? {
        speed if (1..Fixed::ONE.0).contains(&speed.0) => {
            Err(value.error("this missile is too slow", "give at least 1, or 0 for one that lands at once"))
        }
        speed => Ok(speed),
    }
}
