//! Status: timed effects on a unit.

use super::Fight;
use crate::math::scaled;
use crate::tables::*;

fn borne(until: u32, index: u32, phase: u32) -> u32 {
    until << 16 | index << 11 | phase
}

fn status_until(word: u32) -> u32 {
    word >> 16
}

fn status_index(word: u32) -> u32 {
    word >> 11 & 0x1f
}

fn status_phase(word: u32) -> u32 {
    word & 0x7ff
}

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// Gives a status, or renews it. With no place left, it takes that of the one that ends soonest.
    pub(super) fn afflict(&mut self, slot: u32, index: u32) {
        let status = &self.lineup.arena.statuses[index as usize];
        let statuses = &mut self.extras[slot].statuses;
        let mut place = 0;
        let mut phase = self.tick % status.period;
        for next in 0..STATUS_PLACES as usize {
            if statuses[next] != 0 && status_index(statuses[next]) == index {
                (place, phase) = (next, status_phase(statuses[next]));
                break;
            }
            if status_until(statuses[next]) < status_until(statuses[place]) {
                place = next;
            }
        }
        statuses[place] = borne(self.tick + status.duration, index, phase);
        self.sets.afflicted.insert(slot);
    }

    pub(super) fn end_statuses_on_attack(&mut self, slot: u32) {
        for word in self.extras[slot].statuses.iter_mut().filter(|word| **word != 0) {
            *word *= 1 - self.lineup.arena.statuses[status_index(*word) as usize].ends_on_attack;
        }
    }

    /// Ends the statuses that are over, lets the others pulse, and works out what they do in the next tick.
    pub(super) fn bear_statuses(&mut self, slot: u32) {
        let kind = self.kinds[slot];
        let (mut speed, mut pace, mut flags) = (ONE, ONE, 0);
        for place in 0..STATUS_PLACES as usize {
            let word = self.extras[slot].statuses[place];
            if status_until(word) <= self.tick {
                self.extras[slot].statuses[place] = 0;
                continue;
            }
            let status = &self.lineup.arena.statuses[status_index(word) as usize];
            if status.damage | status.heal != 0 && self.tick % status.period == status_phase(word) {
                self.suffer(slot, [status.damage, status.damage, 0], status.heal);
            }
            speed = scaled(speed, status.speed.max(ONE * kind.is_frenzied));
            pace = scaled(pace, status.pace).min(4 * ONE);
            flags |= status.flags | 1 << status_index(word);
        }
        let extras = &mut self.extras[slot];
        extras.step = scaled(kind.step, speed).min(LONGEST_STEP);
        self.steps[slot] = extras.step;
        extras.pace = pace;
        extras.flags = (extras.flags & (HIDDEN | SPENT | GAVE_UP)) | flags;
        self.columns[slot] = if flags & LIFTED == 0 { kind.column } else { kind.lifted_column };
        self.grounded.set(slot, kind.solid == 1 && flags & LIFTED == 0);
        self.sets.stunned.set(slot, flags & STUNNED != 0);
        self.sets.afflicted.set(slot, flags != 0);
    }

    /// Takes damage to shields, damage to health and armor, and then healing if the unit still lives.
    pub(super) fn suffer(&mut self, slot: u32, [shield_damage, health_damage, armor]: [u32; 3], heal: u32) {
        if health_damage > 0 {
            self.take_hit(slot, shield_damage, health_damage, armor);
        }
        let units = &mut self.units;
        if units.health[slot] > 0 {
            units.health[slot] = self.kinds[slot].max_health.min(units.health[slot] + heal);
        }
    }
}
