//! The layouts and constants that the CPU reference shares with the shaders.
//!
//! Lengths are in steps of 1/256 cell, and times in ticks. Pools, damage and cooldowns have 12
//! fraction bits. A *bound* is a squared distance between centres that is just too far, so 0 admits nothing.

mod constants;
mod economy;
mod fight;
mod fog;
mod playbook;
mod scenario;
mod shared;

pub(crate) use constants::*;
pub(crate) use economy::{Accounts, Bound, Entry, Labour, Line, Plan, Site};
pub use fight::Outcome;
pub(crate) use fight::{Blast, Dispatch, Extras, Spawn, Spell, Unit};
pub(crate) use fog::{Doctrine, Dossier, Duty, Intel, Omen, Spot};
pub(crate) use playbook::{Comparison, Interval, Player, Prospect, Rule};
pub(crate) use scenario::{Action, Effect, Kind, Matchup, Shot, StatusRule, Timing};

/// Every shared struct, each after those that it holds.
pub(crate) fn layouts() -> Vec<shared::Layout> {
    [scenario::layouts(), fog::layouts(), economy::layouts(), playbook::layouts(), fight::layouts()]
        .into_iter()
        .flatten()
        .collect()
}
