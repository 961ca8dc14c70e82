//! The thresholds that moods are made of, and their sentences.

use std::fmt;

use serde::{Serialize, Serializer};
use strum::{Display, VariantArray};

use crate::control::Operator;
use crate::control::sentence::{parse_threshold, split_comparison};
use crate::input::{InputError, Result};
use crate::roster::{Category, Level};
use crate::{Fixed, limits, names};

/// A number that a side has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
#[expect(missing_docs, reason = "each name is the phrase that docs/matches.md defines")]
pub enum Gauge {
    Mass,
    Energy,
    MassPercent,
    EnergyPercent,
    MassIncome,
    EnergyIncome,
    ArmyValue,
    Time,
}

/// What a threshold reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display)]
pub enum Reading {
    /// One of the side's numbers.
    #[strum(transparent)]
    Gauge(Gauge),
    /// One of its threat levels.
    #[strum(transparent)]
    Threat(Category),
}

impl Reading {
    /// Every one, in the order in which the passes number them.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let gauges = Gauge::VARIANTS.iter().copied().map(Self::Gauge);
        gauges.chain(Category::VARIANTS.iter().copied().map(Self::Threat))
    }

    /// Its place among [`Reading::all`].
    pub(crate) fn index(self) -> u32 {
        match self {
            Self::Gauge(gauge) => gauge as u32,
            Self::Threat(category) => Gauge::VARIANTS.len() as u32 + category as u32,
        }
    }

    fn parse(typed: &str, is_percent: bool) -> Result<Self> {
        let usual = names::fold(typed).replace("minerals", "mass").replace("mineral", "mass").replace("gas", "energy");
        let reading = names::find(&usual, Self::all()).ok_or_else(|| {
            names::unknown("gauge", typed, Self::all())
                .also("here the resources are Mass and Energy, or Minerals and Gas, whatever the roster calls them")
        })?;
        match reading {
            _ if !is_percent => Ok(reading),
            Self::Gauge(Gauge::Mass | Gauge::MassPercent) => Ok(Self::Gauge(Gauge::MassPercent)),
            Self::Gauge(Gauge::Energy | Gauge::EnergyPercent) => Ok(Self::Gauge(Gauge::EnergyPercent)),
            _ => Err(InputError::new(format!("{reading} has no percentage")).help("only Mass and Energy do")),
        }
    }
}

/// A comparison of a reading with a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Threshold {
    /// The left side.
    pub reading: Reading,
    /// The comparison.
    pub operator: Operator,
    /// The right side. Threat levels count from 0 for None.
    pub value: Fixed,
}

impl Threshold {
    /// Parses a sentence such as `Mass < 5%` or `Air To Ground >= Expected`. Minerals and Gas stand for Mass and Energy.
    pub fn parse(sentence: &str) -> Result<Self> {
        let (left, operator, right, is_percent) = split_comparison(sentence).ok_or_else(|| {
            InputError::new("this is no comparison")
                .help("write one like \"Mass < 5%\" or \"Air To Ground >= Expected\"")
        })?;
        let reading = Reading::parse(left, is_percent)?;
        let value = match reading {
            Reading::Threat(_) => (*names::choose("level", right, Level::VARIANTS)?).into(),
            Reading::Gauge(gauge) => parse_threshold(right).ok_or_else(|| {
                InputError::new(format!("cannot compare {gauge} with `{right}`"))
                    .help(format!("give a number from 0 to {}", limits::THRESHOLD.end()))
            })?,
        };
        Ok(Self { reading, operator, value })
    }
}

impl fmt::Display for Threshold {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { reading, operator, value } = *self;
        match reading {
            Reading::Gauge(Gauge::MassPercent) => write!(formatter, "{} {operator} {value} Percent", Gauge::Mass),
            Reading::Gauge(Gauge::EnergyPercent) => write!(formatter, "{} {operator} {value} Percent", Gauge::Energy),
            Reading::Gauge(gauge) => write!(formatter, "{gauge} {operator} {value}"),
            Reading::Threat(category) => {
                write!(formatter, "{category} {operator} {}", Level::VARIANTS[value.exact() as usize])
            }
        }
    }
}

impl Serialize for Threshold {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
