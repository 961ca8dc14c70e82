//! Terrain: which cells ground units can stand on.

use std::collections::VecDeque;

use serde::{Serialize, Serializer};

use super::{Landmarks, Partition, Start};
use crate::input::{Builtins, Result, Value};
use crate::{Fixed, STEPS_PER_CELL, limits};

const OPEN: char = '.';
const WALL: char = '#';

macro_rules! terrain_files {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../builtin/terrains/", $name, ".toml")))),*]
    };
}

/// The terrains that come with Evochamber.
pub const TERRAINS: Builtins = Builtins {
    what: "terrain",
    files: terrain_files![
        "twin-ridges",
        "long-delta",
        "four-corners",
        "lakeside",
        "lane",
        "octagon",
        "small-octagon",
        "pentagon",
        "corridor",
        "diagonal-chokes",
        "plateau"
    ],
};

/// A grid of walkable cells, and its towns. It serialises with rows of text, north first.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    /// Width and height.
    pub size: [u32; 2],
    /// Whether each cell is a wall, row by row from the south.
    pub walls: Vec<bool>,
    /// Where a side can start.
    pub starts: Vec<Start>,
    /// The towns that are neither starts nor naturals.
    pub expansions: Vec<[Fixed; 2]>,
    /// Its other markers, and its resource spots.
    pub landmarks: Landmarks,
}

/// A point of a map that is turned half a turn.
pub(super) fn turned_point(size: [u32; 2], point: [Fixed; 2]) -> [Fixed; 2] {
    [0, 1].map(|axis| Fixed::whole(size[axis].into()) - point[axis])
}

impl Terrain {
    /// Ground with neither walls nor towns.
    pub fn open(size: [u32; 2]) -> Self {
        Self {
            size,
            walls: vec![false; (size[0] * size[1]) as usize],
            starts: Vec::new(),
            expansions: Vec::new(),
            landmarks: Landmarks::default(),
        }
    }

    /// Each run of wall cells within a row, as its x, its y and its length.
    pub fn wall_runs(&self) -> impl Iterator<Item = [usize; 3]> {
        self.walls.chunks(self.size[0] as usize).enumerate().flat_map(|(y, row)| {
            let runs = row.chunk_by(PartialEq::eq).scan(0, move |x, run| {
                *x += run.len();
                Some(run[0].then_some([*x - run.len(), y, run.len()]))
            });
            runs.flatten()
        })
    }

    /// The cells that a point touches: its own four times over, or those whose edge it is on.
    pub(crate) fn cells_at(&self, point: [Fixed; 2]) -> impl Iterator<Item = [usize; 2]> + use<> {
        let [columns, rows] = [0, 1].map(|axis| {
            let steps = point[axis].steps().clamp(1, self.size[axis] * STEPS_PER_CELL - 1);
            [steps - 1, steps].map(|steps| (steps / STEPS_PER_CELL) as usize)
        });
        columns.into_iter().flat_map(move |x| rows.map(|y| [x, y]))
    }

    /// The steps from cell to cell that it takes to walk to a point from the nearest of `origins`, if there is a way.
    pub(crate) fn walking_distances(
        &self,
        origins: impl Iterator<Item = [Fixed; 2]>,
    ) -> impl Fn([Fixed; 2]) -> Option<u32> {
        let [width, height] = self.size.map(|cells| cells as usize);
        let mut steps = vec![None; self.walls.len()];
        let mut frontier: VecDeque<_> =
            origins.flat_map(|origin| self.cells_at(origin)).map(|cell| (cell, 0)).collect();
        while let Some(([x, y], walked)) = frontier.pop_front() {
            if x < width && y < height && !self.is_wall([x, y]) && steps[y * width + x].is_none() {
                steps[y * width + x] = Some(walked);
                frontier.extend(
                    [[x + 1, y], [x.wrapping_sub(1), y], [x, y + 1], [x, y.wrapping_sub(1)]]
                        .map(|next| (next, walked + 1)),
                );
            }
        }
        move |point| self.cells_at(point).find_map(|[x, y]| steps[y * width + x])
    }

    /// Whether a point touches no wall.
    pub(super) fn is_open_at(&self, point: [Fixed; 2]) -> bool {
        !self.cells_at(point).any(|cell| self.is_wall(cell))
    }

    /// Whether the cell in this column and row is a wall.
    pub fn is_wall(&self, [x, y]: [usize; 2]) -> bool {
        self.walls[y * self.size[0] as usize + x]
    }

    /// The same terrain turned half a turn.
    #[must_use]
    pub fn turned(&self) -> Self {
        let turn = |point| turned_point(self.size, point);
        Self {
            size: self.size,
            walls: self.walls.iter().rev().copied().collect(),
            starts: self
                .starts
                .iter()
                .map(|start| Start { at: turn(start.at), natural: turn(start.natural) })
                .collect(),
            expansions: self.expansions.iter().copied().map(turn).collect(),
            landmarks: self.landmarks.turned(self.size),
        }
    }

    /// Reads rows that are written out as a list, or a terrain file's name or table.
    pub(crate) fn read(value: Value<'_>) -> Result<Self> {
        if value.is_list() || value.as_text().is_some_and(|text| text.contains('\n')) {
            return Self::read_rows(value);
        }
        value.included(TERRAINS, |document| {
            let table = document.document(&[&["rows", "starts", "expansions"][..], &Landmarks::KEYS].concat())?;
            let mut terrain = Self::read_rows(table.require("rows")?)?;
            terrain.read_towns(&table)?;
            terrain.landmarks = Landmarks::read(&table, &terrain)?;
            Ok(terrain)
        })
    }

    /// The rows are a list of strings, or the lines of one.
    pub(super) fn read_rows(list: Value<'_>) -> Result<Self> {
        let sides = *limits::MAP_SIDE.start() as usize..=*limits::MAP_SIDE.end() as usize;
        let size_help = format!("give {} to {} cells each way", sides.start(), sides.end());
        let mut rows: Vec<Vec<bool>> = Vec::new();
        for item in list.items() {
            for line in item.text()?.lines().map(str::trim).filter(|line| !line.is_empty()) {
                let fault = |message: String, help: &str| item.error(format!("row {} {message}", rows.len() + 1), help);
                if rows.len() == *sides.end() {
                    return Err(fault("is over the limit".to_owned(), &size_help));
                }
                if let Some(other) = line.chars().find(|cell| ![OPEN, WALL].contains(cell)) {
                    return Err(fault(format!("has `{other}`"), "draw open ground as `.` and walls as `#`"));
                }
                if let Some(first) = rows.first().filter(|first| first.len() != line.len()) {
                    return Err(fault(
                        format!("has {} cells, but the first has {}", line.len(), first.len()),
                        "make them equal",
                    ));
                }
                rows.push(line.chars().map(|cell| cell == WALL).collect());
            }
        }
        let size = [rows.first().map_or(0, Vec::len), rows.len()];
        if !size.iter().all(|side| sides.contains(side)) {
            return Err(list.error(format!("this terrain is {} by {}", size[0], size[1]), size_help));
        }
        let terrain =
            Self { walls: rows.into_iter().rev().flatten().collect(), ..Self::open(size.map(|side| side as u32)) };
        if [&terrain, &terrain.turned()].iter().any(|terrain| Partition::of(terrain).routes() > limits::ROUTES) {
            return Err(
                list.error("this terrain is too intricate to route", "use fewer, straighter walls, or a smaller map")
            );
        }
        Ok(terrain)
    }
}

impl Serialize for Terrain {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct File<'a> {
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            starts: &'a [Start],
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            expansions: &'a [[Fixed; 2]],
            #[serde(flatten)]
            landmarks: &'a Landmarks,
            rows: Vec<String>,
        }
        let row = |row: &[bool]| row.iter().map(|&is_wall| if is_wall { WALL } else { OPEN }).collect::<String>();
        let rows = self.walls.chunks(self.size[0] as usize).rev().map(row).collect();
        File { starts: &self.starts, expansions: &self.expansions, landmarks: &self.landmarks, rows }
            .serialize(serializer)
    }
}
