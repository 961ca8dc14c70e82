//! What all charts share: their widths, their colours and their lettering.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// Each chart is laid out twice: for a desk and for a phone.
pub(crate) const WIDE: i32 = 960;
pub(crate) const NARROW: i32 = 420;

// Okabe and Ito's palette, which colour-blind readers can tell apart.
pub(crate) const SKY: RGBColor = RGBColor(86, 180, 233);
pub(crate) const ORANGE: RGBColor = RGBColor(230, 159, 0);
pub(crate) const DEEP_BLUE: RGBColor = RGBColor(0, 114, 178);
pub(crate) const VERMILION: RGBColor = RGBColor(213, 94, 0);
pub(crate) const TEAL: RGBColor = RGBColor(0, 158, 115);
pub(crate) const PINK: RGBColor = RGBColor(204, 121, 167);
pub(crate) const GREY: RGBColor = RGBColor(90, 90, 90);
pub(crate) const SILVER: RGBColor = RGBColor(165, 165, 165);
pub(crate) const MIST: RGBColor = RGBColor(230, 230, 230);

pub(super) const FONT: &str = "sans-serif";
pub(super) const TITLE: Pen = Pen::new(25, BLACK);
pub(super) const HEADING: Pen = Pen::new(19, BLACK);
pub(super) const LABEL: Pen = Pen::new(17, BLACK);
pub(super) const NOTE: Pen = Pen::new(15, GREY);

pub(crate) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// From white, at 0, to the colour itself.
pub(crate) fn tint(colour: RGBColor, strength: f64) -> RGBColor {
    let blend = |channel: u8| (255.0 - strength * f64::from(255 - channel)) as u8;
    RGBColor(blend(colour.0), blend(colour.1), blend(colour.2))
}

/// A tick's label, without the noise of binary fractions.
pub(super) fn tick_label(number: f64) -> String {
    // Adding zero turns a negative zero into a plain one.
    ((number * 1e6).round() / 1e6 + 0.0).to_string()
}

/// A way to write text. It is centred on its point from top to bottom.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub size: i32,
    pub colour: RGBColor,
    pub anchor: HPos,
}

impl Pen {
    const fn new(size: i32, colour: RGBColor) -> Self {
        Self { size, colour, anchor: HPos::Left }
    }

    pub fn style(self) -> TextStyle<'static> {
        (FONT, self.size).into_font().color(&self.colour).pos(Pos::new(self.anchor, VPos::Center))
    }

    pub fn leading(self) -> i32 {
        self.size + 1
    }

    /// A letter that the font lacks is taken to be square.
    pub fn width(self, text: &str) -> i32 {
        let measured = (FONT, self.size).into_font().box_size(text).map_or(0, |(width, _)| width as i32);
        measured + text.chars().filter(|&letter| letter >= '\u{2e80}').count() as i32 * self.size / 3
    }

    pub fn write(self, area: &Area<'_>, text: &str, at: (i32, i32)) -> Result<()> {
        Ok(area.draw_text(text, &self.style(), at)?)
    }

    /// Writes lines downward from `top`.
    pub fn write_lines(self, area: &Area<'_>, lines: &[String], (x, top): (i32, i32)) -> Result<()> {
        let middles = (top + self.leading() / 2..).step_by(self.leading() as usize);
        lines.iter().zip(middles).try_for_each(|(line, y)| self.write(area, line, (x, y)))
    }

    /// The lines that fit a width. A word that is too long for one is cut short.
    pub fn wrap(self, text: &str, width: i32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= width => *line = format!("{line} {word}"),
                _ => lines.push(self.shorten(word, width)),
            }
        }
        lines
    }

    /// The text, or as much of it as fits a width and then an ellipsis.
    pub fn shorten(self, text: &str, width: i32) -> String {
        let shorter = text.char_indices().rev().map(|(end, _)| format!("{}…", &text[..end]));
        [text.to_owned()].into_iter().chain(shorter).find(|text| self.width(text) <= width).unwrap_or_default()
    }
}
