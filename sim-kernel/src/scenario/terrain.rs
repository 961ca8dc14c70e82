//! Terrain: which cells ground units can stand on.

use serde::{Serialize, Serializer};

use super::Partition;
use crate::input::{Builtins, Result, Value};
use crate::limits;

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
    files: terrain_files!["lane", "octagon", "small-octagon", "pentagon", "corridor", "diagonal-chokes", "plateau"],
};

/// A grid of walkable cells. It serialises as rows of text, north first.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    /// Width and height.
    pub size: [u32; 2],
    /// Whether each cell is a wall, row by row from the south.
    pub walls: Vec<bool>,
}

impl Terrain {
    /// Whether the cell in this column and row is a wall.
    pub fn is_wall(&self, [x, y]: [usize; 2]) -> bool {
        self.walls[y * self.size[0] as usize + x]
    }

    /// The same terrain turned half a turn.
    #[must_use]
    pub fn turned(&self) -> Self {
        Self { size: self.size, walls: self.walls.iter().rev().copied().collect() }
    }

    /// Reads rows that are written out as a list, or a terrain file's name or table.
    pub(super) fn read(value: Value<'_>) -> Result<Self> {
        if value.is_list() || value.text().is_ok_and(|text| text.contains('\n')) {
            return Self::read_rows(value);
        }
        value.included(TERRAINS, |document| Self::read_rows(document.document(&["rows"])?.require("rows")?))
    }

    /// The rows are a list of strings, or the lines of one.
    fn read_rows(list: Value<'_>) -> Result<Self> {
        let (mut rows, sides) =
            (Vec::<Vec<bool>>::new(), *limits::MAP_SIDE.start() as usize..=*limits::MAP_SIDE.end() as usize);
        for item in list.items() {
            for line in item.text()?.lines().map(str::trim).filter(|line| !line.is_empty()) {
                let fault = |message: String, help: &str| item.error(format!("row {} {message}", rows.len() + 1), help);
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
            let help = format!("give {} to {} cells each way", sides.start(), sides.end());
            return Err(list.error(format!("this terrain is {} by {}", size[0], size[1]), help));
        }
        let terrain = Self { size: size.map(|side| side as u32), walls: rows.into_iter().rev().flatten().collect() };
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
        let row = |row: &[bool]| row.iter().map(|&is_wall| if is_wall { WALL } else { OPEN }).collect::<String>();
        serializer.collect_seq(self.walls.chunks(self.size[0] as usize).rev().map(row))
    }
}
