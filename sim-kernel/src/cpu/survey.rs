//! Survey: before a scan, find who is hidden and read each unit's gauges.

use super::Fight;
use super::attack::{missile_victim, missile_weapon};
use super::slots::Slots;
use crate::scenario::Side;
use crate::tables::*;

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// Works out which cloaked units the enemy cannot see.
    pub(super) fn detect(&mut self) {
        for slot in self.sets.cloaked & self.living {
            let mut detectors = self.sets.detectors & self.survivors(self.side_of(slot).enemy());
            let is_detected =
                detectors.any(|detector| self.bodies.is_within(slot, detector, self.kinds[detector].detection));
            let is_hidden = !is_detected && self.extras[slot].flags & REVEALED == 0;
            self.extras[slot].flags = (self.extras[slot].flags & !HIDDEN) | (HIDDEN * u32::from(is_hidden));
            self.sets.hidden.set(slot, is_hidden);
        }
    }

    /// Reads the gauges that one side's rules need, of the enemies that it has `sighted` and of its own units.
    pub(super) fn survey(&mut self, side: Side, sighted: Slots<WORDS>) {
        let Player { gauges, caster_gauges, .. } = self.players[side as usize];
        let wanted = gauges | caster_gauges;
        if wanted == 0 {
            return;
        }
        let measured = if caster_gauges == 0 { sighted } else { sighted | self.survivors(side) };
        for slot in measured {
            let Unit { health, shields, energy, .. } = self.units[slot];
            let gauges = &mut self.gauges[slot];
            gauges[GAUGE_HEALTH as usize] = health;
            gauges[GAUGE_SHIELDS as usize] = shields;
            gauges[GAUGE_ENERGY as usize] = energy;
            gauges[GAUGE_VITALITY as usize] = health + shields;
            gauges[GAUGE_EXPECTED as usize] = health + shields;
        }
        if wanted & 1 << GAUGE_CROWD != 0 {
            for slot in measured {
                self.gauges[slot][GAUGE_CROWD as usize] = self.crowd(slot) * ONE;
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
        (self.bodies.within(slot, CROWD_GAP) & self.allies(slot)).len() - 1
    }

    /// Takes a unit's missiles, and the rest of its attack, off its victims' expected vitality.
    fn announce_hits(&mut self, slot: u32) {
        let unit = &self.units[slot];
        let (victim, weapon, hits_made) = (unit.victim, unit.weapon, unit.hits_made);
        for index in 0..unit.missiles_in_flight as usize {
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
        let gauges = &mut self.gauges[victim];
        let damage = if gauges[GAUGE_SHIELDS as usize] > 0 { shot.shield_damage } else { shot.health_damage };
        gauges[GAUGE_EXPECTED as usize] = gauges[GAUGE_EXPECTED as usize].saturating_sub(damage * hits);
    }

    /// One of `slot`'s gauges, as `other` sees it.
    pub(super) fn gauge(&self, gauge: u32, slot: u32, other: u32) -> u32 {
        if gauge == GAUGE_DISTANCE {
            self.bodies.gap(slot, other) * STEP_LENGTH
        } else {
            self.gauges[slot][gauge as usize]
        }
    }
}
