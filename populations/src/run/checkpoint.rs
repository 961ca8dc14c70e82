//! `checkpoint.toml`: all that a search needs to go on.
//!
//! It holds no scores. Those are played again, so that they always come from the rules in force.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use indexmap::IndexSet;
use serde::Serialize;
use sim_kernel::bench::RULES_SIGNATURE;
use sim_kernel::control::Profile;
use sim_kernel::input::{self, FORMAT, Source, Value};

use super::{CHECKPOINT, Run};
use crate::{GenePool, Genome};

/// A search between two generations.
#[derive(Clone, Debug, PartialEq)]
pub struct Checkpoint {
    /// The signature of the rules under which it was saved.
    pub rules: String,
    /// The generations played.
    pub generations: u64,
    /// The fights played.
    pub fights: u64,
    /// The time spent.
    pub elapsed: Duration,
    /// Each locus's best stock preset.
    pub baseline: Genome,
    /// The best leaders of past generations.
    pub finalists: Vec<Genome>,
    /// The next generation.
    pub population: Vec<Genome>,
}

/// Genomes are stored as lists of places in `profiles`, since most profiles have many owners.
#[derive(Serialize)]
struct Stored<'a> {
    format: u32,
    rules: &'a str,
    generations: u64,
    fights: u64,
    milliseconds: u64,
    baseline: Vec<usize>,
    finalists: Vec<Vec<usize>>,
    population: Vec<Vec<usize>>,
    profiles: IndexSet<&'a Profile>,
}

const KEYS: &[&str] =
    &["rules", "generations", "fights", "milliseconds", "baseline", "finalists", "population", "profiles"];

impl Run {
    /// Saves a checkpoint in place of the last.
    pub fn save(&self, checkpoint: &Checkpoint) -> Result<()> {
        let mut profiles = IndexSet::new();
        let [baseline, finalists, population] =
            [std::slice::from_ref(&checkpoint.baseline), &checkpoint.finalists, &checkpoint.population].map(
                |genomes| {
                    let mut places = Vec::new();
                    for genome in genomes {
                        places.push(
                            genome.0.iter().map(|profile| profiles.insert_full(&**profile).0).collect::<Vec<_>>(),
                        );
                    }
                    places
                },
            );
        let stored = Stored {
            format: FORMAT,
            rules: RULES_SIGNATURE,
            generations: checkpoint.generations,
            fights: checkpoint.fights,
            milliseconds: checkpoint.elapsed.as_millis() as u64,
            baseline: baseline.concat(),
            finalists,
            population,
            profiles,
        };
        self.write(CHECKPOINT, &toml::to_string(&stored)?)
    }

    /// The last checkpoint, if the run got as far as one.
    pub fn checkpoint(&self, pool: &GenePool) -> input::Result<Option<Checkpoint>> {
        let path = self.path.join(CHECKPOINT);
        let read = || Source::open_stored(&path)?.read(|document| self.read_checkpoint(document, pool));
        path.exists().then(read).transpose()
    }

    fn read_checkpoint(&self, document: Value<'_>, pool: &GenePool) -> input::Result<Checkpoint> {
        let (table, glossary) = (document.document(KEYS)?, self.job.glossary());
        let profile = |profile| Profile::read_alone(profile, &glossary).map(Arc::new);
        let profiles = table.require("profiles")?.filled_list(usize::MAX, profile)?;
        let genome = |list: Value<'_>| {
            let genome =
                list.list(usize::MAX, |place| Ok(Arc::clone(&profiles[place.whole(0..=profiles.len() - 1)?])))?;
            if genome.len() != pool.entries().len() {
                return Err(list.error("this genome does not fit the job's units", "undo any change to job.toml"));
            }
            Ok(Genome(genome))
        };
        let count = |key| table.require(key)?.whole(0..=u64::MAX >> 1);
        Ok(Checkpoint {
            rules: table.require("rules")?.name()?,
            generations: count("generations")?,
            fights: count("fights")?,
            elapsed: Duration::from_millis(count("milliseconds")?),
            baseline: genome(table.require("baseline")?)?,
            finalists: table.require("finalists")?.list(usize::MAX, genome)?,
            population: table.require("population")?.filled_list(usize::MAX, genome)?,
        })
    }
}
