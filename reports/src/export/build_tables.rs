//! What the template of the Lua export's tables is filled from.

use std::collections::BTreeMap;
use std::sync::Arc;

use populations::Menu;
use populations::job::ExportTarget;
use serde::Serialize;
use sim_kernel::Fixed;
use sim_kernel::control::{BuildEntry, BuildTable, MoodCondition, Threshold};
use sim_kernel::roster::Resource;

/// A gauge, an operator and a value.
type ThresholdRow = (String, String, Fixed);

#[derive(Serialize)]
pub(super) struct BuildTables<'a> {
    provenance: String,
    omissions: Vec<&'static str>,
    entries: Vec<EntryRow<'a>>,
    moods: BTreeMap<&'a str, Vec<ThresholdRow>>,
    wave_value: Fixed,
    defense_radius: Fixed,
}

#[derive(Serialize)]
struct EntryRow<'a> {
    code: &'a str,
    weight: [Fixed; 4],
    max_distance: [Fixed; 4],
    limit: i64,
    moods: &'a [MoodCondition],
    special: Vec<ThresholdRow>,
    placement: Option<Resource>,
    look_distance: Fixed,
    expected_use: [Fixed; 2],
    separation: Fixed,
}

fn rows(thresholds: &[Threshold]) -> Vec<ThresholdRow> {
    thresholds
        .iter()
        .map(|row| (row.reading.to_string().replace(' ', ""), row.operator.to_string(), row.value))
        .collect()
}

impl<'a> BuildTables<'a> {
    pub fn of(menu: &'a Menu, table: &'a BuildTable) -> Self {
        let entry = |(key, entry): (&String, &'a Arc<BuildEntry>)| {
            let unit = menu.roster.units.get(key)?;
            Some(EntryRow {
                code: &unit.game_id,
                weight: entry.weight.0,
                max_distance: entry.max_distance.0,
                limit: entry.limit.map_or(-1, i64::from),
                moods: &entry.moods,
                special: rows(&entry.special),
                placement: entry.placement(unit),
                look_distance: entry.special_placement_look_distance,
                expected_use: entry.expected_use(unit, &menu.roster),
                separation: entry.minimum_separation,
            })
        };
        Self {
            provenance: menu.provenance.to_string(),
            omissions: ExportTarget::Lua.omissions(menu),
            entries: table.units.iter().filter_map(entry).collect(),
            moods: table.moods.iter().map(|(name, thresholds)| (name.as_str(), rows(thresholds))).collect(),
            wave_value: table.wave_value,
            defense_radius: table.defense_radius,
        }
    }
}
