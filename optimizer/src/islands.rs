//! Islands: searches that swap their best between epochs, through the run's folder, and end as one.
//!
//! An island's epoch depends only on what the last epoch left there, so islands can run in any order, anywhere, and again.

use std::time::Duration;

use anyhow::{Context, Result};
use populations::job::Islands;
use populations::run::{Checkpoint, Generation, Run};

use crate::driver::{Driver, Event, Leg};
use crate::search::assured_gain;

impl Driver<'_, '_> {
    /// Plays the islands in turn, until the budget is spent or the observer wants to stop.
    pub(crate) fn play_islands(&mut self, run: &Run) -> Result<()> {
        let islands = run.islands()?;
        for end in run.epoch_ends()? {
            (0..islands.len()).try_for_each(|index| self.play_epoch(&islands, index, end))?;
            let elapsed = self.merge(run, &islands, end)?;
            if run.job().budget.share_spent(end, elapsed) >= 1.0 || self.wants_to_stop() {
                break;
            }
        }
        Ok(())
    }

    /// Plays one island up to the `end` of an epoch, unless it is past that.
    pub(crate) fn play_epoch(&mut self, islands: &[Run], index: usize, end: u64) -> Result<()> {
        let (island, pool, job) = (&islands[index], self.pool, self.job);
        let Islands { count, epoch, migrants } = job.islands.context("this run has no islands")?;
        let _lock = island.lock()?;
        // All start alike, so the first one's start spares the others choosing the baseline.
        let Leg { mut search, clock } = self.open(island, islands[0].snapshot(0, pool).ok(), false)?;
        if search.generations() == 0 {
            search.state.fights *= u64::from(index == 0);
            island.write_snapshot(&search.checkpoint(Duration::ZERO))?;
        }
        if search.generations() > end {
            return Ok(());
        }
        search.island = index as u64;
        let (neighbour, start) = (&islands[(index + islands.len() - 1) % islands.len()], (end - 1) / epoch * epoch);
        // The bar moves as if all islands were played at once.
        let share_spent = |generation: u64, elapsed: Duration| {
            let rounds = (index as u64 * (end - start) + generation.saturating_sub(start)) / count;
            job.budget.share_spent(start + rounds, elapsed * count as u32)
        };
        let mut leg = Leg { search, clock };
        self.play(island, &mut leg, share_spent, |search, _, _| {
            let generations = search.generations();
            if generations < end && generations > 0 && generations.is_multiple_of(epoch) {
                return Ok(Some(
                    neighbour.snapshot(generations, pool)?.population.into_iter().take(migrants).collect(),
                ));
            }
            Ok((generations < end).then(Vec::new))
        })?;
        island.write_snapshot(&leg.search.checkpoint(leg.clock.elapsed()))
    }

    /// Gives the run itself a history and a checkpoint that hold the best of all islands after an epoch. Returns their time.
    pub(crate) fn merge(&mut self, run: &Run, islands: &[Run], end: u64) -> Result<Duration> {
        let mut states = islands.iter().map(|island| island.snapshot(end, self.pool)).collect::<Result<Vec<_>, _>>()?;
        states.sort_by(|one, other| assured_gain(&other.finalists[0]).total_cmp(&assured_gain(&one.finalists[0])));
        let mut finalists: Vec<_> = states.iter().flat_map(|state| state.finalists.clone()).collect();
        finalists.sort_by(|one, other| assured_gain(other).total_cmp(&assured_gain(one)));
        let merged = Checkpoint {
            fights: states.iter().map(|state| state.fights).sum(),
            elapsed: states.iter().map(|state| state.elapsed).sum(),
            restarts: states.iter().map(|state| state.restarts).sum(),
            population: states.iter().map(|state| state.population[0].clone()).collect(),
            finalists,
            ..states.swap_remove(0)
        };
        merge_histories(run, islands, end)?;
        islands[0].stock_margins()?.map(|margins| run.write_stock_margins(&margins)).transpose()?;
        run.write_leader(&self.pool.playbook(crate::search::leader(&merged, self.pool)))?;
        run.save(&merged)?;
        self.notify(Event::Saved)?;
        Ok(merged.elapsed)
    }
}

/// Each generation's row is that of the island with the best leader, with the fights and the time of all.
fn merge_histories(run: &Run, islands: &[Run], end: u64) -> Result<()> {
    let merged = run.last_generation()?.map_or(0, |last| last.generation).min(end);
    let mut history = run.history_after(merged)?;
    let mut readers =
        islands.iter().map(|island| Ok(island.history()?.skip(merged as usize))).collect::<Result<Vec<_>>>()?;
    for _ in merged..end {
        let rows = readers
            .iter_mut()
            .map(|rows| rows.next().context("an island's history is cut short")?)
            .collect::<Result<Vec<_>>>()?;
        let best =
            rows.iter().max_by(|one, other| one.validation.total_cmp(&other.validation)).expect("there are islands");
        let (fights, seconds) = (rows.iter().map(|row| row.fights).sum(), rows.iter().map(|row| row.seconds).sum());
        history.add(&Generation { fights, seconds, ..*best })?;
    }
    history.sync()
}
