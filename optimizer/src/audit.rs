//! Replaying a sample of the GPU's fights on the CPU, while a run goes on.

use std::fmt;

use anyhow::Result;
use populations::run::Run;
use rand::RngExt;
use rayon::prelude::*;
use sim_kernel::control::Playbook;
use sim_kernel::input::to_toml;
use sim_kernel::replay::Replay;
use sim_kernel::scenario::Scenario;
use sim_kernel::{Lineup, Outcome, Purpose, Seed, Setup};

/// Each batch has one fight replayed, and one more for this many, up to one for each core.
const FIGHTS_AN_AUDIT: usize = 4096;

/// A fight that the GPU ended differently from the CPU. No score of its batch has been used.
#[derive(Debug)]
pub struct FailedAudit {
    pub(crate) scenario: Scenario,
    pub(crate) playbooks: [Playbook; 2],
    pub(crate) seed: u64,
}

/// The first of a sample of a batch's fights that the CPU ends differently. `salt` varies the sample.
pub(crate) fn find_mismatch(lineup: &Lineup<'_>, setups: &[Setup], outcomes: &[Outcome], salt: u64) -> Option<usize> {
    let count = (1 + outcomes.len() / FIGHTS_AN_AUDIT).min(rayon::current_num_threads());
    let mut rng = Seed(salt, Purpose::Sampling).rng(0);
    let sample: Vec<_> = (0..count).map(|_| rng.random_range(0..outcomes.len())).collect();
    sample.into_par_iter().find_first(|&fight| {
        let mut replay = Replay::new(lineup, fight / setups.len(), &setups[fight % setups.len()]);
        replay.play_until(u32::MAX);
        replay.outcome() != Some(outcomes[fight])
    })
}

impl FailedAudit {
    /// Writes the fight into a run's folder. Returns the command that plays it again.
    pub(crate) fn save(&self, run: &Run) -> Result<String> {
        let names = ["mismatch-scenario.toml", "mismatch-ours.toml", "mismatch-theirs.toml"];
        let texts = [to_toml(&self.scenario), to_toml(&self.playbooks[0]), to_toml(&self.playbooks[1])];
        let [scenario, ours, theirs] = names;
        let command =
            format!("evochamber fight {scenario} --ours {ours} --theirs {theirs} --seed {} --count 1", self.seed);
        names.into_iter().zip(texts).try_for_each(|(name, text)| run.write(name, format!("# {command}\n{text}")))?;
        Ok(command)
    }
}

impl fmt::Display for FailedAudit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "the GPU ended a fight of `{}` differently from the CPU, so it cannot be trusted",
            self.scenario.name
        )
    }
}

impl std::error::Error for FailedAudit {}
