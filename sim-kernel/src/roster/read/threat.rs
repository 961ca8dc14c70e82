//! A roster's `threats`.

use strum::VariantArray;

use super::Keys;
use super::effects::update_part;
use crate::input::{Result, Value};
use crate::roster::{Category, Level, Roster, ThreatTable};
use crate::{limits, names};

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "start", "possible", "expected", "structures", "light", "moderate", "high", "high_count", "high_once_seen",
    "high_when_outvalued", "high_without_counters", "severe_without_tech", "severe_only_for",
];

impl Roster {
    pub(super) fn read_threats(&mut self, race: Value<'_>, keys: &Keys) -> Result<()> {
        let name = names::find(race.key(), self.threats.keys()).cloned().map_or_else(|| race.key_name(), Ok)?;
        let tables = self.threats.entry(name).or_default();
        for entry in race.entries()? {
            let category =
                names::choose("category", entry.key(), Category::VARIANTS).map_err(|error| entry.blame_key(error))?;
            update_table(tables.entry(*category).or_default(), entry, keys)?;
        }
        if !tables.values().any(|table| keys.units.iter().any(|unit| table.names(unit))) {
            let known = self.threats.keys().filter(|known| !names::same(known, race.key()));
            return Err(race.blame_key(
                names::unknown("race", race.key(), known).also("a new race's tables must name some of its units"),
            ));
        }
        if self.threats.len() > limits::RACES {
            return Err(race.error(format!("the roster is over the limit of {} races", limits::RACES), "use fewer"));
        }
        Ok(())
    }
}

fn update_table(threat: &mut ThreatTable, entry: Value<'_>, keys: &Keys) -> Result<()> {
    let table = entry.table(KEYS)?;
    for (key, list) in [
        ("possible", &mut threat.possible),
        ("expected", &mut threat.expected),
        ("structures", &mut threat.structures),
        ("light", &mut threat.light),
        ("moderate", &mut threat.moderate),
        ("high", &mut threat.high),
        ("severe_only_for", &mut threat.severe_only_for),
    ] {
        table.update(key, list, |units| keys.unit_list(units))?;
    }
    table.update("start", &mut threat.start, Level::read)?;
    table.update("high_count", &mut threat.high_count, |count| count.whole(1..=limits::HIGH_COUNT).map(Some))?;
    table.update_truths([
        ("high_once_seen", &mut threat.high_once_seen),
        ("high_when_outvalued", &mut threat.high_when_outvalued),
    ])?;
    if threat.high_once_seen && threat.high_count.is_some_and(|count| count > 1) {
        return Err(entry.error("`high_once_seen` counts one sighting", "set it to false, or `high_count` to 1"));
    }
    update_part(&table, "high_without_counters", &mut threat.high_without_counters, |_, level| Level::read(level))?;
    update_part(&table, "severe_without_tech", &mut threat.severe_without_tech, |_, level| Level::read(level))
}
