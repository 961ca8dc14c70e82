//! `run` and `resume`.

mod ending;

use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::{Args, value_parser};
use optimizer::slurm;
use populations::Job;
use populations::job::{Budget, ExportTarget, GENERATIONS, QUICK_START, parse_time};
use populations::run::{Run, Summary};
use sim_kernel::{Backend, InputError};

use crate::options::BackendOptions;
use crate::output::{Output, say};
use crate::progress::Progress;
use ending::{Ending, Submitted};

/// With more simplified units than this, only their number is given.
const NOTES_SHOWN: usize = 8;

#[derive(Args)]
pub struct Start {
    /// A job's file or built-in name
    #[arg(default_value = QUICK_START)]
    job: String,
    /// The folder to write, which must be new or empty [default: runs/JOB-N]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A seed in place of the job's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    options: RunOptions,
}

#[derive(Args)]
pub struct Resume {
    /// A run's folder
    run: PathBuf,
    #[command(flatten)]
    options: RunOptions,
}

#[derive(Args)]
struct RunOptions {
    /// Stop after this much time in all, such as 20m or 8h, in place of the job's budget
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Stop after this many generations in all, in place of the job's budget
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(GENERATIONS))]
    generations: Option<u64>,
    /// Submit the job's islands to Slurm and return, rather than play them here
    #[arg(long)]
    slurm: bool,
    /// An option for `sbatch`, such as --sbatch=--gres=gpu:1; repeat it for more
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true, requires = "slurm")]
    sbatch: Vec<String>,
    #[command(flatten)]
    backend: BackendOptions,
    #[command(flatten)]
    output: Output,
}

impl Start {
    pub fn execute(self) -> Result<()> {
        let mut job = Job::load(&self.job)?;
        job.seed = self.seed.unwrap_or(job.seed);
        job.budget = self.options.budget().unwrap_or(job.budget);
        let backend = self.options.backend_for(&job)?;
        let run = Run::create(self.out.as_deref(), job)?;
        self.options.search(&run, run.lock()?, backend)
    }
}

impl Resume {
    pub fn execute(self) -> Result<()> {
        let mut run = Run::open(&self.run)?;
        slurm::check_unqueued(&run)?;
        let lock = run.lock()?;
        let budget = self.options.budget().unwrap_or(run.job().budget);
        let backend = self.options.backend_for(&Job { budget, ..run.job().clone() })?;
        if let Some(budget) = self.options.budget() {
            run.set_budget(budget)?;
        }
        self.options.search(&run, lock, backend)
    }
}

impl RunOptions {
    fn budget(&self) -> Option<Budget> {
        Budget::of(self.generations, self.time)
    }

    /// None if Slurm is to play the job.
    fn backend_for(&self, job: &Job) -> Result<Option<Backend>> {
        if self.slurm { Ok(slurm::check(job).map(|()| None)?) } else { self.backend.open().map(Some) }
    }

    fn search(&self, run: &Run, lock: File, backend: Option<Backend>) -> Result<()> {
        say(format_args!("Running `{}` with seed {} in {}", run.job().name, run.job().seed, run.path().display()));
        say_which_exports(run.job());
        let notes = run.job().notes();
        if notes.len() > NOTES_SHOWN {
            say(format_args!(
                "{} units are simplified. `summary.json` will say how, as does `list --unit`.",
                notes.len()
            ));
        } else {
            notes.iter().for_each(|(unit, note)| say(format_args!("Simplified: {unit}. {note}")));
        }
        let Some(mut backend) = backend else {
            // The last job takes it, and may start before `sbatch` returns.
            drop(lock);
            let jobs = slurm::submit(run, &self.sbatch, &self.backend.as_arguments())?;
            return self.output.show(&Submitted { run: run.path().display().to_string(), jobs });
        };
        let awake =
            keepawake::Builder::default().idle(true).app_name("Evochamber").reason("A run is in progress").create();
        if awake.is_err() {
            say("This machine cannot be asked to stay awake. If it sleeps, the run waits for it.");
        }
        let summary = search_and_report(run, &mut backend).map_err(|error| {
            let advice =
                format!("nothing that was saved is lost; `evochamber resume {}` carries on", run.path().display());
            if error.is::<InputError>() { error } else { anyhow!("{error:#}\n  help: {advice}") }
        })?;
        self.output.show(&Ending {
            run: run.path().display().to_string(),
            summary,
            champion: run.champion()?,
            job: run.job(),
        })
    }
}

fn say_which_exports(job: &Job) {
    for part in job.left_out_of_start() {
        say(format_args!("The job's `target` cannot express {part}, so `start_from` is taken without it."));
    }
    let mut able = Vec::new();
    for target in ExportTarget::for_job(job) {
        match job.hindrance(target) {
            Some(reason) => say(format_args!("The {target} export may refuse the result: it cannot express {reason}.")),
            None => able.push(target.to_string()),
        }
    }
    say(format_args!("The result will export as: {}.", able.join(", ")));
}

fn search_and_report(run: &Run, backend: &mut Backend) -> Result<Summary> {
    let summary = optimizer::run(run, backend, &mut Progress::new(run)?.taking_interrupts()?)?;
    reports::write_report(run, reports::Pictures::SvgAndPng)?;
    Ok(summary)
}
