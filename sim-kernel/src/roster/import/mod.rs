//! Turning a dump of the game's data, in sc2-techtree's `data.json` format, into a roster.
//!
//! A dump has no splash, wind-ups, missiles, regeneration, cloak or usable abilities, and lacks some weapons
//! altogether. All of that is kept from a roster that is already known.

mod differences;
mod unit;

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Roster, UnitType};
use crate::input::{Result, Source, Value, to_toml};
use crate::{limits, names};
use differences::differences;
use unit::DumpedUnit;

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

/// Reads the `Unit` list of a dump.
pub(crate) fn import_units(list: Value<'_>, known: &Roster, patch: Option<&str>) -> Result<RosterImport> {
    let units = list.filled_list(usize::MAX, DumpedUnit::read)?;
    let patch = names::checked(patch.unwrap_or("an unnamed patch")).map_err(|error| error.at("--patch"))?;
    let mut roster = Roster { name: format!("{:.80} (imported)", list.source().name()), patch, ..known.clone() };
    let mut import = RosterImport::default();
    for key in known.units.keys().filter(|key| !units.iter().any(|dumped| names::same(dumped.name, key))) {
        import.incomplete.insert(key.clone(), format!("not in the dump, so kept from {}", known.name));
    }
    for dumped in &units {
        import.add(dumped, known, &mut roster)?;
    }
    (import.text, import.units) = (to_toml(&roster), roster.units.len());
    // The reader has the last word, as on figures that do not fit those that were kept.
    Source::text("roster", &import.text)
        .read(Roster::read)
        .map_err(|error| list.blame(error.unplaced().also("the dump has a figure that a roster cannot hold")))?;
    Ok(import)
}

impl RosterImport {
    /// Puts a unit into `roster` if it has a body, and notes how it differs from the `known` one.
    fn add(&mut self, dumped: &DumpedUnit<'_>, known: &Roster, roster: &mut Roster) -> Result<()> {
        let old = known.units.values().find(|old| names::same(&old.name, dumped.name));
        if !dumped.has_body()?.unwrap_or(old.is_some()) {
            self.incomplete.insert(dumped.name.to_owned(), "left out, since the dump has no body for it".to_owned());
            return Ok(());
        }
        let mut unit = match old {
            Some(old) => old.clone(),
            None => UnitType::new(&dumped.new_name()?),
        };
        dumped.update_body(&mut unit, roster)?;
        let mut lacks = dumped.update_weapons(&mut unit, roster)?;
        match old {
            Some(old) => self.changed.extend(
                Some(differences(old, &unit)).filter(|all| !all.is_empty()).map(|all| (unit.name.clone(), all)),
            ),
            None if unit.weapons.is_empty() => lacks = Some("whatever weapon, ability, regeneration or cloak it has"),
            None => lacks = Some("its weapon's wind-up, missile and splash, and any ability, regeneration or cloak"),
        }
        if let Some(lacks) = lacks {
            unit.note = format!("{} The dump does not give {lacks}.", unit.note).trim().to_owned();
            self.incomplete.insert(unit.name.clone(), format!("the dump does not give {lacks}"));
        }
        roster.units.insert(unit.name.clone(), unit);
        if roster.units.len() > limits::UNIT_TYPES {
            let message = format!("the roster is over the limit of {} unit types", limits::UNIT_TYPES);
            return Err(dumped.whole.error(message, "remove those that no scenario uses from the dump"));
        }
        Ok(())
    }
}
