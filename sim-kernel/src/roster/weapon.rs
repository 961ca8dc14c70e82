use indexmap::IndexMap;
use serde::Serialize;

use super::{Plane, UnitType};
use crate::{Fixed, TICKS_PER_SECOND};

/// The least that a hit does, whatever the armor.
pub const MINIMUM_DAMAGE: Fixed = Fixed(Fixed::ONE.0 / 2);

/// One weapon. Times are in game seconds and lengths in cells, edge to edge.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Weapon {
    /// What a playbook calls it.
    pub name: String,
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
    /// Extra damage a hit, by the target's attribute.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub bonus: IndexMap<String, Fixed>,
}

impl Default for Weapon {
    /// StarCraft II's own defaults.
    fn default() -> Self {
        Self {
            name: String::new(),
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
            bonus: IndexMap::new(),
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

    /// The part of `armor` that counts against this weapon.
    pub fn armor_felt(&self, armor: Fixed) -> Fixed {
        if self.armor_applies { armor } else { Fixed::ZERO }
    }

    /// One hit on `target` through `armor`. Of several bonuses that apply, the largest counts.
    pub fn hit_damage(&self, target: &UnitType, armor: Fixed) -> Fixed {
        let bonuses = target.attributes.iter().filter_map(|attribute| self.bonus.get(attribute));
        let bonus = bonuses.max().copied().unwrap_or_default();
        (self.damage + bonus - self.armor_felt(armor)).max(MINIMUM_DAMAGE)
    }

    /// The cooldown with the least random delay, in ticks.
    pub(crate) fn shortest_cooldown(&self) -> Fixed {
        ((self.cooldown + self.random_delay[0]) * TICKS_PER_SECOND).max(Fixed::ZERO)
    }

    /// The steps that its missile flies in a tick; 0 for an instant weapon.
    pub(crate) fn missile_step(&self) -> u32 {
        self.missile_speed.per_tick().steps()
    }

    /// The ticks from an attack's start to each of its hits. No two hits share a tick.
    pub(crate) fn hit_ticks(&self) -> impl Iterator<Item = u32> {
        (0..self.attacks as usize).scan(0, |previous, hit| {
            let time = self.damage_point + self.hit_times.get(hit).copied().unwrap_or_default();
            *previous = time.ticks().max(*previous + 1);
            Some(*previous)
        })
    }
}
