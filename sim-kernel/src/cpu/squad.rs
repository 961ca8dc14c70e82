//! Squads: units side by side in SIMD lanes, which stand in for the shader's threads.
//!
//! Whatever takes an `S: Simd` must be inlined into the `dispatch!` that chose it, or it loses those instructions.

use fearless_simd::prelude::*;

use super::slots::{Members, PerSlot, Slots};
use crate::math::lanes::{Ints, Mask, Words};
use crate::tables::NOBODY;

/// What one lane can hold.
pub(super) trait Lane: Copy {
    type Lanes<S: Simd>: SimdBase<S, Element = Self, Mask = Mask<S>>;
}

impl Lane for u32 {
    type Lanes<S: Simd> = Words<S>;
}

impl Lane for i32 {
    type Lanes<S: Simd> = Ints<S>;
}

/// Some units from a run of slots, as many as a register has lanes.
///
/// The other lanes compute too, but what they come to is never used.
#[derive(Clone, Copy)]
pub(super) struct Squad<S: Simd> {
    pub simd: S,
    pub first: u32,
    pub members: Mask<S>,
}

impl<S: Simd> Squad<S> {
    pub const LANES: u32 = Words::<S>::LEN as u32;
    const EVERY_LANE: u64 = (1 << Self::LANES) - 1;

    /// The units of a set that lie in the run from `first`.
    #[inline(always)]
    pub fn new<const WORDS: usize>(simd: S, first: u32, set: Slots<WORDS>) -> Self {
        Self { simd, first, members: Mask::<S>::from_bitmask(simd, set.bits_from(first) & Self::EVERY_LANE) }
    }

    /// One unit, in the first lane.
    #[inline(always)]
    pub fn alone(simd: S, slot: u32) -> Self {
        Self { simd, first: slot, members: Mask::<S>::from_bitmask(simd, 1) }
    }

    /// A whole set, in squads. Their runs start at multiples of their length, so that reads line up with earlier writes.
    #[inline(always)]
    pub fn all_of<const WORDS: usize>(simd: S, set: Slots<WORDS>) -> Squads<S, WORDS> {
        Squads { simd, members: set.iter() }
    }

    /// The members for which a condition holds.
    #[inline(always)]
    pub fn only(self, condition: Mask<S>) -> Self {
        Self { members: self.members & condition, ..self }
    }

    /// The members for which `keep` holds, asked one at a time.
    #[inline(always)]
    pub fn those(self, mut keep: impl FnMut(u32) -> bool) -> Self {
        let mut kept = 0;
        for slot in self.slots() {
            kept |= u64::from(keep(slot)) << self.lane(slot);
        }
        Self { members: Mask::<S>::from_bitmask(self.simd, kept), ..self }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.members.all_false()
    }

    #[inline(always)]
    pub fn slots(self) -> impl Iterator<Item = u32> + use<S> {
        let first = self.first;
        Slots::<1>::of_bits(0, self.members.to_bitmask()).iter().map(move |lane| first + lane)
    }

    #[inline(always)]
    pub fn to_set<const WORDS: usize>(self) -> Slots<WORDS> {
        Slots::of_bits(self.first, self.members.to_bitmask())
    }

    #[inline(always)]
    pub fn lane(self, slot: u32) -> usize {
        ((slot - self.first) % Self::LANES) as usize
    }

    /// Each lane's slot.
    #[inline(always)]
    pub fn numbers(self) -> Words<S> {
        Words::<S>::from_fn(self.simd, |lane| lane as u32) + self.first
    }

    /// The lane that holds a slot, if any does.
    #[inline(always)]
    pub fn is(self, slot: u32) -> Mask<S> {
        self.numbers().simd_eq(slot)
    }

    /// The lanes whose slots are in a set.
    #[inline(always)]
    pub fn is_in<const WORDS: usize>(self, set: Slots<WORDS>) -> Mask<S> {
        Self::new(self.simd, self.first, set).members
    }

    #[inline(always)]
    pub fn all(self, holds: bool) -> Mask<S> {
        Mask::<S>::splat(self.simd, holds)
    }

    #[inline(always)]
    pub fn splat(self, value: u32) -> Words<S> {
        Words::<S>::splat(self.simd, value)
    }

    #[inline(always)]
    pub fn read<T: Lane>(self, column: &PerSlot<T>) -> T::Lanes<S> {
        SimdBase::from_slice(self.simd, column.run(self.first, Self::LANES))
    }

    /// Sets every lane's value. A later read need not wait for this, as it must for [`Squad::write`].
    #[inline(always)]
    pub fn write_all<T: Lane>(self, column: &mut PerSlot<T>, values: T::Lanes<S>) {
        values.store_slice(column.run_mut(self.first, Self::LANES));
    }

    /// Sets the members' values, and leaves the others'.
    #[inline(always)]
    pub fn write<T: Lane>(self, column: &mut PerSlot<T>, values: T::Lanes<S>)
    where
        Mask<S>: Select<T::Lanes<S>>,
    {
        let values = self.members.select(values, self.read(column));
        self.write_all(column, values);
    }
}

pub(super) struct Squads<S: Simd, const WORDS: usize> {
    simd: S,
    members: Members<WORDS>,
}

impl<S: Simd, const WORDS: usize> Iterator for Squads<S, WORDS> {
    type Item = Squad<S>;

    #[inline(always)]
    fn next(&mut self) -> Option<Squad<S>> {
        let (first, bits) = self.members.next_run(Squad::<S>::LANES)?;
        Some(Squad { simd: self.simd, first, members: Mask::<S>::from_bitmask(self.simd, bits) })
    }
}

/// The lanes that name a slot of the set. They may hold `NOBODY`.
#[inline(always)]
pub(super) fn are_in<S: Simd, const WORDS: usize>(simd: S, slots: Words<S>, set: Slots<WORDS>) -> Mask<S> {
    let mut word = Words::<S>::splat(simd, 0);
    for index in 0..2 * WORDS as u32 {
        word = (slots >> 5).simd_eq(index).select(Words::<S>::splat(simd, set.half_word(index)), word);
    }
    ((word >> (slots & 31)) & 1).simd_eq(1)
}

/// The values at the slots that the lanes name. A lane that names none of the first `count` gets any value.
#[inline(always)]
pub(super) fn gather<S: Simd>(simd: S, column: &PerSlot<i32>, count: u32, slots: Words<S>) -> Ints<S> {
    let lanes = Squad::<S>::LANES;
    if count > 4 * lanes {
        return Ints::<S>::from_fn(simd, |lane| column[slots[lane] % NOBODY]);
    }
    // So few fit in registers, which can be shuffled.
    let bytes = ((slots & (2 * lanes - 1)) * 0x0404_0404 + 0x0302_0100).to_bytes();
    let runs = [0, 1, 2, 3].map(|run| column.run(run * lanes, lanes));
    let low = Ints::<S>::from_slice(simd, runs[0]).concat_swizzle_dyn(Ints::<S>::from_slice(simd, runs[1]), bytes);
    if count <= 2 * lanes {
        return low;
    }
    let high = Ints::<S>::from_slice(simd, runs[2]).concat_swizzle_dyn(Ints::<S>::from_slice(simd, runs[3]), bytes);
    slots.simd_lt(2 * lanes).select(low, high)
}
