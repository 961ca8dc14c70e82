//! Scenarios: a map and two armies, with ranges that each setup draws from.

mod group;
pub(crate) mod import;
mod landmarks;
mod muster;
mod partition;
mod read;
mod schedule;
mod terms;
mod terrain;
mod towns;
mod twist;
mod upgrades;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::Fixed;
use crate::input::{Builtins, Result};
use crate::roster::Roster;

pub use group::{Group, Order, Place, Role, Waves};
pub use landmarks::Landmarks;
pub use muster::{Muster, Troop};
pub(crate) use muster::{Origin, offspring_places};
pub(crate) use partition::{BLOCK, Partition, Rectangle, WINDOW, cells_of};
pub use schedule::Schedule;
pub(crate) use schedule::forerunner;
pub use terms::Terms;
pub(crate) use terms::can_be_built;
pub use terrain::{TERRAINS, Terrain};
pub(crate) use towns::distance_squared;
pub use towns::{Site, Start, TownKind};
pub use twist::Twist;
pub use upgrades::{NO_UPGRADE, OneOf, Upgrades};

macro_rules! scenario_files {
    ($($name:literal),*; $($smac:literal),*) => {
        &[
            $(($name, include_str!(concat!("../../builtin/scenarios/", $name, ".toml"))),)*
            $((concat!("smac-", $smac), include_str!(concat!("../../builtin/scenarios/smac/", $smac, ".toml"))),)*
        ]
    };
}

/// The scenarios that come with Evochamber.
pub const BUILTINS: Builtins = Builtins {
    what: "scenario",
    files: scenario_files![
        "mixed-armies", "air-and-ground", "swarm", "grand-battle", "random-armies", "tug-of-war",
        "infestor-vs-thor", "colossus-vs-thor", "vikings-vs-brood-lords", "hellions-vs-ultralisk", "phoenix-lift",
        "queen-heal", "stim-scout", "stim-waves", "archon-merge", "32v32", "32v32-spells", "hunt", "recon", "search", "match",
        "3m", "5m_vs_6m", "3s5z", "10m_vs_11m", "27m_vs_30m", "recorded-zerglings", "recorded-tanks";
        "3m", "8m", "25m", "5m_vs_6m", "8m_vs_9m", "10m_vs_11m", "27m_vs_30m", "2s3z", "3s5z", "3s5z_vs_3s6z", "1c3s5z",
        "MMM", "MMM2", "2m_vs_1z", "2s_vs_1sc", "3s_vs_3z", "3s_vs_4z", "3s_vs_5z", "6h_vs_8z", "corridor",
        "bane_vs_bane", "so_many_baneling", "2c_vs_64zg"
    ],
};

/// The ticks between scans in a scenario that does not say.
pub const USUAL_SCAN_PERIOD: u32 = 4;

/// One of the two armies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, Serialize, Deserialize)]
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

/// What a fight is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Mission {
    /// Beat an enemy that is in plain view.
    #[default]
    Battle,
    /// Find the enemy under fog and destroy it, soon.
    Hunt,
    /// Learn the enemy's towns and threats under fog, early and with few losses.
    Recon,
    /// Build a base and an army under fog, and destroy every enemy structure.
    Match,
}

/// A map and two armies. It serialises as a scenario file with its roster written out.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scenario {
    /// What results call it.
    pub name: String,
    /// What it is about.
    pub mission: Mission,
    /// The map's width and height in cells.
    pub size: [u32; 2],
    /// Seconds until a fight is stopped and scored.
    pub time_limit: Fixed,
    /// Ticks between scans.
    pub scan_period: u32,
    /// In a match: what holds for both sides.
    #[serde(flatten)]
    pub terms: Option<Terms>,
    /// Its walls, if it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terrain: Option<Terrain>,
    /// What each side has researched.
    #[serde(skip_serializing_if = "Upgrades::is_empty")]
    pub upgrades: Upgrades,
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

    /// One side's groups, in file order.
    pub fn groups(&self, side: Side) -> &[Group] {
        match side {
            Side::Ours => &self.ours,
            Side::Theirs => &self.theirs,
        }
    }

    /// Whether each side sees only what its units do.
    pub fn has_fog(&self) -> bool {
        self.mission != Mission::Battle
    }

    /// The most units that one side can have at once. A random army stops short of the limit.
    pub fn capacity(&self, side: Side) -> usize {
        let in_plan = |plan| self.groups(side).iter().filter(move |group| group.schedule.is_part_of(plan));
        let places = |plan| in_plan(plan).map(|group| self.places(group)).sum();
        self.plans(side).into_iter().map(places).fold(0, usize::max).min(crate::limits::UNITS_A_SIDE)
    }

    /// What the roster says is simplified or left out, for each type of unit that can take part.
    pub fn notes(&self) -> BTreeMap<String, String> {
        let units = self.musters().into_iter().flat_map(|muster| muster.troops).map(|troop| troop.unit);
        units.filter(|unit| !unit.note.is_empty()).map(|unit| (unit.name, unit.note)).collect()
    }

    /// The same scenario with the armies swapped and the map turned half a turn.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let turn = |point| terrain::turned_point(self.size, point);
        let turned = |group: &Group| Group {
            at: if let Place::Point(point) = group.at { Place::Point(turn(point)) } else { group.at },
            role: Role { to: group.role.to.map(turn), ..group.role.clone() },
            ..group.clone()
        };
        Self {
            ours: self.theirs.iter().map(turned).collect(),
            theirs: self.ours.iter().map(turned).collect(),
            terrain: self.terrain.as_ref().map(Terrain::turned),
            upgrades: Upgrades { ours: self.upgrades.theirs.clone(), theirs: self.upgrades.ours.clone() },
            ..self.clone()
        }
    }
}
