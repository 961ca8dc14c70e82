//! Numbers as StarCraft II holds them: fixed point with 12 fraction bits.

use std::{fmt, ops};

use serde::{Serialize, Serializer};

/// Ticks in one normal game second.
pub const TICKS_PER_SECOND: u32 = 16;
/// Positions and lengths count steps of 1/256 cell.
pub const STEPS_PER_CELL: u32 = 256;

/// A multiple of 1/4096. It prints as the shortest decimal that reads back the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(pub i64);

impl Fixed {
    /// Zero.
    pub const ZERO: Self = Self(0);
    /// One.
    pub const ONE: Self = Self(4096);

    /// A whole number.
    pub const fn whole(number: i64) -> Self {
        Self(number * Self::ONE.0)
    }

    /// The multiple of 1/4096 that is nearest to `number`.
    pub fn nearest(number: f64) -> Self {
        Self((number * Self::ONE.0 as f64).round() as i64)
    }

    /// The exact value.
    pub fn exact(self) -> f64 {
        self.0 as f64 / Self::ONE.0 as f64
    }

    /// The value as a user would have typed it: 0.1 rather than 0.10009765625.
    pub fn decimal(self) -> f64 {
        [1.0, 10.0, 100.0, 1000.0, 10_000.0]
            .into_iter()
            .map(|scale| (self.exact() * scale).round() / scale)
            .find(|&rounded| Self::nearest(rounded) == self)
            .expect("four decimals are finer than twelve bits")
    }

    /// The nearest value within `bounds`.
    pub(crate) fn within(self, bounds: crate::limits::Bounds) -> Self {
        self.clamp(Self::nearest(*bounds.start()), Self::nearest(*bounds.end()))
    }

    /// The raw bits, clamped to what the simulation can hold.
    pub(crate) fn bits(self) -> u32 {
        self.0.clamp(0, u32::MAX.into()) as u32
    }

    /// Cells, as the nearest number of steps. A tie goes to the even one, which is the same from either edge of a map.
    pub(crate) fn steps(self) -> u32 {
        (self.exact() * f64::from(STEPS_PER_CELL)).round_ties_even() as u32
    }

    /// Seconds, as the nearest number of ticks.
    pub fn ticks(self) -> u32 {
        (self.exact() * f64::from(TICKS_PER_SECOND)).round() as u32
    }

    /// A rate a second, as the amount for one tick.
    pub(crate) fn per_tick(self) -> Self {
        Self::nearest(self.exact() / f64::from(TICKS_PER_SECOND))
    }
}

impl ops::Add for Fixed {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl ops::Sub for Fixed {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl ops::Mul<u32> for Fixed {
    type Output = Self;
    fn mul(self, factor: u32) -> Self {
        Self(self.0 * i64::from(factor))
    }
}

impl fmt::Display for Fixed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.decimal().fmt(formatter)
    }
}

impl Serialize for Fixed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 % Self::ONE.0 == 0 {
            serializer.serialize_i64(self.0 / Self::ONE.0)
        } else {
            serializer.serialize_f64(self.decimal())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_fraction_reads_back_from_its_decimal() {
        for bits in -4096..8192 {
            assert_eq!(Fixed::nearest(Fixed(bits).to_string().parse().unwrap()), Fixed(bits));
        }
        assert_eq!(Fixed::nearest(0.1).to_string(), "0.1");
    }
}
