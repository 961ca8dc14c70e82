//! The islands within a run's folder. Each has a history and checkpoints of its own, and leaves a copy of its
//! checkpoint at the end of each epoch for the others to read.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use sim_kernel::input;

use super::{Checkpoint, HISTORY, Run, create_folder, files};
use crate::GenePool;

fn snapshot_name(generations: u64) -> String {
    format!("after-{generations}.toml")
}

impl Run {
    pub(super) fn island_paths(&self) -> impl Iterator<Item = PathBuf> {
        (1..=self.job.islands.map_or(0, |islands| islands.count))
            .map(|number| self.path.join("islands").join(number.to_string()))
    }

    /// Its islands, in order. Their folders are made if they are not there.
    pub fn islands(&self) -> Result<Vec<Self>> {
        let open = |path: PathBuf| {
            create_folder(&path)?;
            let history = path.join(HISTORY);
            fs::File::options()
                .create(true)
                .append(true)
                .open(&history)
                .with_context(|| format!("cannot write `{}`", history.display()))?;
            Ok(Self { path, job: Arc::clone(&self.job) })
        };
        self.island_paths().map(open).collect()
    }

    /// The generation at which each epoch ends that is not yet behind all its islands.
    pub fn epoch_ends(&self) -> Result<impl Iterator<Item = u64> + use<>> {
        let played = self.islands()?.iter().map(Self::generations_recorded).collect::<Result<Vec<_>>>()?;
        let (slowest, limit) = (played.into_iter().min().unwrap_or(0), self.job.budget.generations);
        Ok(self.job.islands.into_iter().flat_map(move |islands| islands.epoch_ends(slowest, limit)))
    }

    /// Leaves an island's state for the others, and removes that of two epochs ago, which nobody can need any more.
    pub fn write_snapshot(&self, checkpoint: &Checkpoint) -> Result<()> {
        files::replace(&self.path.join(snapshot_name(checkpoint.generations)), checkpoint.to_text()?.as_bytes(), None)?;
        let epoch = self.job.islands.map_or(1, |islands| islands.epoch);
        let stale = checkpoint.generations.checked_sub(2 * epoch).filter(|&generations| generations > 0);
        stale.map_or(Ok(()), |generations| files::remove(&self.path.join(snapshot_name(generations))))
    }

    /// The state that an island left after some generations.
    pub fn snapshot(&self, generations: u64, pool: &GenePool) -> input::Result<Checkpoint> {
        self.open_checkpoint(&snapshot_name(generations), pool)
    }
}
