//! `replay`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use populations::run::{Run, write_new};
use reports::{Contestant, Showing};
use sim_kernel::control::GAME_DEFAULT;

use crate::options::{BackendOptions, Matchup, playbook_for};
use crate::output::{Output, Written};

#[derive(Args)]
pub struct Replay {
    #[command(flatten)]
    matchup: Matchup,
    /// The playbook to show beside ours [default: a run's stock baseline, or else Game Default]
    #[arg(long, value_name = "PLAYBOOK")]
    baseline: Option<String>,
    /// The file to write, which must be new
    #[arg(long, value_name = "FILE", default_value = "replay.html")]
    out: PathBuf,
    #[command(flatten)]
    backend: BackendOptions,
    #[command(flatten)]
    output: Output,
}

impl Replay {
    pub fn execute(self) -> Result<()> {
        let Matchup { ours: our_name, theirs: their_name, seed, .. } = &self.matchup;
        let (arena, playbooks) = self.matchup.load()?;
        let setup = self.matchup.first_setup(&arena);
        self.backend.vouch_for(&arena, &playbooks, &setup)?;
        let [ours, theirs] = playbooks;
        let baseline = match (&self.baseline, Run::open(Path::new(our_name))) {
            (None, Ok(run)) => Contestant { label: "Stock baseline".to_owned(), playbook: run.baseline()? },
            (named, _) => {
                let label = named.as_deref().unwrap_or(GAME_DEFAULT);
                Contestant::new(label, playbook_for(arena.scenario(), label, "--baseline")?)
            }
        };
        let baseline = (baseline.playbook != ours).then_some(baseline);
        let ours = baseline.into_iter().chain([Contestant::new(our_name, ours)]).collect();
        let showing = Showing { arena: &arena, setup, ours, theirs: Contestant::new(their_name, theirs) };
        write_new(&self.out, &showing.to_html(&format!("{}, seed {seed}", arena.scenario().name))?)?;
        self.output.show(&Written::new(&[self.out]))
    }
}
