//! The thresholds that moods are made of, and their sentences.

use std::fmt;

use serde::{Serialize, Serializer};
use strum::{Display, VariantArray};

use crate::control::Operator;
use crate::control::sentence::{parse_threshold, split_comparison};
use crate::input::{InputError, Result};
use crate::roster::Level;
use crate::{Fixed, limits, names};

/// A number that a side has. The last six are its threat levels, in the order of their categories.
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
    GroundToGround,
    GroundToAir,
    AirToGround,
    AirToAir,
    Detection,
    Stealth,
}

impl Gauge {
    /// Whether it is a threat level.
    pub fn is_level(self) -> bool {
        self as u8 >= Self::GroundToGround as u8
    }
}

/// A comparison of a gauge with a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Threshold {
    /// The left side.
    pub gauge: Gauge,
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
        let left = names::fold(left).replace("minerals", "mass").replace("mineral", "mass").replace("gas", "energy");
        let gauge = match (*names::choose("gauge", &left, Gauge::VARIANTS)?, is_percent) {
            (Gauge::Mass | Gauge::MassPercent, true) => Gauge::MassPercent,
            (Gauge::Energy | Gauge::EnergyPercent, true) => Gauge::EnergyPercent,
            (gauge, true) => {
                return Err(InputError::new(format!("{gauge} has no percentage")).help("only Mass and Energy do"));
            }
            (gauge, false) => gauge,
        };
        if gauge.is_level() {
            return Ok(Self { gauge, operator, value: (*names::choose("level", right, Level::VARIANTS)?).into() });
        }
        let value = parse_threshold(right).ok_or_else(|| {
            InputError::new(format!("cannot compare {gauge} with `{right}`"))
                .help(format!("give a number from 0 to {}", limits::THRESHOLD.end()))
        })?;
        Ok(Self { gauge, operator, value })
    }
}

impl fmt::Display for Threshold {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { gauge, operator, value } = *self;
        match gauge {
            Gauge::MassPercent => write!(formatter, "{} {operator} {value} Percent", Gauge::Mass),
            Gauge::EnergyPercent => write!(formatter, "{} {operator} {value} Percent", Gauge::Energy),
            _ if gauge.is_level() => {
                write!(formatter, "{gauge} {operator} {}", Level::VARIANTS[value.exact() as usize])
            }
            _ => write!(formatter, "{gauge} {operator} {value}"),
        }
    }
}

impl Serialize for Threshold {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
