//! Drawing one concrete starting position from a scenario.

use std::ops::Range;
use std::sync::LazyLock;

use rand::{Rng, RngExt};
use rayon::prelude::*;

use super::{Group, Side};
use crate::Seed;
use crate::cpu::math::{Vector, hash};
use crate::cpu::unit_value;
use crate::tables::{Arena, Outcome, Spawn};

/// One concrete draw of a scenario: a [`Spawn`] for each of its arena's slots.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub(crate) spawns: Vec<Spawn>,
    /// The larger of the two sides' starting values.
    stake: u32,
}

/// The length of a lattice's unit vectors.
const LATTICE_UNIT: i32 = 1024;
/// Steps that each unit of a pack may stand from its lattice point, on each axis.
const JITTER: i32 = 8;

/// The points of a hexagonal lattice, closest to its centre first.
static LATTICE: LazyLock<Vec<Vector>> = LazyLock::new(|| {
    let row_height = 887; // LATTICE_UNIT × sin 60°
    let point = |row: i32, column: i32| Vector::new((2 * column + (row & 1)) * LATTICE_UNIT / 2, row * row_height);
    let mut points: Vec<_> = (-30..=30).flat_map(|row| (-30..=30).map(move |column| point(row, column))).collect();
    points.sort_by_key(|point| point.length_squared());
    points
});

impl Setup {
    /// Draws setup number `index` of a seed.
    pub fn draw(arena: &Arena, seed: Seed, index: u64) -> Self {
        let mut rng = seed.rng(index);
        let mut spawns = Vec::with_capacity(arena.slots());
        for side in Side::BOTH {
            draw_army(arena, side, &mut rng, &mut spawns);
            spawns.resize(arena.slots_of(side).end, Spawn::default());
        }
        let value = |spawn: &Spawn| unit_value(&arena.kinds[spawn.kind as usize], spawn.health + spawn.shields);
        let values = Side::BOTH.map(|side| spawns[arena.slots_of(side)].iter().map(value).sum::<u32>());
        Self { spawns, stake: values[0].max(values[1]).max(1) }
    }

    /// Draws a run of setups, on all cores.
    pub fn draw_many(arena: &Arena, seed: Seed, indices: Range<u64>) -> Vec<Self> {
        indices.into_par_iter().map(|index| Self::draw(arena, seed, index)).collect()
    }

    /// The score of a fight that started here, from -1 to 1: our surviving value minus theirs, over
    /// the larger starting value.
    pub fn margin(&self, outcome: &Outcome) -> f64 {
        let [ours, theirs] = outcome.value.map(f64::from);
        // A unit that started wounded can end worth more than it began.
        ((ours - theirs) / f64::from(self.stake)).clamp(-1.0, 1.0)
    }

    /// This setup in the arena of the [mirrored](super::Scenario::mirrored) scenario: the armies and
    /// their random streams are swapped, and the map is turned half a turn.
    #[must_use]
    pub fn mirrored(&self, arena: &Arena) -> Self {
        let kinds = arena.kinds.len() as u32;
        let their_kinds = arena.scenario().kinds(Side::Theirs).len() as u32;
        let mut spawns = self.spawns.clone();
        spawns.rotate_left(arena.slots_of(Side::Ours).end);
        for spawn in spawns.iter_mut().filter(|spawn| spawn.health > 0) {
            spawn.x = arena.map_size().x - spawn.x;
            spawn.y = arena.map_size().y - spawn.y;
            spawn.kind = (spawn.kind + their_kinds) % kinds;
        }
        Self { spawns, stake: self.stake }
    }
}

/// Each side is placed without a look at the other, so that neither gets the better ground.
fn draw_army(arena: &Arena, side: Side, rng: &mut impl Rng, spawns: &mut Vec<Spawn>) {
    let stream: u32 = rng.random();
    let first = spawns.len();
    let mut packs = Vec::new();
    let mut taken = Vec::new();
    for (group, &kind) in arena.scenario().groups(side).iter().zip(arena.group_kinds(side)) {
        let count = rng.random_range(group.count[0]..=group.count[1]) as usize;
        let centre = arena.inside(Vector::new(group.at[0].steps() as i32, group.at[1].steps() as i32));
        let spawn = Spawn { x: centre.x, y: centre.y, kind, ..pools(group) };
        let members = spawns.len()..spawns.len() + count;
        spawns.resize(members.end, spawn);
        // Lone units stand exactly where they were put, and packs make room for them.
        if count == 1 { taken.push(spawn) } else { packs.push(members) }
    }
    for members in packs {
        pack(arena, &mut spawns[members], &mut taken, rng);
    }
    for (index, spawn) in spawns[first..].iter_mut().enumerate() {
        spawn.stream = hash(stream.wrapping_add(index as u32));
    }
}

fn pools(group: &Group) -> Spawn {
    Spawn {
        health: group.health.bits(),
        shields: group.shields.bits(),
        energy: group.energy.bits(),
        ..Spawn::default()
    }
}

/// Spreads `members` over the free points of a randomly turned lattice around their common start.
/// Any for whom the map has no room stay there, and push apart as they walk.
fn pack(arena: &Arena, members: &mut [Spawn], taken: &mut Vec<Spawn>, rng: &mut impl Rng) {
    let Some(&first) = members.first() else { return };
    let kind = &arena.kinds[first.kind as usize];
    let centre = Vector::new(first.x, first.y);
    let spacing = 2 * kind.radius as i32 + 3 * JITTER;
    let along = random_direction(rng).with_length(LATTICE_UNIT as u32) * spacing / LATTICE_UNIT;
    let is_free = |point: Vector| {
        taken.iter().all(|other| {
            let other_kind = &arena.kinds[other.kind as usize];
            let distance_squared = (point - Vector::new(other.x, other.y)).length_squared();
            other_kind.flying != kind.flying || distance_squared >= (kind.radius + other_kind.radius).pow(2)
        })
    };
    let points = LATTICE
        .iter()
        .map(|point| {
            let jitter = Vector::new(rng.random_range(-JITTER..=JITTER), rng.random_range(-JITTER..=JITTER));
            centre + (along * point.x + along.turned_left() * point.y) / LATTICE_UNIT + jitter
        })
        .filter(|&point| arena.inside(point) == point && is_free(point));
    for (member, point) in members.iter_mut().zip(points) {
        (member.x, member.y) = (point.x, point.y);
    }
    taken.extend_from_slice(members);
}

/// Draws from a ring rather than by angle, because sines differ between platforms.
fn random_direction(rng: &mut impl Rng) -> Vector {
    loop {
        let point = Vector::new(rng.random_range(-4096..=4096), rng.random_range(-4096..=4096));
        if (1024 * 1024..=4096 * 4096).contains(&point.length_squared()) {
            return point;
        }
    }
}
