//! Appraise: test each unit against each of the enemy's rules, once for all who scan by that rule.

use super::Fight;
use super::slots::{MOST_WORDS, Slots};
use crate::scenario::Side;
use crate::tables::*;

impl<'a, const WORDS: usize, const RICH: bool> Fight<'a, WORDS, RICH> {
    /// Gives verdicts on the `sighted` enemies of `side`, under the rules that its survivors use.
    pub(super) fn appraise(&mut self, side: Side, sighted: Slots<WORDS>) {
        let mut appraised = Slots::<MOST_WORDS>::EMPTY;
        for slot in self.survivors(side) {
            let Kind { column, first_rule: first, .. } = *self.kinds[slot];
            if appraised.contains(column) {
                continue;
            }
            appraised.insert(column);
            for index in first..first + 1 + self.rule(side, first).has_second {
                let rule = self.rule(side, index);
                for enemy in sighted {
                    self.verdicts[index as usize][enemy] = self.verdict(self.prospect(rule, enemy), enemy) as u8;
                }
            }
        }
    }

    /// The validators that a unit passes whoever the caster is.
    pub(super) fn verdict(&self, prospect: &Prospect, slot: u32) -> u32 {
        let mut passed = prospect.passed;
        for index in prospect.first_interval..prospect.end_interval {
            let test = &self.lineup.rows.tests.intervals[index as usize];
            let passes = self.gauges[slot][test.gauge as usize].wrapping_sub(test.low) <= test.span;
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
