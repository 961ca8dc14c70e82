//! Islands in turn, and by hand in another order. `tests/slurm` runs them on a real Slurm.

use crate::desk::{Desk, SMALL_JOB};
use crate::runs::history_without_times;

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
        assert_eq!(desk.read(&format!("{run}/champion.toml")), desk.read("whole/champion.toml"));
        assert_eq!(history_without_times(&desk, run), history_without_times(&desk, "whole"));
    }
    assert_ne!(history_without_times(&desk, "whole/islands/1"), history_without_times(&desk, "whole/islands/2"));
}

#[test]
fn migrants_change_what_an_island_breeds() {
    let desk = desk();
    desk.write("apart.toml", &desk.read("job.toml").replace("epoch = 2", "epoch = 9"));
    let [joined, apart] = ["job", "apart"].map(|job| {
        desk.run(&format!("run {job}.toml --out {job}"));
        history_without_times(&desk, &format!("{job}/islands/2"))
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
