//! The playbooks' tables.

use super::Arena;
use super::doctrine::doctrine;
use super::kinds::scan_bound;
use super::layout::*;
use super::verdict::{Term, Verdict, gauge, verdict};
use crate::Fixed;
use crate::control::{Allegiance, Pair, Pick, Playbook, Profile, Property, Setting, Validator};
use crate::input::Result;
use crate::roster::{Ability, Target, UnitType, Weapon};
use crate::scenario::{Side, Troop};

/// Playbooks for both sides of an arena, compiled for the simulator.
///
/// A back end plays each of our playbooks against each of theirs on each setup. Outcomes come in
/// that order: by our playbook, then by theirs, then by setup.
pub struct Lineup<'a> {
    pub(crate) arena: &'a Arena,
    pub(crate) counts: [usize; 2],
    /// The arena's systems, and those that the playbooks add.
    pub(crate) systems: u32,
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
            systems: arena.systems,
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
        let skill = |setting| playbook.settings[setting];
        let fraction = |setting| Fixed::nearest(skill(setting).exact() / 100.0).bits();
        self.players.push(Player {
            scan_period: playbook.scan_period_in(self.arena.scenario())?,
            first_rule: self.rules.len() as u32,
            stim_floor: fraction(Setting::StimFloor),
            stim_dry_floor: fraction(Setting::StimDryFloor),
            stim_enemy_worth: skill(Setting::StimEnemyValue).exact().ceil() as u32,
            merge_below_energy: skill(Setting::MergeBelowEnergy).bits(),
            merge_keep: skill(Setting::MergeKeep).exact() as u32,
            kiting_gap: skill(Setting::KitingDistance).steps(),
            doctrine: if self.arena.scenario().has_fog() { doctrine(&playbook.settings) } else { Doctrine::default() },
            ..Player::default()
        });
        if skill(Setting::KitingDistance).steps() > 0 {
            self.systems |= SYSTEM_KITING | SYSTEM_EXTRAS;
        }
        let troops = self.arena.muster(side).fielded();
        troops.clone().for_each(|troop| self.add_weapon_rules(side, troop, playbook));
        for troop in troops {
            for ability in &troop.abilities {
                self.add_ability_rule(side, troop, ability, playbook.ability_profile(troop, ability));
            }
        }
        Ok(())
    }

    /// Adds a rule for each profile slot of one troop. Where two weapons share a profile, the first rule
    /// covers both and the second finds nothing.
    fn add_weapon_rules(&mut self, side: Side, troop: &Troop, playbook: &Playbook) {
        let (unit, profiles) = (&troop.unit, playbook.profiles_of(troop));
        let has_second = profiles.len() == 2;
        let radius = |weapon: &Weapon, profile: &Profile| profile.scan_radius.of(weapon).max(weapon.range).steps();
        let weapons =
            unit.weapons.iter().zip(profiles.iter().cycle()).map(|(weapon, (_, profile))| radius(weapon, profile));
        let spells = troop.abilities.iter().filter(|ability| ability.target == Target::Enemy);
        let spells = spells.map(|ability| radius(&ability.as_weapon(), playbook.ability_profile(troop, ability)));
        let widest_radius = weapons.chain(spells).max().unwrap_or(0);
        let unused = Profile::default();
        for slot in 0..unit.profile_slots() {
            let profile = profiles.get(slot).map_or(&unused, |(_, profile)| profile);
            let rule = Rule { has_second: (has_second && slot == 0).into(), widest_radius, ..self.rule(profile) };
            self.add_rule(rule, side.enemy(), Allegiance::Enemy, |lineup, enemy| {
                let index = if has_second {
                    Some(slot).filter(|&slot| unit.weapons[slot].can_hit(enemy))
                } else {
                    unit.weapon_for(enemy).filter(|_| slot == 0)
                }?;
                let weapon = &unit.weapons[index];
                let scan_bound = scan_bound(troop, weapon, profile.scan_radius.of(weapon), enemy);
                let tests = lineup.add_tests(profile, &[], Pair::new(enemy, unit).aiming(weapon));
                Some(Prospect { weapon: index as u32, scan_bound, ..tests })
            });
        }
    }

    fn add_ability_rule(&mut self, side: Side, troop: &Troop, ability: &Ability, profile: &Profile) {
        let rule = Rule { required: ((1 << ability.only.len()) - 1) << MAX_VALIDATORS, ..self.rule(profile) };
        let (reach, allegiance) = (ability.as_weapon(), ability.allegiance());
        let candidates = if allegiance == Allegiance::Enemy { side.enemy() } else { side };
        if ability.target == Target::Caster {
            return self.rules.push(rule);
        }
        self.add_rule(rule, candidates, allegiance, |lineup, candidate| {
            let scan_bound = scan_bound(troop, &reach, profile.scan_radius.of(&reach), candidate);
            Some(Prospect { scan_bound, ..lineup.add_tests(profile, &ability.only, Pair::new(candidate, &troop.unit)) })
        });
    }

    fn rule(&self, profile: &Profile) -> Rule {
        let (pick_gauge, prefers_lowest) = match profile.pick {
            Pick::Closest => (GAUGE_CONSTANT, false),
            Pick::Lowest(property) => (gauge(property), true),
            Pick::Highest(property) => (gauge(property), false),
            Pick::LowestThreat => (GAUGE_THREAT, true),
            Pick::HighestThreat => (GAUGE_THREAT, false),
        };
        Rule {
            sort: profile.sort as u32,
            retarget: profile.retarget as u32,
            retaliates: profile.retaliate.into(),
            pick_gauge,
            pick_flip: if prefers_lowest { u32::MAX } else { 0 },
            first_prospect: self.prospects.len() as u32,
            ..Rule::default()
        }
    }

    /// Adds a rule with its row of prospects, and notes in the last player which gauges they read.
    fn add_rule(
        &mut self,
        rule: Rule,
        candidates: Side,
        allegiance: Allegiance,
        mut prospect: impl FnMut(&mut Self, &UnitType) -> Option<Prospect>,
    ) {
        let (first_interval, first_comparison) = (self.intervals.len(), self.comparisons.len());
        for candidate in &self.arena.muster(candidates).troops {
            let prospect = prospect(self, &candidate.unit).unwrap_or_default();
            self.prospects.push(prospect);
        }
        self.rules.push(rule);
        let picked = if rule.pick_gauge == GAUGE_THREAT { GAUGE_VITALITY } else { rule.pick_gauge };
        let tested = self.intervals[first_interval..].iter().map(|test| test.gauge);
        let comparisons = self.comparisons[first_comparison..].iter();
        let of_candidates = stored(tested.chain([picked]).chain(comparisons.clone().map(|test| test.gauge)));
        let player = self.players.last_mut().expect("the rule has a player");
        player.caster_gauges |= stored(comparisons.map(|test| test.caster_gauge));
        *if allegiance == Allegiance::Enemy { &mut player.gauges } else { &mut player.caster_gauges } |= of_candidates;
    }

    /// The tests of a profile's validators, and after them of those that a target is `required` to pass.
    fn add_tests(&mut self, profile: &Profile, required: &[Validator], pair: Pair<'_>) -> Prospect {
        let (first_interval, first_comparison) = (self.intervals.len() as u32, self.comparisons.len() as u32);
        // With no validators, every candidate matches.
        let mut passed = profile.validators.is_empty().into();
        for (validator, index) in profile.validators.iter().zip(0..).chain(required.iter().zip(MAX_VALIDATORS..)) {
            match verdict(validator, pair, 1 << index) {
                Verdict::Known(passes) => passed |= u32::from(passes) << index,
                Verdict::Interval(test) => self.intervals.push(test),
                Verdict::Comparison(test) => self.comparisons.push(test),
            }
        }
        Prospect {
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
            ..Prospect::default()
        }
    }
}

/// A bit for each of the gauges that the survey must store.
fn stored(gauges: impl Iterator<Item = u32>) -> u32 {
    gauges.filter(|&gauge| gauge < STORED_GAUGES).fold(0, |bits, gauge| bits | 1 << gauge)
}
