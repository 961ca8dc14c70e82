//! What a fight was worth.

use crate::scenario::{Mission, Side};
use crate::tables::{ARRIVAL_SHIFT, Arena, Kind, Outcome, Spawn, VITALITY_SHIFT, unit_value};

/// With bases, the margin's shares for the result, for damage to bases, and for surviving value.
/// The last two together are less than the first, so no draw outscores a win.
const BASE_SHARES: [f64; 3] = [0.6, 0.35, 0.05];
/// A hunt's or a match's worth for a win in its last moment; an instant one is worth 1.
const LATEST_WIN: f64 = 0.5;
/// The shares of a hunt without a winner: for damage to bases, and for knowing where they are.
const UNDECIDED_SHARES: [f64; 2] = [0.35, 0.1];
/// A match that both sides outlast is worth this much of the lead in value, so that hoarding never outscores a win.
const VALUE_SHARE: f64 = LATEST_WIN;
/// A recon's shares for knowing the enemy's towns, for knowing its threat levels, and for losing every scout.
const RECON_SHARES: [f64; 3] = [0.5, 0.5, -0.5];

/// What the two sides bring to a fight, and what they fight for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stakes {
    pub sides: [Stake; 2],
    pub mission: Mission,
    pub tick_limit: u32,
}

/// What one side brings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Stake {
    /// The value of all that it will send.
    value: u64,
    /// The vitality of its bases, as an [`Outcome`] counts it.
    bases: u32,
    /// The value of its later waves, as an [`Outcome`] counts their arrival.
    waves: u32,
    can_scout: bool,
}

impl Stake {
    pub fn of(arena: &Arena, spawns: &[Spawn]) -> Self {
        let mut stake = Self::default();
        for spawn in spawns.iter().filter(|spawn| spawn.is_staked()) {
            let (kind, vitality): (&Kind, _) = (&arena.kinds[spawn.kind as usize], spawn.health + spawn.shields);
            let value = unit_value(kind, vitality);
            stake.value += u64::from(value);
            stake.bases += kind.is_base * vitality.div_ceil(1 << VITALITY_SHIFT);
            stake.waves += kind.last_wave.checked_div(kind.wave_period).unwrap_or(0) * (value >> ARRIVAL_SHIFT);
            stake.can_scout |= spawn.scout_share > 0;
        }
        stake.value += stake.unsent(0);
        stake
    }

    /// The value of the units that were still to come, or were held back at a spawner's limit.
    fn unsent(&self, arrived: u32) -> u64 {
        u64::from(self.waves - arrived) << ARRIVAL_SHIFT
    }
}

impl Spawn {
    /// Whether its unit is there from the start or is scheduled to come, and is not to morph.
    pub(super) fn is_staked(&self) -> bool {
        (self.is_present == 1 || self.arrives_at > 0) && self.leaves_at == 0
    }
}

impl Stakes {
    pub fn margin(&self, outcome: &Outcome) -> f64 {
        let merit = match self.mission {
            Mission::Hunt => Self::hunt,
            Mission::Recon => Self::recon,
            Mission::Match => Self::full_match,
            Mission::Battle if self.sides.iter().any(|stake| stake.bases > 0) => Self::siege,
            Mission::Battle => return self.battle(outcome),
        };
        (merit(self, outcome, Side::Ours) - merit(self, outcome, Side::Theirs)).clamp(-1.0, 1.0)
    }

    pub fn winner(&self, outcome: &Outcome) -> Option<Side> {
        let value = |side: Side| outcome.value[side as usize];
        let is_ahead = |&side: &Side| self.mission == Mission::Match && value(side) > value(side.enemy());
        outcome.winner().or_else(|| Side::BOTH.into_iter().find(is_ahead))
    }

    fn battle(&self, outcome: &Outcome) -> f64 {
        let [ours, theirs] =
            [0, 1].map(|side| (u64::from(outcome.value[side]) + self.sides[side].unsent(outcome.arrived[side])) as f64);
        // A unit that started wounded can end worth more than it began.
        ((ours - theirs) / self.sides[0].value.max(self.sides[1].value).max(1) as f64).clamp(-1.0, 1.0)
    }

    fn siege(&self, outcome: &Outcome, side: Side) -> f64 {
        let value = value_share(outcome, side);
        weighted([f64::from(outcome.stands(side)), -self.base_damage(outcome, side), value], BASE_SHARES)
    }

    fn hunt(&self, outcome: &Outcome, side: Side) -> f64 {
        match outcome.winner() {
            Some(winner) => f64::from(winner == side) * self.win(outcome),
            None => weighted(
                [self.base_damage(outcome, side.enemy()), outcome.scouting(side).towns_known],
                UNDECIDED_SHARES,
            ),
        }
    }

    fn full_match(&self, outcome: &Outcome, side: Side) -> f64 {
        outcome
            .winner()
            .map_or(VALUE_SHARE * value_share(outcome, side), |winner| f64::from(winner == side) * self.win(outcome))
    }

    fn win(&self, outcome: &Outcome) -> f64 {
        1.0 - (1.0 - LATEST_WIN) * self.share_played(outcome)
    }

    /// A side that falls knows nothing from then on.
    fn recon(&self, outcome: &Outcome, side: Side) -> f64 {
        let (report, played) = (outcome.scouting(side), self.share_played(outcome));
        let overall = |known: f64| if outcome.stands(side) { known } else { known * played };
        let parts = [overall(report.towns_known), overall(report.threats_known), report.scouts_lost];
        f64::from(self.sides[side as usize].can_scout) * weighted(parts, RECON_SHARES)
    }

    fn share_played(&self, outcome: &Outcome) -> f64 {
        f64::from(outcome.ticks) / f64::from(self.tick_limit)
    }

    /// The share of its bases' vitality that a side has lost.
    fn base_damage(&self, outcome: &Outcome, side: Side) -> f64 {
        let (start, left) = (self.sides[side as usize].bases, outcome.bases[side as usize]);
        f64::from(start.saturating_sub(left)) / f64::from(start.max(1))
    }
}

/// One side's share of all surviving value.
fn value_share(outcome: &Outcome, side: Side) -> f64 {
    f64::from(outcome.value[side as usize]) / (f64::from(outcome.value[0]) + f64::from(outcome.value[1])).max(1.0)
}

fn weighted<const N: usize>(parts: [f64; N], shares: [f64; N]) -> f64 {
    parts.iter().zip(shares).map(|(part, share)| part * share).sum()
}
