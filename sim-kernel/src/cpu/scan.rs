//! Scan: each unit ranks its candidates and picks its quarry.

use super::Fight;
use crate::scenario::Side;
use crate::tables::*;

/// A candidate. The better of two is the greater: by rank, then pick value, nearness and earliness.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Choice(u128);

impl Choice {
    pub(super) const NONE: Self = Self(0);

    fn new(rank: u32, pick: u32, distance_squared: u32, slot: u32) -> Self {
        Self(u128::from(rank) << 96 | u128::from(pick) << 64 | u128::from(!distance_squared) << 32 | u128::from(!slot))
    }

    pub fn rank(self) -> u32 {
        (self.0 >> 96) as u32
    }

    pub fn slot(self) -> u32 {
        !(self.0 as u32)
    }

    pub(super) fn outranks(self, other: Self) -> bool {
        self.0 >> 64 > other.0 >> 64
    }
}

/// A candidate's rank, from a bit for each validator that it passes. 0 is no match.
const fn rank(sort: u32, passed: u32) -> u32 {
    match sort {
        SORT_DISTANCE => (passed != 0) as u32,
        SORT_HUNTER => MAX_VALIDATORS - (passed | 1 << MAX_VALIDATORS).trailing_zeros(),
        SORT_MAJORITY => passed.count_ones(),
        _ => passed.trailing_ones(),
    }
}

/// [`rank`] of everything, which spares the scan a branch that it could not predict.
static RANKS: [[u8; 256]; 4] = {
    let mut ranks = [[0; 256]; 4];
    let mut index = 0;
    while index < 4 * 256 {
        ranks[index / 256][index % 256] = rank(index as u32 / 256, index as u32 % 256) as u8;
        index += 1;
    }
    ranks
};

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    pub(super) fn scan(&mut self, side: Side, slot: u32) {
        let mut index = self.kinds[slot].first_rule;
        let mut best = self.best_candidate(side, slot, index);
        if best.rank() == 0 && self.rule(side, index).has_second == 1 {
            let second = self.best_candidate(side, slot, index + 1);
            if second.rank() > 0 || best == Choice::NONE {
                (best, index) = (second, index + 1);
            }
        }
        if self.keeps_quarry(side, slot, best, index) || self.keeps_rounding(slot, best) {
            return;
        }
        if self.rule(side, index).retaliates == 1 && self.retaliates(side, slot, best) {
            return;
        }
        if best == Choice::NONE {
            return self.seek_closest(side, slot);
        }
        let weapon = self.prospect(self.rule(side, index), best.slot()).weapon;
        self.aim(slot, best.slot(), weapon, self.shot(slot, best.slot(), weapon).reach, true);
    }

    fn best_candidate(&self, side: Side, slot: u32, index: u32) -> Choice {
        let mut best = Choice::NONE;
        for enemy in self.nearby[slot] {
            let choice = self.judge(side, slot, index, enemy);
            best = best.max(if self.is_candidate(side, slot, index, enemy) { choice } else { Choice::NONE });
        }
        best
    }

    /// Whether one rule may target an enemy, and has it within its scan radius.
    #[inline(always)]
    pub fn is_candidate(&self, side: Side, slot: u32, index: u32, enemy: u32) -> bool {
        let (prospect, distance_squared) =
            (self.prospect(self.rule(side, index), enemy), self.bodies.distance_squared(slot, enemy));
        let is_near = distance_squared < prospect.scan_bound;
        is_near && self.can_get_at(slot, enemy, prospect.weapon)
    }

    /// Whether a unit can engage an enemy, from where it stands or by walking.
    #[inline(always)]
    pub(super) fn can_get_at(&self, slot: u32, enemy: u32, weapon: u32) -> bool {
        let is_in_range = || self.bodies.distance_squared(slot, enemy) <= self.shot(slot, enemy, weapon).reach.pow(2);
        !RICH
            || (self.can_engage(slot, enemy, weapon)
                && (is_in_range() || (!self.is_rooted(slot) && self.can_reach(slot, self.bodies.position(enemy)))))
    }

    /// The scan radius of a unit that never moves is short already, and the plain path leaves it at that.
    fn is_rooted(&self, slot: u32) -> bool {
        self.step(slot) == 0 && self.kinds[slot].step > 0
    }

    /// Whether nothing but distance keeps a weapon from an enemy: no cloak, minimum range or change of plane.
    #[inline(always)]
    pub(super) fn can_engage(&self, slot: u32, enemy: u32, weapon: u32) -> bool {
        !RICH || {
            let shot = self.shot(slot, enemy, weapon);
            shot.leash_bound > 0
                && self.bodies.distance_squared(slot, enemy) >= shot.near_bound
                && !self.sets.hidden.contains(enemy)
        }
    }

    #[inline(always)]
    pub fn judge(&self, side: Side, slot: u32, index: u32, enemy: u32) -> Choice {
        self.judge_by(self.rule(side, index), slot, enemy, self.passed_by(side, slot, index, enemy))
    }

    #[inline(always)]
    pub(super) fn judge_by(&self, rule: &Rule, slot: u32, enemy: u32, passed: u32) -> Choice {
        let scale = self.prospect(rule, enemy).pick_scale;
        let pick = if rule.pick_gauge == GAUGE_THREAT {
            scale / self.gauge(GAUGE_VITALITY, enemy, slot).div_ceil(256)
        } else {
            scale * self.gauge(rule.pick_gauge, enemy, slot)
        };
        let rank = RANKS[rule.sort as usize][passed as usize % 256];
        Choice::new(rank.into(), pick ^ rule.pick_flip, self.bodies.distance_squared(slot, enemy), enemy)
    }

    /// The enemy's verdict, with the validators that also depend on the caster.
    #[inline(always)]
    pub fn passed_by(&self, side: Side, slot: u32, index: u32, enemy: u32) -> u32 {
        let prospect = self.prospect(self.rule(side, index), enemy);
        u32::from(self.verdicts[index as usize][enemy]) | self.compared(prospect, slot, enemy)
    }

    /// The validators that depend on the caster, and that a candidate passes.
    #[inline(always)]
    pub(super) fn compared(&self, prospect: &Prospect, slot: u32, enemy: u32) -> u32 {
        let mut passed = 0;
        for index in prospect.first_comparison..prospect.end_comparison {
            let test = &self.lineup.rows.tests.comparisons[index as usize];
            let left = u64::from(self.gauge(test.gauge, enemy, slot)) * u64::from(test.scale);
            let right = u64::from(self.gauge(test.caster_gauge, slot, enemy)) * u64::from(test.caster_scale);
            let ordering = u32::from(left >= right) + u32::from(left > right);
            passed |= test.bit * (test.accepts >> ordering & 1);
        }
        passed
    }
}
