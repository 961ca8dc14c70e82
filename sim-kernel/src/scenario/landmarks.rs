//! A map's markers and resource spots, which builders go by.

use serde::Serialize;

use super::read::read_point;
use super::terrain::turned_point;
use super::{Terrain, TownKind};
use crate::control::Marker;
use crate::input::{Result, Table, Value};
use crate::roster::Resource;
use crate::{Fixed, limits};

type Point = [Fixed; 2];

/// Where a town's own two gas spots may lie: cells toward the middle of the map, and cells to the left of that.
const GAS_OFFSETS: [[f64; 2]; 6] = [[-5.0, 5.0], [-5.0, -5.0], [0.0, 7.0], [0.0, -7.0], [5.0, 5.0], [5.0, -5.0]];
const DEFENSE_OFFSET: [f64; 2] = [8.0, 0.0];

/// Those that a terrain lists. Each list that is empty is made from its towns.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Landmarks {
    /// Naval markers; by default none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub naval: Vec<Point>,
    /// Defense markers; by default one in front of each natural.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub defense: Vec<Point>,
    /// Spots of the first resource; by default the middle of each town.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub minerals: Vec<Point>,
    /// Spots of the second; by default two beside each town.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gas: Vec<Point>,
}

impl Landmarks {
    pub(super) const KEYS: [&str; 4] = ["naval", "defense", "minerals", "gas"];

    pub(super) fn read(table: &Table<'_>, terrain: &Terrain) -> Result<Self> {
        let point =
            |value: Value<'_>| match read_point(value, terrain.size)? {
                point if terrain.is_open_at(point) => Ok(point),
                _ => Err(value
                    .error("this point touches a wall", "x counts columns from the left, and y rows from the bottom")),
            };
        let most = [limits::MARKERS, limits::MARKERS, limits::SPOTS, limits::SPOTS];
        let [naval, defense, minerals, gas] = [0, 1, 2, 3]
            .map(|index| Ok(table.read(Self::KEYS[index], |list| list.list(most[index], point))?.unwrap_or_default()));
        Ok(Self { naval: naval?, defense: defense?, minerals: minerals?, gas: gas? })
    }

    pub(super) fn turned(&self, size: [u32; 2]) -> Self {
        let turn = |points: &[Point]| points.iter().map(|&point| turned_point(size, point)).collect();
        Self {
            naval: turn(&self.naval),
            defense: turn(&self.defense),
            minerals: turn(&self.minerals),
            gas: turn(&self.gas),
        }
    }
}

fn or_else(listed: &[Point], made: impl Iterator<Item = Point>) -> Vec<Point> {
    if listed.is_empty() { made.collect() } else { listed.to_vec() }
}

impl Terrain {
    /// Its markers: its towns in their order, and then the others.
    pub fn markers(&self) -> impl Iterator<Item = (Marker, Point)> {
        let towns =
            self.towns().map(|(kind, at)| (if kind == TownKind::Start { Marker::Base } else { Marker::Expansion }, at));
        let fronts = self.starts.iter().filter_map(|start| self.beside(start.natural, DEFENSE_OFFSET));
        let defense = or_else(&self.landmarks.defense, fronts).into_iter().map(|at| (Marker::Defense, at));
        towns.chain(self.landmarks.naval.iter().map(|&at| (Marker::Naval, at))).chain(defense)
    }

    /// Its resource spots.
    pub fn spots(&self) -> impl Iterator<Item = (Resource, Point)> {
        let towns = || self.towns().map(|(_, at)| at);
        let geysers = towns()
            .flat_map(|town| GAS_OFFSETS.into_iter().filter_map(move |offset| self.beside(town, offset)).take(2));
        let minerals = or_else(&self.landmarks.minerals, towns()).into_iter().map(|at| (Resource::Mass, at));
        minerals.chain(or_else(&self.landmarks.gas, geysers).into_iter().map(|at| (Resource::Energy, at)))
    }

    /// The point at an offset from a town, if it is open. It is the same point on the map turned half a turn.
    fn beside(&self, town: Point, [ahead, left]: [f64; 2]) -> Option<Point> {
        let [x, y] = [0, 1].map(|axis| f64::from(self.size[axis]) / 2.0 - town[axis].exact());
        let length = Some((x * x + y * y).sqrt()).filter(|&length| length > 0.0)?;
        let offset =
            [ahead * x - left * y, ahead * y + left * x].map(|cells| Fixed::whole((cells / length).round() as i64));
        let point = [0, 1].map(|axis| town[axis] + offset[axis]);
        let is_inside =
            (0..2).all(|axis| point[axis] > Fixed::ZERO && point[axis] < Fixed::whole(self.size[axis].into()));
        (is_inside && self.is_open_at(point)).then_some(point)
    }
}
