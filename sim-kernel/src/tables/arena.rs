//! A scenario's tables: all that does not depend on the playbooks or the seed.

use std::ops::Range;

use super::{Kind, Matchup, NEIGHBOUR_TICKS, NO_WEAPON, Shot, Timing};
use crate::cpu::math::Vector;
use crate::roster::{UnitType, Weapon};
use crate::scenario::{Group, Order, Scenario, Side};
use crate::{Fixed, STEPS_PER_CELL, TICKS_PER_SECOND};

/// The value of the scenario's most valuable unit: as fine as a side's total allows.
const TOP_VALUE: u64 = 1 << 24;

/// A scenario, compiled for the simulator.
///
/// Each unit has a *slot*: ours first, in file order, then theirs. A side has as many slots as it
/// can have units.
#[derive(Clone, Debug)]
pub struct Arena {
    scenario: Scenario,
    /// Our kinds, then theirs.
    pub(crate) kinds: Vec<Kind>,
    pub(crate) matchups: Vec<Matchup>,
    /// The first group of each kind, by side.
    models: [Vec<Group>; 2],
    group_kinds: [Vec<u32>; 2],
    capacity: [usize; 2],
}

impl Arena {
    /// Compiles a scenario.
    pub fn new(scenario: Scenario) -> Self {
        let models = Side::BOTH.map(|side| scenario.kinds(side).into_iter().cloned().collect::<Vec<_>>());
        let group_kinds = Side::BOTH.map(|side| {
            let first = if side == Side::Ours { 0 } else { models[0].len() };
            let column = |group| models[side as usize].iter().position(|model| model.is_like(group));
            scenario.groups(side).iter().filter_map(column).map(|column| (first + column) as u32).collect()
        });
        let (mut kinds, mut matchups) = (Vec::new(), Vec::new());
        let extremes = Extremes::of(&scenario);
        for side in Side::BOTH {
            let mut first_rule = 0;
            for (group, column) in models[side as usize].iter().zip(0..) {
                let unit = scenario.unit_type(group);
                kinds.push(Kind {
                    column,
                    first_rule,
                    first_matchup: matchups.len() as u32,
                    ..kind(unit, group.order, &extremes)
                });
                let enemies = models[side.enemy() as usize].iter();
                matchups.extend(enemies.map(|enemy| matchup(unit, group.order, scenario.unit_type(enemy))));
                first_rule += unit.profile_slots() as u32;
            }
        }
        let capacity = Side::BOTH.map(|side| scenario.capacity(side));
        Self { scenario, kinds, matchups, models, group_kinds, capacity }
    }

    /// The scenario that it was compiled from.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The slots of both sides.
    pub fn slots(&self) -> usize {
        self.capacity[0] + self.capacity[1]
    }

    /// The bytes of table that one playbook takes at most, for callers that batch them.
    pub fn playbook_bytes(&self) -> usize {
        let prospect = size_of::<super::Prospect>() + crate::limits::VALIDATORS * size_of::<super::Comparison>();
        self.matchups.len() * prospect
    }

    pub(crate) fn slots_of(&self, side: Side) -> Range<usize> {
        match side {
            Side::Ours => 0..self.capacity[0],
            Side::Theirs => self.capacity[0]..self.slots(),
        }
    }

    /// The first group of each of one side's kinds, with its type.
    pub(crate) fn models(&self, side: Side) -> impl Iterator<Item = (&Group, &UnitType)> {
        self.models[side as usize].iter().map(|group| (group, self.scenario.unit_type(group)))
    }

    /// The first group of one kind, with its type.
    pub(crate) fn model(&self, kind: u32) -> (&Group, &UnitType) {
        let group = self.models.iter().flatten().nth(kind as usize).expect("the kind is this arena's");
        (group, self.scenario.unit_type(group))
    }

    /// The kind of each of one side's groups.
    pub(crate) fn group_kinds(&self, side: Side) -> &[u32] {
        &self.group_kinds[side as usize]
    }

    /// The rules in one of this side's playbooks.
    pub(crate) fn rules(&self, side: Side) -> usize {
        self.models(side).map(|(_, unit)| unit.profile_slots()).sum()
    }

    /// The most missiles that any one unit can have in flight.
    pub(crate) fn missiles(&self) -> usize {
        Side::BOTH
            .into_iter()
            .flat_map(|side| self.models(side))
            .map(|(_, unit)| unit.missiles_in_flight())
            .max()
            .unwrap_or(0)
    }

    pub(crate) fn tick_limit(&self) -> u32 {
        self.scenario.time_limit.ticks()
    }

    pub(crate) fn map_size(&self) -> Vector {
        let [width, height] = self.scenario.size.map(|cells| (cells * STEPS_PER_CELL) as i32);
        Vector::new(width, height)
    }

    /// The nearest point on the map. The border is left out so that coordinates fit 16 bits.
    pub(crate) fn inside(&self, point: Vector) -> Vector {
        point.clamped(Vector::new(1, 1), self.map_size() - Vector::new(1, 1))
    }
}

impl Kind {
    pub(crate) fn regenerates(&self) -> bool {
        self.health_regen | self.shield_regen | self.energy_regen != 0
    }
}

/// The largest figures among a scenario's units.
struct Extremes {
    radius: u32,
    step: u32,
    worth: Fixed,
}

impl Extremes {
    fn of(scenario: &Scenario) -> Self {
        let units = scenario.ours.iter().chain(&scenario.theirs).map(|group| scenario.unit_type(group));
        units.fold(Self { radius: 0, step: 0, worth: Fixed(1) }, |most, unit| Self {
            radius: most.radius.max(unit.radius.steps()),
            step: most.step.max(step(unit, Order::Advance)),
            worth: most.worth.max(unit.worth()),
        })
    }
}

fn step(unit: &UnitType, order: Order) -> u32 {
    if order == Order::Hold { 0 } else { unit.speed.per_tick().steps() }
}

fn kind(unit: &UnitType, order: Order, extremes: &Extremes) -> Kind {
    let (radius, step) = (unit.radius.steps(), step(unit, order));
    // Rounding can lengthen each unit's step by one.
    let closing = (NEIGHBOUR_TICKS - 1) * (step + extremes.step + 2);
    let value_shift = unit.vitality().bits().leading_zeros();
    let full_value = (TOP_VALUE * unit.worth().0 as u64).div_ceil(extremes.worth.0 as u64);
    let mut kind = Kind {
        radius,
        step,
        flying: unit.flying.into(),
        advances: (order == Order::Advance && step > 0).into(),
        neighbour_bound: bound(radius + extremes.radius + step / 2 + closing),
        max_health: unit.health.bits(),
        max_shields: unit.shields.bits(),
        max_energy: unit.energy.max.bits(),
        health_regen: unit.health_regen.per_tick().bits(),
        health_regen_delay: unit.health_regen_delay.ticks(),
        shield_regen: unit.shield_regen.per_tick().bits(),
        shield_regen_delay: unit.shield_regen_delay.ticks(),
        energy_regen: unit.energy.regen.per_tick().bits(),
        value_shift,
        value_rate: (full_value << 32).div_ceil(u64::from(unit.vitality().bits() << value_shift)) as u32,
        ..Kind::default()
    };
    for (entry, weapon) in kind.weapons.iter_mut().zip(&unit.weapons) {
        *entry = timing(weapon);
    }
    kind
}

fn timing(weapon: &Weapon) -> Timing {
    let longest = (weapon.cooldown + weapon.random_delay[1]) * TICKS_PER_SECOND;
    let mut timing = Timing {
        cooldown: weapon.shortest_cooldown().bits(),
        delay_span: (longest - weapon.shortest_cooldown()).bits(),
        missile_step: weapon.missile_step(),
        hits: weapon.attacks,
        ..Timing::default()
    };
    for (entry, tick) in timing.hit_ticks.iter_mut().zip(weapon.hit_ticks()) {
        *entry = tick;
    }
    timing
}

fn matchup(unit: &UnitType, order: Order, enemy: &UnitType) -> Matchup {
    let mut matchup = match unit.weapon_for(enemy) {
        Some(index) => {
            let weapon = &unit.weapons[index];
            let acquire_bound = scan_bound(unit, order, weapon, weapon.acquire_range(), enemy);
            Matchup {
                weapon: index as u32,
                reach: reach(unit, weapon.range, enemy),
                acquire_bound,
                ..Matchup::default()
            }
        }
        None => {
            let stand_off = Weapon::default().acquire_range();
            Matchup { weapon: NO_WEAPON, reach: reach(unit, stand_off, enemy), ..Matchup::default() }
        }
    };
    for (shot, weapon) in matchup.shots.iter_mut().zip(&unit.weapons) {
        let reach = reach(unit, weapon.range, enemy);
        *shot = Shot {
            reach,
            leash_bound: bound(reach + weapon.range_slop.steps()),
            shield_damage: weapon.hit_damage(enemy, enemy.shield_armor).bits(),
            health_damage: weapon.hit_damage(enemy, enemy.armor).bits(),
            armor: weapon.armor_felt(enemy.armor).bits(),
        };
    }
    matchup
}

/// The bound of a scan. A unit that cannot walk looks no further than it can shoot.
pub(super) fn scan_bound(unit: &UnitType, order: Order, weapon: &Weapon, radius: Fixed, enemy: &UnitType) -> u32 {
    bound(reach(unit, if step(unit, order) == 0 { radius.min(weapon.range) } else { radius }, enemy))
}

/// The distance between two units' centres when their edges are `gap` apart.
fn reach(unit: &UnitType, gap: Fixed, other: &UnitType) -> u32 {
    unit.radius.steps() + gap.steps() + other.radius.steps()
}

fn bound(reach: u32) -> u32 {
    reach * reach + 1
}
