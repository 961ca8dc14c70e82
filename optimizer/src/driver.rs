//! Running a search within its budget, and keeping its folder up to date. Only this file reads the clock.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use populations::run::{Checkpoint, Generation, Recovered, Run, Summary};
use populations::{GenePool, Genome, Job, Provenance};
use sim_kernel::bench::RULES_SIGNATURE;
use sim_kernel::input::FORMAT;
use sim_kernel::{Backend, InputError};

use crate::advice::Adviser;
use crate::audit::FailedAudit;
use crate::{Advice, Evaluator, Search, Simulator};

/// The most work that a crash can cost, besides the generation in progress.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(5);
/// Checkpoints come sooner at first, at this share of the time that the process has run.
const EARLY_CHECKPOINT_SHARE: u32 = 4;

/// A step of a run.
pub enum Event<'a> {
    /// The search is new, and is choosing each unit's best stock preset.
    ChoosingBaseline,
    /// The search goes on from a checkpoint.
    Resumed {
        /// The generations that it has played.
        generations: u64,
        /// Whether they were played under other rules.
        rules_changed: bool,
        /// What is wrong with the newest checkpoint, if this is the one before it.
        damage: Option<&'a InputError>,
    },
    /// A generation has been played.
    Generation {
        /// What it scored.
        row: &'a Generation,
        /// The share of the budget that is gone.
        share_spent: f64,
        /// The speed since this process took the run up.
        fights_per_second: f64,
    },
    /// The run looks unlikely to pay.
    Advice(Advice),
    /// The GPU was lost and reopened, and its batch played again.
    DeviceRecovered,
    /// The checkpoint and the history are on disk.
    Saved,
    /// The search has stopped, and is choosing and testing its champion.
    Concluding,
}

/// Whoever watches a run.
pub trait Observer {
    /// Hears of a step. An error ends the run.
    fn notify(&mut self, event: Event<'_>) -> Result<()>;

    /// Hears the total of this process's fights, as they are played.
    fn count(&mut self, fights: u64);

    /// Whether to stop after this generation, as if the budget were spent.
    fn wants_to_stop(&self) -> bool;
}

/// Starts or resumes the search in a run's folder, and ends by writing its champion and summary there.
///
/// If the GPU fails an audit, the fight is saved there instead.
pub fn run(run: &Run, backend: &mut Backend, observer: &mut impl Observer) -> Result<Summary> {
    drive(run, backend, observer, |driver| {
        if run.job().islands.is_some() {
            driver.play_islands(run)?;
        }
        let (mut leg, budget) = (driver.open(run, None, run.job().islands.is_none())?, run.job().budget);
        let is_spent = |search: &Search<'_>, elapsed| {
            search.generations() > 0 && budget.share_spent(search.generations(), elapsed) >= 1.0
        };
        if run.job().islands.is_none() {
            let goes_on = |search: &Search<'_>, elapsed, is_stopped: bool| {
                Ok((!is_spent(search, elapsed) && !is_stopped).then(Vec::new))
            };
            driver.play(run, &mut leg, |generation, elapsed| budget.share_spent(generation, elapsed), goes_on)?;
        }
        driver.conclude(run, &leg)
    })
}

/// Plays one island, counted from 1, to the end of an epoch. The first also brings the run's own files up to the last epoch.
pub fn run_island(run: &Run, number: u64, end: u64, backend: &mut Backend, observer: &mut impl Observer) -> Result<()> {
    let (islands, index) = (run.islands()?, number as usize - 1);
    let Some(epoch) = run.job().islands.map(|islands| islands.epoch).filter(|_| index < islands.len()) else {
        return Err(InputError::new(format!("this run has {} islands", islands.len())).at("--number").into());
    };
    let (start, limit) = ((end - 1) / epoch * epoch, run.job().budget.generations);
    if limit.is_some_and(|limit| end > limit) || !(end.is_multiple_of(epoch) || limit == Some(end)) {
        let error = InputError::new(format!("no epoch of this run ends at generation {end}"));
        return Err(error
            .help(format!("give a multiple of {epoch} within the budget, or its end"))
            .at("--until")
            .into());
    }
    drive(run, backend, observer, |driver| {
        let merged = run.last_generation()?.map_or(0, |last| last.generation);
        // This only shows progress, so it gives way to whoever else is in the folder.
        if index == 0
            && start > merged
            && let Ok(_lock) = run.lock()
        {
            driver.merge(run, &islands, start)?;
        }
        driver.play_epoch(&islands, index, end)
    })
}

fn drive<T>(
    run: &Run,
    backend: &mut Backend,
    observer: &mut dyn Observer,
    work: impl FnOnce(&mut Driver<'_, '_>) -> Result<T>,
) -> Result<T> {
    let (job, began, observer) = (run.job(), Instant::now(), &RefCell::new(observer));
    let pool = &GenePool::new(job);
    let simulator = Simulator::new(job, pool, backend).reporting_to(|fights| observer.borrow_mut().count(fights));
    work(&mut Driver { job, pool, simulator, observer, began, recoveries: 0 }).or_else(|error| {
        let audit = error.downcast::<FailedAudit>()?;
        let (command, folder) = (audit.save(run)?, run.path().display());
        Err(anyhow!("{audit}\n  help: `--backend cpu` avoids it; in `{folder}`, `{command}` plays that fight again"))
    })
}

/// All that one process needs to play a job's searches.
pub(crate) struct Driver<'a, 'o> {
    pub job: &'a Job,
    pub pool: &'a GenePool,
    simulator: Simulator<'a>,
    observer: &'a RefCell<&'o mut dyn Observer>,
    began: Instant,
    recoveries: u32,
}

/// A search, for as long as this process plays it.
pub(crate) struct Leg<'a> {
    pub search: Search<'a>,
    pub clock: Clock,
}

/// The time that a search has taken, in this process and before.
pub(crate) struct Clock {
    earlier: Duration,
    began: Instant,
}

impl Clock {
    pub fn elapsed(&self) -> Duration {
        self.earlier + self.began.elapsed()
    }
}

impl<'a> Driver<'a, '_> {
    pub fn notify(&self, event: Event<'_>) -> Result<()> {
        self.observer.borrow_mut().notify(event)
    }

    pub fn wants_to_stop(&self) -> bool {
        self.observer.borrow().wants_to_stop()
    }

    /// Takes up the search in a folder. Without a checkpoint there it begins at `start`, or else afresh.
    pub fn open(&mut self, run: &Run, start: Option<Checkpoint>, announces_resuming: bool) -> Result<Leg<'a>> {
        let (job, pool, began) = (self.job, self.pool, Instant::now());
        let saved = run.checkpoint(pool)?.or(start.map(|checkpoint| Recovered { checkpoint, damage: None }));
        let earlier = saved.as_ref().map_or(Duration::ZERO, |saved| saved.checkpoint.elapsed);
        let rules_changed = saved.as_ref().is_some_and(|saved| saved.checkpoint.rules != RULES_SIGNATURE);
        let search = match saved {
            Some(Recovered { checkpoint, damage }) => {
                if announces_resuming || rules_changed || damage.is_some() {
                    self.notify(Event::Resumed {
                        generations: checkpoint.generations,
                        rules_changed,
                        damage: damage.as_ref(),
                    })?;
                }
                if damage.is_some() {
                    run.set_damaged_checkpoint_aside()?;
                }
                Search::resume(job, pool, checkpoint, &mut self.simulator)?
            }
            None => {
                self.notify(Event::ChoosingBaseline)?;
                Search::start(job, pool, &mut self.simulator)?
            }
        };
        if rules_changed || !matches!(run.stock_margins(), Ok(Some(_))) {
            run.write_stock_margins(&search.stock_margins(&mut self.simulator)?)?;
        }
        Ok(Leg { search, clock: Clock { earlier, began } })
    }

    /// Plays generations, and keeps a folder up to date. Before each, `next` hears the time so far and whether the
    /// observer wants to stop, and gives the migrants that join, or none to end there.
    pub fn play(
        &mut self,
        run: &Run,
        Leg { search, clock }: &mut Leg<'_>,
        share_spent: impl Fn(u64, Duration) -> f64,
        next: impl Fn(&Search<'_>, Duration, bool) -> Result<Option<Vec<Genome>>>,
    ) -> Result<()> {
        let mut history = run.history_after(search.generations())?;
        let save = |search: &Search<'_>| {
            run.write_leader(&search.leader()).and_then(|()| run.save(&search.checkpoint(clock.elapsed())))
        };
        if search.generations() == 0 {
            save(search)?;
        }
        let (mut last_saved, mut adviser) = (Instant::now(), Adviser::default());
        let mut arrivals = next(search, clock.earlier, false)?;
        while let Some(migrants) = arrivals {
            search.welcome(migrants);
            let step = search.step(&mut self.simulator)?;
            let now = clock.elapsed();
            let row = Generation { seconds: now.as_secs_f64(), ..step.row };
            history.add(&row)?;
            let fights_per_second = self.simulator.fights() as f64 / self.began.elapsed().as_secs_f64();
            self.notify(Event::Generation {
                row: &row,
                share_spent: share_spent(row.generation, now),
                fights_per_second,
            })?;
            adviser.after(&step, search).map(|advice| self.notify(Event::Advice(advice))).transpose()?;
            if std::mem::replace(&mut self.recoveries, self.simulator.recoveries()) < self.recoveries {
                self.notify(Event::DeviceRecovered)?;
            }
            arrivals = next(search, now, self.wants_to_stop())?;
            if arrivals.is_none()
                || last_saved.elapsed() >= CHECKPOINT_INTERVAL.min(self.began.elapsed() / EARLY_CHECKPOINT_SHARE)
            {
                history.sync()?;
                save(search)?;
                // An island's progress reaches the run's own files only when its epoch is merged.
                self.job.islands.map_or_else(|| self.notify(Event::Saved), |_| Ok(()))?;
                last_saved = Instant::now();
            }
        }
        Ok(())
    }

    fn conclude(&mut self, run: &Run, Leg { search, clock }: &Leg<'_>) -> Result<Summary> {
        self.notify(Event::Concluding)?;
        let (job, simulator) = (self.job, &mut self.simulator);
        let verdict = search.conclude(simulator)?;
        let (menu, menu_report) = verdict.menu.unzip();
        let (result, before) = (menu.as_ref().unwrap_or(&verdict.champion), simulator.fights());
        let study = search.study(simulator, [result, &verdict.baseline])?;
        let summary = Summary {
            format: FORMAT,
            job: job.name.clone(),
            seed: job.seed,
            generations: search.generations(),
            restarts: search.state.restarts,
            fights: verdict.fights + simulator.fights() - before,
            search_fights: verdict.search_fights,
            seconds: clock.elapsed().as_secs_f64(),
            provenance: Provenance::new(run.rosters()),
            notes: job.notes(),
            test: verdict.test,
            sturdiness: verdict.sturdiness,
            menu: menu_report,
            study,
        };
        run.write_results([&verdict.champion, &verdict.baseline], menu.as_ref(), &summary)?;
        Ok(summary)
    }
}
