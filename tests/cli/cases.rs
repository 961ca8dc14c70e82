//! The cases that the Control System was invented for, evolved from scratch.

use serde_json::Value;

use crate::desk::Desk;

fn evolve(scenario: &str) -> Desk {
    let job = format!(
        "scenarios = ['{scenario}']\ngenerations = 12\npopulation = 48\nfights = 16\nvalidation_fights = 256\ntest_fights = 500"
    );
    let desk = Desk::with(&[("job.toml", &job)]);
    desk.run("run job.toml --out run");
    assert_beats(&desk, scenario, "TargetClosest");
    desk
}

/// The champion's interval lies wholly above the other playbook's, on fights that the run never drew.
fn assert_beats(desk: &Desk, scenario: &str, other: &str) {
    let interval = |ours| desk.json(&format!("fight {scenario} --count 500 --ours {ours}"))["margin_ci95"].clone();
    let (champion, other) = (interval("run"), interval(other));
    assert!(champion[0].as_f64() > other[1].as_f64(), "{champion} {other}");
}

/// The types that one type of ours picks through one slot, at the first scan.
fn picked(desk: &Desk, arguments: &str, unit: &str, slot: &str) -> Vec<Value> {
    let explanation = desk.json(&format!("explain {arguments}"));
    let picks =
        explanation["picks"].as_array().unwrap().iter().filter(|pick| pick["type"] == unit && pick["slot"] == slot);
    let mut types: Vec<_> = picks.map(|pick| pick["target_type"].clone()).collect();
    types.dedup();
    types
}

#[test]
fn the_infestor_learns_to_pick_the_marines() {
    let desk = evolve("infestor-vs-thor");
    assert_eq!(picked(&desk, "infestor-vs-thor", "Infestor", "FungalGrowth"), ["Thor"]);
    assert_eq!(picked(&desk, "infestor-vs-thor --ours run", "Infestor", "FungalGrowth"), ["Marine"]);
    assert_eq!(desk.read_json("run/summary.json")["notes"]["Infestor"], "Only Fungal Growth.");
}

#[test]
fn the_vikings_learn_to_pick_the_brood_lords() {
    let desk = evolve("vikings-vs-brood-lords");
    assert_eq!(picked(&desk, "vikings-vs-brood-lords", "VikingFighter", "attack"), ["Corruptor"]);
    assert_eq!(picked(&desk, "vikings-vs-brood-lords --ours run", "VikingFighter", "attack"), ["BroodLord"]);
}

#[test]
fn colossi_hellions_phoenixes_and_queens_beat_picking_the_closest() {
    for scenario in ["colossus-vs-thor", "hellions-vs-ultralisk", "phoenix-lift", "queen-heal"] {
        evolve(scenario);
    }
}

#[test]
fn an_evolved_stim_policy_beats_always_and_never() {
    let desk = Desk::with(&[]);
    let champion = desk.json("run stim --generations 6 --out run")["champion"].clone();
    // Its profiles and its kiting are left out, so that only the stim policy differs.
    let settings: String = champion["skills"]["stim"]
        .as_object()
        .unwrap()
        .iter()
        .map(|(key, value)| format!("{key} = {value}\n"))
        .collect();
    desk.write("run/champion.toml", &format!("[skills.stim]\n{settings}"));
    assert_beats(&desk, "stim-waves", "always-stim");
    assert_beats(&desk, "stim-waves", "never-stim");
}
