//! Runs that are killed, damaged, out of disk or under other rules.

use std::process::Stdio;
use std::time::Duration;

use rand::RngExt;
use sim_kernel::{Purpose, Seed};

use crate::desk::{Desk, SMALL_JOB};
use crate::vulkan;

#[test]
fn a_run_that_is_killed_twenty_times_ends_like_an_unbroken_one() {
    let job = "scenarios = ['3m']\nleague = true\npopulation = 8\nfights = 4\nvalidation_fights = 16\ntest_fights = 16";
    let desk = Desk::with(&[("job.toml", job)]);
    let backends = if vulkan::adapter().is_some() { ["cpu", "cpu", "gpu"] } else { ["cpu"; 3] };
    let mut rng = Seed(1, Purpose::Sampling).rng(0);
    let rows = || std::fs::read_to_string(desk.path("broken/history.csv")).map_or(0, |text| text.lines().count());
    for kill in 0..20 {
        let start = if kill == 0 { "run job.toml --out broken --generations 1000000" } else { "resume broken" };
        let mut command = desk.command(&format!("{start} --backend {}", backends[kill % 3]));
        command.env("RAYON_NUM_THREADS", (1 + kill % 4).to_string()).stderr(Stdio::null());
        let (before, mut child) = (rows(), command.spawn().unwrap());
        // Most kills wait until there is new work to lose. The others fall in the start-up.
        while kill % 5 < 4 && rows() <= before {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(2));
        }
        std::thread::sleep(Duration::from_millis(rng.random_range(0..200)));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert_eq!(desk.json("status broken")["state"], "stopped");
    let generations = rows() + 5;
    let [_, said] = desk.run(&format!("resume broken --generations {generations}"));
    assert!(!said.contains("after generation 0."), "{said}");
    desk.run(&format!("run job.toml --out whole --generations {generations}"));
    desk.assert_runs_alike("whole", "broken");
}

#[test]
fn a_damaged_checkpoint_falls_back_to_the_one_before() {
    let desk = Desk::with(&[("job.toml", SMALL_JOB)]);
    desk.run("run job.toml --out whole --generations 6");
    type Damage = fn(String) -> String;
    let damages: [Damage; 3] = [
        |text| text[..text.rfind("[[profiles]]").unwrap()].to_owned(),
        |_| String::new(),
        |text| text.replace("fights = ", "fights = 1"),
    ];
    for (damage, run) in damages.into_iter().zip(["cut", "empty", "changed"]) {
        desk.run(&format!("run job.toml --out {run}"));
        let path = format!("{run}/checkpoint.toml");
        desk.write(&path, &damage(desk.read(&path)));
        assert!(desk.run(&format!("resume {run} --generations 6"))[1].contains("Falling back"));
        desk.assert_runs_alike("whole", run);
    }
    let history = desk.read("changed/history.csv");
    desk.write("changed/history.csv", &history[..history.len() - 30]);
    assert_eq!(desk.json("resume changed --generations 8")["generations"], 8);
    ["checkpoint", "checkpoint-previous"]
        .iter()
        .for_each(|name| desk.write(&format!("cut/{name}.toml"), "checksum = 'x'\n"));
    assert!(desk.refusal("resume cut").contains("no checkpoint here is whole"));
}

/// A limit on the size of files makes writes fail as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_gives_a_clear_error_and_a_run_that_resumes() {
    let desk = Desk::with(&[("job.toml", SMALL_JOB)]);
    desk.run("run job.toml --out whole --generations 8");
    desk.run("run job.toml --out full --generations 4");
    desk.write("full/job.toml", &desk.read("whole/job.toml"));
    let script =
        format!("trap '' XFSZ; ulimit -f 2; exec '{}' resume full --backend cpu", env!("CARGO_BIN_EXE_evochamber"));
    let output = desk.program("sh").args(["-c", &script]).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        message.contains("cannot write `full/") && message.contains("`evochamber resume full` carries on"),
        "{message}"
    );
    desk.run("resume full");
    desk.assert_runs_alike("whole", "full");
}

#[test]
fn a_run_from_other_rules_says_so_and_still_exports() {
    let desk = Desk::with(&[("job.toml", SMALL_JOB)]);
    let rules = desk.json("run job.toml --out run")["rules"].as_str().unwrap().to_owned();
    desk.write("run/summary.json", &desk.read("run/summary.json").replace(&rules, "0123"));
    let checkpoint = desk.read("run/checkpoint.toml").replace(&rules, "0123");
    desk.write("run/checkpoint.toml", checkpoint.split_once('\n').unwrap().1);
    assert!(desk.run("status run")[0].contains("under the rules 0123"));
    assert_eq!(desk.json("export run")["rules"], "0123");
    std::fs::remove_file(desk.path("run/summary.json")).unwrap();
    assert_eq!(desk.json("status run")["rules"], "0123");
    assert!(desk.run("resume run --generations 6")[1].contains("The rules have changed"));
    assert_eq!(desk.json("export run")["rules"], rules);
}
