//! `run`, `resume` and the run's folder.

use crate::desk::{Desk, SMALL_JOB};
use crate::vulkan;

#[test]
fn the_quick_start_ends_with_a_proven_champion_a_chart_and_presets() {
    let desk = Desk::with(&[]);
    let [result, progress] = desk.run("run");
    assert!(result.contains("The champion beats the stock baseline."), "{result}");
    assert!(
        progress.contains("100% gen 40") && progress.contains("fights/s") && !progress.contains('\u{1b}'),
        "{progress}"
    );

    let summary = desk.read_json("runs/quick-start-1/summary.json");
    assert!(summary["test"]["gain_ci95"][0].as_f64().unwrap() > 0.0);
    assert_eq!(summary["generations"], 40);
    assert_eq!(desk.read("runs/quick-start-1/history.csv").lines().count(), 41);
    assert!(desk.read("runs/quick-start-1/fitness.svg").contains("5000 test fights"));
    assert_eq!(desk.read("runs/quick-start-1/presets.json"), desk.run("export runs/quick-start-1 --format json")[0]);

    // The gain holds on fights that the run had no hand in.
    let margin = |ours| {
        desk.json(&format!("fight mixed-armies --count 3000 --seed 99 --ours {ours}"))["margin"].as_f64().unwrap()
    };
    let gain = margin("runs/quick-start-1") - margin("runs/quick-start-1/baseline.toml");
    assert!((gain - summary["test"]["gain"].as_f64().unwrap()).abs() < 0.02, "{gain}");
}

#[test]
fn the_same_job_and_seed_give_the_same_run_on_both_back_ends() {
    let Some(_) = vulkan::adapter() else { return };
    let desk = Desk::with(&[("job.toml", SMALL_JOB)]);
    let [cpu, gpu] =
        ["cpu", "gpu"].map(|backend| desk.json(&format!("run job.toml --backend {backend} --out {backend}")));
    assert_eq!(cpu["test"], gpu["test"]);
    desk.assert_runs_alike("cpu", "gpu");
}

#[test]
fn the_seed_changes_a_run_and_the_thread_count_does_not() {
    let desk = Desk::with(&[("job.toml", SMALL_JOB)]);
    desk.run("run job.toml");
    assert!(desk.command("run job.toml").env("RAYON_NUM_THREADS", "1").output().unwrap().status.success());
    desk.run("run job.toml --seed 18446744073709551615");
    let [first, single, reseeded] = [1, 2, 3].map(|number| desk.history_without_times(&format!("runs/job-{number}")));
    assert!(first == single && first != reseeded);
    assert_eq!(desk.json("resume runs/job-3")["seed"], u64::MAX);
}

#[test]
fn a_run_never_overwrites() {
    let desk = Desk::with(&[("job.toml", SMALL_JOB)]);
    desk.run("run job.toml --out mine");
    let champion = desk.read("mine/champion.toml");
    assert!(desk.refusal("run job.toml --seed 2 --out mine").contains("never overwrites"));
    assert!(desk.refusal("run job.toml --out job.toml").contains("a file is in the way"));
    assert_eq!((desk.read("mine/champion.toml"), desk.read("job.toml")), (champion, SMALL_JOB.to_owned()));
}

#[test]
fn a_resumed_run_needs_only_its_folder_and_ends_like_an_unbroken_one() {
    let desk = Desk::with(&[]);
    desk.run("init mine");
    let smaller =
        desk.read("mine/job.toml").replace("= 2048", "= 32").replace("= 5000", "= 32").replace("= 64", "= 12");
    desk.write("mine/job.toml", &smaller);
    let whole = desk.json("run mine/job.toml --generations 5 --out whole");
    desk.run("run mine/job.toml --generations 2 --out broken");
    std::fs::remove_dir_all(desk.path("mine")).unwrap();
    // A crash can leave rows that the checkpoint does not cover.
    desk.write("broken/history.csv", &(desk.read("broken/history.csv") + "3,99,0.5,0."));
    let resumed = desk.json("resume broken --generations 5");
    assert_eq!(
        [&whole["champion"], &whole["test"], &whole["fights"]],
        [&resumed["champion"], &resumed["test"], &resumed["fights"]]
    );
    assert_eq!(desk.history_without_times("whole"), desk.history_without_times("broken"));
    assert!(desk.refusal("resume broken --generations 2").contains("already played 5"));
    assert_eq!(desk.read("whole/job.toml"), desk.read("broken/job.toml"));
}

#[test]
fn a_time_budget_replaces_the_jobs_generations() {
    let desk = Desk::with(&[("job.toml", &SMALL_JOB.replace("generations = 4", "generations = 1000000"))]);
    assert_eq!(desk.json("run job.toml --time 1ns --out run")["generations"], 1);
    assert!(desk.read("run/job.toml").contains("time = \"1ns\""));
}

#[cfg(unix)]
#[test]
fn a_live_run_keeps_others_out_and_an_interrupt_ends_it_with_all_its_files() {
    use std::process::Stdio;
    use std::time::Duration;

    let desk = Desk::with(&[("job.toml", SMALL_JOB)]);
    let mut child =
        desk.command("run job.toml --time 5m --out run").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !desk.path("run/checkpoint.toml").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    let (refusal, status, export) = (desk.refusal("resume run"), desk.json("status run"), desk.run("export run"));
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert!(child.wait().unwrap().success());
    assert!(refusal.contains("another process") && export[0].contains("Stalker") && export[1].contains("so far"));
    assert_eq!([&status["state"], &desk.json("status run")["state"]], ["running", "ended"]);
    assert!(desk.read_json("run/summary.json")["seconds"].as_f64().unwrap() < 299.0);
    assert!(
        ["champion.toml", "presets.json", "fitness.svg", "checkpoint.toml"]
            .iter()
            .all(|name| desk.path("run").join(name).exists())
    );
}

#[test]
fn a_users_names_stay_text_in_every_file() {
    let name = "</svg><script>\"=1\" & Ωμέγα ../..";
    let job = format!(
        "name = '{name}'\n{}\n[[scenarios]]\ntheirs = [{{ unit = 'Marine', at = [9, 9] }}]
        ours = [{{ unit = 'Marine', at = [1, 1], name = '{name}' }}]",
        SMALL_JOB.replace("scenarios = ['3s5z']", "")
    );
    let desk = Desk::with(&[("job.toml", &job)]);
    let run = "runs/svg-script-1-Ωμέγα-1";
    assert_eq!(desk.json("run job.toml")["job"], name);
    assert!(!desk.read(&format!("{run}/fitness.svg")).contains("<script>"));
    assert_eq!(desk.read_json(&format!("{run}/presets.json"))["defaults"][0]["spawner"], name);
    assert_eq!(desk.json(&format!("resume {run}"))["job"], name);
}

#[test]
fn a_scouting_run_draws_its_heatmap_exports_its_weights_and_explains_itself() {
    let job = "scenarios = ['recon']\nevolve = ['scouting']\ngenerations = 4\npopulation = 16\nfights = 3
        validation_fights = 16\ntest_fights = 32";
    let desk = Desk::with(&[("job.toml", job)]);
    let run = desk.json("run job.toml --out run --backend cpu");
    assert!(run["test"]["gain_ci95"][0].as_f64().unwrap() > 0.0, "{run}");
    assert!(run["test"]["baseline"].as_str().unwrap().ends_with(" scouting"));
    assert_eq!(desk.read_json("run/presets.json")["scouting"], run["champion"]["scouting"]);
    assert_eq!(desk.json("resume run --backend cpu")["champion"], run["champion"]);
    assert!(desk.read("run/scouting.svg").matches("<polyline").count() > 10);
    let [explained, _] = desk.run("explain recon --at 400");
    assert!(explained.contains("last seen at") && explained.contains("no ground scouts: Ground To Ground is"));
}

#[test]
fn evolved_weights_find_every_base_sooner_on_a_map_that_the_search_never_played() {
    let desk = Desk::with(&[]);
    let weights = &desk.json("run search --generations 10")["champion"]["scouting"]["weights"];
    let weights: String =
        weights.as_object().unwrap().iter().map(|(key, value)| format!("{key} = {value}\n")).collect();
    desk.write("weights.toml", &format!("scouting.preset = '3-2-1'\n[scouting.weights]\n{weights}"));
    let seconds =
        |ours| desk.json(&format!("fight search --count 400 --ours {ours}"))["search_seconds"].as_f64().unwrap();
    assert!(seconds("weights.toml") <= 0.7 * seconds("3-2-1"));
}
