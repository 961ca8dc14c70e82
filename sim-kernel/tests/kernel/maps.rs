//! Walls, goals, waves and bases.

use sim_kernel::scenario::Side;

use crate::stage::{Stage, placed};

const CUP: &str = "terrain = '''
    ................
    ....#######.....
    ..........#.....
    ..........#.....
    ..........#.....
    ..........#.....
    ..........#.....
    ###########.....
'''";

#[test]
fn ground_units_of_either_side_find_their_way_out_of_a_cup_and_fliers_go_straight() {
    let ticks = |walker: &str, side: Side| {
        let mut armies = [format!("{{ unit = '{walker}', count = 6, at = [8, 3] }}"), placed("Dummy", &[[14.0, 1.0]])];
        armies.rotate_left(side as usize);
        let roster = "units.Flier = { like = 'Zergling', flying = true }";
        let outcome = Stage::short(120.0, CUP, roster, &armies[0], &armies[1]).play().1;
        assert_eq!(outcome.winner(), Some(side));
        outcome.ticks
    };
    for side in Side::BOTH {
        // The way around is about 16 cells longer, which is 87 ticks.
        assert!((70..150).contains(&(ticks("Zergling", side) - ticks("Flier", side))));
    }
}

#[test]
fn a_group_with_a_goal_goes_there_and_not_to_the_enemy() {
    let stage =
        Stage::short(15.0, "", "", "{ unit = 'Marine', at = [2, 2], to = [2, 28] }", &placed("Dummy", &[[28.0, 2.0]]));
    let [x, y] = stage.play().0[240][0][0].at;
    assert!(x == 2.0 && (26.0..26.1).contains(&y));
}

#[test]
fn waves_come_on_time_until_their_count_and_stop_at_their_limit() {
    let alive = |waves: &str| {
        let stage = Stage::short(
            30.0,
            "",
            "",
            &format!("{{ unit = 'Dummy', count = 2, at = [5, 5], waves = {waves} }}"),
            &placed("Dummy", &[[28.0, 2.0]]),
        );
        let frames = stage.play().0;
        [79, 80, 160, 480].map(|tick| frames[tick][0].len())
    };
    assert_eq!(alive("{ every = 5, limit = 4 }"), [2, 4, 6, 8]);
    assert_eq!(alive("{ every = 5, count = 2 }"), [2, 4, 4, 4]);
}

#[test]
fn a_side_stands_while_a_wave_is_to_come_and_unsent_waves_count_in_the_margin() {
    let raids = "{ unit = 'Zergling', at = [14, 16], waves = { every = 10, count = 4, limit = 1 } }";
    let stage = |ours: &str| Stage::short(120.0, "", "", ours, raids);
    let outcome = stage(&placed("Immortal", &[[10.0, 16.0]])).play().1;
    assert!(outcome.winner() == Some(Side::Ours) && (480..560).contains(&outcome.ticks));
    // The first of four Zerglings kills this, which is worth half of them all.
    assert!((stage("{ unit = 'SCV', at = [10, 16], health = 1, order = 'hold' }").margin() + 1.0).abs() < 0.06);
}

#[test]
fn with_bases_a_poor_win_outscores_a_rich_draw_and_base_damage_outscores_value() {
    let margin = |seconds, ours: &str, theirs: &str| {
        let base = |x| format!("{{ unit = 'Dummy', at = [{x}, 2], base = true }},");
        let stage = Stage::short(seconds, "", "", &(base(2) + ours), &(base(30) + theirs));
        (stage.margin(), stage.play().1.winner())
    };
    let (raider, hoard) =
        (placed("Immortal", &[[26.0, 2.0]]), "{ unit = 'Tempest', count = 9, at = [16, 28], order = 'hold' }");
    let (poor_win, scratch, rich_draw) =
        (margin(120.0, &raider, hoard), margin(30.0, &raider, hoard), margin(30.0, hoard, ""));
    assert_eq!([poor_win.1, scratch.1, rich_draw.1], [Some(Side::Ours), None, None]);
    assert!(poor_win.0 > scratch.0 && scratch.0 > rich_draw.0 && rich_draw.0 > 0.0);
}

#[test]
fn a_unit_crosses_the_largest_map_through_a_winding_way_among_rocks() {
    let is_wall = |x: usize, y: usize| {
        let is_fence = x % 64 == 32 && if x % 128 == 32 { y < 240 } else { y > 15 };
        is_fence || (x % 16).abs_diff(8) + (y % 32).abs_diff(16) < 5
    };
    let rows: Vec<String> =
        (0..256).map(|y| (0..256).map(|x| if is_wall(x, y) { '#' } else { '.' }).collect()).collect();
    for side in Side::BOTH {
        let mut armies =
            ["{ unit = 'Hellion', count = 4, at = [2, 250] }".to_owned(), placed("Pylon", &[[250.0, 250.0]])];
        armies.rotate_left(side as usize);
        let outcome = Stage::short(400.0, &format!("terrain = {rows:?}"), "", &armies[0], &armies[1]).play().1;
        // The shortest way is about 1,000 cells, at 4.25 a second.
        assert!(outcome.winner() == Some(side) && (230 * 16..290 * 16).contains(&outcome.ticks), "{outcome:?}");
    }
}

#[test]
fn a_unit_leaves_an_enemy_that_it_cannot_reach_for_one_that_it_can() {
    let island = format!(
        "terrain = {:?}",
        [
            "..............................",
            "...#####......................",
            "...#.###......................",
            "...#####......................"
        ]
    );
    for (hunter, bait) in [("Zealot", placed("Dummy", &[[4.5, 1.5]])), ("Sentry", placed("Overlord", &[[6.5, 1.5]]))] {
        let roster = "units.Sentry.weapon.range = 0";
        let stage = Stage::short(
            20.0,
            &island,
            roster,
            &format!("{{ unit = '{hunter}', at = [1, 3] }}"),
            &(bait + &placed("Dummy", &[[28.0, 2.0]])),
        );
        assert!(!stage.wounds(1).is_empty(), "{hunter}");
    }
}

#[test]
fn a_unit_does_not_dither_between_two_enemies_behind_a_wall() {
    // The way to each leads past the point that is closest to the other.
    // In the narrow lane both are also within acquire range on the way.
    for half in [2, 15] {
        let mut rows = vec![".".repeat(40); 2 * half + 1];
        rows[half / 2] = format!("{}.", "#".repeat(39));
        rows[2 * half - half / 2] = format!(".{}", "#".repeat(39));
        let middle = half as f64 + 0.5;
        let (ours, theirs) = (
            format!("{{ unit = 'Zealot', at = [19, {middle}] }}"),
            placed("Dummy", &[[10.0, 2.0 * middle - 0.5], [30.0, 0.5]]),
        );
        let stage = Stage::short(60.0, &format!("terrain = {rows:?}"), "", &ours, &theirs);
        assert!(stage.losses(Side::Theirs).iter().any(|&loss| loss > 0.0), "{half}");
    }
}

#[test]
fn units_held_back_at_the_limit_are_not_lost_and_summons_are_worth_nothing() {
    let idle = "{ unit = 'Marine', count = 2, at = [2, 2], order = 'hold', waves = { every = 2, limit = 2 } }";
    let stage = Stage::short(60.0, "", "", idle, &placed("Marine", &[[30.0, 30.0]]));
    assert!((stage.margin() - 59.0 / 60.0).abs() < 1e-3);
    let margin = |summon: &str| {
        let roster =
            format!("units.Prize = {{ like = 'Dummy', value = 900 }}\nunits.BroodLord.weapon.summon = {summon}");
        Stage::short(20.0, "", &roster, &placed("BroodLord", &[[10.0, 16.0]]), &placed("Nexus", &[[20.0, 16.0]]))
            .margin()
    };
    assert!((margin("{ unit = 'Prize' }") - margin("false")).abs() < 1e-3);
}

#[test]
fn the_far_edge_of_the_largest_map_is_out_of_a_bounces_reach() {
    for (near, far) in [([10.0, 0.0], [13.0, 256.0]), ([0.0, 10.0], [256.0, 13.0])] {
        let stage =
            Stage::short(3.0, "size = [256, 256]", "", &placed("Mutalisk", &[near]), &placed("Dummy", &[near, far]));
        let losses = stage.losses(Side::Theirs);
        assert!(losses[0] > 0.0 && losses[1] == 0.0, "{losses:?}");
    }
}
