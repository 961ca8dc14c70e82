//! Importing a dump of the game's data.

use sim_kernel::Fixed;
use sim_kernel::import::{Import, RosterImport};
use sim_kernel::input::{Result, Source};
use sim_kernel::roster::Roster;

const DUMP: &str = r#"{"Ability": [], "Unit": [
    {"name": "Baneling", "max_health": 35, "speed": 2.5, "radius": 0.375, "minerals": 50, "gas": 25, "attributes": ["Biological"], "weapons": []},
    {"name": "SiegeTankSieged", "max_health": 175, "armor": 1, "radius": 0.875, "minerals": 150, "gas": 125, "attributes": ["Mechanical", "Armored"],
     "weapons": [{"target_type": "Ground", "damage_per_hit": 45, "damage_splash": 0, "attacks": 1, "range": 13, "cooldown": 3, "bonuses": [{"against": "Armored", "damage": 30}]}]},
    {"name": "Novelty", "max_health": 10, "radius": 1, "speed": 2, "attributes": ["Summoned"],
     "weapons": [{"target_type": "Any", "damage_per_hit": 2, "attacks": 2, "range": 3, "cooldown": 1, "bonuses": []}]},
    {"name": "Marker", "max_health": 10}
]}"#;

fn import(source: &Source, known: &Roster, patch: Option<&str>) -> Result<RosterImport> {
    let Import::Roster(roster) = Import::read(source, known, patch)? else { panic!("the dump has units") };
    Ok(roster)
}

#[test]
fn a_dump_changes_the_figures_that_it_has_and_keeps_all_that_it_lacks() {
    let known = Roster::standard();
    let import = import(&Source::text("dump", DUMP), &known, Some("9.9")).unwrap();
    let roster = Source::text("roster", &import.text).read(Roster::read).unwrap();
    let mut expected = known.units.clone();
    expected["Baneling"].health = Fixed::whole(35);
    expected["Baneling"].note.push_str(" The dump does not give its weapons, so the known ones are kept.");
    expected["SiegeTankSieged"].weapons[0].damage = Fixed::whole(45);
    assert!(expected.iter().all(|(key, unit)| roster.units[key] == *unit));
    assert_eq!(
        (&*roster.patch, &roster.abilities, roster.units.len()),
        ("9.9", &known.abilities, known.units.len() + 1)
    );
    assert_eq!(
        import.changed.values().flatten().collect::<Vec<_>>(),
        ["health: 30 -> 35", "CrucioShockCannon.damage: 40 -> 45"]
    );

    assert!(import.incomplete["Novelty"].contains("splash") && roster.units["Novelty"].note.contains("splash"));
    assert!(
        import.incomplete["Marker"].contains("left out") && import.incomplete["Marine"].contains("not in the dump")
    );
    assert!(
        import.incomplete["Baneling"].contains("known ones are kept")
            && !import.incomplete.contains_key("SiegeTankSieged")
    );
}

#[test]
fn a_figure_past_a_limit_is_refused() {
    let error =
        import(&Source::text("dump", &DUMP.replace("\"range\": 13", "\"range\": 130")), &Roster::standard(), None)
            .unwrap_err();
    assert!(error.to_string().contains("`range` cannot be 130"), "{error}");
}
