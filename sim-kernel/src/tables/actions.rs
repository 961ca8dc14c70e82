//! The tables of all that goes beyond a plain hit: splash, bounces, summons, abilities and statuses.

use indexmap::IndexSet;
use strum::VariantArray;

use super::layout::*;
use crate::input::{InputError, Result};
use crate::roster::{Ability, Area, Centre, Mark, Plane, Shape, Status, UnitType, Weapon};
use crate::scenario::{Muster, Origin, Troop};
use crate::{Fixed, limits};

/// The actions of one arena, as they are added.
pub(super) struct Actions<'a> {
    /// Every troop, in the order of the arena's kinds.
    victims: Vec<&'a Troop>,
    pub actions: Vec<Action>,
    pub effects: Vec<Effect>,
    pub statuses: IndexSet<StatusRule>,
    /// The names under which abilities claim their targets.
    claims: IndexSet<&'a str>,
}

/// A status as the passes see it.
fn status_rule(status: &Status) -> StatusRule {
    let flag = |is_set: bool, flag: u32| u32::from(is_set) * flag;
    StatusRule {
        duration: status.duration.ticks(),
        period: status.period.ticks(),
        damage: status.damage.bits(),
        heal: status.heal.bits(),
        speed: status.speed.bits(),
        pace: Fixed::nearest(1.0 / status.attack_rate.exact()).bits(),
        flags: flag(status.stuns, STUNNED) | flag(status.lifts, STUNNED | LIFTED) | flag(status.reveals, REVEALED),
        ends_on_attack: status.ends_on_attack.into(),
    }
}

/// What keeps a newly merged unit helpless.
fn birth_status(troop: &Troop) -> Option<Status> {
    let Origin::Merged { time } = troop.origin else { return None };
    Some(Status { duration: time, stuns: true, ..Status::default() })
}

fn all_statuses(musters: &[Muster; 2]) -> IndexSet<StatusRule> {
    let troops = || musters.iter().flat_map(|muster| &muster.troops);
    let given = troops().flat_map(Troop::statuses).map(status_rule);
    given.chain(troops().filter_map(birth_status).map(|status| status_rule(&status))).collect()
}

/// Refuses more statuses than a unit's marks have bits for.
pub(crate) fn check_statuses(musters: &[Muster; 2]) -> Result<()> {
    if all_statuses(musters).len() > limits::STATUSES {
        let message = format!("these armies give over {} different statuses, which is the limit", limits::STATUSES);
        return Err(InputError::new(message).help("use fewer types of unit"));
    }
    Ok(())
}

impl<'a> Actions<'a> {
    pub fn new(musters: &'a [Muster; 2]) -> Self {
        let victims = musters.iter().flat_map(|muster| &muster.troops).collect();
        Self {
            victims,
            actions: Vec::new(),
            effects: Vec::new(),
            statuses: all_statuses(musters),
            claims: IndexSet::new(),
        }
    }

    /// Adds one troop's actions, and notes them in its kind. `troops` are those of its side.
    pub fn add(&mut self, troop: &'a Troop, troops: &[Troop], kind: &mut Kind) {
        let offspring = troop.offspring.map(|index| &troops[index].unit);
        for (weapon, timing) in troop.unit.weapons.iter().zip(&mut kind.weapons) {
            timing.action = self.add_weapon(weapon, offspring);
            if weapon.death_burst {
                kind.burst_action = timing.action;
            }
        }
        if troop.unit.merge.is_some() {
            kind.merge_action = self.push(Action { shape: SHAPE_SUMMON, ..Action::default() }, |_| no_effect());
        }
        kind.birth_status = self.status_index(birth_status(troop).as_ref());
        (kind.first_ability, kind.abilities) = (self.actions.len() as u32, troop.abilities.len() as u32);
        for ability in &troop.abilities {
            let action = self.add_ability(ability);
            if ability.is_stim() && kind.stim_action == NO_ACTION {
                kind.stim_action = action;
                kind.stim_price =
                    Fixed::nearest(ability.health.exact() * energy_per_health(troops)).within(limits::POOL).bits();
            }
        }
    }

    fn add_weapon(&mut self, weapon: &Weapon, offspring: Option<&UnitType>) -> u32 {
        let action = match (&weapon.splash, &weapon.bounce, offspring.filter(|_| weapon.summon.is_some())) {
            (Some(area), ..) => covering(area),
            (_, Some(bounce), _) => Action {
                shape: SHAPE_CHAIN,
                ring_count: bounce.damage.len() as u32,
                extent: bounce.radius.steps(),
                ..Action::default()
            },
            (.., Some(child)) => Action { shape: SHAPE_SUMMON, extent: child.radius.steps(), ..Action::default() },
            _ if weapon.status.is_some() => Action::default(),
            _ => return NO_ACTION,
        };
        let status = self.status_index(weapon.status.as_ref());
        self.push(Action { is_weapon: 1, ..action }, |victim| {
            let (raws, is_reached) = match (&weapon.splash, &weapon.bounce) {
                (Some(area), _) => {
                    (ring_damage(area, weapon.raw_damage(victim)), reaches(area, &weapon.targets, victim))
                }
                (_, Some(bounce)) => (bounce.damage.clone(), weapon.can_hit(victim)),
                _ => (Vec::new(), false),
            };
            let through = raws.into_iter().map(|raw| weapon.through_armor(raw, victim));
            effect(is_reached, through, weapon.armors_felt(victim)[1], given(status, weapon.status.as_ref(), victim))
        })
    }

    fn add_ability(&mut self, ability: &'a Ability) -> u32 {
        let (weapon, status) = (ability.as_weapon(), self.status_index(ability.status.as_ref()));
        let amount = |amount| ability.per_landing(amount).bits();
        let action = Action {
            is_friendly: (!ability.is_hostile()).into(),
            target_rule: ability.target as u32,
            claim: self.claims.insert_full(ability.claim()).0 as u32,
            status_bit: u32::from(ability.skips_bearers()) << status,
            energy_cost: ability.energy.bits(),
            health_cost: ability.health.bits(),
            upkeep: amount(ability.upkeep),
            is_healing: ability.heals().into(),
            cooldown: ability.cooldown.ticks(),
            range: ability.range.steps(),
            min_range: ability.min_range.steps(),
            cast_ticks: ability.cast_ticks(),
            channel_ticks: if ability.channel > Fixed::ZERO { ability.channel.ticks().max(1) } else { 0 },
            is_interruptible: ability.interruptible.into(),
            missile_step: weapon.missile_step(),
            pulses: ability.pulses,
            period: ability.period.ticks(),
            heal: amount(ability.heal),
            drain_shields: amount(ability.drain_shields),
            drain_energy: amount(ability.drain_energy),
            damage_per_energy: ability.damage_per_energy.bits(),
            ..ability.area.as_ref().map(covering).unwrap_or_default()
        };
        self.push(action, |victim| {
            let raw = weapon.raw_damage(victim);
            let raws = ability.area.as_ref().map_or_else(|| vec![raw], |area| ring_damage(area, raw));
            let through = |raw| weapon.through_armor(raw, victim).map(|damage| ability.per_landing(damage));
            let is_reached = ability.area.as_ref().is_some_and(|area| reaches(area, Plane::VARIANTS, victim));
            let damage = raws.into_iter().filter(|_| raw > Fixed::ZERO).map(through);
            effect(
                is_reached,
                damage,
                ability.per_landing(weapon.armors_felt(victim)[1]),
                given(status, ability.status.as_ref(), victim),
            )
        })
    }

    fn push(&mut self, action: Action, effect_on: impl Fn(&UnitType) -> Effect) -> u32 {
        self.actions.push(Action { first_effect: self.effects.len() as u32, ..action });
        self.effects.extend(self.victims.iter().map(|victim| effect_on(&victim.unit)));
        self.actions.len() as u32 - 1
    }

    fn status_index(&self, status: Option<&Status>) -> u32 {
        status
            .and_then(|status| self.statuses.get_index_of(&status_rule(status)))
            .map_or(NO_STATUS, |index| index as u32)
    }
}

/// What this side's best healer spends on a point of health.
fn energy_per_health(troops: &[Troop]) -> f64 {
    let heals = troops.iter().flat_map(|troop| &troop.abilities).filter(|ability| ability.heal > Fixed::ZERO);
    let price = |ability: &Ability| {
        if ability.channel > Fixed::ZERO { ability.upkeep } else { ability.energy }.exact() / ability.heal.exact()
    };
    heals.map(price).reduce(f64::min).unwrap_or(0.0)
}

/// An action that has only an area's geometry.
fn covering(area: &Area) -> Action {
    let is_stretched = matches!(area.shape, Shape::Line | Shape::Cross);
    let [start, end] = area
        .span
        .map(|cells| if is_stretched { (cells.exact() * f64::from(crate::STEPS_PER_CELL)).round() as i32 } else { 0 });
    let (sine, cosine) = (area.arc.exact() / 2.0).to_radians().sin_cos();
    let mut action = Action {
        shape: SHAPE_CIRCLE + area.shape as u32,
        is_around_caster: (area.centre == Centre::Caster).into(),
        friendly_fire: area.friendly_fire.into(),
        ring_count: area.rings.len() as u32,
        span_start: start,
        span_end: end,
        sine: (sine * f64::from(DIRECTION_LENGTH)).round() as i32,
        cosine: (cosine * f64::from(DIRECTION_LENGTH)).round() as i32,
        ..Action::default()
    };
    for (ring, [radius, _]) in action.rings.iter_mut().zip(&area.rings) {
        *ring = radius.steps();
        action.extent = *ring + start.unsigned_abs().max(end.unsigned_abs());
    }
    action
}

fn ring_damage(area: &Area, raw: Fixed) -> Vec<Fixed> {
    area.rings.iter().map(|[_, share]| Fixed::nearest(raw.exact() * share.decimal())).collect()
}

fn reaches(area: &Area, usual_planes: &[Plane], victim: &UnitType) -> bool {
    area.planes.as_deref().unwrap_or(usual_planes).iter().any(|&plane| victim.is_on(plane))
        && !victim.has_any(&area.spares)
}

/// The index of a status, unless the victim shrugs it off.
fn given(index: u32, status: Option<&Status>, victim: &UnitType) -> u32 {
    let is_immune = |status: &Status| {
        victim.has_any(&status.immune) || ((status.stuns || status.lifts) && victim.traits.contains(&Mark::Frenzied))
    };
    if status.is_some_and(is_immune) { NO_STATUS } else { index }
}

fn no_effect() -> Effect {
    Effect { status: NO_STATUS, ..Effect::default() }
}

fn effect(is_reached: bool, damage: impl Iterator<Item = [Fixed; 2]>, armor: Fixed, status: u32) -> Effect {
    let mut effect = Effect { is_reached: is_reached.into(), armor: armor.bits(), status, ..Effect::default() };
    for (ring, [on_shields, on_health]) in damage.enumerate() {
        (effect.shield_damage[ring], effect.health_damage[ring]) = (on_shields.bits(), on_health.bits());
    }
    effect
}
