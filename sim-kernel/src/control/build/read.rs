//! A playbook's `build`.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::{BuildEntry, BuildTable, ByMarker, MoodCondition, Threshold};
use crate::control::Glossary;
use crate::input::{Result, Source, Value};
use crate::limits::{self, Bounds};
use crate::roster::Resource;
use crate::{Fixed, names};

#[rustfmt::skip]
const ENTRY_KEYS: &[&str] = &[
    "weight", "max_distance", "limit", "moods", "special", "special_placement", "special_placement_look_distance",
    "expected_mass_use", "expected_energy_use", "minimum_separation",
];

/// A table that has the stock moods, and builds nothing.
impl Default for BuildTable {
    fn default() -> Self {
        static USUAL: LazyLock<BuildTable> = LazyLock::new(|| {
            let (wave_value, defense_radius) = (Fixed::whole(1500), Fixed::whole(16));
            let mut table = BuildTable { wave_value, defense_radius, moods: BTreeMap::new(), units: BTreeMap::new() };
            let moods = Source::text("moods", include_str!("../../../builtin/builds/moods.toml"));
            moods.read(|moods| table.read_moods(moods)).expect("the stock moods are valid");
            table
        });
        USUAL.clone()
    }
}

impl BuildTable {
    /// Reads a table: a stock one if it names one as its `preset`, changed by the other keys. With neither
    /// that nor `units` it changes the table that a playbook has anyway.
    pub fn read(value: Value<'_>, glossary: &Glossary) -> Result<Self> {
        let table = value.table(&["preset", "wave_value", "defense_radius", "moods", "units"])?;
        let preset = table.read("preset", |name| name.parsed(Self::named))?;
        let preset = preset.or_else(|| table.get("units").is_none().then(|| &Self::stock()[0].1));
        let mut build = preset.map(|preset| preset.known_to(glossary)).unwrap_or_default();
        table.update_numbers([
            ("wave_value", &mut build.wave_value, limits::THRESHOLD),
            ("defense_radius", &mut build.defense_radius, limits::SCAN_RADIUS),
        ])?;
        table.read("moods", |moods| build.read_moods(moods))?;
        for value in table.read("units", Value::entries)?.unwrap_or_default() {
            let key = glossary.unit(value.key()).map_err(|error| value.blame_key(error))?;
            let old = build.units.remove(key).map(Arc::unwrap_or_clone).unwrap_or_default();
            if !value.is_false() {
                build
                    .units
                    .insert(key.to_owned(), Arc::new(build.read_entry(old, value, glossary.on_spots.contains(key))?));
            }
        }
        Ok(build)
    }

    fn read_moods(&mut self, moods: Value<'_>) -> Result<()> {
        for mood in moods.entries()? {
            let name = names::find(mood.key(), self.moods.keys()).cloned().map_or_else(|| mood.key_name(), Ok)?;
            self.moods.insert(name, read_thresholds(mood)?);
            if self.moods.len() > limits::MOODS {
                return Err(mood.error(
                    format!("the table is over the limit of {} moods", limits::MOODS),
                    "the stock ones count too",
                ));
            }
        }
        Ok(())
    }

    fn read_entry(&self, mut entry: BuildEntry, value: Value<'_>, needs_spot: bool) -> Result<BuildEntry> {
        let table = value.table(ENTRY_KEYS)?;
        table.read("weight", |weights| update_by_marker(&mut entry.weight, weights, limits::BUILD_WEIGHT))?;
        table.read("max_distance", |distances| {
            update_by_marker(&mut entry.max_distance, distances, limits::BUILD_DISTANCE)
        })?;
        table.update("limit", &mut entry.limit, |limit| Ok(limit.whole(-1..=1_000_000_i32)?.try_into().ok()))?;
        table.update("moods", &mut entry.moods, |list| {
            list.list(limits::MOOD_CONDITIONS, |condition| self.read_condition(condition))
        })?;
        table.update("special", &mut entry.special, |list| {
            if list.is_false() { Ok(Vec::new()) } else { read_thresholds(list) }
        })?;
        table.update("special_placement", &mut entry.special_placement, |spot| {
            if spot.is_false() && needs_spot {
                let help = "remove this, or set the unit's `spot` to false in the roster";
                return Err(
                    spot.error("a build table cannot take a unit off the `spot` that its roster gives it", help)
                );
            }
            (!spot.is_false()).then(|| spot.parsed(Resource::parse)).transpose()
        })?;
        for (key, rate) in [
            ("expected_mass_use", &mut entry.expected_mass_use),
            ("expected_energy_use", &mut entry.expected_energy_use),
        ] {
            table.update(key, rate, |rate| rate.number(limits::COST).map(Some))?;
        }
        table.update_numbers([
            ("special_placement_look_distance", &mut entry.special_placement_look_distance, limits::BUILD_DISTANCE),
            ("minimum_separation", &mut entry.minimum_separation, limits::BUILD_DISTANCE),
        ])?;
        Ok(entry)
    }

    fn read_condition(&self, value: Value<'_>) -> Result<MoodCondition> {
        let mood = |name: Value<'_>| name.parsed(|typed| names::choose("mood", typed, self.moods.keys())).cloned();
        let table = value.table(&["required", "excluded"])?;
        let [required, excluded] =
            ["required", "excluded"].map(|key| table.read(key, |list| list.list(limits::MOODS, mood)));
        let condition =
            MoodCondition { required: required?.unwrap_or_default(), excluded: excluded?.unwrap_or_default() };
        match condition.required.iter().find(|&mood| condition.excluded.contains(mood)) {
            Some(mood) => {
                Err(value
                    .error(format!("this can never hold: it requires and excludes {mood}"), "remove one of the two"))
            }
            None => Ok(condition),
        }
    }
}

fn read_thresholds(list: Value<'_>) -> Result<Vec<Threshold>> {
    list.list(limits::THRESHOLDS, |sentence| sentence.parsed(Threshold::parse))
}

/// One number for every marker, or a table that changes those that it names.
fn update_by_marker(numbers: &mut ByMarker, value: Value<'_>, bounds: Bounds) -> Result<()> {
    const KEYS: [&str; 4] = ["base", "expansion", "naval", "defense"];
    if !value.is_table() {
        numbers.0 = [value.number(bounds)?; 4];
        return Ok(());
    }
    let table = value.table(&KEYS)?;
    KEYS.iter()
        .zip(&mut numbers.0)
        .try_for_each(|(key, number)| table.update(key, number, |value| value.number(bounds.clone())))
}
