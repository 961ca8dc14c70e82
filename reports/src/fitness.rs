//! The chart of fitness by generation.

use std::ops::Range;

use anyhow::Result;
use plotters::prelude::*;
use populations::Provenance;
use populations::run::{Generation, Run, Test};

use crate::style::{Area, DEEP_BLUE, FONT, GREY, ORANGE, SKY, page};

const SIZE: (u32, u32) = (960, 560);
const HEADER_HEIGHT: u32 = 70;
const FOOTER_HEIGHT: u32 = 56;
/// Longer histories are averaged down to this many points.
const MOST_POINTS: u64 = 400;

/// One line of the chart.
struct Line {
    label: &'static str,
    colour: RGBColor,
    width: u32,
    read: fn(&Generation) -> f64,
}

const LINES: [Line; 4] = [
    Line { label: "Median, training", colour: SKY, width: 1, read: |row| row.median },
    Line { label: "Winner, training", colour: ORANGE, width: 1, read: |row| row.best },
    Line { label: "Stock baseline, validation", colour: BLACK, width: 2, read: |row| row.baseline },
    Line { label: "Leader, validation", colour: DEEP_BLUE, width: 3, read: |row| row.validation },
];

/// A generation, and the value of each of [`LINES`] there.
type Point = (f64, [f64; LINES.len()]);

/// The SVG of a run's first `generations`.
pub(crate) fn chart(run: &Run, generations: u64, test: Option<&Test>) -> Result<String> {
    let stride = generations.div_ceil(MOST_POINTS).max(1);
    let points = averaged(run.history()?.take(generations as usize), stride)?;
    page(SIZE, |page| {
        let (header, rest) = page.split_vertically(HEADER_HEIGHT);
        let (plot, footer) = rest.split_vertically(SIZE.1 - HEADER_HEIGHT - FOOTER_HEIGHT);
        draw_header(&header, run, test)?;
        draw_plot(&plot, &points, generations, stride)?;
        draw_footer(&footer, run)
    })
}

/// The mean of each `stride` rows.
fn averaged(rows: impl Iterator<Item = Result<Generation>>, stride: u64) -> Result<Vec<Point>> {
    let mut points: Vec<Point> = Vec::new();
    for (row, index) in rows.zip(0..) {
        let (row, earlier) = (row?, index % stride);
        if earlier == 0 {
            points.push(Point::default());
        }
        let (generation, values) = points.last_mut().expect("the first row starts a point");
        let blend = |mean: &mut f64, value: f64| *mean += (value - *mean) / (earlier + 1) as f64;
        blend(generation, row.generation as f64);
        values.iter_mut().zip(&LINES).for_each(|(mean, line)| blend(mean, (line.read)(&row)));
    }
    Ok(points)
}

fn draw_header(area: &Area<'_>, run: &Run, test: Option<&Test>) -> Result<()> {
    let title = format!("{}, seed {}: fitness by generation", run.job().name, run.job().seed);
    let result = test.map_or("The run has not ended, so there is no test result yet.".to_owned(), |test| {
        let [low, high] = test.gain_ci95;
        format!(
            "Champion against the stock baseline on {} test fights: {:+.3} (95% interval {low:+.3} to {high:+.3})",
            test.fights, test.gain
        )
    });
    area.draw_text(&title, &(FONT, 26).into_text_style(area), (20, 16))?;
    Ok(area.draw_text(&result, &(FONT, 18).into_text_style(area), (20, 46))?)
}

fn draw_plot(area: &Area<'_>, points: &[Point], generations: u64, stride: u64) -> Result<()> {
    let mut chart = ChartBuilder::on(area)
        .margin(10)
        .margin_right(40)
        .x_label_area_size(48)
        .y_label_area_size(76)
        .build_cartesian_2d(0.0..(generations + generations.div_ceil(100)) as f64, padded_range(points))?;
    let averaging = if stride > 1 { format!(" (each point is the mean of {stride})") } else { String::new() };
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(RGBColor(225, 225, 225))
        .label_style((FONT, 16))
        .axis_desc_style((FONT, 18))
        .x_labels(generations.min(9) as usize + 2)
        .x_label_formatter(&|generation| {
            if generation.fract() == 0.0 { format!("{generation}") } else { String::new() }
        })
        .x_desc(format!("Generation{averaging}"))
        // Adding zero turns a negative zero into a plain one.
        .y_label_formatter(&|margin| ((margin * 1000.0).round() / 1000.0 + 0.0).to_string())
        .y_desc("Mean margin (-1 to 1)")
        .draw()?;
    for (index, line) in LINES.iter().enumerate() {
        let series = points.iter().map(|(generation, values)| (*generation, values[index]));
        let style = line.colour.filled().stroke_width(line.width);
        // A line through one point would not show.
        chart.draw_series(LineSeries::new(series, style).point_size(if points.len() < 3 { 4 } else { 0 }))?;
    }
    Ok(())
}

fn padded_range(points: &[Point]) -> Range<f64> {
    let values = || points.iter().flat_map(|(_, values)| *values);
    let (low, high) = (values().reduce(f64::min).unwrap_or(0.0), values().reduce(f64::max).unwrap_or(0.0));
    let padding = ((high - low) * 0.05).max(0.01);
    low - padding..high + padding
}

/// The legend stands under the plot, where it can hide no line.
fn draw_footer(area: &Area<'_>, run: &Run) -> Result<()> {
    let style = (FONT, 16).into_text_style(area);
    let mut x = 86;
    for line in LINES.iter().rev() {
        area.draw(&PathElement::new([(x, 11), (x + 26, 11)], line.colour.stroke_width(line.width.max(2))))?;
        area.draw_text(line.label, &style, (x + 32, 5))?;
        x += area.estimate_text_size(line.label, &style)?.0 as i32 + 56;
    }
    let small = (FONT, 14).into_text_style(area).color(&GREY);
    Ok(area.draw_text(&Provenance::new(run.rosters()).to_string(), &small, (20, 34))?)
}
