//! How far a run has come, from its folder and Slurm's queue.

use std::time::Duration;

use anyhow::Result;
use populations::job::Budget;
use populations::run::{Generation, Run, Test};
use serde::Serialize;

use crate::slurm;

/// What a run is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// A process is playing it.
    Running,
    /// None is, but Slurm has jobs for it.
    Queued,
    /// It was cut off.
    Stopped,
    /// It has its results, even if some of its budget is left.
    Ended,
}

/// A look at a run, which may be going on.
#[derive(Clone, Debug, Serialize)]
pub struct Status {
    /// Its job's name.
    pub job: String,
    /// What it is doing.
    pub state: State,
    /// When it stops.
    pub budget: Budget,
    /// The share of that which is gone, from 0 to 1.
    pub share_spent: f64,
    /// The generations played.
    pub generations: u64,
    /// The fights played.
    pub fights: u64,
    /// The time spent.
    pub seconds: f64,
    /// Its leader on the validation setups, once it has played a generation.
    pub leader_margin: Option<f64>,
    /// Likewise, its stock baseline.
    pub baseline_margin: Option<f64>,
    /// The signature of the rules that these figures are under.
    pub rules: String,
    /// Its test, once it has ended.
    pub test: Option<Test>,
}

impl Status {
    /// Looks at a run.
    pub fn of(run: &Run) -> Result<Self> {
        let (last, budget) = (run.last_generation()?, run.job().budget);
        // In this order, a run that ends just now is not taken for one that was cut off.
        let (is_live, summary) = (run.is_live(), run.summary()?);
        let state = match summary {
            _ if is_live => State::Running,
            _ if !slurm::queued(run).is_empty() => State::Queued,
            Some(_) => State::Ended,
            None => State::Stopped,
        };
        let Generation { generation, fights, seconds, .. } = last.unwrap_or_default();
        let searched = Duration::try_from_secs_f64(seconds).unwrap_or_default();
        Ok(Self {
            job: run.job().name.clone(),
            state,
            budget,
            share_spent: budget.share_spent(generation, searched).min(1.0),
            generations: generation,
            fights: summary.as_ref().map_or(fights, |summary| summary.fights),
            seconds: summary.as_ref().map_or(seconds, |summary| summary.seconds),
            leader_margin: last.map(|row| row.validation),
            baseline_margin: last.map(|row| row.baseline),
            rules: run.provenance()?.rules,
            test: summary.map(|summary| summary.test),
        })
    }
}
