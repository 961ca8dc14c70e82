//! Splash shapes, bounces, bursts, summons and cloak, with the game's figures.

use sim_kernel::scenario::Side;

use crate::stage::{Stage, placed};

/// What one attack of a unit at (10, 16) does to dummies. It aims at the first of them, the only one that is Heroic.
fn one_attack(unit: &str, seconds: f64, dummy: &str, points: &[[f64; 2]]) -> Vec<f64> {
    let roster = format!(
        "units.Bystander = {{ like = 'Dummy', {dummy} }}\nunits.Aim = {{ like = 'Bystander', attributes = ['Heroic'] }}"
    );
    let theirs = placed("Aim", &points[..1]) + &placed("Bystander", &points[1..]);
    let stage = Stage::short(seconds, "", &roster, &placed(unit, &[[10.0, 16.0]]), &theirs);
    stage.profile("validators = ['Heroic']").losses(Side::Theirs)
}

#[test]
fn a_tank_shell_has_three_rings_and_takes_armor_off_each() {
    // The rings end at 0.4687, 0.7812 and 1.25 from the target's centre, and a body reaches 0.375.
    let points =
        [[20.0, 16.0], [20.0, 16.84], [20.0, 15.15], [21.15, 16.0], [18.84, 16.0], [20.0, 17.62], [20.0, 14.37]];
    assert_eq!(one_attack("SiegeTankSieged", 1.0, "armor = 1", &points), [39.0, 39.0, 19.0, 19.0, 9.0, 9.0, 0.0]);
    assert_eq!(one_attack("SiegeTankSieged", 1.0, "attributes = ['Armored']", &points[..3]), [40.0, 70.0, 35.0]);
}

#[test]
fn a_tank_hurts_its_own_side_and_an_archon_does_not() {
    for (unit, expected) in [("SiegeTankSieged", 40.0), ("Archon", 0.0)] {
        let ours = placed(unit, &[[10.0, 16.0]]) + &placed("Dummy", &[[14.0, 16.8]]);
        assert_eq!(
            Stage::short(1.0, "", "", &ours, &placed("Dummy", &[[14.0, 16.0]])).losses(Side::Ours),
            [0.0, expected]
        );
    }
    let points = [[14.0, 16.0], [14.0, 16.6], [14.0, 15.2], [15.3, 16.0]];
    assert_eq!(one_attack("Archon", 1.0, "", &points), [25.0, 35.0, 17.5, 8.75]);
}

#[test]
fn a_tank_cannot_hit_within_two_cells_and_keeps_a_shell_that_would_be_wasted() {
    assert_eq!([13.2, 13.3].map(|x| one_attack("SiegeTankSieged", 1.0, "", &[[x, 16.0]])[0]), [0.0, 40.0]);
    let theirs = placed("Zergling", &[[18.0, 16.0]]) + &placed("Dummy", &[[18.8, 16.0]]);
    let stage = Stage::short(1.0, "", "", &placed("SiegeTankSieged", &[[10.0, 15.0], [10.0, 17.0]]), &theirs);
    assert_eq!(stage.wounds(1), [(3, 40.0), (7, 40.0)]);
}

#[test]
fn a_hellion_burns_a_line_past_its_target() {
    let points = [[13.0, 16.0], [11.5, 16.0], [17.0, 16.0], [17.1, 16.0], [15.0, 16.5], [15.0, 15.4], [9.0, 16.0]];
    assert_eq!(one_attack("Hellion", 1.0, "attributes = ['Light']", &points), [8.0, 14.0, 14.0, 0.0, 14.0, 0.0, 0.0]);
}

#[test]
fn a_hellbat_burns_a_cone_of_45_degrees() {
    let points = [[12.0, 16.0], [12.9, 16.0], [13.1, 16.0], [12.0, 17.2], [12.0, 14.7], [9.0, 16.0]];
    assert_eq!(one_attack("HellionTank", 1.0, "", &points), [18.0, 18.0, 0.0, 18.0, 0.0, 0.0]);
}

#[test]
fn a_colossus_sweeps_twice_across_its_line_of_fire_and_can_be_shot_from_the_air() {
    let points = [[16.0, 16.0], [16.0, 17.7], [16.0, 14.3], [16.0, 17.9], [16.8, 16.0]];
    assert_eq!(one_attack("Colossus", 1.0, "attributes = ['Light']", &points), [20.0, 30.0, 30.0, 0.0, 0.0]);
    let viking =
        Stage::short(1.0, "", "", &placed("VikingFighter", &[[10.0, 16.0]]), &placed("Colossus", &[[15.0, 16.0]]));
    assert_eq!(viking.losses(Side::Theirs), [28.0]);
}

#[test]
fn an_ultralisk_cleaves_a_third_behind_its_target() {
    let points = [[12.0, 16.0], [14.0, 16.0], [12.0, 18.0], [11.3, 17.5], [14.5, 16.0]];
    assert_eq!(one_attack("Ultralisk", 0.75, "", &points), [35.0, 11.55, 11.55, 0.0, 0.0]);
}

#[test]
fn a_thors_missiles_splash_only_the_air() {
    let points = [[16.0, 16.0], [16.0, 16.8], [16.0, 15.0]];
    assert_eq!(one_attack("Thor", 2.0, "flying = true", &points), [24.0, 24.0, 0.0]);
    assert_eq!(one_attack("Thor", 1.25, "", &points), [60.0, 0.0, 0.0]);
}

#[test]
fn a_glaive_does_9_then_3_then_1_to_the_closest_not_yet_hit() {
    let points = [[13.0, 16.0], [15.0, 16.0], [13.0, 19.0], [18.0, 16.0], [21.0, 16.0]];
    assert_eq!(one_attack("Mutalisk", 1.0, "", &points), [9.0, 3.0, 0.0, 1.0, 0.0]);
    assert_eq!(one_attack("Mutalisk", 1.0, "", &[[13.0, 16.0], [16.8, 16.0]]), [9.0, 0.0]);
}

#[test]
fn a_baneling_bursts_once_in_its_attack_or_when_killed() {
    let points = [[10.9, 16.0], [7.5, 16.0], [10.0, 18.6]];
    assert_eq!(one_attack("Baneling", 5.0, "attributes = ['Light']", &points), [16.0, 35.0, 0.0]);
    assert_eq!(one_attack("Baneling", 5.0, "attributes = ['Structure'], armor = 3", &points[..2]), [13.0, 80.0]);

    let baneling = "{ unit = 'Baneling', at = [10, 16], health = 1, order = 'hold' }";
    let stage = Stage::short(5.0, "", "", baneling, &placed("Marine", &[[12.0, 16.0], [14.0, 16.0]]));
    assert_eq!((stage.losses(Side::Theirs), stage.play().1.winner()), (vec![35.0, 0.0], Some(Side::Theirs)));
}

#[test]
fn a_brood_lord_leaves_broodlings_that_live_eight_seconds() {
    let stage = Stage::short(40.0, "", "", &placed("BroodLord", &[[10.0, 16.0]]), &placed("Nexus", &[[20.0, 16.0]]));
    let frames = stage.play().0;
    let holds =
        |tick: usize, slot| frames[tick][0].iter().any(|unit| unit.id.unit == slot && unit.unit_type == "Broodling");
    let born = (0..).find(|&tick| holds(tick, 1)).unwrap();
    assert_eq!(born, stage.wounds(0)[0].0 + 1);
    assert_eq!((born..).take_while(|&tick| holds(tick, 1)).count(), 128);
    assert!((born + 128..frames.len()).any(|tick| holds(tick, 1)), "the slot is used again");
    assert!(frames[200..].iter().all(|frame| (4..=5).contains(&frame[0].len())));
}

#[test]
fn a_cloaked_unit_is_a_target_only_within_eleven_of_a_detector_but_splash_finds_it() {
    let templar = placed("DarkTemplar", &[[14.0, 16.0]]);
    let pick = |x| {
        Stage::short(1.0, "", "", &(placed("Marine", &[[10.0, 16.0]]) + &placed("Observer", &[[x, 16.0]])), &templar)
            .pick()
    };
    assert_eq!([pick(2.2), pick(2.0)], [Some(0), None]);
    let theirs = templar + &placed("Dummy", &[[14.8, 16.0]]);
    assert_eq!(
        Stage::short(1.0, "", "", &placed("SiegeTankSieged", &[[5.0, 16.0]]), &theirs).losses(Side::Theirs),
        [40.0, 40.0]
    );
}
