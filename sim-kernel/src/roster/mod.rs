//! Unit types, their weapons and abilities, and upgrades, as data.

mod ability;
mod area;
mod economy;
pub(crate) mod import;
mod read;
mod status;
mod threat;
mod unit;
mod upgrade;
mod weapon;

use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;
use serde::Serialize;

use crate::input::{Builtins, Result};
use crate::names;

pub use ability::{Ability, Target};
pub use area::{Area, Centre, Shape};
pub use economy::{Cost, Economy, Resource};
pub use status::Status;
pub use threat::{Category, Level, ThreatTable};
pub use unit::{Energy, Mark, Merge, Plane, Pool, UnitType};
pub(crate) use upgrade::upgrade;
pub use upgrade::{Change, Stat};
pub use weapon::{Bounce, MINIMUM_DAMAGE, Summon, Versus, Weapon};

/// The rosters that come with Evochamber.
pub const BUILTINS: Builtins = Builtins {
    what: "roster",
    files: &[
        ("sc2", include_str!("../../builtin/rosters/sc2.toml")),
        ("smac", include_str!("../../builtin/rosters/smac.toml")),
    ],
};

/// A game's unit types. It serialises as a roster file that extends nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Roster {
    /// What runs and exports call it.
    pub name: String,
    /// The version of the game that its figures come from.
    pub patch: String,
    /// What it calls the two resources.
    pub resources: [String; 2],
    /// The attributes that its units may have.
    pub attributes: Vec<String>,
    /// The unit types, by key.
    pub units: IndexMap<String, UnitType>,
    /// The abilities, by key.
    pub abilities: IndexMap<String, Ability>,
    /// The upgrades, by key.
    pub upgrades: IndexMap<String, Vec<Change>>,
    /// What sightings mean: by race, then by category.
    pub threats: IndexMap<String, IndexMap<Category, ThreatTable>>,
}

impl Roster {
    /// The default roster, `sc2`.
    pub fn standard() -> Arc<Self> {
        static STANDARD: LazyLock<Arc<Roster>> =
            LazyLock::new(|| Arc::new(Roster::load("sc2", None).expect("the built-in roster is valid")));
        Arc::clone(&STANDARD)
    }

    /// Loads a file within `folder`, or a built-in.
    pub fn load(reference: &str, folder: Option<&std::path::Path>) -> Result<Self> {
        BUILTINS.find(reference, folder)?.read(Self::read)
    }

    /// Adds what another roster has and this one lacks.
    pub fn absorb(&mut self, other: &Self) {
        fn add<T: Clone>(known: &mut IndexMap<String, T>, more: &IndexMap<String, T>) {
            for (key, item) in more {
                known.entry(key.clone()).or_insert_with(|| item.clone());
            }
        }
        add(&mut self.units, &other.units);
        add(&mut self.abilities, &other.abilities);
        add(&mut self.upgrades, &other.upgrades);
        add(&mut self.threats, &other.threats);
        let new = other.attributes.iter().filter(|&attribute| !self.attributes.contains(attribute));
        self.attributes.extend(new.cloned().collect::<Vec<_>>());
    }

    /// The unit type that `typed` names.
    pub fn unit(&self, typed: &str) -> Result<&UnitType> {
        Ok(&self.units[names::choose("unit", typed, self.units.keys())?])
    }
}
