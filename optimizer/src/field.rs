//! One of a job's scenarios, and which of its setups a sample may be.

use populations::Locus;
use rand::{Rng, RngExt};
use sim_kernel::scenario::{Group, Scenario, Side};
use sim_kernel::{Arena, Purpose, Rows, Seed, Setup};

/// A league keeps one army in this many for its test.
const HELD_OUT_SHARE: u32 = 5;
/// With fewer types to mix, holding some armies out could keep a whole type from the search.
const FEWEST_TYPES: usize = 8;
/// The draws after which a setup is taken as it is, since the wanted one may not exist.
const ATTEMPTS: usize = 1000;

/// A compiled scenario.
pub(crate) struct Field {
    pub arena: Arena,
    /// The profiles that have been compiled for it.
    pub rows: Rows,
    /// By side: whether some of its armies are held out.
    holds_out: [bool; 2],
}

/// A setup, and the seed with which `fight` draws it.
pub(crate) type Draw = (Setup, u64);

impl Field {
    pub fn new(scenario: Scenario, is_league: bool) -> Self {
        let is_varied = |group: &Group| {
            group.units.len() >= FEWEST_TYPES && group.count[1].min(group.types.unwrap_or(group.count)[1]) > 1
        };
        let holds_out = Side::BOTH.map(|side| is_league && scenario.groups(side).iter().any(is_varied));
        Self { arena: Arena::new(scenario), rows: Rows::default(), holds_out }
    }

    pub fn can_hold(&self, locus: &Locus) -> bool {
        locus.is_in_play(self.arena.muster(Side::Ours).fielded(), self.arena.muster(Side::Theirs).fielded())
    }

    /// A setup in which `locus` is in play. In a test an army is one that is held out, and otherwise neither is.
    pub fn draw(&self, is_test: bool, locus: Option<&Locus>, rng: &mut impl Rng) -> Draw {
        let mut fallback = None;
        for _ in 0..ATTEMPTS {
            let seed = rng.random();
            let setup = Setup::draw(&self.arena, Seed(seed, Purpose::Fight), 0);
            let [ours, theirs] = Side::BOTH.map(|side| setup.troops(&self.arena, side));
            let is_in_play = locus.is_none_or(|locus| locus.is_in_play(ours, theirs));
            if !is_in_play && matches!(fallback, Some((true, _))) {
                continue;
            }
            let mut armies = Side::BOTH
                .into_iter()
                .filter(|&side| self.holds_out[side as usize])
                .map(|side| self.is_held_out(&setup, side));
            let is_allowed =
                if is_test { armies.next().unwrap_or(true) } else { !armies.any(|is_held_out| is_held_out) };
            if is_allowed && is_in_play {
                return (setup, seed);
            }
            fallback = Some((is_allowed, (setup, seed)));
        }
        fallback.expect("there was an attempt").1
    }

    /// It goes by the army's set of types alone, so it is the same for both sides and for every seed.
    fn is_held_out(&self, setup: &Setup, side: Side) -> bool {
        let mut types = [0_u64; 4];
        for troop in setup.troops(&self.arena, side) {
            let index = self.arena.scenario().roster.units.get_index_of(&troop.unit.name).expect("it is in the roster");
            types[index / 64] |= 1 << (index % 64);
        }
        Seed(types[0], Purpose::Test).part_rng(types[1], types[2] ^ types[3]).random_ratio(1, HELD_OUT_SHARE)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeSet, HashSet};

    use populations::{GenePool, Job};

    use super::*;

    #[test]
    fn armies_of_one_type_are_not_held_out() {
        let mut scenario = Job::load("roster").unwrap().scenarios.remove(0);
        scenario.ours[0].types = Some([1, 1]);
        assert_eq!(Field::new(scenario, true).holds_out, [false, true]);
    }

    #[test]
    fn no_army_of_the_test_is_ever_drawn_for_the_search_and_a_focus_holds_its_unit() {
        let job = Job::load("roster").unwrap();
        let (field, pool) = (Field::new(job.scenarios[0].clone(), true), GenePool::new(&job));
        let mut rng = Seed(1, Purpose::Sampling).rng(0);
        let mut armies = |is_test, locus, sides: &[Side]| -> HashSet<BTreeSet<_>> {
            let setups: Vec<_> = (0..500).map(|_| field.draw(is_test, locus, &mut rng).0).collect();
            let army =
                |setup: &Setup, side| setup.troops(&field.arena, side).map(|troop| troop.unit.name.clone()).collect();
            setups.iter().flat_map(|setup| sides.iter().map(|&side| army(setup, side))).collect()
        };
        assert!(armies(true, None, &[Side::Ours]).is_disjoint(&armies(false, None, &Side::BOTH)));
        let thor = pool.loci().iter().find(|locus| locus.label() == "Thor");
        assert!(armies(false, thor, &[Side::Ours]).iter().all(|army| army.contains("Thor")));
        let broodling = pool.loci().iter().find(|locus| locus.label() == "Broodling");
        assert!(armies(false, broodling, &[Side::Ours]).iter().all(|army| army.contains("BroodLord")));
    }
}
