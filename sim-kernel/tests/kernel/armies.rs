//! Upgrades and random armies.

use std::collections::BTreeSet;

use sim_kernel::replay::Replay;
use sim_kernel::roster::{Roster, UnitType};
use sim_kernel::scenario::Side;
use sim_kernel::{Arena, Fixed, Lineup, Purpose, Seed, Setup};

use crate::stage::scenario;

const ENEMY: &str = "theirs = [{ unit = 'Marine', at = [23, 16] }]";

fn upgraded(unit: &str, upgrades: &[&str]) -> UnitType {
    let scenario =
        scenario(&format!("upgrades.ours = {upgrades:?}\nours = [{{ unit = '{unit}', at = [9, 16] }}]\n{ENEMY}"))
            .unwrap();
    let [ours, theirs] = scenario.musters();
    assert_eq!(theirs.troops[0].unit, *Roster::standard().unit("Marine").unwrap());
    ours.troops[0].unit.clone()
}

#[test]
fn upgrades_change_the_figures_that_the_game_does() {
    type Read = fn(&UnitType) -> Fixed;
    let cases: [(&str, &[&str], Read, f64); 14] = [
        ("Mutalisk", &["Attack3"], |unit| unit.weapons[0].bounce.as_ref().unwrap().damage[0], 4.0),
        ("Marine", &["CombatShield"], |unit| unit.health, 55.0),
        ("Marauder", &["CombatShield"], |unit| unit.health, 125.0),
        ("Zergling", &["MetabolicBoost"], |unit| unit.speed, 4.7),
        ("Zergling", &["CreepSpeed", "MetabolicBoost"], |unit| unit.speed, 6.11),
        ("Queen", &["CreepSpeed"], |unit| unit.speed, 2.5),
        ("Zergling", &["AdrenalGlands"], |unit| unit.weapons[0].cooldown, 0.5),
        ("Hydralisk", &["GroovedSpines"], |unit| unit.weapons[0].acquire_range(), 6.5),
        ("Hellion", &["InfernalPreigniter"], |unit| unit.weapons[0].bonus["Light"], 11.0),
        ("Ultralisk", &["ChitinousPlating", "Armor3"], |unit| unit.armor, 7.0),
        ("Roach", &["Attack1"], |unit| unit.weapons[0].damage, 18.0),
        ("SiegeTankSieged", &["Attack1", "Attack2"], |unit| unit.weapons[0].damage, 48.0),
        ("Stalker", &["Shields2"], |unit| unit.shield_armor, 2.0),
        ("PhotonCannon", &["Attack3"], |unit| unit.weapons[0].damage, 20.0),
    ];
    for (unit, upgrades, read, expected) in cases {
        assert!((read(&upgraded(unit, upgrades)).exact() - expected).abs() < 0.005, "{unit} {upgrades:?}");
    }
}

/// Our units' types and health in each of 200 setups.
fn draws(text: &str) -> Vec<Vec<(String, Fixed)>> {
    let arena = Arena::new(scenario(&format!("{text}\n{ENEMY}")).unwrap());
    let lineup = Lineup::new(&arena, &[Default::default()], &[Default::default()]).unwrap();
    let army = |setup| {
        Replay::new(&lineup, 0, setup)
            .survivors(Side::Ours)
            .map(|unit| (unit.unit_type.to_owned(), unit.health))
            .collect()
    };
    Setup::draw_many(&arena, Seed(1, Purpose::Fight), 0..200).iter().map(army).collect()
}

#[test]
fn a_drawn_upgrade_is_the_same_for_a_whole_side_and_varies_between_setups() {
    let draws = draws(
        "upgrades.ours = [['none', 'CombatShield']]\nours = [{ unit = 'Marine', count = 2, at = [9, 16] }, { unit = 'Marine', name = 'b', at = [5, 5] }]",
    );
    assert!(draws.iter().all(|army| army.iter().all(|unit| *unit == army[0])));
    assert!((70..130).contains(&draws.iter().filter(|army| army[0].1 == Fixed::whole(55)).count()));
}

#[test]
fn a_random_army_spends_its_budget_and_keeps_to_its_count() {
    let army =
        |more: &str| draws(&format!("ours = [{{ unit = ['Marine', 'Thor', 'BroodLord'], at = [9, 16], {more} }}]"));
    let armies = army("budget = 1500");
    let cost = |army: &Vec<(String, Fixed)>| {
        army.iter().map(|(unit, _)| Roster::standard().unit(unit).unwrap().worth().exact()).sum::<f64>()
    };
    assert!(armies.iter().all(|army| (1451.0..=1500.0).contains(&cost(army))));
    assert!(armies.iter().collect::<BTreeSet<_>>().len() >= 6);
    assert!(army("budget = 90000, count = 7").iter().all(|army| army.len() == 7));
    assert!(army("budget = 900000").iter().all(|army| (21..=128).contains(&army.len())));
}

#[test]
fn random_groups_share_the_room_that_there_is() {
    let groups = "ours = [{ unit = ['Zergling'], budget = 4000, at = [9, 16] }, { unit = ['Ultralisk'], budget = 4000, at = [5, 16] }]";
    let army = draws(groups).remove(0);
    assert_eq!(["Zergling", "Ultralisk"].map(|name| army.iter().filter(|(unit, _)| unit == name).count()), [120, 7]);
}

#[test]
fn the_standard_roster_has_over_forty_combat_units() {
    let roster = Roster::standard();
    let fights = |unit: &&UnitType| !unit.weapons.is_empty() && !unit.attributes.contains(&"Structure".to_owned());
    assert!(roster.units.values().filter(fights).count() > 40);
}
