//! Quarry: what a scan does when it does not simply take its best candidate.

use fearless_simd::prelude::*;

use super::Fight;
use super::scan::Choice;
use super::squad::Squad;
use crate::math::Vector;
use crate::scenario::Side;
use crate::tables::*;

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// Whether the unit's `retarget` setting keeps its target in spite of `best`, which rule `best_index` found.
    #[inline(always)]
    pub(super) fn keeps_quarry(&self, side: Side, slot: u32, best: Choice, best_index: u32) -> bool {
        let (unit, kind) = (self.units.get(slot), self.kinds[slot]);
        let index = kind.first_rule + (unit.quarry_weapon & self.rule(side, kind.first_rule).has_second);
        let retarget = self.rule(side, index).retarget;
        if retarget == RETARGET_ALWAYS || unit.is_locked == 0 || !self.living.contains(unit.quarry) {
            return false;
        }
        if !self.can_get_at(slot, unit.quarry, unit.quarry_weapon) {
            return false;
        }
        let is_in_range = self.bodies.distance_squared(slot, unit.quarry) <= unit.quarry_reach * unit.quarry_reach;
        if retarget == RETARGET_DEAD {
            return is_in_range || self.step(slot) > 0;
        }
        if !is_in_range || best == Choice::NONE {
            return is_in_range;
        }
        // Ranks under two weapons' profiles do not compare; the other weapon wins if it has a match.
        if index != best_index {
            return best.rank() == 0;
        }
        best.slot() == unit.quarry || !best.outranks(self.judge_alone(slot, self.rule(side, index), unit.quarry).0)
    }

    /// Whether a unit on its way around a wall keeps its target, because `best` is no easier to get at.
    /// Otherwise it could turn back for each enemy that it passes on the other side.
    #[inline(always)]
    pub(super) fn keeps_rounding(&self, slot: u32, best: Choice) -> bool {
        let Unit { quarry, quarry_weapon, .. } = self.units.get(slot);
        let is_walled_off =
            |enemy| !self.is_in_range(slot, enemy) && self.route(slot, self.bodies.position(enemy)) != Vector::ZERO;
        self.has(SYSTEM_WALLS)
            && self.extras[slot].is_rounding == 1
            && self.living.contains(quarry)
            && !self.is_in_range(slot, quarry)
            && self.can_get_at(slot, quarry, quarry_weapon)
            && (best == Choice::NONE || is_walled_off(best.slot()))
    }

    /// Unless `best` is in range, turns the unit on whoever has hit it, or had provoked it, or, if it was idle, has hit
    /// the closest ally that calls for help. Returns whether it did.
    pub(super) fn retaliates(&mut self, side: Side, slot: u32, best: Choice) -> bool {
        let (unit, enemies) = (self.units.get(slot), self.visible(side.enemy()));
        let culprit = if enemies.contains(unit.attacker) {
            unit.attacker
        } else if unit.is_provoked == 1 {
            unit.quarry
        } else if unit.is_locked == 0 && !self.wounded.is_empty() {
            let callers = self.bodies.within(slot, HELP_GAP, self.wounded & self.survivors(side));
            let callers = callers.iter().filter(|&ally| enemies.contains(self.units.attacker[ally]));
            callers
                .min_by_key(|&ally| self.bodies.distance_squared(slot, ally))
                .map_or(NOBODY, |ally| self.units.attacker[ally])
        } else {
            NOBODY
        };
        if !enemies.contains(culprit)
            || self.step(slot) == 0
            || (best != Choice::NONE && self.is_in_range(slot, best.slot()))
        {
            return false;
        }
        let Matchup { weapon, reach, .. } = *self.matchup(slot, culprit);
        let can_answer = weapon != NO_WEAPON && self.can_get_at(slot, culprit, weapon);
        if can_answer {
            self.aim(slot, culprit, weapon, reach, true);
            self.units.is_provoked[slot] = 1;
        }
        can_answer
    }

    fn is_in_range(&self, slot: u32, enemy: u32) -> bool {
        self.bodies.distance_squared(slot, enemy) <= self.matchup(slot, enemy).reach.pow(2)
    }

    /// With no candidate, a unit takes the closest enemy in acquire range. Failing that it advances on
    /// the closest that it can hit, or else on the closest of all.
    #[inline(always)]
    pub(super) fn seek_closest<S: Simd>(&mut self, side: Side, squad: Squad<S>) {
        let [mut closest, mut best_tier, mut least] = [NOBODY, u32::MAX, u32::MAX].map(|start| squad.splat(start));
        for enemy in self.visible(side.enemy()) {
            let Matchup { weapon, acquire_bound, .. } = *self.matchup(squad.first, enemy);
            let distance_squared = self.bodies.offsets(enemy, squad).length_squared();
            let mut tier = distance_squared.simd_ge(acquire_bound).select(squad.splat(1), squad.splat(0));
            let is_closer = distance_squared.simd_lt(least);
            let mut can_hit = squad.all(false);
            if weapon != NO_WEAPON {
                // Only those to whom it could matter ask whether they can get at it.
                let hopefuls = squad.only(tier.simd_lt(best_tier) | (tier.simd_eq(best_tier) & is_closer));
                can_hit = if RICH { self.those_that_get_at(hopefuls, enemy, weapon).members } else { squad.all(true) };
            }
            tier = can_hit.select(tier, tier + 2);
            let is_better = tier.simd_lt(best_tier) | (tier.simd_eq(best_tier) & is_closer);
            closest = is_better.select(squad.splat(enemy), closest);
            (best_tier, least) = (is_better.select(tier, best_tier), is_better.select(distance_squared, least));
        }
        for slot in squad.slots() {
            self.advance(side, slot, closest[squad.lane(slot)], best_tier[squad.lane(slot)] == 0);
        }
    }

    #[inline(always)]
    fn advance(&mut self, side: Side, slot: u32, mut enemy: u32, is_acquired: bool) {
        if RICH && enemy == NOBODY {
            return self.aim(slot, NOBODY, NO_WEAPON, 0, false);
        }
        let weapon_for = |enemy| self.weapon_for(slot, enemy);
        // One behind a wall only seems closer, and turning for it could go on for ever.
        let earlier = self.units.quarry[slot];
        if self.has(SYSTEM_WALLS)
            && !is_acquired
            && self.visible(side.enemy()).contains(earlier)
            && weapon_for(earlier) != NO_WEAPON
            && self.route(slot, self.bodies.position(enemy)) != Vector::ZERO
        {
            enemy = earlier;
        }
        let quarry = if is_acquired || self.kinds[slot].advances == 1 { enemy } else { NOBODY };
        self.aim(slot, quarry, weapon_for(enemy), self.matchup(slot, enemy).reach, is_acquired);
    }

    #[inline(always)]
    pub(super) fn weapon_for(&self, slot: u32, enemy: u32) -> u32 {
        let weapon = self.matchup(slot, enemy).weapon;
        if !RICH || (weapon != NO_WEAPON && self.can_get_at(slot, enemy, weapon)) { weapon } else { NO_WEAPON }
    }

    #[inline(always)]
    pub(super) fn aim(&mut self, slot: u32, quarry: u32, weapon: u32, reach: u32, is_locked: bool) {
        if self.has(SYSTEM_WALLS) {
            let goes_on = quarry == self.units.quarry[slot] && self.extras[slot].is_rounding == 1;
            let is_rounding = is_locked && (goes_on || self.route(slot, self.bodies.position(quarry)) != Vector::ZERO);
            self.extras[slot].is_rounding = is_rounding.into();
        }
        let units = &mut self.units;
        units.quarry[slot] = quarry;
        units.quarry_weapon[slot] = weapon;
        units.quarry_reach[slot] = reach;
        units.is_locked[slot] = is_locked.into();
        units.is_provoked[slot] = 0;
    }
}
