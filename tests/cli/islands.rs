//! Islands in turn, and by hand in another order. Slurm is a stand-in here; `tests/slurm` runs a real one.

use crate::desk::{Desk, SMALL_JOB};

fn desk() -> Desk {
    Desk::with(&[("job.toml", &format!("{SMALL_JOB}\nislands = {{ count = 3, epoch = 2 }}"))])
}

#[test]
fn islands_end_alike_in_any_order_and_after_a_pause() {
    let desk = desk();
    let whole = desk.json("run job.toml --generations 7 --out whole");
    desk.run("run job.toml --generations 3 --out paused");
    desk.run("resume paused --generations 7");

    std::fs::create_dir(desk.path("by-hand")).unwrap();
    desk.write("by-hand/job.toml", &desk.read("whole/job.toml"));
    desk.write("by-hand/history.csv", "");
    for until in [2, 4, 6, 7] {
        // The third is played twice, as after a requeue.
        for number in [3, 1, 2, 3] {
            desk.run(&format!("island by-hand --number {number} --until {until}"));
        }
    }
    assert_eq!(desk.json("resume by-hand")["test"], whole["test"]);
    for run in ["paused", "by-hand"] {
        desk.assert_runs_alike(run, "whole");
    }
    assert_ne!(desk.history_without_times("whole/islands/1"), desk.history_without_times("whole/islands/2"));
}

#[test]
fn migrants_change_what_an_island_breeds() {
    let desk = desk();
    desk.write("apart.toml", &desk.read("job.toml").replace("epoch = 2", "epoch = 9"));
    let [joined, apart] = ["job", "apart"].map(|job| {
        desk.run(&format!("run {job}.toml --out {job}"));
        desk.history_without_times(&format!("{job}/islands/2"))
    });
    assert!(joined[..2] == apart[..2] && joined != apart);
}

#[test]
fn what_islands_cannot_do_is_refused() {
    let desk = desk();
    desk.run("run job.toml --out run");
    desk.write("plain.toml", SMALL_JOB);
    for (command, message) in [
        ("island run --number 4 --until 2", "has 3 islands"),
        ("island run --number 1 --until 3", "no epoch"),
        ("island run --number 1 --until 6", "no epoch"),
        ("resume run --generations 3", "already played 4"),
        ("run plain.toml --slurm", "has none"),
        ("run job.toml --slurm --time 1h", "cannot be a time"),
    ] {
        assert!(desk.refusal(command).contains(message), "{command}");
    }
}

/// It numbers its jobs from 1, and has in its queue whatever the file `queue` lists.
#[cfg(unix)]
fn install_stand_in_for_slurm(desk: &Desk) {
    use std::os::unix::fs::PermissionsExt;

    desk.write("last-id", "0\n");
    for (name, script) in [
        ("sbatch", "read -r id <last-id; echo $((id + 1)) >last-id; echo $((id + 1)) >>queue; echo $((id + 1))"),
        ("squeue", r#"while read -r id; do echo "$id"; done <queue"#),
    ] {
        desk.write(name, &format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(desk.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
}

#[cfg(unix)]
#[test]
fn a_run_in_slurms_queue_says_so_and_only_its_own_jobs_may_resume_it() {
    use assert_cmd::assert::OutputAssertExt;

    let desk = desk();
    install_stand_in_for_slurm(&desk);
    // With only the stand-in on the path, no real cluster can be reached.
    let command = |arguments| {
        let mut command = desk.command(arguments);
        command.arg("my run").env("PATH", desk.path("")).env_remove("SLURM_JOB_ID");
        command
    };
    let printed = |arguments| String::from_utf8(command(arguments).output().unwrap().stdout).unwrap();

    let submitted = printed("run job.toml --slurm --out");
    assert!(submitted.contains("jobs 1, 2, 3:") && submitted.contains("`evochamber status 'my run'`"), "{submitted}");
    assert!(printed("status").contains("is waiting in Slurm's queue"));
    assert!(printed("status --json").contains(r#""state": "queued""#));

    desk.write("queue", "2\n3\n77\n");
    for arguments in ["resume", "resume --slurm"] {
        let refusal = command(arguments).env("SLURM_JOB_ID", "77").assert().code(2).get_output().stderr.clone();
        assert!(String::from_utf8(refusal).unwrap().contains("wait for them, or `scancel 2 3`"));
    }
    command("resume --backend cpu").env("SLURM_JOB_ID", "3").assert().success();
    desk.write("queue", "");
    assert!(printed("status").contains("has ended"));
}
