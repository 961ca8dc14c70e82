//! Mixing two genomes.

use std::sync::Arc;

use rand::{Rng, RngExt};
use sim_kernel::control::Profile;
use sim_kernel::limits;
use sim_kernel::sample::any;

use super::{Genome, tidied};

impl Genome {
    /// A child that has each profile from one parent, or now and then a splice of the two.
    #[must_use]
    pub fn crossed(&self, other: &Self, rng: &mut impl Rng) -> Self {
        let inherit = |(one, other): (&Arc<Profile>, &Arc<Profile>)| {
            if one != other && rng.random_ratio(1, 3) {
                Arc::new(spliced(one, other, rng))
            } else {
                Arc::clone(any(rng, &[one, other]))
            }
        };
        Self(self.0.iter().zip(&other.0).map(inherit).collect())
    }
}

/// The head of one list of validators and the tail of the other, with each setting from either parent.
fn spliced(one: &Profile, other: &Profile, rng: &mut impl Rng) -> Profile {
    let head = &one.validators[..rng.random_range(0..=one.validators.len())];
    let tail = &other.validators[rng.random_range(0..=other.validators.len())..];
    tidied(Profile {
        scan_radius: any(rng, &[one.scan_radius, other.scan_radius]),
        sort: any(rng, &[one.sort, other.sort]),
        pick: any(rng, &[one.pick, other.pick]),
        retarget: any(rng, &[one.retarget, other.retarget]),
        validators: head.iter().chain(tail).take(limits::VALIDATORS).cloned().collect(),
    })
}
