//! Each limit that the docs state: a file at it plays, and one just past it is told the limit.

use sim_kernel::control::Playbook;
use sim_kernel::input::{Result, Source};
use sim_kernel::{Arena, Backend, Lineup, Purpose, Seed, Setup};

use crate::stage::{playbook, scenario, six_towns};

/// A limit, and the text that has this many of its subject.
type Case<'a> = (usize, &'a dyn Fn(usize) -> String);

const THEIRS: &str = "time_limit = 2\ntheirs = { unit = 'Dot', at = [3, 3] }";
const OURS: &str = "ours = { unit = 'Dot', at = [1, 1] }";
const DOT: &str = "health = 9, speed = 1, radius = 0.1";
const GUN: &str = "damage = 1, range = 3, cooldown = 1";

fn repeated(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn plays(scenario_text: &str, playbook_text: &str) -> Result<()> {
    let arena = Arena::new(scenario(scenario_text)?);
    let ours = playbook(playbook_text, arena.scenario())?;
    let lineup = Lineup::new(&arena, &[ours], &[Playbook::default()])?;
    let outcomes = Backend::Cpu.play(&lineup, &[Setup::draw(&arena, Seed(1, Purpose::Fight), 0)]).unwrap();
    assert!(outcomes[0].ticks > 0);
    Ok(())
}

fn check(cases: &[Case<'_>], attempt: impl Fn(&str) -> Result<()>) {
    for (index, (limit, text)) in cases.iter().enumerate() {
        attempt(&text(*limit)).unwrap_or_else(|error| panic!("case {index}: {error}"));
        let message = attempt(&text(limit + 1)).expect_err(&format!("case {index}")).to_string();
        let states = |before| message.contains(&format!("{before} {limit}"));
        assert!(["limit of", "at most", "over", "to"].into_iter().any(states), "case {index}: {message}");
    }
}

#[test]
fn a_file_is_limited_in_bytes_and_in_tokens() {
    let read = |text: &str| Source::typed("file", text.as_bytes()).map(drop);
    check(&[(16, &|mebibytes| " ".repeat((16 << 20) + mebibytes - 16)), (2_000_000, &|signs| ",".repeat(signs))], read);
}

#[test]
fn a_roster_is_limited() {
    let dot = |keys: String| format!("units.Dot = {{ {DOT}, {keys} }}");
    let gun = |keys: String| dot(format!("weapon = {{ {GUN}, {keys} }}"));
    let plain = |rest: String| format!("units.Dot = {{ {DOT} }}\n{rest}");
    let spells = |count| repeated(count, |index| format!("\nabilities.A{index} = {{ range = 3, damage = 1 }}"));
    let cases: &[Case<'_>] = &[
        (256, &|types| plain(repeated(types - 1, |index| format!("units.U{index}.like = 'Dot'\n")))),
        (256, &|abilities| plain(spells(abilities))),
        (256, &|upgrades| plain(repeated(upgrades, |index| format!("upgrades.U{index}.armor = 1\n")))),
        (64, &|names| plain(format!("attributes = [{}]", repeated(names, |index| format!("'A{index}',"))))),
        (64, &|races| plain(repeated(races, |index| format!("threats.R{index}.stealth.light = 'Dot'\n")))),
        (16, &|links| plain(format!("{}patch = 'old'", "extends.".repeat(links)))),
        (100, &|letters| dot(format!("game_id = '{}'", "é".repeat(letters)))),
        (10_000, &|letters| dot(format!("note = '{}'", "é".repeat(letters)))),
        (4, &|own| dot(format!("abilities = [{}]", repeated(own, |index| format!("'A{index}',")))) + &spells(own)),
        (2, &|weapons| dot(format!("weapons = [{}]", format!("{{ {GUN} }},").repeat(weapons)))),
        (8, &|hits| gun(format!("attacks = {hits}"))),
        (3, &|rings| gun(format!("splash.rings = [{}]", "[1, 1],".repeat(rings)))),
        // It fires in every tick, and a missile flies a cell in each.
        (16, &|missiles| {
            let gun = "damage = 1, cooldown = 0.0625, damage_point = 0, range_slop = 0, missile_speed = 16";
            dot(format!("weapon = {{ {gun}, range = {} }}", missiles - 1))
        }),
    ];
    check(cases, |roster| plays(&format!("{OURS}\n{THEIRS}\n[roster]\n{roster}"), ""));
}

#[test]
fn an_army_is_limited() {
    let with_roster =
        |keys: String, roster: String| format!("{keys}\n{THEIRS}\n[roster]\nunits.Dot = {{ {DOT} }}\n{roster}");
    let plain = |keys| with_roster(keys, String::new());
    let names = |count, letter| repeated(count, |index| format!("'{letter}{index}',"));
    let drawn = |types: String| format!("{{ unit = [{types}], budget = 5, at = [1, 1] }}");
    let cases: &[Case<'_>] = &[
        (128, &|units| plain(format!("ours = [{}]", "{ unit = 'Dot', at = [1, 1] },".repeat(units)))),
        (256, &|kinds| {
            let named = repeated(kinds - 255, |index| format!("{{ unit = 'Dot', name = 'S{index}', at = [1, 1] }},"));
            let types = repeated(255, |index| format!("units.U{index}.like = 'Dot'\n"));
            with_roster(format!("ours = [{named} {}]", drawn(names(255, 'U'))), types)
        }),
        (256, &|ways| {
            let choices = format!("['Gear', {}]", "'none',".repeat(ways / 2 - 1 + ways % 2));
            let keys = format!("{OURS}\nupgrades.ours = [['Gear', 'none'], {choices}]");
            with_roster(keys, "upgrades.Gear.armor = 1".to_owned())
        }),
        (24, &|statuses| {
            let unit =
                |index| format!("units.U{index} = {{ {DOT}, weapon = {{ {GUN}, status.duration = 1{index} }} }}\n");
            with_roster(format!("ours = {}", drawn(names(statuses, 'U'))), repeated(statuses, unit))
        }),
        (128, &|plans| {
            let group = |plans: String| format!("{{ unit = 'Dot', at = [1, 1], plan = [{plans}] }}");
            plain(format!("mission = 'recon'\nours = [{}, {}]", group(names(100, 'P')), group(names(plans - 100, 'Q'))))
        }),
        (1800, &|seconds| plain(OURS.to_owned()).replace("time_limit = 2", &format!("time_limit = {seconds}"))),
    ];
    check(cases, |text| plays(text, ""));
}

#[test]
fn a_map_and_a_match_are_limited() {
    let rows = |width, height| format!("rows = [{}]", format!("'{}',", ".".repeat(width)).repeat(height));
    let starts = "starts = [{ at = [2, 2], natural = [14, 2] }, { at = [26, 2], natural = [38, 2] }]";
    let game = |army: String, terrain: String| {
        let types = repeated(32, |index| format!("units.U{index} = {{ {DOT}, built_by = 'Dot' }}\n"));
        let roster = format!("attributes = 'Structure'\nunits.Dot = {{ {DOT}, attributes = 'Structure' }}\n{types}");
        let ours = format!("ours = [{{ unit = 'Dot', at = 'main' }}, {army}]");
        format!("mission = 'match'\n{ours}\n{THEIRS}\n[terrain]\n{starts}\n{terrain}\n[roster]\n{roster}")
    };
    let on = |terrain: String| game(String::new(), terrain);
    let points = |key, count| on(format!("{}\n{key} = [{}]", rows(40, 4), "[5, 2],".repeat(count)));
    let town = |index| format!("[{}, {}],", 2 + index % 4 * 12, 14 + index / 4 * 12);
    let cases: &[Case<'_>] = &[
        (256, &|width| on(rows(width, 256))),
        (256, &|height| on(rows(40, height))),
        (31, &|towns| on(format!("{}\nexpansions = [{}]", rows(40, 90), repeated(towns - 4, town)))),
        (16, &|markers| points("naval", markers)),
        (16, &|markers| points("defense", markers)),
        (64, &|spots| points("minerals", spots)),
        (64, &|spots| points("gas", spots)),
        (32, &|types| game(repeated(types - 1, |index| format!("{{ unit = 'U{index}' }},")), rows(40, 4))),
        (128, &|room| game(format!("{{ unit = 'U0', room = {} }}", room - 1), rows(40, 4))),
        (128, &|limit| format!("unit_limit = {limit}\n{}", on(rows(40, 4)))),
    ];
    check(cases, |text| plays(text, ""));
    let crowded = game("{ unit = 'U0', room = 128 }".to_owned(), rows(40, 4));
    assert!(plays(&crowded, "").unwrap_err().to_string().contains("lower a `room`"));
}

#[test]
fn a_map_of_noise_is_too_intricate() {
    let rows = format!("'{}', '{}',", ".#".repeat(128), "#.".repeat(128)).repeat(128);
    let message = scenario(&format!("terrain = [{rows}]")).unwrap_err().to_string();
    assert!(message.contains("too intricate to route"), "{message}");
}

#[test]
fn a_playbook_is_limited() {
    let drone = |keys: String| format!("build.units.Drone = {{ {keys} }}");
    let cases: &[Case<'_>] = &[
        (8, &|validators| format!("profiles.default.attack.validators = [{}]", "'Light',".repeat(validators))),
        (16_384, &|spawners| format!("spawners = [{}]", repeated(spawners, |index| format!("'S{index}',")))),
        (32, &|moods| repeated(moods - 14, |index| format!("build.moods.M{index} = 'Mass < 5'\n"))),
        (3, &|thresholds| format!("build.moods.M = [{}]", "'Mass < 5',".repeat(thresholds))),
        (3, &|thresholds| drone(format!("special = [{}]", "'Mass < 5',".repeat(thresholds)))),
        (4, &|conditions| drone(format!("moods = [{}]", "{ required = 'INTEL' },".repeat(conditions)))),
        (10_000, &|weight| drone(format!("weight = {weight}"))),
        (250, &|cells| drone(format!("max_distance = {cells}"))),
        (128, &|cells| format!("build.defense_radius = {cells}")),
    ];
    let army = "[{ unit = 'Hatchery', at = 'main' }, { unit = 'Drone', at = 'main', room = 3 }]";
    let game = format!("mission = 'match'\ntime_limit = 5\nours = {army}\ntheirs = {army}\n{}", six_towns());
    check(cases, |text| plays(&game, text));
}
