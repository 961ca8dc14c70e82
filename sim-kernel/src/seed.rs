//! Every random draw outside a fight comes from here, keyed by what it is for.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

/// What a stream of random numbers is for. No two purposes share a draw, which is what keeps test
/// fights apart from those that selection saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Setups that a user asks for by seed.
    Fight = 0,
    /// Setups on which a generation is ranked.
    Training = 1,
    /// Setups on which finalists, the champion and the baseline are chosen.
    Validation = 2,
    /// Setups on which nothing is chosen.
    Test = 3,
    /// Selection, crossover and mutation.
    Breeding = 4,
    /// The scenarios and playbooks of `verify` and `bench`.
    Sampling = 5,
    /// The changes to a scenario under which a gain must survive.
    Twisting = 6,
}

/// A user's seed, put to one purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64, pub Purpose);

impl Seed {
    /// The generator for one setup, generation or sample.
    pub fn rng(self, index: u64) -> ChaCha8Rng {
        self.part_rng(index, 0)
    }

    /// The generator for one of the parts of such a thing, which can then be made in any order.
    pub fn part_rng(self, index: u64, part: u64) -> ChaCha8Rng {
        let words = [self.0, self.1 as u64, index, part].map(u64::to_le_bytes);
        ChaCha8Rng::from_seed(bytemuck::cast(words))
    }
}
