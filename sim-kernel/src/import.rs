//! Reading what was dumped from the game: its units or one of its maps.

use serde::{Deserialize, Serialize};

use crate::input::{InputError, Result, Source};
use crate::roster::Roster;
use crate::roster::import::{DumpedUnit, import_units};
use crate::scenario::import::{DumpedMap, import_map};

pub use crate::roster::import::RosterImport;
pub use crate::scenario::import::MapImport;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Dump {
    unit: Option<Vec<DumpedUnit>>,
    map: Option<DumpedMap>,
}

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
        match source.read_json()? {
            Dump { unit: Some(units), map: None } => import_units(&units, source, known, patch).map(Self::Roster),
            Dump { unit: None, map: Some(map) } => import_map(map, source).map(Self::Map),
            _ => Err(InputError::new("not the expected JSON")
                .help("a dump has either a `Unit` list or a `Map`")
                .at(source.name())),
        }
    }

    /// The file's text.
    pub fn text(&self) -> &str {
        match self {
            Self::Roster(roster) => &roster.text,
            Self::Map(map) => &map.text,
        }
    }
}
