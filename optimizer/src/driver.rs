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
        let leg = if run.job().islands.is_some() {
            driver.play_islands(run)?;
            driver.open(run, None)?
        } else {
            driver.play_whole(run)?
        };
        driver.conclude(run, &leg)
    })
}

/// Does some work with a job's driver. A fight that fails an audit is saved in the run's folder.
pub(crate) fn drive<T>(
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
    /// Those that the observer has heard of.
    recoveries: u32,
}

/// A search, for as long as this process plays it.
pub(crate) struct Leg<'a> {
    pub search: Search<'a>,
    pub clock: Clock,
}

/// What a search does next.
pub(crate) enum Next {
    Generation { migrants: Vec<Genome> },
    End,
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
    pub fn open(&mut self, run: &Run, start: Option<Checkpoint>) -> Result<Leg<'a>> {
        let (job, pool, began) = (self.job, self.pool, Instant::now());
        let saved = run.checkpoint(pool)?.or(start.map(|checkpoint| Recovered { checkpoint, damage: None }));
        let earlier = saved.as_ref().map_or(Duration::ZERO, |saved| saved.checkpoint.elapsed);
        let rules_changed = saved.as_ref().is_some_and(|saved| saved.checkpoint.rules != RULES_SIGNATURE);
        let search = match saved {
            Some(Recovered { checkpoint, damage }) => {
                // Islands are taken up at every epoch, which is no news.
                if job.islands.is_none() || rules_changed || damage.is_some() {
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

    /// Plays a search without islands, for at least one generation in all, until its budget is spent or the observer
    /// wants to stop.
    fn play_whole(&mut self, run: &Run) -> Result<Leg<'a>> {
        let (mut leg, budget) = (self.open(run, None)?, self.job.budget);
        let share_spent = |generations, elapsed| budget.share_spent(generations, elapsed);
        self.play(run, &mut leg, share_spent, |search, elapsed, is_stopped| {
            let is_spent = search.generations() > 0 && share_spent(search.generations(), elapsed) >= 1.0;
            Ok(if is_spent || is_stopped { Next::End } else { Next::Generation { migrants: Vec::new() } })
        })?;
        Ok(leg)
    }

    /// Plays generations, and keeps a folder up to date. Before each, `decide` hears the time so far and whether
    /// the observer wants to stop.
    pub fn play(
        &mut self,
        run: &Run,
        Leg { search, clock }: &mut Leg<'_>,
        share_spent: impl Fn(u64, Duration) -> f64,
        decide: impl Fn(&Search<'_>, Duration, bool) -> Result<Next>,
    ) -> Result<()> {
        let mut history = run.history_after(search.generations())?;
        let save = |search: &Search<'_>| {
            run.write_leader(&search.leader()).and_then(|()| run.save(&search.checkpoint(clock.elapsed())))
        };
        if search.generations() == 0 {
            save(search)?;
        }
        let (mut last_saved, mut adviser) = (Instant::now(), Adviser::default());
        let mut next = decide(search, clock.earlier, false)?;
        while let Next::Generation { migrants } = next {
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
            if let Some(advice) = adviser.after(&step, search) {
                self.notify(Event::Advice(advice))?;
            }
            if self.simulator.recoveries() > self.recoveries {
                self.recoveries = self.simulator.recoveries();
                self.notify(Event::DeviceRecovered)?;
            }
            next = decide(search, now, self.wants_to_stop())?;
            let interval = CHECKPOINT_INTERVAL.min(self.began.elapsed() / EARLY_CHECKPOINT_SHARE);
            if matches!(next, Next::End) || last_saved.elapsed() >= interval {
                history.sync()?;
                save(search)?;
                // An island's progress reaches the run's own files only when its epoch is merged.
                if self.job.islands.is_none() {
                    self.notify(Event::Saved)?;
                }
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
