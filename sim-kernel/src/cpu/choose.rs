//! Choose: at a scan, before its attack's target, each unit chooses its abilities' targets and applies its skills.

use super::Fight;
use super::cast::claim_word;
use super::scan::Choice;
use super::slots::Slots;
use crate::scenario::Side;
use crate::tables::*;

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    pub(super) fn choose(&mut self, side: Side) {
        let free = self.scanners(side) - self.sets.stunned;
        if self.has(SYSTEM_ABILITIES) {
            let eager = self.survivors(side).those(|slot| self.is_eager(slot));
            for slot in free.those(|slot| self.kinds[slot].abilities > 0 && self.extras[slot].partner == NOBODY) {
                self.choose_urge(slot, eager);
                self.choose_cast(side, slot);
            }
        }
        if self.has(SYSTEM_MERGES) {
            self.pair_up(side);
        }
        if self.has(SYSTEM_KITING) && self.players[side as usize].kiting_gap > 0 {
            free.iter().for_each(|slot| self.choose_threat(slot));
        }
    }

    /// Whether a unit could pay for one of its abilities now.
    pub fn can_use(&self, slot: u32, ability: u32) -> bool {
        let (action, unit, extras) = (self.ability(slot, ability), self.units.get(slot), &self.extras[slot]);
        extras.cooldowns[ability as usize] <= self.tick
            && unit.energy >= action.energy_cost + action.upkeep
            && unit.health > action.health_cost
            && (action.channel_ticks > 0 || self.free_place(slot) < SPELL_PLACES)
    }

    /// Chooses the first self-cast whose ranges hold the target of the last scan or, for the unarmed, the closest enemy.
    fn choose_urge(&mut self, slot: u32, eager: Slots<WORDS>) {
        let mut quarry = if self.units.is_locked[slot] == 1 { self.units.quarry[slot] } else { NOBODY };
        if self.kinds[slot].is_armed == 0 {
            quarry = self.closest_enemy(slot, false);
        }
        if !self.living.contains(quarry) {
            return;
        }
        for ability in 0..self.kinds[slot].abilities {
            let action = self.ability(slot, ability);
            let is_wanted = action.target_rule == TARGET_CASTER
                && self.extras[slot].flags & action.status_bit == 0
                && self.bodies.is_within(slot, quarry, action.range)
                && !self.is_too_near(slot, quarry, action);
            if is_wanted
                && self.can_use(slot, ability)
                && (action.health_cost == 0 || self.is_worth_a_stim(slot, eager))
            {
                self.extras[slot].urge = ability;
                return self.sets.busy.insert(slot);
            }
        }
    }

    /// Chooses the first aimed ability that has a match. Without one, the abilities are held.
    fn choose_cast(&mut self, side: Side, slot: u32) {
        let Extras { casting, cast_target, cast_start, .. } = self.extras[slot];
        if casting != NO_ABILITY && cast_start != NOT_YET && !is_free_channel(self.ability(slot, casting)) {
            return;
        }
        for ability in 0..self.kinds[slot].abilities {
            if self.ability(slot, ability).target_rule == TARGET_CASTER || !self.can_use(slot, ability) {
                continue;
            }
            let best =
                self.ability_choices(side, slot, ability).map(|(choice, _)| choice).fold(Choice::NONE, Choice::max);
            if best.rank() == 0 {
                continue;
            }
            if (ability, best.slot()) != (casting, cast_target) {
                let extras = &mut self.extras[slot];
                (extras.casting, extras.cast_target, extras.picked_at, extras.cast_start) =
                    (ability, best.slot(), self.tick, NOT_YET);
                self.sets.busy.insert(slot);
            }
            return;
        }
        self.extras[slot].casting = NO_ABILITY;
    }

    /// An ability's legal targets within its scan radius, each with the validators that it passes.
    pub fn ability_choices(&self, side: Side, slot: u32, ability: u32) -> impl Iterator<Item = (Choice, u32)> {
        let (action, extras) = (self.ability(slot, ability), &self.extras[slot]);
        let rule = self.rule(side, self.kinds[slot].first_ability_rule + ability);
        let mut candidates = if action.target_rule == TARGET_ENEMY { self.nearby[slot] } else { self.survivors(side) };
        candidates.remove(slot);
        let holders = self.sets.casters & self.armies[side as usize];
        candidates.iter().filter_map(move |other| {
            let prospect = self.prospect(rule, other);
            if self.bodies.distance_squared(slot, other) >= prospect.scan_bound || self.is_too_near(slot, other, action)
            {
                return None;
            }
            let (choice, passed) = self.judge_alone(slot, rule, other);
            let is_own = (extras.casting, extras.cast_target) == (ability, other);
            let is_taken = || {
                self.extras[other].flags & action.status_bit != 0
                    || holders.iter().any(|ally| self.claims[ally] == claim_word(action, other))
            };
            (passed & rule.required == rule.required && (is_own || !is_taken())).then_some((choice, passed))
        })
    }

    fn is_too_near(&self, slot: u32, other: u32, action: &Action) -> bool {
        action.min_range > 0 && self.bodies.is_within(slot, other, action.min_range - 1)
    }
}

/// A channel that costs nothing to start, such as a heal, is aimed afresh at each scan.
fn is_free_channel(action: &Action) -> bool {
    action.channel_ticks > 0 && action.energy_cost | action.health_cost | action.cooldown == 0
}
