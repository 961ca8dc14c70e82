//! A playbook's build table, as the passes read it.

use super::estate::in_resource_units;
use super::layout::*;
use crate::control::{BuildEntry, BuildTable, Threshold};
use crate::limits;
use crate::roster::{Roster, UnitType};
use crate::scenario::{Scenario, Side};

const ALWAYS: Bound = Bound { reading: 0, accepts: 0b111, value: 0 };

pub(super) fn plan(table: &BuildTable, scenario: &Scenario, side: Side) -> Plan {
    let mut plan = Plan {
        wave_worth: table.wave_value.exact().ceil() as u32,
        defense_radius: table.defense_radius.steps(),
        mood_count: table.moods.len() as u32,
        ..Plan::default()
    };
    plan.moods.iter_mut().zip(table.moods.values()).for_each(|(mood, thresholds)| *mood = bounds(thresholds));
    for (compiled, group) in plan.entries.iter_mut().zip(scenario.groups(side)) {
        if let Some(given) = table.units.get(&group.units[0]) {
            *compiled = entry(table, given, &scenario.roster.units[&group.units[0]], &scenario.roster);
        }
    }
    plan
}

fn bounds(thresholds: &[Threshold]) -> [Bound; limits::THRESHOLDS] {
    let bound = |&Threshold { reading, operator, value }| Bound {
        reading: reading.index(),
        accepts: operator as u32,
        value: in_resource_units(value),
    };
    std::array::from_fn(|index| thresholds.get(index).map_or(ALWAYS, bound))
}

fn entry(table: &BuildTable, given: &BuildEntry, unit: &UnitType, roster: &Roster) -> Entry {
    let bits =
        |moods: &[String]| table.moods.keys().zip(0..).map(|(mood, bit)| u32::from(moods.contains(mood)) << bit).sum();
    // Spare places repeat a condition. With none they stay empty, which always holds.
    let (mut required, mut excluded) = ([0; limits::MOOD_CONDITIONS], [0; limits::MOOD_CONDITIONS]);
    for (index, condition) in (0..limits::MOOD_CONDITIONS).zip(given.moods.iter().cycle()) {
        (required[index], excluded[index]) = (bits(&condition.required), bits(&condition.excluded));
    }
    Entry {
        weights: given.weight.0.map(|weight| weight.bits()),
        max_distances: given.max_distance.0.map(|cells| cells.steps()),
        limit: given.limit.unwrap_or(u32::MAX),
        required,
        excluded,
        special: bounds(&given.special),
        placement: given.placement(unit).map_or(IN_BLOCKS, |resource| resource as u32),
        look_distance: given.special_placement_look_distance.steps(),
        expected_use: given.expected_use(unit, roster).map(in_resource_units),
        separation: given.minimum_separation.steps(),
    }
}
