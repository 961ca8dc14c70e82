//! Detour: the way around the units that block a walker.

use super::Fight;
use super::slots::Slots;
use crate::math::Vector;
use crate::tables::*;

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// The way around the blockers, or zero if there is none; `None` if `stride` is free.
    ///
    /// The unit follows the crowd's edge. It keeps to one hand, or it would dither in every hollow.
    #[inline(always)]
    pub(super) fn detour(&mut self, slot: u32, stride: Vector, blockers: Slots<WORDS>) -> Option<Vector> {
        let unit = self.units.get(slot);
        let hand = if unit.detour == 0 { self.choose_hand(slot, stride, blockers) } else { unit.detour.signum() };
        let heading = Vector::new(unit.heading_x, unit.heading_y);
        let would_turn_back = unit.detour != 0 && stride.dot(heading) < 0;
        let mut way = if would_turn_back { heading.turned_left() * -hand } else { stride };
        let mut turns = 0;
        while let Some(blocker) = self.outermost_blocker(slot, way, hand, blockers) {
            way = if turns == MAX_TURNS { Vector::ZERO } else { blocker.turned_left() * hand };
            turns += 1;
        }
        self.units.detour[slot] = if turns > 0 { hand * DETOUR_TICKS } else { unit.detour - unit.detour.signum() };
        (turns > 0 || would_turn_back).then_some(way)
    }

    /// 1 to pass the blockers ahead on the left, and -1 on the right.
    fn choose_hand(&self, slot: u32, stride: Vector, blockers: Slots<WORDS>) -> i32 {
        let ahead =
            blockers.iter().map(|blocker| self.bodies.offset(slot, blocker)).filter(|&offset| stride.dot(offset) > 0);
        match ahead.map(|offset| stride.leftness(offset)).sum::<i32>() {
            0 => (self.units.stream[slot] & 2) as i32 - 1,
            leftness => -leftness.signum(),
        }
    }

    /// The offset of the blocker in the way that lies furthest toward `hand`.
    fn outermost_blocker(&self, slot: u32, way: Vector, hand: i32, blockers: Slots<WORDS>) -> Option<Vector> {
        let ahead =
            blockers.iter().map(|blocker| self.bodies.offset(slot, blocker)).filter(|&offset| way.dot(offset) > 0);
        ahead.reduce(|outermost, offset| {
            let beyond = outermost.leftness(offset) * hand;
            let is_further = beyond > 0 || (beyond == 0 && offset.length_squared() < outermost.length_squared());
            if is_further { offset } else { outermost }
        })
    }
}
