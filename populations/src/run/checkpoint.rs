//! `checkpoint.toml`: all that a search needs to go on.
//!
//! It holds no scores. Those are played again, so that they always come from the rules in force.

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use indexmap::IndexSet;
use serde::Serialize;
use sim_kernel::bench::RULES_SIGNATURE;
use sim_kernel::control::{Profile, Settings};
use sim_kernel::input::{self, FORMAT, Source, Value};

use super::{CHECKPOINT, Run};
use crate::{GenePool, Genome, Locus};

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

#[derive(Serialize)]
struct Stored<'a> {
    format: u32,
    rules: &'a str,
    generations: u64,
    fights: u64,
    milliseconds: u64,
    baseline: StoredGenome,
    finalists: Vec<StoredGenome>,
    population: Vec<StoredGenome>,
    profiles: IndexSet<&'a Profile>,
}

/// Its profiles are places in one list, since most have many owners.
#[derive(Serialize)]
struct StoredGenome {
    profiles: Vec<usize>,
    #[serde(flatten)]
    settings: Settings,
}

fn stored<'a>(genome: &'a Genome, profiles: &mut IndexSet<&'a Profile>) -> StoredGenome {
    let places = genome.profiles.iter().map(|profile| profiles.insert_full(profile).0);
    StoredGenome { profiles: places.collect(), settings: genome.settings }
}

const KEYS: &[&str] =
    &["rules", "generations", "fights", "milliseconds", "baseline", "finalists", "population", "profiles"];

impl Run {
    /// Saves a checkpoint in place of the last.
    pub fn save(&self, checkpoint: &Checkpoint) -> Result<()> {
        let mut profiles = IndexSet::new();
        let stored = Stored {
            format: FORMAT,
            rules: RULES_SIGNATURE,
            generations: checkpoint.generations,
            fights: checkpoint.fights,
            milliseconds: checkpoint.elapsed.as_millis() as u64,
            baseline: stored(&checkpoint.baseline, &mut profiles),
            finalists: checkpoint.finalists.iter().map(|genome| stored(genome, &mut profiles)).collect(),
            population: checkpoint.population.iter().map(|genome| stored(genome, &mut profiles)).collect(),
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
        let texts = table.require("profiles")?.items();
        // A profile is read when it is first used, since only its locus knows whom it is aimed at.
        let profiles = vec![OnceCell::new(); texts.len()];
        let profile = |(place, locus): (Value<'_>, &Locus)| {
            let place = place.whole(0..=texts.len() as i64 - 1)? as usize;
            let read = || Profile::read_alone(texts[place], &glossary, locus.allegiance()).map(Arc::new);
            profiles[place].get_or_init(read).clone()
        };
        let genome = |value: Value<'_>| {
            let table = value.table(&["profiles", "skills", "scouting"])?;
            let places = table.require("profiles")?.items();
            if places.len() != pool.loci().len() {
                return Err(value.error("this genome does not fit the job's units", "undo any change to job.toml"));
            }
            let profiles = places.into_iter().zip(pool.loci()).map(profile).collect::<input::Result<_>>()?;
            Ok(Genome { profiles, settings: Settings::read(&table)? })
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
