//! Walk: ground units jostle with walking allies, and flow around enemies and units that stand.
//!
//! No step here depends on the order in which neighbours are visited.

use fearless_simd::prelude::*;

use super::Fight;
use super::slots::Slots;
use super::squad::{Squad, are_in};
use crate::math::Vector;
use crate::math::lanes::{Ints, Mask, Vectors, Words, quotient, root};
use crate::tables::*;

/// For each lane, the slots that block it: 32 to a word.
type Blockers<S, const WORDS: usize> = [[Words<S>; 2]; WORDS];

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// The step toward a point that is more than `reach` away, with no regard for other units.
    #[inline(always)]
    pub(super) fn wish<S: Simd>(&self, squad: Squad<S>, point: Vectors<S>, mut reach: Words<S>) -> Vectors<S> {
        let mut offset = (point - self.bodies.positions(squad)).manageable();
        if self.has(SYSTEM_WALLS) {
            for slot in squad.slots() {
                let way = self.route(slot, point.lane(squad.lane(slot)));
                let is_routed = squad.is(slot) & squad.all(way != Vector::ZERO);
                offset = offset.unless(is_routed, Vectors::splat(squad.simd, way));
                reach = is_routed.select(squad.splat(0), reach);
            }
        }
        // Two steps more than needed, so that rounding cannot leave it just out of range.
        let remaining = root::<S>(offset.length_squared()) - reach + 2;
        offset.with_length(squad.read(&self.steps).min(remaining))
    }

    /// Takes the step that is nearest to `wished`. Returns those that found a way.
    #[inline(always)]
    pub(super) fn walk<S: Simd>(&mut self, squad: Squad<S>, wished: Vectors<S>) -> Squad<S> {
        let mut passes_through = !squad.is_in(self.solid);
        if RICH {
            passes_through |= squad.is_in(self.fog.scouts);
        }
        if self.has(SYSTEM_MERGES) {
            passes_through |= squad.those(|slot| self.is_gathering(slot)).members;
        }
        let mut stride = self.steer(squad.only(!passes_through), wished);
        if self.has(SYSTEM_WALLS) {
            let steered = stride;
            for slot in squad.those(|slot| self.kinds[slot].flying == 0).slots() {
                let slid = self.slide(slot, steered.lane(squad.lane(slot)));
                stride = stride.unless(squad.is(slot), Vectors::splat(squad.simd, slid));
            }
        }
        let [low, high] = self.lineup.arena.map_size().corners();
        let arrival = (self.bodies.positions(squad) + stride)
            .clamped(Vectors::splat(squad.simd, low), Vectors::splat(squad.simd, high));
        let arrival = self.bodies.positions(squad).unless(squad.members, arrival);
        squad.write_all(&mut self.units.x, arrival.x);
        squad.write_all(&mut self.units.y, arrival.y);
        squad.write(&mut self.units.heading_x, stride.x);
        squad.write(&mut self.units.heading_y, stride.y);
        squad.only(!stride.is_zero())
    }

    #[inline(always)]
    fn steer<S: Simd>(&mut self, squad: Squad<S>, wished: Vectors<S>) -> Vectors<S> {
        let neighbours = self.find_neighbours(squad);
        let (present, step) = (self.living & self.grounded, squad.read(&self.steps));
        let zero = Vectors::splat(squad.simd, Vector::ZERO);

        let mut push = zero;
        for ally in neighbours.allies & self.walking & present {
            let jostled = self.contacts(squad, ally).only(self.is_allied(squad, ally));
            push = push.unless(jostled.members, push + self.shove(jostled, ally, wished));
        }
        let limit = Vectors { x: step.cast_signed(), y: step.cast_signed() };
        let stride = wished + push.clamped(zero - limit, limit);
        let mut is_rescaled = !push.is_zero() & stride.length_squared().simd_gt(step * step);

        let (blockers, has_blockers) =
            self.blockers(squad, ((neighbours.allies - self.walking) | neighbours.enemies) & present);
        let mut way = stride;
        for slot in squad.only(has_blockers | squad.read(&self.units.detour).simd_ne(0)).slots() {
            let lane = squad.lane(slot);
            let blockers = Slots::of_half_words(|word, half| blockers[word][half][lane]);
            if let Some(around) = self.detour(slot, stride.lane(lane), blockers) {
                way = way.unless(squad.is(slot), Vectors::splat(squad.simd, around));
                is_rescaled |= squad.is(slot);
            }
        }
        if is_rescaled.any_true() { way.unless(is_rescaled & !way.is_zero(), way.with_length(step)) } else { way }
    }

    /// Those that would come up against another unit within half a step. None stops short of its quarry.
    #[inline(always)]
    fn contacts<S: Simd>(&self, squad: Squad<S>, other: u32) -> Squad<S> {
        let is_touching = self.touches(squad, other, squad.read(&self.bodies.radius));
        squad.only(is_touching & !squad.is(other) & squad.read(&self.units.quarry).simd_ne(other))
    }

    /// Whether each unit, were it of this radius, would touch another after half a step.
    #[inline(always)]
    fn touches<S: Simd>(&self, squad: Squad<S>, other: u32, radius: Words<S>) -> Mask<S> {
        let reach = radius + (squad.read(&self.steps) >> 1) + self.bodies.radius[other];
        self.bodies.offsets(other, squad).length_squared().simd_le(reach * reach)
    }

    #[inline(always)]
    fn is_allied<S: Simd>(&self, squad: Squad<S>, other: u32) -> Mask<S> {
        squad.is_in(self.armies[self.side_of(other) as usize])
    }

    /// The push from an ally: about half as long as their overlap.
    #[inline(always)]
    fn shove<S: Simd>(&self, squad: Squad<S>, ally: u32, wished: Vectors<S>) -> Vectors<S> {
        let offset = self.bodies.offsets(ally, squad);
        let radii = squad.read(&self.bodies.radius) + self.bodies.radius[ally];
        let touch = radii * radii;
        let push = offset
            .times(quotient::<S>(touch.saturating_sub(offset.length_squared()) << 7, touch).cast_signed())
            .halved(9);
        if squad.only(offset.is_zero()).is_empty() {
            return push;
        }
        let hand =
            squad.numbers().simd_lt(ally).select(Ints::<S>::splat(squad.simd, 1), Ints::<S>::splat(squad.simd, -1));
        push.unless(offset.is_zero(), wished.turned_left().times(hand))
    }

    /// Which of `others` block each unit, and the units that any does. Enemies can be squeezed past; allies cannot.
    #[inline(always)]
    fn blockers<S: Simd>(&self, squad: Squad<S>, others: Slots<WORDS>) -> (Blockers<S, WORDS>, Mask<S>) {
        let (mut blockers, mut has_blockers) = ([[squad.splat(0); 2]; WORDS], squad.all(false));
        // Hunters must get out of a town, however its idle units and buildings stand.
        let mut allies_block = squad.all(true);
        if self.has(SYSTEM_FOG) {
            allies_block = are_in(squad.simd, squad.read(&self.units.quarry), self.living);
        }
        let core = squad.read(&self.bodies.radius) >> SQUEEZE.ilog2();
        for other in others {
            let ally_blocks = allies_block & squad.all(!self.walking.contains(other));
            let blocks = self.is_allied(squad, other).select(ally_blocks, self.touches(squad, other, core));
            let is_blocked = self.contacts(squad, other).members & blocks;
            let word = &mut blockers[other as usize / 64 % WORDS][other as usize / 32 % 2];
            *word = is_blocked.select(*word | 1 << (other % 32), *word);
            has_blockers |= is_blocked;
        }
        (blockers, has_blockers)
    }
}
