//! Why a result wins, and what it changes. All of it is measured on test fights, after every choice has been made.

use std::sync::Arc;

use anyhow::Result;
use indexmap::{IndexMap, IndexSet};
use populations::job::Evolvable;
use populations::run::{Ablation, Gain, Grid, GridRow, MenuEntry, Study, Survival};
use populations::{Dish, Focus, Job, dishes};
use rayon::prelude::*;
use sim_kernel::control::{ATTACK_SLOT, Playbook, Preset, Profile};
use sim_kernel::replay::Replay;
use sim_kernel::stats::Estimate;
use sim_kernel::{Lineup, Purpose, Seed};

use crate::field::Field;
use crate::{Evaluator, Score, Search, Setups};

/// A figure is measured on at most one part in this many of the test.
const LARGEST_SHARE: u64 = 4;
const FEWEST_SAMPLES: u64 = 4;
/// What all validators' worths may cost, and what a grid may, in multiples of the test.
const WORTH_BUDGET: u64 = 8;
const GRID_BUDGET: u64 = 3;
/// After a long search, a grid may cost one part in this many of that instead.
const SEARCH_SHARE: u64 = 50;
const LEAST_GRID_BUDGET: u64 = 512;
/// Survival is watched on the CPU, whatever the back end.
const MOST_WATCHED: u64 = 1000;
/// The stock presets that stand for the usual ways to fight, which come first.
const BASELINES: usize = 4;

/// The first of the test's setups: as many as each of some playbooks can play within a budget.
fn share_of(test: &Setups, budget: u64, playbooks: usize) -> Setups {
    test.part(0..(budget / playbooks.max(1) as u64).min(test.len() / LARGEST_SHARE).max(FEWEST_SAMPLES))
}

impl Search<'_> {
    /// Studies the menu or the champion, beside the baseline.
    pub(crate) fn study(&self, evaluator: &mut dyn Evaluator, [result, baseline]: [&Playbook; 2]) -> Result<Study> {
        let (job, test) = (self.job, Setups::new(Purpose::Test, 0..self.job.test_fights));
        let mut study = Study { survival: survival(job, [result, baseline])?, ..Study::default() };
        let searched = self.generations() * job.population as u64 * job.fights;
        let budget = (GRID_BUDGET * test.len()).max(searched / SEARCH_SHARE).max(LEAST_GRID_BUDGET);
        if job.evolve.contains(&Evolvable::Build) {
            study.by_build = self.by_build(evaluator, result, &test)?;
        }
        if job.evolve.contains(&Evolvable::Profiles) {
            study.by_unit = self.by_unit(evaluator, result, &test, budget)?;
            study.by_opponent = self.by_opponent(evaluator, [result, baseline], &test, budget)?;
            if job.menu.is_none() {
                study.presets = presets(evaluator, result, &test)?;
            }
        }
        Ok(study)
    }

    /// What each preset gains one attack or ability over its usual profile, while all others keep the result's.
    fn by_unit(&self, evaluator: &mut dyn Evaluator, result: &Playbook, test: &Setups, budget: u64) -> Result<Grid> {
        let stock = Preset::stock().iter().cloned();
        let menu = dishes(result).into_iter().map(|dish| dish.preset).filter(|_| self.job.menu.is_some());
        let offers: IndexMap<_, _> = stock.chain(menu).map(|preset| (preset.name, preset.profile)).collect();
        let musters: Vec<_> = self.job.played_scenarios(true).iter().map(|scenario| scenario.musters()).collect();
        let loci = self.pool.loci().iter().enumerate().filter(|(_, locus)| locus.is_in_any(&musters));
        let mut loci: Vec<_> = loci.collect();
        let left_out = loci.split_off(loci.len().min((budget / FEWEST_SAMPLES) as usize / (offers.len() + 2))).len();
        let setups = share_of(test, budget, loci.len() * (offers.len() + 1));
        let own = self.job.menu.is_none().then(|| "The champion's own".to_owned());
        let mut grid = Grid { left_out, ..Grid::new(offers.keys().cloned().chain(own), setups.len()) };
        for (index, locus) in loci {
            let (usual, taken) = (locus.own_profile().unwrap_or(&Preset::game_default().profile), locus.read(result));
            let offered = offers.values().map(|profile| profile.toward(locus.allegiance()));
            let profiles: Vec<_> = offered.chain([taken.clone()]).take(grid.columns.len()).collect();
            let with = |profile: &Profile| {
                let mut playbook = result.clone();
                locus.write(profile, &mut playbook);
                playbook
            };
            let distinct: IndexSet<_> = [usual].into_iter().chain(&profiles).collect();
            let playbooks: Vec<_> = distinct.iter().copied().map(with).collect();
            let scores = evaluator.score(&playbooks, &setups.on(Focus::Locus(index)))?;
            let of_columns =
                profiles.iter().map(|profile| &scores[distinct.get_index_of(profile).expect("it was played")]);
            grid.rows.push(row(
                locus.label(),
                of_columns,
                &scores[0],
                profiles.iter().rposition(|profile| profile == taken),
            ));
        }
        Ok(grid)
    }

    /// What each preset gains over Game Default against each opponent, when all our units use it.
    fn by_opponent(
        &self,
        evaluator: &mut dyn Evaluator,
        [result, baseline]: [&Playbook; 2],
        test: &Setups,
        budget: u64,
    ) -> Result<Grid> {
        let uniform = |preset| self.pool.playbook(&self.state.baseline.with_profiles_of(self.pool.uniform(preset)));
        let playbooks: Vec<_> = Preset::stock().iter().map(uniform).chain([baseline.clone(), result.clone()]).collect();
        let usual = Preset::stock()[..BASELINES].iter().map(|preset| Playbook::uniform(preset.profile.clone()));
        let opponents: IndexSet<_> = self.opponents_met().chain(usual.filter(|_| !self.job.has_matches())).collect();
        let setups = share_of(test, budget, opponents.len() * playbooks.len());
        let own = ["Stock baseline", if self.job.menu.is_some() { "The menu" } else { "The champion" }];
        let columns = Preset::stock().iter().map(|preset| preset.name.as_str()).chain(own).map(str::to_owned);
        let mut grid = Grid::new(columns, setups.len());
        for (name, scores) in against_each(evaluator, opponents, &playbooks, &setups)? {
            grid.rows.push(row(name, scores.iter(), &scores[0], Some(playbooks.len() - 1)));
        }
        Ok(grid)
    }

    /// The margin of each stock build table, and of the result's own, against each opponent.
    fn by_build(&self, evaluator: &mut dyn Evaluator, result: &Playbook, test: &Setups) -> Result<Grid> {
        let stock =
            self.pool.stock_builds().map(|(name, build)| (name.to_owned(), Playbook { build, ..result.clone() }));
        let (names, playbooks): (Vec<_>, Vec<_>) = stock.chain([("Evolved".to_owned(), result.clone())]).unzip();
        let setups = share_of(test, u64::MAX, playbooks.len());
        let mut grid = Grid::new(names, setups.len());
        for (name, scores) in against_each(evaluator, self.opponents_met().collect(), &playbooks, &setups)? {
            grid.rows.push(GridRow {
                name,
                gains: scores.iter().map(|score| score.margin().into()).collect(),
                chosen: Some(playbooks.len() - 1),
            });
        }
        Ok(grid)
    }

    fn opponents_met(&self) -> impl Iterator<Item = Playbook> {
        self.job.played_opponents(false).chain(self.job.played_opponents(true)).cloned()
    }
}

/// Each opponent's name, and the playbooks' scores against it alone.
fn against_each(
    evaluator: &mut dyn Evaluator,
    opponents: IndexSet<Playbook>,
    playbooks: &[Playbook],
    setups: &Setups,
) -> Result<Vec<(String, Vec<Score>)>> {
    let play = |(opponent, number): (Playbook, u32)| {
        let name = opponent.stock_name().map_or(format!("Opponent {number}"), str::to_owned);
        let alone = Setups { rivals: Arc::new([opponent]), rivals_only: true, ..setups.clone() };
        Ok((name, evaluator.score(playbooks, &alone)?))
    };
    opponents.into_iter().zip(1..).map(play).collect()
}

fn row<'a>(name: String, scores: impl Iterator<Item = &'a Score>, reference: &Score, chosen: Option<usize>) -> GridRow {
    GridRow { name, gains: scores.map(|score| score.gain_over(reference).into()).collect(), chosen }
}

/// A playbook's presets, with what the whole playbook loses on part of the `test` without each of their validators.
pub(crate) fn presets(evaluator: &mut dyn Evaluator, menu: &Playbook, test: &Setups) -> Result<Vec<MenuEntry>> {
    let dishes = dishes(menu);
    let without = |dish: &Dish, validator| {
        let (mut playbook, mut profile) = (menu.clone(), dish.preset.profile.clone());
        profile.validators.remove(validator);
        dish.owners.iter().for_each(|(entry, slot)| playbook.set(entry, slot, profile.clone()));
        playbook
    };
    let ablated = dishes
        .iter()
        .flat_map(|dish| (0..dish.preset.profile.validators.len()).map(|validator| without(dish, validator)));
    let playbooks: Vec<_> = [menu.clone()].into_iter().chain(ablated).collect();
    let scores = evaluator.score(&playbooks, &share_of(test, WORTH_BUDGET * test.len(), playbooks.len()))?;
    let mut worths = scores[1..].iter().map(|score| scores[0].gain_over(score).into());
    let entry = |Dish { preset, owners }: Dish| MenuEntry {
        rules: preset.profile.to_string(),
        default_for: owners
            .into_iter()
            .map(|(entry, slot)| if slot == ATTACK_SLOT { entry } else { format!("{entry} {slot}") })
            .collect(),
        validators: preset
            .profile
            .validators
            .iter()
            .zip(&mut worths)
            .map(|(validator, worth)| Ablation { sentence: validator.to_string(), worth })
            .collect(),
        name: preset.name,
        description: preset.description,
    };
    Ok(dishes.into_iter().map(entry).collect())
}

/// How the share of each side's types that outlive a fight changes from the baseline to the result.
fn survival(job: &Job, [result, baseline]: [&Playbook; 2]) -> Result<Vec<Survival>> {
    let (ours, theirs) = ([result.clone(), baseline.clone()], Vec::from_iter(job.played_opponents(true).cloned()));
    let (scenarios, mut estimates) = (job.played_scenarios(true), IndexMap::<_, [Estimate; 2]>::new());
    let fights = (job.test_fights / LARGEST_SHARE).min(MOST_WATCHED).div_ceil(scenarios.len() as u64);
    for (scenario, part) in scenarios.into_iter().zip(0..) {
        let field = Field::new(scenario, job.league);
        let lineup = Lineup::new(&field.arena, &ours, &theirs)?.taking_turns();
        let watch = |index: u64| {
            let (setup, _) = field.draw(true, None, &mut Seed(job.seed, Purpose::Test).part_rng(index, part));
            let setup = setup.against(index as usize % theirs.len());
            [0, 1].map(|pairing| Replay::new(&lineup, pairing, &setup).survival())
        };
        for [evolved, stock] in (0..fights).into_par_iter().map(watch).collect::<Vec<_>>() {
            for ((side, unit), before, after) in
                stock.iter().filter_map(|(key, before)| Some((key, before, evolved.get(key)?)))
            {
                let [share, change] = estimates.entry((*side, (*unit).to_owned())).or_default();
                share.add(*before);
                change.add(after - before);
            }
        }
    }
    let survival = |((side, unit), [share, change]): (_, [Estimate; 2])| Survival {
        side,
        unit,
        baseline: share.mean(),
        change: Gain { gain: change.mean(), gain_ci95: change.ci95(1.0) },
    };
    Ok(estimates.into_iter().map(survival).collect())
}
