//! Act: each unit attacks its quarry or walks toward it.

use super::Fight;
use super::math::Vector;
use super::slots::Slots;
use crate::tables::*;

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// Returns those that moved.
    ///
    /// Units are first sorted into sets by what they do, because a processor cannot predict a branch for each.
    #[inline(always)]
    pub(super) fn act(&mut self) -> Slots<WORDS> {
        for slot in self.launchers {
            self.land_missile(slot);
        }
        if RICH {
            self.prepare();
        }
        for slot in self.attacking & self.living {
            self.continue_attack(slot);
        }
        let (mut walkers, mut shooters) = (Slots::<WORDS>::EMPTY, Slots::<WORDS>::EMPTY);
        let (occupied, wanderers) = if RICH { self.run_errands() } else { (Slots::EMPTY, Slots::EMPTY) };
        for slot in self.living - self.attacking - occupied {
            let unit = &self.units[slot];
            let has_quarry = self.living.contains(unit.quarry);
            let is_in_range =
                self.bodies.distance_squared(slot, unit.quarry % NOBODY) <= unit.quarry_reach * unit.quarry_reach;
            let is_ready = (unit.ready_at <= self.tick * ONE) & (unit.quarry_weapon != NO_WEAPON);
            walkers.insert_if(slot, has_quarry & !is_in_range & (self.step(slot) > 0));
            shooters.insert_if(slot, has_quarry & is_in_range & is_ready);
        }
        for slot in shooters {
            self.begin_attack(slot);
        }
        for slot in walkers {
            let unit = &self.units[slot];
            self.wishes[slot] = self.pursue(slot, unit.quarry, unit.quarry_reach);
        }
        let mut walked = Slots::EMPTY;
        for slot in walkers | wanderers {
            walked.insert_if(slot, self.wishes[slot] != Vector::ZERO && self.walk(slot, self.wishes[slot]));
        }
        if RICH {
            self.sets.conjurers.for_each(|slot| self.release_spell(slot));
        }
        walked
    }
}
