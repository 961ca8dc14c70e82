//! Several runs, laid over each other.

use std::path::{Path, PathBuf};

use anyhow::Result;
use plotters::style::{BLACK, RGBColor};
use populations::run::{Run, check_free, write_new};
use rayon::prelude::*;
use serde::Serialize;

use super::answer::headline;
use super::findings::signed;
use super::progress::{Column, Course, MARGIN_AXIS, diversity};
use super::{Pictures, Section, present};
use crate::charts::style::*;
use crate::charts::{Bar, Bars, Curve, Curves, Figure, Scale};
use crate::templates::render;

const COLOURS: [RGBColor; 8] = [DEEP_BLUE, ORANGE, TEAL, VERMILION, SKY, PINK, BLACK, SILVER];

#[derive(Serialize)]
struct Page<'a> {
    title: String,
    runs: Vec<Entry>,
    /// Whether all played the same scenarios and opponents under the same rules, so that their margins compare.
    are_alike: bool,
    sections: [&'a Section; 1],
}

#[derive(Serialize)]
struct Entry {
    path: String,
    job: String,
    seed: String,
    generations: u64,
    gain: Option<String>,
    provenance: String,
}

/// Writes a page that compares runs, and its pictures beside it. All must be new. Returns the paths, the page's first.
pub fn write_comparison(runs: &[Run], path: Option<&Path>) -> Result<Vec<PathBuf>> {
    let lasts: Vec<_> = runs.iter().map(Run::last_generation).collect::<Result<_>>()?;
    let scale = Scale::Generations(lasts.iter().flatten().map(|last| last.generation).fold(0, u64::max));
    let read = |(run, last): (&Run, &Option<_>)| Course::read(run, last.as_ref(), scale);
    let courses: Vec<_> = runs.par_iter().zip(&lasts).map(read).collect::<Result<_>>()?;
    let (mut entries, mut gains, mut rules) = (Vec::new(), Vec::new(), Vec::new());
    for (run, last) in runs.iter().zip(&lasts) {
        let (gain, provenance) = (run.summary()?.map(|summary| headline(&summary).1), run.provenance()?);
        let path = run.path().display().to_string().replace(char::is_control, " ");
        gains.extend(gain.map(|gain| Bar::of_gain("", &path, gain, 1.0)));
        entries.push(Entry {
            path,
            job: run.job().name.clone(),
            seed: run.job().seed.to_string(),
            generations: last.map_or(0, |last| last.generation),
            gain: gain.map(|gain| gain.to_string()),
            provenance: provenance.to_string(),
        });
        rules.push((provenance.rules, &run.job().scenarios, &run.job().opponents, run.job().league));
    }
    let section = Section::draw("", &figures(&entries, &courses, gains), "", Pictures::SvgAndPng)?;
    let paths_for = |page: &Path| {
        let beside =
            |name: &String| page.with_file_name(format!("{}-{name}", page.file_stem().unwrap_or_default().display()));
        [page.to_owned()].into_iter().chain(section.files().map(|(name, _)| beside(name))).collect::<Vec<_>>()
    };
    let mut numbered = (1..).map(|number| paths_for(Path::new(&format!("comparison-{number}.html"))));
    let paths = match path {
        Some(path) => paths_for(path),
        None => numbered.find(|paths| check_free(paths).is_ok()).expect("numbers do not run out"),
    };
    check_free(&paths).map_err(|error| error.help("choose another `--out`"))?;
    let (title, are_alike) = (format!("{} runs compared", runs.len()), rules.iter().all(|each| *each == rules[0]));
    let page = Page { title, runs: entries, are_alike, sections: [&section] };
    write_new(&paths[0], render("web/comparison.html", &page)?)?;
    paths[1..].iter().zip(section.files()).try_for_each(|(path, (_, contents))| write_new(path, contents))?;
    Ok(paths)
}

fn figures(entries: &[Entry], courses: &[Course], gains: Vec<Bar>) -> Vec<Figure<'static>> {
    // A legend lists the topmost curve first.
    let each = || entries.iter().zip(courses).zip(COLOURS).rev();
    let curves = |column| each().map(move |((entry, course), colour)| course.curve(column, &entry.path, colour, 3));
    let baselines =
        each().map(|((_, course), colour)| Curve { is_dashed: true, ..course.curve(Column::Baseline, "", colour, 1) });
    let fitness = Curves {
        curves: baselines.chain(curves(Column::Leader)).collect(),
        ..Curves::new(courses[0].scale, MARGIN_AXIS)
    };
    let gains = (!gains.is_empty()).then(|| Bars::of_gains("Margin", signed, gains));
    present([
        gains.map(|chart| {
            Figure::new("gains", "Gain over the stock baseline", "Each run on its own test fights.", chart)
        }),
        Some(Figure::new(
            "fitness",
            "Fitness by generation",
            "Each run's leader on its own validation fights. Its stock baseline is dashed.",
            fitness,
        )),
        diversity(courses[0].scale, curves(Column::Diversity).collect()),
    ])
}
