//! The playbooks' tables.

use super::Arena;
use super::arena::scan_bound;
use super::layout::*;
use super::verdict::{Term, Verdict, gauge, verdict};
use crate::control::{Pair, Pick, Playbook, Profile, Property};
use crate::input::Result;
use crate::roster::{UnitType, Weapon};
use crate::scenario::{Group, Side};

/// Playbooks for both sides of an arena, compiled for the simulator.
///
/// A back end plays each of our playbooks against each of theirs on each setup. Outcomes come in
/// that order: by our playbook, then by theirs, then by setup.
pub struct Lineup<'a> {
    pub(crate) arena: &'a Arena,
    pub(crate) counts: [usize; 2],
    /// Ours, then theirs.
    pub(crate) players: Vec<Player>,
    pub(crate) rules: Vec<Rule>,
    pub(crate) prospects: Vec<Prospect>,
    pub(crate) intervals: Vec<Interval>,
    pub(crate) comparisons: Vec<Comparison>,
}

impl<'a> Lineup<'a> {
    /// Compiles the playbooks. It fails if one's scan period does not suit the scenario.
    pub fn new(arena: &'a Arena, ours: &[Playbook], theirs: &[Playbook]) -> Result<Self> {
        let mut lineup = Self {
            arena,
            counts: [ours.len(), theirs.len()],
            players: Vec::new(),
            rules: Vec::new(),
            prospects: Vec::new(),
            intervals: Vec::new(),
            comparisons: Vec::new(),
        };
        for (side, playbooks) in Side::BOTH.into_iter().zip([ours, theirs]) {
            for playbook in playbooks {
                lineup.add_player(side, playbook)?;
            }
        }
        Ok(lineup)
    }

    /// The pairs of playbooks.
    pub fn pairings(&self) -> usize {
        self.counts[0] * self.counts[1]
    }

    /// Our player and theirs in one pairing.
    pub(crate) fn players_of(&self, pairing: usize) -> [Player; 2] {
        [self.players[pairing / self.counts[1]], self.players[self.counts[0] + pairing % self.counts[1]]]
    }

    fn add_player(&mut self, side: Side, playbook: &Playbook) -> Result<()> {
        let scan_period = playbook.scan_period_in(self.arena.scenario())?;
        let (first_rule, first_interval, first_comparison) =
            (self.rules.len(), self.intervals.len(), self.comparisons.len());
        for (group, unit) in self.arena.models(side) {
            self.add_rules(side, group, unit, playbook);
        }
        let picked = self.rules[first_rule..].iter().map(|rule| match rule.pick_gauge {
            GAUGE_THREAT => GAUGE_VITALITY,
            gauge => gauge,
        });
        let tested = self.intervals[first_interval..].iter().map(|test| test.gauge);
        let comparisons = self.comparisons[first_comparison..].iter();
        self.players.push(Player {
            scan_period,
            gauges: stored(picked.chain(tested).chain(comparisons.clone().map(|test| test.gauge))),
            caster_gauges: stored(comparisons.map(|test| test.caster_gauge)),
            first_rule: first_rule as u32,
        });
        Ok(())
    }

    /// Adds a rule for each profile slot of one kind. Where two weapons share a profile, the first rule
    /// covers both and the second finds nothing.
    fn add_rules(&mut self, side: Side, group: &Group, unit: &UnitType, playbook: &Playbook) {
        let profiles = playbook.profiles_of(group, unit);
        let has_second = profiles.len() == 2;
        let radius = |(weapon, (_, profile)): (&Weapon, &(_, &Profile))| {
            profile.scan_radius.of(weapon).max(weapon.range).steps()
        };
        let radii = unit.weapons.iter().zip(profiles.iter().cycle()).map(radius);
        let widest_radius = radii.max().unwrap_or(0);
        let unused = Profile::default();
        for slot in 0..unit.profile_slots() {
            let profile = profiles.get(slot).map_or(&unused, |(_, profile)| profile);
            let (pick_gauge, prefers_lowest) = match profile.pick {
                Pick::Closest => (GAUGE_CONSTANT, false),
                Pick::Lowest(property) => (gauge(property), true),
                Pick::Highest(property) => (gauge(property), false),
                Pick::LowestThreat => (GAUGE_THREAT, true),
                Pick::HighestThreat => (GAUGE_THREAT, false),
            };
            self.rules.push(Rule {
                sort: profile.sort as u32,
                retarget: profile.retarget as u32,
                pick_gauge,
                pick_flip: if prefers_lowest { u32::MAX } else { 0 },
                has_second: (has_second && slot == 0).into(),
                widest_radius,
                first_prospect: self.prospects.len() as u32,
            });
            for (_, enemy) in self.arena.models(side.enemy()) {
                let weapon = if has_second {
                    Some(slot).filter(|&slot| unit.weapons[slot].can_hit(enemy))
                } else {
                    unit.weapon_for(enemy).filter(|_| slot == 0)
                };
                let prospect = weapon.map(|weapon| self.add_tests(profile, group, Pair::new(enemy, unit), weapon));
                self.prospects.push(prospect.unwrap_or_default());
            }
        }
    }

    fn add_tests(&mut self, profile: &Profile, group: &Group, pair: Pair<'_>, weapon_index: usize) -> Prospect {
        let weapon = &pair.viewer.weapons[weapon_index];
        let pair = pair.aiming(weapon);
        let (first_interval, first_comparison) = (self.intervals.len() as u32, self.comparisons.len() as u32);
        // With no validators, every candidate matches.
        let mut passed = profile.validators.is_empty().into();
        for (index, validator) in profile.validators.iter().enumerate() {
            match verdict(validator, pair, 1 << index) {
                Verdict::Known(passes) => passed |= u32::from(passes) << index,
                Verdict::Interval(test) => self.intervals.push(test),
                Verdict::Comparison(test) => self.comparisons.push(test),
            }
        }
        Prospect {
            weapon: weapon_index as u32,
            scan_bound: scan_bound(pair.viewer, group.order, weapon, profile.scan_radius.of(weapon), pair.unit),
            passed,
            pick_scale: match profile.pick {
                Pick::Closest => 0,
                Pick::Lowest(property) | Pick::Highest(property) => Term::of(pair, property, false).scale,
                // Eight more fraction bits keep the quotient fine.
                Pick::LowestThreat | Pick::HighestThreat => {
                    Term::of(pair, Property::DamagePerSecond, false).scale.saturating_mul(256)
                }
            },
            first_interval,
            end_interval: self.intervals.len() as u32,
            first_comparison,
            end_comparison: self.comparisons.len() as u32,
        }
    }
}

/// A bit for each of the gauges that the survey must store.
fn stored(gauges: impl Iterator<Item = u32>) -> u32 {
    gauges.filter(|&gauge| gauge < STORED_GAUGES).fold(0, |bits, gauge| bits | 1 << gauge)
}
