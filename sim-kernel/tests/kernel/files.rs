//! Reading scenarios, rosters and playbooks as people type them.

use std::fs;

use sim_kernel::Fixed;
use sim_kernel::control::{Allegiance, Glossary, Validator};
use sim_kernel::input::to_toml;
use sim_kernel::roster::Roster;
use sim_kernel::scenario::{self, Scenario};

use crate::stage::{playbook, scenario};

const PLAIN: &str =
    "[[ours]]\nunit = \"VoidRay\"\ncount = 3\nat = [9, 16]\n\n[[theirs]]\nunit = \"Marine\"\nat = [23, 16]\n";

fn load(bytes: &[u8]) -> Result<Scenario, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("été.toml");
    fs::write(&path, bytes).unwrap();
    Scenario::load(path.to_str().unwrap(), &Roster::standard()).map_err(|error| error.to_string())
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{PLAIN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{PLAIN}"),
        PLAIN.replace('\n', "\r\n\r\n"),
        PLAIN.to_uppercase(),
        PLAIN.replace("\"VoidRay\"", "\" void ray \"").replace("count = 3", "count=3.0"),
    ];
    for bytes in texts.iter().map(String::as_bytes).chain([&utf16[..]]) {
        assert_eq!(load(bytes), Ok(load(PLAIN.as_bytes()).unwrap()));
    }
}

#[test]
fn a_fault_in_a_scenario_is_named_with_its_line_and_a_remedy() {
    let cases = [
        ("VoidRay", "VoidRey", ":2:8: unknown unit `VoidRey`\n  help: did you mean `VoidRay`?"),
        ("count", "cuont", ":3:1: unknown key `cuont`\n  help: did you mean `count`?"),
        ("count = 3", "count = 129", ":3:9: `count` cannot be 129\n  help: give a whole number from 0 to 128"),
        ("count = 3", "count = [5, 3]", ":3:13: `count` cannot be 3"),
        ("count = 3", "count = 3\nCount = 4", ":4:1: `Count` is given twice"),
        ("count = 3", "health = 151", "from 0.5 to 150"),
        ("[9, 16]", "[9, 33]", ":4:10: `at` cannot be 33"),
        ("[9, 16]", "[9, nan]", ":4:10: `at` cannot be"),
        ("at = [9, 16]", "", "`at` is missing"),
        ("\"Marine\"", "“Marine”", "curly quotes"),
        ("count = 3", "count\u{a0}= 3", "non-breaking space"),
        ("count = 3", "count = 3\u{200b} 4", "an invisible one"),
        ("[[ours]]", "roster = \"C:\\Users\\me.toml\"\n[[ours]]", "write a path with `/`"),
        ("\n", "\r", "carriage return must be followed by newline"),
        ("[[ours]]", "format = 2\n[[ours]]", "upgrade Evochamber"),
        ("[[ours]]", "size = [257, 32]\n[[ours]]", "from 4 to 256"),
        (
            "[[theirs]]",
            "[[ours]]\nunit = 'SCV'\ncount = 126\nat = [1, 1]\n[[theirs]]",
            "129 units here, over the limit of 128",
        ),
    ];
    for (old, new, expected) in cases {
        let message = load(PLAIN.replace(old, new).as_bytes()).unwrap_err();
        assert!(message.contains("été.toml:") && message.contains(expected), "{new}: {message}");
    }
    assert!(load(b"# caf\xe9\n").unwrap_err().contains(":1:6: this is not UTF-8"));
    assert!(load(&vec![b' '; (16 << 20) + 1]).unwrap_err().contains("été.toml: this is over the limit of 16 MiB"));
}

#[test]
fn a_fault_in_a_playbook_is_named_with_its_line_and_a_remedy() {
    let cases = [
        ("[profiles.Marnie.attack]", "1:11: unknown unit or spawner `Marnie`\n  help: did you mean `Marine`?"),
        ("[profiles.Marine]\nsort = 'linear'", "keys go under [profiles.Marine.attack]"),
        ("[profiles.Marine.attack]\nsort = 'liner'", "2:8: unknown sort `liner`\n  help: did you mean `linear`?"),
        ("[profiles.Marine.attack]\npreset = 'Target Weekest'", "did you mean `Target Weakest`?"),
        ("[profiles.Marine.attack]\nscan_radius = 'range * 2'", "is not a scan radius"),
        (
            "[profiles.Marine.attack]\nvalidators = [\n'Light',\n'Allied Light']",
            "4:1: `Allied units with Light attribute` can never pass",
        ),
        ("[build.units]\nExtractor.special_placement = false", "2:31: a build table cannot take a unit off the `spot`"),
        ("build.moods.RICH = 'Gold > 5'", "whatever the roster calls them"),
        ("[build.units]\nDrone.weight = { base = 1, Base = 2 }", "`Base` is given twice"),
    ];
    for (text, expected) in cases {
        let message = playbook(text, &scenario(PLAIN).unwrap()).unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn a_roster_changes_only_the_fields_that_it_names() {
    let changes = "[roster]\nextends = 'sc2'
        units.Creeper = { like = 'Roach', weapon = { damage = 15, bonus = { Light = 25 } } }
        units.roach.health = 55";
    let roster = scenario(&format!("{PLAIN}{changes}")).unwrap().roster;
    let mut expected = Roster::standard().unit("Roach").unwrap().clone();
    expected.health = Fixed::whole(55);
    assert_eq!(*roster.unit("Roach").unwrap(), expected);
    let creeper = roster.unit("Creeper").unwrap();
    assert_eq!((creeper.health, &*creeper.game_id), (expected.health, "Creeper"));
    assert_eq!(
        (creeper.weapons[0].bonus["Light"], creeper.weapons[0].range),
        (Fixed::whole(25), expected.weapons[0].range)
    );
}

#[test]
fn a_sign_makes_another_name_and_a_bonus_joins_those_inherited() {
    let changes = "[roster]\nextends = 'sc2'\nunits.'Marauder+' = { like = 'Marauder', weapon.bonus.Light = 3 }";
    let roster = scenario(&format!("{PLAIN}{changes}")).unwrap().roster;
    assert_eq!(["Marauder", "Marauder+"].map(|name| roster.unit(name).unwrap().weapons[0].bonus.len()), [1, 2]);
}

#[test]
fn an_apostrophe_makes_another_name_unless_it_is_one_of_a_pair() {
    let changes = "[roster]\nextends = 'sc2'\nunits.\"Marine'\" = { like = 'Marine', health = 90 }";
    let roster = scenario(&format!("{PLAIN}{changes}")).unwrap().roster;
    let glossary = Glossary::of_roster(&roster);
    for (typed, name) in
        [("Marine'", "Marine'"), ("marine’", "Marine'"), ("'Marine'", "Marine"), ("‘Marine’", "Marine")]
    {
        assert_eq!(roster.unit(typed).unwrap().name, name);
        for sentence in [format!("Enemy units of type {typed}"), format!("‘enemy of type {typed}.’")] {
            let validator = Validator::parse(&sentence, &glossary, Allegiance::Enemy).unwrap();
            assert_eq!(validator.to_string(), format!("Enemy units of type {name}"));
        }
    }
}

#[test]
fn a_name_matches_however_its_accents_dashes_and_apostrophes_are_typed() {
    let changes = "[roster]\nextends = 'sc2'\nunits.\"L'Éclair-2\".like = 'Marine'";
    let roster = scenario(&format!("{PLAIN}{changes}")).unwrap().roster;
    for typed in ["l’e\u{301}clair 2", "L'ÉCLAIR–2"] {
        assert_eq!(roster.unit(typed).unwrap().name, "L'Éclair-2");
    }
    assert!(roster.unit("L'Eclair-2").unwrap_err().to_string().contains("did you mean `L'Éclair-2`?"));
}

#[test]
fn a_fault_in_a_map_or_a_rosters_abilities_is_named() {
    let cases = [
        ("terrain = ['....', '..x.']", "row 2 has `x`"),
        ("terrain = ['....', '...']", "row 2 has 3 cells, but the first has 4"),
        ("terrain = 'lain'", "did you mean `lane`?"),
        ("terrain = 'lane'\nsize = [40, 32]", "the terrain is 32 by 32"),
        ("terrain = 'pentagon'", "inside a wall"),
        ("upgrades.ours = ['Stimpak']", "did you mean `Stimpack`?"),
        ("roster = { extends = 'sc2', units.Marine.abilities = ['Fungal'] }", "did you mean `FungalGrowth`?"),
        ("roster = { extends = 'sc2', abilities.Snipe.pulses = 2 }", "only an area can have `pulses`"),
        ("roster = { extends = 'sc2', abilities.Snipe.only = ['Allied Light'] }", "can never pass"),
        ("roster = { extends = 'sc2', abilities.Novel = { damage = 1 } }", "a new ability needs"),
        ("roster = { extends = 'sc2', units.Mutalisk.weapon.splash.radius = 1 }", "only one of"),
        ("roster = { extends = 'sc2', units.Broodling.merge.unit = 'Archon' }", "makes units itself"),
        ("roster = { extends = 'sc2', units.Overlord.weapon = { name = 'Attack' } }", "`Attack` is taken"),
    ];
    for (line, expected) in cases {
        let message = scenario(&format!("{line}\n{PLAIN}")).unwrap_err().to_string();
        assert!(message.starts_with("scenario:") && message.contains(expected), "{line}: {message}");
    }
    let crowded = PLAIN.replace("count = 3", "count = 50\nwaves.every = 9");
    assert!(scenario(&crowded).unwrap_err().to_string().contains("150 units here"));
}

#[test]
fn rosters_and_units_that_go_in_a_circle_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("inner")).unwrap();
    fs::write(folder.path().join("inner/other.toml"), "\nextends = '../own.toml'").unwrap();
    let cases = [
        ("extends = 'own.toml'", "own.toml:1:11: this roster extends itself"),
        ("extends = 'inner/other.toml'", "other.toml:2:11: this roster extends itself"),
        ("units.A.like = 'B'\nunits.B.like = 'A'", "in a circle"),
    ];
    for (text, expected) in cases {
        fs::write(folder.path().join("own.toml"), text).unwrap();
        assert!(Roster::load("own.toml", Some(folder.path())).unwrap_err().to_string().contains(expected));
    }
}

#[test]
fn every_built_in_scenario_reads_back_from_its_self_contained_file() {
    for (name, _) in scenario::BUILTINS.summaries() {
        let built_in = Scenario::load(name, &Roster::standard()).unwrap();
        assert_eq!(scenario(&to_toml(&built_in)).unwrap(), built_in);
    }
}

#[test]
fn a_name_that_a_list_repeats_reads_back_as_often() {
    let army = PLAIN.replace("\"VoidRay\"", "['SCV', 'SCV']\nbudget = 100\ntypes = 2");
    let repeating = scenario(&format!("upgrades.ours = [['Stimpack', 'Stimpack']]\n{army}")).unwrap();
    assert_eq!(scenario(&to_toml(&repeating)).unwrap(), repeating);
}

#[test]
fn a_stock_preset_reads_back_with_a_roster_that_lacks_its_attribute_or_spells_it_otherwise() {
    for attributes in ["[]", "['armored']"] {
        let roster =
            format!("[roster]\nattributes = {attributes}\nunits.Dot = {{ health = 1, speed = 1, radius = 1 }}");
        let own = scenario(&(PLAIN.replace("VoidRay", "Dot").replace("Marine", "Dot") + &roster)).unwrap();
        let preset = playbook("profiles.default.attack.preset = 'Target Armored'", &own).unwrap();
        assert_eq!(playbook(&to_toml(&preset), &own).unwrap(), preset);
    }
}
