//! Strips along a time axis, each coloured by a state.

use anyhow::Result;
use plotters::prelude::*;

use super::axis::{AXIS_HEIGHT, draw_axis};
use super::style::*;
use super::{Chart, Mark, Scale};

const ROW_HEIGHT: i32 = 22;

pub(crate) struct Strips {
    /// The name and colour of each state but the 0th, which is left blank.
    pub states: Vec<(String, RGBColor)>,
    /// Each strip's name, and its state in each second.
    pub strips: Vec<(String, Vec<usize>)>,
}

impl Chart for Strips {
    fn height(&self, _: i32) -> i32 {
        self.strips.len() as i32 * ROW_HEIGHT + AXIS_HEIGHT
    }

    fn draw(&self, area: &Area<'_>, width: i32) -> Result<()> {
        let label_width = self.strips.iter().map(|(name, _)| LABEL.width(name)).fold(0, i32::max).min(width * 2 / 5);
        let seconds = self.strips.iter().map(|(_, states)| states.len()).fold(1, usize::max);
        let labels = if width > NARROW { 12 } else { 5 };
        let x = draw_axis(area, [label_width + 8, 16], 0.0..seconds as f64, labels, Scale::Seconds(0).description())?;
        let x = |second: usize| x(second as f64);
        for ((name, states), top) in self.strips.iter().zip((0..).step_by(ROW_HEIGHT as usize)) {
            LABEL.write(area, &LABEL.shorten(name, label_width), (0, top + ROW_HEIGHT / 2))?;
            let mut start = 0;
            for spell in states.chunk_by(PartialEq::eq) {
                if let Some((_, colour)) = spell[0].checked_sub(1).map(|state| &self.states[state]) {
                    let end = x(start + spell.len()).max(x(start) + 1);
                    area.draw(&Rectangle::new([(x(start), top + 3), (end, top + ROW_HEIGHT - 3)], colour.filled()))?;
                }
                start += spell.len();
            }
        }
        Ok(())
    }

    fn legend(&self, _: i32) -> Vec<(Mark, String)> {
        self.states.iter().map(|(name, colour)| (Mark::Patch(*colour), name.clone())).collect()
    }
}
