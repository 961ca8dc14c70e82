//! The Basic Mode menu: the few short presets that together gain the most, and each unit's default among them.

use anyhow::Result;
use indexmap::IndexSet;
use populations::{Focus, GenePool, Genome, Locus, dishes};
use sim_kernel::control::{ATTACK_SLOT, Allegiance, DEFAULT_ENTRY, Playbook, Preset, Profile};

use crate::evaluator::{Choice, Judge};
use crate::race::{Runner, best_of, by_halving};
use crate::{Search, Setups};

/// The most validators in a preset.
const SHORT: usize = 3;
/// What trying every preset on one locus may cost, in multiples of `validation_fights`.
const TRIAL_BUDGET: u64 = 8;
/// A preset's gain on one locus is pulled toward its mean on all of them, as if by this many samples.
const PRIOR_SAMPLES: f64 = 64.0;

impl Search<'_> {
    /// A playbook with at most `size` distinct profiles. Abilities that none suits keep the roster's.
    pub(crate) fn menu(&self, judge: &mut Judge<'_>, champion: &Genome, size: usize) -> Result<Playbook> {
        let (pool, fights) = (self.pool, self.job.validation_fights);
        let offers = offers(pool, champion);
        let gains = gains(judge, champion, &offers, &self.with_rivals(Choice::Menu.setups(TRIAL_BUDGET * fights)))?;
        let chosen: Vec<_> = best_set(&gains, offers.len(), size).into_iter().map(|offer| &offers[offer]).collect();

        let (mut genome, setups) = (champion.clone(), self.with_rivals(Choice::Defaults.setups(fights)));
        for (index, locus) in pool.loci().iter().enumerate() {
            let options =
                locus.own_profile().into_iter().chain(chosen.iter().copied().filter(|_| takes_presets(locus)));
            genome = best_of(
                judge,
                options.map(|profile| genome.with(index, profile.clone())),
                &setups.on(Focus::Locus(index)),
            )?;
        }
        let mut playbook = genome.bare_playbook();
        for (locus, profile) in pool.loci().iter().zip(&genome.profiles) {
            if locus.own_profile() != Some(profile) {
                locus.write(profile, &mut playbook);
            }
        }
        let commonest = dishes(&playbook).swap_remove(0).preset.profile;
        playbook.set(DEFAULT_ENTRY, ATTACK_SLOT, commonest);
        Ok(playbook)
    }
}

fn takes_presets(locus: &Locus) -> bool {
    locus.allegiance() == Allegiance::Enemy
}

/// The champion's profiles, cut short, and the stock presets.
fn offers(pool: &GenePool, champion: &Genome) -> Vec<Profile> {
    let evolved = pool.loci().iter().zip(&champion.profiles).filter(|(locus, _)| takes_presets(locus));
    let short = evolved.map(|(_, profile)| Profile {
        validators: profile.validators.iter().take(SHORT).cloned().collect(),
        ..**profile
    });
    let stock = Preset::stock().iter().map(|preset| preset.profile.clone());
    short.chain(stock).filter(|profile| pool.allows(profile)).collect::<IndexSet<_>>().into_iter().collect()
}

/// For each locus that takes presets, what each offer gains there over the champion's profile.
fn gains(judge: &mut Judge<'_>, champion: &Genome, offers: &[Profile], setups: &Setups) -> Result<Vec<Vec<f64>>> {
    let pool = judge.pool;
    let mut trials = Vec::new();
    for (index, locus) in pool.loci().iter().enumerate().filter(|(_, locus)| takes_presets(locus)) {
        let profiles = offers.iter().chain(locus.own_profile());
        let genomes =
            [champion.clone()].into_iter().chain(profiles.map(|profile| champion.with(index, profile.clone())));
        let mut runners = by_halving(judge, genomes.collect(), 0, &setups.on(Focus::Locus(index)), setups.len())?;
        runners.sort_by_key(|runner| runner.entry);
        let gain =
            |runner: &Runner| (runner.score.gain_over(&runners[0].score).mean(), runner.score.margins.len() as f64);
        trials.push(runners[1..].iter().map(gain).collect::<Vec<_>>());
    }
    let prior = |offer: usize| trials.iter().map(|trial| trial[offer].0).sum::<f64>() / trials.len() as f64;
    let priors: Vec<_> = (0..offers.len()).map(prior).collect();
    let row = |trial: &Vec<(f64, f64)>| {
        // An ability can always keep the roster's profile, so no offer does worse for it than that.
        let floor = trial.get(offers.len()).map_or(f64::MIN, |&(gain, _)| gain);
        let shrunk = |(&(gain, samples), prior): (&(f64, f64), &f64)| {
            (gain * samples + prior * PRIOR_SAMPLES) / (samples + PRIOR_SAMPLES)
        };
        trial.iter().zip(&priors).map(shrunk).map(|gain| gain.max(floor)).collect()
    };
    Ok(trials.iter().map(row).collect())
}

/// Up to `size` offers for which the sum of each locus's best gain is highest: greedily, and then by swaps.
fn best_set(gains: &[Vec<f64>], offers: usize, size: usize) -> Vec<usize> {
    let total =
        |set: &[usize]| gains.iter().map(|row| set.iter().map(|&offer| row[offer]).fold(-4.0, f64::max)).sum::<f64>();
    let mut best = Vec::new();
    loop {
        let grown = (0..offers).filter(|_| best.len() < size).map(|offer| [&best[..], &[offer]].concat());
        let swaps = (0..best.len()).flat_map(|place| (0..offers).map(move |offer| (place, offer)));
        let swapped = swaps.map(|(place, offer)| [&best[..place], &[offer], &best[place + 1..]].concat());
        match grown.chain(swapped).map(|set| (total(&set), set)).max_by(|one, other| one.0.total_cmp(&other.0)) {
            Some((better, set)) if better > total(&best) => best = set,
            _ => return best,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::best_set;

    #[test]
    fn two_specialists_beat_the_all_rounder_that_greed_picks_first() {
        let gains = [vec![0.6, 1.0, 0.0], vec![0.6, 0.0, 1.0]];
        let mut pair = best_set(&gains, 3, 2);
        pair.sort_unstable();
        assert_eq!((best_set(&gains, 3, 1), pair), (vec![0], vec![1, 2]));
    }
}
