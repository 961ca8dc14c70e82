//! Maps of one fight's heat and its scouts' paths, side by side.

use anyhow::Result;
use plotters::prelude::*;
use sim_kernel::ScoutingResult;
use sim_kernel::briefing::{CELL_SIDE, Cell};
use sim_kernel::roster::Plane;
use sim_kernel::scenario::{Scenario, Terrain};

use super::style::*;
use super::{Chart, Mark};

const WALL: RGBColor = RGBColor(205, 205, 205);
const GAP: i32 = 20;
const CAPTION_HEIGHT: i32 = 96;

/// Where each of some playbooks sent its scouts.
pub(crate) struct Heatmaps<'a> {
    pub scenario: &'a Scenario,
    pub records: Vec<ScoutingRecord<'a>>,
}

/// One scout's way, from when it set out.
pub(crate) struct Trail {
    pub pool: Plane,
    pub points: Vec<[f64; 2]>,
    pub ends_in_death: bool,
}

/// What one playbook did in the fight.
pub(crate) struct ScoutingRecord<'a> {
    pub label: &'a str,
    pub trails: Vec<Trail>,
    pub heatmap: Vec<Cell>,
    pub towns: Vec<[f64; 2]>,
    /// Where the enemy had one at any time.
    pub enemy_buildings: Vec<[f64; 2]>,
    pub result: ScoutingResult,
    pub margin: f64,
}

impl Heatmaps<'_> {
    /// The maps in a row, the width of each, and the pixels to a cell.
    fn layout(&self, width: i32) -> (i32, i32, f64) {
        let columns = if width > NARROW { self.records.len() as i32 } else { 1 };
        let each = (width - GAP * (columns - 1)) / columns;
        (columns, each, f64::from(each - 1) / f64::from(self.scenario.size[0].max(self.scenario.size[1])))
    }

    fn panel_height(&self, width: i32) -> i32 {
        CAPTION_HEIGHT + (self.layout(width).2 * f64::from(self.scenario.size[1])) as i32 + 8
    }
}

impl Chart for Heatmaps<'_> {
    fn height(&self, width: i32) -> i32 {
        self.records.len() as i32 / self.layout(width).0 * self.panel_height(width)
    }

    fn draw(&self, area: &Area<'_>, width: i32) -> Result<()> {
        let ((columns, each, scale), height) = (self.layout(width), self.panel_height(width));
        for (record, index) in self.records.iter().zip(0..) {
            let panel = area.clone().shrink((index % columns * (each + GAP), index / columns * height), (each, height));
            let (caption, map) = panel.split_vertically(CAPTION_HEIGHT);
            draw_caption(&caption, record)?;
            draw_map(&map, self.scenario, scale, record)?;
        }
        Ok(())
    }

    fn legend(&self, _: i32) -> Vec<(Mark, String)> {
        let entries = [
            (Mark::Line(trail_style(Plane::Ground)), "Ground scout"),
            (Mark::Line(trail_style(Plane::Air)), "Air scout"),
            (Mark::Cross, "Scout lost"),
            (Mark::Ring, "Town"),
            (Mark::Patch(VERMILION), "Enemy building"),
            (Mark::Patch(WALL), "Wall"),
            (Mark::Patch(heat_colour(0.1)), "Cool"),
            (Mark::Patch(heat_colour(1.0)), "That map's hottest"),
        ];
        entries.map(|(mark, label)| (mark, label.to_owned())).into()
    }
}

fn draw_caption(area: &Area<'_>, record: &ScoutingRecord<'_>) -> Result<()> {
    let ScoutingResult { towns_known, threats_known, scouts_lost, search_seconds } = record.result;
    let [towns, threats, lost] = [towns_known, threats_known, scouts_lost].map(|share| 100.0 * share);
    let lines = [
        (HEADING, format!("{}: margin {:+.2}", record.label, record.margin)),
        (LABEL, format!("Knew {towns:.0}% of towns and {threats:.0}% of threats")),
        (LABEL, format!("Lost {lost:.0}% of scouts; a base stood unknown for {search_seconds:.0} s")),
        (LABEL, format!("The hottest cell is at {:.0}", hottest(record))),
    ];
    lines.iter().zip(0..).try_for_each(|((pen, line), index)| pen.write(area, line, (0, 12 + 20 * index)))
}

fn hottest(record: &ScoutingRecord<'_>) -> f64 {
    record.heatmap.iter().map(|cell| cell.heat).fold(0.0, f64::max)
}

/// From white to orange. The root keeps cool cells apart beside a few hot ones.
fn heat_colour(share: f64) -> RGBColor {
    tint(ORANGE, share.sqrt())
}

fn draw_map(area: &Area<'_>, scenario: &Scenario, scale: f64, record: &ScoutingRecord<'_>) -> Result<()> {
    let [width, height] = scenario.size.map(f64::from);
    let pixel =
        |[x, y]: [f64; 2]| ((x.min(width) * scale).round() as i32, ((height - y.min(height)) * scale).round() as i32);
    let fill = |[x, y]: [f64; 2], [across, up]: [f64; 2], colour: RGBColor| {
        area.draw(&Rectangle::new([pixel([x, y + up]), pixel([x + across, y])], colour.filled()))
    };
    let (side, hottest) = (f64::from(CELL_SIDE), hottest(record).max(1.0));
    for cell in &record.heatmap {
        fill(cell.at.map(|at| (at / side).floor() * side), [side; 2], heat_colour(cell.heat / hottest))?;
    }
    for [x, y, length] in scenario.terrain.iter().flat_map(Terrain::wall_runs) {
        fill([x as f64, y as f64], [length as f64, 1.0], WALL)?;
    }
    area.draw(&Rectangle::new([pixel([0.0, height]), pixel([width, 0.0])], GREY))?;
    for trail in &record.trails {
        let points: Vec<_> = trail.points.iter().copied().map(pixel).collect();
        area.draw(&PathElement::new(points, trail_style(trail.pool)))?;
    }
    for &town in &record.towns {
        Mark::Ring.draw(area, pixel(town))?;
    }
    for (x, y) in record.enemy_buildings.iter().copied().map(pixel) {
        area.draw(&Rectangle::new([(x - 4, y - 4), (x + 4, y + 4)], VERMILION.filled()))?;
    }
    for last in record.trails.iter().filter(|trail| trail.ends_in_death).filter_map(|trail| trail.points.last()) {
        Mark::Cross.draw(area, pixel(*last))?;
    }
    Ok(())
}

fn trail_style(pool: Plane) -> ShapeStyle {
    if pool == Plane::Air { BLACK.mix(0.7).stroke_width(2) } else { DEEP_BLUE.mix(0.55).stroke_width(2) }
}
