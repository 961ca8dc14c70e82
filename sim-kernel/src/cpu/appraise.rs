//! Appraise: test a unit against a rule, once for all the squad that scans by it.

use super::Fight;
use crate::scenario::Side;
use crate::tables::*;

impl<'a, const WORDS: usize, const RICH: bool> Fight<'a, WORDS, RICH> {
    /// The validators that a unit passes whoever the caster is.
    #[inline(always)]
    pub(super) fn verdict(&self, prospect: &Prospect, slot: u32) -> u32 {
        let mut passed = prospect.passed;
        for index in prospect.first_interval..prospect.end_interval {
            let test = &self.lineup.rows.tests.intervals[index as usize];
            let passes = self.gauges[test.gauge as usize][slot].wrapping_sub(test.low) <= test.span;
            passed |= test.bit * u32::from(passes);
        }
        passed
    }

    pub(super) fn rule(&self, side: Side, index: u32) -> &'a Rule {
        &self.lineup.rules[(self.players[side as usize].first_rule + index) as usize]
    }

    pub(super) fn prospect(&self, rule: &Rule, enemy: u32) -> &'a Prospect {
        &self.lineup.rows.tests.prospects[(rule.first_prospect + self.columns[enemy]) as usize]
    }
}
