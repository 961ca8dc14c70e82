//! `checkpoint.toml`: all that a search needs to go on. Its first line is a checksum of the rest.

use std::cell::OnceCell;
use std::fs;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use indexmap::IndexSet;
use serde::Serialize;
use sim_kernel::control::{BuildTable, Profile, Settings};
use sim_kernel::input::{self, FORMAT, InputError, Source, Table, Value};

use super::{Finalist, Record, Run, files};
use crate::job::GENERATIONS;
use crate::{GenePool, Genome, Locus};

pub(super) const CHECKPOINT: &str = "checkpoint.toml";
const PREVIOUS: &str = "checkpoint-previous.toml";

/// A search between two generations.
#[derive(Clone, Debug, PartialEq)]
pub struct Checkpoint {
    /// The signature of the rules under which its finalists were scored.
    pub rules: String,
    /// The generations played.
    pub generations: u64,
    /// The fights played.
    pub fights: u64,
    /// The time spent.
    pub elapsed: Duration,
    /// The times that the search has started afresh, and the generations played when it last did.
    pub restarts: u64,
    /// See `restarts`.
    pub restarted_at: u64,
    /// Each locus's best stock preset.
    pub baseline: Genome,
    /// The best leaders of past generations.
    pub finalists: Vec<Finalist>,
    /// In a league: the past leaders that it plays against, the oldest first.
    pub hall_of_fame: Vec<Genome>,
    /// The parents of the next generation, the best first.
    pub population: Vec<Genome>,
}

/// The checkpoint that a run goes on from.
pub struct Recovered {
    /// The newest that is whole.
    pub checkpoint: Checkpoint,
    /// What was wrong with a newer one.
    pub damage: Option<InputError>,
}

#[derive(Serialize)]
struct Stored<'a> {
    format: u32,
    rules: &'a str,
    generations: u64,
    fights: u64,
    milliseconds: u64,
    restarts: u64,
    restarted_at: u64,
    baseline: StoredGenome,
    finalists: Vec<StoredGenome>,
    hall_of_fame: Vec<StoredGenome>,
    population: Vec<StoredGenome>,
    profiles: IndexSet<&'a Profile>,
}

/// Its profiles are places in one list, since most have many owners.
#[derive(Serialize)]
struct StoredGenome {
    profiles: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<Record>,
    #[serde(flatten)]
    settings: Settings,
    #[serde(skip_serializing_if = "Option::is_none")]
    build: Option<Arc<BuildTable>>,
}

fn stored<'a>(genome: &'a Genome, profiles: &mut IndexSet<&'a Profile>) -> StoredGenome {
    let places = genome.profiles.iter().map(|profile| profiles.insert_full(profile).0);
    StoredGenome { profiles: places.collect(), record: None, settings: genome.settings, build: genome.build.clone() }
}

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "checksum", "rules", "generations", "fights", "milliseconds", "restarts", "restarted_at", "baseline", "finalists",
    "hall_of_fame", "population", "profiles",
];
const GENOME_KEYS: &[&str] = &["profiles", "skills", "scouting", "build", "record"];

/// The line that heads a file with these contents. Line endings do not count, since copying can change them.
fn checksum_line(contents: &str) -> String {
    let mut checksum = crc32fast::Hasher::new();
    contents.lines().for_each(|line| checksum.update(line.as_bytes()));
    format!("checksum = \"{:08x}\"", checksum.finalize())
}

/// 0 if it is left out.
fn count(table: &Table<'_>, key: &str, most: u64) -> input::Result<u64> {
    Ok(table.read(key, |count| count.whole(0..=most))?.unwrap_or(0))
}

impl Checkpoint {
    pub(super) fn to_text(&self) -> Result<String> {
        let mut profiles = IndexSet::new();
        let stored = Stored {
            format: FORMAT,
            rules: &self.rules,
            generations: self.generations,
            fights: self.fights,
            milliseconds: self.elapsed.as_millis() as u64,
            restarts: self.restarts,
            restarted_at: self.restarted_at,
            baseline: stored(&self.baseline, &mut profiles),
            finalists: self
                .finalists
                .iter()
                .map(|Finalist { genome, record }| StoredGenome {
                    record: Some(*record),
                    ..stored(genome, &mut profiles)
                })
                .collect(),
            hall_of_fame: self.hall_of_fame.iter().map(|genome| stored(genome, &mut profiles)).collect(),
            population: self.population.iter().map(|genome| stored(genome, &mut profiles)).collect(),
            profiles,
        };
        let contents = toml::to_string(&stored)?;
        Ok(format!("{}\n{contents}", checksum_line(&contents)))
    }
}

impl Run {
    /// Saves a checkpoint, and keeps the last as the previous one.
    pub fn save(&self, checkpoint: &Checkpoint) -> Result<()> {
        files::replace(&self.path.join(CHECKPOINT), checkpoint.to_text()?.as_bytes(), Some(&self.path.join(PREVIOUS)))
    }

    /// The newest checkpoint that is whole, if the run got as far as one.
    pub fn checkpoint(&self, pool: &GenePool) -> input::Result<Option<Recovered>> {
        let read = |name| self.path.join(name).exists().then(|| self.open_checkpoint(name, pool));
        let damage = match read(CHECKPOINT) {
            Some(Ok(checkpoint)) => return Ok(Some(Recovered { checkpoint, damage: None })),
            newest => newest.and_then(Result::err),
        };
        match (read(PREVIOUS), damage) {
            (Some(Ok(checkpoint)), damage) => Ok(Some(Recovered { checkpoint, damage })),
            (_, Some(error)) | (Some(Err(error)), None) => Err(error
                .also("no checkpoint here is whole; without them `resume` plays the same run again from its start")),
            (None, None) => Ok(None),
        }
    }

    /// Moves a damaged checkpoint aside, so that it does not take the place of the good one before it.
    pub fn set_damaged_checkpoint_aside(&self) -> Result<()> {
        let path = self.path.join(CHECKPOINT);
        fs::rename(&path, path.with_added_extension("damaged"))
            .with_context(|| format!("cannot move `{}`", path.display()))
    }

    pub(super) fn open_checkpoint(&self, name: &str, pool: &GenePool) -> input::Result<Checkpoint> {
        let path = self.path.join(name);
        let source = Source::open_stored(&path)?;
        let (first, rest) = source.contents().split_once('\n').unwrap_or_default();
        if first.starts_with("checksum") && first.trim_end() != checksum_line(rest) {
            return Err(InputError::new("the file is cut short or changed: its checksum is wrong").at(path.display()));
        }
        source.read(|document| self.read_checkpoint(document, pool))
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
            let table = value.table(GENOME_KEYS)?;
            let places = table.require("profiles")?.items();
            if places.len() != pool.loci().len() {
                return Err(value.error("this genome does not fit the job's units", "undo any change to job.toml"));
            }
            let profiles = places.into_iter().zip(pool.loci()).map(profile).collect::<input::Result<_>>()?;
            let build = table.read("build", |build| BuildTable::read(build, &glossary).map(Arc::new))?;
            Ok(Genome { profiles, settings: Settings::read(&table)?, build })
        };
        let finalist = |value: Value<'_>| {
            Ok(Finalist {
                genome: genome(value)?,
                record: value.table(GENOME_KEYS)?.read("record", Record::read)?.unwrap_or_default(),
            })
        };
        // The search multiplies generations by the fights in each.
        let generations = |key| count(&table, key, *GENERATIONS.end());
        let total = |key| count(&table, key, u64::MAX >> 1);
        Ok(Checkpoint {
            rules: table.require("rules")?.name()?,
            generations: generations("generations")?,
            fights: total("fights")?,
            elapsed: Duration::from_millis(total("milliseconds")?),
            restarts: generations("restarts")?,
            restarted_at: generations("restarted_at")?,
            hall_of_fame: table.read("hall_of_fame", |list| list.list(usize::MAX, genome))?.unwrap_or_default(),
            baseline: genome(table.require("baseline")?)?,
            finalists: table.require("finalists")?.list(usize::MAX, finalist)?,
            population: table.require("population")?.filled_list(usize::MAX, genome)?,
        })
    }
}
