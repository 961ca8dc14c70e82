//! The evaluator that plays a job's fights.

use anyhow::Result;
use populations::{GenePool, Genome, Job};
use rayon::prelude::*;
use sim_kernel::control::Playbook;
use sim_kernel::scenario::Side;
use sim_kernel::{Arena, Backend, Lineup, Seed};

use crate::{Evaluator, Score, Setups};

/// The most table that one batch of playbooks may take.
const BATCH_BYTES: usize = 32 << 20;

/// Plays genomes in each of a job's scenarios against each of its opponents.
pub struct Simulator<'a> {
    seed: u64,
    pool: &'a GenePool,
    arenas: Vec<Arena>,
    opponents: Vec<Playbook>,
    backend: &'a mut Backend,
    fights: u64,
    on_batch: Box<dyn FnMut(u64) + 'a>,
}

impl<'a> Simulator<'a> {
    /// Compiles a job's scenarios.
    pub fn new(job: &Job, pool: &'a GenePool, backend: &'a mut Backend) -> Self {
        let arenas = job.scenarios.iter().cloned().map(Arena::new).collect();
        let opponents = job.opponents.iter().map(|opponent| opponent.0.clone()).collect();
        Self { seed: job.seed, pool, arenas, opponents, backend, fights: 0, on_batch: Box::new(drop) }
    }

    /// Has `listener` hear the total of fights after each batch, which is about once a second or more.
    #[must_use]
    pub fn reporting_to(self, listener: impl FnMut(u64) + 'a) -> Self {
        Self { on_batch: Box::new(listener), ..self }
    }

    fn score_batch(&mut self, genomes: &[Genome], setups: &Setups, scores: &mut [Score]) -> Result<()> {
        let playbooks: Vec<_> = genomes.par_iter().map(|genome| self.pool.playbook(genome)).collect();
        let share = 1.0 / (self.arenas.len() * self.opponents.len()) as f64;
        for arena in &self.arenas {
            let lineup = Lineup::new(arena, &playbooks, &self.opponents)?;
            let mut done = 0;
            self.backend.play_seeded(
                &lineup,
                Seed(self.seed, setups.purpose),
                setups.indices.clone(),
                |drawn, outcomes| {
                    for (pairing, outcomes) in outcomes.chunks(drawn.len()).enumerate() {
                        let score = &mut scores[pairing / self.opponents.len()];
                        for ((margin, setup), outcome) in score.margins[done..].iter_mut().zip(drawn).zip(outcomes) {
                            *margin += share * setup.margin(outcome);
                            score.fights += 1;
                            score.wins += u64::from(outcome.winner() == Some(Side::Ours));
                        }
                    }
                    done += drawn.len();
                    self.fights += outcomes.len() as u64;
                    (self.on_batch)(self.fights);
                },
            )?;
        }
        Ok(())
    }
}

impl Evaluator for Simulator<'_> {
    fn score(&mut self, genomes: &[Genome], setups: &Setups) -> Result<Vec<Score>> {
        let blank = Score { margins: vec![0.0; setups.indices.clone().count()], ..Score::default() };
        let mut scores = vec![blank; genomes.len()];
        let batch = BATCH_BYTES.div_ceil(self.arenas.iter().map(Arena::playbook_bytes).fold(1, usize::max));
        for (genomes, scores) in genomes.chunks(batch).zip(scores.chunks_mut(batch)) {
            self.score_batch(genomes, setups, scores)?;
        }
        Ok(scores)
    }

    fn fights(&self) -> u64 {
        self.fights
    }
}
