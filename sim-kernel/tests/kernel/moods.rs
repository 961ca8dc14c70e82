//! Each stock mood, on both sides of its threshold.

use sim_kernel::control::BuildTable;

use crate::game::{Changes, Game};

/// Whether a mood holds at first, which the ledger and the builder must agree on.
fn holds(mood: &str, changes: Changes, seconds: u32) -> bool {
    let build = format!(
        "units.Grunt = {{ moods = [{{ required = ['{mood}'] }}], expected_mass_use = 0, expected_energy_use = 0 }}"
    );
    let ledger = Game::changed(&build, changes).ledger(seconds);
    let holds = ledger.moods.iter().any(|name| name == mood);
    assert_eq!(ledger.builders[0].project.is_some(), holds, "{mood}");
    holds
}

/// The stores hold 1,000 of each, and the first second's income is part of what is stored.
fn with_stores(mood: &str, [mass, energy, energy_income]: [u32; 3]) -> bool {
    let terms = &format!("resources = {{ minerals = {mass}, gas = {} }}", energy - energy_income);
    let income = format!("minerals = 0, gas = {energy_income}");
    holds(mood, Changes { terms, units: &[("minerals = 50, gas = 10", &income)], ..Changes::default() }, 0)
}

fn seeing(mood: &str, unit: &str, count: u32) -> bool {
    let theirs = &format!("{{ unit = '{unit}', count = {count}, at = [20, 34] }}");
    holds(
        mood,
        Changes { theirs, units: &[("radius = 2,", "radius = 2, sight = 20, detection = 20,")], ..Changes::default() },
        1,
    )
}

#[test]
fn each_mood_holds_on_one_side_of_its_threshold() {
    let of_stores = [
        ("ECONOMY", [249, 0, 0], [250, 0, 0]),
        ("MASSSTARVED", [49, 0, 0], [50, 0, 0]),
        ("ENERGYSTARVED", [0, 49, 0], [0, 50, 0]),
        ("MASSFULL", [950, 0, 0], [949, 0, 0]),
        ("ENERGYFULL", [0, 950, 0], [0, 949, 0]),
        ("ENERGYSURPLUS", [0, 950, 6], [0, 950, 5]),
        ("ENERGYSURPLUS", [0, 950, 6], [0, 949, 6]),
        ("PRODUCTION", [150, 0, 0], [149, 0, 0]),
        ("UNITPRODUCTION", [25, 0, 0], [24, 0, 0]),
        ("DEFENSIVE", [100, 0, 0], [99, 0, 0]),
        ("INTEL", [50, 0, 0], [49, 0, 0]),
    ];
    for (mood, within, without) in of_stores {
        assert_eq!([within, without].map(|stores| with_stores(mood, stores)), [true, false], "{mood}");
    }
    let of_threats = [("AIRTHREAT", "VoidRay", 1), ("GROUNDTHREAT", "Zealot", 12), ("STEALTHTHREAT", "DarkTemplar", 1)];
    for (mood, unit, count) in of_threats {
        assert_eq!([seeing(mood, unit, count), seeing(mood, "Probe", 1)], [true, false], "{mood}");
    }
    assert!(with_stores("DEFAULT", [0, 0, 0]));
    let tested =
        |mood: &String| of_stores.iter().any(|case| case.0 == mood) || of_threats.iter().any(|case| case.0 == mood);
    assert_eq!(Vec::from_iter(BuildTable::default().moods.keys().filter(|mood| !tested(mood))), ["DEFAULT"]);
}

#[test]
fn a_playbook_can_redefine_a_mood() {
    let has_it = |keys| Game::new(keys).ledger(0).moods.contains(&"MASSFULL".to_owned());
    assert_eq!(["", "moods.massfull = ['Minerals >= 50']"].map(has_it), [false, true]);
}
