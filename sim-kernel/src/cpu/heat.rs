//! Heat: how much each cell of the map wants a look, and which scout goes there.

use super::Fight;
use crate::math::{Vector, hash};
use crate::scenario::Side;
use crate::tables::*;

/// A cell that has heat and no claim.
struct Offer {
    cell: u32,
    heat: u32,
    point: Vector,
}

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// Cools the cells that a unit sees, which also ends any claim on them. Returns the towns among them.
    pub(super) fn look(&mut self, side: Side, slot: u32) -> u32 {
        if self.kinds[slot].keeps_heatmap == 0 {
            return 0;
        }
        let (arena, sight) = (self.lineup.arena, self.kinds[slot].sight as i32);
        let corner = |reach| arena.place_of(side, self.bodies.position(slot) + Vector::new(reach, reach));
        let [one, other] = [-sight, sight].map(|reach| corner(reach).map(|cells| cells / HEAT_CELL));
        let mut towns = 0;
        for row in one[1].min(other[1])..one[1].max(other[1]) + 1 {
            for column in one[0].min(other[0])..one[0].max(other[0]) + 1 {
                let cell = (row * arena.atlas.columns + column) as usize;
                let spot = &arena.atlas.spots(side)[cell];
                if spot.ground != SPOT_WALL && self.is_in_sight(slot, Vector::new(spot.x, spot.y), 0) {
                    self.fog.heatmaps[side as usize][cell] = self.tick + SECOND;
                    towns |= u32::from(spot.ground < SPOT_OTHER) << spot.town;
                }
            }
        }
        towns
    }

    /// The seconds since a cell was in sight, times its weight.
    #[inline(always)]
    pub fn heat(&self, side: Side, cell: u32) -> u32 {
        let (spot, intel) = (&self.lineup.arena.atlas.spots(side)[cell as usize], &self.fog.intel[side as usize]);
        let age = (self.tick + SECOND - self.fog.heatmaps[side as usize][cell as usize] % CLAIMED) / SECOND;
        age * self.players[side as usize].doctrine.weights[spot.ground as usize % 4][intel.state_of(spot.town) as usize]
    }

    /// The towns that are too risky for a scout.
    pub fn barred_for(&self, side: Side, slot: u32) -> u32 {
        let (kind, intel) = (self.kinds[slot], &self.fog.intel[side as usize]);
        let is_safe = kind.is_cloaked == 1
            && intel.levels[DETECTION as usize] < self.players[side as usize].doctrine.cloak_fails_at;
        intel.barred[kind.flying as usize] * u32::from(!is_safe)
    }

    /// Whether a cell is in a barred town, and not hot enough for a sacrifice.
    pub(super) fn is_barred(&self, side: Side, barred: u32, cell: u32, heat: u32) -> bool {
        let town = self.lineup.arena.atlas.spots(side)[cell as usize].town;
        barred >> town & 1 == 1 && heat < self.players[side as usize].doctrine.sacrifice_heat
    }

    /// Each idle scout in turn claims its best cell, if there is one.
    pub(super) fn claim_cells(&mut self, side: Side) {
        let idle = (self.fog.scouts & self.armies[side as usize]).those(|slot| self.fog.duties[slot].claim == NO_CELL);
        if idle.is_empty() {
            return;
        }
        // All of them choose among the same cells, so the heat of each is worked out once.
        let mut offers = Vec::with_capacity(self.lineup.arena.atlas.cells as usize);
        for (spot, cell) in self.lineup.arena.atlas.spots(side).iter().zip(0..) {
            if spot.ground != SPOT_WALL && self.fog.heatmaps[side as usize][cell as usize] & CLAIMED == 0 {
                let offer = Offer { cell, heat: self.heat(side, cell), point: Vector::new(spot.x, spot.y) };
                offers.extend((offer.heat > 0).then_some(offer));
            }
        }
        for slot in idle {
            let Some(index) = self.best_cell(side, slot, &offers) else { continue };
            let Offer { cell, point, .. } = offers.swap_remove(index);
            self.fog.heatmaps[side as usize][cell as usize] |= CLAIMED;
            self.fog.duties[slot].claim = cell;
            self.set_goal(slot, point);
        }
    }

    /// The offer with the most heat less travel that a scout can reach and may risk. Ties go by a seeded order.
    #[inline(never)]
    fn best_cell(&self, side: Side, slot: u32, offers: &[Offer]) -> Option<usize> {
        let (barred, travel_cost) = (self.barred_for(side, slot), self.players[side as usize].doctrine.travel_cost);
        let (seed, from) =
            (self.spawns[self.lineup.arena.slots_of(side).start as u32].stream, self.bodies.position(slot));
        let (mut best, mut found) = ((0, 0), None);
        for (index, &Offer { cell, heat, point }) in offers.iter().enumerate() {
            let appeal = heat + DEAREST_TRAVEL - travel_cost * travel(point - from);
            if appeal < best.0 {
                continue;
            }
            let bid = (appeal, hash(seed ^ cell) / NO_CELL * NO_CELL + cell);
            if bid > best && !self.is_barred(side, barred, cell, heat) && self.can_reach(slot, point) {
                (best, found) = (bid, Some(index));
            }
        }
        found
    }

    /// The town whose surroundings hold a point's cell, or `NO_TOWN`.
    pub(super) fn town_around(&self, side: Side, point: Vector) -> u32 {
        let (atlas, [x, y]) = (&self.lineup.arena.atlas, self.lineup.arena.place_of(side, point));
        atlas.spots(side)[(y / HEAT_CELL * atlas.columns + x / HEAT_CELL) as usize].town
    }

    pub fn spot_point(&self, side: Side, cell: u32) -> Vector {
        let spot = &self.lineup.arena.atlas.spots(side)[cell as usize];
        Vector::new(spot.x, spot.y)
    }

    pub(super) fn release_claim(&mut self, side: Side, slot: u32) {
        let claim = std::mem::replace(&mut self.fog.duties[slot].claim, NO_CELL);
        if claim != NO_CELL {
            self.fog.heatmaps[side as usize][claim as usize] &= !CLAIMED;
        }
    }
}

impl Intel {
    /// What the side knows of a town, as a `TOWN_` constant.
    pub(crate) fn state_of(&self, town: u32) -> u32 {
        let [occupied, own, visited] = [self.occupied, self.own, self.visited].map(|towns| towns >> town & 1 == 1);
        match () {
            () if occupied => TOWN_OCCUPIED,
            () if own => TOWN_OWN,
            () if visited => TOWN_EMPTY,
            () => TOWN_UNVISITED,
        }
    }
}

/// About the cells that it takes to cover an offset in eight directions.
fn travel(offset: Vector) -> u32 {
    let [x, y] = [offset.x, offset.y].map(i32::unsigned_abs);
    (x + y + x.max(y)) / (2 * CELL)
}
