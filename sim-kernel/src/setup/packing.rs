//! Spreading a group over the ground around its starting point.

use std::sync::LazyLock;

use rand::{Rng, RngExt};

use crate::STEPS_PER_CELL;
use crate::math::Vector;
use crate::scenario::Side;
use crate::tables::{Arena, Spawn};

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

/// Spreads `members` over the free points of a randomly turned lattice around their common start.
/// Any for whom the map has no room stay there, and push apart as they walk.
pub(super) fn pack(arena: &Arena, side: Side, members: &mut [Spawn], taken: &mut Vec<Spawn>, rng: &mut impl Rng) {
    let Some(&first) = members.first() else { return };
    let kind = &arena.kinds[first.kind as usize];
    let centre = Vector::new(first.x, first.y);
    let spacing = 2 * kind.radius as i32 + 3 * JITTER;
    let along = random_direction(rng).with_length(LATTICE_UNIT as u32) * spacing / LATTICE_UNIT;
    let is_free = |point: Vector| {
        taken.iter().all(|other| {
            let other_kind = &arena.kinds[other.kind as usize];
            let distance_squared = (point - Vector::new(other.x, other.y)).length_squared();
            other_kind.solid != kind.solid || distance_squared >= (kind.radius + other_kind.radius).pow(2)
        })
    };
    let points = LATTICE
        .iter()
        .map(|point| {
            let jitter = Vector::new(rng.random_range(-JITTER..=JITTER), rng.random_range(-JITTER..=JITTER));
            centre + (along * point.x + along.turned_left() * point.y) / LATTICE_UNIT + jitter
        })
        .filter(|&point| arena.inside(point) == point && is_free(point))
        .filter(|&point| kind.flying == 1 || is_in_sight(arena, side, centre, point));
    for (member, point) in members.iter_mut().zip(points) {
        (member.x, member.y) = (point.x, point.y);
    }
    taken.extend_from_slice(members);
}

/// Whether no wall stands between two points, so that a group is not split by one.
fn is_in_sight(arena: &Arena, side: Side, from: Vector, to: Vector) -> bool {
    let offset = to - from;
    let samples = offset.x.abs().max(offset.y.abs()) / (STEPS_PER_CELL as i32 / 2) + 1;
    arena.routes.is_none() || (1..=samples).all(|sample| arena.is_open(side, from + offset * sample / samples))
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
