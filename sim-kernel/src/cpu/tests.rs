//! Tests that look inside a fight, and so cannot be outside the crate.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Fight, MOST_WORDS};
use crate::sample::{self, Richness};
use crate::scenario::Side;
use crate::tables::*;
use crate::{Purpose, Seed, Setup};

type AnyFight<'a> = Fight<'a, MOST_WORDS, true>;

/// The dead that have left no missile, spell or burst behind.
fn corpses(fight: &AnyFight<'_>) -> Vec<u32> {
    ((fight.armies[0] | fight.armies[1]) - fight.living - fight.launchers - fight.sets.conjurers - fight.sets.bursting)
        .iter()
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    /// In one of two copies of a fight, the dead are laid in the path of the living and given targets in every tick.
    #[test]
    fn the_dead_never_act_or_block(seed: u64, size in 2..14_u32, is_rich: bool) {
        let mut rng = Seed(seed, Purpose::Sampling).rng(0);
        let arena = Arena::new(sample::scenario(&mut rng, size, if is_rich { Richness::Rich } else { Richness::Plain }));
        let [ours, theirs] = Side::BOTH.map(|side| [sample::playbook(&mut rng, &arena, side)]);
        let lineup = Lineup::new(&arena, &ours, &theirs).unwrap();
        let [mut left_alone, mut haunted] = [(); 2].map(|()| AnyFight::new(&lineup));
        let setup = Setup::draw(&arena, Seed(seed, Purpose::Fight), 0);
        left_alone.start(0, &setup);
        haunted.start(0, &setup);
        while !left_alone.is_over() {
            let living: Vec<u32> = haunted.living.iter().collect();
            for (corpse, &host) in corpses(&haunted).into_iter().zip(living.iter().cycle()) {
                let heading = crate::math::Vector::new(haunted.units.heading_x[host], haunted.units.heading_y[host]);
                haunted.bodies.place(corpse, arena.inside(haunted.bodies.position(host) + heading));
                haunted.units.set(corpse, &Unit { quarry: host, quarry_weapon: 0, quarry_reach: 999, ready_at: 0, ..haunted.units.get(corpse) });
            }
            left_alone.play_until(left_alone.tick + 1);
            haunted.play_until(haunted.tick + 1);
            prop_assert!(left_alone.living == haunted.living);
            for slot in left_alone.living {
                prop_assert_eq!((left_alone.units.get(slot), left_alone.extras[slot]), (haunted.units.get(slot), haunted.extras[slot]));
            }
        }
    }
}
