//! Scenarios: a map and two armies, with ranges that each setup draws from.

mod read;
mod setup;

use std::path::Path;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use strum::{Display, VariantArray};

use crate::Fixed;
use crate::input::{Builtins, Result};
use crate::roster::{Roster, UnitType};

pub use setup::Setup;

macro_rules! scenario_files {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../builtin/scenarios/", $name, ".toml")))),*]
    };
}

/// The scenarios that come with Evochamber.
pub const BUILTINS: Builtins = Builtins {
    what: "scenario",
    files: scenario_files![
        "mixed-armies",
        "air-and-ground",
        "swarm",
        "grand-battle",
        "3m",
        "5m_vs_6m",
        "3s5z",
        "10m_vs_11m",
        "27m_vs_30m"
    ],
};

/// One of the two armies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The army whose margin is reported.
    Ours,
    /// Its enemy.
    Theirs,
}

impl Side {
    /// Both sides, in the order in which arrays hold them.
    pub const BOTH: [Self; 2] = [Self::Ours, Self::Theirs];

    /// The other side.
    #[must_use]
    pub fn enemy(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// What a group does while it has no target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// Attack-moves toward the closest enemy.
    #[default]
    Advance,
    /// Waits until a scan finds a target, which it then follows.
    Guard,
    /// Never moves.
    Hold,
}

/// Units of one type that start together.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Group {
    /// Their type's key in the roster.
    pub unit: String,
    /// Their spawner's name, by which a playbook can give them profiles of their own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The fewest and the most of them.
    #[serde(serialize_with = "number_or_range")]
    pub count: [u32; 2],
    /// The point that they pack around.
    pub at: [Fixed; 2],
    /// What they do without a target.
    pub order: Order,
    /// Health at the start.
    pub health: Fixed,
    /// Shields at the start.
    pub shields: Fixed,
    /// Energy at the start.
    pub energy: Fixed,
}

fn number_or_range<S: Serializer>(count: &[u32; 2], serializer: S) -> std::result::Result<S::Ok, S::Error> {
    if count[0] == count[1] { count[0].serialize(serializer) } else { count.serialize(serializer) }
}

impl Group {
    /// One unharmed unit that advances.
    pub fn new(unit: &UnitType, at: [Fixed; 2]) -> Self {
        Self {
            unit: unit.name.clone(),
            name: None,
            count: [1, 1],
            at,
            order: Order::default(),
            health: unit.health,
            shields: unit.shields,
            energy: unit.energy.start,
        }
    }

    /// Whether two groups behave alike under every playbook, and so can share tables.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (&self.unit, &self.name, self.order) == (&other.unit, &other.name, other.order)
    }
}

/// A map and two armies. It serialises as a scenario file with its roster written out.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scenario {
    /// What results call it.
    pub name: String,
    /// The map's width and height in cells.
    pub size: [u32; 2],
    /// Seconds until a fight is stopped and scored.
    pub time_limit: Fixed,
    /// Ticks between scans.
    pub scan_period: u32,
    /// Our army.
    pub ours: Vec<Group>,
    /// Their army.
    pub theirs: Vec<Group>,
    /// The unit types.
    pub roster: Arc<Roster>,
}

impl Scenario {
    /// Loads a file or a built-in. `roster` serves if the scenario names none.
    pub fn load(reference: &str, roster: &Arc<Roster>) -> Result<Self> {
        BUILTINS.find(reference, Some(Path::new("")))?.read(|document| Self::read(document, roster))
    }

    /// A built-in that is known to exist, whatever files lie in the working directory.
    pub(crate) fn load_builtin(name: &str, roster: &Arc<Roster>) -> Self {
        let source = BUILTINS.get(name).expect("the scenario is built in");
        source.read(|document| Self::read(document, roster)).expect("built-in scenarios are valid")
    }

    /// One side's groups, in file order.
    pub fn groups(&self, side: Side) -> &[Group] {
        match side {
            Side::Ours => &self.ours,
            Side::Theirs => &self.theirs,
        }
    }

    /// The type of a group's units.
    pub fn unit_type(&self, group: &Group) -> &UnitType {
        &self.roster.units[&group.unit]
    }

    /// The first of each set of one side's groups that behave alike.
    pub(crate) fn kinds(&self, side: Side) -> Vec<&Group> {
        let mut kinds: Vec<&Group> = Vec::new();
        for group in self.groups(side) {
            if !kinds.iter().any(|kind| kind.is_like(group)) {
                kinds.push(group);
            }
        }
        kinds
    }

    /// The most units that one side can have.
    pub fn capacity(&self, side: Side) -> usize {
        self.groups(side).iter().map(|group| group.count[1] as usize).sum()
    }

    /// The same scenario with the armies swapped and the map turned half a turn.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let turned = |group: &Group| Group {
            at: [0, 1].map(|axis| Fixed::whole(self.size[axis].into()) - group.at[axis]),
            ..group.clone()
        };
        Self {
            ours: self.theirs.iter().map(turned).collect(),
            theirs: self.ours.iter().map(turned).collect(),
            ..self.clone()
        }
    }
}
