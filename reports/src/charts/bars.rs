//! Bars from zero, each with its interval.

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use populations::run::Gain;

use super::axis::{AXIS_HEIGHT, draw_axis};
use super::style::*;
use super::{Chart, Mark};

const VALUE_WIDTH: i32 = 66;
const PADDING: i32 = 8;

pub(crate) struct Bar {
    /// Bars that follow each other and have the same one stand under it. It may be empty.
    pub heading: String,
    pub label: String,
    pub value: f64,
    pub interval: Option<[f64; 2]>,
    pub colour: RGBColor,
}

impl Bar {
    /// A gain times `factor`, coloured by whether it is clearly above or below zero.
    pub fn of_gain(heading: &str, label: impl Into<String>, gain: Gain, factor: f64) -> Self {
        let colour = match gain.gain {
            _ if !gain.is_clear() => SILVER,
            0.0.. => DEEP_BLUE,
            _ => VERMILION,
        };
        let interval = Some(gain.gain_ci95.map(|end| factor * end));
        Self { heading: heading.to_owned(), label: label.into(), value: factor * gain.gain, interval, colour }
    }
}

pub(crate) struct Bars {
    pub quantity: &'static str,
    pub format: fn(f64) -> String,
    pub bars: Vec<Bar>,
    pub legend: Vec<(Mark, String)>,
}

/// A bar's text, and where its row lies.
struct Row {
    heading: Vec<String>,
    label: Vec<String>,
    top: i32,
    middle: i32,
    bottom: i32,
}

impl Bars {
    /// Of bars from [`Bar::of_gain`].
    pub fn of_gains(quantity: &'static str, format: fn(f64) -> String, bars: Vec<Bar>) -> Self {
        let colours = [(DEEP_BLUE, "Clearly above zero"), (VERMILION, "Clearly below"), (SILVER, "Could be zero")];
        let used = colours.into_iter().filter(|&(colour, _)| bars.iter().any(|bar| bar.colour == colour));
        let marks = used
            .map(|(colour, label)| (Mark::Patch(colour), label))
            .chain([(Mark::Line(BLACK.stroke_width(2)), "95% interval")]);
        Self { quantity, format, legend: marks.map(|(mark, label)| (mark, label.to_owned())).collect(), bars }
    }

    fn label_width(&self, width: i32) -> i32 {
        self.bars.iter().map(|bar| LABEL.width(&bar.label)).fold(0, i32::max).min(width * 9 / 20)
    }

    fn rows(&self, width: i32) -> Vec<Row> {
        let (label_width, mut bottom, mut last_heading) = (self.label_width(width), 0, "");
        let rows = self.bars.iter().map(|bar| {
            let is_new = std::mem::replace(&mut last_heading, &bar.heading) != bar.heading;
            let heading = if is_new { HEADING.wrap(&bar.heading, width) } else { Vec::new() };
            let (label, top) = (LABEL.wrap(&bar.label, label_width), bottom);
            let start = top + heading.len() as i32 * HEADING.leading() + i32::from(is_new) * PADDING;
            bottom = start + label.len() as i32 * LABEL.leading() + PADDING;
            Row { heading, label, top, middle: (start + bottom) / 2, bottom }
        });
        rows.collect()
    }
}

impl Chart for Bars {
    fn height(&self, width: i32) -> i32 {
        self.rows(width).last().map_or(0, |row| row.bottom) + AXIS_HEIGHT
    }

    fn draw(&self, area: &Area<'_>, width: i32) -> Result<()> {
        let values = self.bars.iter().flat_map(|bar| bar.interval.unwrap_or([bar.value; 2]));
        let [low, high] = [f64::min, f64::max].map(|extreme| values.clone().fold(0.0, extreme));
        let padding = ((high - low) * 0.04).max(1e-4);
        let (margins, labels) =
            ([self.label_width(width) + 2 * PADDING, VALUE_WIDTH], if width > NARROW { 8 } else { 3 });
        let x = draw_axis(area, margins, low - padding..high + padding, labels, self.quantity)?;
        area.draw(&PathElement::new([(x(0.0), 0), (x(0.0), self.height(width) - AXIS_HEIGHT)], GREY))?;
        for (bar, Row { heading, label, top, middle, .. }) in self.bars.iter().zip(self.rows(width)) {
            let heading_height = heading.len() as i32 * HEADING.leading();
            area.draw(&Rectangle::new(
                [(0, top + PADDING), (width, top + PADDING + heading_height)],
                tint(MIST, 0.5).filled(),
            ))?;
            HEADING.write_lines(area, &heading, (4, top + PADDING))?;
            LABEL.write_lines(area, &label, (4, middle - label.len() as i32 * LABEL.leading() / 2))?;
            let [left, right] = [bar.value.min(0.0), bar.value.max(0.0)].map(x);
            area.draw(&Rectangle::new([(left, middle - 8), (right, middle + 8)], bar.colour.filled()))?;
            if let Some([low, high]) = bar.interval.map(|ends| ends.map(x)) {
                let whisker =
                    [(low, -4), (low, 4), (low, 0), (high, 0), (high, -4), (high, 4)].map(|(x, y)| (x, middle + y));
                area.draw(&PathElement::new(whisker, BLACK.stroke_width(2)))?;
            }
            Pen { anchor: HPos::Right, ..LABEL }.write(area, &(self.format)(bar.value), (width, middle))?;
        }
        Ok(())
    }

    fn legend(&self, _: i32) -> Vec<(Mark, String)> {
        self.legend.clone()
    }
}
