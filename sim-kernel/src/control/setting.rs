//! The numbers of a playbook beside its profiles: what each is called, and what it may be.

use serde::Serialize;
use strum::{Display, VariantArray};

use crate::input::{Result, Value};
use crate::limits::{self, Bounds};
use crate::roster::Level;
use crate::{Fixed, names};

/// The value of a threshold that is never reached.
pub const NEVER: Fixed = Fixed(u32::MAX as i64);
const NEVER_WORD: &str = "never";

/// A table of a playbook that holds settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Part {
    /// When to stim, merge and kite.
    Skills,
    /// Where to scout, with whom, and at what risk.
    Scouting,
}

/// One number of a playbook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum Setting {
    /// The percentage of health above which a unit stims while healers have energy to spare.
    StimFloor,
    /// The same, once they have none.
    StimDryFloor,
    /// The least value of nearby enemies that is worth a stim.
    StimEnemyValue,
    /// The energy below which a templar is ready to merge.
    MergeBelowEnergy,
    /// The templar that are kept from merging.
    MergeKeep,
    /// The gap within which a reloading unit steps away from a shorter-ranged threat.
    KitingDistance,

    /// The heat that a start location gains a second.
    StartWeight,
    /// Likewise, a natural or another expansion.
    ExpansionWeight,
    /// Likewise, any other cell.
    OtherWeight,
    /// A factor on the weights of our own towns.
    OwnFactor,
    /// Likewise, of towns that were found empty.
    EmptyFactor,
    /// Likewise, of towns that were found occupied.
    OccupiedFactor,
    /// The heat that each cell of the way there takes off.
    TravelCost,

    /// The workers that scout.
    Workers,
    /// The second from which they do.
    WorkersAfter,
    /// The fast fighters that scout.
    Fighters,
    /// The second from which they do.
    FightersAfter,
    /// The air scouts that scout.
    AirScouts,
    /// The second from which they do.
    AirScoutsAfter,

    /// The known enemy value, over that of our counters, past which a threat is High.
    HighRatio,
    /// The air scouts that a town must cost to be hazardous.
    AirLosses,
    /// Likewise, the ground scouts.
    GroundLosses,
    /// The level of Detection from which cloaked scouts heed the risks.
    CloakFailsAt,
    /// The heat from which a scout goes whatever the risk.
    SacrificeHeat,

    /// The level of Air To Air that bars air scouts from every town.
    AirToAirAnywhere,
    /// Likewise, from hazardous towns.
    AirToAirHazardous,
    /// Likewise, from occupied towns.
    AirToAirOccupied,
    /// The level of Ground To Air that bars air scouts from every town that can be walked to.
    GroundToAirAnywhere,
    /// Likewise, from the hazardous among those.
    GroundToAirHazardous,
    /// Likewise, from all occupied towns.
    GroundToAirOccupied,
    /// The level of Air To Ground that bars ground scouts from every town.
    AirToGroundAnywhere,
    /// Likewise, from hazardous towns.
    AirToGroundHazardous,
    /// Likewise, from occupied towns.
    AirToGroundOccupied,
    /// The level of Ground To Ground that bars ground scouts from every town.
    GroundToGroundAnywhere,
    /// Likewise, from hazardous towns.
    GroundToGroundHazardous,
    /// Likewise, from occupied towns.
    GroundToGroundOccupied,
    /// Likewise, from the enemy's main.
    GroundToGroundMain,
}

/// The values that a setting can have.
enum Form {
    Number(Bounds),
    Count,
    NumberOrNever(Bounds),
    LevelOrNever,
}

/// A value as a file states it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Stated {
    /// A number.
    Number(Fixed),
    /// A threat level, or `never`.
    Word(&'static str),
}

impl Setting {
    /// Its section, its key, its form and its default.
    fn facts(self) -> (&'static str, &'static str, Form, Fixed) {
        let number = |section, key, bounds, usual| (section, key, Form::Number(bounds), Fixed::whole(usual));
        let count = |section, key, usual| (section, key, Form::Count, Fixed::whole(usual));
        let level = |section, key, usual: Level| (section, key, Form::LevelOrNever, usual.into());
        match self {
            Self::StimFloor => number("stim", "health_floor", 0.0..=100.0, 50),
            Self::StimDryFloor => number("stim", "health_floor_without_healing", 0.0..=100.0, 80),
            Self::StimEnemyValue => number("stim", "least_enemy_value", limits::THRESHOLD, 100),
            Self::MergeBelowEnergy => number("merge", "below_energy", limits::POOL, 0),
            Self::MergeKeep => count("merge", "keep", 0),
            Self::KitingDistance => number("kiting", "distance", limits::AREA, 0),
            Self::StartWeight => number("weights", "start", limits::HEAT_WEIGHT, 3),
            Self::ExpansionWeight => number("weights", "expansion", limits::HEAT_WEIGHT, 2),
            Self::OtherWeight => number("weights", "other", limits::HEAT_WEIGHT, 1),
            Self::OwnFactor => number("weights", "own", limits::HEAT_FACTOR, 1),
            Self::EmptyFactor => number("weights", "empty", limits::HEAT_FACTOR, 1),
            Self::OccupiedFactor => number("weights", "occupied", limits::HEAT_FACTOR, 1),
            Self::TravelCost => number("weights", "travel", limits::TRAVEL_COST, 0),
            Self::Workers => count("pools", "workers", 1),
            Self::WorkersAfter => number("pools", "workers_after", limits::MOMENT, 30),
            Self::Fighters => count("pools", "fighters", 4),
            Self::FightersAfter => number("pools", "fighters_after", limits::MOMENT, 0),
            Self::AirScouts => count("pools", "air", limits::UNITS_A_SIDE as i64),
            Self::AirScoutsAfter => number("pools", "air_after", limits::MOMENT, 0),
            Self::HighRatio => number("safety", "high_ratio", limits::HIGH_RATIO, 1),
            Self::AirLosses => count("safety", "air_losses", 1),
            Self::GroundLosses => count("safety", "ground_losses", 2),
            Self::CloakFailsAt => level("safety", "cloak_fails_at", Level::Structures),
            Self::SacrificeHeat => ("safety", "sacrifice_heat", Form::NumberOrNever(limits::THRESHOLD), NEVER),
            Self::AirToAirAnywhere => level("air_to_air", "anywhere", Level::High),
            Self::AirToAirHazardous => level("air_to_air", "hazardous", Level::Moderate),
            Self::AirToAirOccupied => level("air_to_air", "occupied", Level::Expected),
            Self::GroundToAirAnywhere => level("ground_to_air", "anywhere", Level::High),
            Self::GroundToAirHazardous => level("ground_to_air", "hazardous", Level::Moderate),
            Self::GroundToAirOccupied => level("ground_to_air", "occupied", Level::Expected),
            Self::AirToGroundAnywhere => level("air_to_ground", "anywhere", Level::High),
            Self::AirToGroundHazardous => level("air_to_ground", "hazardous", Level::Moderate),
            Self::AirToGroundOccupied => level("air_to_ground", "occupied", Level::Expected),
            Self::GroundToGroundAnywhere => level("ground_to_ground", "anywhere", Level::High),
            Self::GroundToGroundHazardous => level("ground_to_ground", "hazardous", Level::Moderate),
            Self::GroundToGroundOccupied => level("ground_to_ground", "occupied", Level::Structures),
            Self::GroundToGroundMain => level("ground_to_ground", "main", Level::Expected),
        }
    }

    /// The table that holds it.
    pub fn part(self) -> Part {
        if (self as usize) < Self::StartWeight as usize { Part::Skills } else { Part::Scouting }
    }

    /// Its section and its key within that table.
    pub fn path(self) -> [&'static str; 2] {
        let (section, key, ..) = self.facts();
        [section, key]
    }

    /// Its value in a playbook that does not mention it.
    pub fn usual(self) -> Fixed {
        self.facts().3
    }

    /// Whether its values are threat levels.
    pub fn is_level(self) -> bool {
        matches!(self.facts().2, Form::LevelOrNever)
    }

    /// One of its values, as a file states it.
    pub fn stated(self, value: Fixed) -> Stated {
        match value {
            NEVER if !matches!(self.facts().2, Form::Number(_)) => Stated::Word(NEVER_WORD),
            _ if self.is_level() => Stated::Word(Level::VARIANTS[value.exact() as usize].into()),
            _ => Stated::Number(value),
        }
    }

    pub(super) fn read(self, value: Value<'_>) -> Result<Fixed> {
        let is_never = value.as_text().is_some_and(|text| names::same(text, NEVER_WORD));
        let or_never = |error: crate::InputError| error.also("or give \"never\"");
        match self.facts().2 {
            Form::Number(bounds) => value.number(bounds),
            Form::Count => value.whole(0..=limits::UNITS_A_SIDE as i64).map(Fixed::whole),
            _ if is_never => Ok(NEVER),
            Form::NumberOrNever(bounds) => value.number(bounds).map_err(or_never),
            Form::LevelOrNever => Level::read(value).map(Fixed::from).map_err(or_never),
        }
    }
}

impl std::fmt::Display for Stated {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(formatter),
            Self::Word(word) => word.fmt(formatter),
        }
    }
}
