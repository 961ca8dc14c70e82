//! Figures as a page shows them, and as files.

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use crate::charts::style::{NARROW, WIDE};
use crate::charts::{Figure, to_png};

/// The files that each chart is saved as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pictures {
    /// SVG alone, which is quick.
    Svg,
    /// SVG and PNG.
    SvgAndPng,
}

/// Some figures under a title, as `web/charts.html` reads them.
#[derive(Serialize)]
pub(super) struct Section {
    title: &'static str,
    figures: Vec<Drawn>,
}

/// A figure in all its forms.
#[derive(Serialize)]
struct Drawn {
    title: String,
    /// Its SVG within a page, for a desk and for a phone.
    wide: String,
    narrow: String,
    #[serde(skip)]
    files: Vec<(String, Vec<u8>)>,
}

impl Section {
    /// The files have a `footer`, since they travel alone.
    pub fn draw(title: &'static str, figures: &[Figure<'_>], footer: &str, pictures: Pictures) -> Result<Self> {
        let draw = |figure: &Figure<'_>| {
            let svg = figure.to_svg(WIDE, footer)?;
            let png = (pictures == Pictures::SvgAndPng).then(|| to_png(&svg)).transpose()?;
            let mut files = vec![(format!("{}.svg", figure.name), svg.into_bytes())];
            files.extend(png.map(|png| (format!("{}.png", figure.name), png)));
            let (wide, narrow) = (figure.to_svg(WIDE, "")?, figure.to_svg(NARROW, "")?);
            Ok(Drawn { title: figure.title.clone(), wide, narrow, files })
        };
        Ok(Self { title, figures: figures.par_iter().map(draw).collect::<Result<_>>()? })
    }

    /// The name and the contents of each of its figures' files.
    pub fn files(&self) -> impl Iterator<Item = &(String, Vec<u8>)> {
        self.figures.iter().flat_map(|figure| &figure.files)
    }
}
