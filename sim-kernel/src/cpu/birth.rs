//! Birth: units that leave without being killed, and those that come in waves, summons, merges and schedules, or
//! are built.
//!
//! A slot always holds the same kind. A newcomer takes the first vacant one of its line; with none, it does not come.

use super::Fight;
use super::fight::spawned;
use super::slots::Slots;
use crate::math::Vector;
use crate::tables::*;

fn fresh_extras(kind: &Kind, spawn: &Spawn, has_fog: bool) -> Extras {
    Extras {
        step: kind.step,
        pace: ONE,
        flags: HIDDEN * (kind.is_cloaked | u32::from(has_fog)),
        expires_at: spawn.leaves_at,
        urge: NO_ABILITY,
        casting: NO_ABILITY,
        partner: NOBODY,
        threat: NOBODY,
        ..Extras::default()
    }
}

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    pub(super) fn start_extras(&mut self, slot: u32, spawn: &Spawn) {
        let kind = self.kinds[slot];
        let is_caster = (0..kind.abilities).any(|ability| self.ability(slot, ability).target_rule != TARGET_CASTER);
        (self.extras[slot], self.spawns[slot], self.claims[slot]) =
            (fresh_extras(kind, spawn, self.has(SYSTEM_FOG)), *spawn, NO_CLAIM);
        let sets = &mut self.sets;
        sets.casters.insert_if(slot, is_caster);
        sets.cloaked.insert_if(slot, kind.is_cloaked == 1);
        sets.hidden.insert_if(slot, self.extras[slot].flags & HIDDEN != 0);
        sets.detectors.insert_if(slot, kind.detection > 0);
        sets.vital.insert_if(slot, kind.is_vital == 1);
        sets.workers.insert_if(slot, kind.duty == DUTY_BUILD);
        sets.mortal.insert_if(slot, kind.lifetime > 0 || spawn.leaves_at > 0);
        sets.scheduled.insert_if(slot, spawn.arrives_at > 0);
        sets.recurring.insert_if(slot, kind.last_wave > 0 && spawn.health > 0);
        sets.busy.insert_if(slot, kind.has_goal == 1);
    }

    /// Marks a unit to die at the end of the tick, without a burst.
    pub(super) fn spend(&mut self, slot: u32) {
        self.extras[slot].flags |= SPENT;
        self.sets.spent.insert(slot);
    }

    /// Ends the lives that are spent or over, and sets off the bursts of all who died in this tick.
    pub(super) fn bury(&mut self, was_living: Slots<WORDS>) {
        let expired = (self.sets.mortal & self.living).those(|slot| self.tick >= self.extras[slot].expires_at);
        self.living = self.living - self.sets.spent - expired;
        self.sets.fallen = was_living - self.living;
        for slot in self.sets.fallen {
            (self.units.health[slot], self.units.shields[slot], self.units.hurt_at[slot]) = (0, 0, self.tick as i32);
            if self.kinds[slot].burst_action != NO_ACTION && !self.sets.spent.contains(slot) {
                self.extras[slot].flags |= BURSTING;
                self.sets.bursting.insert(slot);
            }
            if self.has(SYSTEM_FOG) {
                self.mourn(slot);
            }
        }
        self.sets.spent = Slots::EMPTY;
    }

    fn is_vacant(&self, slot: u32) -> bool {
        !self.living.contains(slot) && self.tick as i32 - self.units.hurt_at[slot] > self.lineup.arena.rest as i32
    }

    /// A slot of this unit's side, from its number within that side.
    pub(super) fn relative(&self, slot: u32, number: u32) -> Option<u32> {
        (number != NOBODY).then(|| self.lineup.arena.slots_of(self.side_of(slot)).start as u32 + number)
    }

    /// What a unit merged into keeps its slot taken.
    pub(super) fn is_available(&self, slot: u32) -> bool {
        self.is_vacant(slot) && self.relative(slot, self.spawns[slot].heir).is_none_or(|heir| self.is_vacant(heir))
    }

    /// A morph comes only if its building lived to give way to it.
    fn is_next_in_line(&self, slot: u32) -> bool {
        if self.spawns[slot].arrives_at > 0 {
            return self.relative(slot, self.spawns[slot].elder).is_none_or(|old| self.sets.fallen.contains(old));
        }
        let elder = |&younger: &u32| self.relative(younger, self.spawns[younger].elder);
        self.is_available(slot) && !std::iter::successors(elder(&slot), elder).any(|elder| self.is_available(elder))
    }

    pub(super) fn give_births(&mut self) {
        if !self.has(SYSTEM_BIRTHS) {
            return;
        }
        let is_summoning =
            self.sets.blasters.iter().any(|slot| self.action(self.blasts[slot].action).shape == SHAPE_SUMMON);
        let mut hopefuls = if is_summoning { self.armies[0] | self.armies[1] } else { Slots::EMPTY };
        if self.tick + 1 >= self.next_wave {
            hopefuls = hopefuls | self.sets.recurring;
            let next_waves =
                self.sets.recurring.iter().map(|slot| (self.tick + 2).next_multiple_of(self.kinds[slot].wave_period));
            self.next_wave = next_waves.min().unwrap_or(u32::MAX);
        }
        if self.tick == self.next_arrival {
            hopefuls = hopefuls | self.sets.scheduled;
            self.sets.scheduled = self.sets.scheduled.those(|slot| self.spawns[slot].arrives_at > self.tick);
            self.next_arrival = self.sets.scheduled.iter().map(|slot| self.spawns[slot].arrives_at).min().unwrap_or(0);
        }
        let hopefuls = (hopefuls | self.fog.delivered) - self.living;
        for slot in hopefuls.those(|slot| self.birthplace(slot).is_some() && self.is_next_in_line(slot)) {
            self.be_born(slot, self.birthplace(slot).expect("it has one"));
        }
        self.fog.delivered = Slots::EMPTY;
    }

    /// Where a unit of this slot's line is called for in this tick, if anywhere.
    fn birthplace(&self, slot: u32) -> Option<Vector> {
        let (spawn, kind) = (&self.spawns[slot], self.kinds[slot]);
        if self.fog.delivered.contains(slot) {
            return Some(Vector::new(self.fog.labours[slot].place_x, self.fog.labours[slot].place_y));
        }
        let Some(parent) = self.relative(slot, spawn.parent) else {
            let is_wave_due =
                spawn.health > 0 && self.tick < kind.last_wave && (self.tick + 1).is_multiple_of(kind.wave_period);
            let is_due = is_wave_due || (spawn.arrives_at > 0 && self.tick == spawn.arrives_at);
            return is_due.then_some(Vector::new(spawn.x, spawn.y));
        };
        let Blast { action, x, y, .. } = self.blasts[parent];
        let is_called = self.sets.blasters.contains(parent) && self.action(action).shape == SHAPE_SUMMON;
        Some(Vector::new(x, y))
            .filter(|&point| is_called && (kind.flying == 1 || self.lineup.arena.is_open(self.side_of(slot), point)))
    }

    /// The newcomer takes over the missiles and spells that the slot's last unit left on their way.
    fn be_born(&mut self, slot: u32, point: Vector) {
        let (kind, spawn) = (self.kinds[slot], Spawn { x: point.x, y: point.y, is_present: 1, ..self.spawns[slot] });
        self.units.set(slot, &Unit { missiles_in_flight: self.units.missiles_in_flight[slot], ..spawned(&spawn) });
        let Extras { spells, health_spent, healer_energy_spent, arrivals, .. } = self.extras[slot];
        self.extras[slot] = Extras {
            spells,
            health_spent,
            healer_energy_spent,
            arrivals: arrivals + u32::from(spawn.parent == NOBODY),
            expires_at: if kind.lifetime > 0 { self.tick + kind.lifetime } else { spawn.leaves_at },
            ..fresh_extras(kind, &spawn, self.has(SYSTEM_FOG))
        };
        self.bodies.place(slot, point);
        self.listed = Slots::EMPTY;
        self.living.insert(slot);
        self.attacking.remove(slot);
        self.sets.bursting.remove(slot);
        self.sets.hidden.set(slot, self.extras[slot].flags & HIDDEN != 0);
        self.sets.busy.set(slot, kind.has_goal == 1);
        if kind.birth_status != NO_STATUS {
            self.afflict(slot, kind.birth_status);
        }
        self.bear_statuses(slot);
    }
}
