//! Skills: when to stim, whom to merge with, and whom to kite.

use super::Fight;
use super::errand::Errand;
use super::slots::Slots;
use crate::math::{Vector, scaled};
use crate::scenario::Side;
use crate::tables::*;

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    fn player_of(&self, slot: u32) -> &Player {
        &self.players[self.side_of(slot) as usize]
    }

    /// Whether a unit is in combat, unstimmed, and healthy enough to stim if there is healing to spare.
    pub(super) fn is_eager(&self, slot: u32) -> bool {
        let (kind, unit) = (self.kinds[slot], self.units.get(slot));
        kind.stim_action != NO_ACTION
            && unit.is_locked == 1
            && self.extras[slot].flags & self.action(kind.stim_action).status_bit == 0
            && unit.health > scaled(kind.max_health, self.player_of(slot).stim_floor)
    }

    /// The nearby healers' energy is counted down by the stims of this unit's `eager` elders.
    pub(super) fn is_worth_a_stim(&self, slot: u32, eager: Slots<WORDS>) -> bool {
        let (player, near) = (self.player_of(slot), self.bodies.within(slot, STIM_GAP, self.living));
        let (mut energy, mut promised) = (0, 0);
        for ally in near & self.allies(slot) {
            energy += (self.units.energy[ally] >> VITALITY_SHIFT) * self.kinds[ally].is_healer;
            promised +=
                (self.kinds[ally].stim_price >> VITALITY_SHIFT) * u32::from(ally < slot && eager.contains(ally));
        }
        let floor = if energy > promised { player.stim_floor } else { player.stim_floor.max(player.stim_dry_floor) };
        let enemy_worth = || {
            (near & self.visible(self.side_of(slot).enemy())).iter().map(|enemy| self.kinds[enemy].worth).sum::<u32>()
        };
        self.units.health[slot] > scaled(self.kinds[slot].max_health, floor) && enemy_worth() >= player.stim_enemy_worth
    }

    /// Orders the closest two that are ready to merge, if enough others would be left.
    pub(super) fn pair_up(&mut self, side: Side) {
        let Player { merge_below_energy, merge_keep, .. } = self.players[side as usize];
        let is_single = |slot| {
            let (kind, extras) = (self.kinds[slot], &self.extras[slot]);
            kind.merge_action != NO_ACTION && kind.step > 0 && extras.partner == NOBODY && extras.flags & GAVE_UP == 0
        };
        let singles = (self.survivors(side) - self.sets.stunned).those(is_single);
        let ready = singles.those(|slot| self.units.energy[slot] < merge_below_energy);
        let pairs =
            ready.iter().flat_map(|one| ready.iter().filter(move |&other| one < other).map(move |other| (one, other)));
        let alike = pairs.filter(|&(one, other)| self.kinds[one].merge_group == self.kinds[other].merge_group);
        let closest = alike.min_by_key(|&(one, other)| self.bodies.distance_squared(one, other));
        let Some((one, other)) = closest.filter(|_| singles.len() >= merge_keep + 2) else { return };
        for (slot, partner) in [(one, other), (other, one)] {
            let extras = &mut self.extras[slot];
            (extras.partner, extras.paired_at, extras.closest, extras.closer_at) =
                (partner, self.tick, u32::MAX, self.tick);
            self.sets.busy.insert(slot);
        }
    }

    /// Both of a pair call it off together, since they see the same things.
    pub(super) fn review_pair(&mut self, slot: u32) {
        let Extras { partner, paired_at, .. } = self.extras[slot];
        let able = self.living - self.sets.stunned;
        if partner != NOBODY
            && (!able.contains(slot) || !able.contains(partner) || self.tick >= paired_at + MERGE_DEADLINE)
        {
            self.extras[slot].partner = NOBODY;
            self.extras[slot].flags |= GAVE_UP * u32::from(self.tick >= paired_at + MERGE_DEADLINE);
        }
    }

    /// Whether a pair has made no progress. The earlier then stands, and the other passes through units to reach it.
    pub(super) fn is_gathering(&self, slot: u32) -> bool {
        self.extras[slot].partner != NOBODY && self.tick >= self.extras[slot].closer_at + MERGE_PATIENCE
    }

    /// Merges with the partner if it is near, and otherwise makes for it.
    pub(super) fn merge(&mut self, slot: u32) -> Errand {
        let partner = self.extras[slot].partner;
        if self.bodies.is_within(slot, partner, MERGE_GAP) {
            self.spend(slot);
            if slot < partner {
                self.blast(slot, self.kinds[slot].merge_action, slot, self.bodies.position(slot), false);
            }
            return Errand::STAND;
        }
        let distance_squared = self.bodies.distance_squared(slot, partner);
        if !self.is_gathering(slot) && distance_squared < self.extras[slot].closest {
            (self.extras[slot].closest, self.extras[slot].closer_at) = (distance_squared, self.tick);
        }
        if self.is_gathering(slot) && slot < partner {
            Errand::STAND
        } else {
            Errand::Approach { point: self.bodies.position(partner), reach: 0 }
        }
    }

    pub(super) fn choose_threat(&mut self, slot: u32) {
        self.extras[slot].threat = self.closest_enemy(slot, true);
        self.sets.busy.insert_if(slot, self.extras[slot].threat != NOBODY);
    }

    /// The closest visible enemy, of all or of those that the unit outranges; or `NOBODY`.
    pub(super) fn closest_enemy(&self, slot: u32, only_outranged: bool) -> u32 {
        let enemies = self.visible(self.side_of(slot).enemy());
        let wanted = enemies.iter().filter(|&enemy| !only_outranged || self.matchup(slot, enemy).outranges == 1);
        wanted.min_by_key(|&enemy| self.bodies.distance_squared(slot, enemy)).unwrap_or(NOBODY)
    }

    /// The step away from the threat, while the unit reloads and the threat is near. Otherwise zero.
    pub(super) fn kite(&self, slot: u32) -> Vector {
        let threat = self.extras[slot].threat;
        let is_reloading = self.units.ready_at[slot] > self.tick * ONE;
        if !self.living.contains(threat)
            || !is_reloading
            || !self.bodies.is_within(slot, threat, self.player_of(slot).kiting_gap)
        {
            return Vector::ZERO;
        }
        let away = self.bodies.offset(threat, slot);
        if away == Vector::ZERO { away } else { away.with_length(self.step(slot)) }
    }
}
