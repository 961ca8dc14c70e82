//! The words from which one locus's profiles are drawn: only those that can tell its candidates apart.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use rustc_hash::FxHashSet;
use serde::Serialize;
use sim_kernel::Fixed;
use sim_kernel::control::*;
use sim_kernel::roster::Ability;
use sim_kernel::sample::any;
use strum::VariantArray;

use crate::job::Vocabulary;

/// Thresholds are round numbers, since players will read them.
const POOL_LEVELS: [i64; 22] =
    [0, 5, 10, 15, 20, 25, 30, 40, 50, 60, 75, 100, 125, 150, 200, 300, 500, 1000, 2500, 5000, 20_000, 50_000];
const PERCENTAGES: [i64; 11] = [10, 20, 25, 30, 40, 50, 60, 70, 75, 80, 90];
const DISTANCES: [i64; 9] = [1, 2, 3, 4, 5, 6, 7, 8, 10];
const CROWDS: [i64; 8] = [1, 2, 3, 4, 6, 8, 12, 16];
/// Scan radii, in cells beyond the weapon's range.
const REACHES: [f64; 9] = [0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 9.0];

/// The comparisons with the caster that mean something: "one attack kills it", "in range", "worse off than I am".
const AGAINST_CASTER: [(Property, Property, bool); 6] = [
    (Property::CurrentHealth, Property::Damage, false),
    (Property::CurrentVitality, Property::Damage, false),
    (Property::ExpectedVitality, Property::Damage, false),
    (Property::Distance, Property::Range, false),
    (Property::CurrentHealth, Property::CurrentHealth, true),
    (Property::CurrentVitality, Property::CurrentVitality, true),
];

pub(super) struct Lexicon {
    pub allegiance: Allegiance,
    /// Validators that go by type alone: one for each way of splitting the enemy's types.
    splits: Vec<Validator>,
    /// Validators of one changing property. Within a ladder they differ only by a rising threshold.
    ladders: Vec<Vec<Validator>>,
    /// The stock profiles' validators that are of use here, though they may not be drawn.
    stock: Vec<Validator>,
    pub picks: Vec<Pick>,
    pub retargets: &'static [Retarget],
    pub radii: Vec<ScanRadius>,
}

/// The words that the search draws one locus's profiles from.
#[derive(Serialize)]
pub struct Words<'a> {
    scan_radius: &'a [ScanRadius],
    sort: &'a [Sort],
    pick: &'a [Pick],
    retarget: &'a [Retarget],
    validators: IndexSet<&'a Validator>,
}

impl Lexicon {
    pub fn words(&self) -> Words<'_> {
        let (scan_radius, pick, retarget) = (&self.radii, &self.picks, self.retargets);
        Words { scan_radius, sort: Sort::VARIANTS, pick, retarget, validators: self.validators().collect() }
    }

    fn validators(&self) -> impl Iterator<Item = &Validator> {
        self.splits.iter().chain(self.ladders.iter().flatten()).chain(&self.stock)
    }

    /// `pairs` holds each type that the locus's attack or `ability` may target, as its units see it.
    pub fn new(pairs: &[Pair<'_>], ability: Option<&Ability>, vocabulary: Vocabulary) -> Self {
        let is_extended = vocabulary == Vocabulary::Extended;
        let outcomes = |validator: &Validator| pairs.iter().map(|&pair| validator.foregone(pair)).collect::<Vec<_>>();
        let is_of_use = |validator: &Validator| {
            let mut outcomes = pairs.iter().map(|&pair| validator.foregone(pair));
            let first = outcomes.next();
            (is_extended || validator.is_classic())
                && validator.impossibility().is_none()
                && first.is_some_and(|first| first.is_none() || outcomes.any(|outcome| outcome != first))
        };
        let allegiance = ability.map_or(Allegiance::Enemy, Ability::allegiance);
        let aimed = |validator| Validator { allegiance, ..validator };
        let mut known_splits = FxHashSet::default();
        let splits = type_validators(pairs).filter(is_of_use).filter(|split| known_splits.insert(outcomes(split)));
        let ladders = ladders(pairs).map(|ladder| ladder.into_iter().filter(is_of_use).map(aimed).collect::<Vec<_>>());
        let stock = Preset::stock().iter().map(|preset| &preset.profile).chain(ability.map(|ability| &ability.profile));
        let stock = stock.flat_map(|profile| profile.validators.iter().cloned());
        let beyond_range = |cells| ScanRadius { base: RadiusBase::Range, offset: Fixed::nearest(cells) };
        Self {
            allegiance,
            splits: splits.map(aimed).collect(),
            ladders: ladders.filter(|ladder| !ladder.is_empty()).collect(),
            stock: stock.filter(is_of_use).map(aimed).collect(),
            picks: if is_extended { picks(pairs) } else { vec![Pick::Closest] },
            retargets: if is_extended && ability.is_none() { Retarget::VARIANTS } else { &[Retarget::Always] },
            radii: REACHES.map(beyond_range).into_iter().chain([ScanRadius::default()]).collect(),
        }
    }

    /// A short random profile.
    pub fn profile(&self, rng: &mut impl Rng) -> Profile {
        Profile {
            scan_radius: any(rng, &self.radii),
            sort: any(rng, Sort::VARIANTS),
            pick: any(rng, &self.picks),
            retarget: any(rng, self.retargets),
            retaliate: false,
            validators: (0..rng.random_range(0..=3)).map(|_| self.validator(rng)).collect(),
        }
    }

    /// A random validator. Any enemy has health, so there is always a ladder.
    pub fn validator(&self, rng: &mut impl Rng) -> Validator {
        let ladder = self.ladders.choose(rng).expect("health has a ladder");
        let family = if !self.splits.is_empty() && rng.random() { &self.splits } else { ladder };
        any(rng, family)
    }

    /// A validator like this one: its threshold a rung or two away, or else another split.
    pub fn near(&self, validator: &Validator, rng: &mut impl Rng) -> Validator {
        let rung = |ladder: &[Validator]| ladder.iter().position(|rung| rung == validator).filter(|_| ladder.len() > 1);
        match self.ladders.iter().find_map(|ladder| Some((ladder, rung(ladder)?))) {
            Some((ladder, rung)) => step(ladder, rung, rng),
            None if self.splits.contains(validator) => any(rng, &self.splits),
            None => self.validator(rng),
        }
    }

    /// A profile from elsewhere, less the words that are not in this lexicon.
    pub fn adapted(&self, profile: &Profile) -> Profile {
        let mut adapted = self.borrowed(profile);
        adapted.validators.retain(|one| self.validators().any(|other| one == other));
        adapted
    }

    /// Another locus's profile with all its validators, as far as this locus can use it.
    pub fn borrowed(&self, profile: &Profile) -> Profile {
        Profile {
            pick: Some(profile.pick).filter(|pick| self.picks.contains(pick)).unwrap_or_default(),
            retarget: Some(profile.retarget).filter(|retarget| self.retargets.contains(retarget)).unwrap_or_default(),
            ..profile.toward(self.allegiance)
        }
    }
}

/// The rung one or two above or below.
pub(super) fn step<T: Clone>(ladder: &[T], rung: usize, rng: &mut impl Rng) -> T {
    ladder[rung.saturating_add_signed(any(rng, &[-2, -1, -1, 1, 1, 2])).min(ladder.len() - 1)].clone()
}

fn comparison(property: Property, operator: Operator, operand: Operand, percent: bool) -> Validator {
    Validator::enemy(Condition::Value { property, operator, operand, percent })
}

/// Every validator that goes by type alone. The plainest come first, and so stand for their splits.
fn type_validators(pairs: &[Pair<'_>]) -> impl Iterator<Item = Validator> {
    let attributes = pairs.iter().flat_map(|pair| pair.unit.attributes.iter().cloned().map(Condition::Attribute));
    let traits = Trait::VARIANTS.iter().copied().map(Condition::Trait);
    let units = pairs.iter().map(|pair| Condition::Unit(pair.unit.name.clone()));
    let named: Vec<_> = attributes.chain(traits).chain(units).map(Validator::enemy).collect();
    let negated: Vec<_> = named.iter().map(|validator| Validator { negated: true, ..validator.clone() }).collect();
    let constants = Property::VARIANTS.iter().filter(|&&property| !property.can_change());
    let thresholds = constants.flat_map(move |&property| {
        let figures: BTreeSet<_> = pairs.iter().filter_map(|pair| pair.constant(property)).collect();
        let gaps: Vec<_> = figures.iter().copied().zip(figures.iter().copied().skip(1)).collect();
        gaps.into_iter().flat_map(move |(low, high)| {
            [(Operator::AtMost, roundest(low, high - Fixed(1))), (Operator::AtLeast, roundest(low + Fixed(1), high))]
                .map(|(operator, threshold)| comparison(property, operator, Operand::Number(threshold), false))
        })
    });
    named.into_iter().chain(negated).chain(thresholds).collect::<IndexSet<_>>().into_iter()
}

/// The roundest number from `low` to `high`.
fn roundest(low: Fixed, high: Fixed) -> Fixed {
    let steps = [1000.0, 500.0, 100.0, 50.0, 10.0, 5.0, 1.0, 0.5, 0.1, 0.01];
    let mut multiples = steps.into_iter().map(|step| Fixed::nearest((low.decimal() / step).ceil() * step));
    multiples.find(|number| (low..=high).contains(number)).unwrap_or(low)
}

/// The changing properties that differ among these enemies. Without shields, vitality is only health.
fn gauges(pairs: &[Pair<'_>]) -> impl Iterator<Item = Property> {
    let has_shields = pairs.iter().any(|pair| pair.unit.shields > Fixed::ZERO);
    Property::VARIANTS.iter().copied().filter(move |&property| {
        (has_shields || property != Property::CurrentVitality)
            && pairs.iter().any(|pair| pair.constant(property).is_none())
    })
}

fn ladders(pairs: &[Pair<'_>]) -> impl Iterator<Item = Vec<Validator>> {
    let mut scales: Vec<(Property, Vec<Operand>, bool)> = Vec::new();
    for property in gauges(pairs) {
        let numbers = |rungs: &[i64]| rungs.iter().map(|&rung| Operand::Number(Fixed::whole(rung))).collect();
        let fullest = pairs.iter().filter_map(|pair| property.full(pair.unit)).max().unwrap_or_default();
        let rungs = match property {
            Property::Distance => &DISTANCES[..],
            Property::Crowd => &CROWDS[..],
            _ => &POOL_LEVELS[..POOL_LEVELS.partition_point(|&level| Fixed::whole(level) < fullest)],
        };
        // The living never have no health at all.
        let never_empty = matches!(property, Property::CurrentHealth | Property::CurrentVitality);
        scales.push((property, numbers(&rungs[usize::from(never_empty)..]), false));
        scales.extend(property.has_percent().then(|| (property, numbers(&PERCENTAGES), true)));
        let own = AGAINST_CASTER.into_iter().filter(|&(compared, ..)| compared == property);
        scales.extend(own.map(|(_, own, percent)| (property, vec![Operand::Caster(own)], percent)));
    }
    scales.into_iter().flat_map(|(property, operands, percent)| {
        [Operator::AtMost, Operator::Greater]
            .map(|operator| operands.iter().map(|&operand| comparison(property, operator, operand, percent)).collect())
    })
}

/// The picks that order these enemies, each in its own way.
fn picks(pairs: &[Pair<'_>]) -> Vec<Pick> {
    let order_by = |property| {
        let figures: Vec<_> = pairs.iter().map(|pair| pair.constant(property)).collect();
        let mut sorted = figures.clone();
        sorted.sort_unstable();
        figures.iter().map(|figure| sorted.partition_point(|other| other < figure)).collect::<Vec<_>>()
    };
    let mut known_orders = FxHashSet::from_iter([vec![0; pairs.len()]]);
    let constants = Property::VARIANTS.iter().copied().filter(|property| !property.can_change());
    let properties = constants.filter(|&property| known_orders.insert(order_by(property))).chain(gauges(pairs));
    let by_property = properties.flat_map(|property| [Pick::Lowest(property), Pick::Highest(property)]);
    [Pick::Closest, Pick::HighestThreat, Pick::LowestThreat].into_iter().chain(by_property).collect()
}
