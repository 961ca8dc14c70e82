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
    fn cell(&self, chart: &Chart, side: Side, point: Vector) -> u32 {
        let [x, y] = self.place_of(side, point);
        chart.cells[(y * self.scenario().size[0] + x) as usize]
    }

    /// Whether a ground unit's centre can be at a point.
    pub(crate) fn is_open(&self, side: Side, point: Vector) -> bool {
        self.routes.as_ref().is_none_or(|routes| self.cell(routes.chart(side), side, point) & CELL_WALL == 0)
    }
}

fn route_code(row: &[u32], index: u32) -> u32 {
    row[index as usize / 8] >> (index % 8 * 4) & 0xf
}

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// The chart that a unit goes by, if walls can stop it.
    fn chart(&self, slot: u32) -> Option<&Chart> {
        let is_hindered = self.has(SYSTEM_WALLS) && self.kinds[slot].flying == 0;
        self.lineup.arena.routes.as_ref().filter(|_| is_hindered).map(|routes| routes.chart(self.side_of(slot)))
    }

    /// The region that holds a point.
    fn region_of(&self, chart: &Chart, slot: u32, point: Vector) -> usize {
        (self.lineup.arena.cell(chart, self.side_of(slot), point) % CELL_WALL) as usize
    }

    fn route_to_district(&self, chart: &Chart, slot: u32, region: usize) -> u32 {
        let cell = self.lineup.arena.cell(chart, self.side_of(slot), self.bodies.position(slot));
        route_code(chart.district_row(region), cell >> 16)
    }

    /// Whether no wall keeps a unit from ever getting to a point.
    pub(super) fn can_reach(&self, slot: u32, point: Vector) -> bool {
        self.chart(slot).is_none_or(|chart| {
            self.lineup.arena.is_open(self.side_of(slot), point)
                && self.route_to_district(chart, slot, self.region_of(chart, slot, point)) != NO_ROUTE
        })
    }

    /// The direction in which to go toward a point, or zero to go straight.
    pub(super) fn route(&self, slot: u32, point: Vector) -> Vector {
        let Some(chart) = self.chart(slot) else {
            return Vector::ZERO;
        };
        let (side, region) = (self.side_of(slot), self.region_of(chart, slot, point));
        let (place, block) = (self.lineup.arena.place_of(side, self.bodies.position(slot)), chart.block(region));
        let [x, y] = [0, 1].map(|axis| (place[axis] + BLOCK).wrapping_sub(block[axis]));
        let mut code = if x.max(y) < WINDOW { route_code(chart.window(region), y * WINDOW + x) } else { NO_ROUTE };
        if code == NO_ROUTE {
            code = self.route_to_district(chart, slot, region);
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
