//! The JSON export. Each validator is both a sentence for people and fields for programs.

use schemars::JsonSchema;
use serde::Serialize;
use sim_kernel::Fixed;
use sim_kernel::control::{
    BuildTable, Condition, Operand, Operator, Part, Pick, Preset, Profile, Property, RadiusBase, Retarget, Sections,
    Sort, Trait, Validator,
};
use sim_kernel::input::FORMAT;
use strum::VariantArray;

use super::{Assignment, Menu};
use crate::Provenance;

/// A Basic Mode menu, as Evochamber writes it. It also reads one that leaves out what has a default.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "Evochamber presets")]
struct Document<'a> {
    /// The version of this layout.
    format: u32,
    #[serde(flatten)]
    provenance: &'a Provenance,
    /// Ticks between scans, if not the scenario's.
    #[serde(skip_serializing_if = "Option::is_none")]
    scan_period: Option<u32>,
    /// The scenario's, which hold if there is no `scan_period`.
    usual_scan_period: u32,
    presets: Vec<PresetFields<'a>>,
    /// A spawner's comes before its unit's, and that before the default.
    defaults: &'a [Assignment],
    #[schemars(schema_with = "sections_schema")]
    skills: Sections,
    #[schemars(schema_with = "sections_schema")]
    scouting: Sections,
    /// The build table, as in a playbook.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<serde_json::Map<String, serde_json::Value>>")]
    build: Option<&'a BuildTable>,
}

/// A named profile.
#[derive(Serialize, JsonSchema)]
pub struct PresetFields<'a> {
    name: &'a str,
    description: &'a str,
    #[serde(flatten)]
    profile: ProfileFields<'a>,
}

/// How one attack or ability chooses its target.
#[derive(Serialize, JsonSchema)]
pub struct ProfileFields<'a> {
    scan_radius: RadiusFields,
    #[schemars(with = "String", extend("enum" = words(Sort::VARIANTS)))]
    sort: Sort,
    #[schemars(with = "String", extend("enum" = words(Pick::all())))]
    pick: Pick,
    #[schemars(with = "String", extend("enum" = words(Retarget::VARIANTS)))]
    retarget: Retarget,
    retaliate: bool,
    #[schemars(length(max = sim_kernel::limits::VALIDATORS))]
    validators: Vec<ValidatorFields<'a>>,
}

/// Some cells beyond the unit's edge, its weapon's range or its acquire range.
#[derive(Serialize, JsonSchema)]
struct RadiusFields {
    #[schemars(extend("enum" = words(RadiusBase::VARIANTS)))]
    from: String,
    #[schemars(with = "f64")]
    cells: Fixed,
}

/// A validator, as a sentence and as fields that say the same.
#[derive(Serialize, JsonSchema)]
pub struct ValidatorFields<'a> {
    #[schemars(with = "String")]
    sentence: &'a Validator,
    #[schemars(extend("enum" = ["Enemy", "Allied"]))]
    allegiance: String,
    negated: bool,
    #[serde(flatten)]
    condition: ConditionFields<'a>,
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
enum ConditionFields<'a> {
    Value {
        #[serde(flatten)]
        left: Comparison,
        #[schemars(with = "f64")]
        value: Fixed,
        percent: bool,
    },
    Caster {
        #[serde(flatten)]
        left: Comparison,
        #[schemars(extend("enum" = words(Property::VARIANTS)))]
        caster_property: String,
        percent: bool,
    },
    Attribute {
        attribute: &'a str,
    },
    Unit {
        unit: &'a str,
    },
    Trait {
        #[schemars(extend("enum" = words(Trait::VARIANTS)))]
        r#trait: String,
    },
}

#[derive(Serialize, JsonSchema)]
struct Comparison {
    #[schemars(extend("enum" = words(Property::VARIANTS)))]
    property: String,
    #[schemars(extend("enum" = words(Operator::VARIANTS)))]
    operator: String,
}

fn words(options: impl IntoIterator<Item: ToString>) -> Vec<String> {
    options.into_iter().map(|option| option.to_string()).collect()
}

fn sections_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({
        "description": "Every setting, by section and key, as in a playbook.",
        "type": "object",
        "additionalProperties": { "type": "object", "additionalProperties": { "type": ["number", "string"] } },
    })
}

fn pretty(document: &impl Serialize) -> String {
    serde_json::to_string_pretty(document).expect("every key is text") + "\n"
}

impl Menu {
    /// The text of the JSON export.
    pub fn to_json(&self) -> String {
        let document = Document {
            format: FORMAT,
            provenance: &self.provenance,
            scan_period: self.scan_period,
            usual_scan_period: self.usual_scan_period,
            presets: self.presets.iter().map(Into::into).collect(),
            defaults: &self.defaults,
            skills: self.settings.sections(Part::Skills),
            scouting: self.settings.sections(Part::Scouting),
            build: self.build.as_deref(),
        };
        pretty(&document)
    }

    /// The JSON Schema of that text.
    pub fn json_schema() -> String {
        pretty(&schemars::schema_for!(Document<'_>))
    }
}

impl<'a> From<&'a Preset> for PresetFields<'a> {
    fn from(Preset { name, description, profile }: &'a Preset) -> Self {
        Self { name, description, profile: profile.into() }
    }
}

impl<'a> From<&'a Profile> for ProfileFields<'a> {
    fn from(profile: &'a Profile) -> Self {
        Self {
            scan_radius: RadiusFields { from: profile.scan_radius.base.to_string(), cells: profile.scan_radius.offset },
            sort: profile.sort,
            pick: profile.pick,
            retarget: profile.retarget,
            retaliate: profile.retaliate,
            validators: profile.validators.iter().map(Into::into).collect(),
        }
    }
}

impl<'a> From<&'a Validator> for ValidatorFields<'a> {
    fn from(validator: &'a Validator) -> Self {
        let condition = match &validator.condition {
            &Condition::Value { property, operator, operand, percent } => {
                let left = Comparison { property: property.to_string(), operator: operator.to_string() };
                match operand {
                    Operand::Number(value) => ConditionFields::Value { left, value, percent },
                    Operand::Caster(own) => ConditionFields::Caster { left, caster_property: own.to_string(), percent },
                }
            }
            Condition::Attribute(attribute) => ConditionFields::Attribute { attribute },
            Condition::Unit(unit) => ConditionFields::Unit { unit },
            Condition::Trait(wanted) => ConditionFields::Trait { r#trait: wanted.to_string() },
        };
        Self {
            sentence: validator,
            allegiance: validator.allegiance.to_string(),
            negated: validator.negated,
            condition,
        }
    }
}
