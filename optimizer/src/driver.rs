//! Running a search within its budget, and keeping its folder up to date. Only this file reads the clock.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use populations::run::{Generation, Recovered, Run, Summary};
use populations::{GenePool, Provenance};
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
///
/// If the GPU fails an audit, the fight is saved there instead.
pub fn run(run: &Run, backend: &mut Backend, observer: &mut impl Observer) -> Result<Summary> {
    drive(run, backend, &RefCell::new(observer)).or_else(|error| {
        let audit = error.downcast::<FailedAudit>()?;
        let (command, folder) = (audit.save(run)?, run.path().display());
        Err(anyhow!("{audit}\n  help: `--backend cpu` avoids it; in `{folder}`, `{command}` plays that fight again"))
    })
}

fn drive(run: &Run, backend: &mut Backend, observer: &RefCell<&mut impl Observer>) -> Result<Summary> {
    let (job, began) = (run.job(), Instant::now());
    let notify = |event: Event<'_>| observer.borrow_mut().notify(event);
    let pool = GenePool::new(job);
    let mut simulator = Simulator::new(job, &pool, backend).reporting_to(|fights| observer.borrow_mut().count(fights));
    let saved = run.checkpoint(&pool)?;
    let earlier = saved.as_ref().map_or(Duration::ZERO, |saved| saved.checkpoint.elapsed);
    let elapsed = || earlier + began.elapsed();
    let is_under_new_rules = saved.as_ref().is_none_or(|saved| saved.checkpoint.rules != RULES_SIGNATURE);
    let mut search = match saved {
        Some(Recovered { checkpoint, damage }) => {
            let (generations, rules_changed) = (checkpoint.generations, is_under_new_rules);
            notify(Event::Resumed { generations, rules_changed, damage: damage.as_ref() })?;
            if damage.is_some() {
                run.set_damaged_checkpoint_aside()?;
            }
            Search::resume(job, &pool, checkpoint, &mut simulator)?
        }
        None => {
            notify(Event::ChoosingBaseline)?;
            Search::start(job, &pool, &mut simulator)?
        }
    };
    if is_under_new_rules || !matches!(run.stock_margins(), Ok(Some(_))) {
        run.write_stock_margins(&search.stock_margins(&mut simulator)?)?;
    }
    let mut history = run.history_after(search.generations())?;
    let save =
        |search: &Search<'_>| run.write_leader(&search.leader()).and_then(|()| run.save(&search.checkpoint(elapsed())));
    if search.generations() == 0 {
        save(&search)?;
    }

    let (mut last_saved, mut adviser, mut recoveries) = (Instant::now(), Adviser::default(), 0);
    let mut is_over = search.generations() > 0 && job.budget.share_spent(search.generations(), earlier) >= 1.0;
    while !is_over {
        let step = search.step(&mut simulator)?;
        let now = elapsed();
        let row = Generation { seconds: now.as_secs_f64(), ..step.row };
        history.add(&row)?;
        let share_spent = job.budget.share_spent(row.generation, now);
        let fights_per_second = simulator.fights() as f64 / began.elapsed().as_secs_f64();
        notify(Event::Generation { row: &row, share_spent, fights_per_second })?;
        adviser.after(&step, &search).map(Event::Advice).map(notify).transpose()?;
        if std::mem::replace(&mut recoveries, simulator.recoveries()) < simulator.recoveries() {
            notify(Event::DeviceRecovered)?;
        }
        is_over = share_spent >= 1.0 || observer.borrow().wants_to_stop();
        if is_over || last_saved.elapsed() >= CHECKPOINT_INTERVAL.min(began.elapsed() / EARLY_CHECKPOINT_SHARE) {
            history.sync()?;
            save(&search)?;
            notify(Event::Saved(row.generation))?;
            last_saved = Instant::now();
        }
    }

    notify(Event::Concluding)?;
    let verdict = search.conclude(&mut simulator)?;
    let (menu, menu_report) = verdict.menu.unzip();
    let (result, before) = (menu.as_ref().unwrap_or(&verdict.champion), simulator.fights());
    let study = search.study(&mut simulator, [result, &verdict.baseline])?;
    let summary = Summary {
        format: FORMAT,
        job: job.name.clone(),
        seed: job.seed,
        generations: search.generations(),
        restarts: search.state.restarts,
        fights: verdict.fights + simulator.fights() - before,
        search_fights: verdict.search_fights,
        seconds: elapsed().as_secs_f64(),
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
