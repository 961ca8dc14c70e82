//! The stock baseline: the best that a player could do with Basic Mode's menu alone.

use anyhow::Result;
use populations::job::Evolvable;
use populations::{Genome, Job};
use sim_kernel::control::Preset;

use crate::evaluator::{Choice, Judge};
use crate::race::best_of;

/// One unit's best preset depends on the others', but after this many passes little changes.
const PASSES: usize = 2;

/// Starts from the best stock build table, the best stock scouting and the best single preset, and then tries every
/// preset on each locus in turn.
pub(crate) fn choose(judge: &mut Judge<'_>, job: &Job) -> Result<Genome> {
    let (pool, setups) = (judge.pool, Choice::Baseline.setups(job.validation_fights));
    let mut usual = pool.uniform(Preset::game_default());
    if pool.stock_builds().next().is_some() {
        usual = best_of(judge, pool.stock_builds().map(|(_, build)| Genome { build, ..usual.clone() }), &setups)?;
    }
    let scouting = pool.stock_scouting().map(|(_, settings)| Genome { settings, ..usual.clone() });
    let usual = best_of(judge, [usual.clone()].into_iter().chain(scouting), &setups)?;
    if job.target.is_some_and(|target| !target.takes(Evolvable::Profiles)) {
        return Ok(usual);
    }
    let mut baseline =
        best_of(judge, Preset::stock().iter().map(|preset| usual.with_profiles_of(pool.uniform(preset))), &setups)?;
    // Matches are dear, and profiles that do not evolve are the champion's too, so they add nothing to its gain.
    if job.has_matches() && !job.evolve.contains(&Evolvable::Profiles) {
        return Ok(baseline);
    }
    let loci = pool.loci().len();
    // The loci, counting back, that have been tried since any other changed. A lone attack has been already.
    let mut settled = usize::from(loci == 1 && pool.loci()[0].is_attack());
    for locus in (0..loci).cycle().take(PASSES * loci) {
        if settled == loci {
            break;
        }
        let changes = pool.loci()[locus].stock().map(|(_, profile)| baseline.with(locus, profile));
        let best = best_of(judge, [baseline.clone()].into_iter().chain(changes), &setups.on(judge.focus_on(locus)))?;
        settled = if best == baseline { settled + 1 } else { 1 };
        baseline = best;
    }
    Ok(baseline)
}
