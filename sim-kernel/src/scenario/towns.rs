//! Towns: the places on a map where a base can stand.

use serde::Serialize;
use strum::{Display, VariantArray};

use super::Terrain;
use crate::input::{Result, Table, Value};
use crate::{Fixed, limits};

/// One of a side's towns. Which town that is, each setup draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Site {
    /// A start location.
    Main,
    /// That start's natural expansion.
    Natural,
    /// A free town that can be walked to; the nearer, the likelier.
    Third,
    /// Another.
    Fourth,
    /// Yet another.
    Fifth,
    /// A free town that cannot be walked to, if there is one.
    Island,
}

/// A start location.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Start {
    /// Where its base stands.
    pub at: [Fixed; 2],
    /// Where its first expansion does.
    pub natural: [Fixed; 2],
}

/// What a town is on its map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum TownKind {
    /// A start location.
    Start,
    /// A start's first expansion.
    Natural,
    /// Any other.
    Expansion,
}

/// The squared distance between two points, in cells.
pub(crate) fn distance_squared(one: [Fixed; 2], other: [Fixed; 2]) -> f64 {
    (0..2).map(|axis| (one[axis] - other[axis]).exact()).map(|side| side * side).sum()
}

impl Terrain {
    /// Its towns, in the order that numbers them: starts, their naturals, and then other expansions.
    pub fn towns(&self) -> impl Iterator<Item = (TownKind, [Fixed; 2])> + Clone {
        let starts = self.starts.iter().map(|start| (TownKind::Start, start.at));
        let naturals = self.starts.iter().map(|start| (TownKind::Natural, start.natural));
        starts.chain(naturals).chain(self.expansions.iter().map(|&at| (TownKind::Expansion, at)))
    }

    pub(super) fn read_towns(&mut self, table: &Table<'_>) -> Result<()> {
        let mut taken = Vec::new();
        let mut town = |point| self.read_town(point, &mut taken);
        let starts = table.read("starts", |list| {
            let starts = list.list(limits::TOWNS, |start| {
                let start = start.table(&["at", "natural"])?;
                Ok(Start { at: town(start.require("at")?)?, natural: town(start.require("natural")?)? })
            })?;
            if starts.len() == 1 {
                return Err(list.error("one start is too few for two sides", "give at least two"));
            }
            Ok(starts)
        })?;
        let expansions = table.read("expansions", |list| list.list(limits::TOWNS, &mut town))?;
        (self.starts, self.expansions) = (starts.unwrap_or_default(), expansions.unwrap_or_default());
        Ok(())
    }

    fn read_town(&self, value: Value<'_>, taken: &mut Vec<[Fixed; 2]>) -> Result<[Fixed; 2]> {
        let point = super::read::read_point(value, self.size)?;
        if !self.is_open_at(point) {
            return Err(
                value.error("this town touches a wall", "x counts columns from the left, and y rows from the bottom")
            );
        }
        if let Some([x, y]) = taken.iter().find(|&&other| distance_squared(point, other) < limits::TOWN_GAP.powi(2)) {
            let help = format!("keep towns at least {} cells apart", limits::TOWN_GAP);
            return Err(value.error(format!("this town is too near the one at [{x}, {y}]"), help));
        }
        if taken.len() == limits::TOWNS {
            return Err(value.error(format!("the map is over the limit of {} towns", limits::TOWNS), "leave some out"));
        }
        taken.push(point);
        Ok(point)
    }
}
