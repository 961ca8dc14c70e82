//! What one side knows and plans under fog, and why. It only observes the CPU reference.

use serde::Serialize;
use strum::{Display, VariantArray};

use crate::control::Clause;
use crate::math::Vector;
use crate::replay::{Replay, UnitId};
use crate::roster::{Category, Level, Plane};
use crate::scenario::{Side, TownKind};
use crate::tables::*;

/// A side's picture of the game, as of its last review.
#[derive(Clone, Debug, Serialize)]
pub struct Briefing {
    /// One for each category.
    pub threats: Vec<Threat>,
    /// The enemy buildings that it takes to exist, the longest known first.
    pub buildings: Vec<Recollection>,
    /// The other enemy units that it takes to exist: how many of each type.
    pub units: indexmap::IndexMap<String, u32>,
    /// Its living scouts.
    pub scouts: Vec<Scout>,
    /// The map's towns.
    pub towns: Vec<Town>,
}

/// One category's level.
#[derive(Clone, Debug, Serialize)]
pub struct Threat {
    /// The category.
    #[serde(serialize_with = "as_text")]
    pub category: Category,
    /// Its level.
    pub level: Level,
    /// Why it is that high.
    pub cause: Cause,
    /// The sighting behind it.
    pub sighting: Option<Recollection>,
}

/// What sets a threat's level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// Nothing has been seen that raises it.
    #[strum(to_string = "the starting level")]
    Start,
    /// The sighting alone.
    #[strum(to_string = "sighted")]
    Sighted,
    /// Enough such units are known.
    #[strum(to_string = "several are known")]
    Several,
    /// The known units are worth too much beside our counters.
    #[strum(to_string = "they outvalue our counters")]
    Outvalued,
    /// We have no counter that moves.
    #[strum(to_string = "we have no counter")]
    NoCounter,
    /// We lack the tech for any counter.
    #[strum(to_string = "we lack the tech for a counter")]
    NoTech,
}

/// An enemy as it was last seen.
#[derive(Clone, Debug, Serialize)]
pub struct Recollection {
    /// Its type.
    #[serde(rename = "type")]
    pub unit_type: String,
    /// Where it was.
    pub at: [f64; 2],
    /// When.
    pub seconds: f64,
    /// Whether it is known to be gone.
    pub is_gone: bool,
}

/// One scout.
#[derive(Clone, Debug, Serialize)]
pub struct Scout {
    /// Its number in its army.
    pub unit: usize,
    /// Its type.
    #[serde(rename = "type")]
    pub unit_type: String,
    /// Its pool.
    pub pool: Plane,
    /// Where it is.
    pub at: [f64; 2],
    /// Where it is going; none while it waits in its pool.
    pub claim: Option<Cell>,
    /// Whether its claim is in a barred town, and it goes because of the heat.
    pub is_sacrifice: bool,
}

/// One cell of the heatmap.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Cell {
    /// The point that stands for it.
    pub at: [f64; 2],
    /// The town whose surroundings it is in.
    pub town: Option<u32>,
    /// The seconds since it was in sight, times its weight.
    pub heat: f64,
}

/// What a side knows of a town.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum TownState {
    /// It has not been in sight.
    Unvisited,
    /// The side has a building there.
    Own,
    /// It was found empty.
    Empty,
    /// An enemy building is remembered there.
    Occupied,
}

/// One town.
#[derive(Clone, Debug, Serialize)]
pub struct Town {
    /// What it is on the map.
    pub kind: TownKind,
    /// Where.
    pub at: [f64; 2],
    /// What is known of it.
    pub state: TownState,
    /// The heat of its own cell.
    pub heat: f64,
    /// The scouts for which it is hazardous.
    pub hazardous: Vec<Plane>,
    /// The clauses that bar it.
    pub barred: Vec<Bar>,
}

/// A clause that holds.
#[derive(Clone, Debug, Serialize)]
pub struct Bar {
    /// The scouts that it keeps out.
    pub scouts: Plane,
    /// Its setting under a playbook's `scouting`.
    pub clause: String,
    /// The same in words.
    pub reason: String,
}

/// The side of a heatmap's cell, in cells of the map.
pub const CELL_SIDE: u32 = HEAT_CELL;

fn as_text<S: serde::Serializer>(category: &Category, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(category)
}

impl Replay<'_, '_> {
    /// What a side knows and plans, if the fight is under fog and has begun.
    pub fn briefing(&self, side: Side) -> Option<Briefing> {
        if !self.arena.scenario().has_fog() {
            return None;
        }
        let dossiers = &self.fight.fog.dossiers;
        let mut known: Vec<_> = self.slots(side.enemy()).filter(|&slot| dossiers[slot].memory == KNOWN).collect();
        known.sort_by_key(|&slot| self.fight.known_since(slot));
        let (buildings, others): (Vec<_>, _) =
            known.into_iter().partition(|&slot| self.fight.fog.remembered.contains(slot));
        let mut units = indexmap::IndexMap::new();
        others.into_iter().for_each(|slot| *units.entry(self.recollection(slot).unit_type).or_default() += 1);
        Some(Briefing {
            threats: Category::VARIANTS.iter().map(|&category| self.threat(side, category)).collect(),
            buildings: buildings.into_iter().map(|slot| self.recollection(slot)).collect(),
            units,
            scouts: self.scouts(side).collect(),
            towns: self.towns(side),
        })
    }

    /// A side's living scouts.
    pub fn scouts(&self, side: Side) -> impl Iterator<Item = Scout> {
        self.slots(side).filter(|&slot| self.fight.fog.scouts.contains(slot)).map(move |slot| {
            let (unit, claim) = (self.sighting(slot), self.fight.fog.duties[slot].claim);
            let claim = (claim != NO_CELL).then(|| self.cell(side, claim));
            let is_barred = |town| self.fight.barred_for(side, slot) >> town & 1 == 1;
            Scout {
                unit: UnitId::of_slot(self.arena, slot as usize).unit,
                unit_type: unit.unit_type.to_owned(),
                pool: Plane::VARIANTS[self.arena.kinds[self.fight.units.kind[slot] as usize].flying as usize],
                at: unit.at,
                claim,
                is_sacrifice: claim.and_then(|cell| cell.town).is_some_and(is_barred),
            }
        })
    }

    /// The cells of a side's heatmap that have open ground.
    pub fn heatmap(&self, side: Side) -> impl Iterator<Item = Cell> {
        let spots = self.arena.atlas.spots(side).iter().zip(0..);
        spots.filter(|(spot, _)| spot.ground != SPOT_WALL).map(move |(_, cell)| self.cell(side, cell))
    }

    fn slots(&self, side: Side) -> impl Iterator<Item = u32> + Clone + use<> {
        self.arena.slots_of(side).map(|slot| slot as u32)
    }

    fn cell(&self, side: Side, cell: u32) -> Cell {
        Cell {
            at: self.fight.spot_point(side, cell).in_cells(),
            town: Some(self.arena.atlas.spots(side)[cell as usize].town).filter(|&town| town != NO_TOWN),
            heat: f64::from(self.fight.heat(side, cell)) / f64::from(HEAT_UNIT),
        }
    }

    fn recollection(&self, slot: u32) -> Recollection {
        let Dossier { memory, seen_at, x, y, .. } = self.fight.fog.dossiers[slot];
        Recollection {
            unit_type: self.arena.troop(self.fight.units.kind[slot]).unit.name.clone(),
            at: Vector::new(x, y).in_cells(),
            seconds: f64::from(seen_at) / f64::from(SECOND),
            is_gone: memory == SEEN,
        }
    }

    /// Finds the latest sighting whose omen accounts for the level that the side has reached.
    fn threat(&self, side: Side, category: Category) -> Threat {
        let level = self.fight.fog.intel[side as usize].levels[category as usize];
        let omen = |slot| &self.fight.omens(slot)[category as usize];
        let memory = |slot: u32| self.fight.fog.dossiers[slot].memory;
        let gives = |slot, memory: u32, lack: u32| omen(slot).signs[memory as usize] >> (8 * lack + level) & 1 == 1;
        let cover = self.fight.survivors(side).iter().fold(0, |cover, slot| cover | omen(slot).cover);
        let (enemies, lack) = (self.slots(side.enemy()), 2 - cover.count_ones());
        let crowd: u32 = enemies.clone().filter(|&slot| memory(slot) == KNOWN).map(|slot| omen(slot).crowd).sum();
        let accounts_for = |cause, slot| match cause {
            Cause::Start => gives(slot, UNSEEN, 0),
            Cause::Sighted => gives(slot, memory(slot), 0),
            Cause::NoCounter => gives(slot, memory(slot), lack.min(1)),
            Cause::NoTech => gives(slot, memory(slot), lack),
            Cause::Several => memory(slot) == KNOWN && omen(slot).crowd > 0 && crowd >= FULL_CROWD,
            Cause::Outvalued => memory(slot) == KNOWN && omen(slot).worth > 0,
        };
        let latest = |cause| {
            let slots = enemies.clone().filter(|&slot| accounts_for(cause, slot));
            Some((cause, slots.max_by_key(|&slot| self.fight.fog.dossiers[slot].seen_at)?))
        };
        let causes = [Cause::Start, Cause::Sighted, Cause::NoCounter, Cause::NoTech, Cause::Several, Cause::Outvalued];
        let found = causes.into_iter().find_map(latest);
        Threat {
            category,
            level: Level::VARIANTS[level as usize],
            cause: found.map_or(Cause::Sighted, |(cause, _)| cause),
            sighting: found.filter(|&(cause, _)| cause != Cause::Start).map(|(_, slot)| self.recollection(slot)),
        }
    }

    fn towns(&self, side: Side) -> Vec<Town> {
        let intel = &self.fight.fog.intel[side as usize];
        let describe = |((kind, _), town): ((TownKind, _), u32)| {
            let has = |towns: u32| towns >> town & 1 == 1;
            let own_cell =
                self.arena.atlas.spots(side).iter().position(|spot| spot.town == town && spot.ground < SPOT_OTHER);
            let Cell { at, heat, .. } = self.cell(side, own_cell.expect("each town has a cell") as u32);
            let holds = |clause: &Clause| has(self.fight.barred_by(side, clause.category as u32, clause.towns as u32));
            let bar = |clause: Clause| Bar {
                scouts: clause.scouts(),
                clause: clause.setting.path().join("."),
                reason: format!(
                    "{} is {}, for {}",
                    clause.category,
                    Level::VARIANTS[intel.levels[clause.category as usize] as usize],
                    clause.towns
                ),
            };
            Town {
                kind,
                at,
                state: TownState::VARIANTS[intel.state_of(town) as usize],
                heat,
                hazardous: Plane::VARIANTS
                    .iter()
                    .copied()
                    .filter(|&plane| has(intel.hazardous[plane as usize]))
                    .collect(),
                barred: Clause::ALL.into_iter().filter(holds).map(bar).collect(),
            }
        };
        self.arena.scenario().terrain.iter().flat_map(|terrain| terrain.towns()).zip(0..).map(describe).collect()
    }
}
