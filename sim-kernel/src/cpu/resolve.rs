//! Resolve: hits land, pools regenerate, and moves and deaths become visible.

use super::Fight;
use super::math::Vector;
use super::slots::Slots;
use crate::tables::*;

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    #[inline(always)]
    pub(super) fn resolve(&mut self, walked: Slots<WORDS>, was_living: Slots<WORDS>) {
        // Taking strikers in order gives each victim its hits in their attackers' order.
        for attacker in std::mem::replace(&mut self.strikers, Slots::EMPTY) {
            let strike = self.strikes[attacker];
            if self.units[strike.victim].health > 0 {
                let Shot { shield_damage, health_damage, armor, .. } = *strike.shot;
                self.take_hit(strike.victim, shield_damage, health_damage, armor);
                self.units[strike.victim].attacker = attacker;
                self.wounded.insert(strike.victim);
            } else if strike.is_refundable {
                self.take_refund(attacker);
            }
        }
        if RICH {
            self.take_blasts();
            (self.sets.afflicted & self.living).for_each(|slot| self.bear_statuses(slot));
            self.bury(was_living);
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
        if RICH {
            self.give_births();
            self.sets.blasters = Slots::EMPTY;
            self.sets.casters.for_each(|slot| self.claims[slot] = self.claim(slot));
        }
    }

    fn take_refund(&mut self, slot: u32) {
        self.end_attack(slot, true);
        if RICH {
            self.extras[slot].flags &= !SPENT;
            self.sets.spent.remove(slot);
            if self.blasts[slot].is_refundable == 1 {
                self.sets.blasters.remove(slot);
            }
        }
    }

    #[inline(always)]
    pub(super) fn take_hit(&mut self, slot: u32, shield_damage: u32, health_damage: u32, armor: u32) {
        let unit = &mut self.units[slot];
        let mut damage = health_damage;
        if unit.shields > 0 {
            let spill = shield_damage.saturating_sub(unit.shields);
            unit.shields -= shield_damage - spill;
            damage = if spill > 0 { spill.saturating_sub(armor).max(MINIMUM_DAMAGE) } else { 0 };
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
