//! The stock baseline: the best that a player could do with Basic Mode's menu alone.

use anyhow::Result;
use populations::{GenePool, Genome};
use sim_kernel::control::Preset;

use crate::Evaluator;
use crate::evaluator::Choice;
use crate::race::best_of;

/// One unit's best preset depends on the others', but after this many passes little changes.
const PASSES: usize = 2;

/// Starts from the best stock scouting and the best single preset, and then tries every preset on each locus in turn.
pub(crate) fn choose(evaluator: &mut impl Evaluator, pool: &GenePool, most_setups: u64) -> Result<Genome> {
    let usual = pool.uniform(&Preset::stock()[0]);
    let scouting = pool.stock_scouting().map(|(_, settings)| Genome { settings, ..usual.clone() });
    let Genome { settings, .. } =
        best_of(evaluator, [usual.clone()].into_iter().chain(scouting), Choice::Baseline, most_setups)?;
    let uniform = Preset::stock().iter().map(|preset| Genome { settings, ..pool.uniform(preset) });
    let mut baseline = best_of(evaluator, uniform, Choice::Baseline, most_setups)?;
    let loci = pool.loci().len();
    // The loci, counting back, that have been tried since any other changed.
    let mut settled = 0;
    for locus in (0..loci).cycle().take(PASSES * loci) {
        if settled == loci {
            break;
        }
        let changes = pool.loci()[locus].stock().map(|(_, profile)| baseline.with(locus, profile));
        let best = best_of(evaluator, [baseline.clone()].into_iter().chain(changes), Choice::Baseline, most_setups)?;
        settled = if best == baseline { settled + 1 } else { 1 };
        baseline = best;
    }
    Ok(baseline)
}
