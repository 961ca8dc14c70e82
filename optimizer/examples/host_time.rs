//! Times what the host does between two batches of a GPU: breeding 4,096 playbooks and packing their tables.

use std::time::Instant;

use anyhow::Result;
use optimizer::{Evaluator, Score, Search, Setups};
use populations::{GenePool, Job};
use sim_kernel::control::Playbook;
use sim_kernel::input::Source;
use sim_kernel::{Arena, Lineup, Rows};

const GENERATIONS: u32 = 100;

/// Packs each batch as the simulator does, and plays nothing.
struct Packer {
    arena: Arena,
    rows: Rows,
}

impl Evaluator for Packer {
    fn score(&mut self, playbooks: &[Playbook], setups: &Setups) -> Result<Vec<Score>> {
        let rows = std::mem::take(&mut self.rows);
        self.rows = Lineup::reusing(rows, &self.arena, playbooks, &[Playbook::default()])?.into_rows();
        let margins = |index: usize| vec![(index * 7919 % 4096) as f64 / 4096.0; setups.indices.clone().count()];
        Ok((0..playbooks.len()).map(|index| Score { margins: margins(index), ..Score::default() }).collect())
    }

    fn fights(&self) -> u64 {
        0
    }
}

fn main() -> Result<()> {
    let job = Source::text("job", "scenarios = ['10m_vs_11m']\npopulation = 4096\nfights = 16").read(Job::read)?;
    let (pool, mut packer) =
        (GenePool::new(&job), Packer { arena: Arena::new(job.scenarios[0].clone()), rows: Rows::default() });
    let mut search = Search::start(&job, &pool, &mut packer)?;
    let began = Instant::now();
    for _ in 0..GENERATIONS {
        search.step(&mut packer)?;
    }
    println!("{:.1?} a generation, with all four rounds of its race", began.elapsed() / GENERATIONS);
    Ok(())
}
