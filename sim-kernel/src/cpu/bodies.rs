//! What other units see of each unit: its place at the start of the tick.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

use super::math::{Vector, root};
use super::slots::{PerSlot, Slots};

/// Held by field, so that one unit can be measured against sixteen at once.
#[derive(Clone)]
pub(crate) struct Bodies {
    x: PerSlot<u32>,
    y: PerSlot<u32>,
    pub radius: PerSlot<u32>,
    slots: usize,
    level: Level,
}

impl Bodies {
    pub fn new(slots: usize) -> Self {
        let zeros = PerSlot::filled(0);
        Self { x: zeros, y: zeros, radius: zeros, slots, level: Level::new() }
    }

    pub fn position(&self, slot: u32) -> Vector {
        Vector::new(self.x[slot] as i32, self.y[slot] as i32)
    }

    pub fn place(&mut self, slot: u32, position: Vector) {
        (self.x[slot], self.y[slot]) = (position.x as u32, position.y as u32);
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

    /// Every slot, in use or not, whose edge is at most `gap` from this unit's.
    pub fn within<const WORDS: usize>(&self, slot: u32, gap: u32) -> Slots<WORDS> {
        self.around(self.position(slot), self.radius[slot] + gap)
    }

    /// Every slot, in use or not, whose body touches a circle.
    #[inline(always)]
    pub fn around<const WORDS: usize>(&self, centre: Vector, radius: u32) -> Slots<WORDS> {
        dispatch!(self.level, simd => self.measure(simd, centre, radius))
    }

    #[inline(always)]
    fn measure<S: Simd, const WORDS: usize>(&self, simd: S, centre: Vector, radius: u32) -> Slots<WORDS> {
        let mut within = Slots::EMPTY;
        for block in 0..self.slots.div_ceil(16).min(WORDS * 4) {
            let x = u32x16::from_slice(simd, self.x.sixteen(block)) - centre.x as u32;
            let y = u32x16::from_slice(simd, self.y.sixteen(block)) - centre.y as u32;
            let reach = u32x16::from_slice(simd, self.radius.sixteen(block)) + radius;
            // A sum that wraps is smaller than its parts, of which the larger is out of any reach.
            let distance_squared = (x * x + y * y).max(x * x).max(y * y);
            within.insert_sixteen(block, distance_squared.simd_le(reach * reach).to_bitmask());
        }
        within
    }
}
