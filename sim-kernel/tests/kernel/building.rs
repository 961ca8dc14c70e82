//! Each field of a build table, against the same match without it.

use sim_kernel::control::Obstacle;

use crate::game::{Changes, GEYSERS, Game, MAIN, NATURAL, POST, SHORE, apart};
use crate::stage::{playbook, scenario};

fn with(entries: &str) -> Game {
    Game::new(&format!("wave_value = 100000\n[build.units]\n{entries}"))
}

#[test]
fn draws_follow_the_weights() {
    let game = with("Grunt.weight = 1\nArcher.weight = 3\nKnight.weight = 6\nHut.limit = 1");
    let mut counts = [0.0; 3];
    for seed in 0..100 {
        // Knights wait for the Hut, so only the draws after it count.
        let tallies = game.watch(seed, 40, |_, units| {
            ["Grunt", "Archer", "Knight"].map(|key| units.iter().filter(|unit| unit.unit_type == key).count() as f64)
        });
        (0..3).for_each(|index| counts[index] += tallies[39][index] - tallies[10][index]);
    }
    let draws: f64 = counts.iter().sum();
    let misfit = |(count, share): (f64, f64)| (count - draws * share).powi(2) / (draws * share);
    let chi_squared: f64 = counts.into_iter().zip([0.1, 0.3, 0.6]).map(misfit).sum();
    // With two degrees of freedom, chance passes 13.8 once in a thousand.
    assert!(draws > 2500.0 && chi_squared < 13.8, "{counts:?}");
    let odds: Vec<_> = game.ledger(20).builders[0].odds.iter().map(|odds| odds.chance).collect();
    assert_eq!(odds, [0.1, 0.3, 0.6]);
}

#[test]
fn a_type_without_an_entry_or_a_weight_is_never_built() {
    let game = with("Grunt = {}\nHut.weight = 0");
    assert_eq!(["Archer", "Hut"].map(|key| game.count(key, 30)), [0, 0]);
    assert!(game.count("Grunt", 30) > 20);
}

#[test]
fn a_builder_goes_by_the_weights_of_its_nearest_marker() {
    let kinds = ["base", "expansion", "naval", "defense"];
    for (kind, marker) in kinds.into_iter().zip([MAIN, NATURAL, SHORE, POST]) {
        let weights = kinds.map(|key| format!("{key} = {}", u8::from(key == kind))).join(", ");
        // A Hut in the natural makes that ours, so that the builder walks there.
        let build = format!("units.Hut = {{ limit = 2, weight = {{ {weights} }} }}");
        let game = Game::changed(
            &build,
            Changes { ours: &format!("count = 1, at = {:?},", [NATURAL[0], 25.0]), ..Changes::default() },
        );
        let builders = game.watch(1, 150, |ledger, _| ledger.builders[1].clone());
        let first = builders.iter().find(|builder| builder.project.is_some()).expect(kind);
        assert_eq!(first.marker.to_string().to_lowercase(), kind);
        assert!(apart(game.places("Hut", 150)[1], marker) < 16.0, "{kind}");
    }
}

#[test]
fn a_project_is_dropped_if_its_builder_dies_its_site_is_taken_or_a_resource_never_comes() {
    // Whether the Hut was begun, whether it is still counted, and whether it stands.
    let fate = |changes: Changes| {
        let hut = "special = ['Time < 1'], special_placement = 'gas', expected_energy_use = 0";
        let game = Game::changed(&format!("units.Hut = {{ {hut} }}"), changes);
        let others = ["Hall", "Worker"].map(|key| game.count(key, 30)).iter().sum::<usize>();
        (
            game.ledger(0).builders[1].project.is_some(),
            game.ledger(30).population as usize - others,
            game.count("Hut", 30),
        )
    };
    assert_eq!(fate(Changes::default()), (true, 1, 1));
    let (slow, blind) = (
        ("build_time = 2, cost = { minerals = 20", "build_time = 20, cost = { minerals = 20"),
        ("radius = 0.4,", "radius = 0.4, sight = 2,"),
    );
    let no_gas = [("minerals = 50, gas = 10", "minerals = 50"), ("cost = { minerals = 20 }", "cost = { gas = 20 }")];
    for changes in [
        Changes { theirs: "{ unit = 'PhotonCannon', at = [26, 33] }", units: &[slow], ..Changes::default() },
        Changes {
            theirs: "{ unit = 'Pylon', at = [20, 30] }",
            units: &[blind, ("radius = 2,", "radius = 2, sight = 2,")],
            ..Changes::default()
        },
        Changes { units: &no_gas, ..Changes::default() },
    ] {
        assert_eq!(fate(changes), (true, 0, 0));
    }
}

#[test]
fn max_distance_bounds_the_blocks() {
    let at_base = |cells| {
        with(&format!("Hut = {{ max_distance = {cells}, weight = {{ expansion = 0, naval = 0, defense = 0 }} }}"))
    };
    let farthest = |cells| at_base(cells).places("Hut", 100).iter().map(|&hut| apart(hut, MAIN)).fold(0.0, f64::max);
    assert!((1.0..=14.0).contains(&farthest(14)));
    assert!(farthest(32) > 15.0);
}

#[test]
fn a_limit_counts_what_is_being_built() {
    assert_eq!(with("Grunt.limit = 3").count("Grunt", 30), 3);
    assert_eq!(with("Hut.limit = 1").obstacle("Hut", 1), Some(Obstacle::Limit));
    assert_eq!(with("Grunt.limit = -1").count("Grunt", 40), 30);
    let crowded = Game::changed(
        "wave_value = 100000\nunits.Grunt = {}",
        Changes { terms: "unit_limit = 7", ..Changes::default() },
    );
    assert_eq!((crowded.count("Grunt", 20), crowded.obstacle("Grunt", 20)), (5, Some(Obstacle::UnitLimit)));
}

#[test]
fn any_one_condition_on_moods_allows_a_unit() {
    let builds = |conditions: &str| {
        let table = format!("moods = {{ ON = [], OFF = ['Time < 0'] }}\nunits.Grunt.moods = [{conditions}]");
        Game::new(&table).count("Grunt", 5) > 0
    };
    assert!(
        builds("{ required = ['ON'], excluded = ['OFF'] }") && builds("{ required = ['OFF'] }, { required = ['ON'] }")
    );
    assert!(!builds("{ required = ['ON', 'OFF'] }") && !builds("{ excluded = ['OFF', 'ON'] }"));
}

#[test]
fn a_special_condition_holds_a_unit_back() {
    let game = with("Grunt.special = ['Time >= 10', 'Army Value < 70']");
    assert_eq!((game.count("Grunt", 9), game.obstacle("Grunt", 9)), (0, Some(Obstacle::Special)));
    assert_eq!(game.count("Grunt", 30), 4);
}

#[test]
fn tech_must_stand() {
    assert_eq!(with("Knight = {}").obstacle("Knight", 20), Some(Obstacle::Tech));
    assert!(with("Knight = {}\nHut.limit = 1").count("Knight", 20) > 0);
}

#[test]
fn special_placement_takes_the_free_spots_within_the_look_distance() {
    let huts = |distance| {
        with(&format!("Hut = {{ special_placement = 'energy', special_placement_look_distance = {distance} }}"))
            .places("Hut", 60)
    };
    assert_eq!([huts(5), huts(20), huts(60)], [&[][..], &GEYSERS[..1], &GEYSERS]);
}

#[test]
fn a_unit_waits_until_the_side_can_spare_its_expected_use() {
    for (key, income) in [("expected_mass_use", 50), ("expected_energy_use", 10)] {
        let obstacle = |rate| with(&format!("Knight.weight = 0\nGrunt = {{ {key} = {rate}, special = ['Time < 1'] }}"));
        assert_eq!([income, 2 * income].map(|rate| obstacle(rate).count("Grunt", 5)), [1, 0], "{key}");
        assert_eq!(with(&format!("Grunt.{key} = 900")).obstacle("Grunt", 1), Some(Obstacle::Resources));
    }
}

#[test]
fn minimum_separation_spreads_a_type() {
    let closest = |entry| {
        let huts = with(entry).places("Hut", 60);
        let pairs =
            huts.iter().enumerate().flat_map(|(index, &one)| huts[..index].iter().map(move |&other| apart(one, other)));
        pairs.reduce(f64::min).unwrap()
    };
    assert!(closest("Hut.minimum_separation = 11") >= 11.0 && closest("Hut = {}") < 7.0);
}

#[test]
fn a_wave_leaves_when_it_is_worth_enough() {
    let game = Game::new("wave_value = 120\nunits.Grunt.limit = 7");
    let states = game.watch(1, 12, |ledger, _| (ledger.army_value, ledger.attacking));
    assert!(states.iter().all(|&(value, attacking)| (value >= 120) == (attacking > 0)), "{states:?}");
    let arrived = |game: &Game| game.places("Grunt", 120).iter().filter(|at| at[0] > 130.0).count();
    assert_eq!([arrived(&game), arrived(&with("Grunt.limit = 7"))], [states[11].1, 0]);
}

#[test]
fn fighters_at_home_turn_on_an_enemy_within_the_defense_radius() {
    let defenders = |radius| {
        let build = format!("wave_value = 100000\ndefense_radius = {radius}\nunits.Grunt.limit = 3");
        let units = &[("radius = 2,", "radius = 2, sight = 20,")];
        let game =
            Game::changed(&build, Changes { theirs: "{ unit = 'Pylon', at = [7, 7] }", units, ..Changes::default() });
        game.places("Grunt", 30).iter().filter(|&&at| apart(at, [7.0, 7.0]) < 4.0).count()
    };
    assert_eq!([defenders(24), defenders(4)], [3, 0]);
}

#[test]
fn a_table_without_a_preset_or_units_changes_the_usual_one() {
    let arena = Game::new("").arena;
    let table = |keys| playbook(keys, arena.scenario()).unwrap().build_table().clone();
    assert_eq!(table("build.wave_value = 9"), table("build = { preset = 'balanced', wave_value = 9 }"));
    assert!(table("build.units = {}").units.is_empty());
}

#[test]
fn mistakes_in_a_table_or_a_match_are_named() {
    let arena = Game::new("").arena;
    for (keys, expected) in [
        ("units.Grunnt = {}", "Grunt"),
        ("units.Grunt.moods = [{ required = ['ECONOMIE'] }]", "ECONOMY"),
        ("units.Grunt.moods = [{ required = ['INTEL'], excluded = ['intel'] }]", "can never hold"),
        ("moods.RICH = ['Time > 5%']", "no percentage"),
        ("moods.RICH = ['Mass is plenty']", "no comparison"),
        ("units.Grunt.weight = { harbour = 1 }", "harbour"),
        ("preset = 'rusch'", "rush"),
    ] {
        let message = playbook(&format!("[build]\n{keys}"), arena.scenario()).unwrap_err().to_string();
        assert!(message.contains(expected) && message.contains("playbook:2"), "{message}");
    }
    for (ours, expected) in [
        ("{ unit = 'Drone', at = 'main' }", "no structure"),
        ("{ unit = 'Hatchery', at = 'main' }, { unit = 'Roach' }", "could never build Roach"),
        ("{ unit = 'Hatchery', at = 'main' }, { unit = 'Hatchery' }", "listed twice"),
    ] {
        let text = format!(
            "mission = 'match'\nterrain = 'lakeside'\nours = [{ours}]\ntheirs = [{{ unit = 'Nexus', at = 'main' }}]"
        );
        let message = scenario(&text).unwrap_err().to_string();
        assert!(message.contains(expected) && message.contains("scenario:3"), "{message}");
    }
}
