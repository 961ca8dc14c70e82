//! The stock baseline: the best that a player could do with Basic Mode's menu alone.

use anyhow::Result;
use populations::Genome;
use sim_kernel::control::Preset;

use crate::evaluator::{Choice, Judge};
use crate::race::best_of;

/// One unit's best preset depends on the others', but after this many passes little changes.
const PASSES: usize = 2;

/// Starts from the best stock scouting and the best single preset, and then tries every preset on each locus in turn.
pub(crate) fn choose(judge: &mut Judge<'_>, most_setups: u64) -> Result<Genome> {
    let (pool, setups) = (judge.pool, Choice::Baseline.setups(most_setups));
    let usual = pool.uniform(&Preset::stock()[0]);
    let scouting = pool.stock_scouting().map(|(_, settings)| Genome { settings, ..usual.clone() });
    let Genome { settings, .. } = best_of(judge, [usual.clone()].into_iter().chain(scouting), &setups)?;
    let uniform = Preset::stock().iter().map(|preset| Genome { settings, ..pool.uniform(preset) });
    let mut baseline = best_of(judge, uniform, &setups)?;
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
