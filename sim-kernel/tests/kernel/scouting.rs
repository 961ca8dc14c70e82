//! Fog, memory, the heatmap, claims, schedules and the scores of missions.

use std::collections::HashSet;

use proptest::prelude::*;
use sim_kernel::control::Playbook;
use sim_kernel::replay::Replay;
use sim_kernel::roster::Roster;
use sim_kernel::sample::Richness;
use sim_kernel::scenario::{Scenario, Side};
use sim_kernel::{Arena, Lineup, Purpose, Seed, Setup, sample};

use crate::stage::{Frame, Stage, scenario, seeded, six_towns};

fn mission(mission: &str, ours: &str, theirs: &str) -> Stage {
    Stage::of(&format!("mission = '{mission}'\n{}\nours = [{ours}]\ntheirs = [{theirs}]", six_towns()))
}

const HOME: &str = "{ unit = 'Hatchery', at = [8, 8], base = true }";
const ISLAND: &str = "{ unit = 'Nexus', at = [120, 8], base = true }";

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_two_scouts_hold_one_claim(seed: u64, size in 4..20_u32) {
        let mut rng = Seed(seed, Purpose::Sampling).rng(0);
        let arena = Arena::new(sample::scenario(&mut rng, size, Richness::Fogged));
        let [ours, theirs] = [(); 2].map(|()| [Playbook { settings: sample::settings(&mut rng, true), ..Playbook::default() }]);
        let lineup = Lineup::new(&arena, &ours, &theirs).unwrap();
        let mut replay = Replay::new(&lineup, 0, &Setup::draw(&arena, Seed(seed, Purpose::Fight), 0));
        while replay.outcome().is_none() {
            replay.play_until(replay.ticks() + 5);
            for side in Side::BOTH {
                let claims: Vec<_> = replay.scouts(side).flat_map(|scout| scout.claim).map(|cell| cell.at.map(f64::to_bits)).collect();
                prop_assert_eq!(claims.len(), claims.iter().collect::<HashSet<_>>().len());
            }
        }
    }
}

fn claimed_towns(stage: &Stage, seconds: f64) -> Vec<Option<u32>> {
    stage.briefing(seconds).scouts.iter().map(|scout| scout.claim.and_then(|cell| cell.town)).collect()
}

#[test]
fn a_dead_scouts_claim_goes_to_another() {
    let ours =
        format!("{HOME}, {{ unit = 'Zergling', at = [40, 8], health = 1 }}, {{ unit = 'Zergling', at = [12, 8] }}");
    let stage = mission("recon", &ours, &format!("{ISLAND}, {{ unit = 'PhotonCannon', at = [56, 8] }}"))
        .playbook("[scouting]\npreset = '3-2-1'\nweights = { expansion = 0, other = 0 }");
    assert_eq!(claimed_towns(&stage, 1.0), [Some(1), None]);
    assert_eq!(claimed_towns(&stage, 6.0), [Some(1)]);
}

#[test]
fn scouts_claim_the_hottest_cells_that_they_can_reach() {
    let claims = |unit, playbook| {
        let stage = mission("recon", &format!("{HOME}, {{ unit = '{unit}', count = 4, at = [8, 8] }}"), ISLAND);
        claimed_towns(&stage.playbook(playbook), 0.0).into_iter().map(Option::unwrap).collect::<Vec<_>>()
    };
    let mut by_default = claims("Zergling", "");
    by_default[1..].sort_unstable();
    assert_eq!(by_default, [1, 2, 3, 4]);
    assert_eq!(
        claims(
            "Zergling",
            "scouting.weights = { start = 0, other = 0, expansion = 9, travel = 0.1 }\nscouting.pools.fighters = 3"
        ),
        [2, 4, 3]
    );
    assert!(claims("Overlord", "scouting.weights.start = 0").contains(&5));
}

#[test]
fn heat_is_the_time_out_of_sight_times_the_weights() {
    let ours =
        format!("{HOME}, {{ unit = 'Overlord', at = [56, 8] }}, {{ unit = 'Zergling', at = [104, 8], health = 1 }}");
    let stage = mission("recon", &ours, "{ unit = 'PhotonCannon', at = [101, 8] }")
        .playbook("scouting.weights = { start = 5, occupied = 2, empty = 0.5, travel = 9 }");
    let towns = stage.briefing(40.0).towns;
    let states: Vec<_> = towns.iter().map(|town| town.state.to_string()).collect();
    assert_eq!(states, ["own", "occupied", "unvisited", "unvisited", "empty", "unvisited"]);
    assert_eq!([0, 1, 3].map(|town| towns[town].heat), [0.0, 40.0 * 5.0 * 2.0, 41.0 * 2.0]);
}

#[test]
fn the_pools_take_units_by_the_playbooks_numbers_and_times() {
    let ours = "{ unit = 'Drone', count = 3, at = [8, 8] }, { unit = 'Zergling', count = 6, at = [8, 8] }, { unit = 'Overlord', count = 2, at = [8, 8] }";
    let scouts = |playbook, seconds| -> Vec<_> {
        mission("recon", ours, ISLAND)
            .playbook(playbook)
            .briefing(seconds)
            .scouts
            .iter()
            .map(|scout| scout.unit)
            .collect()
    };
    assert_eq!(scouts("", 29.0), [3, 4, 5, 6, 9, 10]);
    assert_eq!(scouts("", 30.0), [0, 3, 4, 5, 6, 9, 10]);
    assert_eq!(
        scouts("scouting.pools = { workers = 2, workers_after = 0, fighters_after = 9, air = 1 }", 1.0),
        [0, 1, 9]
    );
}

#[test]
fn our_side_acts_alike_until_it_sees_a_base_that_was_moved() {
    let hunt = |at| {
        let ours = "{ unit = 'Hatchery', at = [18, 18], base = true }, { unit = 'Zergling', count = 9, at = [18, 18] }, { unit = 'Overlord', at = [18, 18] }";
        let theirs =
            format!("{{ unit = 'Nexus', at = [118, 110], base = true }}, {{ unit = 'Nexus', at = {at}, base = true }}");
        Stage::of(&format!(
            "mission = 'hunt'\nterrain = 'twin-ridges'\ntime_limit = 400\nours = [{ours}]\ntheirs = [{theirs}]"
        ))
    };
    let stages = [hunt("[122, 46]"), hunt("[60, 115]")];
    let [one, other] = stages.each_ref().map(|stage| stage.play().0);
    let is_seen = |frame: &Frame| frame[1].iter().any(|unit| unit.id.unit == 1 && !unit.is_hidden);
    let seen = one.iter().zip(&other).position(|(one, other)| is_seen(one) || is_seen(other)).unwrap();
    let deeds = |frame: &Frame| -> Vec<_> { frame[0].iter().map(|unit| (unit.at, unit.target)).collect() };
    let parted = one.iter().zip(&other).position(|(one, other)| deeds(one) != deeds(other)).unwrap();
    assert!(seen > 160 && (seen..seen + 32).contains(&parted), "{seen} {parted}");
}

#[test]
fn neither_idle_allies_nor_enemy_buildings_trap_a_scout() {
    let stage = mission(
        "recon",
        "{ unit = 'Zergling', count = 30, at = [8, 8] }",
        "{ unit = 'Gateway', count = 20, at = [40, 8], health = 500 }",
    );
    assert!(stage.briefing(5.0).scouts.iter().all(|scout| scout.at[0] > 15.0));
    assert_eq!(stage.briefing(40.0).towns[1].state.to_string(), "empty");
}

#[test]
fn a_base_that_moves_gives_away_no_town() {
    let stage = mission("recon", HOME, "{ unit = 'Mutalisk', at = [104, 8], to = [12, 8], base = true }");
    let briefing = stage.briefing(30.0);
    assert_eq!((briefing.buildings.len(), briefing.towns[1].state.to_string()), (1, "unvisited".to_owned()));
}

#[test]
fn a_morph_keeps_its_place_in_memory() {
    let theirs = "{ unit = 'Hatchery', at = [14, 8] }, { unit = 'Spire', at = [8, 14], after = 2 }, { unit = 'Lair', at = [14, 8], morphs = 'Hatchery', after = 4 }";
    let buildings = mission("recon", HOME, theirs).briefing(6.0).buildings;
    assert_eq!(buildings.iter().map(|building| &*building.unit_type).collect::<Vec<_>>(), ["Lair", "Spire"]);
}

#[test]
fn a_unit_shoots_only_what_its_side_sees() {
    let tank = "{ unit = 'SiegeTankSieged', at = [20, 8] }";
    let loss = |ours: &str| mission("recon", ours, "{ unit = 'Pylon', at = [34, 8] }").losses(Side::Theirs)[0];
    assert_eq!(loss(tank), 0.0);
    assert!(loss(&format!("{tank}, {{ unit = 'Overlord', at = [30, 8], order = 'hold' }}")) > 0.0);
}

#[test]
fn a_building_is_remembered_until_its_place_is_seen_again() {
    let theirs = format!(
        "{{ unit = 'Hatchery', at = [104, 8] }}, {{ unit = 'Lair', at = [104, 8], morphs = 'Hatchery', after = 10 }}, {ISLAND}"
    );
    let ours = "{ unit = 'Zergling', at = [96, 8] }, { unit = 'Zergling', at = [96, 10], after = 20 }";
    let stage = mission("recon", ours, &theirs).playbook("scouting.weights = { expansion = 0, other = 0 }");
    let known = |seconds| -> Vec<_> {
        stage.briefing(seconds).buildings.into_iter().map(|seen| (seen.unit_type, seen.at)).collect()
    };
    assert_eq!(known(19.0), [("Hatchery".to_owned(), [104.0, 8.0])]);
    assert_eq!(known(20.0), [("Lair".to_owned(), [104.0, 8.0])]);
}

#[test]
fn units_are_counted_up_by_sightings_and_down_by_deaths_seen() {
    let ours = "{ unit = 'PhotonCannon', at = [20, 8] }";
    let theirs = format!(
        "{{ unit = 'Overlord', at = [26, 8], order = 'hold' }}, {{ unit = 'Overlord', at = [31, 8], to = [60, 8] }}, {ISLAND}"
    );
    let stage = mission("recon", ours, &theirs);
    assert_eq!([1.0, 60.0].map(|seconds| stage.briefing(seconds).units["Overlord"]), [2, 1]);
}

#[test]
fn in_a_hunt_fighters_turn_on_the_first_building_and_a_faster_win_scores_more() {
    let hunt = |count| {
        mission(
            "hunt",
            &format!("{HOME}, {{ unit = 'Zergling', count = {count}, at = [12, 8] }}"),
            "{ unit = 'Nexus', at = [56, 8], base = true }",
        )
    };
    let [few, many] = [hunt(6), hunt(16)];
    assert_eq!([1.0, 25.0].map(|seconds| few.briefing(seconds).scouts.len()), [4, 0]);
    let outcome = few.play().1;
    assert_eq!(outcome.winner(), Some(Side::Ours));
    assert_eq!(few.margin(), 1.0 - 0.5 * f64::from(outcome.ticks) / (120.0 * 16.0));
    assert!(many.margin() > few.margin());
    // The Nexus comes into sight after 33 cells, at 2.95 a second.
    assert_eq!(outcome.scouting(Side::Ours).search_seconds, 12.0);
}

#[test]
fn a_recon_pays_for_early_knowledge_and_charges_for_lost_scouts() {
    let recon = |x, defender| {
        let theirs = format!(
            "{{ unit = 'Nexus', at = [104, 8], base = true }}, {{ unit = 'Gateway', at = [100, 8] }}, {defender}"
        );
        let stage = mission("recon", &format!("{HOME}, {{ unit = 'Zergling', at = [{x}, 8] }}"), &theirs);
        (stage.play().1.scouting(Side::Ours), stage.margin())
    };
    let (at_once, late) = (recon(94, ""), recon(12, ""));
    assert_eq!((at_once.1, late.0.scouts_lost), (1.0, 0.0));
    assert!((0.7..0.8).contains(&late.0.towns_known) && (0.7..0.8).contains(&late.1), "{late:?}");
    let killed = recon(94, "{ unit = 'PhotonCannon', count = 3, at = [96, 8] }");
    assert_eq!(killed.0.scouts_lost, 1.0);
    assert!(killed.1 <= 0.5);
}

#[test]
fn a_guard_goes_for_an_intruder_and_returns_to_its_post() {
    let theirs =
        format!("{{ unit = 'Stalker', at = [40, 8], order = 'guard' }}, {{ unit = 'Pylon', at = [30, 4] }}, {ISLAND}");
    let stage = mission("recon", &format!("{HOME}, {{ unit = 'Overlord', at = [25, 8], order = 'hold' }}"), &theirs);
    let frames = stage.play().0;
    let [ours, theirs] = frames.last().unwrap();
    assert!(ours.len() == 1 && (theirs[0].at[0] - 40.0).abs() <= 2.0);
}

#[test]
fn each_setup_draws_the_starts_the_expansions_and_one_plan() {
    let arena = Arena::new(Scenario::load("recon", &Roster::standard()).unwrap());
    let lineup = Lineup::new(&arena, &[Playbook::default()], &[Playbook::default()]).unwrap();
    let (mut mains, mut towns, mut plans) = (HashSet::new(), HashSet::new(), HashSet::new());
    for setup in Setup::draw_many(&arena, Seed(1, Purpose::Fight), 0..40) {
        let mut replay = Replay::new(&lineup, 0, &setup);
        assert_eq!(replay.survivors(Side::Theirs).count(), 1);
        replay.play_until(u32::MAX);
        let theirs: Vec<_> = replay.survivors(Side::Theirs).collect();
        let halls: Vec<_> =
            theirs.iter().filter(|unit| unit.unit_type == "Nexus").map(|unit| unit.at.map(|at| at as u32)).collect();
        assert_eq!(halls.len(), halls.iter().collect::<HashSet<_>>().len());
        let tech: Vec<_> = ["Stargate", "RoboticsFacility", "DarkShrine", "Forge"]
            .into_iter()
            .filter(|&tech| theirs.iter().any(|unit| unit.unit_type == tech))
            .collect();
        assert_eq!(tech.len(), 1);
        mains.insert(halls[0]);
        towns.extend(halls);
        plans.extend(tech);
    }
    assert_eq!([mains.len(), towns.len(), plans.len()], [2, 14, 4]);
}

#[test]
fn faults_in_towns_and_schedules_are_named() {
    let open = format!("rows = [{}]", format!("'{}',", ".".repeat(60)).repeat(8));
    let starts = "starts = [{ at = [4, 4], natural = [16, 4] }, { at = [56, 4], natural = [44, 4] }]";
    let hunt = format!("mission = 'hunt'\nterrain = {{ {open}, {starts} }}");
    let hall = "{ unit = 'Hatchery', at = 'main' }";
    for (settings, theirs, expected) in [
        ("", hall, "no meaning in a battle"),
        ("mission = 'hunt'", hall, "no start locations"),
        (&hunt, hall, "nobody here can scout"),
        (&hunt, "{ unit = 'Nexus', at = 'natrual' }", "did you mean `natural`"),
        (&hunt, "{ unit = 'Nexus', at = 'third' }", "need 5 towns, and the map has 4"),
        (&hunt, "{ unit = 'Nexus', at = 'main', after = 9 }", "may have no units"),
        (&hunt, "{ unit = 'Nexus', at = 'main', after = 121 }", "from 1 to 120"),
        (
            &hunt,
            &format!("{hall}, {{ unit = 'Lair', at = 'natural', morphs = 'Hatchery', after = 9 }}"),
            "no single building",
        ),
        (
            &hunt,
            "{ unit = 'Nexus', at = 'main', base = true, plan = 'a' }, { unit = 'Probe', at = 'main', plan = 'b' }",
            "no base under the plan `b`",
        ),
        (&format!("terrain = {{ {open}, expansions = [[4, 4], [15, 4]] }}"), hall, "too near the one at [4, 4]"),
    ] {
        let error = scenario(&format!("{settings}\nours = [{{ unit = 'Marine', at = [1, 1] }}]\ntheirs = [{theirs}]"))
            .unwrap_err()
            .to_string();
        assert!(error.contains(expected) && error.starts_with("scenario:"), "{error}");
    }
}
