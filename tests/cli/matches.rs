//! Evolving, explaining and exporting build tables.

use assert_cmd::assert::OutputAssertExt;

use crate::desk::Desk;

#[test]
fn a_run_improves_the_build_table_and_charts_a_match() {
    let job =
        "scenarios = ['match']\nopponents = ['rush']\nevolve = ['build']\ngenerations = 5\npopulation = 12\nfights = 2
        validation_fights = 16\ntest_fights = 16";
    let desk = Desk::with(&[("job.toml", job)]);
    let run = desk.json("run job.toml --out run");
    assert!(run["test"]["gain_ci95"][0].as_f64().unwrap() > 0.0, "{}", run["test"]);
    assert!(desk.read("run/champion.toml").contains("[build"));
    let page = desk.read("run/report.html");
    for title in ["Income", "Army value", "Moods", "Threat levels", "Build tables by opponent"] {
        assert!(page.contains(title), "{title}");
    }
    assert_eq!(desk.run("export run/presets.json --format lua")[0], desk.run("export run --format lua")[0]);
}

#[test]
fn explain_shows_the_moods_and_odds_that_add_up() {
    let desk = Desk::with(&[]);
    let ledger = &desk.json("explain match --at 100")["economy"];
    assert!(ledger["moods"].as_array().unwrap().contains(&"DEFAULT".into()));
    let chances = |builder: &serde_json::Value| -> f64 {
        builder["odds"].as_array().unwrap().iter().map(|odds| odds["chance"].as_f64().unwrap()).sum()
    };
    let totals: Vec<_> = ledger["builders"].as_array().unwrap().iter().map(chances).collect();
    assert!(totals.iter().all(|total| total.fract() < 1e-9 || total.fract() > 1.0 - 1e-9) && totals.contains(&1.0));
    assert!(desk.run("explain match --at 100")[0].contains("Moods: DEFAULT"));
}

#[test]
fn the_lua_export_loads_with_the_playbooks_values() {
    let playbook = r#"build = { wave_value = 700, defense_radius = 9, moods = { 'Late "]] é' = ['Time >= 300'] }, units.Extractor = {
          weight = { base = 2.5, expansion = 3, naval = 0, defense = 1 }, max_distance = 12, limit = 4,
          moods = [{ required = ['Late "]] é'], excluded = ['MASSSTARVED'] }], special = ['Energy < 50%'],
          special_placement_look_distance = 30, expected_mass_use = 1.5, expected_energy_use = 7, minimum_separation = 3 } }"#;
    let check = r#"dofile("table.lua")
        local entry = AIunitData.Extractor
        local function weight(time, count)
            local state = { Time = time, MassPercent = 50, EnergyPercent = 10 }
            return BuildWeight("Extractor", "Base", count, state, ActiveMoods(state))
        end
        print(table.concat({
            entry.Weight.Base, entry.Weight.Expansion, entry.Weight.Naval, entry.Weight.Defense, entry.MaxDistance.Naval,
            entry.Limit, entry.Moods[1].Required[1], entry.Moods[1].Excluded[1], tostring(entry.Special),
            entry.SpecialPlacement, entry.SpecialPlacementLookDistance, entry.ExpectedMassUse, entry.ExpectedEnergyUse,
            entry.MinimumSeparation, AIattackData.WaveValue, AIattackData.DefenseRadius,
            weight(300, 3), weight(299, 3), weight(300, 4),
        }, "|"))"#;
    let desk = Desk::with(&[("mine.toml", playbook), ("check.lua", check)]);
    desk.run("export mine.toml --format lua --out table.lua");
    let expected = "2.5|3|0|1|12|4|Late \"]] é|MASSSTARVED|true|Hydrocarbon|30|1.5|7|3|700|9|2.5|0|0\n";
    desk.program("lua5.1").arg("check.lua").assert().success().stdout(expected);
}
