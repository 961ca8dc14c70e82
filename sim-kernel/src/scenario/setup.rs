//! One concrete starting position, and what a fight from it was worth.

use std::ops::Range;

use rayon::prelude::*;

use super::{Side, army};
use crate::Seed;
use crate::cpu::unit_value;
use crate::tables::{ARRIVAL_SHIFT, Arena, Kind, Outcome, Spawn, VITALITY_SHIFT};

/// With bases, the margin's shares for the result, for damage to bases, and for surviving value.
/// The last two together are less than the first, so no draw outscores a win.
const BASE_SHARES: [f64; 3] = [0.6, 0.35, 0.05];

/// One concrete draw of a scenario: who starts, or can be born, in each of its arena's slots.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub(crate) spawns: Vec<Spawn>,
    stakes: [Stake; 2],
}

/// What one side brings to a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Stake {
    /// The value of all that it will send.
    value: u64,
    /// The vitality of its bases, as an [`Outcome`] counts it.
    bases: u32,
    /// The value of its later waves, as an [`Outcome`] counts their arrival.
    waves: u32,
}

impl Stake {
    fn of(arena: &Arena, spawns: &[Spawn]) -> Self {
        let mut stake = Self::default();
        for spawn in spawns.iter().filter(|spawn| spawn.is_present == 1) {
            let (kind, vitality): (&Kind, _) = (&arena.kinds[spawn.kind as usize], spawn.health + spawn.shields);
            let value = unit_value(kind, vitality);
            stake.value += u64::from(value);
            stake.bases += kind.is_base * vitality.div_ceil(1 << VITALITY_SHIFT);
            stake.waves += kind.last_wave.checked_div(kind.wave_period).unwrap_or(0) * (value >> ARRIVAL_SHIFT);
        }
        stake.value += stake.unsent(0);
        stake
    }

    /// The value of the units that were still to come, or were held back at a spawner's limit.
    fn unsent(&self, arrived: u32) -> u64 {
        u64::from(self.waves - arrived) << ARRIVAL_SHIFT
    }
}

impl Setup {
    /// Draws setup number `index` of a seed.
    pub fn draw(arena: &Arena, seed: Seed, index: u64) -> Self {
        let mut rng = seed.rng(index);
        let armies = Side::BOTH.map(|side| army::draw(arena, side, &mut rng));
        Self { stakes: armies.each_ref().map(|army| Stake::of(arena, army)), spawns: armies.concat() }
    }

    /// Draws a run of setups, on all cores.
    pub fn draw_many(arena: &Arena, seed: Seed, indices: Range<u64>) -> Vec<Self> {
        indices.into_par_iter().map(|index| Self::draw(arena, seed, index)).collect()
    }

    /// The score of a fight that started here, from -1 to 1: our surviving value minus theirs, over the
    /// larger starting value. With bases, the result comes first, then their damage, and then value.
    pub fn margin(&self, outcome: &Outcome) -> f64 {
        if self.stakes.iter().any(|stake| stake.bases > 0) {
            return self.margin_with_bases(outcome);
        }
        let [ours, theirs] = [0, 1]
            .map(|side| (u64::from(outcome.value[side]) + self.stakes[side].unsent(outcome.arrived[side])) as f64);
        // A unit that started wounded can end worth more than it began.
        ((ours - theirs) / self.stakes[0].value.max(self.stakes[1].value).max(1) as f64).clamp(-1.0, 1.0)
    }

    fn margin_with_bases(&self, outcome: &Outcome) -> f64 {
        let all_value = (f64::from(outcome.value[0]) + f64::from(outcome.value[1])).max(1.0);
        let [ours, theirs] = Side::BOTH.map(|side| {
            let (start, left) = (self.stakes[side as usize].bases, outcome.bases[side as usize]);
            let damage = f64::from(start.saturating_sub(left)) / f64::from(start.max(1));
            let parts = [f64::from(outcome.stands(side)), -damage, f64::from(outcome.value[side as usize]) / all_value];
            parts.iter().zip(BASE_SHARES).map(|(part, share)| part * share).sum::<f64>()
        });
        ours - theirs
    }

    /// This setup in the arena of the [mirrored](super::Scenario::mirrored) scenario: the armies and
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
        Self { spawns, stakes: [self.stakes[1], self.stakes[0]] }
    }
}
