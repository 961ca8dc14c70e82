//! What a run says when it ends.

use std::fmt;
use std::path::Path;

use indicatif::HumanCount;
use populations::Job;
use populations::job::Evolvable;
use populations::run::{Gain, MenuReport, PRESETS, Standing, Summary};
use serde::Serialize;
use sim_kernel::control::{ATTACK_SLOT, Playbook};

use crate::output::{as_argument, estimate, write_profile};

#[derive(Serialize)]
pub struct Ending<'a> {
    pub run: String,
    #[serde(flatten)]
    pub summary: Summary,
    pub champion: Playbook,
    #[serde(skip)]
    pub job: &'a Job,
}

impl fmt::Display for Ending<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary { generations, fights, seconds, menu, .. } = &self.summary;
        let title = if menu.is_some() { "Basic Mode menu" } else { "Champion" };
        writeln!(
            formatter,
            "\n{title} after generation {generations} ({} fights in {seconds:.0} s)",
            HumanCount(*fights)
        )?;
        match menu {
            Some(menu) => write_menu(formatter, menu)?,
            None if self.job.evolve.contains(&Evolvable::Profiles) => self.write_profiles(formatter)?,
            None => {}
        }
        self.champion.other_rules().iter().try_for_each(|line| writeln!(formatter, "  {line}"))?;
        self.write_test(formatter)?;
        let path = |name| Path::new(&self.run).join(name).display().to_string();
        writeln!(
            formatter,
            "Report:  {}\nChart:   {}\nPresets: {}",
            path(reports::REPORT),
            path("fitness.svg"),
            path(PRESETS)
        )
    }
}

impl Ending<'_> {
    fn write_profiles(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (entry, slots) in &self.champion.profiles {
            for (slot, profile) in slots {
                let heading = if slot == ATTACK_SLOT { format!("  {entry}") } else { format!("  {entry} {slot}") };
                write_profile(formatter, &heading, profile)?;
            }
        }
        Ok(())
    }

    fn write_test(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summary { test, sturdiness, menu, .. } = &self.summary;
        writeln!(formatter, "\nStock baseline: {}", test.baseline)?;
        writeln!(formatter, "\nOn {} test fights that the search never saw", HumanCount(test.fights))?;
        for (name, score) in [("Champion", test.champion_score), ("Baseline", test.baseline_score)] {
            let Standing { margin, margin_ci95, win_rate } = score;
            let wins = if self.job.can_be_won() { format!(", wins {:.1}%", 100.0 * win_rate) } else { String::new() };
            writeln!(formatter, "  {name}  {}{wins}", estimate(margin, margin_ci95))?;
        }
        writeln!(formatter, "  Gain      {}\n{}", test.over_baseline(), test.over_baseline().verdict("champion"))?;
        if let Some(share) = sturdiness.share_kept {
            let twists: Vec<_> =
                sturdiness.twists.iter().map(|(twist, kept)| format!("{twist} {:+.3}", kept.gain)).collect();
            writeln!(
                formatter,
                "It keeps {:.0}% of that gain under changes to: {}.",
                100.0 * share,
                twists.join(", ")
            )?;
        }
        if let Some(menu) = menu {
            let share = menu.share_kept.map(|share| format!(", {:.0}% of the champion's gain", 100.0 * share));
            writeln!(
                formatter,
                "\nThe menu over Game Default  {}{}",
                menu.over_game_default,
                share.unwrap_or_default()
            )?;
            writeln!(formatter, "The menu over the baseline  {}", menu.over_baseline)?;
            if menu.over_baseline.gain_ci95[1] < 0.0 {
                writeln!(
                    formatter,
                    "This menu is worse than the stock baseline. A larger `menu`, or more fights, may help."
                )?;
            }
        }
        writeln!(formatter)
    }
}

fn write_menu(formatter: &mut fmt::Formatter<'_>, menu: &MenuReport) -> fmt::Result {
    for preset in &menu.presets {
        writeln!(formatter, "\n  {}\n    {}\n    {}", preset.name, preset.description, preset.rules)?;
        for (validator, number) in preset.validators.iter().zip(1..) {
            let Gain { gain, gain_ci95: [_, high] } = validator.worth;
            writeln!(formatter, "    {number}. {} (worth {gain:+.4} ± {:.4})", validator.sentence, high - gain)?;
        }
    }
    Ok(())
}

/// A run that Slurm is to play.
#[derive(Serialize)]
pub struct Submitted {
    pub run: String,
    /// An array for each epoch, and then the job that ends the run.
    pub jobs: Vec<String>,
}

impl fmt::Display for Submitted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (run, jobs) = (as_argument(Path::new(&self.run)), &self.jobs);
        writeln!(
            formatter,
            "Submitted Slurm jobs {}: an array for each epoch, and one that ends the run.",
            jobs.join(", ")
        )?;
        writeln!(formatter, "`evochamber status {run}` shows how far it has come. Their logs go into its folder.")
    }
}
