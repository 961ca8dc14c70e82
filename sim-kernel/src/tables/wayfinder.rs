//! Searching a terrain for the ways that [`super::routes`] keeps. A way is a code of four bits for each cell.

use std::collections::VecDeque;

use super::{BLOCK, CELL_WALL, NO_ROUTE, ROUTE_STRAIGHT, WINDOW};
use crate::scenario::{Rectangle, Terrain, cells_of};

/// The steps to a cell's neighbours. A route's code is `3 * (y + 1) + x + 1`.
const STEPS: [[isize; 2]; 8] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1], [1, -1], [-1, 1]];

fn packed(codes: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut words = Vec::new();
    codes.enumerate().for_each(|(index, code)| match words.last_mut() {
        Some(word) if index % 8 > 0 => *word |= code << (index % 8 * 4),
        _ => words.push(code),
    });
    words
}

/// The lowest column and row of the block that holds a region.
pub(super) fn block_of(region: &Rectangle) -> [usize; 2] {
    region.each_ref().map(|span| span.start - span.start % BLOCK as usize)
}

#[derive(Debug)]
pub(super) struct Wayfinder {
    terrain: Terrain,
    width: usize,
    /// For each cell, a bit for each of [`STEPS`] that neither leaves the map nor cuts a wall's corner.
    exits: Vec<u8>,
    /// The walls below and to the left of each corner of the grid.
    wall_sums: Vec<u32>,
}

impl Wayfinder {
    pub fn new(terrain: Terrain) -> Self {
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
        Self { exits: (0..width * height).map(exits_of).collect(), terrain, width, wall_sums }
    }

    /// A wall takes the region of the nearest open cell, so that a flier above it can be walked toward.
    pub fn cell_words(&self, regions: &[(Rectangle, usize)]) -> Vec<u32> {
        let mut region_of = vec![None; self.exits.len()];
        let mut frontier = VecDeque::new();
        for ((region, _), index) in regions.iter().zip(0..) {
            for cell in cells_of(region).map(|[x, y]| y * self.width + x) {
                region_of[cell] = Some(index);
                frontier.push_back(cell);
            }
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

    /// Whether no wall lies in the box that holds both a cell and a goal.
    fn is_clear(&self, [x, y]: [usize; 2], [columns, rows]: &Rectangle) -> bool {
        let [left, right] = [x.min(columns.start), columns.end.max(x + 1)];
        let [low, high] = [y.min(rows.start), rows.end.max(y + 1)];
        let sum = |x, y| self.wall_sums[y * (self.width + 1) + x];
        sum(right, high) + sum(left, low) == sum(left, high) + sum(right, low)
    }

    /// A route for every open cell.
    pub fn district_row(&self, cells: &[[usize; 2]]) -> Vec<u32> {
        let ends = |axis: usize| {
            let places = || cells.iter().map(|cell| cell[axis]);
            places().fold(usize::MAX, usize::min)..places().fold(0, usize::max) + 1
        };
        let map = self.terrain.size.map(|side| 0..side as usize);
        let route = self.search(cells.iter().copied(), [ends(0), ends(1)], map.clone());
        packed(cells_of(&map).filter(|&cell| !self.terrain.is_wall(cell)).map(|cell| route(cell).unwrap_or(NO_ROUTE)))
    }

    /// A route for every cell of the region's block, and of the eight around it.
    pub fn window(&self, region: &Rectangle) -> Vec<u32> {
        let (block, side) = (BLOCK as usize, WINDOW as usize);
        let [x, y] = block_of(region);
        let window = [(x, 0), (y, 1)]
            .map(|(at, axis)| at.saturating_sub(block)..(at + 2 * block).min(self.terrain.size[axis] as usize));
        let route = self.search(cells_of(region), region.clone(), window);
        let code = |[dx, dy]: [usize; 2]| {
            route([(x + dx).wrapping_sub(block), (y + dy).wrapping_sub(block)]).unwrap_or(NO_ROUTE)
        };
        packed(cells_of(&[0..side, 0..side]).map(code))
    }

    /// The route from each cell to a goal, if there is one within `bounds`.
    ///
    /// This is Dijkstra's search out from the goal. Steps cost 2, or 3 on a diagonal, so four buckets serve as its queue.
    fn search(
        &self,
        goal: impl Iterator<Item = [usize; 2]>,
        goal_box: Rectangle,
        bounds: Rectangle,
    ) -> impl Fn([usize; 2]) -> Option<u32> {
        // The search has a grid of its own. Its border costs nothing, so no step is ever taken onto it.
        let width = bounds[0].len() + 2;
        let [left, low] = [bounds[0].start, bounds[1].start];
        let place_of = move |[x, y]: [usize; 2]| (y + 1 - low) * width + x + 1 - left;
        let mut places = vec![Place::default(); width * (bounds[1].len() + 2)];
        for y in bounds[1].clone() {
            let exits = &self.exits[y * self.width..][bounds[0].clone()];
            for (place, &exits) in places[place_of([left, y])..].iter_mut().zip(exits) {
                *place = Place { cost: u32::MAX, code: ROUTE_STRAIGHT as u8, exits };
            }
        }
        let mut buckets = [goal.map(place_of).collect(), Vec::new(), Vec::new(), Vec::new()];
        buckets[0].iter().for_each(|&place| places[place].cost = 0);
        let mut cost = 0;
        while buckets.iter().any(|bucket| !bucket.is_empty()) {
            while let Some(place) = buckets[cost as usize % 4].pop() {
                let exits = places[place].exits;
                for (step, [dx, dy]) in STEPS.into_iter().enumerate() {
                    let (next, total) =
                        (place.wrapping_add_signed(dy * width as isize + dx), cost + 2 + step as u32 / 4);
                    if exits >> step & 1 == 1 && total < places[next].cost {
                        (places[next].cost, places[next].code) = (total, (3 * (1 - dy) + 1 - dx) as u8);
                        buckets[total as usize % 4].push(next);
                    }
                }
            }
            cost += 1;
        }
        move |cell| {
            let place = (bounds[0].contains(&cell[0]) && bounds[1].contains(&cell[1])).then(|| places[place_of(cell)]);
            let Place { code, .. } = place.filter(|place| place.cost < u32::MAX)?;
            Some(if self.is_clear(cell, &goal_box) { ROUTE_STRAIGHT } else { code.into() })
        }
    }
}

/// A cell during a search: the cheapest way from it that is known.
#[derive(Clone, Copy, Default)]
struct Place {
    cost: u32,
    code: u8,
    exits: u8,
}
