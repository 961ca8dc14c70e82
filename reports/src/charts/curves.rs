//! Curves and bands over generations, or over the seconds of a fight.

use std::ops::Range;

use anyhow::Result;
use plotters::prelude::*;

use super::axis::AXIS_HEIGHT;
use super::style::*;
use super::{Chart, Mark};

/// A longer history has a logarithmic axis, since most of what happens does so early.
const LONGEST_LINEAR: u64 = 2000;
const MOST_POINTS: f64 = 300.0;

/// The axis across, and its last value.
#[derive(Clone, Copy)]
pub(crate) enum Scale {
    Generations(u64),
    Seconds(u64),
}

impl Scale {
    fn last(self) -> u64 {
        let (Self::Generations(last) | Self::Seconds(last)) = self;
        last
    }

    fn is_logarithmic(self) -> bool {
        matches!(self, Self::Generations(last) if last > LONGEST_LINEAR)
    }

    fn place(self, generation: f64) -> f64 {
        if self.is_logarithmic() { generation.log10() } else { generation }
    }

    /// Generations with the same bucket are averaged into one point.
    pub fn bucket(self, generation: u64) -> u64 {
        let last = self.place(self.last() as f64);
        let step = if self.is_logarithmic() { last / MOST_POINTS } else { (last / MOST_POINTS).ceil() };
        ((self.place(generation as f64) - self.place(1.0)) / step) as u64
    }

    fn range(self) -> Range<f64> {
        match self.last() {
            ..2 => 0.0..2.0,
            last => self.place(1.0)..self.place(last as f64),
        }
    }

    fn label(self, place: f64) -> String {
        match if self.is_logarithmic() { 10_f64.powf(place).round() } else { place } {
            _ if place.fract() != 0.0 => String::new(),
            generation @ 1e6.. => format!("{}M", generation / 1e6),
            generation @ 1e4.. => format!("{}k", generation / 1e3),
            generation => generation.to_string(),
        }
    }

    pub(super) fn description(self) -> &'static str {
        match self.last() as f64 {
            _ if matches!(self, Self::Seconds(_)) => "Game seconds",
            _ if self.is_logarithmic() => "Generation (log scale, averaged)",
            ..=MOST_POINTS => "Generation",
            _ => "Generation (averaged)",
        }
    }
}

pub(crate) struct Curve {
    /// Empty to keep it out of the legend.
    pub label: String,
    pub style: ShapeStyle,
    pub is_dashed: bool,
    pub points: Vec<(f64, f64)>,
}

pub(crate) struct Band {
    pub label: &'static str,
    pub colour: RGBColor,
    /// Each generation with its bottom and its top.
    pub points: Vec<(f64, [f64; 2])>,
}

pub(crate) struct Curves {
    pub scale: Scale,
    pub quantity: &'static str,
    /// Whether it runs from 0 to 1, and so is shown in percent.
    pub is_share: bool,
    pub bands: Vec<Band>,
    pub curves: Vec<Curve>,
    /// Level lines with their names, the highest first.
    pub levels: Vec<(String, f64)>,
}

impl Curves {
    pub fn new(scale: Scale, quantity: &'static str) -> Self {
        Self { scale, quantity, is_share: false, bands: Vec::new(), curves: Vec::new(), levels: Vec::new() }
    }

    fn value_range(&self) -> Range<f64> {
        if self.is_share {
            return 0.0..1.0;
        }
        let on_curves = self.curves.iter().flat_map(|curve| &curve.points).map(|&(_, value)| value);
        let on_bands = self.bands.iter().flat_map(|band| &band.points).flat_map(|&(_, edges)| edges);
        let values = on_curves.chain(on_bands).chain(self.levels.iter().map(|&(_, value)| value));
        let [low, high] = [f64::min, f64::max].map(|extreme| values.clone().reduce(extreme).unwrap_or(0.0));
        let padding = ((high - low) * 0.05).max(0.01);
        low - padding..high + padding
    }

    /// On a phone the levels are numbered, and named in the legend.
    fn level_labels(&self, width: i32) -> impl Iterator<Item = String> {
        self.levels
            .iter()
            .zip(1..)
            .map(move |((name, _), number)| if width > NARROW { name.clone() } else { format!("{number}") })
    }
}

impl Chart for Curves {
    fn height(&self, width: i32) -> i32 {
        match (self.is_share, width > NARROW) {
            (true, _) => 240,
            _ if matches!(self.scale, Scale::Seconds(_)) => 280,
            (false, true) => 440,
            (false, false) => 340,
        }
    }

    fn draw(&self, area: &Area<'_>, width: i32) -> Result<()> {
        let (scale, label_room) = (self.scale, self.level_labels(width).map(|label| NOTE.width(&label) + 24).max());
        let (across, plot_right) = (scale.range(), width - label_room.unwrap_or(16));
        let mut chart = ChartBuilder::on(area)
            .margin_top(8)
            .margin_right(width - plot_right)
            .x_label_area_size(AXIS_HEIGHT)
            .y_label_area_size(68)
            .build_cartesian_2d(across.clone(), self.value_range())?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(MIST)
            .label_style((FONT, 16))
            .axis_desc_style((FONT, 17))
            .x_labels(((across.end - across.start) as usize + 1).min(if width > NARROW { 12 } else { 7 }))
            .y_labels(if self.is_share { 6 } else { 10 })
            .x_label_formatter(&|&place| scale.label(place))
            .y_label_formatter(&|&value| {
                if self.is_share { format!("{:.0}%", 100.0 * value) } else { tick_label(value) }
            })
            .x_desc(scale.description())
            .y_desc(self.quantity)
            .draw()?;
        for Band { colour, points, .. } in &self.bands {
            // One generation has no width of its own.
            let points = if let [(generation, edges)] = points[..] {
                &vec![(generation - 0.2, edges), (generation + 0.2, edges)]
            } else {
                points
            };
            let edge =
                |side: usize| points.iter().map(move |&(generation, edges)| (scale.place(generation), edges[side]));
            chart.draw_series([Polygon::new(edge(0).chain(edge(1).rev()).collect::<Vec<_>>(), colour)])?;
        }
        let mut heights = Vec::new();
        for &(_, value) in &self.levels {
            chart.draw_series(LineSeries::new([(across.start, value), (across.end, value)], SILVER))?;
            heights.push(chart.backend_coord(&(across.end, value)).1 - area.get_base_pixel().1);
        }
        let places = spread(&heights, NOTE.leading() - 2, self.height(width) - AXIS_HEIGHT);
        for ((label, height), place) in self.level_labels(width).zip(heights).zip(places) {
            area.draw(&PathElement::new([(plot_right, height), (plot_right + 16, place)], SILVER))?;
            NOTE.write(area, &label, (plot_right + 20, place))?;
        }
        for Curve { style, is_dashed, points, .. } in &self.curves {
            let placed = points.iter().map(|&(generation, value)| (scale.place(generation), value));
            match points.len() {
                1 => chart.draw_series(
                    placed.map(|point| Circle::new(point, 3 + style.stroke_width, style.color.filled())),
                )?,
                _ if *is_dashed => chart.draw_series(DashedLineSeries::new(placed, 6, 3, *style))?,
                _ => chart.draw_series(LineSeries::new(placed, *style))?,
            };
        }
        Ok(())
    }

    fn legend(&self, width: i32) -> Vec<(Mark, String)> {
        let curves = self.curves.iter().rev().filter(|curve| !curve.label.is_empty());
        let curves = curves
            .map(|curve| (if curve.is_dashed { Mark::Dashes } else { Mark::Line }(curve.style), curve.label.clone()));
        let bands = self.bands.iter().map(|band| (Mark::Patch(band.colour), band.label.to_owned()));
        let stock = self.levels.first().map(|_| (Mark::Line(SILVER.into()), "Stock playbooks, validation".to_owned()));
        let numbered = self
            .levels
            .iter()
            .zip(1..)
            .filter(|_| width <= NARROW)
            .map(|((name, _), number)| (Mark::Number(number), name.clone()));
        curves.chain(bands).chain(stock).chain(numbered).collect()
    }
}

/// Places for labels that want these rising `heights`: at least `gap` apart, and none past `bottom`.
fn spread(heights: &[i32], gap: i32, bottom: i32) -> Vec<i32> {
    let mut places = heights.to_vec();
    for index in 1..places.len() {
        places[index] = places[index].max(places[index - 1] + gap);
    }
    for index in (0..places.len()).rev() {
        places[index] = places[index].min(places.get(index + 1).map_or(bottom, |below| below - gap));
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_keep_apart_and_inside() {
        assert_eq!(spread(&[10, 50, 52, 98, 99], 10, 100), [10, 50, 60, 90, 100]);
    }

    #[test]
    fn any_history_has_few_points_and_keeps_its_first_generations_apart() {
        for generations in [2, 300, 301, 2000, 1_000_000] {
            let scale = Scale::Generations(generations);
            assert!(scale.bucket(generations) <= MOST_POINTS as u64);
            assert_eq!(scale.bucket(1) < scale.bucket(2), !(301..=2000).contains(&generations));
        }
    }
}
