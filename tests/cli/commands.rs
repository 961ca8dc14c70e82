//! The commands that answer at once.

use serde_json::json;

use crate::desk::Desk;
use crate::vulkan;

const SCENE: &str = "ours = [{ unit = 'Marine', at = [10, 16] }, { unit = 'Marine', at = [1, 1] }]
    theirs = [{ unit = 'Marauder', at = [13, 16] }, { unit = 'Zergling', at = [15, 16] }]";

#[test]
fn fight_scores_the_same_fights_for_the_same_seed() {
    let desk = Desk::with(&[]);
    let [first, again, other] =
        [1, 1, 2].map(|seed| desk.json(&format!("fight 10m_vs_11m --ours NoOverkill --count 300 --seed {seed}")));
    assert!(first["signature"] == again["signature"] && first["signature"] != other["signature"]);
    let number = |key: &str| first[key].as_f64().unwrap();
    assert_eq!([number("fights"), number("wins") + number("draws") + number("losses")], [300.0; 2]);
    assert!(
        first["margin_ci95"][0].as_f64().unwrap() < number("margin")
            && number("margin") < first["margin_ci95"][1].as_f64().unwrap()
    );
    // Marines are worth the same for each point of health.
    let by_health = (number("ours_health_left") - number("theirs_health_left")) / (11.0 * 45.0);
    assert!((by_health - number("margin")).abs() < 1e-4 && number("mean_ticks") > 100.0 && number("seconds") > 0.0);
    assert!(desk.run("fight 3m --count 10")[0].contains("Fights       10 of `3m`"));
}

#[test]
fn explain_gives_each_pick_with_its_candidates() {
    let desk = Desk::with(&[("scene.toml", SCENE)]);
    let picks = &desk.json("explain scene.toml --ours TargetLight")["picks"];
    assert_eq!((&picks[0]["unit"], &picks[0]["slot"]), (&json!(0), &json!("attack")));
    assert_eq!([&picks[0]["target"], &picks[1]["target"]], [&json!({"side": "theirs", "unit": 1}), &json!(null)]);
    assert_eq!([0, 1].map(|index| &picks[0]["candidates"][index]["passed"]), [&json!([0]), &json!([])]);
    assert!(desk.run("explain scene.toml --ours TargetLight")[0].contains("Marine 0 picks Zergling 1: the best match"));
    assert_eq!(desk.json("explain scene.toml --at 0.3")["tick"], 8);
}

#[test]
fn export_gives_a_preset_for_each_profile_and_a_default_for_each_unit() {
    let desk = Desk::with(&[]);
    desk.run("init .");
    desk.write("mine.toml", &desk.read("my-playbook.toml").replace("profiles.Marauder", "profiles.Spitter"));
    desk.run("export mine.toml --roster my-units.toml --format json --out map/presets.json");
    let export = desk.read_json("map/presets.json");
    assert_eq!(
        export["defaults"],
        json!([
            {"for": "unit", "unit": "Spitter", "game_id": "Hydralisk2", "slot": "attack", "preset": "Target Armored Wounded"},
            {"for": "default", "slot": "attack", "preset": "Target Weakest"},
        ])
    );
    assert_eq!(export["presets"][0]["scan_radius"], json!({"from": "range", "cells": 1}));
    assert_eq!(
        export["presets"][0]["validators"][1],
        json!({
            "sentence": "Enemy units with Current Health Less Than 50 Percent", "allegiance": "Enemy", "negated": false,
            "type": "value", "property": "Current Health", "operator": "Less Than", "value": 50, "percent": true,
        })
    );
    assert_eq!(
        (&export["rosters"][0]["name"], export["rules"].as_str()),
        (&json!("my-units"), Some(sim_kernel::bench::RULES_SIGNATURE))
    );
    assert!(desk.refusal("export TargetAir --out map/presets.json").contains("already exists"));
    assert_eq!(desk.read_json("map/presets.json"), export);
}

#[test]
fn init_writes_files_that_work_and_keeps_those_that_exist() {
    let desk = Desk::with(&[]);
    desk.run("init .");
    assert_eq!(desk.json("fight my-matchup.toml --theirs my-playbook.toml --count 5")["fights"], 5);
    assert_eq!(desk.json("list --roster my-units.toml --unit spitter")["weapons"][0]["bonus"]["Light"], 6);
    desk.write("job.toml", "mine");
    assert!(desk.refusal("init .").contains("already exists"));
    assert_eq!(desk.read("job.toml"), "mine");
}

#[test]
fn list_names_the_built_ins() {
    let desk = Desk::with(&[]);
    let listing = &desk.run("list")[0];
    assert!(["quick-start", "27m_vs_30m", "Target <50% Health", "Zergling"].iter().all(|name| listing.contains(name)));
    assert!(desk.run("list --unit marine")[0].contains("[units.Marine]\ngame_id = \"Marine\"\nhealth = 45"));
}

#[test]
fn bench_gives_speeds_and_the_signature() {
    let bench = Desk::with(&[]).json("bench 3m 3s5z --time 1ms --backend cpu");
    assert_eq!(bench["signature"], sim_kernel::bench::RULES_SIGNATURE);
    let number = |key: &str| bench["scenarios"][1][key].as_f64().unwrap();
    assert!((number("ticks_per_second") / number("fights_per_second") - number("mean_ticks")).abs() < 1e-6);
    assert_eq!(bench["scenarios"][1]["scenario"], "3s5z");
}

#[test]
fn devices_verify_and_fight_use_an_adapter() {
    let Some(adapter) = vulkan::adapter() else { return };
    let desk = Desk::with(&[]);
    assert_eq!(desk.json("devices")["adapters"][0]["name"], adapter.name);
    let verdict = desk.json("verify 3m --count 100");
    assert!(verdict["identical"] == true && verdict["fights"].as_u64().unwrap() >= 100);
    let [cpu, gpu] =
        ["--backend cpu", "--adapter 0"].map(|option| desk.json(&format!("fight 3m --count 200 {option}")));
    assert!(cpu["signature"] == gpu["signature"] && gpu["backend"].as_str().unwrap().contains(&adapter.name));
    assert!(desk.refusal("fight 3m --adapter nonesuch").contains("no adapter matches"));
}

#[test]
fn import_writes_a_roster_that_plays_and_says_what_changed() {
    let dump = r#"{"Unit": [{"name": "Overlord", "max_health": 250, "speed": 0.6445, "radius": 1, "minerals": 100, "is_flying": true}]}"#;
    let desk = Desk::with(&[("data.json", dump)]);
    let [report, _] = desk.run("import data.json --out new.toml --patch 9.9");
    assert!(report.contains("health: 200 -> 250") && report.contains("not in the dump"), "{report}");
    assert_eq!(desk.json("list --roster new.toml --unit Overlord")["health"], 250);
    assert_eq!(desk.json("fight 3m --roster new.toml --count 2")["fights"], 2);
    assert!(desk.refusal("import data.json --out new.toml").contains("already exists"));
    assert!(desk.refusal("import new.toml --out other.toml").contains("new.toml:1:"));
}

#[test]
fn bash_completes_a_command_and_a_value() {
    let desk = Desk::with(&[]);
    desk.write("complete.sh", &desk.run("completions bash")[0]);
    let script = r#"source complete.sh
        finish() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _evochamber "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"; }
        finish evochamber res; finish evochamber export --format gal"#;
    assert_eq!(desk.program("bash").args(["-c", script]).output().unwrap().stdout, b"resume\ngalaxy\n");
}
