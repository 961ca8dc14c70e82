//! What each kind means for each threat: to the enemy who sights it, and to its own side as a counter.

use strum::VariantArray;

use super::layout::*;
use crate::roster::{Category, Level, Roster, ThreatTable, UnitType};
use crate::scenario::Muster;

/// An omen for each of a side's troops and each category.
///
/// The tables in force are those of the races that name any of its types; if none does, all are.
pub(super) fn omens(roster: &Roster, muster: &Muster) -> Vec<Omen> {
    let is_fielded = |table: &ThreatTable| muster.troops.iter().any(|troop| table.names(&troop.unit.name));
    let mut races: Vec<_> = roster.threats.values().filter(|tables| tables.values().any(is_fielded)).collect();
    if races.is_empty() {
        races.extend(roster.threats.values());
    }
    let omen = |unit: &UnitType, category: Category| {
        let tables = || races.iter().filter_map(move |tables| tables.get(&category));
        let is_counter = category.is_countered_by(unit);
        let unlocks = |other: &UnitType| other.tech.contains(&unit.name) && category.is_countered_by(other);
        let is_fighting_counter = is_counter && !unit.is_structure();
        let mut omen = Omen {
            signs: [signs([tables().map(|table| table.start).max().unwrap_or_default(); 3]); 3],
            counter_worth: unit.whole_worth() * u32::from(is_fighting_counter),
            cover: (COVER_UNITS * u32::from(is_fighting_counter))
                | (COVER_TECH * u32::from(is_counter || roster.units.values().any(unlocks))),
            ..Omen::default()
        };
        tables().for_each(|table| add_table(&mut omen, table, unit));
        omen
    };
    let omen = &omen;
    muster
        .troops
        .iter()
        .flat_map(|troop| Category::VARIANTS.iter().map(move |&category| omen(&troop.unit, category)))
        .collect()
}

fn add_table(omen: &mut Omen, table: &ThreatTable, unit: &UnitType) {
    let is_in = |list: &[String]| list.contains(&unit.name);
    let is_member = !unit.is_structure() && (is_in(&table.light) || is_in(&table.moderate) || is_in(&table.high));
    let once_seen =
        [(Level::Light, is_member || is_in(&table.light)), (Level::High, is_in(&table.high) && table.high_once_seen)];
    let while_known = [
        (Level::Possible, is_in(&table.possible)),
        (Level::Expected, is_in(&table.expected)),
        (Level::Structures, is_in(&table.structures)),
        (Level::Moderate, is_in(&table.moderate)),
        (Level::High, is_in(&table.high) && table.high_count.unwrap_or(1) == 1),
    ];
    let highest = |levels: &[(Level, bool)]| levels.iter().filter(|(_, holds)| *holds).map(|&(level, _)| level).max();
    let seen = highest(&once_seen);
    for (memory, level) in [(SEEN, seen), (KNOWN, seen.max(highest(&while_known)))] {
        let Some(level) = level else { continue };
        let raised =
            |from: Option<Level>, to: Level| if from.is_some_and(|from| level >= from) { to.max(level) } else { level };
        let uncountered = raised(table.high_without_counters, Level::High);
        let may_be_severe = table.severe_only_for.is_empty() || is_in(&table.severe_only_for);
        let techless = raised(table.severe_without_tech.filter(|_| may_be_severe), Level::Severe).max(uncountered);
        omen.signs[memory as usize] |= signs([level, uncountered, techless]);
    }
    if is_member && table.high_when_outvalued {
        omen.worth = unit.whole_worth();
    }
    if is_in(&table.high) {
        omen.crowd = omen.crowd.max(FULL_CROWD.div_ceil(table.high_count.unwrap_or(1)));
    }
}

/// A byte for each kind of cover, with the bit of the level under it.
fn signs(levels: [Level; 3]) -> u32 {
    levels.into_iter().zip([0, 8, 16]).map(|(level, shift)| 1 << (level as u32 + shift)).sum()
}
