//! The state of a search, and one generation of it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use indexmap::IndexMap;
use populations::job::Evolvable;
use populations::run::{Checkpoint, Finalist, Generation, Record};
use populations::{Focus, GenePool, Genome, Job};
use sim_kernel::bench::RULES_SIGNATURE;
use sim_kernel::control::{Playbook, Preset};
use sim_kernel::scenario::Scenario;
use sim_kernel::stats::Estimate;
use sim_kernel::{Purpose, Seed};

use crate::advice::stand_apart;
use crate::breeding::Brood;
use crate::evaluator::{Choice, Judge};
use crate::race::{self, Runner};
use crate::{Evaluator, Setups, baseline};

/// One candidate in this many becomes a parent.
const PARENT_SHARE: usize = 4;
/// The leaders of past generations that are kept for the final choice.
const FINALISTS: usize = 6;
/// The finalists, and the chart's line, cost one part in this many of a generation's race.
const FINALISTS_SHARE: u64 = 12;
const CHART_SHARE: u64 = 24;
/// The past leaders that a league plays against, and the least generations between two of them.
const HALL_OF_FAME: usize = 4;
const HALL_INTERVAL: u64 = 10;
/// The turns that each gene gets without a new best finalist before the search starts afresh.
const PATIENCE: u64 = 50;

/// A genetic search for one job's champion.
pub struct Search<'a> {
    pub(crate) job: &'a Job,
    pub(crate) pool: &'a GenePool,
    turns: Vec<Focus>,
    /// Its finalists are kept with the best proven first.
    pub(crate) state: Checkpoint,
    /// Its place among the islands, which differ only in their breeding.
    pub(crate) island: u64,
    baseline_margin: f64,
    /// The chart's margin for the first of the population.
    leader_margin: f64,
}

/// What a generation came to.
pub struct Step {
    /// Its row of the history, with `seconds` left at 0.
    pub row: Generation,
    /// Whether its candidates differed by more than chance would make them.
    pub has_signal: bool,
}

impl<'a> Search<'a> {
    /// Chooses the baseline and the founders.
    pub fn start(job: &'a Job, pool: &'a GenePool, evaluator: &mut impl Evaluator) -> Result<Self> {
        let before = evaluator.fights();
        let baseline = baseline::choose(&mut Judge { pool, evaluator }, job)?;
        let given = job.start_from.iter().map(|playbook| pool.genome(&playbook.0));
        let checkpoint = Checkpoint {
            rules: RULES_SIGNATURE.to_owned(),
            generations: 0,
            fights: 0,
            elapsed: Duration::ZERO,
            restarts: 0,
            restarted_at: 0,
            finalists: Vec::new(),
            hall_of_fame: Vec::new(),
            population: given.chain(pool.founders(&baseline)).collect(),
            baseline,
        };
        let mut search = Self::resume(job, pool, checkpoint, evaluator)?;
        search.state.fights = evaluator.fights() - before;
        Ok(search)
    }

    /// Takes a search up where a checkpoint left it. Under other rules the baseline is chosen again, and scores are
    /// thrown away to be earned again.
    pub fn resume(
        job: &'a Job,
        pool: &'a GenePool,
        mut state: Checkpoint,
        evaluator: &mut impl Evaluator,
    ) -> Result<Self> {
        if state.rules != RULES_SIGNATURE {
            state.rules = RULES_SIGNATURE.to_owned();
            state.baseline = baseline::choose(&mut Judge { pool, evaluator }, job)?;
            state.finalists.iter_mut().for_each(|finalist| finalist.record = Record::new(state.generations));
        }
        let scores = Judge { pool, evaluator }.score([&state.baseline, &state.population[0]], &chart_setups(job))?;
        let [baseline_margin, leader_margin] = [0, 1].map(|index| scores[index].margin().mean());
        Ok(Self { job, pool, turns: pool.turns(), state, island: 0, baseline_margin, leader_margin })
    }

    /// The margin of each stock preset, way to scout and build table, on the setups of the history's `validation`.
    pub fn stock_margins(&self, evaluator: &mut impl Evaluator) -> Result<IndexMap<String, f64>> {
        let (pool, baseline) = (self.pool, &self.state.baseline);
        let presets = Preset::stock().iter().filter(|_| {
            self.job.evolve.contains(&Evolvable::Profiles) || !self.job.scenarios.iter().all(Scenario::has_fog)
        });
        let uniform = presets.map(|preset| (preset.name.clone(), baseline.with_profiles_of(pool.uniform(preset))));
        let scouting = pool
            .stock_scouting()
            .map(|(name, settings)| (format!("{name} scouting"), Genome { settings, ..baseline.clone() }));
        let builds =
            pool.stock_builds().map(|(name, build)| (format!("{name} build"), Genome { build, ..baseline.clone() }));
        let (names, genomes): (Vec<_>, Vec<_>) = uniform.chain(scouting).chain(builds).unzip();
        let scores = Judge { pool, evaluator }.score(&genomes, &chart_setups(self.job))?;
        Ok(names.into_iter().zip(scores.iter().map(|score| score.margin().mean())).collect())
    }

    /// The state to save, after `elapsed` of searching.
    pub fn checkpoint(&self, elapsed: Duration) -> Checkpoint {
        Checkpoint { elapsed, ..self.state.clone() }
    }

    /// The generations played.
    pub fn generations(&self) -> u64 {
        self.state.generations
    }

    /// The generations in which every gene has a turn.
    pub fn cycle(&self) -> u64 {
        self.turns.len() as u64
    }

    /// The best playbook so far.
    pub fn leader(&self) -> Playbook {
        self.pool.playbook(leader(&self.state, self.pool))
    }

    /// Whether any finalist has been shown to beat the baseline.
    pub fn has_found_a_gain(&self) -> bool {
        self.state.finalists.iter().any(|finalist| finalist.assured_gain() > 0.0)
    }

    /// `setups`, against the hall of fame as well as the job's opponents.
    pub(crate) fn with_rivals(&self, setups: Setups) -> Setups {
        let rivals: Arc<[_]> = self.state.hall_of_fame.iter().map(|genome| self.pool.playbook(genome)).collect();
        Setups { rivals, ..setups }
    }

    fn breeding_seed(&self) -> Seed {
        Seed(self.job.seed ^ self.island.reverse_bits(), Purpose::Breeding)
    }

    /// Puts migrants in place of the worst parents, but never of the leader.
    pub(crate) fn welcome(&mut self, migrants: Vec<Genome>) {
        self.state.population[1..].iter_mut().rev().zip(migrants).for_each(|(parent, migrant)| *parent = migrant);
    }

    /// Breeds one generation, and races it on fresh setups.
    pub fn step(&mut self, evaluator: &mut impl Evaluator) -> Result<Step> {
        let (job, generation, before) = (self.job, self.state.generations, evaluator.fights());
        let judge = &mut Judge { pool: self.pool, evaluator };
        // The founders differ all over, so they are first judged whole.
        let focus = if generation == 0 { Focus::All } else { self.turns[(generation % self.cycle()) as usize] };
        let is_fresh = generation == self.state.restarted_at;
        let brood = Brood { pool: self.pool, parents: &self.state.population, focus, is_fresh };
        let (candidates, parents) = brood.candidates(job.population, self.breeding_seed(), generation);
        let first = generation * samples(job);
        let setups = self.with_rivals(Setups::new(Purpose::Training, first..first + samples(job)).on(focus));
        let ranked = race::by_halving(judge, candidates, parents, &setups, samples(job))?;

        let winners =
            ranked.iter().map(|runner| &runner.genome).cycle().take(job.population.div_ceil(PARENT_SHARE).max(2));
        // Outside the focus each parent keeps its own genes, which wait there for their next turn.
        let old = self.state.population.iter().cycle();
        let population = old.zip(winners).map(|(old, winner)| old.taking(focus, winner)).collect();
        let former_leader = std::mem::replace(&mut self.state.population, population).swap_remove(0);
        self.state.generations += 1;
        let census = self.pool.census(&self.state.population);
        self.chart_leader(judge, &former_leader)?;
        self.try_finalists(judge)?;
        self.induct_leader();
        let (validation, leader) = (self.leader_margin, self.state.population[0].clone());
        self.restart_if_stalled();
        self.chart_leader(judge, &leader)?;
        self.state.fights += judge.evaluator.fights() - before;

        let [best, median, worst] = spread(&ranked);
        let Checkpoint { generations: generation, fights, .. } = self.state;
        let baseline = self.baseline_margin;
        let row = Generation { generation, fights, seconds: 0.0, best, median, worst, validation, baseline, ..census };
        Ok(Step { row, has_signal: stand_apart(ranked.iter().map(|runner| &runner.score)) })
    }

    fn chart_leader(&mut self, judge: &mut Judge<'_>, former: &Genome) -> Result<()> {
        if self.state.population[0] != *former {
            self.leader_margin = judge.score([&self.state.population[0]], &chart_setups(self.job))?[0].margin().mean();
        }
        Ok(())
    }

    /// The leader joins the finalists, all play fresh setups, and the weakest leaves. So the evidence for the best keeps
    /// growing, and a long run can tell apart what no one generation could.
    fn try_finalists(&mut self, judge: &mut Judge<'_>) -> Result<()> {
        let Checkpoint { generations, finalists, population, baseline, .. } = &mut self.state;
        if finalists.iter().all(|finalist| finalist.genome != population[0]) {
            finalists.push(Finalist { genome: population[0].clone(), record: Record::new(*generations) });
        }
        let count = (samples(self.job) / FINALISTS_SHARE).div_ceil(FINALISTS as u64 + 2);
        let setups = Choice::Finalists.setups(0).part(*generations * count..(*generations + 1) * count);
        let scores =
            judge.score([&*baseline].into_iter().chain(finalists.iter().map(|finalist| &finalist.genome)), &setups)?;
        for (finalist, score) in finalists.iter_mut().zip(&scores[1..]) {
            score.margins.iter().zip(&scores[0].margins).for_each(|(own, stock)| finalist.record.add(own - stock));
        }
        finalists.sort_by(|one, other| other.record.gain().0.total_cmp(&one.record.gain().0));
        finalists.truncate(FINALISTS);
        finalists.sort_by(|one, other| other.assured_gain().total_cmp(&one.assured_gain()));
        Ok(())
    }

    fn induct_leader(&mut self) {
        let is_due = self.job.league && self.state.generations.is_multiple_of(self.cycle().max(HALL_INTERVAL));
        let (hall, leader) = (&mut self.state.hall_of_fame, &self.state.population[0]);
        if is_due && !hall.contains(leader) {
            hall.push(leader.clone());
            hall.drain(..hall.len().saturating_sub(HALL_OF_FAME));
        }
    }

    /// A small playbook starts again from random genomes and from the finalists by turns, so that what different starts
    /// found gets crossed. A large one has too much to lose, so it keeps its leader and replaces the other parents.
    fn restart_if_stalled(&mut self) {
        let (pool, patience, seed, state) = (self.pool, PATIENCE * self.cycle(), self.breeding_seed(), &mut self.state);
        if state.generations < state.restarted_at.max(state.finalists[0].record.entered) + patience {
            return;
        }
        (state.restarts, state.restarted_at) = (state.restarts + 1, state.generations);
        let leader = state.population[0].clone();
        let mut rng = seed.part_rng(state.generations, u64::MAX);
        let mut stranger = || pool.random(&leader, Focus::All, &mut rng);
        state.population = match state.restarts % 2 {
            _ if pool.is_large() => {
                [leader.clone()].into_iter().chain(state.population[1..].iter().map(|_| stranger())).collect()
            }
            1 => state.population.iter().map(|_| stranger()).collect(),
            _ => state.finalists.iter().map(|finalist| finalist.genome.clone()).collect(),
        };
    }
}

/// A large playbook improves in every generation, faster than a finalist can prove itself.
pub(crate) fn leader<'a>(state: &'a Checkpoint, pool: &GenePool) -> &'a Genome {
    state.finalists.first().filter(|_| !pool.is_large()).map_or(&state.population[0], |finalist| &finalist.genome)
}

/// The best, the median and the worst margin of a race, on the first round's setups: only those were played by all.
fn spread(runners: &[Runner]) -> [f64; 3] {
    let shared = runners.iter().map(|runner| runner.score.margins.len()).min().unwrap_or_default();
    let mean = |runner: &Runner| runner.score.margins[..shared].iter().copied().collect::<Estimate>().mean();
    let mut margins: Vec<_> = runners.iter().map(mean).collect();
    margins.sort_by(f64::total_cmp);
    [margins.len() - 1, margins.len() / 2, 0].map(|place| margins[place])
}

/// The samples that one generation's race costs.
fn samples(job: &Job) -> u64 {
    job.population as u64 * job.fights
}

/// The setups that every leader plays, for the history alone.
fn chart_setups(job: &Job) -> Setups {
    Choice::Chart.setups(samples(job).div_ceil(CHART_SHARE).min(job.validation_fights))
}
