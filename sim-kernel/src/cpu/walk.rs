//! Walk: ground units jostle with walking allies, and flow around enemies and units that stand.
//!
//! No step here depends on the order in which neighbours are visited.

use super::Fight;
use super::math::{Vector, root};
use super::slots::Slots;
use crate::tables::*;

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// The step toward a unit. One that walks is given the whole step, or it would always be just out of reach.
    #[inline(always)]
    pub(super) fn pursue(&self, slot: u32, other: u32, reach: u32) -> Vector {
        self.wish(slot, self.bodies.position(other), reach * u32::from(!self.walking.contains(other)))
    }

    /// The step toward a point that is more than `reach` away, with no regard for other units.
    #[inline(always)]
    pub(super) fn wish(&self, slot: u32, point: Vector, reach: u32) -> Vector {
        let way = if RICH { self.route(slot, point) } else { Vector::ZERO };
        if way != Vector::ZERO {
            return way.with_length(self.step(slot));
        }
        let offset = (point - self.bodies.position(slot)).manageable();
        // Two steps more than needed, so that rounding cannot leave it just out of range.
        let remaining = root(offset.length_squared()) - reach + 2;
        offset.with_length(self.step(slot).min(remaining))
    }

    /// Takes the step that is nearest to `wish`. Returns whether the unit found a way.
    #[inline(always)]
    pub(super) fn walk(&mut self, slot: u32, wish: Vector) -> bool {
        let is_scout = RICH && self.fog.scouts.contains(slot);
        let passes_through =
            self.kinds[slot].solid == 0 || is_scout || (self.has(SYSTEM_MERGES) && self.is_gathering(slot));
        let mut stride = if passes_through { wish } else { self.steer(slot, wish) };
        if self.has(SYSTEM_WALLS) && self.kinds[slot].flying == 0 {
            stride = self.slide(slot, stride);
        }
        let position = self.lineup.arena.inside(self.bodies.position(slot) + stride);
        let unit = &mut self.units[slot];
        (unit.x, unit.y) = (position.x, position.y);
        (unit.heading_x, unit.heading_y) = (stride.x, stride.y);
        stride != Vector::ZERO
    }

    #[inline(always)]
    fn steer(&mut self, slot: u32, wish: Vector) -> Vector {
        let step = self.step(slot);
        let mut contacts = self.bodies.within(slot, step / 2) & self.living & self.grounded;
        contacts.remove(slot);
        contacts.remove(self.units[slot].quarry);
        if contacts.is_empty() && self.units[slot].detour == 0 {
            return wish;
        }
        let yielding = contacts & self.allies(slot) & self.walking;
        let mut blockers = contacts - yielding;
        // Hunters must get out of a town, however its idle units and buildings stand.
        if self.has(SYSTEM_FOG) && !self.living.contains(self.units[slot].quarry) {
            blockers = blockers - self.allies(slot);
        }
        if !(blockers - self.allies(slot)).is_empty() {
            let core = self.bodies.around(self.bodies.position(slot), self.bodies.radius[slot] / SQUEEZE + step / 2);
            blockers = blockers & (core | self.allies(slot));
        }
        let push = yielding.fold(Vector::ZERO, |push, ally| push + self.shove(slot, ally, wish));
        let limit = Vector::new(step as i32, step as i32);
        let stride = wish + push.clamped(limit * -1, limit);
        if (!blockers.is_empty() || self.units[slot].detour != 0)
            && let Some(way) = self.detour(slot, stride, blockers)
        {
            return if way == Vector::ZERO { way } else { way.with_length(step) };
        }
        if push != Vector::ZERO && stride.length_squared() > step * step { stride.with_length(step) } else { stride }
    }

    /// The push from an ally: about half as long as their overlap.
    fn shove(&self, slot: u32, ally: u32, wish: Vector) -> Vector {
        let offset = self.bodies.offset(ally, slot);
        if offset == Vector::ZERO {
            return wish.turned_left() * if slot < ally { 1 } else { -1 };
        }
        let touch = (self.bodies.radius[slot] + self.bodies.radius[ally]).pow(2);
        offset * (touch.saturating_sub(offset.length_squared()) * 128 / touch) as i32 / 512
    }

    /// The way around the blockers, or zero if there is none; `None` if `stride` is free.
    ///
    /// The unit follows the crowd's edge. It keeps to one hand, or it would dither in every hollow.
    fn detour(&mut self, slot: u32, stride: Vector, blockers: Slots<WORDS>) -> Option<Vector> {
        let unit = self.units[slot];
        let hand = if unit.detour == 0 { self.choose_hand(slot, stride, blockers) } else { unit.detour.signum() };
        let heading = Vector::new(unit.heading_x, unit.heading_y);
        let would_turn_back = unit.detour != 0 && stride.dot(heading) < 0;
        let mut way = if would_turn_back { heading.turned_left() * -hand } else { stride };
        let mut turns = 0;
        while let Some(blocker) = self.outermost_blocker(slot, way, hand, blockers) {
            way = if turns == MAX_TURNS { Vector::ZERO } else { blocker.turned_left() * hand };
            turns += 1;
        }
        self.units[slot].detour = if turns > 0 { hand * DETOUR_TICKS } else { unit.detour - unit.detour.signum() };
        (turns > 0 || would_turn_back).then_some(way)
    }

    /// 1 to pass the blockers ahead on the left, and -1 on the right.
    fn choose_hand(&self, slot: u32, stride: Vector, blockers: Slots<WORDS>) -> i32 {
        let ahead = blockers.map(|blocker| self.bodies.offset(slot, blocker)).filter(|&offset| stride.dot(offset) > 0);
        match ahead.map(|offset| stride.leftness(offset)).sum::<i32>() {
            0 => (self.units[slot].stream & 2) as i32 - 1,
            leftness => -leftness.signum(),
        }
    }

    /// The offset of the blocker in the way that lies furthest toward `hand`.
    fn outermost_blocker(&self, slot: u32, way: Vector, hand: i32, blockers: Slots<WORDS>) -> Option<Vector> {
        let ahead = blockers.map(|blocker| self.bodies.offset(slot, blocker)).filter(|&offset| way.dot(offset) > 0);
        ahead.reduce(|outermost, offset| {
            let beyond = outermost.leftness(offset) * hand;
            let is_further = beyond > 0 || (beyond == 0 && offset.length_squared() < outermost.length_squared());
            if is_further { offset } else { outermost }
        })
    }
}
