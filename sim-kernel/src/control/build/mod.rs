//! The build table: what a side's builders and factories make in a match, and when its army leaves.

mod mood;
mod obstacle;
mod read;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, LazyLock};

use serde::Serialize;
use strum::{Display, VariantArray};

use super::{Glossary, Playbook};
use crate::input::{Builtins, InputError, Result};
use crate::roster::{Resource, Roster, UnitType};
use crate::{Fixed, names};
pub use mood::{Gauge, Reading, Threshold};
pub use obstacle::Obstacle;

/// The stock build tables. Each is a playbook too, and the first serves any playbook that has none.
pub const BUILDS: Builtins = Builtins {
    what: "build table",
    files: &[
        ("balanced", include_str!("../../../builtin/builds/balanced.toml")),
        ("rush", include_str!("../../../builtin/builds/rush.toml")),
        ("economy", include_str!("../../../builtin/builds/economy.toml")),
        ("air", include_str!("../../../builtin/builds/air.toml")),
    ],
};

/// A kind of place on a map. A builder goes by the weights of the nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray, Serialize)]
pub enum Marker {
    /// A start location.
    Base,
    /// Any other town.
    Expansion,
    /// A shore.
    Naval,
    /// A place to hold.
    Defense,
}

/// A number for each kind of [`Marker`]. It serialises as one number if all are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ByMarker(pub [Fixed; Marker::VARIANTS.len()]);

impl ByMarker {
    fn alike(self) -> Option<Fixed> {
        self.0.iter().all(|&number| number == self.0[0]).then_some(self.0[0])
    }
}

impl Serialize for ByMarker {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        if let Some(number) = self.alike() {
            return number.serialize(serializer);
        }
        serializer.collect_map(Marker::VARIANTS.iter().map(|marker| marker.to_string().to_lowercase()).zip(self.0))
    }
}

/// One way in which the moods can allow a unit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct MoodCondition {
    /// The moods that must all hold.
    pub required: Vec<String>,
    /// The moods of which none may.
    pub excluded: Vec<String>,
}

/// When and where one type is built.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct BuildEntry {
    /// Its weight in a builder's draw.
    pub weight: ByMarker,
    /// For a structure: the cells from the builder's marker within which it is placed.
    pub max_distance: ByMarker,
    /// The most that a side has, with those being built.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u32>,
    /// Any of these allows it. With none it is always allowed.
    pub moods: Vec<MoodCondition>,
    /// Further conditions, which must all hold.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub special: Vec<Threshold>,
    /// The kind of resource spot that it goes on, if the roster does not say so already.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub special_placement: Option<Resource>,
    /// The cells from the builder within which such a spot is looked for.
    pub special_placement_look_distance: Fixed,
    /// What building it is taken to use a second, if not its cost over its time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_mass_use: Option<Fixed>,
    /// Likewise, of the second resource.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_energy_use: Option<Fixed>,
    /// The least cells between the centres of two of it.
    pub minimum_separation: Fixed,
}

impl Default for BuildEntry {
    fn default() -> Self {
        Self {
            weight: ByMarker([Fixed::ONE; 4]),
            max_distance: ByMarker([32, 24, 24, 12].map(Fixed::whole)),
            limit: None,
            moods: Vec::new(),
            special: Vec::new(),
            special_placement: None,
            special_placement_look_distance: Fixed::whole(48),
            expected_mass_use: None,
            expected_energy_use: None,
            minimum_separation: Fixed::ZERO,
        }
    }
}

impl BuildEntry {
    /// The kind of spot that it puts `unit` on.
    pub fn placement(&self, unit: &UnitType) -> Option<Resource> {
        self.special_placement.or(unit.economy.spot)
    }

    /// What building `unit` is taken to use a second. Unless it says, that is what the unit's first builder would use.
    pub fn expected_use(&self, unit: &UnitType, roster: &Roster) -> [Fixed; 2] {
        let builder = unit.economy.built_by.first().and_then(|key| roster.units.get(key));
        let seconds =
            unit.economy.build_time.exact() / builder.map_or(1.0, |builder| builder.economy.build_rate.exact());
        let stated = [self.expected_mass_use, self.expected_energy_use];
        [0, 1]
            .map(|index| stated[index].unwrap_or(Fixed::nearest(unit.cost.amounts()[index].exact() / seconds.max(1.0))))
    }
}

fn joined(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Its weight, its limit and its conditions.
impl fmt::Display for BuildEntry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let weights =
            Marker::VARIANTS.iter().zip(self.weight.0).map(|(marker, weight)| format!("{weight} at {marker}"));
        write!(
            formatter,
            "weight {}",
            self.weight.alike().map_or_else(|| joined(weights, ", "), |weight| weight.to_string())
        )?;
        self.limit.map_or(Ok(()), |limit| write!(formatter, "; up to {limit}"))?;
        let condition = |MoodCondition { required, excluded }: &MoodCondition| {
            joined(required.iter().cloned().chain(excluded.iter().map(|mood| format!("not {mood}"))), " and ")
        };
        if !self.moods.is_empty() && !self.moods.contains(&MoodCondition::default()) {
            write!(formatter, "; when {}", joined(self.moods.iter().map(condition), ", or "))?;
        }
        self.special.first().map_or(Ok(()), |_| write!(formatter, "; only with {}", joined(&self.special, " and ")))
    }
}

/// A playbook's `build`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct BuildTable {
    /// The value at which the gathered fighters leave as a wave.
    pub wave_value: Fixed,
    /// The cells from a structure within which an enemy draws the gathered fighters.
    pub defense_radius: Fixed,
    /// Each mood holds while all of its thresholds do.
    pub moods: BTreeMap<String, Vec<Threshold>>,
    /// By the key of a unit type. A type without an entry is not built.
    pub units: BTreeMap<String, Arc<BuildEntry>>,
}

impl BuildTable {
    /// The stock tables, by name.
    pub fn stock() -> &'static [(&'static str, Arc<Self>)] {
        static STOCK: LazyLock<Vec<(&str, Arc<BuildTable>)>> = LazyLock::new(|| {
            let glossary = Glossary::of_roster(&Roster::standard());
            let read = |name| BUILDS.find(name, None)?.read(|document| Playbook::read(document, &glossary));
            let table = |name| read(name).expect("the stock tables are valid").build.expect("each has a `build`");
            BUILDS.summaries().map(|(name, _)| (name, table(name))).collect()
        });
        &STOCK
    }

    /// The stock table that `typed` names.
    pub fn named(typed: &str) -> Result<&'static Arc<Self>> {
        let found = Self::stock().iter().find(|(name, _)| names::same(name, typed));
        found
            .map(|(_, table)| table)
            .ok_or_else(|| names::unknown(BUILDS.what, typed, Self::stock().iter().map(|(name, _)| name)))
    }

    /// The same table without the types that a glossary lacks, so that it reads back with that.
    #[must_use]
    pub fn known_to(&self, glossary: &Glossary) -> Self {
        let mut known = self.clone();
        known.units.retain(|key, _| names::find(key, &glossary.units).is_some());
        known
    }

    /// Its name, if it is a stock table.
    pub fn stock_name(&self) -> Option<&'static str> {
        Self::stock().iter().find(|(_, stock)| **stock == *self).map(|&(name, _)| name)
    }

    /// Whether any entry requires or excludes a mood.
    pub fn heeds(&self, mood: &String) -> bool {
        let mut conditions = self.units.values().flat_map(|entry| &entry.moods);
        conditions.any(|condition| condition.required.contains(mood) || condition.excluded.contains(mood))
    }

    /// Its rules in sentences: one for the army, one for each entry, and one for each mood that an entry heeds.
    pub fn sentences(&self) -> Vec<String> {
        let Self { wave_value, defense_radius, .. } = self;
        let army = format!(
            "Waves leave at a value of {wave_value}; until then fighters defend within {defense_radius} cells."
        );
        let entries = self.units.iter().map(|(key, entry)| format!("Build {}: {entry}.", names::spaced(key)));
        let moods = self.moods.iter().filter(|(name, thresholds)| self.heeds(name) && !thresholds.is_empty());
        let moods = moods.map(|(name, thresholds)| format!("Mood {name}: {}.", joined(thresholds, " and ")));
        [army].into_iter().chain(entries).chain(moods).collect()
    }

    /// Refuses a placement that a roster forbids.
    pub fn check(&self, roster: &Roster) -> Result<()> {
        for (unit, entry) in self.units.iter().filter_map(|(key, entry)| Some((roster.units.get(key)?, entry))) {
            let help = match (entry.special_placement, unit.economy.spot) {
                (Some(_), _) if !unit.is_structure() => "only structures are placed; remove it".to_owned(),
                (Some(wanted), Some(spot)) if wanted != spot => {
                    format!("the roster puts it on {spot} spots; remove it")
                }
                _ => continue,
            };
            return Err(InputError::new(format!("{} cannot have this `special_placement`", unit.name)).help(help));
        }
        Ok(())
    }
}
