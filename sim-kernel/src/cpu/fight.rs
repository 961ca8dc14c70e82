//! The tick loop.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::Fight;
use super::slots::Slots;
use super::squad::Squad;
use super::state::RichSets;
use super::watch::Fog;
use crate::Setup;
use crate::math::Vector;
use crate::scenario::Side;
use crate::tables::*;

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    pub fn start(&mut self, pairing: usize, setup: &Setup) {
        self.players = self.lineup.players_of(pairing, setup);
        self.tick = 0;
        [self.living, self.grounded, self.regenerating, self.walking, self.attacking, self.wounded, self.launchers] =
            [Slots::EMPTY; 7];
        (self.sets, self.next_arrival, self.next_wave) = (RichSets::default(), 0, 0);
        if self.has(SYSTEM_FOG) {
            self.fog = Fog::new(self.lineup.arena);
        }
        for (spawn, slot) in setup.spawns.iter().zip(0..) {
            let kind = &self.lineup.arena.kinds[spawn.kind as usize];
            self.kinds[slot] = kind;
            self.units.set(slot, &spawned(spawn));
            self.pools.set(slot, kind);
            self.steps[slot] = kind.step;
            self.columns[slot] = kind.column;
            self.bodies.radius[slot] = kind.radius;
            self.bodies.place(slot, Vector::new(spawn.x, spawn.y));
            self.living.insert_if(slot, spawn.is_present == 1);
            self.grounded.insert_if(slot, kind.solid == 1);
            self.regenerating.insert_if(slot, kind.regenerates());
            if RICH {
                self.start_extras(slot, spawn);
            }
        }
        self.solid = self.grounded;
    }

    /// Plays until `end_tick` is next, or the fight is over.
    pub fn play_until(&mut self, end_tick: u32) {
        self.play(end_tick, None);
    }

    /// Shows each tick to `watch` when its hits and blasts are about to land.
    pub fn play_watched(&mut self, end_tick: u32, mut watch: impl FnMut(&Self)) {
        self.play(end_tick, Some(&mut watch));
    }

    /// It is compiled for each instruction set, and so had better not be for each watcher too.
    fn play(&mut self, end_tick: u32, watch: Option<&mut dyn FnMut(&Self)>) {
        dispatch!(self.level, simd => self.play_ticks(simd, end_tick, watch));
    }

    #[inline(always)]
    fn play_ticks<S: Simd>(&mut self, simd: S, end_tick: u32, mut watch: Option<&mut dyn FnMut(&Self)>) {
        let end_tick = end_tick.min(self.lineup.arena.tick_limit());
        let mut next_scans = self.players.map(|player| self.tick.next_multiple_of(player.scan_period));
        while self.tick < end_tick && self.both_sides_stand() {
            if self.tick.is_multiple_of(NEIGHBOUR_TICKS) {
                self.listed = Slots::EMPTY;
            }
            self.observe();
            for side in Side::BOTH {
                if self.tick == next_scans[side as usize] {
                    next_scans[side as usize] += self.players[side as usize].scan_period;
                    self.scan_now(side);
                }
            }
            let was_living = self.living;
            let walked = self.act(simd);
            if let Some(watch) = &mut watch {
                watch(self);
            }
            self.resolve(simd, walked, was_living);
            self.tick += 1;
        }
    }

    /// Makes one side's scan, whether or not it is due.
    #[inline(never)]
    pub fn scan_now(&mut self, side: Side) {
        dispatch!(self.level, simd => self.scan_side(simd, side));
    }

    /// A scan changes nothing that the other side's scan reads, so the two can go in turn.
    #[inline(always)]
    fn scan_side<S: Simd>(&mut self, simd: S, side: Side) {
        let mut sighted = Slots::EMPTY;
        let mut scanners = self.scanners(side);
        if self.has(SYSTEM_FOG) && self.visible(side.enemy()).is_empty() {
            // With nobody in sight, which is most of the time, every scan would come to nothing.
            for slot in std::mem::take(&mut scanners) {
                self.nearby[slot] = Slots::EMPTY;
                self.aim(slot, NOBODY, NO_WEAPON, 0, false);
            }
        }
        for slot in scanners {
            let radius = self.bodies.radius[slot] + self.rule(side, self.kinds[slot].first_rule).widest_radius;
            self.nearby[slot] =
                self.bodies.touching(simd, self.bodies.position(slot), radius, self.visible(side.enemy()));
            sighted = sighted | self.nearby[slot];
        }
        if !sighted.is_empty() || self.has(SYSTEM_ABILITIES) {
            self.survey(simd, side, sighted);
        }
        if RICH {
            self.choose(side);
        }
        while let Some(first) = scanners.first() {
            let squad = Squad::new(simd, first, scanners);
            let squad = squad.only(squad.read(&self.units.kind).simd_eq(self.units.kind[first]));
            self.scan(side, squad);
            scanners = scanners - squad.to_set();
        }
        if self.has(SYSTEM_FOG) {
            (self.survivors(side) - self.scanners(side)).iter().for_each(|slot| self.stand_down(slot));
        }
        (self.wounded & self.armies[side as usize]).iter().for_each(|slot| self.units.attacker[slot] = NOBODY);
        self.wounded = self.wounded - self.armies[side as usize];
    }

    pub fn is_over(&self) -> bool {
        self.tick == self.lineup.arena.tick_limit() || !self.both_sides_stand()
    }

    fn both_sides_stand(&self) -> bool {
        Side::BOTH.iter().all(|&side| self.stands(side))
    }

    /// A unit whose burst is still to come keeps its side standing for that tick.
    pub(super) fn stands(&self, side: Side) -> bool {
        if !RICH {
            return !self.survivors(side).is_empty();
        }
        let pillars = (self.living | self.sets.bursting) & self.sets.vital & self.armies[side as usize];
        !pillars.is_empty() || self.tick < self.lineup.arena.reinforced_until[side as usize]
    }
}

pub(super) fn spawned(spawn: &Spawn) -> Unit {
    Unit {
        x: spawn.x,
        y: spawn.y,
        kind: spawn.kind,
        health: spawn.health * spawn.is_present,
        shields: spawn.shields * spawn.is_present,
        energy: spawn.energy,
        stream: spawn.stream,
        hurt_at: LONG_AGO,
        quarry: NOBODY,
        attacker: NOBODY,
        victim: NOBODY,
        ..Unit::default()
    }
}
