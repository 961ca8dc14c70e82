//! Random scenarios and playbooks that reach every corner of the rules, for `verify`, `bench` and tests.

mod economy;
mod mission;
mod playbook;
mod roster;
mod scenario;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::Fixed;

pub use economy::build_table;
pub use playbook::{playbook, profile, settings};
pub use scenario::{Richness, scenario};

/// One of `options`, which must not be empty.
pub fn any<T: Clone>(rng: &mut impl Rng, options: &[T]) -> T {
    options.choose(rng).expect("there are options").clone()
}

fn between(rng: &mut impl Rng, low: f64, high: f64) -> Fixed {
    Fixed(rng.random_range(Fixed::nearest(low).0..=Fixed::nearest(high).0))
}
