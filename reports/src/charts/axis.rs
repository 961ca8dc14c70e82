//! The axis under a chart that is made of rows.

use std::ops::Range;

use anyhow::Result;
use plotters::prelude::*;

use super::style::*;

pub(super) const AXIS_HEIGHT: i32 = 46;

/// Draws it between a left and a right margin, with its grid lines. Returns where a value lies, in pixels;
/// one past an end lies there.
pub(super) fn draw_axis(
    area: &Area<'_>,
    [left, right]: [i32; 2],
    values: Range<f64>,
    labels: usize,
    description: &str,
) -> Result<impl Fn(f64) -> i32 + Copy + use<>> {
    let mut chart = ChartBuilder::on(area)
        .margin_left(left)
        .margin_right(right)
        .x_label_area_size(AXIS_HEIGHT)
        .build_cartesian_2d(values.clone(), 0.0..1.0)?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .max_light_lines(0)
        .bold_line_style(MIST)
        .label_style((FONT, 16))
        .axis_desc_style((FONT, 17))
        .x_labels(labels)
        .x_label_formatter(&|&value| tick_label(value))
        .x_desc(description)
        .draw()?;
    let Range { start, end } = values;
    let [first, last] = [start, end].map(|value| chart.backend_coord(&(value, 0.0)).0 - area.get_base_pixel().0);
    Ok(move |value: f64| first + (f64::from(last - first) * (value.max(start).min(end) - start) / (end - start)) as i32)
}
