//! Running a search within its budget, and keeping its folder up to date. Only this file reads the clock.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use anyhow::Result;
use populations::run::{Generation, Run, Summary};
use populations::{GenePool, Provenance};
use sim_kernel::Backend;
use sim_kernel::bench::RULES_SIGNATURE;
use sim_kernel::input::FORMAT;

use crate::{Evaluator, Search, Simulator};

/// The most work that a crash can cost, besides the generation in progress.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(5);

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
    },
    /// A generation has been played.
    Generation {
        /// What it scored.
        row: &'a Generation,
        /// The best validation margin so far.
        best: f64,
        /// The share of the budget that is gone.
        share_spent: f64,
        /// The speed since this process took the run up.
        fights_per_second: f64,
    },
    /// The checkpoint and the history are on disk, up to this generation.
    Saved(u64),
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
pub fn run(run: &Run, backend: &mut Backend, observer: &mut impl Observer) -> Result<Summary> {
    let (job, began) = (run.job(), Instant::now());
    let pool = GenePool::new(job);
    let observer = RefCell::new(observer);
    let mut simulator = Simulator::new(job, &pool, backend).reporting_to(|fights| observer.borrow_mut().count(fights));
    let saved = run.checkpoint(&pool)?;
    let earlier = saved.as_ref().map_or(Duration::ZERO, |saved| saved.elapsed);
    let elapsed = || earlier + began.elapsed();
    let mut history = run.history_after(saved.as_ref().map_or(0, |saved| saved.generations))?;
    let mut search = match saved {
        Some(saved) => {
            let rules_changed = saved.rules != RULES_SIGNATURE;
            observer.borrow_mut().notify(Event::Resumed { generations: saved.generations, rules_changed })?;
            Search::resume(job, &pool, saved, &mut simulator)?
        }
        None => {
            observer.borrow_mut().notify(Event::ChoosingBaseline)?;
            Search::start(job, &pool, &mut simulator)?
        }
    };

    let mut last_saved = Instant::now();
    let mut is_over = search.generations() > 0 && job.budget.share_spent(search.generations(), earlier) >= 1.0;
    while !is_over {
        let row = search.step(&mut simulator)?;
        let now = elapsed();
        let row = Generation { seconds: now.as_secs_f64(), ..row };
        history.add(&row)?;
        let share_spent = job.budget.share_spent(row.generation, now);
        let best = search.best_margin().unwrap_or(row.validation);
        let fights_per_second = simulator.fights() as f64 / began.elapsed().as_secs_f64();
        observer.borrow_mut().notify(Event::Generation { row: &row, best, share_spent, fights_per_second })?;
        is_over = share_spent >= 1.0 || observer.borrow().wants_to_stop();
        if is_over || last_saved.elapsed() >= CHECKPOINT_INTERVAL {
            history.sync()?;
            run.save(&search.checkpoint(elapsed()))?;
            observer.borrow_mut().notify(Event::Saved(row.generation))?;
            last_saved = Instant::now();
        }
    }

    observer.borrow_mut().notify(Event::Concluding)?;
    let verdict = search.conclude(&mut simulator)?;
    let summary = Summary {
        format: FORMAT,
        job: job.name.clone(),
        seed: job.seed,
        generations: search.generations(),
        fights: verdict.fights,
        seconds: elapsed().as_secs_f64(),
        provenance: Provenance::new(run.rosters()),
        notes: job.notes(),
        test: verdict.test,
    };
    run.write_results(&verdict.champion, &verdict.baseline, &summary)?;
    Ok(summary)
}
