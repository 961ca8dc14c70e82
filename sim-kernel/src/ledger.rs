//! A side's economy in a match, and what its builders are up to. It only observes the CPU reference.

use serde::Serialize;
use strum::VariantArray;

use crate::control::{Marker, Obstacle, Playbook};
use crate::math::Vector;
use crate::replay::{Replay, UnitId};
use crate::scenario::Side;
use crate::tables::*;

/// A side's economy, as of its last review.
#[derive(Clone, Debug, Serialize)]
pub struct Ledger {
    /// The two resources.
    pub resources: [Balance; 2],
    /// The moods that hold.
    pub moods: Vec<String>,
    /// The units and structures that live or are being built.
    pub population: u32,
    /// What its fighters are worth.
    pub army_value: u32,
    /// The fighters that have left in a wave.
    pub attacking: usize,
    /// Its builders and factories, but for those that scout.
    pub builders: Vec<Builder>,
}

/// One resource.
#[derive(Clone, Debug, Serialize)]
pub struct Balance {
    /// Its name in the roster.
    pub name: String,
    /// What is stored.
    pub stored: f64,
    /// What can be.
    pub storage: f64,
    /// What comes in a second.
    pub income: f64,
    /// What the projects under way are expected to use a second.
    pub expected_use: f64,
}

/// A builder or a factory.
#[derive(Clone, Debug, Serialize)]
pub struct Builder {
    /// Its number in its army.
    pub unit: usize,
    /// Its type.
    #[serde(rename = "type")]
    pub unit_type: String,
    /// The kind of its nearest marker.
    pub marker: Marker,
    /// What it is building.
    pub project: Option<Project>,
    /// The draw that it would make now: one for each type that has a weight for it there.
    pub odds: Vec<Odds>,
}

/// A unit or a structure that is being built.
#[derive(Clone, Debug, Serialize)]
pub struct Project {
    /// Its type.
    #[serde(rename = "type")]
    pub unit_type: String,
    /// Where.
    pub at: [f64; 2],
    /// The share of its cost that is paid.
    pub progress: f64,
    /// Whether its builder is still on the way there.
    pub is_approaching: bool,
}

/// One type's chance in a draw.
#[derive(Clone, Debug, Serialize)]
pub struct Odds {
    /// The type.
    #[serde(rename = "type")]
    pub unit_type: String,
    /// From 0 to 1.
    pub chance: f64,
    /// Why that is 0.
    pub obstacle: Option<Obstacle>,
}

impl Replay<'_, '_> {
    /// The economy of a side with this playbook, if the fight is a match.
    pub fn ledger(&self, side: Side, playbook: &Playbook) -> Option<Ledger> {
        self.arena.scenario().terms?;
        let (fight, accounts) = (&self.fight, &self.fight.fog.accounts[side as usize]);
        let balance = |index: usize| {
            let [stored, storage, income, expected_use] =
                [accounts.stores, accounts.storage, accounts.income, accounts.committed]
                    .map(|pair| f64::from(pair[index]) / f64::from(RESOURCE_UNIT));
            Balance {
                name: self.arena.scenario().roster.resources[index].clone(),
                stored,
                storage,
                income,
                expected_use,
            }
        };
        let moods = playbook.build_table().moods.keys().zip(0..).filter(|(_, bit)| accounts.moods >> bit & 1 == 1);
        let builders = (fight.survivors(side) - fight.fog.scouts).iter().filter(|&slot| self.kind(slot).builds != 0);
        Some(Ledger {
            resources: [0, 1].map(balance),
            moods: moods.map(|(name, _)| name.clone()).collect(),
            population: accounts.population,
            army_value: accounts.army_worth,
            attacking: fight.survivors(side).iter().filter(|&slot| fight.fog.duties[slot].is_attacking == 1).count(),
            builders: builders.map(|slot| self.builder(side, slot)).collect(),
        })
    }

    fn kind(&self, slot: u32) -> &Kind {
        &self.arena.kinds[self.fight.units.kind[slot] as usize]
    }

    fn builder(&self, side: Side, slot: u32) -> Builder {
        let (fight, labour, groups) = (&self.fight, self.fight.fog.labours[slot], self.arena.scenario().groups(side));
        let marker = self.arena.estate.markers(side)[fight.nearest_marker(side, slot) as usize].kind;
        let has_weight = |&line: &u32| {
            self.kind(slot).builds >> line & 1 == 1
                && fight.plan(side).entries[line as usize].weights[marker as usize] > 0
        };
        let lines = (0..groups.len() as u32).filter(has_weight);
        let total: u32 = lines.clone().map(|line| fight.weight(side, slot, line, marker)).sum();
        let odds = |line: u32| Odds {
            unit_type: groups[line as usize].units[0].clone(),
            chance: f64::from(fight.weight(side, slot, line, marker)) / f64::from(total.max(1)),
            obstacle: Obstacle::VARIANTS.get(fight.obstacle(side, line) as usize).copied(),
        };
        let project = || Project {
            unit_type: self.sighting(labour.product).unit_type.to_owned(),
            at: Vector::new(labour.site_x, labour.site_y).in_cells(),
            progress: f64::from(labour.paid) / f64::from(labour.instalments),
            is_approaching: !fight.is_at_site(side, slot, self.kind(labour.product).line),
        };
        Builder {
            unit: UnitId::of_slot(self.arena, slot as usize).unit,
            unit_type: self.sighting(slot).unit_type.to_owned(),
            marker: Marker::VARIANTS[marker as usize],
            project: (labour.instalments > 0).then(project),
            odds: lines.map(odds).collect(),
        }
    }
}
