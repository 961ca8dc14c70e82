//! Each ability, with the game's figures.

use sim_kernel::explain::Reason;
use sim_kernel::scenario::Side;

use crate::stage::{Stage, placed};

/// A unit at (10, 16) that holds still. The tests disarm it, so that only its abilities count.
fn caster(unit: &str, energy: u32) -> String {
    format!("{{ unit = '{unit}', at = [10, 16], energy = {energy}, order = 'hold' }},")
}

const DISARMED: &str = "units.Ghost.weapons = []\nunits.HighTemplar.weapons = []\nunits.Queen.weapons = []";

/// The cells that a side's first unit walks in one tick.
fn speed_at(stage: &Stage, side: Side, tick: usize) -> f64 {
    let frames = stage.play().0;
    16.0 * crate::stage::distance(&frames[tick][side as usize][0], &frames[tick + 1][side as usize][0])
}

#[test]
fn fungal_growth_does_30_within_2_25_whatever_the_armor() {
    let theirs = placed("Dummy", &[[17.0, 16.0], [19.6, 16.0], [17.0, 18.7]]) + &placed("Pylon", &[[18.0, 15.0]]);
    let stage = Stage::short(
        8.0,
        "",
        "units.Plated = { like = 'Dummy', armor = 5 }",
        &caster("Infestor", 75),
        &theirs.replacen("Dummy", "Plated", 1),
    );
    assert_eq!(stage.losses(Side::Theirs), [30.0, 30.0, 0.0, 0.0]);
    assert_eq!(stage.wounds(0).len(), 16);
}

#[test]
fn fungal_growth_slows_to_a_quarter_or_roots_by_one_field_but_not_the_frenzied() {
    let speed = |unit: &str, roster| {
        let stage =
            Stage::short(8.0, "", roster, &caster("Infestor", 75), &format!("{{ unit = '{unit}', at = [20, 16] }}"));
        speed_at(&stage, Side::Theirs, 20)
    };
    assert_eq!([speed("Zealot", ""), speed("Zealot", "abilities.FungalGrowth.status.speed = 0")], [0.5625, 0.0]);
    assert_eq!(speed("Ultralisk", ""), 2.9375);
}

#[test]
fn an_ability_without_a_match_is_held_and_one_without_energy_waits() {
    let stage = |energy| Stage::short(3.0, "", "", &caster("Infestor", energy), &placed("Dummy", &[[17.0, 16.0]]));
    let held = stage(75).playbook("profiles.Infestor.FungalGrowth.validators = ['Light']");
    assert_eq!((held.picks(0.0)[0].reason, held.losses(Side::Theirs)), (Reason::Held, vec![0.0]));
    assert_eq!([74, 75].map(|energy| stage(energy).picks(0.0)[0].reason), [Reason::NotReady, Reason::BestMatch]);
}

#[test]
fn psionic_storm_does_80_to_both_sides_and_does_not_stack() {
    let ours = caster("HighTemplar", 75)
        + &caster("HighTemplar", 75).replace("10, 16", "11, 20")
        + &placed("Dummy", &[[16.0, 15.0]]);
    let stage = Stage::short(8.0, "", DISARMED, &ours, &placed("Dummy", &[[16.0, 16.0], [16.5, 17.0], [19.0, 15.0]]));
    let frames = stage.play().0;
    assert!(frames[20][0][..2].iter().all(|templar| templar.energy.exact() < 5.0), "both cast");
    assert_eq!((stage.losses(Side::Theirs), stage.losses(Side::Ours)[2]), (vec![80.0, 80.0, 0.0], 80.0));
}

#[test]
fn emp_takes_100_shields_and_energy_never_health_and_reveals() {
    let theirs = "{ unit = 'Archon', at = [17, 16], order = 'hold' }, { unit = 'Sentry', at = [18.5, 16], energy = 150, order = 'hold' },
        { unit = 'DarkTemplar', at = [17, 17.5], order = 'hold' }";
    let ours = caster("Ghost", 75) + &placed("Watcher", &[[1.0, 16.0]]);
    let roster = format!(
        "{DISARMED}\nunits.Watcher = {{ like = 'Dummy', weapon = {{ damage = 0, range = 20, cooldown = 99, damage_point = 99 }} }}"
    );
    let stage = Stage::short(0.5, "", &roster, &ours, theirs);
    assert_eq!(stage.losses(Side::Theirs), [100.0, 40.0, 80.0]);
    assert_eq!(stage.play().0[8][1][1].energy.exact().floor(), 50.0);
    let templar_is_seen = |seconds| {
        let picks = Stage::short(12.0, "", &roster, &ours, theirs).picks(seconds);
        picks.iter().any(|pick| pick.candidates.iter().any(|found| found.unit_type == "DarkTemplar"))
    };
    assert_eq!([0.0, 10.0, 10.5].map(templar_is_seen), [false, true, false]);
}

#[test]
fn snipe_does_170_after_two_seconds_unless_the_ghost_is_hurt() {
    let stage = |theirs: &str| Stage::short(3.0, "", DISARMED, &caster("Ghost", 50), theirs);
    assert_eq!(
        stage(&placed("Ultralisk", &[[18.0, 16.0]]))
            .wounds(0)
            .iter()
            .map(|&(tick, loss)| (tick, loss.round()))
            .collect::<Vec<_>>(),
        [(32, 170.0)]
    );
    assert_eq!(stage(&placed("Immortal", &[[18.0, 16.0]])).picks(0.0)[1].reason, Reason::NobodyNear);
    let under_fire = stage(&placed("Marauder", &[[16.0, 16.0]]));
    assert_eq!(under_fire.losses(Side::Theirs), [0.0]);
    assert!(under_fire.play().0[48][0][0].energy.exact() > 50.0);
}

#[test]
fn feedback_turns_all_energy_into_half_as_much_damage() {
    let stage = Stage::short(
        1.0,
        "",
        DISARMED,
        &caster("HighTemplar", 50),
        "{ unit = 'Medivac', at = [18, 16], energy = 200, order = 'hold' }",
    );
    assert_eq!(stage.losses(Side::Theirs), [100.0]);
    assert!(stage.play().0[2][1][0].energy.exact() < 0.1);
}

#[test]
fn graviton_beam_holds_a_unit_helpless_in_the_air_for_ten_seconds() {
    let ours = caster("Phoenix", 50) + &caster("Phoenix", 50).replace("16]", "17]") + &placed("Roach", &[[14.0, 19.0]]);
    let roster = "units.Marauder.health = 5000\nunits.Roach.health = 5000";
    let stage =
        Stage::short(13.0, "", roster, &ours, &(placed("Marauder", &[[14.0, 16.0]]) + &placed("Thor", &[[31.0, 1.0]])));
    let frames = stage.play().0;
    assert!(frames[2..162].iter().all(|frame| frame[1][0].is_stunned) && !frames[163][1][0].is_stunned);
    assert!(
        frames[4][0][0].energy.exact() < 1.0 && frames[4][0][1].energy.exact() > 50.0,
        "the earlier Phoenix has the claim"
    );
    let targets: Vec<_> =
        stage.picks(5.0).iter().filter(|pick| pick.slot == "attack").map(|pick| pick.target.is_some()).collect();
    assert_eq!(targets, [true, true, false]);
    // Only the other Phoenix shoots, with 2 hits of 5 through 1 armor.
    assert!(stage.wounds(0).iter().filter(|(tick, _)| (30..160).contains(tick)).all(|&(_, loss)| loss == 4.0));
    assert_eq!(Stage::short(1.0, "", "", &caster("Phoenix", 50), &placed("Thor", &[[14.0, 16.0]])).pick(), None);
}

const FAR: &str = "{ unit = 'Dummy', at = [31, 31] }";

#[test]
fn transfusion_heals_75_at_once_and_50_over_ten_seconds() {
    let stage = Stage::short(
        12.0,
        "",
        DISARMED,
        &(caster("Queen", 50) + "{ unit = 'Dummy', at = [15, 16], health = 100 }"),
        FAR,
    );
    assert_eq!(stage.play().0[4][0][1].health.exact(), 175.3125);
    assert_eq!(stage.losses(Side::Ours)[1], -125.0);
}

#[test]
fn a_medivac_or_medic_heals_9_a_second_for_a_third_in_energy_and_one_unit_has_one_healer() {
    for healers in [caster("Medivac", 100), caster("Medic", 100), caster("Medic", 100) + &caster("Medivac", 100)] {
        let stage = Stage::short(
            10.0625,
            "",
            "",
            &format!("{{ unit = 'Dummy', at = [12, 16], health = 100 }}, {healers}"),
            FAR,
        );
        assert_eq!(stage.losses(Side::Ours)[0], -90.0, "{healers}");
        assert!((stage.play().1.spent()[1] - 29.7).abs() < 0.05);
    }
    let stage = Stage::short(
        2.0,
        "",
        "",
        &(caster("Medivac", 100) + "{ unit = 'Hellion', at = [12, 16], health = 10, order = 'hold' }"),
        FAR,
    );
    assert_eq!(stage.losses(Side::Ours), [0.0, 0.0]);
}

#[test]
fn stimpack_costs_10_or_20_health_and_makes_a_unit_half_as_fast_again() {
    let stage = |unit: &str, upgrades: &str| {
        let ours = format!("{{ unit = '{unit}', at = [10, 16] }}");
        Stage::short(15.0, &format!("upgrades.ours = [{upgrades}]"), "", &ours, &placed("Nexus", &[[18.6, 16.0]]))
    };
    assert_eq!(["Marine", "Marauder"].map(|unit| stage(unit, "'Stimpack'").play().1.spent()[0]), [10.0, 20.0]);
    assert_eq!([stage("Marine", ""), stage("Marine", "'Stimpack'")].map(|stage| stage.wounds(0).len()), [17, 25]);
    let chase = Stage::short(
        2.0,
        "upgrades.ours = ['Stimpack']",
        "",
        "{ unit = 'Marine', at = [10, 16] }",
        &placed("Nexus", &[[19.1, 16.0]]),
    );
    assert_eq!(speed_at(&chase.profile("scan_radius = 9"), Side::Ours, 5), 3.375);
}

#[test]
fn a_zealot_charges_the_last_four_cells_at_2_2_times_its_raised_speed() {
    let stage = Stage::short(
        4.0,
        "upgrades.ours = ['Charge']",
        "",
        "{ unit = 'Zealot', at = [10, 16] }",
        &placed("Dummy", &[[20.0, 16.0]]),
    );
    assert_eq!([5, 32].map(|tick| speed_at(&stage, Side::Ours, tick)), [3.375, 7.375]);
}

#[test]
fn concussive_shells_halve_the_speed_of_all_but_the_massive_for_a_second_and_a_half() {
    let speeds = |unit: &str| {
        let theirs = format!("{{ unit = '{unit}', at = [16.5, 16] }}");
        let roster = "units.Marauder.weapon.cooldown = 9\nunits.Giant = { like = 'Zealot', attributes = ['Massive'] }";
        let stage = Stage::short(
            4.0,
            "upgrades.ours = ['ConcussiveShells']",
            roster,
            &placed("Marauder", &[[10.0, 16.0]]),
            &theirs,
        );
        let hit = stage.wounds(0)[0].0;
        [hit + 1, hit + 24, hit + 25].map(|tick| speed_at(&stage, Side::Theirs, tick))
    };
    assert_eq!([speeds("Zealot"), speeds("Giant")], [[1.125, 1.125, 2.25], [2.25; 3]]);
}

#[test]
fn a_roster_alone_can_invent_an_ability() {
    let roster = "units.Overlord = { energy = { max = 100 }, abilities = ['FrostBreath'] }
        [roster.abilities.FrostBreath]
        only = ['Ground']
        energy = 40
        cooldown = 30
        range = 6
        cast_time = 0.5
        damage = 12
        bonus = { Biological = 3 }
        area = { shape = 'cone', centre = 'caster', arc = 60, rings = [[5, 1], [8, 0.5]] }
        status = { duration = 2, stuns = true }
        profile = { pick = 'highest Crowd' }";
    let theirs = placed("Dummy", &[[10.0, 19.0], [14.0, 16.0], [15.0, 17.0], [17.5, 16.0]]);
    let stage = Stage::short(4.0, "", roster, &caster("Overlord", 100), &theirs);
    assert_eq!(stage.losses(Side::Theirs), [0.0, 15.0, 15.0, 7.5]);
    assert_eq!(stage.play().0.iter().filter(|frame| frame[1][1].is_stunned).count(), 32);
}

#[test]
fn a_self_casts_area_falls_on_enemies_if_it_harms_and_on_allies_if_it_helps() {
    let losses = |effect: &str| {
        let roster = format!(
            "units.Overlord.abilities = ['Aura']
            abilities.Aura = {{ target = 'self', range = 4, cooldown = 99, area.radius = 4, {effect} }}"
        );
        let ours = caster("Overlord", 0) + "{ unit = 'Dummy', at = [8, 16], health = 100 }";
        let stage = Stage::short(2.0, "", &roster, &ours, "{ unit = 'Dummy', at = [13, 16], health = 100 }");
        [stage.losses(Side::Ours)[1], stage.losses(Side::Theirs)[0]]
    };
    assert_eq!([losses("damage = 30"), losses("heal = 30")], [[0.0, 30.0], [-30.0, 0.0]]);
}
