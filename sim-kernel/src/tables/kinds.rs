//! The rows that describe one troop, and one troop against another.

use super::layout::*;
use crate::roster::{Mark, Plane, Pool, Target, UnitType, Weapon};
use crate::scenario::{Mission, Muster, Order, Origin, Troop};
use crate::{Fixed, STEPS_PER_CELL, TICKS_PER_SECOND, limits};

/// The value of the scenario's most valuable unit: as fine as a side's total allows.
const TOP_VALUE: u64 = 1 << 24;

/// The largest figures among a scenario's units.
pub(super) struct Extremes {
    step: u32,
    worth: Fixed,
    /// The most that statuses together can multiply a speed by.
    haste: f64,
    /// The longest that anything aimed at a unit can be on its way.
    pub flight: u32,
    tick_limit: u32,
}

impl Extremes {
    pub fn of(musters: &[Muster; 2], statuses: &[StatusRule], tick_limit: u32) -> Self {
        let troops = || musters.iter().flat_map(|muster| &muster.troops);
        let flights = troops().flat_map(|troop| {
            let spells = troop.abilities.iter().map(|ability| ability.as_weapon().longest_flight());
            troop.unit.weapons.iter().map(Weapon::longest_flight).chain(spells)
        });
        let mut factors: Vec<u32> = statuses.iter().map(|status| status.speed.max(ONE)).collect();
        factors.sort_unstable();
        Self {
            step: troops().map(Troop::step).fold(0, u32::max),
            worth: troops().map(|troop| troop.unit.worth()).fold(Fixed(1), Fixed::max),
            haste: factors
                .iter()
                .rev()
                .take(STATUS_PLACES as usize)
                .map(|&factor| f64::from(factor) / f64::from(ONE))
                .product(),
            flight: flights.fold(0, u32::max),
            tick_limit,
        }
    }

    fn hasted(&self, step: u32) -> u32 {
        ((f64::from(step) * self.haste).ceil() as u32).min(LONGEST_STEP)
    }
}

/// All of a kind but its places in other tables.
pub(super) fn kind(troop: &Troop, extremes: &Extremes, mission: Mission) -> Kind {
    let (unit, role) = (&troop.unit, &troop.role);
    let (radius, step) = (unit.radius.steps(), troop.step());
    // Rounding can lengthen each unit's step by one.
    let closing = (NEIGHBOUR_TICKS - 1) * (extremes.hasted(step) + extremes.hasted(extremes.step) + 2);
    let value_shift = unit.vitality().bits().leading_zeros();
    // What is summoned was never staked, so it must not count as surviving.
    let is_staked = !matches!(troop.origin, Origin::Summoned { .. });
    let full_value = (TOP_VALUE * unit.worth().0 as u64 * u64::from(is_staked)).div_ceil(extremes.worth.0 as u64);
    let [goal_x, goal_y] = role.to.unwrap_or_default().map(|cells| cells.steps() as i32);
    let is_fighter = unit.scout.is_none_or(|pool| pool != Pool::Worker && !unit.weapons.is_empty());
    let is_structure = unit.is_structure() || role.base;
    let mut kind = Kind {
        radius,
        step,
        flying: unit.flying.into(),
        solid: (!unit.flying && !unit.strides).into(),
        advances: (troop.is_free() && mission == Mission::Battle).into(),
        neighbour_radius: radius + extremes.hasted(step) / 2 + closing,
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
        has_goal: role.to.is_some().into(),
        goal_x,
        goal_y,
        is_armed: (!unit.weapons.is_empty()).into(),
        worth: unit.whole_worth(),
        is_base: role.base.into(),
        is_cloaked: unit.cloaked.into(),
        is_frenzied: unit.traits.contains(&Mark::Frenzied).into(),
        is_healer: unit.traits.contains(&Mark::Healer).into(),
        detection: unit.detection.steps(),
        lifetime: if let Origin::Summoned { lifetime } = troop.origin { lifetime.ticks() } else { 0 },
        wave_period: role.waves.map_or(0, |waves| waves.every.ticks()),
        last_wave: role.waves.map_or(0, |waves| waves.last_tick(extremes.tick_limit)),
        burst_action: NO_ACTION,
        merge_action: NO_ACTION,
        stim_action: NO_ACTION,
        sight: unit.sight.steps(),
        is_structure: is_structure.into(),
        defends: u32::from(is_structure)
            * (u32::from(unit.hits(Plane::Ground)) | u32::from(unit.hits(Plane::Air)) << 1),
        pool: troop.pool().map_or(NO_POOL, |pool| pool as u32),
        duty: match role.order {
            Order::Guard if step > 0 => DUTY_GUARD,
            _ if !(troop.is_free() && is_fighter) => 0,
            _ if mission == Mission::Match => DUTY_ARMY,
            _ => DUTY_HUNT * u32::from(mission == Mission::Hunt),
        },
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
        is_suicide: weapon.suicide.into(),
        ..Timing::default()
    };
    for (entry, tick) in timing.hit_ticks.iter_mut().zip(weapon.hit_ticks()) {
        *entry = tick;
    }
    timing
}

pub(super) fn matchup(troop: &Troop, enemy: &UnitType) -> Matchup {
    let unit = &troop.unit;
    let mut matchup = match unit.weapon_for(enemy) {
        Some(index) => {
            let weapon = &unit.weapons[index];
            Matchup {
                weapon: index as u32,
                reach: reach(unit, weapon.range, enemy),
                acquire_bound: scan_bound(troop, weapon, weapon.acquire_range(), enemy),
                outranges: unit.outranges(enemy).into(),
                ..Matchup::default()
            }
        }
        None => {
            // An unarmed caster comes no nearer than its spells need.
            let spells =
                troop.abilities.iter().filter(|ability| ability.target == Target::Enemy && unit.weapons.is_empty());
            let stand_off = spells.map(|ability| ability.range).max().unwrap_or(Weapon::default().acquire_range());
            Matchup { weapon: NO_WEAPON, reach: reach(unit, stand_off, enemy), ..Matchup::default() }
        }
    };
    for (shot, weapon) in matchup.shots.iter_mut().zip(&unit.weapons) {
        let (reach, [shield_damage, health_damage]) = (reach(unit, weapon.range, enemy), weapon.hit_damage(enemy));
        *shot = Shot {
            reach,
            leash_bound: if weapon.can_hit(enemy) { bound(reach + weapon.range_slop.steps()) } else { 0 },
            near_bound: near_bound(unit, weapon.min_range, enemy),
            shield_damage: shield_damage.bits(),
            health_damage: health_damage.bits(),
            armor: weapon.armors_felt(enemy)[1].bits(),
        };
    }
    matchup
}

pub(super) fn scan_bound(troop: &Troop, weapon: &Weapon, radius: Fixed, other: &UnitType) -> u32 {
    bound(reach(&troop.unit, troop.scan_radius(weapon, radius), other))
}

/// The least squared distance that a minimum range allows.
fn near_bound(unit: &UnitType, min_range: Fixed, other: &UnitType) -> u32 {
    if min_range == Fixed::ZERO { 0 } else { reach(unit, min_range, other).pow(2) }
}

/// The distance between two units' centres when their edges are `gap` apart.
fn reach(unit: &UnitType, gap: Fixed, other: &UnitType) -> u32 {
    unit.radius.steps() + gap.steps() + other.radius.steps()
}

fn bound(reach: u32) -> u32 {
    reach * reach + 1
}

impl Kind {
    pub(crate) fn regenerates(&self) -> bool {
        self.health_regen | self.shield_regen | self.energy_regen != 0
    }
}

const _: () = assert!(*limits::SPEED.end() as u32 * STEPS_PER_CELL / TICKS_PER_SECOND == LONGEST_STEP);
