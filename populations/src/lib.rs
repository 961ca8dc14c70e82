//! What a search works on and leaves behind: jobs, genomes and their operators, and run folders.
//!
//! ```
//! use populations::{Focus, GenePool, Job};
//! use sim_kernel::control::Preset;
//! use sim_kernel::{Purpose, Seed};
//!
//! let job = Job::load("quick-start")?;
//! let pool = GenePool::new(&job);
//! let mut rng = Seed(job.seed, Purpose::Breeding).rng(0);
//! let mut genome = pool.random(&pool.uniform(&Preset::stock()[0]), Focus::All, &mut rng);
//! pool.mutate(&mut genome, Focus::All, &mut rng);
//! assert!(pool.playbook(&genome).profiles.contains_key("Stalker"));
//! # Ok::<(), sim_kernel::InputError>(())
//! ```

mod genes;
pub mod job;
pub mod menu;
mod naming;
mod provenance;
pub mod run;
mod starter;

pub use genes::{Focus, GenePool, Genome, Locus, Words};
pub use job::Job;
pub use menu::Menu;
pub use naming::{Dish, dishes};
pub use provenance::Provenance;
pub use starter::write_starter_files;
