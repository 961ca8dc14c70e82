//! Watching one fight on the CPU reference, tick by tick.

mod activity;
mod events;

use indexmap::IndexMap;

use crate::cpu::{Fight, MOST_WORDS, Slots};
use crate::math::Vector;
use crate::scenario::{Side, Troop};
use crate::tables::{HIDDEN, Lineup, NOBODY, Outcome, STUNNED};
use crate::{Arena, Fixed, Setup};

pub use activity::{Activity, Cast};
pub use events::{Event, Outline};

/// A unit's place in a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct UnitId {
    /// Its army.
    pub side: Side,
    /// Its number within the army, from 0 in file order.
    pub unit: usize,
}

impl UnitId {
    pub(crate) fn of_slot(arena: &Arena, slot: usize) -> Self {
        let side = if arena.slots_of(Side::Ours).contains(&slot) { Side::Ours } else { Side::Theirs };
        Self { side, unit: slot - arena.slots_of(side).start }
    }

    pub(crate) fn slot(self, arena: &Arena) -> u32 {
        (arena.slots_of(self.side).start + self.unit) as u32
    }
}

/// A living unit between two ticks.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighting<'a> {
    /// Which unit it is.
    pub id: UnitId,
    /// Its type's key in the roster.
    pub unit_type: &'a str,
    /// Its centre, in cells.
    pub at: [f64; 2],
    /// Its health.
    pub health: Fixed,
    /// Its shields.
    pub shields: Fixed,
    /// Its energy.
    pub energy: Fixed,
    /// Whom its last scan picked, if that unit lives.
    pub target: Option<UnitId>,
    /// Whether it moved in the last tick.
    pub is_walking: bool,
    /// Whether it can do nothing.
    pub is_stunned: bool,
    /// Whether the other side could not see it at the last scan.
    pub is_hidden: bool,
}

/// One fight that can be stepped through.
#[derive(Clone)]
pub struct Replay<'a, 'b> {
    pub(crate) arena: &'a Arena,
    pub(crate) fight: Box<Fight<'b, MOST_WORDS, true>>,
}

impl<'a: 'b, 'b> Replay<'a, 'b> {
    /// Starts the fight of one of a lineup's pairings.
    pub fn new(lineup: &'b Lineup<'a>, pairing: usize, setup: &Setup) -> Self {
        let mut fight = Fight::new(lineup);
        fight.start(pairing, setup);
        Self { arena: lineup.arena, fight }
    }

    /// The ticks played so far.
    pub fn ticks(&self) -> u32 {
        self.fight.tick
    }

    /// Plays on until `ticks` have been played, or the fight is over.
    pub fn play_until(&mut self, ticks: u32) {
        self.fight.play_until(ticks);
    }

    /// How the fight ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.fight.is_over().then(|| self.fight.score())
    }

    /// One side's survivors.
    pub fn survivors(&self, side: Side) -> impl Iterator<Item = Sighting<'a>> {
        self.fight.survivors(side).iter().map(|slot| self.sighting(slot))
    }

    /// Plays to the end. For each side and type that took part, returns the share of its units that are then alive.
    pub fn survival(mut self) -> IndexMap<(Side, &'a str), f64> {
        let (mut lives, mut earlier) = (vec![0_u32; self.arena.slots()], Slots::EMPTY);
        let mut count_births = |fight: &Fight<'_, MOST_WORDS, true>| {
            let living = fight.survivors(Side::Ours) | fight.survivors(Side::Theirs);
            (living - std::mem::replace(&mut earlier, living)).iter().for_each(|slot| lives[slot as usize] += 1);
        };
        self.fight.play_watched(u32::MAX, &mut count_births);
        count_births(&self.fight);
        let mut counts = IndexMap::<_, [u32; 2]>::new();
        for (slot, lives) in (0..).zip(lives).filter(|&(_, lives)| lives > 0) {
            let unit = self.sighting(slot);
            let [alive, born] = counts.entry((unit.id.side, unit.unit_type)).or_default();
            (*alive, *born) = (*alive + u32::from(unit.health > Fixed::ZERO), *born + lives);
        }
        counts.into_iter().map(|(key, [alive, born])| (key, f64::from(alive) / f64::from(born))).collect()
    }

    /// The troop of a unit, which may be dead or still to come.
    pub fn troop(&self, id: UnitId) -> &'a Troop {
        self.arena.troop(self.fight.units.kind[id.slot(self.arena)])
    }

    /// Whether a side scans in the next tick.
    pub fn is_about_to_scan(&self, side: Side) -> bool {
        !self.fight.is_over() && self.ticks().is_multiple_of(self.fight.players[side as usize].scan_period)
    }

    pub(crate) fn sighting(&self, slot: u32) -> Sighting<'a> {
        let unit = self.fight.units.get(slot);
        let has_target = unit.is_locked == 1 && unit.quarry != NOBODY && self.fight.units.health[unit.quarry] > 0;
        Sighting {
            id: UnitId::of_slot(self.arena, slot as usize),
            unit_type: &self.arena.troop(unit.kind).unit.name,
            at: Vector::new(unit.x, unit.y).in_cells(),
            health: Fixed(unit.health.into()),
            shields: Fixed(unit.shields.into()),
            energy: Fixed(unit.energy.into()),
            target: has_target.then(|| UnitId::of_slot(self.arena, unit.quarry as usize)),
            is_walking: unit.is_walking == 1,
            is_stunned: self.fight.extras[slot].flags & STUNNED != 0,
            is_hidden: self.fight.extras[slot].flags & HIDDEN != 0,
        }
    }
}
