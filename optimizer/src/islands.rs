//! Islands: searches that swap their best between epochs, through the run's folder, and end as one.
//!
//! An island's epoch depends only on what the last epoch left there, so islands can run in any order, anywhere, and again.

use std::time::Duration;

use anyhow::{Context, Result};
use populations::job::Islands;
use populations::run::{Checkpoint, Generation, Run};
use sim_kernel::{Backend, InputError};

use crate::driver::{Driver, Event, Next, Observer, drive};
use crate::search::leader;

/// Plays one island, counted from 1, to the end of an epoch. The first also brings the run's own files up to the last epoch.
pub fn run_island(run: &Run, number: u64, end: u64, backend: &mut Backend, observer: &mut impl Observer) -> Result<()> {
    let (islands, index) = (run.islands()?, number as usize - 1);
    let Some(epoch) = run.job().islands.map(|islands| islands.epoch).filter(|_| index < islands.len()) else {
        return Err(InputError::new(format!("this run has {} islands", islands.len())).at("--number").into());
    };
    let (start, limit) = (epoch_start(end, epoch), run.job().budget.generations);
    if limit.is_some_and(|limit| end > limit) || !(end.is_multiple_of(epoch) || limit == Some(end)) {
        let error = InputError::new(format!("no epoch of this run ends at generation {end}"));
        let help = format!("give a multiple of {epoch} within the budget, or its end");
        return Err(error.help(help).at("--until").into());
    }
    drive(run, backend, observer, |driver| {
        // This only shows progress, so it gives way to whoever else is in the folder.
        if index == 0
            && start > run.generations_recorded()?
            && let Ok(_lock) = run.lock()
        {
            driver.merge(run, &islands, start)?;
        }
        driver.play_epoch(&islands, index, end)
    })
}

/// The generations before the epoch that ends at `end`. The budget may have cut that one short.
fn epoch_start(end: u64, epoch: u64) -> u64 {
    (end - 1) / epoch * epoch
}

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
    fn play_epoch(&mut self, islands: &[Run], index: usize, end: u64) -> Result<()> {
        let (island, pool, job) = (&islands[index], self.pool, self.job);
        let Islands { count, epoch, migrants } = job.islands.context("this run has no islands")?;
        let _lock = island.lock()?;
        // All start alike, so the first one's start spares the others choosing the baseline.
        let mut leg = self.open(island, islands[0].snapshot(0, pool).ok())?;
        let search = &mut leg.search;
        if search.generations() == 0 {
            // The baseline's fights count once in the run's total.
            if index > 0 {
                search.state.fights = 0;
            }
            island.write_snapshot(&search.checkpoint(Duration::ZERO))?;
        }
        if search.generations() > end {
            return Ok(());
        }
        search.island = index as u64;
        let (neighbour, start) = (&islands[(index + islands.len() - 1) % islands.len()], epoch_start(end, epoch));
        // The bar moves as if all islands were played at once.
        let share_spent = |generation: u64, elapsed: Duration| {
            let rounds = (index as u64 * (end - start) + generation.saturating_sub(start)) / count;
            job.budget.share_spent(start + rounds, elapsed * count as u32)
        };
        self.play(island, &mut leg, share_spent, |search, _, _| {
            Ok(match search.generations() {
                played if played >= end => Next::End,
                played if played > 0 && played.is_multiple_of(epoch) => {
                    let parents = neighbour.snapshot(played, pool)?.population;
                    Next::Generation { migrants: parents.into_iter().take(migrants).collect() }
                }
                _ => Next::Generation { migrants: Vec::new() },
            })
        })?;
        island.write_snapshot(&leg.search.checkpoint(leg.clock.elapsed()))
    }

    /// Gives the run itself a history and a checkpoint that hold the best of all islands after an epoch. Returns their time.
    fn merge(&mut self, run: &Run, islands: &[Run], end: u64) -> Result<Duration> {
        let mut states = islands.iter().map(|island| island.snapshot(end, self.pool)).collect::<Result<Vec<_>, _>>()?;
        states.sort_by(|one, other| other.finalists[0].assured_gain().total_cmp(&one.finalists[0].assured_gain()));
        let mut finalists: Vec<_> = states.iter().flat_map(|state| state.finalists.clone()).collect();
        finalists.sort_by(|one, other| other.assured_gain().total_cmp(&one.assured_gain()));
        let merged = Checkpoint {
            fights: states.iter().map(|state| state.fights).sum(),
            elapsed: states.iter().map(|state| state.elapsed).sum(),
            restarts: states.iter().map(|state| state.restarts).sum(),
            population: states.iter().map(|state| state.population[0].clone()).collect(),
            finalists,
            ..states.swap_remove(0)
        };
        merge_histories(run, islands, end)?;
        if let Some(margins) = islands[0].stock_margins()? {
            run.write_stock_margins(&margins)?;
        }
        run.write_leader(&self.pool.playbook(leader(&merged, self.pool)))?;
        run.save(&merged)?;
        self.notify(Event::Saved)?;
        Ok(merged.elapsed)
    }
}

/// Each generation's row is that of the island with the best leader, with the fights and the time of all.
fn merge_histories(run: &Run, islands: &[Run], end: u64) -> Result<()> {
    let merged = run.generations_recorded()?.min(end);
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
