//! `run` and `resume`.

mod ending;

use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Error, Result, anyhow};
use clap::{Args, value_parser};
use keepawake::KeepAwake;
use optimizer::slurm::{self, Submission};
use populations::Job;
use populations::job::{Budget, ExportTarget, GENERATIONS, Islands, QUICK_START, parse_time};
use populations::run::{Run, Summary};
use sim_kernel::{Backend, InputError};

use crate::options::BackendOptions;
use crate::output::{Output, as_argument, say};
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

/// Where a run is played.
enum Venue {
    Here(Backend),
    Slurm(Submission),
}

impl Start {
    pub fn execute(self) -> Result<()> {
        let mut job = Job::load(&self.job)?;
        job.seed = self.seed.unwrap_or(job.seed);
        job.budget = self.options.budget().unwrap_or(job.budget);
        let venue = self.options.venue(job.islands, job.budget)?;
        let run = Run::create(self.out.as_deref(), job)?;
        self.options.search(&run, run.lock()?, venue)
    }
}

impl Resume {
    pub fn execute(self) -> Result<()> {
        let mut run = Run::open(&self.run)?;
        slurm::check_unqueued(&run)?;
        let lock = run.lock()?;
        let budget = self.options.budget();
        let venue = self.options.venue(run.job().islands, budget.unwrap_or(run.job().budget))?;
        if let Some(budget) = budget {
            run.set_budget(budget)?;
        }
        self.options.search(&run, lock, venue)
    }
}

impl RunOptions {
    fn budget(&self) -> Option<Budget> {
        Budget::of(self.generations, self.time)
    }

    /// This comes before any folder is made or changed, so that a refusal leaves nothing behind.
    fn venue(&self, islands: Option<Islands>, budget: Budget) -> Result<Venue> {
        Ok(if self.slurm {
            Venue::Slurm(Submission::new(islands, budget, self.sbatch.clone(), self.backend.as_arguments())?)
        } else {
            Venue::Here(self.backend.open()?)
        })
    }

    fn search(&self, run: &Run, lock: File, venue: Venue) -> Result<()> {
        let (job, folder) = (run.job(), run.path().display().to_string());
        say(format_args!("Running `{}` with seed {} in {folder}", job.name, job.seed));
        say_which_exports(job);
        say_what_is_simplified(job);
        match venue {
            Venue::Here(mut backend) => {
                let _awake = stay_awake();
                let summary = search_and_report(run, &mut backend).map_err(|error| with_way_on(error, run))?;
                self.output.show(&Ending { run: folder, summary, champion: run.champion()?, job })
            }
            Venue::Slurm(submission) => {
                // The last job takes it, and may start before `sbatch` returns.
                drop(lock);
                self.output.show(&Submitted { run: folder, jobs: submission.submit(run)? })
            }
        }
    }
}

/// The machine stays awake until this is dropped.
fn stay_awake() -> Option<KeepAwake> {
    let awake = keepawake::Builder::default().idle(true).app_name("Evochamber").reason("A run is in progress").create();
    if awake.is_err() {
        say("This machine cannot be asked to stay awake. If it sleeps, the run waits for it.");
    }
    awake.ok()
}

/// Bad input has a remedy of its own, and must keep its exit status.
fn with_way_on(error: Error, run: &Run) -> Error {
    if error.is::<InputError>() {
        return error;
    }
    let folder = as_argument(run.path());
    anyhow!("{error:#}\n  help: nothing that was saved is lost; `evochamber resume {folder}` carries on")
}

fn say_what_is_simplified(job: &Job) {
    let notes = job.notes();
    if notes.len() > NOTES_SHOWN {
        say(format_args!("{} units are simplified. `summary.json` will say how, as does `list --unit`.", notes.len()));
    } else {
        notes.iter().for_each(|(unit, note)| say(format_args!("Simplified: {unit}. {note}")));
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
