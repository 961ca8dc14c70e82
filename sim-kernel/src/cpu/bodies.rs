//! What other units see of each unit: its place at the start of the tick.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::slots::{PerSlot, Slots};
use super::squad::{Squad, gather};
use crate::math::lanes::{self, Vectors, Words};
use crate::math::{Vector, root};

/// Held by field, so that one unit can be measured against a squad at once.
#[derive(Clone)]
pub(crate) struct Bodies {
    x: PerSlot<i32>,
    y: PerSlot<i32>,
    pub radius: PerSlot<u32>,
    slots: u32,
    level: Level,
}

impl Bodies {
    pub fn new(slots: u32, level: Level) -> Self {
        Self { x: PerSlot::default(), y: PerSlot::default(), radius: PerSlot::default(), slots, level }
    }

    pub fn position(&self, slot: u32) -> Vector {
        Vector::new(self.x[slot], self.y[slot])
    }

    pub fn place(&mut self, slot: u32, position: Vector) {
        (self.x[slot], self.y[slot]) = (position.x, position.y);
    }

    pub fn offset(&self, from: u32, to: u32) -> Vector {
        self.position(to) - self.position(from)
    }

    pub fn distance_squared(&self, one: u32, other: u32) -> u32 {
        self.offset(one, other).length_squared()
    }

    /// The distance between two units' edges, rounded up.
    pub fn gap(&self, one: u32, other: u32) -> u32 {
        root(self.distance_squared(one, other)).saturating_sub(self.radius[one] + self.radius[other])
    }

    pub fn is_within(&self, one: u32, other: u32, gap: u32) -> bool {
        self.distance_squared(one, other) <= (self.radius[one] + gap + self.radius[other]).pow(2)
    }

    /// Those of a set whose edge is at most `gap` from this unit's.
    pub fn within<const WORDS: usize>(&self, slot: u32, gap: u32, among: Slots<WORDS>) -> Slots<WORDS> {
        self.around(self.position(slot), self.radius[slot] + gap, among)
    }

    /// Those of a set whose body touches a circle.
    pub fn around<const WORDS: usize>(&self, centre: Vector, radius: u32, among: Slots<WORDS>) -> Slots<WORDS> {
        dispatch!(self.level, simd => self.touching(simd, centre, radius, among))
    }

    /// [`Bodies::around`], for callers that have chosen their instructions.
    #[inline(always)]
    pub(super) fn touching<S: Simd, const WORDS: usize>(
        &self,
        simd: S,
        centre: Vector,
        radius: u32,
        among: Slots<WORDS>,
    ) -> Slots<WORDS> {
        let mut touching = Slots::EMPTY;
        for squad in Squad::all_of(simd, among) {
            let distance_squared = (self.positions(squad) - Vectors::splat(simd, centre)).length_squared();
            let reach = squad.read(&self.radius) + radius;
            touching.insert_bits(squad.first, distance_squared.simd_le(reach * reach).to_bitmask());
        }
        touching & among
    }

    #[inline(always)]
    pub(super) fn positions<S: Simd>(&self, squad: Squad<S>) -> Vectors<S> {
        Vectors { x: squad.read(&self.x), y: squad.read(&self.y) }
    }

    /// The positions of the units that the lanes name.
    #[inline(always)]
    pub(super) fn positions_of<S: Simd>(&self, simd: S, slots: Words<S>) -> Vectors<S> {
        Vectors { x: gather(simd, &self.x, self.slots, slots), y: gather(simd, &self.y, self.slots, slots) }
    }

    #[inline(always)]
    pub(super) fn place_all<S: Simd>(&mut self, squad: Squad<S>, positions: Vectors<S>) {
        squad.write_all(&mut self.x, positions.x);
        squad.write_all(&mut self.y, positions.y);
    }

    /// From one unit to each of a squad.
    #[inline(always)]
    pub(super) fn offsets<S: Simd>(&self, from: u32, squad: Squad<S>) -> Vectors<S> {
        self.positions(squad) - Vectors::splat(squad.simd, self.position(from))
    }

    #[inline(always)]
    pub(super) fn gaps<S: Simd>(&self, from: u32, squad: Squad<S>) -> Words<S> {
        let distance = lanes::root::<S>(self.offsets(from, squad).length_squared());
        distance.saturating_sub(squad.read(&self.radius) + self.radius[from])
    }
}
