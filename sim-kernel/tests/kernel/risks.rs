//! Scout safety: hazardous towns, each clause on unacceptable risk, cloak and sacrifice.

use sim_kernel::roster::Category::{self, *};
use sim_kernel::roster::Level::{self, *};
use sim_kernel::roster::Plane;
use strum::VariantArray;

use crate::stage::{Stage, six_towns};

const ALL: &[usize] = &[0, 1, 2, 3, 4, 5];
const MAINLAND: &[usize] = &[0, 1, 2, 3, 4];
const MAIN: &[usize] = &[1];
const NATURAL: &[usize] = &[3];
const OCCUPIED: &[usize] = &[1, 5];

/// The enemy is seen in its main and on the island, and one category stands at a level. Only towns have heat.
fn stage(category: Category, level: Level, scout: &str, playbook: &str) -> Stage {
    let scenario = format!(
        "mission = 'recon'\n{}
        ours = [{{ unit = 'Eye', at = [110, 8] }}, {{ unit = '{scout}', at = [8, 8] }}]
        theirs = [{{ unit = 'Hall', at = [104, 8] }}, {{ unit = 'Hall', at = [120, 8] }}]
        [roster]
        extends = 'sc2'
        units.Eye = {{ health = 10, speed = 0, radius = 1, sight = 8 }}
        units.Hall = {{ like = 'Nexus' }}
        threats.Test.'{category}' = {{ start = '{level}', possible = ['Hall'] }}",
        six_towns()
    );
    Stage::of(&scenario).playbook(&format!("scouting.weights.other = 0\n{playbook}"))
}

#[test]
fn each_clause_bars_its_towns_from_its_level_up() {
    for (clause, scouts, category, from, towns) in [
        ("air_to_air.anywhere", Plane::Air, AirToAir, High, ALL),
        ("air_to_air.hazardous", Plane::Air, AirToAir, Moderate, NATURAL),
        ("air_to_air.occupied", Plane::Air, AirToAir, Expected, OCCUPIED),
        ("ground_to_air.anywhere", Plane::Air, GroundToAir, High, MAINLAND),
        ("ground_to_air.hazardous", Plane::Air, GroundToAir, Moderate, NATURAL),
        ("ground_to_air.occupied", Plane::Air, GroundToAir, Expected, OCCUPIED),
        ("air_to_ground.hazardous", Plane::Ground, AirToGround, Moderate, NATURAL),
        ("air_to_ground.anywhere", Plane::Ground, AirToGround, High, ALL),
        ("air_to_ground.occupied", Plane::Ground, AirToGround, Expected, OCCUPIED),
        ("ground_to_ground.main", Plane::Ground, GroundToGround, Expected, MAIN),
        ("ground_to_ground.anywhere", Plane::Ground, GroundToGround, High, ALL),
        ("ground_to_ground.hazardous", Plane::Ground, GroundToGround, Moderate, NATURAL),
        ("ground_to_ground.occupied", Plane::Ground, GroundToGround, Structures, OCCUPIED),
    ] {
        let barred = |level, playbook: &str| -> Vec<usize> {
            let towns = stage(category, level, "Zergling", playbook).briefing(0.0).towns;
            let holds =
                |&town: &usize| towns[town].barred.iter().any(|bar| bar.clause == clause && bar.scouts == scouts);
            (0..towns.len()).filter(holds).collect()
        };
        assert_eq!([barred(from, ""), barred(Severe, "")], [towns; 2], "{clause}");
        assert_eq!(barred(Level::VARIANTS[from as usize - 1], ""), [0; 0], "{clause}");
        assert_eq!(barred(Possible, &format!("scouting.{clause} = 'Possible'")), towns, "{clause}");
        assert_eq!(barred(Severe, &format!("scouting.{clause} = 'never'")), [0; 0], "{clause}");
    }
}

fn first_claim(stage: &Stage, seconds: f64) -> Option<u32> {
    stage.briefing(seconds).scouts[0].claim.map(|cell| cell.town.unwrap())
}

#[test]
fn a_barred_town_is_no_choice_for_the_scouts_that_it_binds() {
    assert!(first_claim(&stage(AirToGround, Moderate, "Zergling", ""), 0.0).is_some());
    assert_eq!(first_claim(&stage(AirToGround, High, "Zergling", ""), 0.0), Option::None);
    assert!(first_claim(&stage(AirToGround, High, "Overlord", ""), 0.0).is_some());
    assert_eq!(first_claim(&stage(AirToAir, High, "Overlord", ""), 0.0), Option::None);
}

#[test]
fn a_cloaked_scout_ignores_the_clauses_until_detection_is_at_structures() {
    let claim = |level| first_claim(&stage(Detection, level, "Observer", "scouting.air_to_air.anywhere = 'None'"), 0.0);
    assert!(claim(Expected).is_some());
    assert_eq!(claim(Structures), Option::None);
}

#[test]
fn a_scout_is_sacrificed_once_the_heat_is_high_enough() {
    let stage = stage(AirToAir, High, "Overlord", "scouting.safety.sacrifice_heat = 40");
    // An expansion gains 2 a second, and starts with one second's worth.
    assert_eq!(first_claim(&stage, 18.0), Option::None);
    assert!(first_claim(&stage, 19.0).is_some() && stage.briefing(19.0).scouts[0].is_sacrifice);
}

fn hazards(scouts: &str, theirs: &str, seconds: f64) -> Vec<Plane> {
    let scenario = format!(
        "mission = 'recon'\n{}
        ours = [{{ unit = 'Hatchery', at = [8, 8] }}, {scouts}]
        theirs = [{{ unit = 'Nexus', at = [120, 8] }}, {theirs}]
        [roster]
        extends = 'sc2'
        units.Overlord = {{ speed = 4 }}
        units.Trap = {{ health = 9, speed = 0, radius = 1, cloaked = true, weapon = {{ targets = ['ground', 'air'], damage = 900, range = 3, cooldown = 0.1 }} }}",
        six_towns()
    );
    Stage::of(&scenario).playbook("scouting.preset = '3-2-1'").briefing(seconds).towns.remove(4).hazardous
}

#[test]
fn a_town_is_hazardous_once_it_has_cost_one_air_scout_or_two_ground_scouts() {
    let after = |unit, count| {
        hazards(
            &format!("{{ unit = '{unit}', count = {count}, at = [8, 8] }}"),
            "{ unit = 'Trap', at = [56, 8] }",
            60.0,
        )
    };
    assert_eq!(
        [after("Zergling", 1), after("Zergling", 2), after("Overlord", 1)],
        [vec![], vec![Plane::Ground], vec![Plane::Air]]
    );
}

#[test]
fn one_defensive_structure_makes_every_occupied_town_hazardous() {
    let watchers =
        "{ unit = 'Overlord', at = [56, 8], order = 'hold' }, { unit = 'Overlord', at = [92, 8], order = 'hold' }";
    let beside = |defence| {
        hazards(watchers, &format!("{{ unit = 'Nexus', at = [56, 8] }}, {{ unit = '{defence}', at = [103, 8] }}"), 1.0)
    };
    assert_eq!(
        [beside("Pylon"), beside("SpineCrawler"), beside("MissileTurret")],
        [vec![], vec![Plane::Ground], vec![Plane::Air]]
    );
}
