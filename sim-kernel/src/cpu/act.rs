//! Act: each unit attacks its quarry or walks toward it.

use fearless_simd::prelude::*;

use super::Fight;
use super::errand::Errand;
use super::slots::Slots;
use super::squad::{Squad, are_in};
use crate::math::Vector;
use crate::math::lanes::Vectors;
use crate::tables::*;

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// Returns those that moved.
    #[inline(always)]
    pub(super) fn act<S: Simd>(&mut self, simd: S) -> Slots<WORDS> {
        for slot in self.launchers {
            self.land_missile(slot);
        }
        if RICH {
            self.prepare();
        }
        for slot in self.attacking & self.living {
            self.continue_attack(slot);
        }
        let occupied = if RICH { self.run_errands() } else { Slots::EMPTY };
        let stunned = if RICH { self.sets.stunned } else { Slots::EMPTY };
        let mut walked = Slots::EMPTY;
        for squad in Squad::all_of(simd, self.living - self.attacking - stunned) {
            if let Some(wished) = self.attack_or_wish(squad, occupied) {
                walked = walked | self.walk(squad.only(!wished.is_zero()), wished).to_set();
            }
        }
        if RICH {
            self.sets.conjurers.iter().for_each(|slot| self.release_spell(slot));
        }
        walked
    }

    /// The step that each unit wishes to take, or zero; `None` if all stand.
    #[inline(always)]
    fn attack_or_wish<S: Simd>(&mut self, squad: Squad<S>, occupied: Slots<WORDS>) -> Option<Vectors<S>> {
        let (quarry, reach) = (squad.read(&self.units.quarry), squad.read(&self.units.quarry_reach));
        let hunters = squad.only(are_in(squad.simd, quarry, self.living) & !squad.is_in(occupied));
        let mut goal = self.bodies.positions(squad);
        if !RICH || !hunters.is_empty() {
            goal = self.bodies.positions_of(squad.simd, quarry);
        }
        let is_in_range = (goal - self.bodies.positions(squad)).length_squared().simd_le(reach * reach);
        let is_ready = squad.read(&self.units.ready_at).simd_le(self.tick * ONE)
            & squad.read(&self.units.quarry_weapon).simd_ne(NO_WEAPON);
        for slot in hunters.only(is_in_range & is_ready).slots() {
            self.begin_attack(slot);
        }

        let mut pursuers = hunters.only(!is_in_range & squad.read(&self.steps).simd_ne(0));
        let wanderers = squad.only(squad.is_in(occupied));
        if pursuers.is_empty() && wanderers.is_empty() {
            return None;
        }
        // One that walks is given the whole step, or it would always be just out of reach.
        let mut reach = are_in(squad.simd, quarry, self.walking).select(squad.splat(0), reach);
        let mut wished = Vectors::splat(squad.simd, Vector::ZERO);
        for slot in wanderers.slots() {
            match self.errands[slot] {
                Errand::Step(step) => wished = wished.unless(squad.is(slot), Vectors::splat(squad.simd, step)),
                Errand::Approach { point, reach: near_enough } => {
                    goal = goal.unless(squad.is(slot), Vectors::splat(squad.simd, point));
                    reach = squad.is(slot).select(squad.splat(near_enough), reach);
                    pursuers.members |= squad.is(slot);
                }
            }
        }
        Some(wished.unless(pursuers.members, self.wish(pursuers, goal, reach)))
    }
}
