//! Resolve: hits land, pools regenerate, and moves and deaths become visible.

use super::Fight;
use super::math::Vector;
use super::slots::Slots;
use crate::tables::*;

impl<const WORDS: usize> Fight<'_, WORDS> {
    #[inline(always)]
    pub(super) fn resolve(&mut self, walked: Slots<WORDS>) {
        // Taking strikers in order gives each victim its hits in their attackers' order.
        for attacker in std::mem::replace(&mut self.strikers, Slots::EMPTY) {
            let strike = self.strikes[attacker];
            if self.units[strike.victim].health > 0 {
                self.take_hit(strike.victim, strike.shot);
            } else if strike.is_refundable {
                self.end_attack(attacker, true);
            }
        }
        for slot in self.living & self.regenerating {
            self.regenerate(slot);
        }
        for slot in self.walking - walked {
            self.units[slot].is_walking = 0;
        }
        for slot in walked {
            let unit = &mut self.units[slot];
            unit.is_walking = 1;
            self.bodies.place(slot, Vector::new(unit.x, unit.y));
        }
        self.walking = walked;
    }

    fn take_hit(&mut self, slot: u32, shot: &Shot) {
        let unit = &mut self.units[slot];
        let mut damage = shot.health_damage;
        if unit.shields > 0 {
            let spill = shot.shield_damage.saturating_sub(unit.shields);
            unit.shields -= shot.shield_damage - spill;
            damage = if spill > 0 { spill.saturating_sub(shot.armor).max(MINIMUM_DAMAGE) } else { 0 };
        }
        unit.health = unit.health.saturating_sub(damage);
        unit.hurt_at = self.tick as i32;
        if unit.health == 0 {
            self.living.remove(slot);
        }
    }

    fn regenerate(&mut self, slot: u32) {
        let (unit, kind) = (&mut self.units[slot], self.kinds[slot]);
        let calm = (self.tick as i32 - unit.hurt_at) as u32;
        unit.health = kind.max_health.min(unit.health + kind.health_regen * u32::from(calm >= kind.health_regen_delay));
        unit.shields =
            kind.max_shields.min(unit.shields + kind.shield_regen * u32::from(calm >= kind.shield_regen_delay));
        unit.energy = kind.max_energy.min(unit.energy + kind.energy_regen);
    }
}
