//! Random hunts and recons.

use std::sync::Arc;

use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, RngExt};
use strum::VariantArray;

use super::{any, between};
use crate::Fixed;
use crate::roster::{Category, Level, Pool, Roster, ThreatTable};
use crate::scenario::*;

/// Towns stand in the middles of squares of this side.
const PLOT: u32 = 14;

/// Moves a battle's armies to the towns of a new map, and gives them scouts, schedules and threat tables.
pub(super) fn under_fog(rng: &mut impl Rng, mut scenario: Scenario) -> Scenario {
    let plots = any(rng, &[[4, 3], [4, 3], [6, 2], [5, 5]]);
    let terrain = terrain(rng, plots);
    scenario.name = scenario.name.replace("rich", "fogged");
    scenario.mission = any(rng, &[Mission::Hunt, Mission::Recon]);
    (scenario.size, scenario.terrain) = (terrain.size, Some(terrain));
    scenario.time_limit = between(rng, 30.0, 60.0);
    let roster = Arc::make_mut(&mut scenario.roster);
    for army in [&mut scenario.ours, &mut scenario.theirs] {
        let has_bases = army.iter().any(|group| group.role.base);
        let pillar = army.iter().position(|group| group.role.base == has_bases).expect("some group is one");
        for index in 0..army.len() {
            let (earlier, rest) = army.split_at_mut(index);
            move_to_town(rng, roster, &mut rest[0]);
            if index != pillar {
                schedule(rng, roster, &mut rest[0], earlier.last());
            }
        }
    }
    let fielded: Vec<_> = scenario.ours.iter().chain(&scenario.theirs).flat_map(|group| &group.units).collect();
    let tables = Category::VARIANTS.iter().map(|&category| (category, threat_table(rng, &fielded))).collect();
    roster.threats.insert("Invented".to_owned(), tables);
    scenario
}

/// A town in each plot, one of them on an island, and short walls along the plots' edges.
fn terrain(rng: &mut impl Rng, [columns, rows]: [u32; 2]) -> Terrain {
    let mut terrain = Terrain::open([columns * PLOT, rows * PLOT]);
    let mut plots: Vec<_> = (0..columns * rows).map(|plot| [plot % columns, plot / columns]).collect();
    plots.shuffle(rng);
    let (island, has_walls) = (plots[plots.len() - 1], rng.random_ratio(3, 4));
    for (wall, cell) in terrain.walls.iter_mut().zip(0..) {
        let [x, y] = [cell % (columns * PLOT), cell / (columns * PLOT)];
        let is_edge = [x, y].iter().any(|at| at % PLOT == 0 || at % PLOT == PLOT - 1);
        *wall = has_walls && is_edge && ([x / PLOT, y / PLOT] == island || rng.random_ratio(1, 8));
    }
    let towns: Vec<_> = plots.iter().map(|plot| plot.map(|at| Fixed::whole((at * PLOT + PLOT / 2).into()))).collect();
    let (starts, expansions) = towns.split_at(2 * rng.random_range(2..=4));
    terrain.starts = starts.chunks(2).map(|pair| Start { at: pair[0], natural: pair[1] }).collect();
    terrain.expansions = expansions.to_vec();
    terrain
}

fn move_to_town(rng: &mut impl Rng, roster: &mut Roster, group: &mut Group) {
    group.at = Place::Site(any(rng, Site::VARIANTS));
    group.role.to = group.role.to.filter(|_| rng.random()).map(|_| [(); 2].map(|()| between(rng, 0.0, 28.0)));
    if group.role.to.is_none() && rng.random_ratio(1, 4) {
        group.role.order = Order::Guard;
    }
    let unit = &mut roster.units[&group.units[0]];
    unit.scout = rng.random_ratio(3, 4).then(|| any(rng, Pool::VARIANTS));
    if rng.random_ratio(1, 4) && !unit.is_structure() {
        unit.attributes.push("Structure".to_owned());
    }
}

/// Unlike a file, this lets a unit that moves be morphed, which the passes must also agree on.
fn schedule(rng: &mut impl Rng, roster: &Roster, group: &mut Group, previous: Option<&Group>) {
    if group.role.waves.is_some() || rng.random() {
        return;
    }
    group.schedule.after = Some([between(rng, 1.0, 10.0), between(rng, 10.0, 15.0)]);
    let can_morph = |group: &Group| group.count == [1, 1] && group.budget.is_none() && group.role.waves.is_none();
    match previous.filter(|old| can_morph(old) && old.schedule.plan.is_empty() && old.schedule.morphs.is_none()) {
        Some(old)
            if group.budget.is_none() && roster.units[&old.units[0]].flying == roster.units[&group.units[0]].flying =>
        {
            (group.at, group.count) = (old.at, [1, 1]);
            group.schedule = Schedule {
                after: Some([Fixed::whole(16), Fixed::whole(25)]),
                plan: Vec::new(),
                morphs: Some(old.units[0].clone()),
            };
        }
        _ => group.schedule.plan.extend(rng.random_bool(0.5).then(|| any(rng, &["air", "ground"]).to_owned())),
    }
}

fn threat_table(rng: &mut impl Rng, fielded: &[&String]) -> ThreatTable {
    let [possible, expected, structures, light, moderate, high, severe_only_for] = [(); 7].map(|()| {
        let count = rng.random_range(0..=2);
        fielded.iter().copied().cloned().sample(rng, count)
    });
    let [high_without_counters, severe_without_tech] =
        [(); 2].map(|()| rng.random_bool(0.5).then(|| any(rng, Level::VARIANTS)));
    ThreatTable {
        start: any(rng, &[Level::None, Level::Possible]),
        possible,
        expected,
        structures,
        light,
        moderate,
        high,
        high_count: Some(rng.random_range(1..=3)),
        high_once_seen: rng.random_ratio(1, 4),
        high_when_outvalued: rng.random(),
        high_without_counters,
        severe_without_tech,
        severe_only_for,
    }
}
