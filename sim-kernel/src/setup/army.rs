//! Drawing one side's units: its upgrades, its numbers, its places and its reserves.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::packing::pack;
use super::sites::Sites;
use crate::Fixed;
use crate::math::{Vector, hash};
use crate::roster::UnitType;
use crate::scenario::{Group, Place, Side, Troop, forerunner, offspring_places};
use crate::tables::{Arena, NO_POOL, NO_TOWN, NOBODY, ONE, Spawn};

/// One side's slots: those that start on the field, in file order, and then the reserves.
///
/// Each side is placed without a look at the other, so that neither gets the better ground.
pub(super) fn draw(arena: &Arena, side: Side, sites: &Sites, rng: &mut impl Rng) -> Vec<Spawn> {
    let stream: u32 = rng.random();
    let (scenario, muster) = (arena.scenario(), arena.muster(side));
    let (groups, slots) = (scenario.groups(side), arena.slots_of(side).len());
    let upgraded = muster.draws.choose(rng).expect("there is always a draw");
    let plan = scenario.draw_plan(side, rng);
    let mut spawns: Vec<Spawn> = Vec::with_capacity(slots);
    let (mut packs, mut taken, mut copies) = (Vec::new(), Vec::new(), Vec::new());
    let (mut firsts, mut morphs) = (Vec::new(), Vec::new());
    for ((group, troops), &room) in groups.iter().zip(upgraded).zip(&arena.rooms[side as usize]) {
        let old = forerunner(&groups[..firsts.len()], group, plan).map(|old| firsts[old]);
        firsts.push(spawns.len());
        if !group.schedule.is_part_of(plan) {
            continue;
        }
        let arrives_at = group.schedule.draw_tick(rng);
        let counts = match group.budget {
            Some([least, most]) => {
                let budget = Fixed::whole(rng.random_range(least..=most).into());
                buy(group, |index| &muster.troops[troops[index]].unit, budget, room, rng)
            }
            None => vec![rng.random_range(group.count[0]..=group.count[1]) as usize],
        };
        let is_alone = counts.iter().sum::<usize>() == 1;
        for (&troop, count) in troops.iter().zip(counts).filter(|&(_, count)| count > 0 || group.room.is_some()) {
            let spawn = Spawn {
                arrives_at,
                is_present: (arrives_at == 0).into(),
                ..first_spawn(arena, side, sites, group, troop)
            };
            let members = spawns.len()..spawns.len() + count;
            spawns.resize(members.end, spawn);
            spawns.resize(
                members.start + group.room.map_or(count, |room| room as usize),
                Spawn { is_present: 0, ..spawn },
            );
            copies.resize(spawns.len(), group.copies());
            // Lone units stand exactly where they were put, and packs make room for them. A town has one middle.
            let is_crowded = || {
                matches!(group.at, Place::Site(_))
                    && taken.iter().any(|other: &Spawn| (other.x, other.y) == (spawn.x, spawn.y))
            };
            match old {
                Some(old) => morphs.push((old, members.start)),
                None if is_alone && count == 1 && !is_crowded() => taken.push(spawn),
                None => packs.push(members),
            }
        }
    }
    for members in packs {
        pack(arena, side, &mut spawns[members], &mut taken, rng);
    }
    for (old, new) in morphs {
        spawns[old].leaves_at = spawns[new].arrives_at;
        spawns[new] = Spawn { x: spawns[old].x, y: spawns[old].y, elder: old as u32, ..spawns[new] };
    }
    for (first, copies) in copies.into_iter().enumerate() {
        let spawn = spawns[first];
        add_reserves(&mut spawns, spawn, first as u32, copies - 1);
    }
    add_offspring(arena, side, &mut spawns);
    if scenario.has_fog() {
        rank_scouts(arena, &mut spawns);
    }
    for (index, spawn) in spawns.iter_mut().enumerate() {
        spawn.stream = hash(stream.wrapping_add(index as u32));
    }
    spawns.resize(slots, Spawn { kind: arena.first_kind(side), ..unrelated() });
    spawns
}

/// How many of each type a random army has. Each setup has tastes of its own, so that armies differ in kind.
fn buy<'a>(
    group: &Group,
    unit: impl Fn(usize) -> &'a UnitType,
    mut budget: Fixed,
    mut room: usize,
    rng: &mut impl Rng,
) -> Vec<usize> {
    let mut types: Vec<_> = (0..group.units.len()).collect();
    if let Some([fewest, most]) = group.types {
        let count = rng.random_range(fewest..=most) as usize;
        types.retain(|&index| unit(index).worth() <= budget);
        types = types.sample(rng, count).copied().collect();
    }
    let tastes: Vec<_> = types.into_iter().map(|index| (index, rng.random_range(1..=8_u32).pow(3))).collect();
    let places = |index: usize| group.places_of(unit(index));
    let mut counts = vec![0; group.units.len()];
    for _ in 0..group.count[1] {
        let weight =
            |&(index, taste): &(usize, u32)| taste * u32::from(unit(index).worth() <= budget && places(index) <= room);
        let Ok(&(index, _)) = tastes.choose_weighted(rng, weight) else { break };
        counts[index] += 1;
        budget = budget - unit(index).worth();
        room -= places(index);
    }
    counts
}

fn unrelated() -> Spawn {
    Spawn { parent: NOBODY, elder: NOBODY, heir: NOBODY, ..Spawn::default() }
}

fn template(arena: &Arena, side: Side, troop: usize) -> Spawn {
    let unit = &arena.muster(side).troops[troop].unit;
    Spawn {
        kind: arena.first_kind(side) + troop as u32,
        health: unit.health.bits(),
        shields: unit.shields.bits(),
        energy: unit.energy.start.bits(),
        ..unrelated()
    }
}

fn first_spawn(arena: &Arena, side: Side, sites: &Sites, group: &Group, troop: usize) -> Spawn {
    let (full, unit) = (template(arena, side, troop), &arena.muster(side).troops[troop].unit);
    let level = |given: Option<Fixed>, most: Fixed, usual| given.map_or(usual, |given| given.min(most).bits());
    let wanted = arena.inside(Vector::of_cells(match group.at {
        Place::Point(point) => point,
        Place::Site(site) => sites[site as usize],
    }));
    // A point on a wall's edge is moved a step off it.
    let nudges = [(0, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)].map(|(x, y)| arena.inside(wanted + Vector::new(x, y)));
    let point = nudges.into_iter().find(|&point| arena.is_open(side, point)).unwrap_or(wanted);
    Spawn {
        x: point.x,
        y: point.y,
        health: level(group.health, unit.health, full.health),
        shields: level(group.shields, unit.shields, full.shields),
        energy: level(group.energy, unit.energy.max, full.energy),
        // Seeing a building that moves says nothing of where it started.
        town: if arena.kinds[full.kind as usize].step > 0 { NO_TOWN } else { arena.atlas.town_at(point) },
        ..full
    }
}

/// Adds empty slots for more units like `spawn`. Each is used only while its elders are all in use.
fn add_reserves(spawns: &mut Vec<Spawn>, spawn: Spawn, mut elder: u32, count: usize) {
    for _ in 0..count {
        spawns.push(Spawn { is_present: 0, elder, ..spawn });
        elder = spawns.len() as u32 - 1;
    }
}

fn add_offspring(arena: &Arena, side: Side, spawns: &mut Vec<Spawn>) {
    for parent in 0..spawns.len() {
        let Troop { unit, offspring, .. } = arena.troop(spawns[parent].kind);
        let Some(offspring) = *offspring else { continue };
        if unit.merge.is_some() {
            spawns[parent].heir = spawns.len() as u32;
        }
        let child = Spawn {
            x: spawns[parent].x,
            y: spawns[parent].y,
            town: NO_TOWN,
            parent: parent as u32,
            ..template(arena, side, offspring)
        };
        add_reserves(spawns, child, NOBODY, offspring_places(&arena.scenario().roster.units[&unit.name]));
    }
}

/// Numbers the units of each pool, and works out each one's share of the value of all that could scout.
/// The builders that a match starts with are never spared.
fn rank_scouts(arena: &Arena, spawns: &mut [Spawn]) {
    let kind = |spawn: &Spawn| &arena.kinds[spawn.kind as usize];
    let can_scout = |spawn: &Spawn| kind(spawn).pool != NO_POOL;
    let all: u32 =
        spawns.iter().filter(|spawn| spawn.is_staked() && can_scout(spawn)).map(|spawn| kind(spawn).worth).sum();
    let mut enlisted = [0; NO_POOL as usize];
    for spawn in spawns.iter_mut().filter(|spawn| can_scout(spawn)) {
        let (pool, worth) = (kind(spawn).pool as usize, kind(spawn).worth);
        if spawn.is_present == 1 && kind(spawn).builds != 0 {
            spawn.scout_rank = NOBODY;
            continue;
        }
        (spawn.scout_rank, spawn.scout_share) = (enlisted[pool], (worth * ONE).div_ceil(all.max(worth)));
        enlisted[pool] += 1;
    }
}
