//! Drawing one side's units: its upgrades, its numbers, its places and its reserves.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::muster::offspring_places;
use super::packing::pack;
use super::{Group, Side, Troop};
use crate::Fixed;
use crate::cpu::math::{Vector, hash};
use crate::roster::UnitType;
use crate::tables::{Arena, NOBODY, Spawn};

/// One side's slots: those that start on the field, in file order, and then the reserves.
///
/// Each side is placed without a look at the other, so that neither gets the better ground.
pub(super) fn draw(arena: &Arena, side: Side, rng: &mut impl Rng) -> Vec<Spawn> {
    let stream: u32 = rng.random();
    let (scenario, muster) = (arena.scenario(), arena.muster(side));
    let (groups, slots) = (scenario.groups(side), arena.slots_of(side).len());
    let upgraded = muster.draws.choose(rng).expect("there is always a draw");
    let mut spawns = Vec::with_capacity(slots);
    let (mut packs, mut taken, mut copies) = (Vec::new(), Vec::new(), Vec::new());
    for ((group, troops), &room) in groups.iter().zip(upgraded).zip(&arena.rooms[side as usize]) {
        let counts = match group.budget {
            Some([least, most]) => {
                let budget = Fixed::whole(rng.random_range(least..=most).into());
                buy(
                    group,
                    &group.units.iter().map(|key| &scenario.roster.units[key]).collect::<Vec<_>>(),
                    budget,
                    room,
                    rng,
                )
            }
            None => vec![rng.random_range(group.count[0]..=group.count[1]) as usize],
        };
        let is_alone = counts.iter().sum::<usize>() == 1;
        for (&troop, count) in troops.iter().zip(counts) {
            let spawn = first_spawn(arena, side, group, troop);
            let members = spawns.len()..spawns.len() + count;
            spawns.resize(members.end, spawn);
            copies.resize(members.end, group.copies());
            // Lone units stand exactly where they were put, and packs make room for them.
            if is_alone && count == 1 { taken.push(spawn) } else { packs.push(members) }
        }
    }
    for members in packs {
        pack(arena, side, &mut spawns[members], &mut taken, rng);
    }
    for (first, copies) in copies.into_iter().enumerate() {
        let spawn = spawns[first];
        add_reserves(&mut spawns, spawn, first as u32, copies - 1);
    }
    add_offspring(arena, side, &mut spawns);
    for (index, spawn) in spawns.iter_mut().enumerate() {
        spawn.stream = hash(stream.wrapping_add(index as u32));
    }
    spawns.resize(slots, Spawn { kind: arena.first_kind(side), ..unrelated() });
    spawns
}

/// How many of each type a random army has. Each setup has tastes of its own, so that armies differ in kind.
fn buy(group: &Group, units: &[&UnitType], mut budget: Fixed, mut room: usize, rng: &mut impl Rng) -> Vec<usize> {
    let tastes: Vec<(usize, u32)> = (0..units.len()).map(|index| (index, rng.random_range(1..=8_u32).pow(3))).collect();
    let places = |index: usize| group.places_of(units[index]);
    let mut counts = vec![0; units.len()];
    for _ in 0..group.count[1] {
        let weight =
            |&(index, taste): &(usize, u32)| taste * u32::from(units[index].worth() <= budget && places(index) <= room);
        let Ok(&(index, _)) = tastes.choose_weighted(rng, weight) else { break };
        counts[index] += 1;
        budget = budget - units[index].worth();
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

fn first_spawn(arena: &Arena, side: Side, group: &Group, troop: usize) -> Spawn {
    let (full, unit) = (template(arena, side, troop), &arena.muster(side).troops[troop].unit);
    let level = |given: Option<Fixed>, most: Fixed, usual| given.map_or(usual, |given| given.min(most).bits());
    let wanted = arena.inside(Vector::new(group.at[0].steps() as i32, group.at[1].steps() as i32));
    // A point on a wall's edge is moved a step off it.
    let nudges = [(0, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)].map(|(x, y)| arena.inside(wanted + Vector::new(x, y)));
    let point = nudges.into_iter().find(|&point| arena.is_open(side, point)).unwrap_or(wanted);
    Spawn {
        x: point.x,
        y: point.y,
        health: level(group.health, unit.health, full.health),
        shields: level(group.shields, unit.shields, full.shields),
        energy: level(group.energy, unit.energy.max, full.energy),
        is_present: 1,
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
            parent: parent as u32,
            ..template(arena, side, offspring)
        };
        add_reserves(spawns, child, NOBODY, offspring_places(&arena.scenario().roster.units[&unit.name]));
    }
}
