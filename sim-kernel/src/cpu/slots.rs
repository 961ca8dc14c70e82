//! Sets and arrays of a fight's units.

use std::ops;

use crate::limits;

const MOST_SLOTS: usize = 2 * limits::UNITS_A_SIDE;
/// The lanes of the widest registers.
const MOST_LANES: usize = 16;
/// The words of a [`Slots`] that can hold any fight.
pub(crate) const MOST_WORDS: usize = MOST_SLOTS / 64;

/// A set of slots.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Slots<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Slots<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The set that has a bit for each slot from `first`.
    pub fn of_bits(first: u32, bits: u64) -> Self {
        let spread = u128::from(bits) << (first % 64);
        Self(std::array::from_fn(|index| match index.wrapping_sub(first as usize / 64 % WORDS) {
            0 => spread as u64,
            1 => (spread >> 64) as u64,
            _ => 0,
        }))
    }

    /// A bit for each slot from `first`.
    pub fn bits_from(&self, first: u32) -> u64 {
        let index = first as usize / 64 % WORDS;
        let next = self.0.get(index + 1).copied().unwrap_or(0);
        ((u128::from(next) << 64 | u128::from(self.0[index])) >> (first % 64)) as u64
    }

    /// The set whose words have these low and high halves.
    pub fn of_half_words(half: impl Fn(usize, usize) -> u32) -> Self {
        Self(std::array::from_fn(|index| u64::from(half(index, 0)) | u64::from(half(index, 1)) << 32))
    }

    /// A bit for each of the 32 slots from `32 * index`.
    pub fn half_word(&self, index: u32) -> u32 {
        (self.0[index as usize / 2] >> (index % 2 * 32)) as u32
    }

    pub fn iter(self) -> Members<WORDS> {
        Members { words: self.0, index: 0, rest: self.0[0] }
    }

    pub fn first(self) -> Option<u32> {
        self.iter().next()
    }

    pub fn contains(&self, slot: u32) -> bool {
        self.0.get(slot as usize / 64).is_some_and(|word| word >> (slot % 64) & 1 == 1)
    }

    /// Adds `slot` if `condition` holds, without a branch.
    pub fn insert_if(&mut self, slot: u32, condition: bool) {
        self.insert_bits(slot, condition.into());
    }

    pub fn insert(&mut self, slot: u32) {
        self.insert_bits(slot, 1);
    }

    /// Adds the slots from `first` whose bits are set. They must lie within one word.
    pub fn insert_bits(&mut self, first: u32, bits: u64) {
        self.0[first as usize / 64 % WORDS] |= bits << (first % 64);
    }

    /// Like [`Slots::contains`], this takes `NOBODY`, which is in no set.
    pub fn remove(&mut self, slot: u32) {
        if let Some(word) = self.0.get_mut(slot as usize / 64) {
            *word &= !(1 << (slot % 64));
        }
    }

    pub fn set(&mut self, slot: u32, is_member: bool) {
        self.remove(slot);
        self.insert_if(slot, is_member);
    }

    /// The slots for which `keep` holds.
    pub fn those(self, keep: impl Fn(u32) -> bool) -> Self {
        let mut kept = Self::EMPTY;
        self.iter().for_each(|slot| kept.insert_if(slot, keep(slot)));
        kept
    }

    pub fn len(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }
}

impl<const WORDS: usize> IntoIterator for Slots<WORDS> {
    type Item = u32;
    type IntoIter = Members<WORDS>;

    fn into_iter(self) -> Members<WORDS> {
        self.iter()
    }
}

/// The slots of a set, in ascending order.
#[derive(Clone)]
pub(crate) struct Members<const WORDS: usize> {
    words: [u64; WORDS],
    index: usize,
    /// What is left of the word at `index`.
    rest: u64,
}

impl<const WORDS: usize> Members<WORDS> {
    /// The first slot of the next aligned run that has any members, and a bit for each of them.
    #[inline(always)]
    pub fn next_run(&mut self, length: u32) -> Option<(u32, u64)> {
        let first = self.lowest_bit()? / length * length;
        let bits = self.rest >> first & ((1 << length) - 1);
        self.rest ^= bits << first;
        Some((self.index as u32 * 64 + first, bits))
    }

    /// Moves on to a word that has members left.
    #[inline(always)]
    fn lowest_bit(&mut self) -> Option<u32> {
        while self.rest == 0 {
            // A set of one word needs no index at all.
            self.rest = *self.words.get(self.index + 1).filter(|_| WORDS > 1)?;
            self.index += 1;
        }
        Some(self.rest.trailing_zeros())
    }
}

impl<const WORDS: usize> Iterator for Members<WORDS> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        let bit = self.lowest_bit()?;
        self.rest &= self.rest - 1;
        Some(self.index as u32 * 64 + bit)
    }
}

impl<const WORDS: usize> ops::BitAnd for Slots<WORDS> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const WORDS: usize> ops::BitOr for Slots<WORDS> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const WORDS: usize> ops::Sub for Slots<WORDS> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & !other.0[index]))
    }
}

/// A value for each slot. It has room for every index that a byte can hold, and for a squad that starts
/// there, so it needs no bounds check.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct PerSlot<T>([T; MOST_SLOTS + MOST_LANES]);

impl<T: Copy> PerSlot<T> {
    pub fn filled(value: T) -> Self {
        Self([value; _])
    }

    pub fn run(&self, first: u32, length: u32) -> &[T] {
        &self.0[first as usize % MOST_SLOTS..][..length as usize]
    }

    pub fn run_mut(&mut self, first: u32, length: u32) -> &mut [T] {
        &mut self.0[first as usize % MOST_SLOTS..][..length as usize]
    }
}

impl<T: Copy + Default> Default for PerSlot<T> {
    fn default() -> Self {
        Self::filled(T::default())
    }
}

/// The remainder is cheaper than a test of the bounds.
#[inline(always)]
fn place(slot: u32) -> usize {
    assert!(!shaders::IS_CHECKED || (slot as usize) < MOST_SLOTS);
    slot as usize % MOST_SLOTS
}

impl<T> ops::Index<u32> for PerSlot<T> {
    type Output = T;
    fn index(&self, slot: u32) -> &T {
        &self.0[place(slot)]
    }
}

impl<T> ops::IndexMut<u32> for PerSlot<T> {
    fn index_mut(&mut self, slot: u32) -> &mut T {
        &mut self.0[place(slot)]
    }
}

impl<const WORDS: usize> Default for Slots<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}
