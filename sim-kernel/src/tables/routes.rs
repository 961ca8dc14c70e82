//! The way around walls, from every open cell to every region of a terrain.
//!
//! Their side looks at the map turned half a turn, with a table of its own, so that ties fall alike for both.
//! A side's table is a word for each cell (see `CELL_WALL`), and then four bits for each region and open cell.

use std::collections::VecDeque;

use rayon::prelude::*;

use super::{CELL_WALL, ROUTE_STRAIGHT};
use crate::scenario::{Rectangle, Terrain};

/// The steps to a cell's neighbours. A route's code is `3 * (y + 1) + x + 1`.
const STEPS: [[isize; 2]; 8] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1], [1, -1], [-1, 1]];

/// The whole table: where each side's starts, the words in a region's row, and then the two sides'.
pub(super) fn routes(terrain: &Terrain) -> Vec<u32> {
    let row_words = terrain.walls.iter().filter(|&&is_wall| !is_wall).count().div_ceil(8);
    let mut table = vec![0, 0, row_words as u32];
    for (side, terrain) in [terrain, &terrain.turned()].into_iter().enumerate() {
        table[side] = table.len() as u32;
        let grid = Grid::new(terrain);
        table.extend(grid.cell_words());
        let first_row = table.len();
        table.resize(first_row + grid.regions.len() * row_words, 0);
        table[first_row..]
            .par_chunks_mut(row_words.max(1))
            .zip(&grid.regions)
            .for_each(|(row, region)| grid.fill_row(region, row));
    }
    table
}

struct Grid<'a> {
    terrain: &'a Terrain,
    width: usize,
    regions: Vec<Rectangle>,
    /// For each cell, a bit for each of [`STEPS`] that neither leaves the map nor cuts a wall's corner.
    exits: Vec<u8>,
    /// The walls below and to the left of each corner of the grid.
    wall_sums: Vec<u32>,
}

impl<'a> Grid<'a> {
    fn new(terrain: &'a Terrain) -> Self {
        let [width, height] = terrain.size.map(|cells| cells as usize);
        let exits_of = |cell: usize| {
            let is_open = |dx, dy| {
                let (x, y) = ((cell % width).wrapping_add_signed(dx), (cell / width).wrapping_add_signed(dy));
                x < width && y < height && !terrain.is_wall([x, y])
            };
            STEPS
                .iter()
                .rfold(0, |bits, &[dx, dy]| bits << 1 | u8::from(is_open(dx, dy) && is_open(dx, 0) && is_open(0, dy)))
        };
        let mut wall_sums = vec![0; (width + 1) * (height + 1)];
        for (cell, &is_wall) in terrain.walls.iter().enumerate() {
            let below = cell / width * (width + 1) + cell % width;
            let left = below + width + 1;
            wall_sums[left + 1] = u32::from(is_wall) + wall_sums[left] + wall_sums[below + 1] - wall_sums[below];
        }
        Self {
            terrain,
            width,
            regions: terrain.regions(),
            exits: (0..width * height).map(exits_of).collect(),
            wall_sums,
        }
    }

    fn cells_of(&self, [columns, rows]: &Rectangle) -> impl Iterator<Item = usize> {
        rows.clone().flat_map(move |y| columns.clone().map(move |x| y * self.width + x))
    }

    /// A wall takes the region of the nearest open cell, so that a flier above it can be walked toward.
    fn cell_words(&self) -> Vec<u32> {
        let mut region_of = vec![None; self.exits.len()];
        let mut frontier = VecDeque::new();
        for (region, index) in self.regions.iter().zip(0..) {
            self.cells_of(region).for_each(|cell| region_of[cell] = Some(index));
            frontier.extend(self.cells_of(region));
        }
        while let Some(cell) = frontier.pop_front() {
            let row = cell - cell % self.width..cell - cell % self.width + self.width;
            let beside = [cell.wrapping_sub(1), cell + 1].into_iter().filter(|next| row.contains(next));
            for next in beside.chain([cell.wrapping_sub(self.width), cell + self.width]) {
                if region_of.get(next) == Some(&None) {
                    region_of[next] = region_of[cell];
                    frontier.push_back(next);
                }
            }
        }
        let mut open = 0;
        let word = |(&is_wall, region): (&bool, Option<u32>)| {
            open += u32::from(!is_wall);
            region.unwrap_or(0) | if is_wall { CELL_WALL } else { (open - 1) << 16 }
        };
        self.terrain.walls.iter().zip(region_of).map(word).collect()
    }

    /// Whether no wall lies in the box that holds both a cell and a region.
    fn is_clear(&self, cell: usize, [columns, rows]: &Rectangle) -> bool {
        let (x, y) = (cell % self.width, cell / self.width);
        let ([left, right], [low, high]) =
            ([x.min(columns.start), columns.end.max(x + 1)], [y.min(rows.start), rows.end.max(y + 1)]);
        let sum = |x, y| self.wall_sums[y * (self.width + 1) + x];
        sum(right, high) + sum(left, low) == sum(left, high) + sum(right, low)
    }

    /// Dijkstra's search out from a region. Steps cost 2, or 3 on a diagonal, so four buckets serve as its queue.
    fn fill_row(&self, region: &Rectangle, row: &mut [u32]) {
        let mut best = vec![(u32::MAX, ROUTE_STRAIGHT); self.exits.len()];
        let mut buckets: [Vec<usize>; 4] = [self.cells_of(region).collect(), Vec::new(), Vec::new(), Vec::new()];
        self.cells_of(region).for_each(|cell| best[cell].0 = 0);
        let mut cost = 0;
        while buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some(cell) = buckets[cost as usize % 4].pop() {
                for (index, [dx, dy]) in
                    STEPS.into_iter().enumerate().filter(|(index, _)| self.exits[cell] >> index & 1 == 1)
                {
                    let (next, total) =
                        (cell.wrapping_add_signed(dy * self.width as isize + dx), cost + 2 + index as u32 / 4);
                    if total < best[next].0 {
                        best[next] = (total, (3 * (1 - dy) + 1 - dx) as u32);
                        buckets[total as usize % 4].push(next);
                    }
                }
            }
            cost += 1;
        }
        for (place, cell) in (0..best.len()).filter(|&cell| !self.terrain.walls[cell]).enumerate() {
            let code = if self.is_clear(cell, region) { ROUTE_STRAIGHT } else { best[cell].1 };
            row[place / 8] |= code << (place % 8 * 4);
        }
    }
}
