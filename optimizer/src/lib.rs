//! Evochamber's genetic algorithm.
//!
//! A [`Search`] asks an [`Evaluator`] for scores in batches, and never reads a clock or a file, so it is
//! a pure function of its job and the number of generations. [`run`] drives one within a budget and keeps its folder.
//!
//! ```
//! use optimizer::{Search, Simulator};
//! use populations::{GenePool, Job};
//! use sim_kernel::Backend;
//!
//! let job = Job { population: 8, fights: 4, validation_fights: 16, test_fights: 16, ..Job::load("quick-start")? };
//! let (pool, mut backend) = (GenePool::new(&job), Backend::Cpu);
//! let mut simulator = Simulator::new(&job, &pool, &mut backend);
//! let mut search = Search::start(&job, &pool, &mut simulator)?;
//! search.step(&mut simulator)?;
//! let verdict = search.conclude(&mut simulator)?;
//! assert_eq!(verdict.test.fights, 16);
//! # Ok::<(), anyhow::Error>(())
//! ```

mod advice;
mod audit;
mod baseline;
mod breeding;
mod driver;
mod evaluator;
mod field;
mod islands;
mod menu;
pub mod protocol;
mod prune;
mod race;
mod search;
mod simulator;
pub mod slurm;
mod status;
mod study;
mod verdict;

pub use advice::Advice;
pub use driver::{Event, Observer, run};
pub use evaluator::{Evaluator, Score, Setups};
pub use islands::run_island;
pub use search::{Search, Step};
pub use simulator::Simulator;
pub use status::{State, Status};
pub use verdict::Verdict;
