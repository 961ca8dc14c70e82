use indexmap::IndexMap;
use serde::Serialize;

use super::{Area, Plane, Status, UnitType};
use crate::{Fixed, TICKS_PER_SECOND};

/// The least that a hit does, whatever the armor.
pub const MINIMUM_DAMAGE: Fixed = Fixed(Fixed::ONE.0 / 2);

/// A weapon's damage against one attribute, in place of its usual damage and bonuses.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Versus {
    /// The damage of one hit.
    pub damage: Fixed,
    /// Whether the target's armor is taken off.
    pub armor_applies: bool,
}

/// A hit that leaps on, each time to the closest enemy that it has not hit yet.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Bounce {
    /// The damage of each leap.
    pub damage: Vec<Fixed>,
    /// How far it leaps, edge to edge.
    pub radius: Fixed,
}

/// A unit that each hit leaves beside its target.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summon {
    /// Its type.
    pub unit: String,
    /// How long it lives.
    pub lifetime: Fixed,
}

/// One weapon. Times are in game seconds and lengths in cells, edge to edge.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Weapon {
    /// What a playbook calls it.
    pub name: String,
    /// Its name in the game's catalog, for exports, if that is not `name`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game_id: Option<String>,
    /// The planes that it can hit.
    pub targets: Vec<Plane>,
    /// The damage of one hit.
    pub damage: Fixed,
    /// Whether the target's armor is taken off.
    pub armor_applies: bool,
    /// Hits in one attack.
    pub attacks: u32,
    /// When each hit follows the damage point; empty for all at once.
    pub hit_times: Vec<Fixed>,
    /// How far it shoots.
    pub range: Fixed,
    /// How near a target may be.
    pub min_range: Fixed,
    /// How far past its range a target may move without cancelling an attack.
    pub range_slop: Fixed,
    /// How far it looks for targets on its own, if that is more than its range.
    pub min_scan_range: Fixed,
    /// The time from one attack's start to the next.
    pub cooldown: Fixed,
    /// The wind-up before the first hit.
    pub damage_point: Fixed,
    /// The least and the most that chance adds to a cooldown.
    pub random_delay: [Fixed; 2],
    /// Cells a second; 0 for a weapon that hits at once.
    pub missile_speed: Fixed,
    /// Whether the unit dies in its attack.
    pub suicide: bool,
    /// Whether its splash also goes off when the unit is killed.
    pub death_burst: bool,
    /// Extra damage a hit, by the target's attribute.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub bonus: IndexMap<String, Fixed>,
    /// Other damage altogether, by the target's attribute.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub versus: IndexMap<String, Versus>,
    /// Where each hit also falls on others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub splash: Option<Area>,
    /// How each hit leaps on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounce: Option<Bounce>,
    /// What each hit summons.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summon: Option<Summon>,
    /// What each hit leaves on its victims.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
}

impl Default for Weapon {
    /// StarCraft II's own defaults.
    fn default() -> Self {
        Self {
            name: String::new(),
            game_id: None,
            targets: vec![Plane::Ground],
            damage: Fixed::ZERO,
            armor_applies: true,
            attacks: 1,
            hit_times: Vec::new(),
            range: Fixed::ZERO,
            range_slop: Fixed::ONE,
            min_scan_range: Fixed::whole(5),
            cooldown: Fixed::ONE,
            damage_point: Fixed::nearest(0.167),
            random_delay: [-0.0625, 0.125].map(Fixed::nearest),
            missile_speed: Fixed::ZERO,
            min_range: Fixed::ZERO,
            suicide: false,
            death_burst: false,
            bonus: IndexMap::new(),
            versus: IndexMap::new(),
            splash: None,
            bounce: None,
            summon: None,
            status: None,
        }
    }
}

impl Weapon {
    /// Whether `target` is on a plane that it can hit.
    pub fn can_hit(&self, target: &UnitType) -> bool {
        self.targets.iter().any(|&plane| target.is_on(plane))
    }

    /// How far it looks for targets on its own.
    pub fn acquire_range(&self) -> Fixed {
        self.min_scan_range.max(self.range)
    }

    /// One whole attack, before armor and bonuses.
    pub fn attack_damage(&self) -> Fixed {
        self.damage * self.attacks
    }

    /// The damage of one hit on `target` before armor. Of several bonuses that apply, the largest counts.
    pub fn raw_damage(&self, target: &UnitType) -> Fixed {
        let bonuses = target.attributes.iter().filter_map(|attribute| self.bonus.get(attribute));
        self.versus(target)
            .map_or_else(|| self.damage + bonuses.max().copied().unwrap_or_default(), |versus| versus.damage)
    }

    /// The part of `target`'s shield armor, and of its armor, that counts against this weapon.
    pub fn armors_felt(&self, target: &UnitType) -> [Fixed; 2] {
        let applies = self.versus(target).map_or(self.armor_applies, |versus| versus.armor_applies);
        if applies { [target.shield_armor, target.armor] } else { [Fixed::ZERO; 2] }
    }

    /// What is left of `raw` damage on `target`'s shields, and on its health.
    pub fn through_armor(&self, raw: Fixed, target: &UnitType) -> [Fixed; 2] {
        self.armors_felt(target).map(|armor| (raw - armor).max(MINIMUM_DAMAGE))
    }

    /// One hit on `target`'s shields, and one on its health.
    pub fn hit_damage(&self, target: &UnitType) -> [Fixed; 2] {
        self.through_armor(self.raw_damage(target), target)
    }

    fn versus(&self, target: &UnitType) -> Option<&Versus> {
        self.versus.iter().find(|(attribute, _)| target.attributes.contains(attribute)).map(|(_, versus)| versus)
    }

    /// The most ticks that its missile flies; 0 for an instant weapon.
    pub(crate) fn longest_flight(&self) -> u32 {
        (self.range.steps() + self.range_slop.steps()).checked_div(self.missile_step()).map_or(0, |ticks| ticks + 1)
    }

    /// The cooldown with the least random delay, in ticks.
    pub(crate) fn shortest_cooldown(&self) -> Fixed {
        ((self.cooldown + self.random_delay[0]) * TICKS_PER_SECOND).max(Fixed::ZERO)
    }

    /// The steps that its missile flies in a tick; 0 for an instant weapon.
    pub fn missile_step(&self) -> u32 {
        self.missile_speed.per_tick().steps()
    }

    /// The ticks from an attack's start to each of its hits. No two hits share a tick.
    pub fn hit_ticks(&self) -> impl Iterator<Item = u32> {
        (0..self.attacks as usize).scan(0, |previous, hit| {
            let time = self.damage_point + self.hit_times.get(hit).copied().unwrap_or_default();
            *previous = time.ticks().max(*previous + 1);
            Some(*previous)
        })
    }
}
