//! The ground that a hit or a spell covers.

use serde::Serialize;
use strum::{Display, VariantArray};

use super::Plane;
use crate::Fixed;

/// The outline of an area. All but the circle are turned by the line from the caster to its target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// Around the centre.
    #[default]
    Circle,
    /// Around a stretch of that line.
    Line,
    /// Around a stretch at right angles to it.
    Cross,
    /// A wedge of the circle that opens along it.
    Cone,
}

/// Where an area is centred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Centre {
    /// On the unit that was aimed at.
    #[default]
    Target,
    /// On the unit that aimed.
    Caster,
}

/// An area. A unit is inside a ring if its body touches it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Area {
    /// Its outline.
    pub shape: Shape,
    /// Its centre.
    pub centre: Centre,
    /// Each ring's radius and its share of the damage, innermost first.
    pub rings: Vec<[Fixed; 2]>,
    /// Where a line or a cross starts and ends, measured from the centre.
    pub span: [Fixed; 2],
    /// A cone's opening, in degrees.
    pub arc: Fixed,
    /// The planes that it reaches, if not those that its weapon does. A spell's reaches both.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub planes: Option<Vec<Plane>>,
    /// The attributes of units that it leaves alone.
    pub spares: Vec<String>,
    /// Whether it reaches both sides.
    pub friendly_fire: bool,
}

impl Default for Area {
    fn default() -> Self {
        Self {
            shape: Shape::default(),
            centre: Centre::default(),
            rings: Vec::new(),
            span: [Fixed::ZERO; 2],
            arc: Fixed::whole(90),
            planes: None,
            spares: Vec::new(),
            friendly_fire: false,
        }
    }
}
