//! Kinds of chart, and the page that each is drawn on. Nothing here reads a run or plays a fight.

mod axis;
mod bars;
mod curves;
mod grid;
mod heatmap;
mod strips;
pub(crate) mod style;

use std::sync::{Arc, Once};

use anyhow::{Context, Result};
use plotters::prelude::*;
use resvg::{tiny_skia, usvg};

pub(crate) use bars::{Bar, Bars};
pub(crate) use curves::{Band, Curve, Curves, Scale};
pub(crate) use heatmap::{Heatmaps, ScoutingRecord, Trail};
pub(crate) use strips::Strips;
use style::*;

const MARGIN: i32 = 14;
const GAP: i32 = 8;
const MARK_WIDTH: i32 = 24;
const PNG_SCALE: f32 = 1.5;

/// What goes between a figure's title and its legend.
pub(crate) trait Chart {
    fn height(&self, width: i32) -> i32;
    fn draw(&self, area: &Area<'_>, width: i32) -> Result<()>;
    fn legend(&self, width: i32) -> Vec<(Mark, String)>;
}

/// A symbol of a legend.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    Line(ShapeStyle),
    Dashes(ShapeStyle),
    Patch(RGBColor),
    Frame,
    Ring,
    Cross,
    Number(usize),
}

impl Mark {
    fn draw(self, area: &Area<'_>, (x, y): (i32, i32)) -> Result<()> {
        let (ends, corners) = ([(x - 12, y), (x + 12, y)], [(x - 8, y - 7), (x + 8, y + 7)]);
        match self {
            Self::Line(style) => area.draw(&PathElement::new(ends, style))?,
            Self::Dashes(style) => area.draw(&plotters::element::DashedPathElement::new(ends, 6, 3, style))?,
            Self::Patch(colour) => area.draw(&Rectangle::new(corners, colour.filled()))?,
            Self::Frame => area.draw(&Rectangle::new(corners, BLACK.stroke_width(2)))?,
            Self::Ring => area.draw(&Circle::new((x, y), 7, GREY.stroke_width(2)))?,
            Self::Cross => area.draw(&Cross::new((x, y), 5, BLACK.stroke_width(3)))?,
            Self::Number(number) => NOTE.write(area, &number.to_string(), (x - 5, y))?,
        }
        Ok(())
    }
}

/// A chart with all the words that it needs to stand alone.
pub(crate) struct Figure<'a> {
    /// Its files' name, without an extension.
    pub name: &'static str,
    pub title: String,
    pub subtitle: String,
    pub chart: Box<dyn Chart + Sync + 'a>,
}

impl<'a> Figure<'a> {
    pub fn new(name: &'static str, title: &str, subtitle: impl Into<String>, chart: impl Chart + Sync + 'a) -> Self {
        Self { name, title: title.to_owned(), subtitle: subtitle.into(), chart: Box::new(chart) }
    }

    /// `footer` may be empty.
    pub fn to_svg(&self, page_width: i32, footer: &str) -> Result<String> {
        static FONT_IS_REGISTERED: Once = Once::new();
        FONT_IS_REGISTERED.call_once(|| {
            let registered = plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular());
            assert!(registered.is_ok(), "the embedded font is valid");
        });
        let width = page_width - 2 * MARGIN;
        let [title, subtitle, footer] = [(TITLE, &*self.title), (LABEL, &self.subtitle), (NOTE, footer)]
            .map(|(pen, text)| (pen, pen.wrap(text, width)));
        let height_of = |(pen, lines): &(Pen, Vec<String>)| pen.leading() * lines.len() as i32 + GAP;
        let (legend, body) = (flowed(self.chart.legend(width), width), self.chart.height(width));
        let legend_height = legend.last().map_or(0, |(_, _, (_, y))| y + LABEL.leading());
        let top = MARGIN + height_of(&title) + height_of(&subtitle);
        let height = top + body + legend_height + height_of(&footer) + GAP;
        let mut svg = String::new();
        {
            let page = SVGBackend::with_string(&mut svg, (page_width as u32, height as u32)).into_drawing_area();
            page.fill(&WHITE)?;
            for ((pen, lines), y) in
                [(&title, MARGIN), (&subtitle, MARGIN + height_of(&title)), (&footer, top + body + legend_height)]
            {
                pen.write_lines(&page, lines, (MARGIN, y))?;
            }
            self.chart.draw(&page.clone().shrink((MARGIN, top), (width, body)), width)?;
            for (mark, label, (x, y)) in legend {
                mark.draw(&page, (MARGIN + x + MARK_WIDTH / 2, top + body + y))?;
                LABEL.write(&page, &label, (MARGIN + x + MARK_WIDTH + GAP, top + body + y))?;
            }
            page.present()?;
        }
        // XML has no way to write these two.
        Ok(svg.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
    }
}

/// A legend's entries, each with its place. The legend stands under the chart, where it can hide nothing.
fn flowed(entries: Vec<(Mark, String)>, width: i32) -> Vec<(Mark, String, (i32, i32))> {
    let (mut x, mut y) = (0, LABEL.leading());
    let place = |(mark, label): (Mark, String)| {
        let label = LABEL.shorten(&label, width - MARK_WIDTH - GAP);
        let needed = MARK_WIDTH + GAP + LABEL.width(&label);
        if x + needed > width {
            (x, y) = (0, y + LABEL.leading() + 3);
        }
        x += needed + 2 * GAP;
        (mark, label, (x - needed - 2 * GAP, y))
    };
    entries.into_iter().map(place).collect()
}

/// A figure's SVG as a PNG.
pub(crate) fn to_png(svg: &str) -> Result<Vec<u8>> {
    let fonts = usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_font_source(usvg::fontdb::Source::Binary(Arc::new(dejavu::sans::regular())));
        fonts.set_sans_serif_family("DejaVu Sans");
        fonts
    });
    let resolvers = usvg::Resolvers { font: &fonts, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)?;
    let size = tree.size().to_int_size().scale_by(PNG_SCALE).context("the picture has no size")?;
    let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height()).context("the picture is too large")?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(PNG_SCALE, PNG_SCALE), &mut pixels.as_mut());
    Ok(pixels.encode_png()?)
}
