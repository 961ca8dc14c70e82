//! Abilities: a target rule, a shape and effects.

use indexmap::IndexMap;
use serde::Serialize;
use strum::{Display, VariantArray};

use super::{Area, Plane, Status, Weapon};
use crate::Fixed;
use crate::control::{Allegiance, Profile, Validator};

/// Whom an ability is cast on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, VariantArray, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Target {
    /// An enemy that its profile picks.
    #[default]
    Enemy,
    /// Another unit of its own side that its profile picks.
    Ally,
    /// The caster, once its attack's target is within the ability's ranges.
    #[strum(to_string = "self")]
    #[serde(rename = "self")]
    Caster,
}

/// One ability. Times are in game seconds and lengths in cells, edge to edge.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Ability {
    /// Its key in the roster, and its slot in a playbook.
    #[serde(skip)]
    pub name: String,
    /// Its name in the game, for exports.
    pub game_id: String,
    /// Whom it is cast on.
    pub target: Target,
    /// What a unit must pass to be a legal target.
    pub only: Vec<Validator>,
    /// The upgrade without which a unit lacks it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upgrade: Option<String>,
    /// The energy that a cast costs.
    pub energy: Fixed,
    /// The health that a cast costs. A self-cast that costs health follows the playbook's stim skill.
    pub health: Fixed,
    /// The time from one cast to the next.
    pub cooldown: Fixed,
    /// How far it reaches.
    pub range: Fixed,
    /// How near a target may be.
    pub min_range: Fixed,
    /// How far it looks for targets on its own, if that is more than its range.
    pub min_scan_range: Fixed,
    /// The wind-up.
    pub cast_time: Fixed,
    /// Whether damage to the caster ends the cast.
    pub interruptible: bool,
    /// Cells a second; 0 for a spell that lands at once.
    pub missile_speed: Fixed,
    /// How long the caster keeps it up, if at all. A channel's damage, healing and drains are rates a second.
    pub channel: Fixed,
    /// The energy that a channel costs a second.
    pub upkeep: Fixed,
    /// The times that its area takes effect.
    pub pulses: u32,
    /// The time between them.
    pub period: Fixed,
    /// Damage done.
    pub damage: Fixed,
    /// Whether armor is taken off that.
    pub armor_applies: bool,
    /// Health given.
    pub heal: Fixed,
    /// Shields taken, which never spills into health.
    pub drain_shields: Fixed,
    /// Energy taken.
    pub drain_energy: Fixed,
    /// Damage for each point of energy taken.
    pub damage_per_energy: Fixed,
    /// Extra damage by the target's attribute.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub bonus: IndexMap<String, Fixed>,
    /// Where its effects fall, if not on the target alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub area: Option<Area>,
    /// What it leaves on those that it reaches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    /// How it picks its target when the playbook does not say.
    pub profile: Profile,
}

impl Ability {
    /// Whose units it is cast on.
    pub fn allegiance(&self) -> Allegiance {
        if self.target == Target::Enemy { Allegiance::Enemy } else { Allegiance::Allied }
    }

    /// Whether it gives health, at once or over time.
    pub fn heals(&self) -> bool {
        self.heal > Fixed::ZERO || self.status.as_ref().is_some_and(|status| status.heal > Fixed::ZERO)
    }

    /// Whether its area is meant for enemies. A self-cast's is if it does any harm.
    pub(crate) fn is_hostile(&self) -> bool {
        let hinders = |status: &Status| {
            status.damage > Fixed::ZERO
                || status.speed.min(status.attack_rate) < Fixed::ONE
                || status.stuns
                || status.lifts
                || status.reveals
        };
        let harms = self.damage + self.drain_shields + self.drain_energy > Fixed::ZERO
            || self.status.as_ref().is_some_and(hinders);
        self.target == Target::Enemy || (self.target == Target::Caster && harms)
    }

    /// Whether the stim skill governs it.
    pub fn is_stim(&self) -> bool {
        self.target == Target::Caster && self.health > Fixed::ZERO
    }

    /// Whether a unit that bears its status is no target. One that also acts at once is still of use there.
    pub fn skips_bearers(&self) -> bool {
        let acts_at_once = self.damage.max(self.heal).max(self.drain_shields).max(self.drain_energy) > Fixed::ZERO;
        self.status.is_some() && (!acts_at_once || self.target == Target::Caster)
    }

    /// Abilities with the same claim are never aimed at one unit together. A unit has one healer at a time, whatever
    /// each one's ability is called.
    pub fn claim(&self) -> &str {
        if self.channel > Fixed::ZERO && self.heals() { "" } else { &self.name }
    }

    /// The ticks of its wind-up.
    pub fn cast_ticks(&self) -> u32 {
        self.cast_time.ticks().max(1)
    }

    /// An amount for one landing: the whole, or a tick's share of a channel's rate.
    pub(crate) fn per_landing(&self, amount: Fixed) -> Fixed {
        if self.channel > Fixed::ZERO { amount.per_tick() } else { amount }
    }

    /// The weapon that has its reach and does its damage, since both follow a weapon's rules.
    pub fn as_weapon(&self) -> Weapon {
        Weapon {
            targets: Plane::VARIANTS.to_vec(),
            damage: self.damage,
            bonus: self.bonus.clone(),
            armor_applies: self.armor_applies,
            range: self.range,
            min_range: self.min_range,
            min_scan_range: self.min_scan_range,
            missile_speed: self.missile_speed,
            ..Weapon::default()
        }
    }
}
