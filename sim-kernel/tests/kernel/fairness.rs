//! Properties of every fight, on random scenarios and playbooks.

use proptest::prelude::*;
use sim_kernel::bench::{RULES_SIGNATURE, rules_signature};
use sim_kernel::control::Playbook;
use sim_kernel::replay::Replay;
use sim_kernel::sample::Richness;
use sim_kernel::scenario::Side;
use sim_kernel::{Arena, Backend, Lineup, Purpose, Seed, Setup, sample, verify};

use crate::stage::seeded;

fn richness() -> impl Strategy<Value = Richness> {
    prop_oneof![1 => Just(Richness::Plain), 2 => Just(Richness::Rich), 1 => Just(Richness::Fogged), 1 => Just(Richness::Match)]
}

fn playbook(rng: &mut impl rand::Rng, arena: &Arena, side: Side) -> Playbook {
    let may_kite = rand::RngExt::random(rng);
    Playbook { settings: sample::settings(rng, may_kite), ..sample::playbook(rng, arena, side) }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn swapping_the_sides_negates_every_margin_exactly(seed: u64, size in prop_oneof![20 => 1..16_u32, 1 => 16..=128_u32], richness in richness()) {
        let mut rng = Seed(seed, Purpose::Sampling).rng(0);
        let arena = Arena::new(sample::scenario(&mut rng, size, richness));
        let [ours, theirs] = Side::BOTH.map(|side| [playbook(&mut rng, &arena, side)]);
        let mirror = Arena::new(arena.scenario().mirrored());
        let setups = Setup::draw_many(&arena, Seed(seed, Purpose::Fight), 0..3);
        let turned: Vec<_> = setups.iter().map(|setup| setup.mirrored(&arena)).collect();
        let outcomes = Backend::Cpu.play(&Lineup::new(&arena, &ours, &theirs).unwrap(), &setups).unwrap();
        let swapped = Backend::Cpu.play(&Lineup::new(&mirror, &theirs, &ours).unwrap(), &turned).unwrap();
        for fight in 0..setups.len() {
            prop_assert_eq!(setups[fight].margin(&outcomes[fight]), -turned[fight].margin(&swapped[fight]));
            prop_assert_eq!(outcomes[fight].ticks, swapped[fight].ticks);
        }
    }

    #[test]
    fn every_instruction_set_plays_alike(seed: u64, size in prop_oneof![20 => 1..20_u32, 1 => 20..=128_u32], richness in richness()) {
        let mut rng = Seed(seed, Purpose::Sampling).rng(0);
        let arena = Arena::new(sample::scenario(&mut rng, size, richness));
        let [ours, theirs] = Side::BOTH.map(|side| [playbook(&mut rng, &arena, side)]);
        let setups = Setup::draw_many(&arena, Seed(seed, Purpose::Fight), 0..1);
        let outcomes = verify::outcomes_by_instruction_set(&Lineup::new(&arena, &ours, &theirs).unwrap(), &setups);
        prop_assert!(outcomes.iter().all(|each| *each == outcomes[0]), "{outcomes:?}");
    }

    #[test]
    fn no_ground_unit_is_ever_inside_a_wall(seed: u64, size in 2..16_u32) {
        let mut rng = Seed(seed, Purpose::Sampling).rng(0);
        let walled = std::iter::repeat_with(|| sample::scenario(&mut rng, size, Richness::Rich)).find(|scenario| scenario.terrain.is_some());
        let arena = Arena::new(walled.unwrap());
        let [ours, theirs] = Side::BOTH.map(|side| [playbook(&mut rng, &arena, side)]);
        let lineup = Lineup::new(&arena, &ours, &theirs).unwrap();
        let mut replay = Replay::new(&lineup, 0, &Setup::draw(&arena, Seed(seed, Purpose::Fight), 0));
        while replay.outcome().is_none() {
            for unit in Side::BOTH.into_iter().flat_map(|side| replay.survivors(side)) {
                // A centre on the line between two cells is outside the one that is a wall.
                let [columns, rows] = unit.at.map(|cells| [cells.floor() as usize, cells.ceil() as usize - 1]);
                let is_wall = |cell| arena.scenario().terrain.as_ref().unwrap().is_wall(cell);
                let is_inside = columns.iter().all(|&x| rows.iter().all(|&y| is_wall([x, y])));
                prop_assert!(!is_inside || arena.scenario().roster.units[unit.unit_type].flying, "{unit:?}");
            }
            replay.play_until(replay.ticks() + 1);
        }
    }

    #[test]
    fn a_fight_that_is_stepped_through_ends_like_one_played_in_a_batch(seed: u64, size in 1..12_u32, stride in 1..40_u32, richness in richness()) {
        let mut rng = Seed(seed, Purpose::Sampling).rng(0);
        let arena = Arena::new(sample::scenario(&mut rng, size, richness));
        let [ours, theirs] = Side::BOTH.map(|side| [(); 2].map(|()| playbook(&mut rng, &arena, side)));
        let lineup = Lineup::new(&arena, &ours, &theirs).unwrap();
        let setups = Setup::draw_many(&arena, Seed(seed, Purpose::Fight), 0..2);
        let mut replay = Replay::new(&lineup, 3, &setups[1]);
        while replay.outcome().is_none() {
            replay.play_until(replay.ticks() + stride);
        }
        prop_assert_eq!(replay.outcome(), Backend::Cpu.play(&lineup, &setups).unwrap().pop());
    }
}

/// A refactor keeps the signature. A change of the rules updates it, and its commit says why.
#[test]
fn the_rules_have_their_published_signature() {
    assert_eq!(rules_signature(&mut Backend::Cpu).unwrap().to_string(), RULES_SIGNATURE);
}
