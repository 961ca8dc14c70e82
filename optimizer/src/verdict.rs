//! Ending a search: choosing the champion and its menu, and testing them beside the baseline.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use populations::run::{Gain, MenuReport, Standing, Sturdiness, Test};
use populations::{Genome, Locus};
use sim_kernel::Purpose;
use sim_kernel::control::{Playbook, Profile};

use crate::evaluator::{Choice, Judge};
use crate::prune::prune;
use crate::race::to_the_finish;
use crate::{Evaluator, Score, Search, Setups, study};

/// The best of the last generation, who join the finalists.
const LATECOMERS: usize = 4;
/// The best of all those, who are also played in twisted scenarios.
const SHORTLIST: usize = 3;

/// What a search found.
pub struct Verdict {
    /// The best playbook.
    pub champion: Playbook,
    /// Each unit's best stock preset.
    pub baseline: Playbook,
    /// The two on the test fights.
    pub test: Test,
    /// The two on twisted test fights.
    pub sturdiness: Sturdiness,
    /// The menu, if the job asks for one.
    pub menu: Option<(Playbook, MenuReport)>,
    /// The fights of the whole search.
    pub fights: u64,
    /// Those among them that anything was chosen on.
    pub search_fights: u64,
}

impl Search<'_> {
    /// Chooses and tests the champion. The search itself is left as it is, and can go on.
    pub fn conclude(&self, evaluator: &mut impl Evaluator) -> Result<Verdict> {
        let (pool, before) = (self.pool, evaluator.fights());
        let judge = &mut Judge { pool, evaluator };
        let genome = self.champion(judge)?;
        let menu = self.job.menu.map(|size| self.menu(judge, &genome, size)).transpose()?;
        let search_fights = self.state.fights + evaluator.fights() - before;

        let setups = Setups::new(Purpose::Test, 0..self.job.test_fights);
        let rivals = [pool.playbook(&genome), pool.playbook(&self.state.baseline)];
        let scores = evaluator.score(&rivals, &setups)?;
        let gain = Gain::from(scores[0].gain_over(&scores[1]));
        let sturdiness = sturdiness(evaluator, &rivals, &setups, gain)?;
        let menu =
            menu.map(|menu| report(evaluator, &menu, &scores, &setups).map(|report| (menu, report))).transpose()?;
        let (name, baseline_presets) = self.baseline_names();
        let test = Test {
            fights: scores[0].fights,
            gain: gain.gain,
            gain_ci95: gain.gain_ci95,
            baseline: name,
            baseline_presets,
            champion_score: standing(&scores[0]),
            baseline_score: standing(&scores[1]),
        };
        let [champion, baseline] = rivals;
        let fights = self.state.fights + evaluator.fights() - before;
        Ok(Verdict { champion, baseline, test, sturdiness, menu, fights, search_fights })
    }

    /// The baseline runs too, if the vocabulary allows it, so that a search that finds nothing does no harm.
    fn champion(&self, judge: &mut Judge<'_>) -> Result<Genome> {
        let (state, setups) =
            (&self.state, |choice: Choice| self.with_rivals(choice.setups(self.job.validation_fights)));
        let baseline =
            Some(&state.baseline).filter(|genome| genome.profiles.iter().all(|profile| self.pool.allows(profile)));
        let finalists = state.finalists.iter().map(|finalist| &finalist.genome);
        let field = baseline.into_iter().chain(state.population.iter().take(LATECOMERS)).chain(finalists).cloned();
        let mut shortlist = to_the_finish(judge, field, &setups(Choice::Champion))?;
        shortlist.truncate(SHORTLIST);
        let best = sturdiest(judge, shortlist, &setups(Choice::Sturdiness))?;
        if best == state.baseline { Ok(best) } else { prune(judge, best, &setups(Choice::Pruning)) }
    }

    /// The baseline's name, and its preset for each attack and ability.
    fn baseline_names(&self) -> (String, BTreeMap<String, String>) {
        let preset = |(locus, profile): (&Locus, &Arc<Profile>)| {
            let name =
                locus.stock().find(|(_, stock)| stock == &**profile).map_or("an earlier preset", |(name, _)| name);
            (locus.label(), name.to_owned())
        };
        let mut presets: BTreeMap<_, _> =
            self.pool.loci().iter().zip(&self.state.baseline.profiles).map(preset).collect();
        let mut name = match presets.values().next() {
            Some(first) if presets.values().all(|preset| preset == first) => first.clone(),
            _ if self.pool.is_large() => "each unit's best stock preset".to_owned(),
            _ => presets.iter().map(|(entry, preset)| format!("{entry}: {preset}")).collect::<Vec<_>>().join(", "),
        };
        let Genome { settings, build, .. } = &self.state.baseline;
        let scouting =
            self.pool.stock_scouting().find(|(_, stock)| stock == settings).map(|(name, _)| ("scouting", name));
        let build = self.pool.stock_builds().find(|(_, stock)| stock == build).map(|(name, _)| ("build", name));
        for (part, stock) in scouting.into_iter().chain(build) {
            name = if name.is_empty() { format!("{stock} {part}") } else { format!("{name}, with {stock} {part}") };
            presets.insert(part.to_owned(), stock.to_owned());
        }
        (name, presets)
    }
}

/// The genome with the best margin over fights of which half are twisted; of equals, the first.
fn sturdiest(judge: &mut Judge<'_>, mut genomes: Vec<Genome>, setups: &Setups) -> Result<Genome> {
    let half = setups.len() / 2;
    let mut totals = judge.score(&genomes, &setups.part(0..half))?;
    for (_, twisted) in setups.part(half..setups.len()).twisted() {
        totals.iter_mut().zip(judge.score(&genomes, &twisted)?).for_each(|(total, more)| total.extend(more));
    }
    let margins = totals.iter().map(|total| total.margin().mean()).enumerate();
    let best = margins.reduce(|best, other| if other.1 > best.1 { other } else { best });
    Ok(genomes.swap_remove(best.map_or(0, |(index, _)| index)))
}

fn sturdiness(
    evaluator: &mut impl Evaluator,
    rivals: &[Playbook; 2],
    setups: &Setups,
    whole: Gain,
) -> Result<Sturdiness> {
    let mut sturdiness = Sturdiness::default();
    for (twist, setups) in setups.twisted() {
        let scores = evaluator.score(rivals, &setups)?;
        sturdiness.twists.insert(twist, scores[0].gain_over(&scores[1]).into());
    }
    let shares: Option<f64> = sturdiness.twists.values().map(|gain| gain.share_of(whole)).sum();
    Ok(Sturdiness { share_kept: shares.map(|sum| sum / sturdiness.twists.len() as f64), ..sturdiness })
}

/// `rivals` holds the champion's score on the test, and then the baseline's.
fn report(evaluator: &mut impl Evaluator, menu: &Playbook, rivals: &[Score], setups: &Setups) -> Result<MenuReport> {
    let scores = evaluator.score(&[menu.clone(), Playbook::default()], setups)?;
    let [over_game_default, champion_over_game_default] =
        [&scores[0], &rivals[0]].map(|score| Gain::from(score.gain_over(&scores[1])));
    Ok(MenuReport {
        over_game_default,
        champion_over_game_default,
        share_kept: over_game_default.share_of(champion_over_game_default),
        over_baseline: scores[0].gain_over(&rivals[1]).into(),
        presets: study::presets(evaluator, menu, setups)?,
    })
}

fn standing(score: &Score) -> Standing {
    let margin = score.margin();
    Standing { margin: margin.mean(), margin_ci95: margin.ci95(1.0), win_rate: score.wins as f64 / score.fights as f64 }
}
