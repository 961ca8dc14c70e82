//! Writes random scenes and fights with the CPU reference's picks, which the exports' tests replay.
//!
//! `cargo run --example scenes -- FOLDER SCENES FIGHTS` writes `galaxy.toml` and `python.toml`, two playbooks that give
//! many spawners random profiles, and for each a `.jsonl` file with one [`Episode`] on each line. `stats.json` has
//! the unit types that those refer to.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use populations::job::ExportTarget;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};
use serde::Serialize;
use sim_kernel::briefing::{Briefing, Cell};
use sim_kernel::control::{self, ATTACK_SLOT, Allegiance, Playbook, Profile, Setting, Settings};
use sim_kernel::explain::{Reason, UnitPick};
use sim_kernel::replay::{Activity, Replay, Sighting, UnitId};
use sim_kernel::roster::{Roster, Target, UnitType};
use sim_kernel::scenario::{Group, OneOf, Order, Place, Scenario, Side, Terrain, Upgrades};
use sim_kernel::{Arena, Fixed, Lineup, Purpose, Seed, Setup, input, sample};

const SPAWNERS: usize = 250;
/// Those that a bot can learn of, for its own side.
const NAMED_UPGRADES: [&str; 6] =
    ["Stimpack", "CombatShield", "MetabolicBoost", "AdrenalGlands", "GroovedSpines", "InfernalPreigniter"];
const LEVELS: [[&str; 3]; 3] =
    [["none", "Attack1", "Attack3"], ["none", "Armor1", "Armor2"], ["none", "Shields1", "Shields3"]];
const DRILL_SPAWNER: &str = "drill";
const BASES: [(&str, &str); 3] = [("Protoss", "Nexus"), ("Terran", "CommandCenter"), ("Zerg", "Hatchery")];

/// A scene is one frame at a first scan. A fight has a frame for each tick, and a mission one for each scan.
#[derive(Serialize)]
struct Episode<'a> {
    kind: &'static str,
    size: [u32; 2],
    terrain: Option<&'a Terrain>,
    upgrades: &'a Upgrades,
    units: Vec<Member<'a>>,
    frames: Vec<Frame<'a>>,
}

#[derive(Serialize)]
struct Member<'a> {
    id: UnitId,
    spawner: Option<&'a str>,
    name: &'a str,
    /// Its type as upgraded: a place in the list of `stats.json`.
    stats: usize,
}

#[derive(Serialize)]
struct Frame<'a> {
    tick: u32,
    units: Vec<State<'a>>,
    /// At our scans only.
    picks: Option<Vec<Pick>>,
    /// In a mission, at our reviews only.
    briefing: Option<Briefing>,
    heatmap: Option<Vec<Cell>>,
}

/// At a scan `target` and `is_hidden` are as the scan leaves them, and `activity` is as it finds them.
#[derive(Serialize)]
struct State<'a> {
    id: UnitId,
    at: [f64; 2],
    /// Health, shields and energy, in 1/4096.
    pools: [i64; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<UnitId>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_stunned: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_hidden: bool,
    #[serde(flatten)]
    activity: Activity<'a>,
    /// For our units at a scan: what it has made of their casts and skills.
    #[serde(skip_serializing_if = "Option::is_none")]
    after_scan: Option<Activity<'a>>,
}

#[derive(Serialize)]
struct Pick {
    unit: usize,
    slot: String,
    target: Option<UnitId>,
    reason: Reason,
    /// Each with the validators that it passed, best first.
    candidates: Vec<(UnitId, Vec<usize>)>,
}

/// A spawner's name and its type.
type Spawner = (String, &'static UnitType);

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [folder, scenes, fights] =
        arguments.as_array().context("give a folder, and the numbers of scenes and fights")?;
    let (scenes, fights): (usize, usize) = (scenes.parse()?, fights.parse()?);
    let template = Box::leak(Box::new(Scenario::load("3m", &Roster::standard())?));
    fs::create_dir_all(folder)?;
    let mut types = Vec::new();
    for target in [ExportTarget::Galaxy, ExportTarget::Python] {
        let rng = &mut Seed(1, Purpose::Sampling).rng(target as u64);
        let (playbook, spawners) = playbook(rng, template, target);
        let path = Path::new(folder).join(target.to_string());
        fs::write(path.with_extension("toml"), input::to_toml(&playbook))?;
        let mut file = BufWriter::new(File::create(path.with_extension("jsonl"))?);
        let mut record = |kind, scenario, seed| write_episode(&mut file, &mut types, kind, scenario, &playbook, seed);
        for seed in 0..scenes + fights {
            let is_scene = seed < scenes;
            record(if is_scene { "scene" } else { "fight" }, scenario(rng, template, &spawners, is_scene), seed)?;
        }
        if target == ExportTarget::Python {
            (0..fights.div_ceil(10))
                .try_for_each(|seed| record("mission", Scenario::load("recon", &template.roster)?, seed))?;
            for (seed, (race, base)) in BASES.into_iter().enumerate().take(fights.div_ceil(10)) {
                record("mission", survey(rng, template, race, base)?, seed)?;
            }
            (0..fights / 3).try_for_each(|seed| record("fight", drill(rng, template), seed))?;
        }
        file.flush()?;
    }
    Ok(fs::write(Path::new(folder).join("stats.json"), serde_json::to_string(&types)?)?)
}

fn place_of(unit: &UnitType, types: &mut Vec<UnitType>) -> usize {
    types.iter().position(|known| known.name == unit.name && known == unit).unwrap_or_else(|| {
        types.push(unit.clone());
        types.len() - 1
    })
}

fn playbook(rng: &mut impl Rng, template: &'static Scenario, target: ExportTarget) -> (Playbook, Vec<Spawner>) {
    let units = &template.roster.units;
    let everyone: Vec<_> = fighters(template).map(|unit| Group::new(&unit.name, template.ours[0].at)).collect();
    let arena = Arena::new(Scenario { ours: everyone.clone(), theirs: everyone.clone(), ..template.clone() });
    let mut playbook = Playbook::default();
    // Casters come twice as often, since they have more profiles.
    let casters = fighters(template).filter(|unit| unit.energy.max > Fixed::ZERO);
    let types = fighters(template).chain(casters).cycle();
    let spawners: Vec<_> =
        types.take(SPAWNERS).enumerate().map(|(index, unit)| (format!("spawner {index}"), unit)).collect();
    let by_type = units.values().filter(|unit| !unit.weapons.is_empty()).map(|unit| (unit.name.clone(), unit));
    for (entry, unit) in spawners.iter().cloned().chain(by_type) {
        let mut give = |slot: &str, allegiance| {
            let profile = Profile { retaliate: false, ..sample::profile(rng, &arena, Side::Theirs, unit) };
            playbook.set(&entry, slot, profile.toward(allegiance));
        };
        give(ATTACK_SLOT, Allegiance::Enemy);
        if let ([_, second], ExportTarget::Python, 0) = (&unit.weapons[..], target, entry.len() % 2) {
            give(&second.name, Allegiance::Enemy);
        }
        let abilities = unit.abilities.iter().map(|name| &template.roster.abilities[name]);
        for ability in abilities.filter(|ability| ability.target != Target::Caster && entry != unit.name) {
            give(&ability.name, ability.allegiance());
        }
    }
    playbook.spawners.extend(spawners.iter().map(|(name, _)| name.clone()));
    if target == ExportTarget::Python {
        playbook.settings = settings();
        let pick = control::Pick::Highest(control::Property::ExpectedVitality);
        playbook.set(DRILL_SPAWNER, ATTACK_SLOT, Profile { pick, ..Profile::default() });
        playbook.spawners.insert(DRILL_SPAWNER.to_owned());
    }
    (playbook, spawners)
}

/// Settings under which every skill and every kind of weight comes into play.
fn settings() -> Settings {
    use Setting::*;
    let mut settings = Settings::default();
    let skills = [(StimFloor, 40.0), (StimEnemyValue, 300.0), (MergeBelowEnergy, 60.0), (KitingDistance, 2.0)];
    let scouting =
        [(OtherWeight, 0.25), (OwnFactor, 0.1), (EmptyFactor, 0.5), (OccupiedFactor, 2.0), (TravelCost, 0.5)];
    for (setting, value) in skills.into_iter().chain(scouting).chain([(SacrificeHeat, 600.0)]) {
        settings[setting] = Fixed::nearest(value);
    }
    settings
}

fn fighters(template: &Scenario) -> impl Iterator<Item = &UnitType> + Clone {
    template.roster.units.values().filter(|unit| !unit.weapons.is_empty() || !unit.abilities.is_empty())
}

fn scenario(rng: &mut impl Rng, template: &Scenario, spawners: &[Spawner], is_scene: bool) -> Scenario {
    let mut army = |side, count| -> Vec<_> {
        let group = |_| {
            let (name, unit) = spawners.choose(rng).expect("there are spawners");
            let unit = if side == Side::Theirs && rng.random_ratio(1, 6) {
                template.roster.units.values().choose(rng).expect("there are units")
            } else {
                unit
            };
            // Whole and half cells make ties.
            let x = if is_scene { 10.0..22.0 } else { [6.0..13.0, 19.0..26.0][side as usize].clone() };
            let grain = *[0.5, 1.0 / 256.0].choose(rng).expect("there are two");
            let at = [x, 11.0..21.0]
                .map(|range| Fixed::nearest((rng.random_range::<f64, _>(range) / grain).round() * grain));
            let mut group = Group::new(&unit.name, Place::Point(at));
            let mut share = |full: Fixed, least| {
                let twentieths = if is_scene && rng.random_ratio(2, 3) { rng.random_range(least..=20) } else { 20 };
                Some(Fixed(full.0 * twentieths / 20))
            };
            (group.health, group.shields) = (share(unit.health, 1), share(unit.shields, 0));
            group.energy = Some(Fixed(unit.energy.max.0 * rng.random_range(0..=20) / 20));
            group.count = [if is_scene { 1 } else { rng.random_range(1..=3) }; 2];
            group.role.name = (side == Side::Ours && rng.random_ratio(7, 8)).then(|| name.clone());
            group
        };
        (0..count).map(group).collect()
    };
    let (ours, theirs) = (army(Side::Ours, if is_scene { 3 } else { 5 }), army(Side::Theirs, 6));
    let [our_upgrades, their_upgrades] = [(); 2].map(|()| {
        let levels = LEVELS.map(|levels| *levels.choose(rng).expect("there are levels"));
        let named = NAMED_UPGRADES.into_iter().filter(|_| rng.random());
        levels
            .into_iter()
            .filter(|&name| name != "none")
            .chain(named)
            .map(|name| OneOf(vec![name.to_owned()]))
            .collect()
    });
    let upgrades = Upgrades { ours: our_upgrades, theirs: their_upgrades };
    Scenario { ours, theirs, upgrades, time_limit: Fixed::whole(20), ..template.clone() }
}

/// A fight that hangs on the skills and on shots in flight. The wounded stim beside a healer that runs dry, against
/// enemies that are alike and just worth it, and spent templars merge.
fn drill(rng: &mut impl Rng, template: &Scenario) -> Scenario {
    let mut recruit = |name: &str, left: i64| {
        let unit = &template.roster.units[name];
        let at = [left..left + 7, 11..21].map(|cells| Fixed::whole(rng.random_range(cells)));
        let mut group = Group::new(name, Place::Point(at));
        let most_energy = if unit.merge.is_some() { 80 } else { 20 };
        group.energy = Some(Fixed::whole(rng.random_range(0..most_energy)).min(unit.energy.max));
        group.health = Some(Fixed(unit.health.0 * rng.random_range(7..=20) / 20));
        group
    };
    let mut army = |types: &[(&str, usize)], left| -> Vec<_> {
        types.iter().flat_map(|&(name, count)| vec![name; count]).map(|name| recruit(name, left)).collect()
    };
    let mut ours = army(&[("Marine", 5), ("Marauder", 3), ("Stalker", 2), ("Medivac", 1), ("HighTemplar", 4)], 7);
    ours.iter_mut().for_each(|group| group.role.name = Some(DRILL_SPAWNER.to_owned()));
    let theirs = army(&[("Zergling", 12), ("Roach", 2)], 18);
    let upgrades = Upgrades { ours: vec![OneOf(vec!["Stimpack".to_owned()])], theirs: Vec::new() };
    Scenario { ours, theirs, upgrades, time_limit: Fixed::whole(6), ..template.clone() }
}

/// A short mission in which scouts that cannot shoot air meet some of what one race's threat tables name.
fn survey(rng: &mut impl Rng, template: &Scenario, race: &str, base: &str) -> Result<Scenario> {
    let roster = &template.roster;
    let search = Scenario::load("search", roster)?;
    let (home, towns) = (search.ours[0].at, || search.theirs.iter().map(|town| town.at));
    let scouts = ["Zergling", "Zergling", "Hellion", "Overlord", "Observer", "Overseer"];
    let ours = search.ours.iter().cloned().chain(scouts.map(|scout| Group::new(scout, home))).collect();
    let named = roster.units.keys().filter(|name| roster.threats[race].values().any(|table| table.names(name)));
    let slight = roster.threats[race].values().flat_map(|table| &table.light);
    let guards = slight.chain(named.sample(rng, 8)).zip(towns().cycle()).map(|(name, at)| {
        let mut guard = Group::new(name, at);
        guard.role.order = Order::Guard;
        guard
    });
    let theirs = towns().map(|at| Group::new(base, at)).chain(guards).collect();
    Ok(Scenario { ours, theirs, time_limit: Fixed::whole(150), ..search })
}

fn write_episode(
    file: &mut impl Write,
    types: &mut Vec<UnitType>,
    kind: &'static str,
    scenario: Scenario,
    playbook: &Playbook,
    seed: usize,
) -> Result<()> {
    let arena = Arena::new(scenario);
    let (scenario, is_mission) = (arena.scenario(), arena.scenario().has_fog());
    let lineup = Lineup::new(&arena, std::slice::from_ref(playbook), &[Playbook::default()])?;
    let mut replay = Replay::new(&lineup, 0, &Setup::draw(&arena, Seed(seed as u64, Purpose::Fight), 0));
    let (size, terrain, upgrades) = (scenario.size, scenario.terrain.as_ref(), &scenario.upgrades);
    let mut episode = Episode { kind, size, terrain, upgrades, units: Vec::new(), frames: Vec::new() };
    while replay.outcome().is_none() && (kind != "scene" || replay.ticks() == 0) {
        let frame = frame(&replay, playbook, is_mission);
        for id in frame.units.iter().map(|unit| unit.id) {
            if episode.units.iter().all(|member| member.id != id) {
                let troop = replay.troop(id);
                episode.units.push(Member {
                    id,
                    spawner: troop.role.name.as_deref(),
                    name: &troop.unit.name,
                    stats: place_of(&troop.unit, types),
                });
            }
        }
        episode.frames.push(frame);
        replay.play_until(replay.ticks() + if is_mission { scenario.scan_period } else { 1 });
    }
    serde_json::to_writer(&mut *file, &episode)?;
    Ok(writeln!(file)?)
}

fn frame<'a>(replay: &Replay<'a, '_>, playbook: &Playbook, is_mission: bool) -> Frame<'a> {
    let (picks, scanned) = replay.is_about_to_scan(Side::Ours).then(|| replay.scan(Side::Ours, playbook)).unzip();
    let state = |sighting: Sighting<'a>| State {
        activity: replay.activity(sighting.id),
        after_scan: scanned
            .as_ref()
            .filter(|_| sighting.id.side == Side::Ours)
            .map(|scanned| scanned.activity(sighting.id)),
        id: sighting.id,
        at: sighting.at,
        pools: [sighting.health.0, sighting.shields.0, sighting.energy.0],
        target: sighting.target,
        is_stunned: sighting.is_stunned,
        is_hidden: sighting.is_hidden,
    };
    let pick = |pick: UnitPick| Pick {
        candidates: pick.candidates.into_iter().map(|candidate| (candidate.id, candidate.passed)).collect(),
        unit: pick.unit,
        slot: pick.slot,
        target: pick.target,
        reason: pick.reason,
    };
    let seen = scanned.as_ref().unwrap_or(replay);
    let is_review = is_mission && replay.ticks().is_multiple_of(sim_kernel::TICKS_PER_SECOND);
    Frame {
        tick: replay.ticks(),
        units: Side::BOTH.into_iter().flat_map(|side| seen.survivors(side)).map(state).collect(),
        picks: picks.map(|picks| picks.into_iter().map(pick).collect()),
        briefing: seen.briefing(Side::Ours).filter(|_| is_review),
        heatmap: is_review.then(|| seen.heatmap(Side::Ours).collect()),
    }
}
