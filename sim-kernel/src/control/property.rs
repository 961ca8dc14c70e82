//! What validators can ask about a unit.

use strum::{Display, VariantArray};

use crate::Fixed;
use crate::roster::{Mark, Plane, UnitType, Weapon};

/// A number that a unit has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
#[expect(missing_docs, reason = "each name is the phrase that docs/profiles.md defines")]
pub enum Property {
    CurrentHealth,
    CurrentShields,
    CurrentEnergy,
    MaxHealth,
    MaxShields,
    MaxEnergy,
    Cost,
    MoveSpeed,
    Armor,
    Damage,
    Range,
    CurrentVitality,
    ExpectedVitality,
    AttackPriority,
    Distance,
    Crowd,
    DamagePerSecond,
    DamageFromCaster,
}

impl Property {
    /// Whether the original Control System has it.
    pub fn is_classic(self) -> bool {
        self as u8 <= Self::Range as u8
    }

    /// Whether it is the level of a pool, and so has a percentage.
    pub fn has_percent(self) -> bool {
        matches!(self, Self::CurrentHealth | Self::CurrentShields | Self::CurrentEnergy | Self::CurrentVitality)
    }

    /// The most that it can be for `unit`, if it follows a pool.
    pub fn full(self, unit: &UnitType) -> Option<Fixed> {
        match self {
            Self::CurrentHealth => Some(unit.health),
            Self::CurrentShields => Some(unit.shields),
            Self::CurrentEnergy => Some(unit.energy.max),
            Self::CurrentVitality | Self::ExpectedVitality => Some(unit.vitality()),
            _ => None,
        }
    }
}

/// Something that a unit is or does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
#[expect(missing_docs, reason = "each name is the phrase that docs/profiles.md defines")]
pub enum Trait {
    Flying,
    Ground,
    AttacksGround,
    AttacksAir,
    Suicidal,
    #[strum(to_string = "Does AOE")]
    DoesAoe,
    Caster,
    ThreatensCaster,
    Detector,
    Healer,
}

impl Trait {
    /// Whether the original Control System has it.
    pub fn is_classic(self) -> bool {
        self as u8 <= Self::Caster as u8
    }
}

/// One unit type as another sees it: all that is known about the two before a fight.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    /// The unit that is looked at.
    pub unit: &'a UnitType,
    /// The unit that looks.
    pub viewer: &'a UnitType,
    unit_weapon: Option<&'a Weapon>,
    viewer_weapon: Option<&'a Weapon>,
}

impl<'a> Pair<'a> {
    /// `unit` as `viewer` sees it, each with the first weapon that can hit the other.
    pub fn new(unit: &'a UnitType, viewer: &'a UnitType) -> Self {
        let weapon = |owner: &'a UnitType, target| owner.weapon_for(target).map(|index| &owner.weapons[index]);
        Self { unit, viewer, unit_weapon: weapon(unit, viewer), viewer_weapon: weapon(viewer, unit) }
    }

    /// The same pair, with the viewer using a particular weapon.
    #[must_use]
    pub fn aiming(self, weapon: &'a Weapon) -> Self {
        Self { viewer_weapon: Some(weapon), ..self }
    }

    /// The viewer as the unit sees it, which is how `Caster` properties are read.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { unit: self.viewer, viewer: self.unit, unit_weapon: self.viewer_weapon, viewer_weapon: self.unit_weapon }
    }

    /// The unit's property, unless it can change during a fight.
    pub fn constant(self, property: Property) -> Option<Fixed> {
        let unit = self.unit;
        let of_weapon =
            |read: fn(&Weapon) -> Fixed| self.unit_weapon.or(unit.weapons.first()).map_or(Fixed::ZERO, read);
        Some(match property {
            Property::MaxHealth => unit.health,
            Property::MaxShields => unit.shields,
            Property::MaxEnergy => unit.energy.max,
            Property::Cost => unit.total_cost(),
            Property::MoveSpeed => unit.speed,
            Property::Armor => unit.armor,
            Property::AttackPriority => unit.attack_priority,
            Property::Damage => of_weapon(Weapon::attack_damage),
            Property::Range => of_weapon(|weapon| weapon.range),
            Property::DamagePerSecond => {
                of_weapon(|weapon| Fixed::nearest(weapon.attack_damage().exact() / weapon.cooldown.exact()))
            }
            Property::DamageFromCaster => {
                self.viewer_weapon.map_or(Fixed::ZERO, |weapon| weapon.hit_damage(unit)[1] * weapon.attacks)
            }
            // A pool that the unit lacks stays empty.
            changing => return changing.full(unit).filter(|&full| full == Fixed::ZERO),
        })
    }

    /// Whether the unit has a trait.
    pub fn has(self, wanted: Trait) -> bool {
        let unit = self.unit;
        match wanted {
            Trait::Flying => unit.flying,
            Trait::Ground => !unit.flying,
            Trait::AttacksGround => unit.hits(Plane::Ground),
            Trait::AttacksAir => unit.hits(Plane::Air),
            Trait::Caster => unit.energy.max > Fixed::ZERO,
            Trait::ThreatensCaster => self.unit_weapon.is_some() || unit.traits.contains(&Mark::AlwaysThreatens),
            Trait::Suicidal => {
                unit.traits.contains(&Mark::Suicidal) || unit.weapons.iter().any(|weapon| weapon.suicide)
            }
            Trait::DoesAoe => {
                unit.traits.contains(&Mark::DoesAoe)
                    || unit.weapons.iter().any(|weapon| weapon.splash.is_some() || weapon.bounce.is_some())
            }
            Trait::Detector => unit.traits.contains(&Mark::Detector) || unit.detection > Fixed::ZERO,
            Trait::Healer => unit.traits.contains(&Mark::Healer),
        }
    }
}
