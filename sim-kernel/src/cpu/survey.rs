//! Survey: before a scan, find who is hidden and read each unit's gauges.

use fearless_simd::prelude::*;

use super::Fight;
use super::attack::{missile_victim, missile_weapon};
use super::slots::Slots;
use super::squad::Squad;
use crate::math::lanes::Words;
use crate::scenario::Side;
use crate::tables::*;

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// Works out which cloaked units the enemy cannot see.
    pub(super) fn detect(&mut self) {
        for slot in self.sets.cloaked & self.living {
            let detectors = self.sets.detectors & self.survivors(self.side_of(slot).enemy());
            let is_detected =
                detectors.iter().any(|detector| self.bodies.is_within(slot, detector, self.kinds[detector].detection));
            let is_hidden = !is_detected && self.extras[slot].flags & REVEALED == 0;
            self.extras[slot].flags = (self.extras[slot].flags & !HIDDEN) | (HIDDEN * u32::from(is_hidden));
            self.sets.hidden.set(slot, is_hidden);
        }
    }

    /// Reads the gauges that one side's rules need, of the enemies that it has `sighted` and of its own units.
    #[inline(always)]
    pub(super) fn survey<S: Simd>(&mut self, simd: S, side: Side, sighted: Slots<WORDS>) {
        let Player { gauges, caster_gauges, .. } = self.players[side as usize];
        let wanted = gauges | caster_gauges;
        if wanted == 0 {
            return;
        }
        let measured = if caster_gauges == 0 { sighted } else { sighted | self.survivors(side) };
        for squad in Squad::all_of(simd, measured) {
            let (health, shields) = (squad.read(&self.units.health), squad.read(&self.units.shields));
            squad.write_all(&mut self.gauges[GAUGE_HEALTH as usize], health);
            squad.write_all(&mut self.gauges[GAUGE_SHIELDS as usize], shields);
            squad.write_all(&mut self.gauges[GAUGE_ENERGY as usize], squad.read(&self.units.energy));
            squad.write_all(&mut self.gauges[GAUGE_VITALITY as usize], health + shields);
            squad.write_all(&mut self.gauges[GAUGE_EXPECTED as usize], health + shields);
        }
        if wanted & 1 << GAUGE_CROWD != 0 {
            for slot in measured {
                self.gauges[GAUGE_CROWD as usize][slot] = self.crowd(slot) * ONE;
            }
        }
        if wanted & 1 << GAUGE_EXPECTED != 0 {
            for slot in self.launchers | self.attacking {
                self.announce_hits(slot);
            }
        }
    }

    /// The unit's allies that are near it.
    fn crowd(&self, slot: u32) -> u32 {
        self.bodies.within(slot, CROWD_GAP, self.allies(slot)).len() - 1
    }

    /// Takes a unit's missiles, and the rest of its attack, off its victims' expected vitality.
    fn announce_hits(&mut self, slot: u32) {
        let Unit { victim, weapon, hits_made, missiles_in_flight, .. } = self.units.get(slot);
        for index in 0..missiles_in_flight as usize {
            let missile = self.missiles[slot][index];
            self.expect_hits(slot, missile_victim(missile), missile_weapon(missile), 1);
        }
        if self.living.contains(slot) && victim != NOBODY {
            let hits = self.kinds[slot].weapons[weapon as usize].hits - hits_made;
            self.expect_hits(slot, victim, weapon, hits);
        }
    }

    fn expect_hits(&mut self, slot: u32, victim: u32, weapon: u32, hits: u32) {
        let shot = self.shot(slot, victim, weapon);
        let is_shielded = self.gauges[GAUGE_SHIELDS as usize][victim] > 0;
        let expected = &mut self.gauges[GAUGE_EXPECTED as usize][victim];
        *expected = expected.saturating_sub(hits * if is_shielded { shot.shield_damage } else { shot.health_damage });
    }

    /// One of a candidate's gauges, as each of a squad sees it.
    #[inline(always)]
    pub(super) fn gauge<S: Simd>(&self, gauge: u32, candidate: u32, squad: Squad<S>) -> Words<S> {
        match self.gauges.get(gauge as usize) {
            Some(stored) => squad.splat(stored[candidate]),
            None => self.bodies.gaps(candidate, squad) * STEP_LENGTH,
        }
    }

    /// One of each member's own gauges, as a candidate sees it.
    #[inline(always)]
    pub(super) fn caster_gauge<S: Simd>(&self, gauge: u32, candidate: u32, squad: Squad<S>) -> Words<S> {
        match self.gauges.get(gauge as usize) {
            Some(stored) => squad.read(stored),
            None => self.gauge(gauge, candidate, squad),
        }
    }
}
