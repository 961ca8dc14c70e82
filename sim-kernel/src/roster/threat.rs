//! Threat levels, and the tables that say what each sighting means for them.

use serde::Serialize;
use strum::{Display, IntoStaticStr, VariantArray};

use super::{Plane, UnitType};
use crate::input::{Result, Value};
use crate::{Fixed, names};

/// A kind of threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, VariantArray, Serialize)]
#[strum(serialize_all = "title_case")]
pub enum Category {
    /// Ground units that hit ground.
    GroundToGround,
    /// Ground units that hit air.
    GroundToAir,
    /// Fliers that hit ground.
    AirToGround,
    /// Fliers that hit air.
    AirToAir,
    /// Detectors.
    Detection,
    /// Cloaked units.
    Stealth,
}

impl Category {
    /// Whether a unit can answer this category's units.
    pub fn is_countered_by(self, unit: &UnitType) -> bool {
        match self {
            Self::GroundToGround | Self::GroundToAir => unit.hits(Plane::Ground),
            Self::AirToGround | Self::AirToAir => unit.hits(Plane::Air),
            Self::Detection => !unit.weapons.is_empty(),
            Self::Stealth => unit.detection > Fixed::ZERO,
        }
    }
}

/// How grave a threat is.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray, Serialize,
)]
pub enum Level {
    /// No concern.
    #[default]
    None,
    /// The enemy is one step of tech away.
    Possible,
    /// It has the tech.
    Expected,
    /// It has structures of this kind.
    Structures,
    /// It had such units, or has only slight ones.
    Light,
    /// It has such units.
    Moderate,
    /// We lack the units to counter them.
    High,
    /// We lack even the tech.
    Severe,
}

impl Level {
    pub(crate) fn read(value: Value<'_>) -> Result<Self> {
        value.parsed(|typed| names::choose("level", typed, Self::VARIANTS).copied())
    }
}

impl From<Level> for Fixed {
    fn from(level: Level) -> Self {
        Self::whole(level as i64)
    }
}

/// What raises one category against one race. Each list holds keys of unit types, of which any will do.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ThreatTable {
    /// The level before any sighting.
    pub start: Level,
    /// Those that give Possible while they are known to exist.
    pub possible: Vec<String>,
    /// Likewise, Expected.
    pub expected: Vec<String>,
    /// Likewise, Structures.
    pub structures: Vec<String>,
    /// Those that give Light once seen. So do the units of the next two lists.
    pub light: Vec<String>,
    /// Those that give Moderate while they are known to exist.
    pub moderate: Vec<String>,
    /// Likewise, High.
    pub high: Vec<String>,
    /// How many of those it takes, if more than one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub high_count: Option<u32>,
    /// Whether one sighting of those holds for good.
    pub high_once_seen: bool,
    /// Whether it is High while the known units are worth too much beside our counters.
    pub high_when_outvalued: bool,
    /// The level from which it is High while we have no counter that moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub high_without_counters: Option<Level>,
    /// The level from which it is Severe while we lack the tech for any counter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub severe_without_tech: Option<Level>,
    /// If not empty, only these can make it Severe.
    pub severe_only_for: Vec<String>,
}

impl ThreatTable {
    /// Whether a type is in any of its lists of sightings.
    pub fn names(&self, key: &String) -> bool {
        [&self.possible, &self.expected, &self.structures, &self.light, &self.moderate, &self.high]
            .iter()
            .any(|list| list.contains(key))
    }
}
