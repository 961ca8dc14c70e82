//! `report.html`, and the pictures that are saved beside it.

mod answer;
mod comparison;
mod drawn;
mod findings;
mod live;
mod progress;
mod scouting;
mod timeline;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use populations::job::Evolvable;
use populations::run::{Generation, Run};
use populations::{Job, Menu};
use serde::Serialize;
use sim_kernel::control::Playbook;
use sim_kernel::{Arena, Backend, Lineup, Purpose, Seed, Setup};

use crate::charts::style::DEEP_BLUE;
use crate::charts::{Figure, Scale};
use crate::replay::{Contestant, Detail, Showing};
use crate::templates::render;
use answer::Answer;
pub use comparison::write_comparison;
pub use drawn::Pictures;
use drawn::Section;
pub use live::LiveReport;
use progress::{Column, Course};

/// The name of a run's report.
pub const REPORT: &str = "report.html";
/// The typical fight is the one with the median gain among this many.
const SETUPS: u64 = 31;

#[derive(Serialize)]
struct Page<'a> {
    title: &'a str,
    seed: String,
    last: Option<Generation>,
    answer: Answer,
    sections: Vec<Section>,
    fight: String,
    reel: String,
    notes: BTreeMap<String, String>,
    provenance: String,
}

/// Draws a run's report and pictures from what its folder holds now. Returns the paths, the report's first.
pub fn write_report(run: &Run, pictures: Pictures) -> Result<Vec<PathBuf>> {
    let (job, summary, last) = (run.job(), run.summary()?, run.last_generation()?);
    let (result, baseline, menu) = (run.menu()?, run.baseline()?, Menu::of_run(run, None)?);
    let scenarios = job.played_scenarios(true);
    let arena = Arena::new(scenarios.iter().find(|scenario| scenario.has_fog()).unwrap_or(&scenarios[0]).clone());
    let label =
        summary.as_ref().map_or("Best so far", |summary| if summary.menu.is_some() { "Menu" } else { "Champion" });
    let scale = Scale::Generations(last.map_or(0, |last| last.generation));
    let (course, showing) = rayon::join(
        || Course::read(run, last.as_ref(), scale),
        || typical_fight(job, &arena, [("Stock baseline", &baseline), (label, &result)]),
    );
    let (course, showing, found) = (course?, showing?, summary.as_ref());
    let fight = format!("Of {SETUPS} fights in {}, the one with the median gain.", arena.scenario().name);
    let search = [
        Some(course.fitness(run.stock_margins()?.unwrap_or_default(), found)),
        progress::diversity(scale, vec![course.curve(Column::Diversity, "", DEEP_BLUE, 3)]),
        course.sorts(),
    ];
    let wins = found.is_some_and(|found| answer::headline(found).1.gain_ci95[0] > 0.0);
    let reasons = [findings::worth, findings::by_unit, findings::by_opponent, findings::by_build];
    let weights = job.evolve.contains(&Evolvable::Scouting).then(|| findings::weights([&baseline, &result]));
    let effects = [findings::balance, findings::sturdiness];
    let figures = [
        ("The search", present(search)),
        (if wins { "Why it wins" } else { "Taken apart" }, present(reasons.map(|figure| found.and_then(figure)))),
        ("A match", timeline::figures(&showing)?),
        ("Scouting", present([weights, scouting::figure(&showing, &fight)?])),
        ("Balance and sturdiness", present(effects.map(|figure| found.and_then(figure)))),
    ];
    let footer = format!("{}, seed {}. {}", job.name, job.seed, menu.provenance);
    let draw = |(title, figures): (_, Vec<_>)| Section::draw(title, &figures, &footer, pictures);
    let sections: Vec<_> = figures.into_iter().map(draw).collect::<Result<_>>()?;
    let mut written = vec![run.path().join(REPORT)];
    for (name, contents) in sections.iter().flat_map(Section::files) {
        run.write(name, contents)?;
        written.push(run.path().join(name));
    }
    let page = Page {
        title: &job.name,
        seed: job.seed.to_string(),
        last,
        answer: Answer::new(job, found, &result, &menu),
        sections,
        fight,
        reel: showing.reel(Detail::EMBEDDED)?,
        notes: job.notes(),
        provenance: menu.provenance.to_string(),
    };
    run.write(REPORT, render("web/report.html", &page)?)?;
    Ok(written)
}

fn present<'a>(figures: impl IntoIterator<Item = Option<Figure<'a>>>) -> Vec<Figure<'a>> {
    figures.into_iter().flatten().collect()
}

/// The setup on which the second playbook's gain over the first is the median, against the test's first opponent.
fn typical_fight<'a>(job: &Job, arena: &'a Arena, ours: [(&str, &Playbook); 2]) -> Result<Showing<'a>> {
    let theirs =
        Contestant::new("the job's own", job.played_opponents(true).next().expect("a job has opponents").clone());
    let lineup =
        Lineup::new(arena, &ours.map(|(_, playbook)| playbook.clone()), std::slice::from_ref(&theirs.playbook))?;
    let setups = Setup::draw_many(arena, Seed(job.seed, Purpose::Test), 0..SETUPS);
    let outcomes = Backend::Cpu.play(&lineup, &setups)?;
    let gain = |(index, setup): (usize, Setup)| {
        (setup.margin(&outcomes[SETUPS as usize + index]) - setup.margin(&outcomes[index]), setup)
    };
    let mut gains: Vec<_> = setups.into_iter().enumerate().map(gain).collect();
    gains.sort_by(|one, other| one.0.total_cmp(&other.0));
    let ours = ours.map(|(label, playbook)| Contestant { label: label.to_owned(), playbook: playbook.clone() });
    Ok(Showing { arena, setup: gains.swap_remove(gains.len() / 2).1, ours: ours.into(), theirs })
}
