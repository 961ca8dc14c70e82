//! Leagues, menus, advice, starting from earlier work, and `evaluate`.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::desk::{Desk, SMALL_JOB};

/// A built-in job that `init` has copied, with fewer fights.
fn shrunk(job: &str, changes: &[(&str, &str)]) -> Desk {
    let desk = Desk::with(&[]);
    desk.run(&format!("init mine --job {job}"));
    let text = changes.iter().fold(desk.read("mine/job.toml"), |text, (old, new)| text.replace(old, new));
    desk.write("mine/job.toml", &text);
    desk
}

#[test]
fn the_roster_job_ends_in_a_menu_of_short_named_presets_with_a_default_for_each_unit() {
    let desk = shrunk("roster", &[("= 2048", "= 16"), ("= 40000", "= 64"), ("= 320", "= 8"), ("= 32", "= 8")]);
    let summary = desk.json("run mine/job.toml --generations 3 --out run");
    let export = desk.read_json("run/presets.json");
    assert_eq!(export, desk.json("export run"));
    let presets = export["presets"].as_array().unwrap();
    let names: HashSet<_> = presets.iter().map(|preset| preset["name"].as_str().unwrap()).collect();
    assert!((2..=8).contains(&presets.len()) && names.len() == presets.len());
    assert!(presets.iter().all(|preset| preset["validators"].as_array().unwrap().len() <= 3));
    assert_eq!(summary["menu"]["presets"].as_array().unwrap().len(), presets.len());
    let defaults = export["defaults"].as_array().unwrap();
    assert!(defaults.iter().filter(|default| default["slot"] == "attack").count() > 45);
    assert!(defaults.iter().all(|default| names.contains(default["preset"].as_str().unwrap())));
}

#[test]
fn a_league_plays_both_sides_and_is_tested_on_other_armies_and_opponents() {
    let desk = shrunk(
        "tug-of-war",
        &[("= 512", "= 16"), ("= 4000", "= 16"), ("= 48", "= 4"), ("= 32", "= 4"), ("= 200", "= 30")],
    );
    let summary = desk.json("run mine/job.toml --generations 1 --out run");
    assert!(["Marine", "Zergling"].iter().all(|unit| summary["champion"]["profiles"][unit].is_object()));
    let job = populations::Job::load(desk.path("run/job.toml").to_str().unwrap()).unwrap();
    assert_eq!([job.opponents.len(), job.test_opponents.len()], [7, 3]);
    assert!(job.test_opponents.iter().all(|opponent| !job.opponents.contains(opponent)));
    assert!(job.played_scenarios(true).iter().all(|scenario| !job.played_scenarios(false).contains(scenario)));
}

#[test]
fn a_run_says_early_when_it_is_unlikely_to_pay() {
    let duel =
        "[[scenarios]]\nours = [{ unit = 'Marine', at = [9, 16] }]\ntheirs = [{ unit = 'Marine', at = [23, 16] }]";
    let settings = "generations = 16\npopulation = 16\nfights = 32\nvalidation_fights = 32\ntest_fights = 16";
    let desk = Desk::with(&[
        ("duel.toml", &format!("{settings}\n{duel}")),
        ("brawl.toml", &format!("{settings}\nscenarios = ['5m_vs_6m']")),
    ]);
    let advice = |job| {
        let [_, said] = desk.run(&format!("run {job}"));
        ["Noise drowns", "Nothing has beaten"].map(|words| said.contains(words))
    };
    assert_eq!(advice("duel.toml"), [true, true]);
    assert!(!advice("brawl.toml")[0]);
}

#[test]
fn a_job_starts_from_an_earlier_run() {
    let kiter = "skills.kiting.distance = 5";
    let duel =
        "[[scenarios]]\nours = [{ unit = 'Stalker', at = [9, 16] }]\ntheirs = [{ unit = 'Zealot', at = [23, 16] }]";
    let job = |start| format!("start_from = ['{start}']\n{}\n{duel}", SMALL_JOB.replace("scenarios = ['3s5z']", ""));
    let desk = Desk::with(&[("kiter.toml", kiter), ("first.toml", &job("kiter.toml")), ("second.toml", &job("first"))]);
    desk.run("run first.toml --out first");
    assert_eq!(desk.json("run second.toml")["champion"]["skills"]["kiting"]["distance"], 5);
}

#[test]
fn evaluate_answers_each_line_and_scores_as_the_run_does() {
    let desk = Desk::with(&[("job.toml", SMALL_JOB)]);
    let run = desk.json("run job.toml --out run");
    let requests = [
        json!({ "playbook": run["champion"], "setups": "test", "id": "a" }).to_string(),
        "\r".to_owned(),
        json!({ "playbooks": ["run", "Target Weakest"], "fights": 7, "first": 9 }).to_string(),
        "{ not json".to_owned(),
        json!({ "playbook": { "profiles": { "Stalkr": {} } }, "id": 5 }).to_string(),
        json!({ "vocabulary": true }).to_string(),
    ];
    let mut command = assert_cmd::Command::from_std(desk.command("evaluate job.toml"));
    let output = command.write_stdin(requests.join("\n")).assert().code(2).get_output().stdout.clone();
    let answers: Vec<Value> = serde_json::Deserializer::from_slice(&output).into_iter().map(Result::unwrap).collect();
    assert_eq!((&answers[0]["margin"], &answers[0]["id"]), (&run["test"]["champion_score"]["margin"], &json!("a")));
    assert_eq!(answers[1]["scores"][1]["fights"], 7);
    assert!(answers[2]["error"].as_str().unwrap().starts_with("line 4: request:1:3: not the expected JSON"));
    assert!(answers[3]["error"].as_str().unwrap().contains("did you mean `Stalker`") && answers[3]["id"] == 5);
    assert!(answers[4]["profiles"][0]["words"]["validators"].as_array().unwrap().len() > 50);
}

#[test]
fn a_job_whose_test_could_show_nothing_is_refused() {
    let desk = Desk::with(&[("job.toml", "scenarios = ['3m']\ntest_scenarios = ['3s5z']")]);
    assert!(desk.refusal("run job.toml").contains("job.toml:2:18: none of the units that evolve"));
}
