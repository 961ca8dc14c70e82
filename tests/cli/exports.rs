//! What each export refuses, a job's `target`, and reading JSON back. `tests/python` runs the exported code.

use crate::desk::{Desk, SMALL_JOB};

const PLAYBOOK: &str = "spawners = ['left']\nscan_period = 8\nskills.kiting.distance = 2\nscouting.weights.other = 0.1
    profiles.left.attack = { scan_radius = 'range - 0.5', sort = 'hunter', validators = ['Light', 'Crowd > 2'] }
    profiles.Queen.Transfusion = { validators = ['Current Health < Caster Current Health Percent'] }
    profiles.Marine.attack = { pick = 'lowest Current Vitality', scan_radius = 7.1, retarget = 'dead' }";

#[test]
fn a_json_export_plays_and_exports_like_its_playbook() {
    let desk = Desk::with(&[("mine.toml", PLAYBOOK)]);
    assert_eq!(desk.json("export mine.toml --out p.json")["files"], serde_json::json!(["p.json", "p.schema.json"]));
    let json = desk.read("p.json");
    desk.write("saved.JSON", &format!("\u{feff}{}", json.replace('\n', "\r\n")));
    assert_eq!(desk.run("export saved.JSON")[0], json);
    let signature = |ours| desk.json(&format!("fight 10m_vs_11m --count 50 --ours {ours}"))["signature"].clone();
    assert!(signature("p.json") == signature("mine.toml") && signature("p.json") != signature("GameDefault"));
}

#[test]
fn an_edited_json_export_keeps_its_names_or_says_where_it_is_wrong() {
    let desk = Desk::with(&[]);
    let [json, _] = desk.run("export Target<50%Health");
    desk.write("p.json", &json.replace("Target <50% Health", "Finish Them"));
    assert!(desk.run("export p.json --format galaxy")[0].contains("\"Finish Them\""));
    let line_of = |text| json.lines().position(|line| line.contains(text)).unwrap() + 1;
    for (old, new, message) in [
        ("\"value\": 50", "\"value\": 30", "does not agree with the sentence"),
        ("\"sort\": \"distance\"", "\"sort\": \"huntr\"", "did you mean `hunter`?"),
        ("\"slot\": \"attack\"", "\"slot\": 3", "`slot` cannot be 3"),
        ("\"retaliate\": false", "\"retaliate\": no", "not the expected JSON"),
    ] {
        desk.write("p.json", &json.replace(old, new));
        let refusal = desk.refusal("export p.json");
        assert!(refusal.contains(&format!("p.json:{}:", line_of(old))) && refusal.contains(message), "{refusal}");
    }
    desk.write("p.json", &"[".repeat(100_000));
    assert!(desk.refusal("export p.json").contains("not the expected JSON"));
}

#[test]
fn a_map_script_has_a_place_for_an_attribute_that_only_a_stock_preset_names() {
    let desk = Desk::with(&[("own.toml", "units.Dot = { health = 1, speed = 1, radius = 1 }")]);
    let [script, _] = desk.run("export TargetArmored --roster own.toml --format galaxy");
    assert!(script.contains("CS_WithTest(CS_WITH, CS_KIND_ATTRIBUTE, 1);"));
}

#[test]
fn an_export_names_all_that_it_cannot_express_and_writes_nothing() {
    let more = "profiles.Thor.ThorsHammer = { retaliate = true, validators = ['Cost < 600000'] }";
    let desk = Desk::with(&[("mine.toml", &format!("{PLAYBOOK}\n{more}"))]);
    let refusal = desk.refusal("export mine.toml --format galaxy --out map.galaxy");
    for named in ["`skills.kiting`", "`scouting.weights`", "`ThorsHammer` of `Thor`", "`retaliate`", "600000"] {
        assert!(refusal.contains(named), "{named}: {refusal}");
    }
    assert!(!desk.path("map.galaxy").exists());
    let refusal = desk.refusal("export mine.toml --format python");
    assert!(refusal.contains("`retaliate`") && !refusal.contains("kiting"), "{refusal}");
    assert!(desk.refusal("export mine.toml --format lua").contains("is a build table, and this playbook has none"));
    desk.write("twins.toml", "extends = 'sc2'\nunits.Veteran = { like = 'Marine', game_id = 'Marine' }");
    assert!(desk.refusal("export TargetAir --roster twins.toml --format python").contains("Marine and Veteran"));
}

#[test]
fn a_run_says_at_its_start_which_exports_will_take_it_and_a_target_makes_sure() {
    let start = "start_from = [{ skills.kiting.distance = 2, profiles.default.attack.retaliate = true }]";
    let desk = Desk::with(&[("free.toml", &format!("{SMALL_JOB}\n{start}"))]);
    let [_, said] = desk.run("run free.toml");
    assert!(said.contains("The galaxy export may refuse") && said.contains("will export as: json.\n"), "{said}");
    desk.write("job.toml", &format!("{SMALL_JOB}\n{start}\ntarget = 'galaxy'"));
    let [_, said] = desk.run("run job.toml --out run");
    assert!(said.contains("will export as: json, galaxy, python."), "{said}");
    assert!(
        ["`retaliate`, so `start_from`", "`skills.kiting`, so `start_from`"].iter().all(|part| said.contains(part))
    );
    assert!(!desk.read("run/checkpoint.toml").contains("kiting"));
    desk.run("export run --format galaxy");
    desk.write("job.toml", &format!("target = 'galaxy'\nevolve = ['skills']\n{SMALL_JOB}"));
    assert!(desk.refusal("run job.toml").contains("job.toml:1:10: the galaxy export cannot express evolved skills"));
}

#[test]
fn init_sets_a_target_that_suits_the_job() {
    let desk = Desk::with(&[]);
    for (folder, options, target) in
        [("a", "", "galaxy"), ("b", "--target Python", "python"), ("c", "--job stim", "python")]
    {
        desk.run(&format!("init {folder} {options}"));
        let job = populations::Job::load(desk.path(folder).join("job.toml").to_str().unwrap()).unwrap();
        assert_eq!(job.target.unwrap().to_string(), target);
    }
    assert!(desk.refusal("init d --job scouting --target galaxy").contains("evolved scouting"));
}

#[test]
fn an_example_bot_that_was_edited_outlasts_a_new_export() {
    let desk = Desk::with(&[]);
    desk.run("export TargetAir --format python --out mine.py");
    assert!(desk.read("mine_bot.py").contains("import mine as presets"));
    desk.write("mine_bot.py", "edited");
    std::fs::remove_file(desk.path("mine.py")).unwrap();
    assert_eq!(desk.json("export TargetLight --format python --out mine.py")["files"], serde_json::json!(["mine.py"]));
    assert_eq!(desk.read("mine_bot.py"), "edited");
}

#[test]
fn a_json_export_keeps_its_scan_period_and_insists_on_its_roster() {
    let roster = "extends = 'sc2'\nunits.Marine.game_id = 'TugMarine'";
    let scenario = "roster = 'tug.toml'\nscan_period = 16\nours = [{ unit = 'Marine', at = [9, 16] }]
        theirs = [{ unit = 'Zergling', at = [23, 16] }]";
    let job = SMALL_JOB.replace("3s5z", "lane.toml");
    let desk = Desk::with(&[("tug.toml", roster), ("lane.toml", scenario), ("job.toml", &job)]);
    desk.run("run job.toml --out run");
    assert!(desk.refusal("export run/presets.json --format galaxy").contains("`--roster`"));
    let [script, _] = desk.run("export run/presets.json --format galaxy --roster tug.toml");
    assert!(script.contains("TugMarine") && script.contains("CS_SCAN_PERIOD = 16"));
    assert!(!desk.run("export run --format galaxy --roster sc2")[0].contains("TugMarine"));
    let json = desk.read("run/presets.json");
    desk.write("p.json", &json.replace("\"tug\"", "\"sc2\""));
    assert!(desk.refusal("export p.json").contains("has `Marine` here"));
    desk.write("p.json", &json.replace("\"for\": \"unit\"", "\"for\": \"default\""));
    assert!(desk.refusal("export p.json --roster tug.toml").contains("means nothing"));
}
