//! The clauses on unacceptable risk: which threat keeps scouts out of which towns.

use strum::{Display, VariantArray};

use super::Setting;
use crate::roster::{Category, Plane};

/// The towns that a clause speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum Towns {
    /// All.
    #[strum(to_string = "any town")]
    All,
    /// The enemy's natural, and those that have cost scouts or are assumed to have defences.
    #[strum(to_string = "a hazardous town")]
    Hazardous,
    /// Those with a remembered building.
    #[strum(to_string = "an occupied town")]
    Occupied,
    /// The start locations among those.
    #[strum(to_string = "the enemy's main")]
    Main,
}

/// A clause bars some towns while a threat is at its setting's level or above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clause {
    /// The threat.
    pub category: Category,
    /// The towns.
    pub towns: Towns,
    /// The setting that holds its level.
    pub setting: Setting,
}

impl Clause {
    /// Every clause.
    pub const ALL: [Self; 13] = [
        Self::new(Category::AirToAir, Towns::All, Setting::AirToAirAnywhere),
        Self::new(Category::AirToAir, Towns::Hazardous, Setting::AirToAirHazardous),
        Self::new(Category::AirToAir, Towns::Occupied, Setting::AirToAirOccupied),
        Self::new(Category::GroundToAir, Towns::All, Setting::GroundToAirAnywhere),
        Self::new(Category::GroundToAir, Towns::Hazardous, Setting::GroundToAirHazardous),
        Self::new(Category::GroundToAir, Towns::Occupied, Setting::GroundToAirOccupied),
        Self::new(Category::AirToGround, Towns::All, Setting::AirToGroundAnywhere),
        Self::new(Category::AirToGround, Towns::Hazardous, Setting::AirToGroundHazardous),
        Self::new(Category::AirToGround, Towns::Occupied, Setting::AirToGroundOccupied),
        Self::new(Category::GroundToGround, Towns::All, Setting::GroundToGroundAnywhere),
        Self::new(Category::GroundToGround, Towns::Hazardous, Setting::GroundToGroundHazardous),
        Self::new(Category::GroundToGround, Towns::Occupied, Setting::GroundToGroundOccupied),
        Self::new(Category::GroundToGround, Towns::Main, Setting::GroundToGroundMain),
    ];

    const fn new(category: Category, towns: Towns, setting: Setting) -> Self {
        Self { category, towns, setting }
    }

    /// The scouts that it binds.
    pub fn scouts(self) -> Plane {
        if matches!(self.category, Category::AirToAir | Category::GroundToAir) { Plane::Air } else { Plane::Ground }
    }
}
