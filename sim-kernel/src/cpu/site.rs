//! Site: where a structure goes.

use super::Fight;
use crate::math::Vector;
use crate::scenario::Side;
use crate::tables::*;

fn is_nearer(one: Vector, other: Vector, distance: u32) -> bool {
    (one - other).length_squared() < distance * distance
}

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// The nearest free spot to the builder, or the nearest free plot to its marker; or zero. Units need neither.
    pub(super) fn find_site(&self, side: Side, slot: u32, index: u32, marker: &Site) -> Vector {
        let (estate, line, entry) =
            (&self.lineup.arena.estate, self.line(side, index), &self.plan(side).entries[index as usize]);
        let (from, is_usable) =
            (self.bodies.position(slot), |point| self.can_reach(slot, point) && self.is_free(side, index, point));
        if line.is_structure == 0 {
            return from;
        }
        if entry.placement == IN_BLOCKS {
            let plots = estate.sites[marker.first_plot as usize..marker.end_plot as usize].iter();
            let mut near = plots.take_while(|plot| {
                is_nearer(plot.point(), marker.point(), entry.max_distances[marker.kind as usize] + 1)
            });
            return near
                .find(|plot| plot.clearance >= line.radius && is_usable(plot.point()))
                .map_or(Vector::ZERO, Site::point);
        }
        let (mut best, mut bound) = (Vector::ZERO, entry.look_distance.pow(2) + 1);
        for spot in estate.spots() {
            let distance_squared = (spot.point() - from).length_squared();
            if spot.kind == entry.placement && distance_squared < bound && is_usable(spot.point()) {
                (best, bound) = (spot.point(), distance_squared);
            }
        }
        best
    }

    /// Whether a structure would keep clear of those that its side has, has ordered or remembers. In blocks it leaves a lane.
    pub(super) fn is_free(&self, side: Side, index: u32, point: Vector) -> bool {
        let (estate, line, entry) =
            (&self.lineup.arena.estate, self.line(side, index), &self.plan(side).entries[index as usize]);
        if line.is_structure == 0 {
            return true;
        }
        let reach = line.radius + LANE * u32::from(entry.placement == IN_BLOCKS);
        let meets_own = |(other, other_index): (&Line, u32)| {
            let distance = (reach + other.radius).max(entry.separation * u32::from(other_index == index));
            other.is_structure == 1
                && (other.first_slot..other.end_slot).any(|slot| {
                    let Labour { order, place_x, place_y, .. } = self.fog.labours[slot];
                    let place =
                        if order == UNORDERED { self.bodies.position(slot) } else { Vector::new(place_x, place_y) };
                    (self.living.contains(slot) || order != UNORDERED) && is_nearer(place, point, distance)
                })
        };
        let meets_enemys = |other: &Line| {
            other.is_structure == 1
                && (other.first_slot..other.end_slot).any(|slot| {
                    let Dossier { memory, x, y, .. } = self.fog.dossiers[slot];
                    memory == KNOWN && is_nearer(Vector::new(x, y), point, reach + other.radius)
                })
        };
        !estate.lines(side).iter().zip(0..).any(meets_own) && !estate.lines(side.enemy()).iter().any(meets_enemys)
    }

    /// Whether a builder is near enough to work. One that cannot walk always is.
    pub fn is_at_site(&self, side: Side, slot: u32, index: u32) -> bool {
        let (line, labour) = (self.line(side, index), &self.fog.labours[slot]);
        line.is_structure == 0
            || self.kinds[slot].step == 0
            || is_nearer(
                self.bodies.position(slot),
                Vector::new(labour.site_x, labour.site_y),
                line.radius + BUILD_REACH,
            )
    }

    /// Whether an enemy structure stands where a builder's is to go.
    pub(super) fn is_taken_by_enemy(&self, side: Side, slot: u32, line: &Line) -> bool {
        let site = Vector::new(self.fog.labours[slot].site_x, self.fog.labours[slot].site_y);
        let is_in_the_way = |other: &Line| {
            other.is_structure == 1
                && (other.first_slot..other.end_slot).any(|enemy| {
                    self.living.contains(enemy)
                        && is_nearer(self.bodies.position(enemy), site, line.radius + other.radius)
                })
        };
        line.is_structure == 1 && self.lineup.arena.estate.lines(side.enemy()).iter().any(is_in_the_way)
    }
}
