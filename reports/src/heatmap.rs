//! The picture of a run's scouting: one fight's heatmap and scouts' paths, the stock weights beside the champion's.

use std::collections::BTreeMap;

use anyhow::Result;
use plotters::prelude::*;
use populations::Provenance;
use populations::run::Run;
use sim_kernel::briefing::{Briefing, CELL_SIDE, Cell};
use sim_kernel::control::{Part, Playbook};
use sim_kernel::replay::Replay;
use sim_kernel::roster::Plane;
use sim_kernel::scenario::{Scenario, Setup, Side, Terrain};
use sim_kernel::{Arena, Backend, Lineup, Purpose, ScoutingResult, Seed, TICKS_PER_SECOND};

use crate::style::{Area, DEEP_BLUE, FONT, GREY, ORANGE, VERMILION, page};

const MAP_PIXELS: u32 = 560;
const MARGIN: u32 = 20;
const HEADER_HEIGHT: u32 = 70;
const CAPTION_HEIGHT: u32 = 92;
const FOOTER_HEIGHT: u32 = 84;
/// The fight is the one with the median gain among this many.
const SETUPS: u64 = 31;
const WALL: RGBColor = RGBColor(205, 205, 205);

/// One scout's way, from when it set out.
struct Trail {
    pool: Plane,
    points: Vec<[f64; 2]>,
    ends_in_death: bool,
}

/// What one playbook did in the fight.
struct Record {
    trails: Vec<Trail>,
    heatmap: Vec<Cell>,
    briefing: Briefing,
    /// Where the enemy had one at any time.
    enemy_buildings: Vec<[f64; 2]>,
    result: ScoutingResult,
    margin: f64,
}

/// The SVG for a run's first mission, if it has one.
pub(crate) fn chart(run: &Run) -> Result<Option<String>> {
    let job = run.job();
    let Some(scenario) = job.scenarios.iter().find(|scenario| scenario.has_fog()) else { return Ok(None) };
    let (arena, playbooks) = (Arena::new(scenario.clone()), [run.baseline()?, run.champion()?]);
    let lineup = Lineup::new(&arena, &playbooks, std::slice::from_ref(&job.opponents[0].0))?;
    let setup = typical_setup(&arena, &lineup, job.seed)?;
    let scale = f64::from(MAP_PIXELS) / f64::from(scenario.size[0].max(scenario.size[1]));
    let map_height = (scale * f64::from(scenario.size[1])) as u32;
    let size = (2 * MAP_PIXELS + 3 * MARGIN, HEADER_HEIGHT + CAPTION_HEIGHT + map_height + FOOTER_HEIGHT);
    let svg = page(size, |page| {
        let title = format!("{}, seed {}: where the scouts went", job.name, job.seed);
        let subtitle =
            format!("One test fight of {}, with the median gain of {SETUPS}. Heat is as of its end.", scenario.name);
        page.draw_text(&title, &(FONT, 26).into_text_style(page), (MARGIN as i32, 16))?;
        page.draw_text(&subtitle, &(FONT, 18).into_text_style(page), (MARGIN as i32, 46))?;
        for (pairing, name) in ["Stock baseline", "Champion"].into_iter().enumerate() {
            let left = MARGIN + pairing as u32 * (MAP_PIXELS + MARGIN);
            let panel = page.clone().shrink((left, HEADER_HEIGHT), (MAP_PIXELS, CAPTION_HEIGHT + map_height + 1));
            let (caption, map) = panel.split_vertically(CAPTION_HEIGHT);
            let record = record(&lineup, pairing, &setup, scenario);
            draw_caption(&caption, name, &playbooks[pairing], &record)?;
            draw_map(&map, scenario, scale, &record)?;
        }
        draw_legend(&page.split_vertically(size.1 - FOOTER_HEIGHT).1, run)
    })?;
    Ok(Some(svg))
}

fn typical_setup(arena: &Arena, lineup: &Lineup<'_>, seed: u64) -> Result<Setup> {
    let setups = Setup::draw_many(arena, Seed(seed, Purpose::Test), 0..SETUPS);
    let outcomes = Backend::Cpu.play(lineup, &setups)?;
    let (stock, evolved) = outcomes.split_at(setups.len());
    let gain = |index: usize| setups[index].margin(&evolved[index]) - setups[index].margin(&stock[index]);
    let mut order: Vec<_> = (0..setups.len()).collect();
    order.sort_by(|&one, &other| gain(one).total_cmp(&gain(other)));
    Ok(setups[order[order.len() / 2]].clone())
}

fn record(lineup: &Lineup<'_>, pairing: usize, setup: &Setup, scenario: &Scenario) -> Record {
    let mut replay = Replay::new(lineup, pairing, setup);
    let (mut trails, mut afoot, mut buildings) = (Vec::new(), BTreeMap::<usize, Trail>::new(), BTreeMap::new());
    let outcome = loop {
        replay.play_until(replay.ticks() + TICKS_PER_SECOND);
        let mut earlier = std::mem::take(&mut afoot);
        for scout in replay.scouts(Side::Ours) {
            let fresh = Trail { pool: scout.pool, points: Vec::new(), ends_in_death: false };
            afoot.entry(scout.unit).or_insert(earlier.remove(&scout.unit).unwrap_or(fresh)).points.push(scout.at);
        }
        let is_dead = |unit| replay.survivors(Side::Ours).all(|survivor| survivor.id.unit != unit);
        trails.extend(earlier.into_iter().map(|(unit, trail)| Trail { ends_in_death: is_dead(unit), ..trail }));
        let standing =
            replay.survivors(Side::Theirs).filter(|unit| scenario.roster.units[unit.unit_type].is_structure());
        buildings.extend(standing.map(|unit| (unit.id.unit, unit.at)));
        if let Some(outcome) = replay.outcome() {
            break outcome;
        }
    };
    trails.extend(afoot.into_values());
    Record {
        trails,
        heatmap: replay.heatmap(Side::Ours).collect(),
        briefing: replay.briefing(Side::Ours).expect("the scenario has fog"),
        enemy_buildings: buildings.into_values().collect(),
        result: outcome.scouting(Side::Ours),
        margin: setup.margin(&outcome),
    }
}

fn draw_caption(area: &Area<'_>, name: &str, playbook: &Playbook, record: &Record) -> Result<()> {
    let sections = playbook.settings.sections(Part::Scouting);
    let weights: Vec<_> = sections["weights"].iter().map(|(key, value)| format!("{key} {value}")).collect();
    let ScoutingResult { towns_known, threats_known, scouts_lost, search_seconds } = record.result;
    let [towns, threats, lost] = [towns_known, threats_known, scouts_lost].map(|share| 100.0 * share);
    let lines = [
        (22, 8, format!("{name}: margin {:+.2}", record.margin)),
        (16, 32, weights.join(", ")),
        (16, 51, format!("Knew {towns:.0}% of towns and {threats:.0}% of threats; lost {lost:.0}% of scouts")),
        (
            16,
            70,
            format!("A base stood unknown for {search_seconds:.0} s; the hottest cell is at {:.0}", hottest(record)),
        ),
    ];
    lines
        .iter()
        .try_for_each(|(size, y, text)| Ok(area.draw_text(text, &(FONT, *size).into_text_style(area), (0, *y))?))
}

fn hottest(record: &Record) -> f64 {
    record.heatmap.iter().map(|cell| cell.heat).fold(0.0, f64::max)
}

/// From white to orange. The root keeps cool cells apart beside a few hot ones.
fn heat_colour(share: f64) -> RGBColor {
    let blend = |hot: u8| (255.0 - share.sqrt() * f64::from(255 - hot)) as u8;
    RGBColor(blend(ORANGE.0), blend(ORANGE.1), blend(ORANGE.2))
}

fn draw_map(area: &Area<'_>, scenario: &Scenario, scale: f64, record: &Record) -> Result<()> {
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
    for town in &record.briefing.towns {
        area.draw(&Circle::new(pixel(town.at), 8, GREY.stroke_width(2)))?;
    }
    for &building in &record.enemy_buildings {
        draw_building(area, pixel(building))?;
    }
    for last in record.trails.iter().filter(|trail| trail.ends_in_death).filter_map(|trail| trail.points.last()) {
        area.draw(&Cross::new(pixel(*last), 5, BLACK.stroke_width(3)))?;
    }
    Ok(())
}

fn trail_style(pool: Plane) -> ShapeStyle {
    if pool == Plane::Air { BLACK.mix(0.7).stroke_width(2) } else { DEEP_BLUE.mix(0.55).stroke_width(2) }
}

fn draw_building(area: &Area<'_>, (x, y): (i32, i32)) -> Result<()> {
    Ok(area.draw(&Rectangle::new([(x - 5, y - 5), (x + 5, y + 5)], VERMILION.filled()))?)
}

fn draw_legend(area: &Area<'_>, run: &Run) -> Result<()> {
    const Y: i32 = 28;
    let style = (FONT, 16).into_text_style(area);
    let mut next = MARGIN as i32;
    let mut entry = |width: i32, label: &str| -> Result<i32> {
        let left = next;
        area.draw_text(label, &style, (left + width + 8, Y - 6))?;
        next += width + area.estimate_text_size(label, &style)?.0 as i32 + 34;
        Ok(left)
    };
    for (pool, label) in [(Plane::Ground, "Ground scout"), (Plane::Air, "Air scout")] {
        let x = entry(26, label)?;
        area.draw(&PathElement::new([(x, Y), (x + 26, Y)], trail_style(pool)))?;
    }
    area.draw(&Cross::new((entry(12, "Scout lost")? + 6, Y), 5, BLACK.stroke_width(3)))?;
    area.draw(&Circle::new((entry(16, "Town")? + 8, Y), 8, GREY.stroke_width(2)))?;
    draw_building(area, (entry(12, "Enemy building")? + 6, Y))?;
    let x = entry(16, "Wall")?;
    area.draw(&Rectangle::new([(x, Y - 8), (x + 16, Y + 8)], WALL.filled()))?;
    let x = entry(88, "Heat, from 0 to that map's hottest")?;
    for step in 0..=10 {
        let colour = heat_colour(f64::from(step) / 10.0);
        area.draw(&Rectangle::new([(x + 8 * step, Y - 8), (x + 8 * step + 8, Y + 8)], colour.filled()))?;
    }
    area.draw(&Rectangle::new([(x, Y - 8), (x + 88, Y + 8)], GREY))?;
    let small = (FONT, 14).into_text_style(area).color(&GREY);
    Ok(area.draw_text(&Provenance::new(run.rosters()).to_string(), &small, (MARGIN as i32, 58))?)
}
