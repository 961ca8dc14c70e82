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

fn imported_text(dump: &str) -> std::result::Result<String, String> {
    let import = Import::read(&Source::text("dump", dump), &Roster::standard(), None);
    import.map(|import| import.text().to_owned()).map_err(|error| error.to_string())
}

fn map_dump() -> String {
    let rows = vec![".".repeat(64); 4];
    format!("{{\"Map\": {{\"rows\": {rows:?},\n\"starts\": [[8, 2], [56, 2]],\n\"expansions\": [[24, 2], [40, 2]]}}}}")
}

#[test]
fn a_dump_reads_the_same_in_another_case_and_with_other_decimals() {
    let retyped =
        DUMP.replace("\"attacks\": 2", "\"Attacks\": 2.0").replace("Any", "ANY").replace("Armored", "armored");
    assert_eq!(imported_text(&retyped), Ok(imported_text(DUMP).unwrap()));
    assert_eq!(
        imported_text(&map_dump().to_uppercase().replace("2]", "2.0]")),
        Ok(imported_text(&map_dump()).unwrap())
    );
}

#[test]
fn a_fault_in_a_dump_is_named_at_its_line() {
    let cases = [
        (DUMP, "\"range\": 13", "\"range\": 130", "dump:4:", "`range` cannot be 130"),
        (DUMP, "\"speed\": 2.5", "\"speed\": -1e300", "dump:2:", "`speed` cannot be -1e300"),
        (DUMP, "\"Novelty\"", "\"\"", "dump:5:", "cannot be a name"),
        (DUMP, "\"Marker\"", "“Marker”", "dump:7:14:", "curly quotes"),
        (DUMP, "\"Unit\"", "\"Units\"", "dump:1:", "either a `Unit` list or a `Map`"),
        (&map_dump(), "[40, 2]", "[-1e300, 2]", "dump:3:", "from 0 to 64"),
        (&map_dump(), "[56, 2]", "[9, 2]", "dump:1:", "too near"),
    ];
    for (dump, old, new, place, cause) in cases {
        let message = imported_text(&dump.replace(old, new)).unwrap_err();
        assert!(message.starts_with(place) && message.contains(cause), "{new}: {message}");
    }
}
