//! The flat tables that both back ends read. All that can be known before a fight is worked out here, once.

mod arena;
pub(crate) mod layout;
mod lineup;
mod outcome;
mod shared;
mod verdict;

pub use arena::Arena;
pub use layout::Outcome;
pub(crate) use layout::*;
pub use lineup::Lineup;
