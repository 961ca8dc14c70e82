//! Mixing two genomes.

use std::sync::Arc;

use rand::{Rng, RngExt};
use sim_kernel::control::{Profile, Setting};
use sim_kernel::limits;
use sim_kernel::sample::any;
use strum::VariantArray;

use super::{Genome, build, tidied};

impl Genome {
    /// A child that has each setting, entry and profile from one parent, or now and then a splice of two profiles.
    #[must_use]
    pub fn crossed(&self, other: &Self, rng: &mut impl Rng) -> Self {
        let inherit = |(one, other): (&Arc<Profile>, &Arc<Profile>)| {
            if one != other && rng.random_ratio(1, 3) {
                Arc::new(spliced(one, other, rng))
            } else {
                Arc::clone(any(rng, &[one, other]))
            }
        };
        let mut child = Self {
            profiles: self.profiles.iter().zip(&other.profiles).map(inherit).collect(),
            settings: self.settings,
            build: self.build.clone(),
        };
        for &setting in Setting::VARIANTS.iter().filter(|&&setting| self.settings[setting] != other.settings[setting]) {
            child.settings[setting] = any(rng, &[self, other]).settings[setting];
        }
        if let (Some(one), Some(other)) = (&self.build, &other.build)
            && one != other
        {
            child.build = Some(Arc::new(build::crossed(one, other, rng)));
        }
        child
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
        retaliate: false,
        validators: head.iter().chain(tail).take(limits::VALIDATORS).cloned().collect(),
    })
}
