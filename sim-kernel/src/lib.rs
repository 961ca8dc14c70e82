//! Evochamber's battle simulator: a CPU reference and its wgpu twin.
//!
//! A [`Scenario`](scenario::Scenario) compiles to an [`Arena`], and playbooks for it to a [`Lineup`].
//! A [`Backend`] plays those on [`Setup`]s. A fight is a pure function of its setup and
//! two playbooks, in integers, so both back ends give the same [`Outcome`] bit for bit.
//!
//! ```
//! use sim_kernel::control::{Playbook, Preset};
//! use sim_kernel::{Arena, Backend, Lineup, Purpose, Seed, roster::Roster, scenario::Scenario, stats::Tally};
//!
//! let arena = Arena::new(Scenario::load("3m", &Roster::standard())?);
//! let weakest = Playbook::uniform(Preset::named("Target Weakest")?.profile.clone());
//! let lineup = Lineup::new(&arena, &[weakest], &[Playbook::default()])?;
//! let mut tally = Tally::default();
//! Backend::Cpu.tally(&lineup, Seed(1, Purpose::Fight), 0..500, &mut tally)?;
//! assert!(tally.wins > tally.losses);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backend;
pub mod bench;
pub mod briefing;
pub mod control;
mod cpu;
pub mod explain;
mod fixed;
pub mod gpu;
pub mod import;
pub mod input;
pub mod ledger;
pub mod limits;
mod math;
pub mod names;
pub mod replay;
pub mod roster;
pub mod sample;
pub mod scenario;
mod seed;
mod setup;
pub mod stats;
mod tables;
pub mod verify;

pub use backend::Backend;
pub use fixed::{Fixed, STEPS_PER_CELL, TICKS_PER_SECOND};
pub use input::InputError;
pub use seed::{Purpose, Seed};
pub use setup::Setup;
pub use tables::{Arena, Lineup, Outcome, Rows, ScoutingResult};
