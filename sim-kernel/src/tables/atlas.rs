//! The cells of the heatmap, and the towns among them.

use super::layout::*;
use crate::math::Vector;
use crate::scenario::{Scenario, Side, Terrain, TownKind, cells_of};

/// What a mission's map fixes for scouting. It is empty in a battle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Atlas {
    /// The heatmap's width, and its size.
    pub columns: u32,
    pub cells: u32,
    /// Our side's cells, and then theirs, which are laid over the map turned half a turn.
    pub spots: Vec<Spot>,
    pub towns: Vec<Vector>,
    pub starts: u32,
    /// A bit for each town that can be walked to from a start, or for all if there are no starts.
    pub mainland: u32,
}

impl Atlas {
    pub fn of(scenario: &Scenario) -> Self {
        if !scenario.has_fog() {
            return Self::default();
        }
        let terrain = scenario.terrain.clone().unwrap_or_else(|| Terrain::open(scenario.size));
        let [columns, rows] = scenario.size.map(|cells| cells.div_ceil(HEAT_CELL));
        let walks = terrain.walking_distances(terrain.starts.iter().map(|start| start.at));
        let is_mainland = |at| terrain.starts.is_empty() || walks(at).is_some();
        let mut atlas = Self {
            columns,
            cells: columns * rows,
            spots: Vec::new(),
            towns: terrain.towns().map(|(_, at)| Vector::of_cells(at)).collect(),
            starts: terrain.starts.len() as u32,
            mainland: terrain.towns().zip(0..).map(|((_, at), town)| u32::from(is_mainland(at)) << town).sum(),
        };
        atlas.spots = [atlas.spots_of(&terrain, Side::Ours), atlas.spots_of(&terrain.turned(), Side::Theirs)].concat();
        atlas
    }

    /// The nearest town whose surroundings hold a point, or `NO_TOWN`.
    pub fn town_at(&self, point: Vector) -> u32 {
        let distances = self.towns.iter().map(|&town| (town - point).length_squared()).zip(0..);
        distances.min().filter(|&(squared, _)| squared <= TOWN_RADIUS.pow(2)).map_or(NO_TOWN, |(_, town)| town)
    }

    /// The heatmap's cell that holds a point.
    pub fn cell_at(&self, point: Vector) -> u32 {
        let [column, row] = [point.x, point.y].map(|steps| steps as u32 / CELL / HEAT_CELL);
        row * self.columns + column
    }

    /// A cell's spot is its town, or else the open ground nearest to its middle.
    fn spots_of(&self, terrain: &Terrain, side: Side) -> Vec<Spot> {
        let size = Vector::of_size(terrain.size);
        let spot = |point: Vector, ground| {
            let point = if side == Side::Ours { point } else { size - point };
            Spot { x: point.x, y: point.y, ground, town: self.town_at(point) }
        };
        let ground = |cell: u32| {
            let area = [(cell % self.columns, 0), (cell / self.columns, 1)]
                .map(|(at, axis)| (at * HEAT_CELL) as usize..((at + 1) * HEAT_CELL).min(terrain.size[axis]) as usize);
            let off_centre = |cell: &[usize; 2]| -> usize {
                (0..2).map(|axis| (2 * cell[axis] + 1).abs_diff(area[axis].start + area[axis].end).pow(2)).sum()
            };
            let middle = cells_of(&area).filter(|&cell| !terrain.is_wall(cell)).min_by_key(off_centre);
            let centre = |[x, y]: [usize; 2]| Vector::new(2 * x as i32 + 1, 2 * y as i32 + 1) * (CELL as i32 / 2);
            middle.map_or(Spot { ground: SPOT_WALL, town: NO_TOWN, ..Spot::default() }, |cell| {
                spot(centre(cell), SPOT_OTHER)
            })
        };
        let mut spots: Vec<_> = (0..self.cells).map(ground).collect();
        for (kind, at) in terrain.towns() {
            let point = Vector::of_cells(at).inside(size);
            spots[self.cell_at(point) as usize] =
                spot(point, if kind == TownKind::Start { SPOT_START } else { SPOT_EXPANSION });
        }
        spots
    }

    pub fn spots(&self, side: Side) -> &[Spot] {
        &self.spots[side as usize * self.cells as usize..][..self.cells as usize]
    }
}
