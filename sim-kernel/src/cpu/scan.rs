//! Scan: each unit ranks its candidates and picks its quarry.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::Fight;
use super::slots::Slots;
use super::squad::Squad;
use crate::math::lanes::{Mask, Words};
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

/// A [`Choice`] for each lane.
#[derive(Clone, Copy)]
struct Choices<S: Simd> {
    rank: Words<S>,
    pick: Words<S>,
    distance_squared: Words<S>,
    slot: Words<S>,
}

impl<S: Simd> Choices<S> {
    #[inline(always)]
    fn none(squad: Squad<S>) -> Self {
        let (least, most) = (squad.splat(0), squad.splat(u32::MAX));
        Self { rank: least, pick: least, distance_squared: most, slot: most }
    }

    #[inline(always)]
    fn lane(&self, lane: usize) -> Choice {
        Choice::new(self.rank[lane], self.pick[lane], self.distance_squared[lane], self.slot[lane])
    }

    /// Candidates are met in order, so of two equals the one that came first stays.
    #[inline(always)]
    fn is_better(self, best: Self) -> Mask<S> {
        let is_closer = self.pick.simd_eq(best.pick) & self.distance_squared.simd_lt(best.distance_squared);
        self.rank.simd_gt(best.rank) | (self.rank.simd_eq(best.rank) & (self.pick.simd_gt(best.pick) | is_closer))
    }

    #[inline(always)]
    fn unless(self, condition: Mask<S>, others: Self) -> Self {
        Self {
            rank: condition.select(others.rank, self.rank),
            pick: condition.select(others.pick, self.pick),
            distance_squared: condition.select(others.distance_squared, self.distance_squared),
            slot: condition.select(others.slot, self.slot),
        }
    }
}

/// A candidate's rank, from a bit for each validator that it passes. 0 is no match.
#[inline(always)]
fn rank<S: Simd>(sort: u32, passed: Words<S>) -> Words<S> {
    let passed = passed & ((1 << MAX_VALIDATORS) - 1);
    match sort {
        SORT_DISTANCE => passed.min(1),
        // The bits from the first that is set.
        SORT_HUNTER => (!(!passed & (passed - 1)) & ((1 << MAX_VALIDATORS) - 1)).count_ones(),
        SORT_MAJORITY => passed.count_ones(),
        // The bits before the first that is not.
        _ => (passed & !(passed + 1)).count_ones(),
    }
}

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// Scans for a squad of one kind.
    #[inline(always)]
    pub(super) fn scan<S: Simd>(&mut self, side: Side, mut squad: Squad<S>) {
        let first_rule = self.kinds[squad.first].first_rule;
        if let Rule { retarget: RETARGET_DEAD, has_second: 0, .. } = self.rule(side, first_rule) {
            // No candidate could change these units' minds.
            squad = squad.those(|slot| !self.keeps_quarry(side, slot, Choice::NONE, first_rule));
        }
        let nearby = squad.slots().fold(Slots::EMPTY, |nearby, slot| nearby | self.nearby[slot]);
        let mut best = self.best_candidate(squad, self.rule(side, first_rule), nearby);
        let mut index = squad.splat(first_rule);
        if self.rule(side, first_rule).has_second == 1 {
            let second = self.best_candidate(squad, self.rule(side, first_rule + 1), nearby);
            let is_taken = best.rank.simd_eq(0) & (second.rank.simd_gt(0) | best.slot.simd_ge(NOBODY));
            (best, index) = (best.unless(is_taken, second), is_taken.select(index + 1, index));
        }
        let seekers = squad.those(|slot| {
            let lane = squad.lane(slot);
            !self.settles(side, slot, best.lane(lane), index[lane])
        });
        if !seekers.is_empty() {
            self.seek_closest(side, seekers);
        }
    }

    /// Gives a unit its quarry, unless it has none to keep and no candidate. Returns whether it did.
    #[inline(always)]
    fn settles(&mut self, side: Side, slot: u32, best: Choice, index: u32) -> bool {
        let rule = self.rule(side, index);
        if self.keeps_quarry(side, slot, best, index)
            || self.keeps_rounding(slot, best)
            || (rule.retaliates == 1 && self.retaliates(side, slot, best))
        {
            return true;
        }
        if best != Choice::NONE {
            let weapon = self.prospect(rule, best.slot()).weapon;
            self.aim(slot, best.slot(), weapon, self.shot(slot, best.slot(), weapon).reach, true);
        }
        best != Choice::NONE
    }

    #[inline(always)]
    fn best_candidate<S: Simd>(&self, squad: Squad<S>, rule: &Rule, enemies: Slots<WORDS>) -> Choices<S> {
        let mut best = Choices::none(squad);
        for enemy in enemies {
            let choice = self.judge(squad, rule, enemy, self.passed_by(squad, rule, enemy));
            best = best.unless(self.is_candidate(squad.only(choice.is_better(best)), rule, enemy), choice);
        }
        best
    }

    /// Whether one rule may target a visible enemy, and has it within its scan radius.
    #[inline(always)]
    fn is_candidate<S: Simd>(&self, squad: Squad<S>, rule: &Rule, enemy: u32) -> Mask<S> {
        let prospect = self.prospect(rule, enemy);
        let is_near = self.bodies.offsets(enemy, squad).length_squared().simd_lt(prospect.scan_bound);
        self.those_that_get_at(squad.only(is_near), enemy, prospect.weapon).members
    }

    /// The members of a squad of one kind that [`Fight::can_get_at`] a visible enemy. On open ground that is mostly all.
    #[inline(always)]
    pub(super) fn those_that_get_at<S: Simd>(&self, squad: Squad<S>, enemy: u32, weapon: u32) -> Squad<S> {
        if !RICH {
            return squad;
        }
        let shot = self.shot(squad.first, enemy, weapon);
        let is_unhindered = !self.has(SYSTEM_WALLS)
            && shot.leash_bound > 0
            && shot.near_bound == 0
            && squad.only(squad.read(&self.steps).simd_eq(0)).is_empty();
        if is_unhindered { squad } else { squad.those(|slot| self.can_get_at(slot, enemy, weapon)) }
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
    fn judge<S: Simd>(&self, squad: Squad<S>, rule: &Rule, enemy: u32, passed: Words<S>) -> Choices<S> {
        let scale = self.prospect(rule, enemy).pick_scale;
        let pick = if rule.pick_gauge == GAUGE_THREAT {
            squad.splat(scale / self.gauges[GAUGE_VITALITY as usize][enemy].div_ceil(256))
        } else {
            self.gauge(rule.pick_gauge, enemy, squad) * scale
        };
        Choices {
            rank: rank::<S>(rule.sort, passed),
            pick: pick ^ rule.pick_flip,
            distance_squared: self.bodies.offsets(enemy, squad).length_squared(),
            slot: squad.splat(enemy),
        }
    }

    /// The enemy's verdict, with the validators that also depend on the caster.
    #[inline(always)]
    fn passed_by<S: Simd>(&self, squad: Squad<S>, rule: &Rule, enemy: u32) -> Words<S> {
        let prospect = self.prospect(rule, enemy);
        self.compared(squad, prospect, enemy) | self.verdict(prospect, enemy)
    }

    /// The validators that depend on the caster, and that a candidate passes.
    #[inline(always)]
    fn compared<S: Simd>(&self, squad: Squad<S>, prospect: &Prospect, enemy: u32) -> Words<S> {
        let mut passed = squad.splat(0);
        for index in prospect.first_comparison..prospect.end_comparison {
            let test = &self.lineup.rows.tests.comparisons[index as usize];
            let left = self.gauge(test.gauge, enemy, squad).widening_mul(test.scale);
            let right = self.caster_gauge(test.caster_gauge, enemy, squad).widening_mul(test.caster_scale);
            let is_less = left.0.simd_lt(right.0).narrow(left.1.simd_lt(right.1));
            let is_greater = left.0.simd_gt(right.0).narrow(left.1.simd_gt(right.1));
            let ordering = is_less.select(squad.splat(1), is_greater.select(squad.splat(4), squad.splat(2)));
            passed = (ordering & test.accepts).simd_ne(0).select(passed | test.bit, passed);
        }
        passed
    }

    /// How one unit judges one other, and the validators that the other passes.
    pub(super) fn judge_alone(&self, slot: u32, rule: &Rule, other: u32) -> (Choice, u32) {
        dispatch!(self.level, simd => {
            let squad = Squad::alone(simd, slot);
            let passed = self.passed_by(squad, rule, other);
            (self.judge(squad, rule, other, passed).lane(0), passed[0])
        })
    }

    /// A weapon's candidates, each with the validators that it passes.
    pub fn weapon_choices(&self, side: Side, slot: u32, index: u32) -> impl Iterator<Item = (Choice, u32)> {
        let rule = self.rule(side, index);
        let is_candidate = move |&enemy: &u32| dispatch!(self.level, simd => self.is_candidate(Squad::alone(simd, slot), rule, enemy).any_true());
        self.visible(side.enemy()).iter().filter(is_candidate).map(move |enemy| self.judge_alone(slot, rule, enemy))
    }
}
