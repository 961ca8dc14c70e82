//! Route: the way around walls. Their side reads the map turned half a turn.

use super::Fight;
use crate::math::Vector;
use crate::scenario::Side;
use crate::tables::*;

impl Arena {
    /// The column and row of the cell that holds a point.
    pub(super) fn place_of(&self, side: Side, point: Vector) -> [u32; 2] {
        let point = if side == Side::Ours { self.inside(point) } else { self.map_size() - self.inside(point) };
        [point.x as u32 / CELL, point.y as u32 / CELL]
    }

    /// The word of that cell.
    fn cell(&self, side: Side, point: Vector) -> u32 {
        let [x, y] = self.place_of(side, point);
        self.routes[(self.routes[side as usize] + y * self.scenario().size[0] + x) as usize]
    }

    fn route_code(&self, row: u32, index: u32) -> u32 {
        self.routes[(row + index / 8) as usize] >> (index % 8 * 4) & 0xf
    }

    /// Whether a ground unit's centre can be at a point.
    pub(crate) fn is_open(&self, side: Side, point: Vector) -> bool {
        self.routes.is_empty() || self.cell(side, point) & CELL_WALL == 0
    }
}

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// The record of the region that holds a point, as a unit's side sees it.
    fn record(&self, side: Side, point: Vector) -> usize {
        let (arena, [width, height]) = (self.lineup.arena, self.lineup.arena.scenario().size);
        (arena.routes[side as usize] + width * height + arena.cell(side, point) % CELL_WALL * REGION_WORDS) as usize
    }

    fn route_to_district(&self, slot: u32, record: usize) -> u32 {
        let arena = self.lineup.arena;
        arena.route_code(arena.routes[record + 1], arena.cell(self.side_of(slot), self.bodies.position(slot)) >> 16)
    }

    /// Whether no wall keeps a unit from ever getting to a point.
    pub(super) fn can_reach(&self, slot: u32, point: Vector) -> bool {
        let side = self.side_of(slot);
        !self.has(SYSTEM_WALLS)
            || self.kinds[slot].flying == 1
            || (self.lineup.arena.is_open(side, point)
                && self.route_to_district(slot, self.record(side, point)) != NO_ROUTE)
    }

    /// The direction in which to go toward a point, or zero to go straight.
    pub(super) fn route(&self, slot: u32, point: Vector) -> Vector {
        if !self.has(SYSTEM_WALLS) || self.kinds[slot].flying == 1 {
            return Vector::ZERO;
        }
        let (arena, side) = (self.lineup.arena, self.side_of(slot));
        let record = self.record(side, point);
        let ([x, y], block) = (arena.place_of(side, self.bodies.position(slot)), arena.routes[record]);
        let [x, y] = [(x + BLOCK).wrapping_sub(block & 0xffff), (y + BLOCK).wrapping_sub(block >> 16)];
        let mut code = if x.max(y) < WINDOW { arena.route_code(record as u32 + 2, y * WINDOW + x) } else { NO_ROUTE };
        if code == NO_ROUTE {
            code = self.route_to_district(slot, record);
        }
        let code = if code == NO_ROUTE { ROUTE_STRAIGHT } else { code } as i32;
        Vector::new(code % 3 - 1, code / 3 - 1) * if side == Side::Ours { DIRECTION_LENGTH } else { -DIRECTION_LENGTH }
    }

    /// What is left of a stride that meets a wall: the part along it.
    pub(super) fn slide(&mut self, slot: u32, stride: Vector) -> Vector {
        let is_open = |stride| self.lineup.arena.is_open(self.side_of(slot), self.bodies.position(slot) + stride);
        let [along_x, along_y] = [Vector::new(stride.x, 0), Vector::new(0, stride.y)];
        let [x_is_open, y_is_open] = [along_x, along_y].map(is_open);
        if is_open(stride) && (x_is_open || y_is_open) {
            return stride;
        }
        let slid = if x_is_open && (!y_is_open || stride.x.abs() >= stride.y.abs()) {
            along_x
        } else {
            along_y * y_is_open.into()
        };
        // A detour that ends at a wall tries the other way around.
        if 4 * slid.length_squared() < stride.length_squared() {
            self.units.detour[slot] *= -1;
        }
        slid
    }
}
