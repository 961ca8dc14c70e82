use serde::Serialize;
use strum::{Display, VariantArray};

use super::{Ability, Cost, Economy, Weapon};
use crate::input::{InputError, Result};
use crate::{Fixed, limits, names};

/// Where a unit can be hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Plane {
    /// By weapons that attack ground.
    Ground,
    /// By weapons that attack air.
    Air,
}

/// A trait that the roster states, beside those that follow from a unit's weapons and abilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray, Serialize)]
#[strum(serialize_all = "title_case")]
pub enum Mark {
    /// Dies in its own attack.
    Suicidal,
    /// Damages an area.
    #[strum(to_string = "Does AOE")]
    #[serde(rename = "Does AOE")]
    DoesAoe,
    /// Reveals cloaked units.
    Detector,
    /// Heals others.
    Healer,
    /// Counts as a threat to every unit, armed or not.
    #[serde(rename = "Always Threatens")]
    AlwaysThreatens,
    /// Cannot be slowed or stunned by a status.
    Frenzied,
}

/// The scouts that a unit can be one of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray, Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Pool {
    /// Workers.
    Worker,
    /// Fast fighters.
    Fighter,
    /// Air scouts.
    Air,
}

/// A unit's pool of energy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Energy {
    /// What a new unit has.
    pub start: Fixed,
    /// The most that it holds.
    pub max: Fixed,
    /// What it gains a second.
    pub regen: Fixed,
}

/// What two units can become.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Merge {
    /// The new unit's type.
    pub unit: String,
    /// How long it is helpless at first.
    pub time: Fixed,
}

/// One type of unit. Times are in game seconds and lengths in cells.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct UnitType {
    /// Its key in the roster.
    #[serde(skip)]
    pub name: String,
    /// Its name in the game, for exports.
    pub game_id: String,
    /// Full health.
    pub health: Fixed,
    /// Full shields.
    pub shields: Fixed,
    /// Taken off each hit on health.
    pub armor: Fixed,
    /// Taken off each hit on shields.
    pub shield_armor: Fixed,
    /// Health regained a second.
    pub health_regen: Fixed,
    /// How long after a hit health starts to return.
    pub health_regen_delay: Fixed,
    /// Shields regained a second.
    pub shield_regen: Fixed,
    /// How long after a hit shields start to return.
    pub shield_regen_delay: Fixed,
    /// Cells a second.
    pub speed: Fixed,
    /// The radius of its body.
    pub radius: Fixed,
    /// How far it sees under fog.
    pub sight: Fixed,
    /// Whether it moves over other units and over walls.
    pub flying: bool,
    /// Whether it moves over other units, though it walks.
    pub strides: bool,
    /// Whether it can be targeted only while it is detected.
    pub cloaked: bool,
    /// How far it detects cloaked units; 0 for not at all.
    pub detection: Fixed,
    /// Where it can be hit, if not only on the plane in which it moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub planes: Option<Vec<Plane>>,
    /// Such as Light or Armored.
    pub attributes: Vec<String>,
    /// Traits that its other fields do not imply.
    pub traits: Vec<Mark>,
    /// How much the game's own AI prefers it as a target.
    pub attack_priority: Fixed,
    /// Its worth in the margin, if not its cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Fixed>,
    /// The scouts that it can be one of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scout: Option<Pool>,
    /// The keys of the structures of which any gives a side the tech for it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tech: Vec<String>,
    /// What the simulation simplifies or leaves out.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// The keys of its abilities, in order of preference.
    pub abilities: Vec<String>,
    /// What two of it can become.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub merge: Option<Merge>,
    /// Its price.
    pub cost: Cost,
    /// Its part in a match.
    #[serde(flatten)]
    pub economy: Economy,
    /// Its energy.
    pub energy: Energy,
    /// Its weapons, in order of preference. They share one cooldown.
    pub weapons: Vec<Weapon>,
}

impl UnitType {
    /// A unit that has nothing but a name and the usual priority and sight.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            game_id: name.to_owned(),
            attack_priority: Fixed::whole(20),
            sight: Fixed::whole(9),
            ..Self::default()
        }
    }

    /// Gives it the traits that follow from these abilities.
    pub fn mark_by(&mut self, abilities: &[Ability]) {
        self.traits.extend(abilities.iter().any(Ability::heals).then_some(Mark::Healer));
        self.traits.extend(abilities.iter().any(|ability| ability.area.is_some()).then_some(Mark::DoesAoe));
    }

    /// Whether it has any of these attributes.
    pub fn has_any(&self, attributes: &[String]) -> bool {
        attributes.iter().any(|attribute| self.attributes.contains(attribute))
    }

    /// Whether it is a building, which a side remembers by its place.
    pub fn is_structure(&self) -> bool {
        self.attributes.iter().any(|attribute| names::same(attribute, "Structure"))
    }

    /// Whether any of its weapons attacks a plane.
    pub fn hits(&self, plane: Plane) -> bool {
        self.weapons.iter().any(|weapon| weapon.targets.contains(&plane))
    }

    /// The keys of the types that it summons or merges into.
    pub(crate) fn offspring(&self) -> impl Iterator<Item = &str> {
        let summoned = self.weapons.iter().flat_map(|weapon| &weapon.summon).map(|summon| summon.unit.as_str());
        summoned.chain(self.merge.as_ref().map(|merge| merge.unit.as_str()))
    }

    pub(crate) fn check_missiles(&self) -> Result<()> {
        if self.missiles_in_flight() > limits::MISSILES {
            let message = format!(
                "one {} could have over {} missiles in flight, which is the limit",
                self.name,
                limits::MISSILES
            );
            return Err(InputError::new(message).help("raise its weapon's `missile_speed` or `cooldown`"));
        }
        Ok(())
    }

    /// Full health plus full shields.
    pub fn vitality(&self) -> Fixed {
        self.health + self.shields
    }

    /// Both resources together.
    pub fn total_cost(&self) -> Fixed {
        self.cost.minerals + self.cost.gas
    }

    /// Its worth in the margin, which is always positive.
    pub fn worth(&self) -> Fixed {
        self.value.unwrap_or(self.total_cost().max(Fixed::ONE))
    }

    /// Its worth, rounded up.
    pub(crate) fn whole_worth(&self) -> u32 {
        self.worth().exact().ceil() as u32
    }

    /// Whether it can be hit on `plane`.
    pub fn is_on(&self, plane: Plane) -> bool {
        match &self.planes {
            Some(planes) => planes.contains(&plane),
            None => self.flying == (plane == Plane::Air),
        }
    }

    /// The index of the first weapon that can hit `target`.
    pub fn weapon_for(&self, target: &Self) -> Option<usize> {
        self.weapons.iter().position(|weapon| weapon.can_hit(target))
    }

    /// Whether `enemy` can hit it, but only from less far than it can hit `enemy`.
    pub fn outranges(&self, enemy: &Self) -> bool {
        let range = |one: &Self, other| one.weapon_for(other).map(|index| one.weapons[index].range);
        range(enemy, self).is_some_and(|answer| Some(answer) < range(self, enemy))
    }

    /// The profiles that it can have. An unarmed unit keeps one, which finds no candidates.
    pub(crate) fn profile_slots(&self) -> usize {
        self.weapons.len().max(1)
    }

    /// The most missiles that it can have in flight.
    pub(crate) fn missiles_in_flight(&self) -> usize {
        let launchers = || self.weapons.iter().filter(|weapon| weapon.missile_step() > 0);
        let Some(flight) = launchers().map(Weapon::longest_flight).max() else { return 0 };
        let last_hit = launchers().flat_map(Weapon::hit_ticks).max().unwrap_or(0);
        let hits = launchers().map(|weapon| weapon.attacks).max().unwrap_or(0);
        let period = launchers().map(|weapon| weapon.shortest_cooldown().exact() as u32).min().unwrap_or(0);
        let attacks = (flight + last_hit) / period.max(1) + 1;
        // It launches at most one a tick.
        flight.min(attacks * hits) as usize
    }
}
