//! The evaluator that plays a job's fights.

use anyhow::Result;
use populations::{Focus, GenePool, Job};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use sim_kernel::control::Playbook;
use sim_kernel::scenario::{Scenario, Side, Twist};
use sim_kernel::{Backend, Lineup, Outcome, Purpose, Seed};

use crate::audit::{FailedAudit, find_mismatch};
use crate::field::Field;
use crate::{Evaluator, Score, Setups};

/// About the most table that one batch of playbooks may take, if their profiles have this many validators.
const BATCH_BYTES: usize = 96 << 20;
const USUAL_VALIDATORS: usize = 2;

/// Plays playbooks in a job's scenarios against its opponents. On a GPU, the CPU audits each batch.
///
/// A sample is one *bout* for each scenario and opponent or, in a league, the next one alone. Each bout has its own setup.
pub struct Simulator<'a> {
    job: &'a Job,
    pool: &'a GenePool,
    /// The search's, and then those of a test that has scenarios of its own. Each is compiled when it is first played.
    fields: [Option<Vec<Field>>; 2],
    backend: &'a mut Backend,
    fights: u64,
    on_batch: Box<dyn FnMut(u64) + 'a>,
}

/// What one call asks for.
struct Fixture<'a> {
    setups: &'a Setups,
    opponents: Vec<Playbook>,
    bouts_a_sample: u64,
    /// The fields that take turns.
    fields: u64,
}

/// The part of a sample that is played on one setup.
#[derive(Clone, Copy)]
struct Bout {
    sample: u64,
    /// Its place within the sample.
    part: u64,
    opponent: usize,
}

impl Fixture<'_> {
    /// The bouts on one field.
    fn bouts(&self, field: u64) -> impl Iterator<Item = Bout> {
        let bouts =
            self.setups.indices.clone().flat_map(|sample| (0..self.bouts_a_sample).map(move |part| (sample, part)));
        bouts.filter_map(move |(sample, part)| {
            let turn = sample.wrapping_mul(self.bouts_a_sample).wrapping_add(part);
            let opponent = (turn / self.fields % self.opponents.len() as u64) as usize;
            (turn % self.fields == field).then_some(Bout { sample, part, opponent })
        })
    }
}

fn fields(job: &Job, scenarios: Vec<Scenario>) -> Vec<Field> {
    scenarios.into_par_iter().map(|scenario| Field::new(scenario, job.league)).collect()
}

impl<'a> Simulator<'a> {
    /// One that has played nothing yet.
    pub fn new(job: &'a Job, pool: &'a GenePool, backend: &'a mut Backend) -> Self {
        Self { job, pool, fields: [None, None], backend, fights: 0, on_batch: Box::new(drop) }
    }

    /// Has `listener` hear the total of fights after each batch, which is about once a second or more.
    #[must_use]
    pub(crate) fn reporting_to(self, listener: impl FnMut(u64) + 'a) -> Self {
        Self { on_batch: Box::new(listener), ..self }
    }

    /// How often its GPU has been lost and reopened.
    pub(crate) fn recoveries(&self) -> u32 {
        if let Backend::Gpu(gpu) = &self.backend { gpu.recoveries() } else { 0 }
    }

    fn score_on(&mut self, fields: &mut [Field], playbooks: &[Playbook], setups: &Setups) -> Result<Vec<Score>> {
        let (job, is_test) = (self.job, setups.purpose == Purpose::Test);
        let can_hold = |field: &Field| match setups.focus {
            Focus::Locus(locus) => field.can_hold(&self.pool.loci()[locus]),
            Focus::All | Focus::Settings => true,
        };
        let mut fields: Vec<_> = fields.iter_mut().filter(|field| can_hold(field)).collect();
        let opponents: Vec<_> = job
            .played_opponents(is_test)
            .filter(|_| !setups.rivals_only)
            .chain(&*setups.rivals)
            .map(|playbook| in_step(playbook, setups))
            .collect();
        let scenarios = fields.len() as u64 / setups.twist.map_or(1, |twist| twist.versions());
        let bouts_a_sample = if job.league { 1 } else { scenarios * opponents.len() as u64 };
        let fixture = Fixture { setups, opponents, bouts_a_sample, fields: fields.len() as u64 };

        let mut scores = vec![Score { margins: vec![0.0; setups.len() as usize], ..Score::default() }; playbooks.len()];
        for (field, index) in fields.iter_mut().zip(0..) {
            let batch = playbooks_a_batch(field, playbooks);
            for (playbooks, scores) in playbooks.chunks(batch).zip(scores.chunks_mut(batch)) {
                self.play(field, fixture.bouts(index), &fixture, playbooks, scores)?;
            }
        }
        Ok(scores)
    }

    fn play(
        &mut self,
        field: &mut Field,
        bouts: impl Iterator<Item = Bout>,
        fixture: &Fixture<'_>,
        playbooks: &[Playbook],
        scores: &mut [Score],
    ) -> Result<()> {
        let (rows, Setups { purpose, indices, focus, .. }) = (std::mem::take(&mut field.rows), fixture.setups);
        let lineup = Lineup::reusing(rows, &field.arena, playbooks, &fixture.opponents)?.taking_turns();
        let locus = if let Focus::Locus(locus) = focus { Some(&self.pool.loci()[*locus]) } else { None };
        let (seed, batch) = (Seed(self.job.seed, *purpose), self.backend.setups_a_batch(&lineup));
        let mut bouts = bouts.peekable();
        while bouts.peek().is_some() {
            let bouts: Vec<_> = bouts.by_ref().take(batch).collect();
            let draw = |&Bout { sample, part, opponent }: &Bout| {
                let (setup, seed) = field.draw(*purpose == Purpose::Test, locus, &mut seed.part_rng(sample, part));
                (setup.against(opponent), seed)
            };
            let (drawn, seeds): (Vec<_>, Vec<_>) = bouts.par_iter().map(draw).unzip();
            let outcomes = self.backend.play(&lineup, &drawn)?;
            if matches!(self.backend, Backend::Gpu(_))
                && let Some(fight) = find_mismatch(&lineup, &drawn, &outcomes, self.fights)
            {
                let (ours, setup) = (fight / drawn.len(), fight % drawn.len());
                let playbooks = [playbooks[ours].clone(), fixture.opponents[drawn[setup].opponent()].clone()];
                return Err(
                    FailedAudit { scenario: field.arena.scenario().clone(), playbooks, seed: seeds[setup] }.into()
                );
            }
            let add = |(score, outcomes): (&mut Score, &[Outcome])| {
                for ((bout, setup), outcome) in bouts.iter().zip(&drawn).zip(outcomes) {
                    let sample = &mut score.margins[(bout.sample - indices.start) as usize];
                    *sample += setup.margin(outcome) / fixture.bouts_a_sample as f64;
                    score.wins += u64::from(setup.winner(outcome) == Some(Side::Ours));
                }
                score.fights += drawn.len() as u64;
            };
            scores.par_iter_mut().zip(outcomes.par_chunks(drawn.len())).with_min_len(16).for_each(add);
            self.fights += outcomes.len() as u64;
            (self.on_batch)(self.fights);
        }
        field.rows = lineup.into_rows();
        Ok(())
    }
}

/// An opponent's own scan period may not suit a twisted one.
fn in_step(playbook: &Playbook, setups: &Setups) -> Playbook {
    let is_retimed = setups.twist == Some(Twist::ScanPeriod);
    Playbook { scan_period: playbook.scan_period.filter(|_| !is_retimed), ..playbook.clone() }
}

/// A profile that several playbooks share takes its table once.
fn playbooks_a_batch(field: &Field, playbooks: &[Playbook]) -> usize {
    let bytes = field.arena.playbook_bytes(USUAL_VALIDATORS);
    if playbooks.len() * bytes <= BATCH_BYTES {
        return playbooks.len().max(1);
    }
    let profiles: Vec<_> = playbooks.iter().flat_map(|playbook| &playbook.profiles).collect();
    let distinct = profiles.iter().collect::<FxHashSet<_>>().len();
    (BATCH_BYTES * profiles.len().max(1)).div_ceil(bytes * distinct.max(1))
}

impl Evaluator for Simulator<'_> {
    fn score(&mut self, playbooks: &[Playbook], setups: &Setups) -> Result<Vec<Score>> {
        let (job, is_test) = (self.job, setups.purpose == Purpose::Test);
        // A run plays each twisted scenario once, so those are not kept.
        if let Some(twist) = setups.twist {
            let (scenarios, seed) = (job.played_scenarios(is_test), Seed(job.seed, Purpose::Twisting));
            // The test has changes of its own.
            let versions = (0..twist.versions()).map(|version| version + u64::from(is_test) * twist.versions());
            let twisted = versions
                .flat_map(|version| scenarios.iter().map(move |scenario| scenario.twisted(twist, version, seed)));
            return self.score_on(&mut fields(job, twisted.collect()), playbooks, setups);
        }
        let is_apart = is_test && !job.test_scenarios.is_empty();
        let place = usize::from(is_apart);
        let mut kept = self.fields[place].take().unwrap_or_else(|| fields(job, job.played_scenarios(is_apart)));
        let scores = self.score_on(&mut kept, playbooks, setups);
        self.fields[place] = Some(kept);
        scores
    }

    fn fights(&self) -> u64 {
        self.fights
    }
}
