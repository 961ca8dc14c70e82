//! Watch: under fog, who is in the enemy's sight, and what the enemy remembers.

use super::Fight;
use super::slots::{PerSlot, Slots};
use crate::math::Vector;
use crate::scenario::Side;
use crate::tables::*;

/// What a fight has only under fog. Pairs are by side.
#[derive(Clone)]
pub(crate) struct Fog<const WORDS: usize> {
    pub dossiers: PerSlot<Dossier>,
    pub duties: PerSlot<Duty>,
    pub intel: [Intel; 2],
    /// The ground scouts, and the air scouts, that each town has cost.
    pub losses: [[[u32; NO_TOWN as usize + 1]; 2]; 2],
    pub heatmaps: [Vec<u32>; 2],
    pub labours: PerSlot<Labour>,
    pub accounts: [Accounts; 2],
    /// The slots whose units were finished at this tick's review.
    pub delivered: Slots<WORDS>,
    /// The structures that the enemy takes to exist.
    pub remembered: Slots<WORDS>,
    pub scouts: Slots<WORDS>,
}

impl<const WORDS: usize> Fog<WORDS> {
    pub fn new(arena: &Arena) -> Self {
        Self {
            dossiers: PerSlot::filled(Dossier::default()),
            duties: PerSlot::filled(Duty { claim: NO_CELL, ..Duty::default() }),
            intel: Default::default(),
            losses: Default::default(),
            heatmaps: [(); 2].map(|()| vec![0; arena.atlas.cells as usize]),
            labours: PerSlot::filled(Labour::default()),
            accounts: Default::default(),
            delivered: Slots::EMPTY,
            remembered: Slots::EMPTY,
            scouts: Slots::EMPTY,
        }
    }
}

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// At each of the scenario's scans, finds who is hidden. About once a second, each side then reviews its plans.
    #[inline(always)]
    pub fn observe(&mut self) {
        if !self.has(SYSTEM_CLOAK | SYSTEM_FOG) || !self.tick.is_multiple_of(self.lineup.arena.scenario().scan_period) {
            return;
        }
        self.detect();
        if self.has(SYSTEM_FOG) {
            Side::BOTH.into_iter().for_each(|side| self.watch(side));
            if self.tick.is_multiple_of(self.lineup.arena.review_period()) {
                Side::BOTH.into_iter().for_each(|side| self.review(side));
            }
            for side in Side::BOTH {
                let unseen = self.sets.hidden & self.survivors(side.enemy());
                self.survivors(side).iter().for_each(|slot| self.lose_sight(slot, unseen));
            }
        }
    }

    /// Works out which of a side's units the enemy sees, and updates the enemy's memory of them.
    #[inline(never)]
    fn watch(&mut self, side: Side) {
        let (watchers, army) = (self.survivors(side.enemy()), self.armies[side as usize]);
        let survivors = self.survivors(side);
        let sees = |seen: Slots<WORDS>, watcher| {
            seen | self.bodies.around(self.bodies.position(watcher), self.kinds[watcher].sight, survivors)
        };
        let mut seen = watchers.iter().fold(Slots::EMPTY, sees);
        if self.has(SYSTEM_STATUSES) {
            seen = seen | (self.sets.afflicted & army).those(|slot| self.extras[slot].flags & REVEALED != 0);
        }
        seen = (seen & survivors) - (self.sets.cloaked & self.sets.hidden);
        for slot in survivors - seen - self.sets.hidden {
            self.extras[slot].flags |= HIDDEN;
        }
        self.sets.hidden = (self.sets.hidden | survivors) - seen;
        for slot in seen {
            self.extras[slot].flags &= !HIDDEN;
            let (old, Vector { x, y }) = (self.fog.dossiers[slot], self.bodies.position(slot));
            let known_since = if old.memory == KNOWN { old.known_since } else { self.tick };
            self.fog.dossiers[slot] = Dossier { memory: KNOWN, known_since, seen_at: self.tick, x, y };
            self.fog.remembered.insert_if(slot, self.kinds[slot].is_structure == 1);
        }
        for slot in (self.fog.remembered & army) - seen {
            let place = Vector::new(self.fog.dossiers[slot].x, self.fog.dossiers[slot].y);
            // One that still stands there uncloaked would have been seen.
            let may_be_missed =
                !self.living.contains(slot) || self.sets.cloaked.contains(slot) || place != self.bodies.position(slot);
            if may_be_missed && watchers.iter().any(|watcher| self.is_in_sight(watcher, place, self.kinds[slot].radius))
            {
                self.write_off(slot);
            }
        }
    }

    /// Whether a unit sees any part of a circle.
    pub(super) fn is_in_sight(&self, watcher: u32, centre: Vector, radius: u32) -> bool {
        (centre - self.bodies.position(watcher)).length_squared() <= (self.kinds[watcher].sight + radius).pow(2)
    }

    /// The enemy knows that the unit is gone.
    pub(super) fn write_off(&mut self, slot: u32) {
        self.fog.dossiers[slot].memory = self.fog.dossiers[slot].memory.min(SEEN);
        self.fog.remembered.remove(slot);
    }

    /// A unit cannot follow an enemy into the fog, even until its next scan.
    fn lose_sight(&mut self, slot: u32, unseen: Slots<WORDS>) {
        let extras = &mut self.extras[slot];
        if unseen.contains(self.units.quarry[slot]) {
            self.units.quarry[slot] = NOBODY;
        }
        if unseen.contains(extras.threat) {
            extras.threat = NOBODY;
        }
        if extras.casting != NO_ABILITY && unseen.contains(extras.cast_target) {
            extras.casting = NO_ABILITY;
        }
    }
}
