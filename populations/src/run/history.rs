//! `history.csv`: a row for each generation.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek, SeekFrom};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize, Serializer};

use super::{HISTORY, Run};
use crate::job::GENERATIONS;

/// More bytes than two rows take.
const LONGEST_TAIL: u64 = 1024;

/// What one generation scored. Scores are mean margins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Generation {
    /// Its number, from 1.
    pub generation: u64,
    /// The fights played so far.
    pub fights: u64,
    /// The time spent so far.
    #[serde(serialize_with = "rounded")]
    pub seconds: f64,
    /// Its best candidate on the setups that all of them played, which luck flatters.
    #[serde(serialize_with = "rounded")]
    pub best: f64,
    /// Its median candidate on those.
    #[serde(serialize_with = "rounded")]
    pub median: f64,
    /// Likewise, its worst.
    #[serde(serialize_with = "rounded")]
    pub worst: f64,
    /// Its leader on the validation setups, which are the same in every generation.
    #[serde(serialize_with = "rounded")]
    pub validation: f64,
    /// The stock baseline on the validation setups.
    #[serde(serialize_with = "rounded")]
    pub baseline: f64,
    /// The chance that two of its parents differ in a gene. This and the next four are unknown in some early runs.
    #[serde(default, serialize_with = "coarse")]
    pub diversity: Option<f64>,
    /// The share of its parents' profiles that have several validators and sort them by Distance.
    #[serde(default, serialize_with = "coarse")]
    pub distance_share: Option<f64>,
    /// Likewise, by Hunter.
    #[serde(default, serialize_with = "coarse")]
    pub hunter_share: Option<f64>,
    /// Likewise, by Majority Profiling.
    #[serde(default, serialize_with = "coarse")]
    pub majority_share: Option<f64>,
    /// Likewise, by Linear Profiling.
    #[serde(default, serialize_with = "coarse")]
    pub linear_share: Option<f64>,
}

fn rounded<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{number:.5}"))
}

fn coarse<S: Serializer>(share: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    share.map(|share| (share * 1000.0).round() / 1000.0).serialize(serializer)
}

/// A history that is open for new rows.
pub struct History {
    writer: csv::Writer<File>,
    failure: String,
}

impl History {
    /// Adds a row, where other programs can read it at once.
    pub fn add(&mut self, row: &Generation) -> Result<()> {
        self.writer.serialize(row).and_then(|()| Ok(self.writer.flush()?)).with_context(|| self.failure.clone())
    }

    /// Makes sure that the rows so far would outlast a power cut.
    pub fn sync(&self) -> Result<()> {
        self.writer.get_ref().sync_data().with_context(|| self.failure.clone())
    }
}

impl Run {
    /// Opens the history after its first `generations` rows. Later rows are dropped: they will be played again.
    pub fn history_after(&self, generations: u64) -> Result<History> {
        let path = self.path.join(HISTORY);
        let failure = format!("cannot write `{}`", path.display());
        if generations > 0 && std::fs::exists(&path)? {
            self.widen_history(generations)?;
        }
        let open = || -> std::io::Result<_> {
            let mut file = File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
            let lines = if generations == 0 { 0 } else { generations + 1 };
            let mut reader = BufReader::new(&file);
            let (mut end, mut line) = (0, Vec::new());
            for _ in 0..lines {
                line.clear();
                // A file that was cut short ends in part of a row.
                if reader.read_until(b'\n', &mut line)? == 0 || !line.ends_with(b"\n") {
                    break;
                }
                end += line.len() as u64;
            }
            file.set_len(end)?;
            file.seek(SeekFrom::End(0))?;
            Ok(csv::WriterBuilder::new().has_headers(end == 0).from_writer(file))
        };
        Ok(History { writer: open().with_context(|| failure.clone())?, failure })
    }

    /// Gives a history from before the columns on diversity and sorts those columns, empty.
    fn widen_history(&self, generations: u64) -> Result<()> {
        let mut reader = csv::Reader::from_path(self.path.join(HISTORY))?;
        if reader.byte_headers().is_ok_and(|names| names.iter().next_back() == Some(b"baseline")) {
            let mut writer = csv::Writer::from_writer(Vec::new());
            for row in reader.deserialize::<Generation>().take(generations as usize).map_while(Result::ok) {
                writer.serialize(row)?;
            }
            self.write(HISTORY, writer.into_inner()?)?;
        }
        Ok(())
    }

    /// The history's last whole row. It reads only the end of the file, which another process may be adding to.
    pub fn last_generation(&self) -> Result<Option<Generation>> {
        let path = self.path.join(HISTORY);
        let read = || -> std::io::Result<_> {
            let mut file = File::open(&path)?;
            file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(LONGEST_TAIL)))?;
            std::io::read_to_string(file)
        };
        let tail = read().with_context(|| format!("cannot read `{}`", path.display()))?;
        let last = tail.rsplit('\n').nth(1).unwrap_or_default();
        Ok(csv::ReaderBuilder::new().has_headers(false).from_reader(last.as_bytes()).deserialize().flatten().next())
    }

    /// The generations that the history holds. After a crash its checkpoint may have fewer.
    pub fn generations_recorded(&self) -> Result<u64> {
        Ok(self.last_generation()?.map_or(0, |last| last.generation))
    }

    /// The history's rows, in order.
    pub fn history(&self) -> Result<impl Iterator<Item = Result<Generation>>> {
        let path = self.path.join(HISTORY);
        let failure = format!("cannot read `{}`", path.display());
        let reader = csv::Reader::from_path(&path).with_context(|| failure.clone())?;
        let checked = |row: csv::Result<Generation>| {
            let row = row?;
            ensure!(GENERATIONS.contains(&row.generation), "no run has a generation {}", row.generation);
            Ok(row)
        };
        Ok(reader.into_deserialize().map(move |row| checked(row).with_context(|| failure.clone())))
    }
}
