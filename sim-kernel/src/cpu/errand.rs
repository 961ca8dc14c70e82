//! Errand: all that a unit may do in place of its attack. In order: merge, cast, kite, or walk to its goal.

use super::Fight;
use super::slots::Slots;
use crate::math::Vector;
use crate::tables::*;

/// Where a unit's errand takes it in this tick.
#[derive(Clone, Copy)]
pub(super) enum Errand {
    Step(Vector),
    /// Toward a point that is more than `reach` away.
    Approach {
        point: Vector,
        reach: u32,
    },
}

impl Errand {
    pub const STAND: Self = Self::Step(Vector::ZERO);
}

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// What comes before attacks: the dead burst, and the living drop the plans that have lapsed.
    pub(super) fn prepare(&mut self) {
        for slot in self.sets.bursting - self.sets.blasters {
            self.blast(slot, self.kinds[slot].burst_action, NOBODY, self.bodies.position(slot), false);
            self.extras[slot].flags &= !BURSTING;
            self.sets.bursting.remove(slot);
        }
        if self.has(SYSTEM_BIRTHS) {
            // Without a new death, only the missile of an old one can have left a reference to it.
            let stale = if self.sets.fallen.is_empty() { self.living & self.wounded } else { self.living };
            stale.iter().for_each(|slot| self.forget_the_dead(slot));
        }
        for slot in (self.sets.busy | self.sets.stunned) & self.living {
            self.review_pair(slot);
            self.review_cast(slot);
            if self.sets.stunned.contains(slot) || self.extras[slot].partner != NOBODY {
                self.end_attack(slot, false);
                self.extras[slot].casting = NO_ABILITY;
            }
            let urge = std::mem::replace(&mut self.extras[slot].urge, NO_ABILITY);
            if urge != NO_ABILITY {
                self.launch_spell(slot, urge, slot);
            }
            let Extras { partner, casting, threat, .. } = self.extras[slot];
            let has_goal = self.own_goal(slot) != Vector::ZERO;
            self.sets.busy.set(slot, partner != NOBODY || casting != NO_ABILITY || threat != NOBODY || has_goal);
        }
    }

    /// Their slots may be filled again before the next scan.
    fn forget_the_dead(&mut self, slot: u32) {
        for reference in [&mut self.units.quarry[slot], &mut self.units.attacker[slot], &mut self.extras[slot].threat] {
            if !self.living.contains(*reference) {
                *reference = NOBODY;
            }
        }
    }

    /// Returns those that have an errand, and so do not turn to their quarry.
    pub(super) fn run_errands(&mut self) -> Slots<WORDS> {
        let mut occupied = Slots::EMPTY;
        for slot in (self.sets.busy & self.living) - self.attacking - self.sets.stunned {
            if let Some(errand) = self.errand(slot) {
                occupied.insert(slot);
                self.errands[slot] = errand;
            }
        }
        occupied
    }

    /// The unit's errand, if it has one.
    fn errand(&mut self, slot: u32) -> Option<Errand> {
        if self.extras[slot].partner != NOBODY {
            return Some(self.merge(slot));
        }
        if self.extras[slot].casting != NO_ABILITY
            && let Some(errand) = self.carry_cast_on(slot)
        {
            return Some(errand);
        }
        let retreat = self.kite(slot);
        if retreat != Vector::ZERO {
            return Some(Errand::Step(retreat));
        }
        let goal = self.own_goal(slot);
        let is_on_its_way =
            goal != Vector::ZERO && !self.living.contains(self.units.quarry[slot]) && !self.has_reached(slot, goal);
        is_on_its_way.then_some(Errand::Approach { point: goal, reach: GOAL_REACH })
    }

    /// The point that a unit goes to when it has no target, or zero.
    fn own_goal(&self, slot: u32) -> Vector {
        let (kind, duty) = (self.kinds[slot], &self.fog.duties[slot]);
        if kind.has_goal == 1 {
            return self.lineup.arena.inside(Vector::new(kind.goal_x, kind.goal_y));
        }
        Vector::new(duty.goal_x, duty.goal_y)
    }

    pub(super) fn has_reached(&self, slot: u32, goal: Vector) -> bool {
        (goal - self.bodies.position(slot)).length_squared() <= GOAL_REACH * GOAL_REACH
    }
}
