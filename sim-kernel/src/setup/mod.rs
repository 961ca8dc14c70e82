//! One concrete starting position.

mod army;
mod margin;
mod packing;
mod sites;

use std::ops::Range;

use rayon::prelude::*;

use self::margin::{Stake, Stakes};
use crate::Seed;
use crate::scenario::{Side, Troop};
use crate::tables::{Arena, Outcome, Spawn};

/// One concrete draw of a scenario: who starts, or can be born, in each of its arena's slots.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub(crate) spawns: Vec<Spawn>,
    stakes: Stakes,
}

impl Setup {
    /// Draws setup number `index` of a seed.
    pub fn draw(arena: &Arena, seed: Seed, index: u64) -> Self {
        let mut rng = seed.rng(index);
        let sites = sites::draw_sites(arena, &mut rng);
        let armies = Side::BOTH.map(|side| army::draw(arena, side, &sites[side as usize], &mut rng));
        let sides = armies.each_ref().map(|army| Stake::of(arena, army));
        let stakes = Stakes { sides, mission: arena.scenario().mission, tick_limit: arena.tick_limit() };
        Self { stakes, spawns: armies.concat() }
    }

    /// Draws a run of setups, on all cores.
    pub fn draw_many(arena: &Arena, seed: Seed, indices: Range<u64>) -> Vec<Self> {
        indices.into_par_iter().map(|index| Self::draw(arena, seed, index)).collect()
    }

    /// The same setup, for one of their playbooks in a lineup that is [taking turns](crate::Lineup::taking_turns).
    #[must_use]
    pub fn against(mut self, opponent: usize) -> Self {
        self.spawns[0].opponent = opponent as u32;
        self
    }

    /// The playbook that [`Setup::against`] named, or 0.
    pub fn opponent(&self) -> usize {
        self.spawns[0].opponent as usize
    }

    /// The troop of each unit that one side has, or may come to have.
    pub fn troops<'a>(&self, arena: &'a Arena, side: Side) -> impl Iterator<Item = &'a Troop> + Clone {
        self.spawns[arena.slots_of(side)].iter().filter(|spawn| spawn.health > 0).map(|spawn| arena.troop(spawn.kind))
    }

    /// The score of a fight that started here, from -1 to 1. In a battle it is our surviving value minus theirs, over
    /// the larger starting value. With bases, and in a hunt, the result comes first. A recon goes by knowledge.
    pub fn margin(&self, outcome: &Outcome) -> f64 {
        self.stakes.margin(outcome)
    }

    /// The side that alone still stands or, if a match has none, that has the more value left.
    pub fn winner(&self, outcome: &Outcome) -> Option<Side> {
        self.stakes.winner(outcome)
    }

    /// This setup in the arena of the [mirrored](crate::scenario::Scenario::mirrored) scenario: the armies and
    /// their random streams are swapped, and the map is turned half a turn.
    #[must_use]
    pub fn mirrored(&self, arena: &Arena) -> Self {
        let kinds = arena.kinds.len() as u32;
        let mut spawns = self.spawns.clone();
        spawns.rotate_left(arena.slots_of(Side::Ours).end);
        for spawn in &mut spawns {
            spawn.kind = (spawn.kind + kinds - arena.first_kind(Side::Theirs)) % kinds;
            if spawn.health > 0 {
                (spawn.x, spawn.y) = (arena.map_size().x - spawn.x, arena.map_size().y - spawn.y);
            }
        }
        Self { spawns, stakes: Stakes { sides: [self.stakes.sides[1], self.stakes.sides[0]], ..self.stakes } }
    }
}
