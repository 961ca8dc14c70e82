//! `report`, and the figures behind it. `tests/python` opens the pages in a browser.

use std::fs;

use serde_json::Value;

use crate::desk::{Desk, SMALL_JOB};

fn gain(figure: &Value) -> f64 {
    figure["gain"].as_f64().unwrap()
}

#[test]
fn the_study_finds_whom_the_vikings_should_shoot_and_who_pays_for_it() {
    let job = "scenarios = ['vikings-vs-brood-lords']\ngenerations = 12\npopulation = 48\nfights = 16
        validation_fights = 256\ntest_fights = 400";
    let desk = Desk::with(&[("job.toml", job)]);
    let run = desk.json("run job.toml --out run");
    let rows = |part: &str| run["study"][part]["rows"].as_array().unwrap();
    let vikings = rows("by_unit").iter().find(|row| row["name"] == "VikingFighter").unwrap();
    assert!(
        gain(&vikings["gains"][0]) == 0.0
            && vikings["gains"][10]["gain_ci95"][0].as_f64() > Some(0.0)
            && vikings["chosen"] == 10,
        "{vikings}"
    );
    let against_default = &rows("by_opponent")[0]["gains"];
    assert!((gain(&against_default[11]) - gain(&against_default[10]) - gain(&run["test"])).abs() < 0.05);
    assert_ne!(against_default, &rows("by_opponent")[3]["gains"]);
    let survival = run["study"]["survival"].as_array().unwrap();
    assert!(survival.iter().any(|row| row["side"] == "ours" && row["gain_ci95"][0].as_f64().unwrap() > 0.0));

    let page = desk.read("run/report.html");
    let answer = &page[..page.find("<svg").unwrap()];
    assert!(
        answer.contains("The champion beats the stock baseline.")
            && answer.contains(&format!("{:+.3}", gain(&run["test"])))
    );
    for name in ["fitness", "diversity", "sorts", "units", "opponents", "balance", "sturdiness"] {
        assert!(desk.read(&format!("run/{name}.svg")).contains(run["rules"].as_str().unwrap()));
        assert!(fs::read(desk.path(&format!("run/{name}.png"))).unwrap().starts_with(b"\x89PNG"));
    }
    fs::remove_file(desk.path("run/report.html")).unwrap();
    desk.run("report run");
    assert_eq!(desk.read("run/report.html"), page);
}

#[test]
fn a_history_without_the_later_columns_is_drawn_and_resumed_whole() {
    let desk = Desk::with(&[("job.toml", SMALL_JOB)]);
    desk.run("run job.toml --out run");
    let first_eight = |line: &str| line.split(',').take(8).collect::<Vec<_>>().join(",") + "\n";
    desk.write("run/history.csv", &desk.read("run/history.csv").lines().map(first_eight).collect::<String>());
    let mut summary = desk.read_json("run/summary.json");
    summary.as_object_mut().unwrap().remove("study");
    desk.write("run/summary.json", &summary.to_string());
    fs::remove_file(desk.path("run/stock.json")).unwrap();
    let earlier = desk.history_without_times("run");
    assert!(!desk.run("report run")[0].contains("diversity") && desk.json("status run")["generations"] == 4);

    desk.run("resume run --generations 6");
    let later = desk.history_without_times("run");
    assert!(earlier.iter().zip(&later).all(|(old, new)| new.starts_with(old) && new.len() == later[0].len()));
    assert!(later[4][7].is_empty() && later[5][7].parse::<f64>().unwrap() > 0.0 && later.len() == 7);
}

#[test]
fn a_long_history_makes_a_small_report() {
    let desk = Desk::with(&[("job.toml", SMALL_JOB)]);
    desk.run("run job.toml --out run");
    let (short, history) = (desk.read("run/report.html").len(), desk.read("run/history.csv"));
    let rows: Vec<_> = history.lines().map(|line| line.split_once(',').unwrap().1).collect();
    let long: String = (1..=20_000).map(|generation| format!("{generation},{}\n", rows[1 + generation % 4])).collect();
    desk.write("run/history.csv", &format!("generation,{}\n{long}20001,5", rows[0]));
    desk.run("report run");
    assert!(desk.read("run/report.html").len() < short + 200_000);
    assert!(
        desk.read("run/fitness.svg").contains("10k") && desk.read("run/report.html").contains("20,000 generations")
    );
}

#[test]
fn a_comparison_overlays_runs_and_overwrites_nothing() {
    let desk = Desk::with(&[
        ("job.toml", SMALL_JOB),
        ("other.toml", &SMALL_JOB.replace("3s5z", "3m")),
        ("mine-fitness.svg", ""),
    ]);
    for arguments in ["job.toml --out a", "job.toml --seed 2 --generations 1 --out b", "other.toml --out c"] {
        desk.run(&format!("run {arguments}"));
    }
    assert_eq!(desk.json("report a b")["files"][0], "comparison-1.html");
    assert_eq!(desk.json("report a c")["files"][0], "comparison-2.html");
    let is_warned = |number| desk.read(&format!("comparison-{number}.html")).contains("do not compare");
    assert!(!is_warned(1) && is_warned(2));
    assert!(
        desk.refusal("report a b --out mine.html").contains("mine-fitness.svg") && !desk.path("mine.html").exists()
    );
}
