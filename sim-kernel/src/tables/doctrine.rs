//! A playbook's scouting settings, as the passes read them.

use super::layout::*;
use crate::Fixed;
use crate::control::{Clause, Setting, Settings};
use crate::roster::Level;

pub(super) fn doctrine(settings: &Settings) -> Doctrine {
    // A weight that is not zero must not round to it.
    let in_heat = |amount: f64| (amount * f64::from(HEAT_UNIT)).ceil() as u32;
    let heat = |setting| in_heat(settings[setting].exact());
    let count = |setting| settings[setting].exact() as u32;
    let level = |setting| count(setting).min(Level::Severe as u32 + 1);
    let factors =
        [Fixed::ONE, settings[Setting::OwnFactor], settings[Setting::EmptyFactor], settings[Setting::OccupiedFactor]];
    let weights = |setting| factors.map(|factor| in_heat(settings[setting].exact() * factor.exact()));
    let mut bars = [[u32::MAX; 4]; 4];
    for clause in Clause::ALL {
        bars[clause.category as usize][clause.towns as usize] = level(clause.setting);
    }
    Doctrine {
        weights: [
            weights(Setting::StartWeight),
            weights(Setting::ExpansionWeight),
            weights(Setting::OtherWeight),
            [0; 4],
        ],
        travel_cost: heat(Setting::TravelCost),
        pool_sizes: [Setting::Workers, Setting::Fighters, Setting::AirScouts].map(count),
        pool_ticks: [Setting::WorkersAfter, Setting::FightersAfter, Setting::AirScoutsAfter]
            .map(|setting| settings[setting].ticks()),
        high_ratio: settings[Setting::HighRatio].bits(),
        hazard_losses: [Setting::GroundLosses, Setting::AirLosses].map(count),
        cloak_fails_at: level(Setting::CloakFailsAt),
        sacrifice_heat: if settings[Setting::SacrificeHeat] == crate::control::NEVER {
            u32::MAX
        } else {
            heat(Setting::SacrificeHeat)
        },
        bars,
    }
}
