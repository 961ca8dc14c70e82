//! Attack: wind-up, hits and missiles. A unit lands at most one hit in a tick.

use std::num::NonZero;

use super::Fight;
use crate::math::{random, scaled};
use crate::tables::*;

/// A hit that lands in this tick.
#[derive(Clone, Copy)]
pub(crate) struct Strike<'a> {
    pub victim: u32,
    pub shot: &'a Shot,
    /// Whether it opens an instant attack, which is not wasted on the dead.
    pub is_refundable: bool,
}

fn missile(victim: u32, weapon: u32, arrival: u32) -> u32 {
    victim | weapon << 8 | arrival << 9
}

pub(crate) fn missile_victim(missile: u32) -> u32 {
    missile & 0xff
}

pub(super) fn missile_weapon(missile: u32) -> u32 {
    missile >> 8 & 1
}

pub(crate) fn missile_arrival(missile: u32) -> u32 {
    missile >> 9
}

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    #[inline(always)]
    pub(super) fn begin_attack(&mut self, slot: u32) {
        let units = &mut self.units;
        let timing = &self.kinds[slot].weapons[units.quarry_weapon[slot] as usize];
        let delay = ((random(units.stream[slot], self.tick) >> 21) * timing.delay_span) >> 11;
        // A unit that fires as soon as it can carries over the fraction of a tick that it waited.
        let now = self.tick * ONE;
        let start = if now - units.ready_at[slot] < ONE { units.ready_at[slot] } else { now };
        let cooldown = timing.cooldown + delay;
        units.ready_at[slot] = start + if RICH { scaled(cooldown, self.extras[slot].pace) } else { cooldown };
        units.victim[slot] = units.quarry[slot];
        units.weapon[slot] = units.quarry_weapon[slot];
        units.hits_made[slot] = 0;
        units.attack_start[slot] = self.tick;
        self.attacking.insert(slot);
        if RICH && self.sets.afflicted.contains(slot) {
            self.end_statuses_on_attack(slot);
        }
    }

    #[inline(always)]
    pub(super) fn continue_attack(&mut self, slot: u32) {
        let Unit { victim, weapon, hits_made, attack_start, .. } = self.units.get(slot);
        let timing = &self.kinds[slot].weapons[weapon as usize];
        let shot = self.shot(slot, victim, weapon);
        let is_in_reach = self.bodies.distance_squared(slot, victim) < shot.leash_bound;
        if !self.living.contains(victim) || !is_in_reach || !self.can_engage(slot, victim, weapon) {
            return self.end_attack(slot, hits_made == 0);
        }
        if self.tick < attack_start + timing.hit_ticks[hits_made as usize] {
            return;
        }
        if let Some(step) = NonZero::new(timing.missile_step) {
            // Several hastes at once can outrun the list of missiles.
            if RICH && self.units.missiles_in_flight[slot] == self.lineup.arena.missiles {
                return;
            }
            self.launch_missile(slot, self.bodies.gap(slot, victim) / step + 1);
        } else if self.strikers.contains(slot) {
            // One of its missiles lands in this tick, so the hit waits for the next.
            return;
        } else {
            self.strike(slot, victim, weapon, hits_made == 0);
        }
        if RICH && timing.is_suicide == 1 {
            self.spend(slot);
        }
        let units = &mut self.units;
        units.hits_made[slot] += 1;
        if units.hits_made[slot] == timing.hits {
            self.end_attack(slot, false);
        }
    }

    pub(super) fn end_attack(&mut self, slot: u32, is_refunded: bool) {
        self.attacking.remove(slot);
        let units = &mut self.units;
        units.victim[slot] = NOBODY;
        if is_refunded {
            units.ready_at[slot] = self.tick * ONE;
        }
    }

    fn launch_missile(&mut self, slot: u32, flight: u32) {
        let units = &mut self.units;
        let missiles = &mut self.missiles[slot];
        let count = units.missiles_in_flight[slot] as usize;
        let mut arrival = self.tick + flight;
        if count > 0 {
            arrival = arrival.max(missile_arrival(missiles[count - 1]) + 1);
        }
        missiles[count] = missile(units.victim[slot], units.weapon[slot], arrival);
        units.missiles_in_flight[slot] += 1;
        self.launchers.insert(slot);
    }

    /// Missiles home on their victim, and outlive the unit that launched them.
    pub(super) fn land_missile(&mut self, slot: u32) {
        let first = self.missiles[slot][0];
        if missile_arrival(first) > self.tick {
            return;
        }
        self.missiles[slot].copy_within(1.., 0);
        self.units.missiles_in_flight[slot] -= 1;
        if self.units.missiles_in_flight[slot] == 0 {
            self.launchers.remove(slot);
        }
        if self.living.contains(missile_victim(first)) {
            self.strike(slot, missile_victim(first), missile_weapon(first), false);
        }
    }

    fn strike(&mut self, slot: u32, victim: u32, weapon: u32, is_refundable: bool) {
        self.strikes[slot] = Strike { victim, shot: self.shot(slot, victim, weapon), is_refundable };
        self.strikers.insert(slot);
        let action = self.kinds[slot].weapons[weapon as usize].action;
        if RICH && action != NO_ACTION {
            self.blast(slot, action, victim, self.bodies.position(victim), is_refundable);
        }
    }
}
