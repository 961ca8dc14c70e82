//! A match's tables: each side's lines, and the places where structures can go.

use shaders::Grounds;

use super::atlas::Atlas;
use super::layout::*;
use crate::math::{Vector, root};
use crate::roster::Resource;
use crate::scenario::{Group, Origin, Scenario, Side, Terrain, Troop, can_be_built, cells_of};
use crate::{Fixed, limits};

/// Blocks have this side, in cells, and stand as far apart.
const BLOCK_SIDE: u32 = 8;
/// The rows and columns of plots within a block, in half cells.
const PLOT_OFFSETS: [u32; 3] = [1, 8, 15];
/// The plots that a marker has.
const MOST_PLOTS: usize = 96;
/// The ground that plots leave to a spot of each resource.
const SPOT_RADII: [u32; 2] = [3 * CELL, 2 * CELL];

/// What a match's scenario fixes for building. It is empty in any other mission.
#[derive(Clone, Debug, Default)]
pub(crate) struct Estate {
    pub unit_limit: u32,
    pub first_stores: [u32; 2],
    pub grounds: Grounds,
    /// Ours, then theirs.
    pub lines: Vec<Line>,
    /// Our markers, their markers, the spots, and then plots.
    pub sites: Vec<Site>,
}

pub(super) fn in_resource_units(amount: Fixed) -> u32 {
    (amount.exact() * f64::from(RESOURCE_UNIT)).round() as u32
}

/// A bit for each of the groups whose type is among `keys`.
fn lines_among(groups: &[Group], keys: &[String]) -> u32 {
    groups.iter().zip(0..).map(|(group, line)| u32::from(keys.contains(&group.units[0])) << line).sum()
}

/// Gives a kind its line, and the lines that it can build.
pub(super) fn add_trade(kind: &mut Kind, troop: &Troop, scenario: &Scenario, side: Side) {
    let groups = scenario.groups(side);
    let own = groups.iter().position(|group| group.units[0] == troop.unit.name && troop.origin == Origin::Placed);
    let Some(line) = own else { return };
    let builds = |group: &Group| {
        let unit = &scenario.roster.units[&group.units[0]];
        unit.economy.built_by.contains(&troop.unit.name) && can_be_built(unit, groups)
    };
    (kind.line, kind.build_rate) = (line as u32, troop.unit.economy.build_rate.bits());
    kind.builds = groups.iter().zip(0..).map(|(group, line)| u32::from(builds(group)) << line).sum();
    if kind.builds != 0 && kind.step > 0 {
        kind.duty = DUTY_BUILD;
    }
}

impl Estate {
    pub fn of(scenario: &Scenario, atlas: &Atlas) -> Self {
        let (Some(terms), Some(terrain)) = (scenario.terms, &scenario.terrain) else { return Self::default() };
        let first_stores = terms.resources.amounts().map(in_resource_units);
        let spots: Vec<_> = terrain.spots().map(|(resource, at)| site(Vector::of_cells(at), resource as u32)).collect();
        let grounds = Grounds {
            lines: Side::BOTH.map(|side| scenario.groups(side).len() as u32),
            markers: terrain.markers().count() as u32,
            towns: atlas.towns.len() as u32,
            spots: spots.len() as u32,
        };
        let (mut markers, mut rest) = (Vec::new(), spots);
        let size = Vector::of_size(terrain.size);
        for (side, terrain) in Side::BOTH.into_iter().zip([terrain, &terrain.turned()]) {
            let unturned = |point: Vector| if side == Side::Ours { point } else { size - point };
            let mut plots = plots(terrain);
            for (kind, at) in terrain.markers() {
                let point = Vector::of_cells(at).inside(size);
                plots.sort_by_key(|&(plot, _)| ((plot - point).length_squared(), plot.y, plot.x));
                let first_plot = 2 * grounds.markers + rest.len() as u32;
                rest.extend(
                    plots
                        .iter()
                        .take(MOST_PLOTS)
                        .map(|&(plot, clearance)| Site { clearance, ..site(unturned(plot), 0) }),
                );
                let towns = atlas.towns.iter().map(|&town| (town - unturned(point)).length_squared()).zip(0..);
                markers.push(Site {
                    town: towns.min().map_or(NO_TOWN, |(_, town)| town),
                    cell: atlas.cell_at(point),
                    first_plot,
                    end_plot: 2 * grounds.markers + rest.len() as u32,
                    ..site(unturned(point), kind as u32)
                });
            }
        }
        let first_slots = [0, scenario.capacity(Side::Ours) as u32];
        let lines =
            Side::BOTH.into_iter().zip(first_slots).flat_map(|(side, first_slot)| lines(scenario, side, first_slot));
        Self {
            unit_limit: terms.unit_limit,
            first_stores,
            grounds,
            lines: lines.collect(),
            sites: [markers, rest].concat(),
        }
    }

    pub fn lines(&self, side: Side) -> &[Line] {
        let (ours, theirs) = self.lines.split_at(self.grounds.lines[0] as usize);
        if side == Side::Ours { ours } else { theirs }
    }

    pub fn markers(&self, side: Side) -> &[Site] {
        &self.sites[side as usize * self.grounds.markers as usize..][..self.grounds.markers as usize]
    }

    pub fn spots(&self) -> &[Site] {
        &self.sites[2 * self.grounds.markers as usize..][..self.grounds.spots as usize]
    }

    /// The most loop iterations that a review of a match adds to a thread's.
    pub fn review_iterations(&self, slots: u32) -> u32 {
        let (Grounds { markers, spots, .. }, all_lines) = (self.grounds, self.lines.len() as u32);
        let structures = self.lines.iter().map(|line| line.is_structure * (line.end_slot - line.first_slot));
        let (site_check, builders) =
            (structures.sum::<u32>() + 2 * all_lines + 4, slots.min(limits::UNITS_A_SIDE as u32));
        let draw = 24 * all_lines + 3 * markers + (spots.max(MOST_PLOTS as u32) + 1) * site_check;
        if self.lines.is_empty() { 0 } else { draw + builders * (2 * site_check + 48) + 8 * slots + 160 }
    }
}

fn site(point: Vector, kind: u32) -> Site {
    Site { x: point.x, y: point.y, kind, ..Site::default() }
}

impl Site {
    pub(crate) fn point(&self) -> Vector {
        Vector::new(self.x, self.y)
    }
}

fn lines(scenario: &Scenario, side: Side, mut end_slot: u32) -> impl Iterator<Item = Line> {
    let groups = scenario.groups(side);
    groups.iter().map(move |group| {
        let (unit, first_slot) = (&scenario.roster.units[&group.units[0]], end_slot);
        let [cost, income, storage] =
            [unit.cost, unit.economy.income, unit.economy.storage].map(|cost| cost.amounts().map(in_resource_units));
        end_slot += group.most();
        let (tech, build_ticks) = (lines_among(groups, &unit.tech), unit.economy.build_time.ticks());
        Line {
            first_slot,
            end_slot,
            tech,
            build_ticks,
            cost,
            income,
            storage,
            radius: unit.radius.steps(),
            is_structure: unit.is_structure().into(),
        }
    })
}

/// Each plot, with the largest radius that leaves a lane to the walls, the map's edge and the resource spots.
fn plots(terrain: &Terrain) -> Vec<(Vector, u32)> {
    let along = |axis: usize| {
        let blocks = (0..terrain.size[axis]).step_by(2 * BLOCK_SIDE as usize);
        let points = blocks.flat_map(|block| PLOT_OFFSETS.map(|offset| block * CELL + offset * CELL / 2));
        points.filter(move |&steps| steps < terrain.size[axis] * CELL)
    };
    let spots: Vec<_> = terrain.spots().collect();
    let clearance = |at: [u32; 2]| {
        let widest = *limits::RADIUS.end() as u32 * CELL + LANE;
        let to_edge = (0..2).map(|axis| at[axis].min(terrain.size[axis] * CELL - at[axis]));
        let near = [0, 1].map(|axis| {
            (at[axis].saturating_sub(widest) / CELL) as usize
                ..((at[axis] + widest) / CELL + 1).min(terrain.size[axis]) as usize
        });
        let to_walls = cells_of(&near).filter(|&cell| terrain.is_wall(cell)).map(|cell| {
            let gap = |axis: usize| at[axis].abs_diff(cell[axis] as u32 * CELL + CELL / 2).saturating_sub(CELL / 2);
            (gap(0).pow(2) + gap(1).pow(2)).isqrt()
        });
        let to_spots = spots.iter().map(|&(resource, spot): &(Resource, _)| {
            let offset = Vector::of_cells(spot) - Vector::new(at[0] as i32, at[1] as i32);
            root(offset.length_squared().min(1 << 30)).saturating_sub(SPOT_RADII[resource as usize])
        });
        to_edge.chain(to_walls).chain(to_spots).fold(widest, u32::min).saturating_sub(LANE)
    };
    let points = along(1).flat_map(|y| along(0).map(move |x| [x, y]));
    points
        .map(|at| (Vector::new(at[0] as i32, at[1] as i32), clearance(at)))
        .filter(|&(_, clearance)| clearance > 0)
        .collect()
}
