//! A table of gains, coloured by their size.

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use populations::run::{Gain, Grid};
use sim_kernel::names;

use super::style::*;
use super::{Chart, Mark};

const ROW_HEIGHT: i32 = 24;
const LONGEST_HEADER: i32 = 230;
const WIDEST_CELL: i32 = 170;
/// Narrower cells have their headers turned on end, and then show only a sign.
const WIDTH_FOR_HEADERS: i32 = 84;
const WIDTH_FOR_NUMBERS: i32 = 44;
/// The strongest tint on which black can still be read.
const DEEPEST: f64 = 0.7;

/// The longer of a grid's two lists runs down the page.
struct Layout {
    is_turned: bool,
    down: Vec<String>,
    across: Vec<String>,
    left: i32,
    top: i32,
    cell_width: i32,
}

impl Layout {
    fn of(grid: &Grid, width: i32) -> Self {
        let (rows, is_turned) =
            (grid.rows.iter().map(|row| names::spaced(&row.name)).collect(), grid.rows.len() < grid.columns.len());
        let (down, across): (Vec<_>, Vec<_>) =
            if is_turned { (grid.columns.clone(), rows) } else { (rows, grid.columns.clone()) };
        let longest = |names: &[String]| names.iter().map(|name| LABEL.width(name)).fold(0, i32::max);
        let left = longest(&down).min(width * 2 / 5) + 8;
        let cell_width = ((width - left) / across.len() as i32).clamp(1, WIDEST_CELL);
        let top = match cell_width {
            WIDTH_FOR_HEADERS.. => {
                across.iter().map(|name| LABEL.wrap(name, cell_width - 4).len() as i32).fold(0, i32::max)
                    * LABEL.leading()
            }
            _ => longest(&across).min(LONGEST_HEADER),
        };
        Self { is_turned, down, across, left, top: top + 6, cell_width }
    }

    fn draw_headers(&self, area: &Area<'_>) -> Result<()> {
        for (name, index) in self.down.iter().zip(0..) {
            LABEL.write(
                area,
                &LABEL.shorten(name, self.left - 8),
                (0, self.top + index * ROW_HEIGHT + ROW_HEIGHT / 2),
            )?;
        }
        for (name, index) in self.across.iter().zip(0..) {
            let x = self.left + index * self.cell_width + self.cell_width / 2;
            if self.cell_width >= WIDTH_FOR_HEADERS {
                let lines = LABEL.wrap(name, self.cell_width - 4);
                let top = self.top - 4 - lines.len() as i32 * LABEL.leading();
                Pen { anchor: HPos::Center, ..LABEL }.write_lines(area, &lines, (x, top))?;
            } else {
                let pen = if self.cell_width < LABEL.leading() { Pen { colour: BLACK, ..NOTE } } else { LABEL };
                area.draw_text(
                    &pen.shorten(name, LONGEST_HEADER),
                    &pen.style().transform(FontTransform::Rotate270),
                    (x, self.top - 6),
                )?;
            }
        }
        Ok(())
    }
}

fn largest(grid: &Grid) -> f64 {
    let gains = grid.rows.iter().flat_map(|row| &row.gains).filter(|gain| gain.is_clear());
    gains.map(|gain| gain.gain.abs()).fold(0.0, f64::max)
}

fn colour(gain: Gain, largest: f64) -> RGBColor {
    let strength = DEEPEST * (0.2 + 0.8 * gain.gain.abs() / largest);
    match gain.gain {
        _ if !gain.is_clear() => tint(MIST, 0.5),
        0.0.. => tint(DEEP_BLUE, strength),
        _ => tint(VERMILION, strength),
    }
}

impl Chart for Grid {
    fn height(&self, width: i32) -> i32 {
        let layout = Layout::of(self, width);
        layout.top + layout.down.len() as i32 * ROW_HEIGHT + 2
    }

    fn draw(&self, area: &Area<'_>, width: i32) -> Result<()> {
        let (layout, largest) = (Layout::of(self, width), largest(self));
        layout.draw_headers(area)?;
        for (row, row_index) in self.rows.iter().zip(0..) {
            for (&gain, column) in row.gains.iter().zip(0..) {
                let (across, down) = if layout.is_turned { (row_index, column) } else { (column, row_index) };
                let (x, y) = (layout.left + across * layout.cell_width, layout.top + down * ROW_HEIGHT);
                let corners = [(x + 1, y + 1), (x + layout.cell_width - 1, y + ROW_HEIGHT - 1)];
                area.draw(&Rectangle::new(corners, colour(gain, largest).filled()))?;
                if row.chosen == Some(column as usize) {
                    area.draw(&Rectangle::new(corners, BLACK.stroke_width(2)))?;
                }
                let number = format!("{:+.3}", gain.gain);
                let text = match layout.cell_width {
                    WIDTH_FOR_HEADERS.. => number,
                    WIDTH_FOR_NUMBERS.. => number.replacen("0.", ".", 1),
                    _ if gain.is_clear() => number[..1].to_owned(),
                    _ => continue,
                };
                let pen = Pen { anchor: HPos::Center, colour: if gain.is_clear() { BLACK } else { GREY }, ..NOTE };
                pen.write(
                    area,
                    if gain.gain == 0.0 { "0" } else { &text },
                    (x + layout.cell_width / 2, y + ROW_HEIGHT / 2),
                )?;
            }
        }
        Ok(())
    }

    fn legend(&self, _: i32) -> Vec<(Mark, String)> {
        let largest = largest(self);
        let ends = [(DEEP_BLUE, largest), (VERMILION, -largest)].into_iter().filter(|_| largest > 0.0);
        let ends = ends.map(|(colour, gain)| (Mark::Patch(tint(colour, DEEPEST)), format!("{gain:+.3}")));
        let others = [(Mark::Patch(tint(MIST, 0.5)), "Could be zero (95%)"), (Mark::Frame, "What the run chose")];
        ends.chain(others.map(|(mark, label)| (mark, label.to_owned()))).collect()
    }
}
