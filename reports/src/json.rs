//! The JSON export. Each validator is both a sentence for people and fields for programs.

use populations::Provenance;
use serde::Serialize;
use sim_kernel::Fixed;
use sim_kernel::control::{Condition, Operand, Part, Pick, Preset, Retarget, Sections, Sort, Validator};
use sim_kernel::input::FORMAT;

use crate::menu::{Assignment, Menu};

#[derive(Serialize)]
struct Document<'a> {
    format: u32,
    #[serde(flatten)]
    provenance: &'a Provenance,
    #[serde(skip_serializing_if = "Option::is_none")]
    scan_period: Option<u32>,
    presets: Vec<PresetFields<'a>>,
    defaults: &'a [Assignment],
    skills: Sections,
    scouting: Sections,
}

#[derive(Serialize)]
struct PresetFields<'a> {
    name: &'a str,
    description: &'a str,
    scan_radius: RadiusFields,
    sort: Sort,
    pick: Pick,
    retarget: Retarget,
    retaliate: bool,
    validators: Vec<ValidatorFields<'a>>,
}

#[derive(Serialize)]
struct RadiusFields {
    from: String,
    cells: Fixed,
}

#[derive(Serialize)]
struct ValidatorFields<'a> {
    sentence: &'a Validator,
    allegiance: String,
    negated: bool,
    #[serde(flatten)]
    condition: ConditionFields<'a>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum ConditionFields<'a> {
    Value { property: String, operator: String, value: Fixed, percent: bool },
    Caster { property: String, operator: String, caster_property: String, percent: bool },
    Attribute { attribute: &'a str },
    Unit { unit: &'a str },
    Trait { r#trait: String },
}

impl Menu {
    /// The text of the JSON export.
    pub fn to_json(&self) -> String {
        let document = Document {
            format: FORMAT,
            provenance: &self.provenance,
            scan_period: self.scan_period,
            presets: self.presets.iter().map(preset_fields).collect(),
            defaults: &self.defaults,
            skills: self.settings.sections(Part::Skills),
            scouting: self.settings.sections(Part::Scouting),
        };
        serde_json::to_string_pretty(&document).expect("every key is text") + "\n"
    }
}

fn preset_fields(Preset { name, description, profile }: &Preset) -> PresetFields<'_> {
    PresetFields {
        name,
        description,
        scan_radius: RadiusFields { from: profile.scan_radius.base.to_string(), cells: profile.scan_radius.offset },
        sort: profile.sort,
        pick: profile.pick,
        retarget: profile.retarget,
        retaliate: profile.retaliate,
        validators: profile.validators.iter().map(validator_fields).collect(),
    }
}

fn validator_fields(validator: &Validator) -> ValidatorFields<'_> {
    let condition = match &validator.condition {
        &Condition::Value { property, operator, operand, percent } => {
            let (property, operator) = (property.to_string(), operator.to_string());
            match operand {
                Operand::Number(value) => ConditionFields::Value { property, operator, value, percent },
                Operand::Caster(own) => {
                    ConditionFields::Caster { property, operator, caster_property: own.to_string(), percent }
                }
            }
        }
        Condition::Attribute(attribute) => ConditionFields::Attribute { attribute },
        Condition::Unit(unit) => ConditionFields::Unit { unit },
        Condition::Trait(wanted) => ConditionFields::Trait { r#trait: wanted.to_string() },
    };
    let allegiance = validator.allegiance.to_string();
    ValidatorFields { sentence: validator, allegiance, negated: validator.negated, condition }
}
