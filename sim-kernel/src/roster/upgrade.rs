//! Upgrades: named changes to units' stats.

use indexmap::IndexMap;
use serde::Serialize;

use super::{Ability, UnitType, Weapon};
use crate::Fixed;
use crate::limits::{self, Bounds};

/// One part of an upgrade. Its figures are added to those of its units, within the roster's limits.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Change {
    /// Its upgrade's name in the game, for exports, if that is not the key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game_id: Option<String>,
    /// The types that it changes. With none, it changes all but those that it spares.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<String>,
    /// The attributes of units that it leaves alone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub spares: Vec<String>,
    /// The upgrades that it takes the place of, such as its lower levels.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub replaces: Vec<String>,
    /// The amounts, by stat.
    #[serde(flatten)]
    pub amounts: IndexMap<Stat, Fixed>,
    /// Added to each weapon's bonuses.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub bonus: IndexMap<String, Fixed>,
}

/// What an upgrade can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray, Serialize)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "docs/rosters.md defines each key")]
pub enum Stat {
    Health,
    Shields,
    Armor,
    ShieldArmor,
    Speed,
    Damage,
    Range,
    AttackLevels,
    AttackRate,
    SpeedFactor,
    SpellRadius,
}

impl Stat {
    pub(super) fn bounds(self) -> Bounds {
        match self {
            Self::AttackRate | Self::SpeedFactor => 0.25..=4.0,
            Self::AttackLevels => 0.0..=100.0,
            _ => -limits::POOL.end()..=*limits::POOL.end(),
        }
    }
}

fn add(field: &mut Fixed, amount: Fixed, bounds: Bounds) {
    *field = (*field + amount).within(bounds);
}

/// What one attack level adds to a damage or a bonus: the game's rule of thumb of a tenth, and at least 1.
fn level_step(figure: Fixed) -> f64 {
    if figure == Fixed::ZERO { 0.0 } else { (figure.exact() / 10.0).round().max(1.0) }
}

/// Applies changes to a unit and its abilities. Levels come first and factors last, so their order does not matter.
pub(crate) fn upgrade<'a>(unit: &mut UnitType, abilities: &mut [Ability], changes: impl Iterator<Item = &'a Change>) {
    let applies = |change: &&Change| {
        (change.units.is_empty() || change.units.contains(&unit.name)) && !unit.has_any(&change.spares)
    };
    let changes: Vec<_> = changes.filter(applies).collect();
    let amounts = |stat| changes.iter().filter_map(move |change| change.amounts.get(&stat).copied());
    let sum = |stat| amounts(stat).fold(Fixed::ZERO, |sum, amount| sum + amount);
    let product = |stat| amounts(stat).map(Fixed::decimal).product::<f64>();
    add(&mut unit.health, sum(Stat::Health), limits::HEALTH);
    add(&mut unit.shields, sum(Stat::Shields), limits::POOL);
    add(&mut unit.armor, sum(Stat::Armor), limits::DAMAGE);
    add(&mut unit.shield_armor, sum(Stat::ShieldArmor), limits::DAMAGE);
    unit.speed =
        Fixed::nearest((unit.speed + sum(Stat::Speed)).exact() * product(Stat::SpeedFactor)).within(limits::SPEED);
    for weapon in &mut unit.weapons {
        add_levels(weapon, sum(Stat::AttackLevels).exact());
        add(&mut weapon.damage, sum(Stat::Damage), limits::DAMAGE);
        add(&mut weapon.range, sum(Stat::Range), limits::RANGE);
        add(&mut weapon.min_scan_range, sum(Stat::Range), limits::RANGE);
        weapon.cooldown = Fixed::nearest(weapon.cooldown.exact() / product(Stat::AttackRate)).within(limits::COOLDOWN);
        for (attribute, &amount) in changes.iter().flat_map(|change| &change.bonus) {
            add(weapon.bonus.entry(attribute.clone()).or_default(), amount, limits::DAMAGE);
        }
    }
    for [radius, _] in abilities.iter_mut().flat_map(|ability| &mut ability.area).flat_map(|area| &mut area.rings) {
        add(radius, sum(Stat::SpellRadius), limits::AREA);
    }
}

fn add_levels(weapon: &mut Weapon, levels: f64) {
    // A bounce keeps its share of the first hit.
    let growth = levels * level_step(weapon.damage) / weapon.damage.max(Fixed(1)).exact();
    for leap in weapon.bounce.iter_mut().flat_map(|bounce| &mut bounce.damage) {
        add(leap, Fixed::nearest(leap.exact() * growth), limits::DAMAGE);
    }
    let exceptions = weapon.versus.values_mut().map(|versus| &mut versus.damage);
    for figure in [&mut weapon.damage].into_iter().chain(weapon.bonus.values_mut()).chain(exceptions) {
        add(figure, Fixed::nearest(levels * level_step(*figure)), limits::DAMAGE);
    }
}
