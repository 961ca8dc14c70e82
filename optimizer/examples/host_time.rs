//! Times what the host does between two batches of a GPU: breeding 4,096 playbooks and packing their tables.

use std::time::{Duration, Instant};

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
    /// When the generation's first batch, which holds all its candidates, was ready.
    packed_at: Option<Instant>,
}

impl Evaluator for Packer {
    fn score(&mut self, playbooks: &[Playbook], setups: &Setups) -> Result<Vec<Score>> {
        let rows = std::mem::take(&mut self.rows);
        self.rows = Lineup::reusing(rows, &self.arena, playbooks, &[Playbook::default()])?.into_rows();
        self.packed_at.get_or_insert_with(Instant::now);
        let margins = |index: usize| vec![(index * 7919 % 4096) as f64 / 4096.0; setups.indices.clone().count()];
        Ok((0..playbooks.len()).map(|index| Score { margins: margins(index), ..Score::default() }).collect())
    }

    fn fights(&self) -> u64 {
        0
    }
}

fn main() -> Result<()> {
    let job = Source::text("job", "scenarios = ['10m_vs_11m']\npopulation = 4096\nfights = 16").read(Job::read)?;
    let (pool, mut packer) = (
        GenePool::new(&job),
        Packer { arena: Arena::new(job.scenarios[0].clone()), rows: Rows::default(), packed_at: None },
    );
    let mut search = Search::start(&job, &pool, &mut packer)?;
    let (mut to_first_batch, mut in_all) = (Duration::ZERO, Duration::ZERO);
    for _ in 0..GENERATIONS {
        let began = Instant::now();
        packer.packed_at = None;
        search.step(&mut packer)?;
        to_first_batch += packer.packed_at.map_or(Duration::ZERO, |packed_at| packed_at - began) / GENERATIONS;
        in_all += began.elapsed() / GENERATIONS;
    }
    println!(
        "Breeding and packing a generation: {to_first_batch:.1?}. With its ranking and later rounds: {in_all:.1?}."
    );
    Ok(())
}
