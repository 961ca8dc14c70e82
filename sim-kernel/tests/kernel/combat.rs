//! Timing, missiles, regeneration, movement and scoring.

use sim_kernel::scenario::Side;

use crate::stage::{Stage, distance};

const DUMMY: &str = "units.Dummy = { health = 5000, speed = 0, radius = 0.375 }";

#[test]
fn attacks_follow_the_wind_up_and_a_cooldown_with_its_random_delay() {
    let wounds = Stage::with_roster(DUMMY, "{ unit = 'Immortal', at = [10, 16] }", "{ unit = 'Dummy', at = [14, 16] }")
        .wounds(0);
    assert_eq!(wounds[0], (3, 20.0));
    let gaps: Vec<_> = wounds.windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
    let mean = gaps.iter().sum::<usize>() as f64 / gaps.len() as f64;
    // 1.45 s is 23.2 ticks, and chance adds -1 to 2.
    assert!(gaps.iter().all(|gap| (22..=26).contains(gap)) && (mean - 23.7).abs() < 0.3, "{gaps:?}");
}

#[test]
fn a_missile_takes_longer_from_further_and_outlives_its_launcher() {
    let roster = format!("{DUMMY}\nunits.Stalker.weapon.missile_speed = 4");
    let stalker = "{ unit = 'Stalker', at = [10, 16], health = 1, shields = 0 }";
    let first_wound =
        |x| Stage::with_roster(&roster, stalker, &format!("{{ unit = 'Dummy', at = [{x}, 16] }}")).wounds(0)[0].0;
    assert_eq!(first_wound(16) - first_wound(13), 12);

    let ours = format!("{stalker}, {{ unit = 'Dummy', at = [1, 1] }}");
    let stage = Stage::with_roster(&roster, &ours, "{ unit = 'Marauder', at = [16, 16], order = 'hold' }");
    let [(tick, 17.0)] = stage.wounds(0)[..] else { panic!("{:?}", stage.wounds(0)) };
    assert_eq!(stage.play().0[tick][0].len(), 1);
}

#[test]
fn instant_shots_are_not_wasted_on_the_dead_but_missiles_are() {
    let roster = format!("{DUMMY}\nunits.Stalker.weapon.random_delay = [0, 0]");
    let theirs = "{ unit = 'Dummy', at = [13, 16], health = 1 }, { unit = 'Dummy', at = [14, 16] }";
    let second_victims_first_wound = |unit| {
        let ours = format!("{{ unit = '{unit}', at = [10, 15] }}, {{ unit = '{unit}', at = [10, 17] }}");
        Stage::with_roster(&roster, &ours, theirs).wounds(1)[0]
    };
    assert_eq!(second_victims_first_wound("Marine"), (5, 6.0));
    assert!(second_victims_first_wound("Stalker").0 > 29);
}

#[test]
fn shields_return_after_ten_calm_seconds_and_energy_at_once() {
    let ours = "{ unit = 'Marine', at = [10, 16], health = 1 }, { unit = 'Overlord', at = [1, 1], order = 'hold' }";
    let theirs = "{ unit = 'Adept', at = [14, 16], order = 'hold' }, { unit = 'Ghost', at = [30, 30], order = 'hold' }";
    let stage = Stage::new(ours, theirs);
    let (frames, hurt_at) = (stage.play().0, stage.wounds(0)[0].0);
    let shields = |ticks_later: usize| frames[hurt_at + ticks_later][1][0].shields.exact();
    assert_eq!([shields(160), shields(176)], [64.0, 66.0]);
    assert_eq!(frames[16][1][1].energy.exact(), 75.5625);
}

#[test]
fn a_weapon_hits_only_its_planes_and_a_second_weapon_serves_the_other() {
    let first_wound = |ours: &str, theirs: &str| {
        let roster = format!("units.Dummy = {{ like = '{theirs}', armor = 0, health_regen = 0, weapons = [] }}");
        let stage = Stage::with_roster(
            &roster,
            &format!("{{ unit = '{ours}', at = [10, 16] }}"),
            "{ unit = 'Dummy', at = [14, 16] }",
        );
        stage.wounds(0).first().map(|&(_, loss)| loss)
    };
    assert_eq!([first_wound("Roach", "Overlord"), first_wound("Corruptor", "Roach")], [None, None]);
    assert_eq!([first_wound("Queen", "Roach"), first_wound("Queen", "Overlord")], [Some(4.0), Some(9.0)]);
}

#[test]
fn units_walk_at_their_speed_and_stop_at_their_range() {
    let stage = Stage::with_roster(DUMMY, "{ unit = 'Marine', at = [2, 16] }", "{ unit = 'Dummy', at = [30, 16] }");
    let frames = stage.play().0;
    assert_eq!(frames[64][0][0].at, [11.0, 16.0]);
    let gap = distance(&frames[400][0][0], &frames[400][1][0]) - 0.75;
    assert!((4.98..=5.0).contains(&gap), "{gap}");
}

#[test]
fn about_six_melee_units_flow_around_one_the_size_of_a_marine() {
    let stage = Stage::with_roster(
        DUMMY,
        "{ unit = 'Zergling', count = 16, at = [8, 16] }",
        "{ unit = 'Dummy', at = [20, 16] }",
    );
    let frames = stage.play().0;
    let [ours, theirs] = &frames[200];
    let biting: Vec<_> = ours.iter().filter(|unit| distance(unit, &theirs[0]) <= 0.86).collect();
    assert!((5..=8).contains(&biting.len()), "{}", biting.len());
    assert!(biting.iter().any(|unit| unit.at[0] > 20.3), "none got behind it");
}

#[test]
fn a_standing_line_blocks_walkers_but_not_fliers() {
    let line: String = (0..=8).map(|y| format!("{{ unit = 'Dummy', at = [14, {}] }},", f64::from(y) * 0.75)).collect();
    let furthest = |unit: &str| {
        let stage = Stage::of(&format!(
            "size = [32, 6]\ntime_limit = 20\nours = [{{ unit = '{unit}', at = [8, 3] }}, {line}]
            theirs = [{{ unit = 'Dummy', at = [30, 3] }}]\n[roster]\nextends = 'sc2'\n{DUMMY}"
        ));
        stage.play().0.iter().map(|frame| frame[0][0].at[0]).fold(0.0, f64::max)
    };
    assert!(furthest("Zealot") < 14.0 && furthest("Banshee") > 20.0);
}

#[test]
fn two_that_kill_each_other_in_one_tick_draw() {
    let outcome =
        Stage::new("{ unit = 'Marine', at = [10, 16], health = 1 }", "{ unit = 'Marine', at = [14, 16], health = 1 }")
            .play()
            .1;
    assert_eq!((outcome.winner(), outcome.ticks, outcome.health_left(Side::Ours)), (None, 2, 0.0));
}

#[test]
fn the_margin_is_surviving_value_over_the_larger_army() {
    let stage = Stage::of(
        "time_limit = 1
        ours = [{ unit = 'Marauder', at = [1, 1], health = 100, order = 'hold' }]
        theirs = [{ unit = 'Marine', count = 8, at = [28, 28], order = 'hold' }]",
    );
    let outcome = stage.play().1;
    assert_eq!((outcome.winner(), outcome.ticks), (None, 16));
    assert!((stage.margin() - (100.0 - 400.0) / 400.0).abs() < 1e-6);
}

#[test]
fn under_game_default_a_guard_and_its_neighbours_answer_fire_from_beyond_their_sight() {
    let guards: String =
        [16, 19, 26].map(|y| format!("{{ unit = 'Zealot', at = [10, {y}], order = 'guard' }},")).concat();
    let stage = Stage::short(1.0, "", "", &guards, "{ unit = 'Immortal', at = [17, 16], order = 'hold' }");
    let have_moved = |stage: &Stage| stage.play().0[16][0].iter().map(|unit| unit.at[0] > 10.5).collect::<Vec<_>>();
    assert_eq!(have_moved(&stage), [true, true, false]);
    assert_eq!(have_moved(&stage.profile("preset = 'Game Default'\nretaliate = false")), [false; 3]);
}

#[test]
fn a_faster_unit_hits_one_that_walks_straight_away() {
    for chaser in ["Zergling", "Hellion"] {
        let (ours, theirs) =
            (format!("{{ unit = '{chaser}', at = [2, 16] }}"), "{ unit = 'Walker', at = [9, 16], to = [250, 16] }");
        let stage =
            Stage::short(60.0, "size = [256, 32]", "units.Walker = { like = 'Dummy', speed = 2.25 }", &ours, theirs);
        assert!(stage.wounds(0).len() > 15, "{chaser}: {:?}", stage.wounds(0));
    }
}
