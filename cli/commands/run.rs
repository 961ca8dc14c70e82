//! `run` and `resume`.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use indicatif::HumanCount;
use populations::Job;
use populations::job::{Budget, Evolvable, GENERATIONS, QUICK_START, parse_time};
use populations::run::{Run, Standing, Summary};
use serde::Serialize;
use sim_kernel::Backend;
use sim_kernel::control::{ATTACK_SLOT, Part, Playbook};
use sim_kernel::scenario::{Mission, Scenario};

use crate::options::BackendOptions;
use crate::output::{Output, estimate, say, write_profile};
use crate::progress::Progress;

#[derive(Args)]
pub struct Start {
    /// A job's file or built-in name
    #[arg(default_value = QUICK_START)]
    job: String,
    /// The folder to write, which must be new or empty [default: runs/JOB-N]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A seed in place of the job's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    options: RunOptions,
}

#[derive(Args)]
pub struct Resume {
    /// A run's folder
    run: PathBuf,
    #[command(flatten)]
    options: RunOptions,
}

#[derive(Args)]
struct RunOptions {
    /// Stop after this much time in all, such as 20m or 8h, in place of the job's budget
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Stop after this many generations in all, in place of the job's budget
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(GENERATIONS))]
    generations: Option<u64>,
    #[command(flatten)]
    backend: BackendOptions,
    #[command(flatten)]
    output: Output,
}

impl Start {
    pub fn execute(self) -> Result<()> {
        let mut job = Job::load(&self.job)?;
        job.seed = self.seed.unwrap_or(job.seed);
        job.budget = self.options.budget().unwrap_or(job.budget);
        let backend = self.options.backend.open()?;
        let run = Run::create(self.out.as_deref(), job)?;
        let _lock = run.lock()?;
        self.options.search(&run, backend)
    }
}

impl Resume {
    pub fn execute(self) -> Result<()> {
        let mut run = Run::open(&self.run)?;
        let _lock = run.lock()?;
        let backend = self.options.backend.open()?;
        if let Some(budget) = self.options.budget() {
            run.set_budget(budget)?;
        }
        self.options.search(&run, backend)
    }
}

impl RunOptions {
    fn budget(&self) -> Option<Budget> {
        Budget::of(self.generations, self.time)
    }

    fn search(&self, run: &Run, mut backend: Backend) -> Result<()> {
        say(format_args!("Running `{}` with seed {} in {}", run.job().name, run.job().seed, run.path().display()));
        for (unit, note) in run.job().notes() {
            say(format_args!("Simplified: {unit}. {note}"));
        }
        let summary = optimizer::run(run, &mut backend, &mut Progress::new(run)?)?;
        reports::write_presets(run)?;
        reports::write_heatmap(run)?;
        reports::write_chart(run, summary.generations, Some(&summary.test))?;
        self.output.show(&Ending {
            run: run.path().display().to_string(),
            summary,
            champion: run.champion()?,
            job: run.job(),
        })
    }
}

#[derive(Serialize)]
struct Ending<'a> {
    run: String,
    #[serde(flatten)]
    summary: Summary,
    champion: Playbook,
    #[serde(skip)]
    job: &'a Job,
}

impl fmt::Display for Ending<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary { generations, fights, seconds, test, .. } = &self.summary;
        writeln!(
            formatter,
            "\nChampion after {generations} generations ({} fights in {seconds:.0} s)",
            HumanCount(*fights)
        )?;
        for (entry, slots) in self.champion.profiles.iter().filter(|_| self.job.evolve.contains(&Evolvable::Profiles)) {
            for (slot, profile) in slots {
                let heading = if slot == ATTACK_SLOT { format!("  {entry}") } else { format!("  {entry} {slot}") };
                write_profile(formatter, &heading, profile)?;
            }
        }
        for (part, title) in [(Part::Skills, "Skill"), (Part::Scouting, "Scouting")] {
            for (section, settings) in self.champion.settings.changed_sections(part) {
                let settings: Vec<_> = settings.iter().map(|(key, value)| format!("{key} {value}")).collect();
                writeln!(formatter, "  {title} {}", format!("{section}: {}", settings.join(", ")).replace('_', " "))?;
            }
        }
        writeln!(formatter, "\nStock baseline: {}", test.baseline)?;
        writeln!(formatter, "\nOn {} test fights that the search never saw", HumanCount(test.fights))?;
        for (name, score) in [("Champion", test.champion_score), ("Baseline", test.baseline_score)] {
            let Standing { margin, margin_ci95, win_rate } = score;
            let can_be_won = self.job.scenarios.iter().any(|scenario| scenario.mission != Mission::Recon);
            let wins = if can_be_won { format!(", wins {:.1}%", 100.0 * win_rate) } else { String::new() };
            writeln!(formatter, "  {name}  {}{wins}", estimate(margin, margin_ci95))?;
        }
        writeln!(formatter, "  Gain      {}", estimate(test.gain, test.gain_ci95))?;
        let verdict = match test.gain_ci95 {
            [low, _] if low > 0.0 => "The champion beats the stock baseline.",
            [_, high] if high < 0.0 => "The stock baseline is better than this champion.",
            _ => "Nothing was shown to beat the stock baseline. More generations or fights may help.",
        };
        writeln!(formatter, "{verdict}\n")?;
        let path = |name| Path::new(&self.run).join(name).display().to_string();
        if self.job.scenarios.iter().any(Scenario::has_fog) {
            writeln!(formatter, "Heatmap: {}", path(reports::HEATMAP))?;
        }
        writeln!(formatter, "Chart:   {}\nPresets: {}", path(reports::CHART), path(reports::PRESETS))
    }
}
