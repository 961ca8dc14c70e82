//! Groups: the units that a scenario places together.

use serde::{Serialize, Serializer};
use strum::{Display, VariantArray};

use super::muster::offspring_places;
use super::{Schedule, Site};
use crate::Fixed;
use crate::roster::UnitType;

/// What a group does while it has no target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// Attack-moves toward its goal, or else toward the closest enemy.
    #[default]
    Advance,
    /// Waits until a scan finds a target, which it then follows. Under fog it defends its post, and returns there.
    Guard,
    /// Never moves.
    Hold,
}

/// What a group's units have in common besides their type.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Role {
    /// Their spawner's name, by which a playbook can give them profiles of their own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What they do without a target.
    pub order: Order,
    /// The point that they attack-move to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<[Fixed; 2]>,
    /// Whether their side loses with the last of such units.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub base: bool,
    /// How they come again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waves: Option<Waves>,
}

/// A group that is sent again and again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Waves {
    /// The seconds between waves. The first comes at the start.
    pub every: Fixed,
    /// The waves in all, if they end before the fight does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    /// The waves' worth of its units that can be alive together. A unit past that is not sent.
    pub limit: u32,
}

impl Waves {
    /// The tick of the last wave in a fight of at most `tick_limit`.
    pub(crate) fn last_tick(&self, tick_limit: u32) -> u32 {
        let period = self.every.ticks();
        ((tick_limit - 1) / period).min(self.count.map_or(u32::MAX, |count| count - 1)) * period
    }
}

/// Where a group starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Place {
    /// At a point of the map.
    Point([Fixed; 2]),
    /// In one of its side's towns.
    Site(Site),
}

/// Units that start together.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Group {
    /// Their type's key in the roster, or the keys that a budget is spent on.
    #[serde(rename = "unit", serialize_with = "one_or_many")]
    pub units: Vec<String>,
    /// The fewest and the most of them. With a budget, only the most counts.
    #[serde(serialize_with = "number_or_range")]
    pub count: [u32; 2],
    /// In a match: the most that a side can have of them, built or placed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<u32>,
    /// The least and the most value that they are bought for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<[u32; 2]>,
    /// The fewest and the most types that a budget is spent on, if not all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub types: Option<[u32; 2]>,
    /// The place that they pack around.
    pub at: Place,
    /// Health at the start, if not full.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub health: Option<Fixed>,
    /// Shields at the start, if not full.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shields: Option<Fixed>,
    /// Energy at the start, if not the roster's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub energy: Option<Fixed>,
    /// When they come.
    #[serde(flatten)]
    pub schedule: Schedule,
    /// All else.
    #[serde(flatten)]
    pub role: Role,
}

pub(super) fn one_or_many<T: Serialize, S: Serializer>(items: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    match items {
        [one] => one.serialize(serializer),
        _ => items.serialize(serializer),
    }
}

fn number_or_range<S: Serializer>(ends: &[u32; 2], serializer: S) -> Result<S::Ok, S::Error> {
    one_or_many(if ends[0] == ends[1] { &ends[..1] } else { ends }, serializer)
}

impl Group {
    /// One unharmed unit that advances.
    pub fn new(unit: &str, at: Place) -> Self {
        Self {
            units: vec![unit.to_owned()],
            count: [1, 1],
            room: None,
            budget: None,
            types: None,
            at,
            health: None,
            shields: None,
            energy: None,
            schedule: Schedule::default(),
            role: Role::default(),
        }
    }

    /// The most units that it can have at once, apart from later waves.
    pub(crate) fn most(&self) -> u32 {
        self.room.unwrap_or(self.count[1])
    }

    /// The places that one of its units takes, with those of its later waves and of their offspring.
    pub(crate) fn places_of(&self, unit: &UnitType) -> usize {
        self.copies() * (1 + offspring_places(unit))
    }

    /// The places that each of its units has, so that later waves can come while it lives.
    pub(crate) fn copies(&self) -> usize {
        self.role.waves.map_or(1, |waves| waves.limit.min(waves.count.unwrap_or(u32::MAX))) as usize
    }
}
