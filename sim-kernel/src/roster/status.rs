//! Effects that stay on a unit for a while.

use serde::Serialize;

use crate::Fixed;

/// A timed effect on a unit. A second of the same kind renews the first; different kinds add up.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Status {
    /// How long it lasts.
    pub duration: Fixed,
    /// The time between its pulses of damage or healing. The first comes at once.
    pub period: Fixed,
    /// Damage a pulse, which ignores armor.
    pub damage: Fixed,
    /// Health given a pulse.
    pub heal: Fixed,
    /// The factor on move speed; 0 roots.
    pub speed: Fixed,
    /// The factor on attacks a second.
    pub attack_rate: Fixed,
    /// Whether the unit can do nothing.
    pub stuns: bool,
    /// Whether it is also held in the air.
    pub lifts: bool,
    /// Whether it loses its cloak.
    pub reveals: bool,
    /// Whether the status ends when the unit starts an attack.
    pub ends_on_attack: bool,
    /// The attributes of units that do not get it.
    pub immune: Vec<String>,
    /// The upgrade without which it is not given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upgrade: Option<String>,
}

impl Default for Status {
    fn default() -> Self {
        Self {
            duration: Fixed::ONE,
            period: Fixed::ONE,
            damage: Fixed::ZERO,
            heal: Fixed::ZERO,
            speed: Fixed::ONE,
            attack_rate: Fixed::ONE,
            stuns: false,
            lifts: false,
            reveals: false,
            ends_on_attack: false,
            immune: Vec::new(),
            upgrade: None,
        }
    }
}
