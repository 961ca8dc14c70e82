//! Scan radii, the extended vocabulary, picks, retargeting, and whose profile a unit uses.

use sim_kernel::explain::Reason;

use crate::stage::Stage;

const MARINE: &str = "{ unit = 'Marine', at = [10, 16] }";

#[test]
fn a_scan_radius_runs_edge_to_edge_and_includes_its_end() {
    for (radius, x, is_candidate) in
        [("'range'", 15.75, true), ("'range'", 15.76, false), ("'range + 1'", 16.75, true), ("2", 12.76, false)]
    {
        let stage = Stage::new(MARINE, &format!("{{ unit = 'Marine', at = [{x}, 16] }}"))
            .profile(&format!("scan_radius = {radius}"));
        assert_eq!(stage.picks(0.0)[0].candidates.len(), usize::from(is_candidate), "{radius} {x}");
    }
}

#[test]
fn with_no_candidate_a_weapon_takes_the_closest_in_acquire_range() {
    let reason = |x| {
        Stage::new(MARINE, &format!("{{ unit = 'Marine', at = [{x}, 16] }}")).profile("scan_radius = 1").picks(0.0)[0]
            .reason
    };
    assert_eq!([reason(16.25), reason(16.3)], [Reason::Acquired, Reason::NobodyNear]);
}

#[test]
fn each_word_passes_the_units_that_it_should() {
    let theirs = "{ unit = 'Stalker', at = [14, 16], shields = 40 }, { unit = 'Ghost', at = [15, 17], health = 5, energy = 100 },
        { unit = 'Overseer', at = [16, 10] }, { unit = 'Phoenix', at = [20, 20] }";
    let cases: &[(&str, &[usize])] = &[
        ("Current Shields = 50%", &[0]),
        ("Current Shields = 0%", &[1, 2]),
        ("Current Energy >= 100", &[1]),
        ("Max Shields > 60", &[0]),
        ("Max Energy = 0", &[0]),
        ("Cost > 200", &[1, 3]),
        ("Armor >= 1", &[0, 2]),
        ("Damage = 10", &[1, 3]),
        ("Range = 0", &[2]),
        ("Current Health <= Caster Damage", &[1]),
        ("Current Health < Caster Current Health Percent", &[1]),
        ("Current Vitality = 120", &[0]),
        ("Distance <= Caster Range", &[0, 1]),
        ("Crowd >= 1", &[0, 1]),
        ("Damage Per Second > 8", &[3]),
        ("Damage From Caster = 5", &[0, 2]),
        ("Attack Priority = 20", &[0, 1, 2, 3]),
        ("Threatens Caster", &[0, 1]),
        ("Detector", &[2]),
        ("Attacks Air", &[0, 1, 3]),
        ("without Attacks Ground", &[2, 3]),
        ("Ground", &[0, 1]),
        ("Caster", &[1, 2, 3]),
        ("not of type Ghost", &[0, 2, 3]),
    ];
    let mut stage = Stage::new(MARINE, theirs);
    for (sentence, expected) in cases {
        stage = stage.profile(&format!("scan_radius = 20\nvalidators = ['{sentence}']"));
        let candidates = stage.picks(0.0).remove(0).candidates;
        let mut passing: Vec<_> =
            candidates.iter().filter(|found| found.passed == [0]).map(|found| found.id.unit).collect();
        passing.sort();
        assert_eq!(passing, *expected, "{sentence}");
    }
}

#[test]
fn a_pick_decides_within_the_top_rank() {
    let theirs = "{ unit = 'Marauder', at = [12, 16] }, { unit = 'Roach', at = [13, 16], health = 20 },
        { unit = 'Overlord', at = [14, 16], health = 10 }, { unit = 'Marine', at = [15, 16], health = 1 }";
    for (pick, expected) in
        [("closest", 0), ("lowest Current Vitality", 2), ("highest Threat", 1), ("highest Max Health", 2)]
    {
        let stage = Stage::new(MARINE, theirs).profile(&format!("validators = ['Armored']\npick = '{pick}'"));
        assert_eq!(stage.pick(), Some(expected), "{pick}");
    }
}

#[test]
fn game_default_prefers_threats_and_then_priority() {
    let roster = "units.Turret = { like = 'Marine', attack_priority = 19 }";
    let theirs = "{ unit = 'Overlord', at = [11, 16] }, { unit = 'Turret', at = [12, 16] }";
    assert_eq!(Stage::with_roster(roster, MARINE, theirs).pick(), Some(1));
    assert_eq!(
        Stage::with_roster(roster, MARINE, &format!("{theirs}, {{ unit = 'SCV', at = [15, 16] }}")).pick(),
        Some(2)
    );
}

#[test]
fn expected_vitality_counts_missiles_in_flight() {
    let roster = "units.Stalker.weapon.missile_speed = 2\nunits.SCV.weapons = []";
    let theirs =
        "{ unit = 'SCV', at = [15, 16], health = 10, order = 'hold' }, { unit = 'SCV', at = [16, 17], order = 'hold' }";
    let stage = Stage::with_roster(roster, "{ unit = 'Stalker', at = [10, 16] }", theirs)
        .profile("validators = ['Expected Vitality > 0']");
    assert_eq!([0.0, 1.0].map(|seconds| stage.picks(seconds)[0].target.unwrap().unit), [0, 1]);
}

#[test]
fn retarget_says_what_makes_a_unit_let_go() {
    // A Roach walks in past the Overlord that the Marine took first.
    let theirs = "{ unit = 'Overlord', at = [10, 21], order = 'hold' }, { unit = 'Roach', at = [19, 16] }";
    let roster = "units.Roach.weapon = { range = 1, damage = 0 }";
    for (retarget, validators, expected) in
        [("always", "[]", 1), ("outranked", "[]", 0), ("outranked", "['Ground']", 1), ("dead", "['Ground']", 0)]
    {
        let stage = Stage::with_roster(roster, MARINE, theirs)
            .profile(&format!("retarget = '{retarget}'\nvalidators = {validators}"));
        assert_eq!(
            [0.0, 5.0].map(|seconds| stage.picks(seconds)[0].target.unwrap().unit),
            [0, expected],
            "{retarget} {validators}"
        );
    }
}

#[test]
fn a_unit_uses_its_spawners_entry_then_its_types_then_the_default() {
    let ours = "{ unit = 'Marine', name = 'snipers', at = [10, 15] }, { unit = 'Marine', at = [10, 16] }, { unit = 'Reaper', at = [10, 17] }";
    let theirs =
        "{ unit = 'SCV', at = [13, 16] }, { unit = 'Probe', at = [14, 16] }, { unit = 'Drone', at = [15, 16] }";
    let playbook = "[profiles]
        snipers.attack.validators = ['Drone']
        Marine.attack.validators = ['Probe']
        default.attack.validators = ['SCV']";
    let picks = Stage::new(ours, theirs).playbook(playbook).picks(0.0);
    assert_eq!(picks.iter().map(|pick| pick.target.unwrap().unit).collect::<Vec<_>>(), [2, 1, 0]);
}

#[test]
fn of_two_weapons_with_their_own_profiles_the_first_with_a_match_is_used() {
    let roster = "[units.Twin]
        like = 'Marine'
        weapons = [
            { name = 'Low', targets = ['ground'], damage = 1, range = 6, cooldown = 1 },
            { name = 'High', targets = ['air'], damage = 1, range = 6, cooldown = 1 },
        ]"
    .replace("[units", "[roster.units");
    let theirs = "{ unit = 'Overlord', at = [12, 16] }, { unit = 'Roach', at = [14, 16] }";
    let pick = |low: &str| {
        let playbook = format!("[profiles.Twin]\nLow.validators = ['{low}']\nHigh.validators = ['Armored']");
        Stage::with_roster(&roster, "{ unit = 'Twin', at = [10, 16] }", theirs).playbook(&playbook).pick()
    };
    assert_eq!([pick("Armored"), pick("Light")], [Some(1), Some(0)]);
}
