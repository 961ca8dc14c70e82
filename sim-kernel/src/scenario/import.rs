//! Turning a map that a bot has dumped into a terrain.

use serde::{Deserialize, Serialize};

use super::towns::distance_squared;
use super::{Start, Terrain, cells_of};
use crate::input::{InputError, Result, Source, to_toml};
use crate::{Fixed, limits};

/// The cells around a town that are opened, since the game closes the ground under a base.
const CLEARING: f64 = 3.0;

/// The `Map` of a dump. Points count from the playable area's corner.
#[derive(Deserialize)]
pub(crate) struct DumpedMap {
    #[serde(default)]
    name: String,
    rows: Vec<String>,
    starts: Vec<[f64; 2]>,
    expansions: Vec<[f64; 2]>,
}

/// A terrain made from a dump.
#[derive(Debug, Serialize)]
pub struct MapImport {
    /// The terrain's file.
    #[serde(skip)]
    pub text: String,
    /// The map's name in the game.
    pub map: String,
    /// Its width and height.
    pub size: [u32; 2],
    /// Its start locations.
    pub starts: usize,
    /// Its towns, starts included.
    pub towns: usize,
    /// The expansions that were too near another town, or past the limit.
    pub left_out: Vec<[Fixed; 2]>,
}

/// Each start's natural is the expansion that is the shortest walk away.
pub(crate) fn import_map(map: DumpedMap, source: &Source) -> Result<MapImport> {
    let label = format!("the terrain made from {}", source.name());
    let read = |text: &str| Source::text(&label, text).read(Terrain::read);
    let mut terrain = read(&to_toml(&indexmap::IndexMap::from([("rows", &map.rows)])))?;
    let mut towns: Vec<_> = map.starts.iter().map(|at| at.map(Fixed::nearest)).collect();
    let mut left_out = Vec::new();
    for at in map.expansions.iter().map(|at| at.map(Fixed::nearest)) {
        let nearest = towns.iter().map(|&town| distance_squared(town, at)).fold(f64::MAX, f64::min);
        if nearest >= limits::TOWN_GAP.powi(2) && towns.len() < limits::TOWNS {
            towns.push(at);
        } else if nearest > CLEARING.powi(2) {
            left_out.push(at);
        }
    }
    if map.starts.len() < 2 || towns.len() < 2 * map.starts.len() {
        let error = InputError::new(format!("this map has {} starts among {} towns", map.starts.len(), towns.len()));
        return Err(error.help("it needs at least two starts, and an expansion for each").at(source.name()));
    }
    for (cell, wall) in cells_of(&terrain.size.map(|side| 0..side as usize)).zip(&mut terrain.walls) {
        let centre = cell.map(|at| Fixed::nearest(at as f64 + 0.5));
        *wall &= towns.iter().all(|&town| distance_squared(town, centre) > CLEARING.powi(2));
    }
    terrain.expansions = towns.split_off(map.starts.len());
    for at in towns {
        let walk_to = terrain.walking_distances([at].into_iter());
        let remoteness = |&(_, &other): &(usize, &[Fixed; 2])| {
            (walk_to(other).unwrap_or(u32::MAX), distance_squared(at, other) as u64)
        };
        let (nearest, _) = terrain.expansions.iter().enumerate().min_by_key(remoteness).expect("there are enough");
        drop(walk_to);
        let natural = terrain.expansions.remove(nearest);
        terrain.starts.push(Start { at, natural });
    }
    let text = to_toml(&terrain);
    read(&text)?;
    let (starts, towns) = (terrain.starts.len(), terrain.towns().count());
    Ok(MapImport { text, map: map.name, size: terrain.size, starts, towns, left_out })
}
