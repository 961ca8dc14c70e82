//! A build table's weights, limits, conditions and thresholds, as genes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};
use sim_kernel::control::*;
use sim_kernel::sample::any;
use sim_kernel::scenario::Scenario;
use sim_kernel::{Fixed, limits};

use super::lexicon::step;

const WEIGHTS: [i64; 9] = [0, 1, 2, 4, 6, 10, 20, 40, 100];
const LIMITS: [u32; 8] = [1, 2, 3, 4, 6, 8, 12, 16];
const WAVE_VALUES: [i64; 11] = [100, 300, 600, 1000, 1400, 1800, 2400, 3000, 4000, 6000, 20_000];
const DEFENSE_RADII: [i64; 7] = [0, 4, 8, 12, 16, 24, 40];

/// One part of a build table that can change.
#[derive(Clone, PartialEq)]
pub(super) enum BuildGene {
    Entry(Blueprint),
    Mood(String),
    WaveValue,
    DefenseRadius,
}

/// A type that our side can build.
#[derive(Clone, PartialEq)]
pub(super) struct Blueprint {
    key: String,
    is_structure: bool,
    room: u32,
    /// The types without which it could never be built.
    needs: Vec<String>,
}

/// The genes of the matches among some scenarios.
pub(super) fn genes(scenarios: &[Scenario]) -> Vec<BuildGene> {
    let mut blueprints = BTreeMap::new();
    for scenario in scenarios.iter().filter(|scenario| scenario.terms.is_some()) {
        let first_among = |keys: &[String]| {
            keys.iter().find(|&key| scenario.ours.iter().any(|group| group.units[0] == *key)).cloned()
        };
        for group in &scenario.ours {
            let unit = &scenario.roster.units[&group.units[0]];
            let Some(builder) = first_among(&unit.economy.built_by) else { continue };
            let needs = [builder].into_iter().chain(first_among(&unit.tech)).collect();
            let blueprint = Blueprint {
                key: unit.name.clone(),
                is_structure: unit.is_structure(),
                room: group.room.unwrap_or(0),
                needs,
            };
            blueprints.entry(&unit.name).or_insert(blueprint);
        }
    }
    if blueprints.is_empty() {
        return Vec::new();
    }
    let moods = BuildTable::default().moods.into_iter().filter(|(_, thresholds)| !thresholds.is_empty());
    let moods = moods.map(|(name, _)| BuildGene::Mood(name));
    blueprints
        .into_values()
        .map(BuildGene::Entry)
        .chain(moods)
        .chain([BuildGene::WaveValue, BuildGene::DefenseRadius])
        .collect()
}

fn blueprint<'a>(genes: &'a [BuildGene], key: &str) -> Option<&'a Blueprint> {
    genes.iter().find_map(|gene| match gene {
        BuildGene::Entry(blueprint) if blueprint.key == key => Some(blueprint),
        _ => None,
    })
}

/// A table without the entries that no gene stands for.
pub(super) fn adapted(table: &BuildTable, genes: &[BuildGene]) -> BuildTable {
    let mut adapted = table.clone();
    adapted.units.retain(|key, _| blueprint(genes, key).is_some());
    adapted
}

/// A rung near a value's own, or now and then any.
fn moved(ladder: &[i64], value: Fixed, rng: &mut impl Rng) -> Fixed {
    let rung = ladder.partition_point(|&rung| Fixed::whole(rung) < value);
    Fixed::whole(if rng.random_ratio(3, 4) { step(ladder, rung, rng) } else { any(rng, ladder) })
}

fn ladder(reading: Reading) -> &'static [i64] {
    let Reading::Gauge(gauge) = reading else { return &[1, 2, 3, 4, 5, 6, 7] };
    match gauge {
        Gauge::Mass | Gauge::Energy => &[0, 10, 25, 50, 100, 150, 250, 400, 700, 1500],
        Gauge::MassPercent | Gauge::EnergyPercent => &[1, 5, 10, 15, 25, 40, 60, 80, 95],
        Gauge::MassIncome | Gauge::EnergyIncome => &[2, 4, 6, 8, 12, 20, 30, 50],
        Gauge::ArmyValue => &WAVE_VALUES,
        Gauge::Time => &[15, 30, 45, 60, 90, 120, 180, 240, 300, 420],
    }
}

fn move_one(thresholds: &mut [Threshold], rng: &mut impl Rng) {
    if let Some(threshold) = thresholds.iter_mut().choose(rng) {
        threshold.value = moved(ladder(threshold.reading), threshold.value, rng);
    }
}

impl BuildGene {
    /// How often it is changed, beside a profile's 4. A mood that no entry names is left alone.
    pub fn prominence(&self, table: &BuildTable) -> u32 {
        match self {
            Self::Mood(name) => 2 * u32::from(table.heeds(name)),
            Self::Entry(_) | Self::WaveValue => 8,
            Self::DefenseRadius => 2,
        }
    }

    /// Changes it in one way, which may turn out to be no change. A new entry brings those that it needs.
    pub fn mutate(&self, table: &mut BuildTable, genes: &[Self], rng: &mut impl Rng) {
        match self {
            Self::WaveValue => table.wave_value = moved(&WAVE_VALUES, table.wave_value, rng),
            Self::DefenseRadius => table.defense_radius = moved(&DEFENSE_RADII, table.defense_radius, rng),
            Self::Mood(name) => {
                if let Some(thresholds) = table.moods.get_mut(name) {
                    move_one(thresholds, rng);
                }
            }
            Self::Entry(blueprint) => match table.units.remove(&blueprint.key) {
                Some(_) if rng.random_ratio(1, 10) => {}
                Some(entry) if rng.random_ratio(9, 10) => {
                    let entry = blueprint.changed(Arc::unwrap_or_clone(entry), table, rng);
                    table.units.insert(blueprint.key.clone(), Arc::new(entry));
                }
                _ => blueprint.add_to(table, genes, rng),
            },
        }
    }

    /// The tables that say less about it.
    pub fn simplifications(&self, table: &BuildTable) -> Vec<BuildTable> {
        let with = |change: &dyn Fn(&mut BuildTable)| {
            let mut simpler = table.clone();
            change(&mut simpler);
            Some(simpler).filter(|simpler| simpler != table)
        };
        match self {
            Self::Entry(Blueprint { key, .. }) => {
                let unconditional = |table: &mut BuildTable| {
                    if let Some(entry) = table.units.get_mut(key).map(Arc::make_mut) {
                        entry.moods.clear();
                        entry.special.clear();
                    }
                };
                with(&|table| drop(table.units.remove(key))).into_iter().chain(with(&unconditional)).collect()
            }
            Self::Mood(name) => {
                Vec::from_iter(with(&|table| table.moods.extend(BuildTable::default().moods.remove_entry(name))))
            }
            Self::WaveValue | Self::DefenseRadius => Vec::new(),
        }
    }

    /// All of a table that it stands for.
    pub fn part<'a>(&self, table: &'a BuildTable) -> impl Eq + std::hash::Hash + use<'a> {
        match self {
            Self::Entry(blueprint) => (table.units.get(&blueprint.key), None, None),
            Self::Mood(name) => (None, table.moods.get(name), None),
            Self::WaveValue => (None, None, Some(table.wave_value)),
            Self::DefenseRadius => (None, None, Some(table.defense_radius)),
        }
    }
}

impl Blueprint {
    /// Gives it a stock table's entry, or a plain one.
    fn add_to(&self, table: &mut BuildTable, genes: &[BuildGene], rng: &mut impl Rng) {
        let plain = Arc::new(BuildEntry {
            weight: ByMarker([Fixed::whole(any(rng, &WEIGHTS[1..])); 4]),
            ..BuildEntry::default()
        });
        let stock = BuildTable::stock().iter().filter_map(|(_, stock)| stock.units.get(&self.key));
        table.units.insert(self.key.clone(), Arc::clone(stock.chain([&plain]).choose(rng).unwrap_or(&plain)));
        for needed in self.needs.iter().filter_map(|key| blueprint(genes, key)) {
            if !table.units.contains_key(&needed.key) {
                needed.add_to(table, genes, rng);
            }
        }
    }

    fn changed(&self, mut entry: BuildEntry, table: &BuildTable, rng: &mut impl Rng) -> BuildEntry {
        match rng.random_range(0..10) {
            0 if self.is_structure => {
                let weight = &mut entry.weight.0[rng.random_range(0..4)];
                *weight = moved(&WEIGHTS, *weight, rng);
            }
            0..=2 => {
                entry.weight.0 =
                    [moved(&WEIGHTS[1..], entry.weight.0.into_iter().fold(Fixed::ZERO, Fixed::max), rng); 4]
            }
            3..=5 => {
                entry.limit =
                    LIMITS.into_iter().filter(|&limit| limit < self.room).map(Some).chain([None]).choose(rng).flatten()
            }
            6 if entry.special.is_empty() => {
                let reading = Reading::Gauge(Gauge::Time);
                let (operator, value) =
                    (any(rng, &[Operator::AtLeast, Operator::Less]), Fixed::whole(any(rng, ladder(reading))));
                entry.special.push(Threshold { reading, operator, value });
            }
            6 if rng.random() => entry.special.clear(),
            6 => move_one(&mut entry.special, rng),
            _ => change_conditions(&mut entry.moods, table, rng),
        }
        entry
    }
}

/// Drops a condition, or has an old or a new one require a mood, exclude it, or be free of it.
fn change_conditions(conditions: &mut Vec<MoodCondition>, table: &BuildTable, rng: &mut impl Rng) {
    let place = rng.random_range(0..(conditions.len() + 1).min(limits::MOOD_CONDITIONS));
    if place < conditions.len() && rng.random_ratio(1, 3) {
        conditions.remove(place);
        return;
    }
    conditions.resize_with(conditions.len().max(place + 1), MoodCondition::default);
    let MoodCondition { required, excluded } = &mut conditions[place];
    let moods = table.moods.iter().filter(|(_, thresholds)| !thresholds.is_empty()).map(|(name, _)| name);
    let Some(mood) = moods.choose(rng) else { return };
    let was_named = required.contains(mood) || excluded.contains(mood);
    required.retain(|other| other != mood);
    excluded.retain(|other| other != mood);
    if !was_named {
        let list = if rng.random_ratio(2, 3) { required } else { excluded };
        list.insert(list.partition_point(|other| other < mood), mood.clone());
    }
    if conditions.contains(&MoodCondition::default()) {
        conditions.clear();
    }
}

/// A child that has each entry, mood and number from one parent.
pub(super) fn crossed(one: &BuildTable, other: &BuildTable, rng: &mut impl Rng) -> BuildTable {
    // An entry needs its own table's moods.
    if !one.moods.keys().eq(other.moods.keys()) {
        return any(rng, &[one, other]).clone();
    }
    let keys: BTreeSet<_> = one.units.keys().chain(other.units.keys()).collect();
    let mut parent = || any(rng, &[one, other]);
    BuildTable {
        wave_value: parent().wave_value,
        defense_radius: parent().defense_radius,
        moods: one.moods.keys().map(|name| (name.clone(), parent().moods[name].clone())).collect(),
        units: keys.into_iter().filter_map(|key| Some((key.clone(), Arc::clone(parent().units.get(key)?)))).collect(),
    }
}
