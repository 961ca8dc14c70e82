//! Handing a run's islands to Slurm: a job array for each epoch, each waiting for the last, and a job that ends the run.

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Context, Result, bail};
use populations::run::Run;
use sim_kernel::InputError;

const SCRIPT_NAME: &str = "slurm.sh";
/// All that varies comes as arguments, so no path or name is ever read by a shell.
const SCRIPT: &str = r#"#!/bin/sh
# Slurm runs this with an evochamber command as its arguments. A task of an array is one island.
exec "$@" ${SLURM_ARRAY_TASK_ID:+--number "$SLURM_ARRAY_TASK_ID"}
"#;
const MOST_EPOCHS: u64 = 1000;

/// Refuses a job that Slurm could not play.
pub fn check(job: &populations::Job) -> Result<(), InputError> {
    let (message, help) = match (job.islands, job.budget.generations, job.budget.time) {
        (None, ..) => ("Slurm runs islands, and this job has none".to_owned(), "add `islands = 4` to it"),
        (_, None, _) | (.., Some(_)) => {
            ("every epoch is submitted at once, so the budget cannot be a time".to_owned(), "give `--generations`")
        }
        (Some(islands), Some(generations), None) if generations.div_ceil(islands.epoch) > MOST_EPOCHS => (
            format!("this is over the limit of {MOST_EPOCHS} epochs"),
            "raise `islands.epoch`, or lower `--generations`",
        ),
        _ => return Ok(()),
    };
    Err(InputError::new(message).help(help).at("--slurm"))
}

/// Submits the epochs that are left. `options` go to `sbatch`, and `arguments` to each command. Returns the jobs' ids.
pub fn submit(run: &Run, options: &[String], arguments: &[String]) -> Result<Vec<String>> {
    check(run.job())?;
    run.write(SCRIPT_NAME, SCRIPT)?;
    let (folder, program) = (std::path::absolute(run.path())?, std::env::current_exe()?);
    let array = format!("--array=1-{}", run.islands()?.len());
    let epochs = run
        .epoch_ends()?
        .map(|end| (Some(&array), vec!["island".to_owned(), ".".to_owned(), format!("--until={end}")]));
    let mut ids: Vec<String> = Vec::new();
    for (array, command) in epochs.chain([(None, vec!["resume".to_owned(), ".".to_owned()])]) {
        let mut chdir = OsString::from("--chdir=");
        chdir.push(&folder);
        let output = Command::new("sbatch")
            .args([
                "--parsable",
                "--requeue",
                "--kill-on-invalid-dep=yes",
                "--open-mode=append",
                "--job-name=evochamber",
            ])
            .args(options)
            .arg(chdir)
            .args(array)
            .args(ids.last().map(|last| format!("--dependency=afterok:{last}")))
            .args([&folder.join(SCRIPT_NAME), &program])
            .args(command.iter().chain(arguments))
            .output()
            .context("cannot start `sbatch`; without `--slurm` the islands run here, in turn")?;
        if !output.status.success() {
            let submitted = if ids.is_empty() { String::new() } else { format!("; {} were submitted", ids.join(", ")) };
            bail!("`sbatch` refused a job{submitted}: {}", String::from_utf8_lossy(&output.stderr).trim());
        }
        // A cluster's name may follow the id.
        ids.extend(String::from_utf8_lossy(&output.stdout).trim().split(';').next().map(str::to_owned));
    }
    Ok(ids)
}
