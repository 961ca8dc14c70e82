//! Profiles, compiled against every kind of candidate. Relatives share most of theirs, so each is compiled once.

use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Arena;
use super::kinds::scan_bound;
use super::layout::*;
use super::verdict::{Term, Verdict, gauge, verdict};
use crate::control::{Allegiance, Pair, Pick, Profile, Property, Validator};
use crate::roster::{Ability, Target, UnitType};
use crate::scenario::{Side, Troop};

/// Rows that one core compiles at a time.
const ROWS_A_TASK: usize = 64;

/// What a troop uses a profile for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Use {
    /// All its weapons.
    Attack,
    /// One of them.
    Weapon(u8),
    /// Nothing: the place of a second weapon that shares the first's profile.
    Nothing,
    Ability(u8),
}

/// One profile, as one kind uses it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    kind: u32,
    used_for: Use,
    profile: usize,
}

/// A rule, and a bit for each stored gauge that it reads of enemies and of allies.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub rule: Rule,
    pub gauges: u32,
    pub caster_gauges: u32,
}

/// What rules point into.
#[derive(Default)]
pub(crate) struct Tests {
    pub prospects: Vec<Prospect>,
    pub intervals: Vec<Interval>,
    pub comparisons: Vec<Comparison>,
}

/// The profiles that have been compiled for one arena. A [`Lineup`](super::Lineup) can hand them on to the next.
#[derive(Default)]
pub struct Rows {
    profiles: IndexSet<Profile, FxBuildHasher>,
    places: FxHashMap<Key, usize>,
    pending: Vec<Key>,
    pub(super) rows: Vec<Row>,
    pub(crate) tests: Tests,
    /// The prospects that its first lineup needed.
    first_size: usize,
}

impl Rows {
    /// Starts afresh once most of what it holds may be of no more use, so that memory and uploads stay bounded.
    pub(super) fn trimmed(self) -> Self {
        if self.tests.prospects.len() > 2 * self.first_size { Self::default() } else { self }
    }

    /// Makes room for about one new profile from each playbook.
    pub(super) fn reserve(&mut self, playbooks: usize) {
        self.profiles.reserve(playbooks);
        self.places.reserve(playbooks);
    }

    /// The place that a row has, or will have after [`Rows::compile`].
    pub(super) fn request(&mut self, kind: u32, used_for: Use, profile: &Profile) -> usize {
        let profile =
            self.profiles.get_index_of(profile).unwrap_or_else(|| self.profiles.insert_full(profile.clone()).0);
        let (key, next) = (Key { kind, used_for, profile }, self.places.len());
        *self.places.entry(key).or_insert_with(|| {
            self.pending.push(key);
            next
        })
    }

    /// Compiles the requested rows, on all cores.
    pub(super) fn compile(&mut self, arena: &Arena) {
        let compile = |keys: &[Key]| {
            let mut tests = Tests::default();
            let row = |key: &Key| tests.add_row(arena, key.kind, key.used_for, &self.profiles[key.profile]);
            (keys.iter().map(row).collect::<Vec<_>>(), tests)
        };
        let parts: Vec<_> = self.pending.par_chunks(ROWS_A_TASK).map(compile).collect();
        let is_first = self.rows.is_empty();
        self.pending.clear();
        for (rows, tests) in parts {
            let first = self.tests.prospects.len() as u32;
            let moved =
                |row: Row| Row { rule: Rule { first_prospect: first + row.rule.first_prospect, ..row.rule }, ..row };
            self.rows.extend(rows.into_iter().map(moved));
            self.tests.append(tests);
        }
        if is_first {
            self.first_size = self.tests.prospects.len();
        }
    }
}

impl Tests {
    fn append(&mut self, other: Self) {
        let (intervals, comparisons) = (self.intervals.len() as u32, self.comparisons.len() as u32);
        self.prospects.extend(other.prospects.into_iter().map(|prospect| Prospect {
            first_interval: intervals + prospect.first_interval,
            end_interval: intervals + prospect.end_interval,
            first_comparison: comparisons + prospect.first_comparison,
            end_comparison: comparisons + prospect.end_comparison,
            ..prospect
        }));
        self.intervals.extend(other.intervals);
        self.comparisons.extend(other.comparisons);
    }

    fn add_row(&mut self, arena: &Arena, kind: u32, used_for: Use, profile: &Profile) -> Row {
        let (troop, side) = (arena.troop(kind), Side::BOTH[usize::from(kind >= arena.first_kind(Side::Theirs))]);
        if let Use::Ability(index) = used_for {
            let ability = &troop.abilities[usize::from(index)];
            let candidates = arena.muster(if ability.allegiance() == Allegiance::Enemy { side.enemy() } else { side });
            return self.add_ability_row(troop, ability, profile, &candidates.troops);
        }
        let unit = &troop.unit;
        self.add_prospects(self.rule(profile), &arena.muster(side.enemy()).troops, Allegiance::Enemy, |tests, enemy| {
            let index = match used_for {
                Use::Attack => unit.weapon_for(enemy),
                Use::Weapon(index) => Some(index.into()).filter(|&index: &usize| unit.weapons[index].can_hit(enemy)),
                Use::Nothing | Use::Ability(_) => None,
            }?;
            let weapon = &unit.weapons[index];
            let scan_bound = scan_bound(troop, weapon, profile.scan_radius.of(weapon), enemy);
            let tests = tests.add_tests(profile, &[], Pair::new(enemy, unit).aiming(weapon));
            Some(Prospect { weapon: index as u32, scan_bound, ..tests })
        })
    }

    fn add_ability_row(&mut self, troop: &Troop, ability: &Ability, profile: &Profile, candidates: &[Troop]) -> Row {
        let rule = Rule { required: ((1 << ability.only.len()) - 1) << MAX_VALIDATORS, ..self.rule(profile) };
        if ability.target == Target::Caster {
            return Row { rule, ..Row::default() };
        }
        let reach = ability.as_weapon();
        self.add_prospects(rule, candidates, ability.allegiance(), |tests, candidate| {
            let scan_bound = scan_bound(troop, &reach, profile.scan_radius.of(&reach), candidate);
            Some(Prospect { scan_bound, ..tests.add_tests(profile, &ability.only, Pair::new(candidate, &troop.unit)) })
        })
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

    /// Adds a rule's prospects, and notes which gauges they read.
    fn add_prospects(
        &mut self,
        rule: Rule,
        candidates: &[Troop],
        allegiance: Allegiance,
        mut prospect: impl FnMut(&mut Self, &UnitType) -> Option<Prospect>,
    ) -> Row {
        let (first_interval, first_comparison) = (self.intervals.len(), self.comparisons.len());
        for candidate in candidates {
            let prospect = prospect(self, &candidate.unit).unwrap_or_default();
            self.prospects.push(prospect);
        }
        let picked = if rule.pick_gauge == GAUGE_THREAT { GAUGE_VITALITY } else { rule.pick_gauge };
        let tested = self.intervals[first_interval..].iter().map(|test| test.gauge);
        let comparisons = self.comparisons[first_comparison..].iter();
        let of_candidates = stored(tested.chain([picked]).chain(comparisons.clone().map(|test| test.gauge)));
        let mut row = Row { rule, gauges: 0, caster_gauges: stored(comparisons.map(|test| test.caster_gauge)) };
        *if allegiance == Allegiance::Enemy { &mut row.gauges } else { &mut row.caster_gauges } |= of_candidates;
        row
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
