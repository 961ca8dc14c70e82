//! Towns: the places on a map where a base can stand, and which of them each side takes in a setup.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};
use serde::Serialize;
use strum::{Display, VariantArray};

use super::{Place, Side, Terrain};
use crate::input::{Result, Table, Value};
use crate::tables::Arena;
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

/// The point of each side's sites in one setup. Those that no group uses are left at the origin.
pub(super) type Sites = [[Fixed; 2]; Site::VARIANTS.len()];

/// Draws the two starts, and then the further towns in turns that a coin begins.
pub(super) fn draw_sites(arena: &Arena, rng: &mut impl Rng) -> [Sites; 2] {
    let mut sites = [Sites::default(); 2];
    let Some(terrain) = arena.scenario().terrain.as_ref().filter(|terrain| !terrain.starts.is_empty()) else {
        return sites;
    };
    if !arena.scenario().has_fog() {
        return sites;
    }
    let mut free: Vec<_> = terrain.towns().map(|(_, at)| at).zip(0..).collect();
    for sites in &mut sites {
        let is_free = |start: &&Start| free.iter().any(|&(at, _)| at == start.at);
        let start = terrain.starts.iter().filter(is_free).choose(rng).expect("there are two starts");
        (sites[Site::Main as usize], sites[Site::Natural as usize]) = (start.at, start.natural);
        free.retain(|&(at, _)| at != start.at && at != start.natural);
    }
    let first = Side::BOTH[usize::from(rng.random::<bool>())];
    for (&site, side) in Site::VARIANTS[2..].iter().flat_map(|site| [(site, first), (site, first.enemy())]) {
        if arena.scenario().groups(side).iter().any(|group| group.at == Place::Site(site)) {
            let sites = &mut sites[side as usize];
            let suits = |&(_, town): &(_, u32)| (arena.atlas.mainland >> town & 1 == 1) != (site == Site::Island);
            let mut options: Vec<_> = free.iter().filter(|town| suits(town) || !free.iter().any(suits)).collect();
            let remoteness = |at| distance_squared(at, sites[Site::Main as usize]);
            options.sort_by(|one, other| remoteness(one.0).total_cmp(&remoteness(other.0)));
            let ranked: Vec<_> = options.into_iter().zip(1..).collect();
            let (&(at, _), _) = *ranked.choose_weighted(rng, |(_, rank)| 1000_u32 / rank).expect("a town is free");
            sites[site as usize] = at;
            free.retain(|&(other, _)| other != at);
        }
    }
    sites
}
