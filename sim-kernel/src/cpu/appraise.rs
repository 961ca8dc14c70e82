//! Appraise: test each unit against each of the enemy's rules, once for all who scan by that rule.

use super::Fight;
use super::slots::Slots;
use crate::scenario::Side;
use crate::tables::*;

impl<'a, const WORDS: usize> Fight<'a, WORDS> {
    /// Gives verdicts on the `sighted` enemies of `side`, under the rules that its survivors use.
    pub(super) fn appraise(&mut self, side: Side, sighted: Slots<WORDS>) {
        let mut appraised = 0_u64;
        for slot in self.survivors(side) {
            let first = self.kinds[slot].first_rule;
            if appraised >> first & 1 == 1 {
                continue;
            }
            appraised |= 1 << first;
            for index in first..first + 1 + self.rule(side, first).has_second {
                let rule = self.rule(side, index);
                for enemy in sighted {
                    self.verdicts[index as usize][enemy] = self.verdict(self.prospect(rule, enemy), enemy) as u8;
                }
            }
        }
    }

    /// The validators that a unit passes whoever the caster is.
    fn verdict(&self, prospect: &Prospect, slot: u32) -> u32 {
        let mut passed = prospect.passed;
        for index in prospect.first_interval..prospect.end_interval {
            let test = &self.lineup.intervals[index as usize];
            let passes = self.gauges[slot][test.gauge as usize].wrapping_sub(test.low) <= test.span;
            passed |= test.bit * u32::from(passes);
        }
        passed
    }

    pub(super) fn rule(&self, side: Side, index: u32) -> &'a Rule {
        &self.lineup.rules[(self.players[side as usize].first_rule + index) as usize]
    }

    pub(super) fn prospect(&self, rule: &Rule, enemy: u32) -> &'a Prospect {
        &self.lineup.prospects[(rule.first_prospect + self.columns[enemy]) as usize]
    }
}
