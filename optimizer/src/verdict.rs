//! Ending a search: choosing the champion, pruning it, and testing it beside the baseline.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use populations::job::{Evolvable, Vocabulary};
use populations::run::{Standing, Test};
use populations::{Genome, Locus};
use sim_kernel::Purpose;
use sim_kernel::control::{Playbook, Profile};

use crate::evaluator::Choice;
use crate::prune::prune;
use crate::race::best_of;
use crate::{Evaluator, Score, Search, Setups};

/// The best of the last generation, who join the finalists.
const LATECOMERS: usize = 8;

/// What a search found.
pub struct Verdict {
    /// The best playbook.
    pub champion: Playbook,
    /// Each unit's best stock preset.
    pub baseline: Playbook,
    /// The two on the test fights.
    pub test: Test,
    /// The fights of the whole search.
    pub fights: u64,
}

impl Search<'_> {
    /// Chooses and tests the champion. The search itself is left as it is, and can go on.
    pub fn conclude(&self, evaluator: &mut impl Evaluator) -> Result<Verdict> {
        let before = evaluator.fights();
        let champion = self.champion(evaluator)?;
        let setups = Setups { purpose: Purpose::Test, indices: 0..self.job.test_fights };
        let scores = evaluator.score(&[champion.clone(), self.baseline.clone()], &setups)?;
        let gain = scores[0].gain_over(&scores[1]);
        let preset = |(locus, profile): (&Locus, &Arc<Profile>)| {
            let name =
                locus.stock().find(|(_, stock)| stock == &**profile).map_or("an earlier preset", |(name, _)| name);
            (locus.label(), name.to_owned())
        };
        let mut baseline_presets = self.pool.loci().iter().zip(&self.baseline.profiles).map(preset).collect();
        let mut name = name_of(&baseline_presets);
        if let Some((scouting, _)) = self.pool.stock_scouting().find(|(_, stock)| *stock == self.baseline.settings) {
            name = if name.is_empty() {
                format!("{scouting} scouting")
            } else {
                format!("{name}, with {scouting} scouting")
            };
            baseline_presets.insert("scouting".to_owned(), scouting.to_owned());
        }
        Ok(Verdict {
            champion: self.pool.playbook(&champion),
            baseline: self.pool.playbook(&self.baseline),
            test: Test {
                fights: scores[0].fights,
                gain: gain.mean(),
                gain_ci95: gain.ci95(2.0),
                baseline: name,
                baseline_presets,
                champion_score: standing(&scores[0]),
                baseline_score: standing(&scores[1]),
            },
            fights: self.fights + evaluator.fights() - before,
        })
    }

    /// The baseline runs too, if the vocabulary allows it, so that a search that finds nothing does no harm.
    fn champion(&self, evaluator: &mut impl Evaluator) -> Result<Genome> {
        let is_allowed = |genome: &&Genome| {
            self.job.vocabulary == Vocabulary::Extended
                || !self.job.evolve.contains(&Evolvable::Profiles)
                || genome.profiles.iter().all(|profile| profile.is_classic())
        };
        let finalists = self.finalists.iter().map(|(genome, _)| genome).chain(self.population.iter().take(LATECOMERS));
        let field = Some(&self.baseline).filter(is_allowed).into_iter().chain(finalists).cloned();
        let best = best_of(evaluator, field, Choice::Champion, self.job.validation_fights)?;
        if best == self.baseline { Ok(best) } else { prune(evaluator, self.pool, best, self.job.validation_fights) }
    }
}

fn standing(score: &Score) -> Standing {
    let margin = score.margin();
    Standing { margin: margin.mean(), margin_ci95: margin.ci95(1.0), win_rate: score.wins as f64 / score.fights as f64 }
}

/// The one preset that all share, or else each unit's.
fn name_of(presets: &BTreeMap<String, String>) -> String {
    match presets.values().next() {
        Some(first) if presets.values().all(|preset| preset == first) => first.clone(),
        _ => presets.iter().map(|(entry, preset)| format!("{entry}: {preset}")).collect::<Vec<_>>().join(", "),
    }
}
