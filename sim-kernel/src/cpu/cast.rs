//! Cast: walking into range, the wind-up, channels, and spells on their way.

use super::Fight;
use super::errand::Errand;
use crate::math::Vector;
use crate::tables::*;

/// The word by which a caster tells its allies that it holds a target.
pub(super) fn claim_word(action: &Action, target: u32) -> u32 {
    action.claim << 9 | target
}

impl<'a, const WORDS: usize, const RICH: bool> Fight<'a, WORDS, RICH> {
    pub(super) fn ability(&self, slot: u32, ability: u32) -> &'a Action {
        self.action(self.kinds[slot].first_ability + ability)
    }

    /// The target that a unit is casting on, or else that one of its spells was aimed at.
    pub(super) fn claim(&self, slot: u32) -> u32 {
        let extras = &self.extras[slot];
        if self.living.contains(slot) && extras.casting != NO_ABILITY {
            return claim_word(self.ability(slot, extras.casting), extras.cast_target);
        }
        let spell = extras.spells.iter().find(|spell| spell.pulses_left > 0 && spell.victim != slot);
        spell.map_or(NO_CLAIM, |spell| claim_word(self.action(spell.action), spell.victim))
    }

    /// Drops a cast whose target has died, or that an earlier ally picked at the same scan.
    pub(super) fn review_cast(&mut self, slot: u32) {
        let Extras { casting, cast_target, picked_at, .. } = self.extras[slot];
        if casting == NO_ABILITY {
            return;
        }
        let own = claim_word(self.ability(slot, casting), cast_target);
        let mut earlier =
            (self.sets.casters & self.armies[self.side_of(slot) as usize]).iter().take_while(|&ally| ally < slot);
        if !self.living.contains(cast_target)
            || (picked_at + 1 == self.tick && earlier.any(|ally| self.claims[ally] == own))
        {
            self.extras[slot].casting = NO_ABILITY;
        }
    }

    /// Carries the unit's cast on. Returns where that takes it, or `None` if the cast has come to nothing.
    pub(super) fn carry_cast_on(&mut self, slot: u32) -> Option<Errand> {
        let Extras { casting, cast_target: target, .. } = self.extras[slot];
        let action = self.ability(slot, casting);
        if self.extras[slot].cast_start == NOT_YET {
            if !self.bodies.is_within(slot, target, action.range) {
                let reach = self.bodies.radius[slot] + action.range + self.bodies.radius[target];
                // As in an attacker's pursuit, a target that walks is given the whole step.
                let reach = reach * u32::from(!self.walking.contains(target));
                return Some(Errand::Approach { point: self.bodies.position(target), reach });
            }
            self.extras[slot].cast_start = self.tick;
        }
        let (start, unit) = (self.extras[slot].cast_start, self.units.get(slot));
        let elapsed = self.tick - start;
        let is_broken = !self.bodies.is_within(slot, target, action.range + CAST_SLOP)
            || (action.is_interruptible == 1 && unit.hurt_at >= start as i32)
            || (elapsed == action.cast_ticks && !self.can_use(slot, casting))
            || (elapsed > action.cast_ticks
                && (elapsed >= action.cast_ticks + action.channel_ticks || unit.energy < action.upkeep));
        if is_broken {
            self.extras[slot].casting = NO_ABILITY;
            return None;
        }
        if elapsed == action.cast_ticks {
            self.launch_spell(slot, casting, target);
        }
        if elapsed >= action.cast_ticks && action.channel_ticks == 0 {
            self.extras[slot].casting = NO_ABILITY;
        } else if elapsed >= action.cast_ticks {
            self.pay(slot, action, action.upkeep);
            if !self.sets.blasters.contains(slot) {
                self.blast(slot, self.kinds[slot].first_ability + casting, target, self.bodies.position(target), false);
            }
        }
        Some(Errand::STAND)
    }

    /// Pays for an ability, and sends it on its way unless it is a channel.
    pub(super) fn launch_spell(&mut self, slot: u32, ability: u32, victim: u32) {
        let (action, place) = (self.ability(slot, ability), self.free_place(slot));
        self.pay(slot, action, action.energy_cost);
        self.units.health[slot] -= action.health_cost;
        let extras = &mut self.extras[slot];
        extras.health_spent = MOST_SPENT.min(extras.health_spent + action.health_cost);
        extras.cooldowns[ability as usize] = self.tick + action.cooldown;
        if action.channel_ticks == 0 {
            let flight = self.bodies.gap(slot, victim).checked_div(action.missile_step).map_or(0, |ticks| ticks + 1);
            let (Vector { x, y }, index) = (self.bodies.position(victim), self.kinds[slot].first_ability + ability);
            extras.spells[place as usize] =
                Spell { pulses_left: action.pulses, due: self.tick + flight, action: index, victim, x, y };
            self.sets.conjurers.insert(slot);
        }
    }

    fn pay(&mut self, slot: u32, action: &Action, energy: u32) {
        self.units.energy[slot] -= energy;
        let spent = &mut self.extras[slot].healer_energy_spent;
        *spent = MOST_SPENT.min(*spent + energy * action.is_healing);
    }

    /// The first place for a spell that is empty, or `SPELL_PLACES`.
    pub(super) fn free_place(&self, slot: u32) -> u32 {
        self.extras[slot].spells.iter().take_while(|spell| spell.pulses_left > 0).count() as u32
    }

    /// Lands the first spell that is due. It waits if the unit already has a blast in this tick.
    pub(super) fn release_spell(&mut self, slot: u32) {
        for place in 0..SPELL_PLACES as usize {
            let spell = self.extras[slot].spells[place];
            if spell.pulses_left > 0 && spell.due <= self.tick && !self.sets.blasters.contains(slot) {
                self.blast(slot, spell.action, spell.victim, Vector::new(spell.x, spell.y), false);
                let due = spell.due + self.action(spell.action).period;
                self.extras[slot].spells[place] = Spell { pulses_left: spell.pulses_left - 1, due, ..spell };
            }
        }
        self.sets.conjurers.set(slot, self.extras[slot].spells.iter().any(|spell| spell.pulses_left > 0));
    }
}
