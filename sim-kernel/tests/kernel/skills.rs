//! Stim, merging and kiting.

use sim_kernel::replay::Replay;
use sim_kernel::roster::Roster;
use sim_kernel::scenario::{Scenario, Side};
use sim_kernel::{Arena, Lineup, Purpose, Seed, Setup};

use crate::stage::{Stage, placed, playbook, tally};

#[test]
fn by_default_marines_do_not_stim_for_one_zergling_but_do_for_an_army() {
    let spent = |scenario, playbook| tally(scenario, playbook, 50).spent[0];
    assert_eq!(spent("stim-scout", None), 0.0);
    assert!(spent("stim-scout", Some("always-stim")) > 0.0 && spent("stim-waves", None) > 0.0);
    assert_eq!(spent("stim-waves", Some("never-stim")), 0.0);
}

#[test]
fn healers_energy_is_counted_down_by_each_stim_and_then_the_higher_floor_holds() {
    let stimmed = |energy: u32, health: u32| {
        let marines = format!("{{ unit = 'Marine', count = 6, at = [10, 16], health = {health}, order = 'hold' }}");
        // The Medic is too far off to heal, and each stim will cost it 3.3.
        let ours = format!("{marines}, {{ unit = 'Medic', at = [4, 16], energy = {energy}, order = 'hold' }}");
        let stage = Stage::short(
            0.5,
            "upgrades.ours = ['Stimpack']",
            "units.Medic.energy.regen = 0",
            &ours,
            &placed("Nexus", &[[16.0, 16.0]]),
        );
        stage
            .playbook("scan_period = 4\nskills.stim = { health_floor = 60, health_floor_without_healing = 80 }")
            .play()
            .1
            .spent()[0]
            / 10.0
    };
    assert_eq!(
        [stimmed(0, 35), stimmed(9, 35), stimmed(50, 35), stimmed(0, 40), stimmed(50, 27)],
        [0.0, 3.0, 6.0, 6.0, 0.0]
    );
}

#[test]
fn a_thousand_merges_among_obstacles_each_yield_an_archon_within_thirty_seconds() {
    let arena = Arena::new(Scenario::load("archon-merge", &Roster::standard()).unwrap());
    let merging = playbook("skills.merge.below_energy = 1000", arena.scenario()).unwrap();
    let lineup = Lineup::new(&arena, &[merging], &[Default::default()]).unwrap();
    for setup in Setup::draw_many(&arena, Seed(1, Purpose::Fight), 0..1000) {
        let mut replay = Replay::new(&lineup, 0, &setup);
        replay.play_until(30 * 16);
        let psionic: Vec<_> =
            replay.survivors(Side::Ours).filter(|unit| !["Zealot", "Pylon"].contains(&unit.unit_type)).collect();
        assert!(psionic.len() == 1 && psionic[0].unit_type == "Archon" && !psionic[0].is_stunned, "{psionic:?}");
    }
}

#[test]
fn the_closest_ready_pair_merges_in_twelve_seconds_and_enough_are_kept() {
    let templar = |x, energy| format!("{{ unit = 'HighTemplar', at = [{x}, 5], energy = {energy}, order = 'guard' }},");
    let ours = [(2, 10), (6, 10), (8, 10), (9, 200), (14, 10)].map(|(x, energy)| templar(x, energy)).concat();
    let stage = |skill: &str| Stage::short(20.0, "", "", &ours, &placed("Dummy", &[[31.0, 31.0]])).playbook(skill);
    let left = |skill: &str| {
        let stage = stage(skill);
        let frames = stage.play().0;
        frames[320][0]
            .iter()
            .filter(|unit| unit.unit_type == "HighTemplar")
            .map(|unit| unit.id.unit)
            .collect::<Vec<_>>()
    };
    assert_eq!(left(""), [0, 1, 2, 3, 4]);
    assert_eq!(left("skills.merge = { below_energy = 75, keep = 2 }"), [0, 3, 4]);
    assert_eq!(left("skills.merge = { below_energy = 75 }"), [3]);
    let one = stage("skills.merge = { below_energy = 75, keep = 3 }");
    assert_eq!(one.play().0.iter().filter(|frame| frame[0].iter().any(|unit| unit.is_stunned)).count(), 12 * 16);
}

#[test]
fn a_stalker_that_kites_beats_a_zealot_unharmed_but_does_not_run_from_an_equal() {
    let stage = |enemy: &str| {
        let theirs = format!("{{ unit = '{enemy}', at = [244, 16] }}");
        Stage::short(60.0, "size = [256, 32]", "", "{ unit = 'Stalker', at = [230, 16] }", &theirs)
    };
    let kiting = "skills.kiting.distance = 5";
    assert_eq!(stage("Zealot").play().1.winner(), Some(Side::Theirs));
    let kited = stage("Zealot").playbook(kiting);
    assert_eq!((kited.play().1.winner(), kited.losses(Side::Ours)), (Some(Side::Ours), vec![0.0]));
    assert_eq!(stage("Stalker").playbook(&kiting.replace('5', "9")).play().1, stage("Stalker").play().1);
}

#[test]
fn a_pair_that_cannot_meet_gives_up_and_fights() {
    let split = format!("terrain = {:?}", ["...###.........."; 4]);
    let ours = "{ unit = 'HighTemplar', at = [1, 2], order = 'guard' }, { unit = 'HighTemplar', at = [9, 2], order = 'guard' }";
    let stage = Stage::short(45.0, &split, "", ours, &placed("Pylon", &[[10.5, 2.0]]))
        .playbook("skills.merge.below_energy = 999");
    let wounds = stage.wounds(0);
    assert!(wounds[0].0 >= 30 * 16 && wounds.len() > 6, "{wounds:?}");
}
