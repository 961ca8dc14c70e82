//! Handing a run's islands to Slurm: a job array for each epoch, each waiting for the last, and a job that ends the run.

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Context, Result, bail};
use populations::job::{Budget, Islands};
use populations::run::Run;
use sim_kernel::InputError;

const SCRIPT_NAME: &str = "slurm.sh";
/// All that varies comes as arguments, so no path or name is ever read by a shell.
const SCRIPT: &str = r#"#!/bin/sh
# Slurm runs this with an evochamber command as its arguments. A task of an array is one island.
exec "$@" ${SLURM_ARRAY_TASK_ID:+--number "$SLURM_ARRAY_TASK_ID"}
"#;
/// The ids of the latest submission, as `squeue --jobs` takes them.
const JOBS: &str = "slurm.jobs";
const SBATCH_OPTIONS: [&str; 5] =
    ["--parsable", "--requeue", "--kill-on-invalid-dep=yes", "--open-mode=append", "--job-name=evochamber"];
const MOST_EPOCHS: u64 = 1000;

/// The jobs of the run's latest submission that Slurm still has waiting or running.
pub(crate) fn queued(run: &Run) -> Vec<String> {
    let Ok(ids) = std::fs::read_to_string(run.path().join(JOBS)) else { return Vec::new() };
    // It fails for ids that Slurm has forgotten, and on a machine without Slurm.
    let listing = Command::new("squeue").args(["--noheader", "--format=%F", "--jobs", ids.trim()]).output();
    let listing = listing.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default();
    ids.trim().split(',').filter(|&id| listing.lines().any(|line| line == id)).map(str::to_owned).collect()
}

/// Refuses to work on a run that Slurm is still playing, unless this process is one of those jobs.
pub fn check_unqueued(run: &Run) -> Result<(), InputError> {
    let jobs = queued(run);
    if jobs.is_empty() || std::env::var("SLURM_JOB_ID").is_ok_and(|own| jobs.contains(&own)) {
        return Ok(());
    }
    let error = InputError::new(format!("Slurm still has jobs for `{}`", run.path().display()));
    Err(error.help(format!("wait for them, or `scancel {}`", jobs.join(" "))))
}

/// A way to submit a job that Slurm can play.
pub struct Submission {
    options: Vec<String>,
    arguments: Vec<String>,
}

impl Submission {
    /// Refuses islands and a budget that Slurm could not play. `options` go to `sbatch`, and `arguments` to each command.
    pub fn new(
        islands: Option<Islands>,
        budget: Budget,
        options: Vec<String>,
        arguments: Vec<String>,
    ) -> Result<Self, InputError> {
        let (message, help) = match (islands, budget.generations, budget.time) {
            (None, ..) => ("Slurm runs islands, and this job has none".to_owned(), "add `islands = 4` to it"),
            (_, None, _) | (.., Some(_)) => {
                ("every epoch is submitted at once, so the budget cannot be a time".to_owned(), "give `--generations`")
            }
            (Some(islands), Some(generations), None) if generations.div_ceil(islands.epoch) > MOST_EPOCHS => (
                format!("this is over the limit of {MOST_EPOCHS} epochs"),
                "raise `islands.epoch`, or lower `--generations`",
            ),
            _ => return Ok(Self { options, arguments }),
        };
        Err(InputError::new(message).help(help).at("--slurm"))
    }

    /// Submits the epochs that are left of a run with those islands and that budget. Returns the jobs' ids.
    pub fn submit(&self, run: &Run) -> Result<Vec<String>> {
        run.write(SCRIPT_NAME, SCRIPT)?;
        let (mut ids, islands) = (Vec::new(), run.islands()?.len());
        for end in run.epoch_ends()? {
            self.add_job(run, Some(islands), &["island", ".", &format!("--until={end}")], &mut ids)?;
        }
        self.add_job(run, None, &["resume", "."], &mut ids)?;
        Ok(ids)
    }

    /// Submits a command that waits for the last of `ids`, as an array if it has `tasks`, and adds its id.
    fn add_job(&self, run: &Run, tasks: Option<usize>, command: &[&str], ids: &mut Vec<String>) -> Result<()> {
        let folder = std::path::absolute(run.path())?;
        let mut chdir = OsString::from("--chdir=");
        chdir.push(&folder);
        let output = Command::new("sbatch")
            .args(SBATCH_OPTIONS)
            .args(&self.options)
            // Inherited from a task of the user's own array, it would make the last job an island.
            .env_remove("SLURM_ARRAY_TASK_ID")
            .arg(chdir)
            .args(tasks.map(|tasks| format!("--array=1-{tasks}")))
            .args(ids.last().map(|last| format!("--dependency=afterok:{last}")))
            .args([folder.join(SCRIPT_NAME), std::env::current_exe()?])
            .args(command)
            .args(&self.arguments)
            .output()
            .context("cannot start `sbatch`; without `--slurm` the islands run here, in turn")?;
        // A cluster's name may follow the id.
        let id = String::from_utf8_lossy(&output.stdout).trim().split(';').next().unwrap_or_default().to_owned();
        if !output.status.success() || id.is_empty() {
            let cancel = if ids.is_empty() { String::new() } else { format!("`scancel {}`, and ", ids.join(" ")) };
            bail!(
                "`sbatch` took no job: {}\n  help: {cancel}try again with `evochamber resume --slurm` on `{}`",
                String::from_utf8_lossy(&output.stderr).trim(),
                run.path().display()
            );
        }
        ids.push(id);
        run.write(JOBS, ids.join(",") + "\n")
    }
}
