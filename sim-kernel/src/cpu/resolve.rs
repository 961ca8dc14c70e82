//! Resolve: hits land, pools regenerate, and moves and deaths become visible.

use fearless_simd::prelude::*;

use super::Fight;
use super::slots::Slots;
use super::squad::Squad;
use crate::math::lanes::Vectors;
use crate::tables::*;

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    #[inline(always)]
    pub(super) fn resolve<S: Simd>(&mut self, simd: S, walked: Slots<WORDS>, was_living: Slots<WORDS>) {
        // Taking strikers in order gives each victim its hits in their attackers' order.
        for attacker in std::mem::replace(&mut self.strikers, Slots::EMPTY) {
            let strike = self.strikes[attacker];
            if self.units.health[strike.victim] > 0 {
                let Shot { shield_damage, health_damage, armor, .. } = *strike.shot;
                self.take_hit(strike.victim, shield_damage, health_damage, armor);
                self.units.attacker[strike.victim] = attacker;
                self.wounded.insert(strike.victim);
            } else if strike.is_refundable {
                self.take_refund(attacker);
            }
        }
        if RICH {
            self.take_blasts();
            (self.sets.afflicted & self.living).iter().for_each(|slot| self.bear_statuses(slot));
            self.bury(was_living);
        }
        for squad in Squad::all_of(simd, self.living & self.regenerating) {
            self.regenerate(squad);
        }
        for squad in Squad::all_of(simd, self.walking | walked) {
            squad.write_all(&mut self.units.is_walking, squad.is_in(walked).select(squad.splat(1), squad.splat(0)));
            self.bodies.place_all(squad, Vectors { x: squad.read(&self.units.x), y: squad.read(&self.units.y) });
        }
        self.walking = walked;
        if RICH {
            self.give_births();
            self.sets.blasters = Slots::EMPTY;
            self.sets.casters.iter().for_each(|slot| self.claims[slot] = self.claim(slot));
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
        let units = &mut self.units;
        let mut damage = health_damage;
        if units.shields[slot] > 0 {
            let spill = shield_damage.saturating_sub(units.shields[slot]);
            units.shields[slot] -= shield_damage - spill;
            damage = if spill > 0 { spill.saturating_sub(armor).max(MINIMUM_DAMAGE) } else { 0 };
        }
        units.health[slot] = units.health[slot].saturating_sub(damage);
        units.hurt_at[slot] = self.tick as i32;
        if units.health[slot] == 0 {
            self.living.remove(slot);
        }
    }

    #[inline(always)]
    fn regenerate<S: Simd>(&mut self, squad: Squad<S>) {
        let (units, pools) = (&mut self.units, &self.pools);
        let calm = (-squad.read(&units.hurt_at) + self.tick as i32).cast_unsigned();
        let is_healing = squad.members & calm.simd_ge(squad.read(&pools.health_regen_delay));
        let health = squad.read(&units.health) + is_healing.select(squad.read(&pools.health_regen), squad.splat(0));
        squad.write_all(&mut units.health, health.min(squad.read(&pools.max_health)));
        let is_recharging = squad.members & calm.simd_ge(squad.read(&pools.shield_regen_delay));
        let shields =
            squad.read(&units.shields) + is_recharging.select(squad.read(&pools.shield_regen), squad.splat(0));
        squad.write_all(&mut units.shields, shields.min(squad.read(&pools.max_shields)));
        let energy = squad.read(&units.energy) + squad.members.select(squad.read(&pools.energy_regen), squad.splat(0));
        squad.write_all(&mut units.energy, energy.min(squad.read(&pools.max_energy)));
    }
}
