//! Reading what was dumped from the game: its units or one of its maps.

use serde::Serialize;

use crate::input::{Result, Source};
use crate::roster::Roster;
use crate::roster::import::import_units;
use crate::scenario::import::import_map;

pub use crate::roster::import::RosterImport;
pub use crate::scenario::import::MapImport;

/// The file that a dump becomes.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Import {
    /// A roster.
    Roster(RosterImport),
    /// A terrain.
    Map(MapImport),
}

impl Import {
    /// Reads a dump. Units are read over a `known` roster, and `patch` is the game version that the user says they come from.
    pub fn read(source: &Source, known: &Roster, patch: Option<&str>) -> Result<Self> {
        source.walk_json(|dump| {
            let table = dump.fields(&["Unit", "Map"])?;
            match (table.get("Unit"), table.get("Map")) {
                (Some(units), None) => import_units(units, known, patch).map(Self::Roster),
                (None, Some(map)) => import_map(map).map(Self::Map),
                _ => Err(dump.error("this is not a dump", "a dump has either a `Unit` list or a `Map`")),
            }
        })
    }

    /// The file's text.
    pub fn text(&self) -> &str {
        match self {
            Self::Roster(roster) => &roster.text,
            Self::Map(map) => &map.text,
        }
    }
}
