//! Integer geometry and hashing. Rounding is symmetric about zero, so that no direction is favoured.

pub(crate) mod lanes;

use std::ops;

use fearless_simd::{Level, SimdFrom, dispatch};

use self::lanes::Vectors;
use crate::{Fixed, STEPS_PER_CELL};

/// The length of a vector that stands for a direction.
pub(crate) const DIRECTION_LENGTH: i32 = 1024;

/// A point or an offset, in steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Vector {
    pub x: i32,
    pub y: i32,
}

impl Vector {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn of_cells(point: [Fixed; 2]) -> Self {
        Self::new(point[0].steps() as i32, point[1].steps() as i32)
    }

    /// A map's size.
    pub fn of_size(cells: [u32; 2]) -> Self {
        Self::new(cells[0] as i32, cells[1] as i32) * STEPS_PER_CELL as i32
    }

    pub fn in_cells(self) -> [f64; 2] {
        [self.x, self.y].map(|steps| f64::from(steps) / f64::from(STEPS_PER_CELL))
    }

    /// Exact up to 256 cells, and `u32::MAX` beyond.
    pub fn length_squared(self) -> u32 {
        (self.x.wrapping_mul(self.x) as u32).saturating_add(self.y.wrapping_mul(self.y) as u32)
    }

    /// The vector of `length` steps, under 2047, that points the same way. This one must not be zero.
    pub fn with_length(self, length: u32) -> Self {
        dispatch!(Level::baseline(), simd => Vectors::splat(simd, self).manageable().with_length(SimdFrom::simd_from(simd, length)).lane(0))
    }

    /// The vector of [`DIRECTION_LENGTH`] that points the same way, or zero.
    pub fn direction(self) -> Self {
        if self == Self::ZERO { self } else { self.with_length(DIRECTION_LENGTH as u32) }
    }

    pub fn turned_left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub fn dot(self, other: Self) -> i32 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` points to the left of this.
    pub fn leftness(self, other: Self) -> i32 {
        self.turned_left().dot(other)
    }

    /// The least and the greatest point that a unit's centre can be at, on a map of this size.
    pub fn corners(self) -> [Self; 2] {
        [Self::new(1, 1), self - Self::new(1, 1)]
    }

    /// The nearest point between a map's corners.
    pub fn inside(self, size: Self) -> Self {
        let [low, high] = size.corners();
        Self::new(self.x.max(low.x).min(high.x), self.y.max(low.y).min(high.y))
    }
}

impl ops::Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl ops::Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl ops::Mul<i32> for Vector {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl ops::Div<i32> for Vector {
    type Output = Self;
    fn div(self, divisor: i32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

/// The square root of a number up to 2³¹, rounded up. The float is only a first guess.
pub(crate) fn root(square: u32) -> u32 {
    let guess = ((square as f32).sqrt() + 0.5) as u32;
    guess + u32::from(guess * guess < square)
}

/// `value` times a factor that has 12 fraction bits. The product must fit a word.
pub(crate) fn scaled(value: u32, factor: u32) -> u32 {
    ((u64::from(value) * u64::from(factor)) >> 12) as u32
}

/// The `lowbias32` integer hash, with the constants that Chris Wellons's hash prospector found.
pub(crate) fn hash(input: u32) -> u32 {
    let mut bits = input;
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

/// The random number of one stream at one tick.
pub(crate) fn random(stream: u32, tick: u32) -> u32 {
    hash(stream.wrapping_add(tick.wrapping_mul(0x9e37_79b9)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn root_rounds_up_on_both_sides_of_every_square() {
        for whole in 2..=46_340 {
            let square = whole * whole;
            assert_eq!([square - 1, square, square + 1].map(root), [whole, whole, whole + 1]);
        }
    }
}
