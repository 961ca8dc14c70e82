//! What the templates of the runtimes' tables are filled from.

use indexmap::{IndexMap, IndexSet};
use populations::Menu;
use populations::menu::{Assignment, PresetFields, ProfileFields, ValidatorFields};
use serde::Serialize;
use sim_kernel::control::{Condition, Pair, Part, Preset, Sections, Trait};
use sim_kernel::roster::{Ability, Category, Change, Roster, ThreatTable, UnitType, Weapon};
use sim_kernel::{Fixed, names};
use strum::VariantArray;

#[derive(Serialize)]
pub(super) struct Tables<'a> {
    provenance: String,
    scan_period: u32,
    /// The menu's, and Game Default if it is not among them.
    presets: Vec<PresetRow<'a>>,
    defaults: &'a [Assignment],
    skills: Sections,
    scouting: Sections,
    /// The roster's, and any that only a stock preset asks for.
    attributes: IndexSet<&'a String>,
    units: Vec<UnitRow<'a>>,
    abilities: Vec<AbilityRow<'a>>,
    upgrades: Vec<UpgradeRow<'a>>,
    threats: &'a IndexMap<String, IndexMap<Category, ThreatTable>>,
}

#[derive(Serialize)]
struct PresetRow<'a> {
    #[serde(flatten)]
    fields: PresetFields<'a>,
    /// An attack with this preset is left to the game.
    is_game_default: bool,
}

#[derive(Serialize)]
struct UnitRow<'a> {
    name: &'a str,
    /// Its name in a sentence.
    label: String,
    stats: &'a UnitType,
    cost: Fixed,
    worth: Fixed,
    is_structure: bool,
    /// All that it has whoever looks, so not Threatens Caster.
    traits: Vec<String>,
    /// The categories of threat that it can answer.
    counters: Vec<Category>,
    weapons: Vec<WeaponRow<'a>>,
}

#[derive(Serialize)]
struct WeaponRow<'a> {
    #[serde(flatten)]
    stats: &'a Weapon,
    hit_ticks: Vec<u32>,
    missile_step: u32,
}

#[derive(Serialize)]
struct AbilityRow<'a> {
    name: &'a str,
    label: String,
    stats: &'a Ability,
    only: Vec<ValidatorFields<'a>>,
    profile: ProfileFields<'a>,
    skips_bearers: bool,
    claim: &'a str,
    is_stim: bool,
    cast_ticks: u32,
    missile_step: u32,
}

#[derive(Serialize)]
struct UpgradeRow<'a> {
    name: &'a str,
    game_id: &'a str,
    changes: &'a [Change],
}

impl<'a> Tables<'a> {
    pub fn of(menu: &'a Menu) -> Self {
        let (roster, stock) = (&menu.roster, Preset::game_default());
        let is_listed = menu.presets.iter().any(|preset| preset.profile == stock.profile || preset.name == stock.name);
        let preset =
            |preset: &'a Preset| PresetRow { fields: preset.into(), is_game_default: preset.profile.is_game_default() };
        let upgrade = |(name, changes): (&'a String, &'a Vec<Change>)| {
            let game_id = changes.iter().find_map(|change| change.game_id.as_ref()).unwrap_or(name);
            UpgradeRow { name, game_id, changes }
        };
        let validators = menu.presets.iter().flat_map(|preset| &preset.profile.validators);
        let asked_for = validators.filter_map(|validator| match &validator.condition {
            Condition::Attribute(attribute) => Some(attribute),
            _ => None,
        });
        Self {
            provenance: menu.provenance.to_string(),
            scan_period: menu.scan_period.unwrap_or(menu.usual_scan_period),
            presets: menu.presets.iter().chain((!is_listed).then_some(stock)).map(preset).collect(),
            defaults: &menu.defaults,
            skills: menu.settings.sections(Part::Skills),
            scouting: menu.settings.sections(Part::Scouting),
            attributes: roster.attributes.iter().chain(asked_for).collect(),
            units: roster.units.values().map(|unit| unit_row(unit, roster)).collect(),
            abilities: roster.abilities.values().map(ability_row).collect(),
            upgrades: roster.upgrades.iter().map(upgrade).collect(),
            threats: &roster.threats,
        }
    }
}

fn unit_row<'a>(unit: &'a UnitType, roster: &Roster) -> UnitRow<'a> {
    let mut marked = unit.clone();
    marked.mark_by(&unit.abilities.iter().map(|name| roster.abilities[name].clone()).collect::<Vec<_>>());
    let has = |&&wanted: &&Trait| wanted != Trait::ThreatensCaster && Pair::new(&marked, &marked).has(wanted);
    let weapon =
        |stats| WeaponRow { stats, hit_ticks: stats.hit_ticks().collect(), missile_step: stats.missile_step() };
    UnitRow {
        name: &unit.name,
        label: names::spaced(&unit.name),
        stats: unit,
        cost: unit.total_cost(),
        worth: unit.worth(),
        is_structure: unit.is_structure(),
        traits: Trait::VARIANTS.iter().filter(has).map(Trait::to_string).collect(),
        counters: Category::VARIANTS.iter().copied().filter(|category| category.is_countered_by(unit)).collect(),
        weapons: unit.weapons.iter().map(weapon).collect(),
    }
}

fn ability_row(ability: &Ability) -> AbilityRow<'_> {
    AbilityRow {
        name: &ability.name,
        label: names::spaced(&ability.name),
        stats: ability,
        only: ability.only.iter().map(Into::into).collect(),
        profile: (&ability.profile).into(),
        skips_bearers: ability.skips_bearers(),
        claim: ability.claim(),
        is_stim: ability.is_stim(),
        cast_ticks: ability.cast_ticks(),
        missile_step: ability.as_weapon().missile_step(),
    }
}
