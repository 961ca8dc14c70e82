//! Geometry in SIMD lanes. Floats only guess, and every result is exact.

use std::ops;

use fearless_simd::prelude::*;

use super::Vector;

pub(crate) type Words<S> = <S as Simd>::u32s;
pub(crate) type Ints<S> = <S as Simd>::i32s;
pub(crate) type Mask<S> = <S as Simd>::mask32s;

/// A [`Vector`] for each lane.
#[derive(Clone, Copy)]
pub(crate) struct Vectors<S: Simd> {
    pub x: Ints<S>,
    pub y: Ints<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn splat(simd: S, vector: Vector) -> Self {
        Self { x: Ints::<S>::splat(simd, vector.x), y: Ints::<S>::splat(simd, vector.y) }
    }

    #[inline(always)]
    pub fn lane(self, lane: usize) -> Vector {
        Vector::new(self.x[lane], self.y[lane])
    }

    /// These, with `others` in the lanes for which the condition holds.
    #[inline(always)]
    pub fn unless(self, condition: Mask<S>, others: Self) -> Self {
        Self { x: condition.select(others.x, self.x), y: condition.select(others.y, self.y) }
    }

    #[inline(always)]
    pub fn is_zero(self) -> Mask<S> {
        (self.x | self.y).simd_eq(0)
    }

    /// Exact up to 256 cells, and `u32::MAX` beyond.
    #[inline(always)]
    pub fn length_squared(self) -> Words<S> {
        (self.x * self.x).cast_unsigned().saturating_add((self.y * self.y).cast_unsigned())
    }

    /// The vector of `length` steps, under 2047, that points the same way. It must be neither zero nor over 181 cells.
    #[inline(always)]
    pub fn with_length(self, length: Words<S>) -> Self {
        let Self { x, y } = self.times(quotient::<S>(length << 20, root::<S>(self.length_squared())).cast_signed());
        // To the nearest step, with halves away from zero.
        Self { x: (x + (x >> 31) + (1 << 19)) >> 20, y: (y + (y >> 31) + (1 << 19)) >> 20 }
    }

    /// Half of a vector that is too long for [`Vectors::with_length`], which gives the same step.
    #[inline(always)]
    pub fn manageable(self) -> Self {
        let is_too_long = self.length_squared().simd_ge(1 << 30);
        if is_too_long.any_true() { self.unless(is_too_long, self.halved(1)) } else { self }
    }

    #[inline(always)]
    pub fn times(self, factor: Ints<S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }

    /// Divided by a power of two, toward zero.
    #[inline(always)]
    pub fn halved(self, times: u32) -> Self {
        let Self { x, y } = self;
        let most = (1 << times) - 1;
        Self { x: (x + ((x >> 31) & most)) >> times, y: (y + ((y >> 31) & most)) >> times }
    }

    #[inline(always)]
    pub fn turned_left(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    #[inline(always)]
    pub fn clamped(self, low: Self, high: Self) -> Self {
        Self { x: self.x.max(low.x).min(high.x), y: self.y.max(low.y).min(high.y) }
    }
}

impl<S: Simd> ops::Add for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<S: Simd> ops::Sub for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

/// The square roots of numbers under 2³¹, rounded up.
#[inline(always)]
pub(crate) fn root<S: Simd>(square: Words<S>) -> Words<S> {
    let guess = truncated::<S>(as_float::<S>(square).sqrt() + 0.5);
    (guess * guess).simd_lt(square).select(guess + 1, guess)
}

/// Numbers under 2³¹ that a float can hold, divided by numbers up to 2²⁴, and rounded down.
#[inline(always)]
pub(crate) fn quotient<S: Simd>(dividend: Words<S>, divisor: Words<S>) -> Words<S> {
    let guess = truncated::<S>(as_float::<S>(dividend) / as_float::<S>(divisor));
    let excess = (guess * divisor - dividend).cast_signed();
    if guess.cast_signed().simd_lt(1 << f32::MANTISSA_DIGITS).all_true() {
        return excess.simd_gt(0).select(guess - 1, guess);
    }
    // A guess this large has lost its last bits, but is near enough for a float to divide the excess exactly.
    guess - truncated::<S>((as_float::<S>(excess.cast_unsigned()) / as_float::<S>(divisor)).ceil())
}

/// Through signed numbers, which every instruction set converts in one step.
#[inline(always)]
fn as_float<S: Simd>(words: Words<S>) -> S::f32s {
    words.cast_signed().to_float()
}

#[inline(always)]
fn truncated<S: Simd>(floats: S::f32s) -> Words<S> {
    floats.to_int::<Ints<S>>().cast_unsigned()
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use rand::RngExt;

    use super::*;
    use crate::{Purpose, Seed};

    fn first_lane<S: Simd>(simd: S, square: u32, dividend: u32, divisor: u32) -> [u32; 2] {
        let [square, dividend, divisor] = [square, dividend, divisor].map(|word| Words::<S>::splat(simd, word));
        [root::<S>(square)[0], quotient::<S>(dividend, divisor)[0]]
    }

    #[test]
    fn roots_and_quotients_are_those_of_whole_numbers() {
        let mut rng = Seed(1, Purpose::Sampling).rng(0);
        for _ in 0..300_000 {
            let (whole, length) =
                (rng.random_range(1..=46_340_u32) >> rng.random_range(0..16), rng.random_range(0..2047));
            let (square, distance) = ((whole * whole + rng.random_range(0..3)).saturating_sub(1), whole.max(1));
            let touch = rng.random_range(1 << 8..=1_u32 << 24) >> rng.random_range(0..8);
            for (dividend, divisor) in [(length << 20, distance), (rng.random_range(0..touch) << 7, touch)] {
                let found = dispatch!(Level::new(), simd => first_lane(simd, square, dividend, divisor));
                let whole_root = square.isqrt() + u32::from(square.isqrt().pow(2) < square);
                assert_eq!(found, [whole_root, dividend / divisor], "√{square}, {dividend} / {divisor}");
            }
        }
    }
}
