//! How a unit has changed.

use std::collections::{BTreeMap, BTreeSet};

use crate::roster::UnitType;

/// Each field that differs, as `path: old -> new`.
pub(super) fn differences(old: &UnitType, new: &UnitType) -> Vec<String> {
    let [old, new] = [old, new].map(|unit| {
        let mut fields = BTreeMap::new();
        flatten(String::new(), serde_json::to_value(unit).expect("a unit is plain data"), &mut fields);
        fields
    });
    let show = |fields: &BTreeMap<String, String>, path| fields.get(path).cloned().unwrap_or_else(|| "none".to_owned());
    let paths: BTreeSet<_> = old.keys().chain(new.keys()).filter(|&path| old.get(path) != new.get(path)).collect();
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
