//! Turning a map that a bot has dumped into a terrain.

use serde::Serialize;

use super::read::read_point;
use super::towns::distance_squared;
use super::{Start, Terrain, cells_of};
use crate::input::{Result, Source, Value, to_toml};
use crate::{Fixed, limits};

/// The cells around a town that are opened, since the game closes the ground under a base.
const CLEARING: f64 = 3.0;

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

/// Reads the `Map` of a dump, whose points count from the playable area's corner. Each start's natural is the
/// expansion that is the shortest walk away.
pub(crate) fn import_map(map: Value<'_>) -> Result<MapImport> {
    let table = map.fields(&["name", "rows", "starts", "expansions"])?;
    let name = table.read("name", Value::text)?.unwrap_or_default().to_owned();
    let mut terrain = Terrain::read_rows(table.require("rows")?)?;
    let points = |key, most| table.require(key)?.list(most, |point| read_point(point, terrain.size));
    let (mut towns, expansions) = (points("starts", limits::TOWNS)?, points("expansions", usize::MAX)?);
    let (starts, mut left_out) = (towns.len(), Vec::new());
    for at in expansions {
        let nearest = towns.iter().map(|&town| distance_squared(town, at)).fold(f64::MAX, f64::min);
        if nearest >= limits::TOWN_GAP.powi(2) && towns.len() < limits::TOWNS {
            towns.push(at);
        } else if nearest > CLEARING.powi(2) {
            left_out.push(at);
        }
    }
    if starts < 2 || towns.len() < 2 * starts {
        let message = format!("this map has {starts} starts among {} towns", towns.len());
        return Err(map.error(message, "it needs at least two starts, and an expansion for each"));
    }
    for (cell, wall) in cells_of(&terrain.size.map(|side| 0..side as usize)).zip(&mut terrain.walls) {
        let centre = cell.map(|at| Fixed::nearest(at as f64 + 0.5));
        *wall &= towns.iter().all(|&town| distance_squared(town, centre) > CLEARING.powi(2));
    }
    terrain.expansions = towns.split_off(starts);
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
    // The reader has the last word, as on starts that are too near each other.
    Source::text("terrain", &text).read(Terrain::read).map_err(|error| map.blame(error.unplaced()))?;
    Ok(MapImport { text, map: name, size: terrain.size, starts, towns: terrain.towns().count(), left_out })
}
