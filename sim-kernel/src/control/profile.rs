//! Profiles: how one attack or ability chooses its target.

use std::fmt;

use serde::{Serialize, Serializer};
use strum::{Display, VariantArray};

use super::{Allegiance, Glossary, Preset, Property, Validator};
use crate::input::{InputError, Result, Table, Value};
use crate::roster::Weapon;
use crate::{Fixed, limits, names};

/// How the validators that a candidate passes become its rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Sort {
    /// Any validator will do.
    #[default]
    Distance,
    /// The earlier its first passing validator, the better.
    Hunter,
    /// The more that pass, the better.
    Majority,
    /// The more that pass before the first that fails, the better.
    Linear,
}

/// When a unit gives up its target for another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Retarget {
    /// At every scan.
    #[default]
    Always,
    /// When it leaves weapon range, or another has a higher rank or pick value.
    Outranked,
    /// When it dies.
    Dead,
}

/// What decides among the candidates of the top rank, before distance does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Pick {
    /// Nothing.
    #[default]
    Closest,
    /// The lowest value of a property.
    Lowest(Property),
    /// The highest value of a property.
    Highest(Property),
    /// The least damage a second for each point of vitality.
    LowestThreat,
    /// The most damage a second for each point of vitality.
    HighestThreat,
}

impl Pick {
    /// Every pick there is.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let by_property =
            Property::VARIANTS.iter().flat_map(|&property| [Self::Lowest(property), Self::Highest(property)]);
        [Self::Closest, Self::LowestThreat, Self::HighestThreat].into_iter().chain(by_property)
    }
}

impl fmt::Display for Pick {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Closest => formatter.write_str("closest"),
            Self::Lowest(property) => write!(formatter, "lowest {property}"),
            Self::Highest(property) => write!(formatter, "highest {property}"),
            Self::LowestThreat => formatter.write_str("lowest Threat"),
            Self::HighestThreat => formatter.write_str("highest Threat"),
        }
    }
}

/// What a scan radius is measured from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum RadiusBase {
    /// The unit's own edge.
    Edge,
    /// The weapon's range.
    Range,
    /// The weapon's acquire range.
    #[default]
    Acquire,
}

/// How far a unit looks for candidates, edge to edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ScanRadius {
    /// What it is measured from.
    pub base: RadiusBase,
    /// Cells beyond that.
    pub offset: Fixed,
}

impl ScanRadius {
    /// The radius in cells for one weapon.
    pub fn of(self, weapon: &Weapon) -> Fixed {
        let base = match self.base {
            RadiusBase::Edge => Fixed::ZERO,
            RadiusBase::Range => weapon.range,
            RadiusBase::Acquire => weapon.acquire_range(),
        };
        (base + self.offset).max(Fixed::ZERO)
    }

    fn read(value: Value<'_>) -> Result<Self> {
        if value.is_text() {
            value.parsed(Self::parse)
        } else {
            Ok(Self { base: RadiusBase::Edge, offset: value.number(limits::SCAN_RADIUS)? })
        }
    }

    fn parse(text: &str) -> Result<Self> {
        let squashed = text.replace(names::is_blank, "").to_lowercase().replace(['−', '–'], "-");
        let (base, offset) = [RadiusBase::Range, RadiusBase::Acquire]
            .into_iter()
            .find_map(|base| Some((base, squashed.strip_prefix(&base.to_string())?)))
            .unwrap_or((RadiusBase::Edge, text));
        let offset = match base {
            RadiusBase::Edge => offset.parse().ok().filter(|offset| *offset >= 0.0),
            _ if offset.is_empty() => Some(0.0_f64),
            _ => offset.parse().ok().filter(|_| offset.starts_with(['+', '-'])),
        };
        match offset.filter(|offset| limits::SCAN_RADIUS.contains(&offset.abs())) {
            Some(offset) => Ok(Self { base, offset: Fixed::nearest(offset) }),
            None => Err(InputError::new(format!("`{text:.40}` is not a scan radius")).help(format!(
                "give a number of cells up to {}, \"range\" or \"acquire\", or a sum such as \"range + 1\"",
                limits::SCAN_RADIUS.end()
            ))),
        }
    }
}

impl fmt::Display for ScanRadius {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.base, self.offset.0) {
            (RadiusBase::Edge, _) => self.offset.fmt(formatter),
            (base, 0) => base.fmt(formatter),
            (base, 1..) => write!(formatter, "{base} + {}", self.offset),
            (base, ..0) => write!(formatter, "{base} - {}", Fixed::ZERO - self.offset),
        }
    }
}

impl Serialize for ScanRadius {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self.base {
            RadiusBase::Edge => self.offset.serialize(serializer),
            _ => serializer.collect_str(self),
        }
    }
}

macro_rules! serialize_as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

serialize_as_text!(Sort, Retarget, Pick, Validator);

/// How one attack chooses its target. The default takes the closest enemy in acquire range.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Profile {
    /// Which units are candidates.
    pub scan_radius: ScanRadius,
    /// How they are ranked.
    pub sort: Sort,
    /// What decides within the top rank.
    pub pick: Pick,
    /// When the target may change.
    pub retarget: Retarget,
    /// Whether, with no target in weapon range, the unit turns on whoever hits it or an ally near it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub retaliate: bool,
    /// What they are ranked by.
    pub validators: Vec<Validator>,
}

impl Profile {
    pub(super) const KEYS: [&str; 7] = ["preset", "scan_radius", "sort", "pick", "retarget", "retaliate", "validators"];

    /// Whether the original Control System can say it.
    pub fn is_classic(&self) -> bool {
        self.pick == Pick::Closest
            && !self.retaliate
            && self.retarget == Retarget::Always
            && self.validators.iter().all(Validator::is_classic)
    }

    /// Whether it is the game's own AI, whomever it is aimed at.
    pub fn is_game_default(&self) -> bool {
        self.toward(Allegiance::Enemy) == Preset::game_default().profile
    }

    /// The same profile for candidates of one `allegiance`.
    #[must_use]
    pub fn toward(&self, allegiance: Allegiance) -> Self {
        let validators = self.validators.iter().map(|validator| Validator { allegiance, ..validator.clone() });
        Self { validators: validators.collect(), ..*self }
    }

    /// Reads a table that holds a profile's keys and no others.
    pub fn read_alone(table: Value<'_>, glossary: &Glossary, allegiance: Allegiance) -> Result<Self> {
        Self::read(&table.table(&Self::KEYS)?, glossary, allegiance)
    }

    /// Reads a profile for candidates of one `allegiance`: a preset if one is named, changed by the other keys.
    pub(super) fn read(table: &Table<'_>, glossary: &Glossary, allegiance: Allegiance) -> Result<Self> {
        let preset = table.read("preset", |name| name.parsed(Preset::named))?;
        let mut profile = preset.map(|preset| preset.profile.toward(allegiance)).unwrap_or_default();
        table.update("scan_radius", &mut profile.scan_radius, ScanRadius::read)?;
        table.update("validators", &mut profile.validators, |list| Validator::read_list(list, glossary, allegiance))?;
        profile.with_manners(table)
    }

    /// The same profile with the `sort`, `pick`, `retarget` and `retaliate` of a table, where it has them.
    pub fn with_manners(mut self, table: &Table<'_>) -> Result<Self> {
        table.update("retaliate", &mut self.retaliate, Value::truth)?;
        table.update("retarget", &mut self.retarget, Value::variant)?;
        table.update("pick", &mut self.pick, |pick| pick.parsed(|typed| names::choose("pick", typed, Pick::all())))?;
        table.update("sort", &mut self.sort, |sort| {
            sort.parsed(|typed| {
                names::choose("sort", names::fold(typed).trim_end_matches("profiling"), Sort::VARIANTS).copied()
            })
        })?;
        Ok(self)
    }
}

/// The settings in one line, without the validators.
impl fmt::Display for Profile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let within = match self.scan_radius.base {
            RadiusBase::Edge => format!("{} cells", self.scan_radius),
            RadiusBase::Range => self.scan_radius.to_string(),
            RadiusBase::Acquire => self.scan_radius.to_string().replace("acquire", "acquire range"),
        };
        let ranking = match (self.validators.len(), self.sort) {
            (0, _) => "",
            (1, _) => "prefers those that pass the validator, then ",
            (_, Sort::Distance) => "prefers those that pass any validator (Distance), then ",
            (_, Sort::Hunter) => "prefers those that pass the earliest validator (Hunter), then ",
            (_, Sort::Majority) => "prefers those that pass the most validators (Majority Profiling), then ",
            (_, Sort::Linear) => "narrows by each validator in turn (Linear Profiling), then ",
        };
        let keeping = match self.retarget {
            Retarget::Always => "",
            Retarget::Outranked => ", and keeps it until it is outranked",
            Retarget::Dead => ", and keeps it until it dies",
        };
        let answering = if self.retaliate { " Turns on attackers while nothing is in range." } else { "" };
        write!(formatter, "Within {within}, {ranking}picks the {}{keeping}.{answering}", self.pick)
    }
}
