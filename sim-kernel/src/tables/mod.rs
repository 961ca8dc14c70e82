//! The flat tables that both back ends read. All that can be known before a fight is worked out here, once.

mod actions;
mod arena;
mod atlas;
mod doctrine;
mod estate;
mod kinds;
mod layout;
mod lineup;
mod omens;
mod outcome;
mod plan;
mod routes;
mod rows;
mod verdict;
mod wayfinder;

pub(crate) use actions::check_statuses;
pub use arena::Arena;
pub use layout::Outcome;
pub(crate) use layout::*;
pub use lineup::Lineup;
pub use outcome::ScoutingResult;
pub(crate) use outcome::unit_value;
pub(crate) use routes::{Chart, Routes};
pub use rows::Rows;
