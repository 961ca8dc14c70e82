//! What a unit costs, yields and builds in a match.

use serde::Serialize;
use strum::{Display, VariantArray};

use crate::input::Result;
use crate::{Fixed, names};

/// One of the two resources, by its name in a build table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, VariantArray, Serialize)]
pub enum Resource {
    /// The first: minerals, in StarCraft II.
    Mass,
    /// The second: gas.
    Energy,
}

impl Resource {
    /// The keys under which every file may give the two.
    pub const KEYS: [&str; 2] = ["minerals", "gas"];

    /// The resource that `typed` names, in either game's words. Hydrocarbon is the spot that gives energy.
    pub fn parse(typed: &str) -> Result<Self> {
        let name = names::choose("resource", typed, ["Mass", Self::KEYS[0], "Energy", Self::KEYS[1], "Hydrocarbon"])?;
        Ok(if ["Mass", Self::KEYS[0]].contains(&name) { Self::Mass } else { Self::Energy })
    }
}

/// An amount of each resource.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Cost {
    /// The first resource.
    pub minerals: Fixed,
    /// The second resource.
    pub gas: Fixed,
}

impl Cost {
    /// The two, in the order of [`Resource`].
    pub fn amounts(self) -> [Fixed; 2] {
        [self.minerals, self.gas]
    }

    fn is_zero(&self) -> bool {
        *self == Self::default()
    }
}

/// A unit's part in a match.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Economy {
    /// The keys of the types that can build it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub built_by: Vec<String>,
    /// The seconds that a builder with a rate of 1 takes for it.
    #[serde(skip_serializing_if = "is_one")]
    pub build_time: Fixed,
    /// How fast it builds others.
    #[serde(skip_serializing_if = "is_one")]
    pub build_rate: Fixed,
    /// The kind of resource spot that it must be built on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spot: Option<Resource>,
    /// What it yields a second.
    #[serde(skip_serializing_if = "Cost::is_zero")]
    pub income: Cost,
    /// What it lets its side store.
    #[serde(skip_serializing_if = "Cost::is_zero")]
    pub storage: Cost,
}

fn is_one(number: &Fixed) -> bool {
    *number == Fixed::ONE
}

impl Default for Economy {
    fn default() -> Self {
        let (income, storage) = Default::default();
        Self { built_by: Vec::new(), build_time: Fixed::ONE, build_rate: Fixed::ONE, spot: None, income, storage }
    }
}
