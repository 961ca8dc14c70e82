//! Route: the way around walls. Their side reads the map turned half a turn.

use super::Fight;
use super::math::Vector;
use crate::scenario::Side;
use crate::tables::*;

impl Arena {
    /// The word of the cell that holds a point.
    fn cell(&self, side: Side, point: Vector) -> u32 {
        let point = if side == Side::Ours { self.inside(point) } else { self.map_size() - self.inside(point) };
        let index = point.y as u32 / CELL * self.scenario().size[0] + point.x as u32 / CELL;
        self.routes[(self.routes[side as usize] + index) as usize]
    }

    /// Whether a ground unit's centre can be at a point.
    pub(crate) fn is_open(&self, side: Side, point: Vector) -> bool {
        self.routes.is_empty() || self.cell(side, point) & CELL_WALL == 0
    }
}

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// The direction in which to go toward a point, or zero to go straight.
    pub(super) fn route(&self, slot: u32, point: Vector) -> Vector {
        let (arena, side) = (self.lineup.arena, self.side_of(slot));
        let place = arena.cell(side, self.bodies.position(slot)) >> 16;
        let region = arena.cell(side, point) % CELL_WALL;
        let [width, height] = arena.scenario().size;
        let row = arena.routes[side as usize] + width * height + region * arena.routes[2];
        let code = (arena.routes[(row + place / 8) as usize] >> (place % 8 * 4) & 0xf) as i32;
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
            self.units[slot].detour *= -1;
        }
        slid
    }
}
