//! Small changes to a scenario, which a playbook worth having does not mind.

use std::sync::Arc;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::Scenario;
use crate::limits::{self, Bounds};
use crate::roster::UnitType;
use crate::{Fixed, Seed};

/// A way in which the real game, or its next patch, may differ from the simulation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, VariantArray, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Twist {
    /// Each type's health, shields, speed and damage are off by up to a tenth.
    #[strum(to_string = "unit stats")]
    Stats,
    /// All bodies are a fifth smaller or larger.
    #[strum(to_string = "crowding")]
    Crowding,
    /// Scans come twice or half as often.
    #[strum(to_string = "scan period")]
    ScanPeriod,
}

impl Twist {
    /// The different scenarios that it makes of one.
    pub fn versions(self) -> u64 {
        if self == Self::Stats { 4 } else { 2 }
    }
}

fn scale(figure: &mut Fixed, percent: i64, bounds: Bounds) {
    *figure = Fixed(figure.0 * percent / 100).within(bounds);
}

impl Scenario {
    /// One version of a twist.
    #[must_use]
    pub fn twisted(&self, twist: Twist, version: u64, seed: Seed) -> Self {
        let mut twisted = self.clone();
        let (mut rng, is_up) = (seed.rng(version), version % 2 == 1);
        let units = Arc::make_mut(&mut twisted.roster).units.values_mut();
        match twist {
            Twist::Stats => units.for_each(|UnitType { health, shields, speed, weapons, .. }| {
                let damages = weapons.iter_mut().map(|weapon| (&mut weapon.damage, limits::DAMAGE));
                let of_body = [(health, limits::HEALTH), (shields, limits::POOL), (speed, limits::SPEED)];
                for (figure, bounds) in of_body.into_iter().chain(damages) {
                    scale(figure, rng.random_range(90..=110), bounds);
                }
            }),
            Twist::Crowding => {
                units.for_each(|unit| scale(&mut unit.radius, if is_up { 120 } else { 80 }, limits::RADIUS))
            }
            Twist::ScanPeriod if is_up => twisted.scan_period = (2 * self.scan_period).min(*limits::SCAN_PERIOD.end()),
            Twist::ScanPeriod => twisted.scan_period = self.scan_period.div_ceil(2),
        }
        twisted
    }
}
