//! Validators, and the sentences that they print as.

use std::cmp::Ordering;
use std::fmt;

use strum::{Display, VariantArray};

use super::{Property, Trait};
use crate::{Fixed, names};

/// Whose units a validator passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
pub enum Allegiance {
    /// The other side's.
    Enemy,
    /// The caster's own side's.
    Allied,
}

/// A comparison. Bit 0 of its value accepts "less", bit 1 "equal" and bit 2 "greater".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, VariantArray)]
pub enum Operator {
    /// `<`
    #[strum(to_string = "Less Than")]
    Less = 0b001,
    /// `<=`
    #[strum(to_string = "Less Than or Equal To")]
    AtMost = 0b011,
    /// `=`
    #[strum(to_string = "Equal To")]
    Equal = 0b010,
    /// `!=`
    #[strum(to_string = "Not Equal To")]
    NotEqual = 0b101,
    /// `>=`
    #[strum(to_string = "Greater Than or Equal To")]
    AtLeast = 0b110,
    /// `>`
    #[strum(to_string = "Greater Than")]
    Greater = 0b100,
}

impl Operator {
    /// Whether it holds when the left side is `ordering` to the right.
    pub fn accepts(self, ordering: Ordering) -> bool {
        self as u8 >> (ordering as i8 + 1) & 1 == 1
    }

    /// The operator that holds exactly when this one does not.
    #[must_use]
    pub fn opposite(self) -> Self {
        *Self::VARIANTS.iter().find(|&&other| other as u8 == self as u8 ^ 0b111).expect("operators come in pairs")
    }
}

/// What a property is compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Operand {
    /// A constant.
    Number(Fixed),
    /// A property of the unit that scans.
    Caster(Property),
}

/// What a validator asks of a unit.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Condition {
    /// A comparison of one of its numbers.
    Value {
        /// The left side.
        property: Property,
        /// The comparison.
        operator: Operator,
        /// The right side.
        operand: Operand,
        /// Whether pools are compared as fractions of their size.
        percent: bool,
    },
    /// That it has this attribute.
    Attribute(String),
    /// That it is of the type with this key.
    Unit(String),
    /// That it has this trait.
    Trait(Trait),
}

/// One test in a profile's list.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Validator {
    /// Whose units can pass.
    pub allegiance: Allegiance,
    /// Whether it passes those for which the condition fails.
    pub negated: bool,
    /// What it asks.
    pub condition: Condition,
}

impl Validator {
    /// Passes the enemies that meet `condition`.
    pub fn enemy(condition: Condition) -> Self {
        Self { allegiance: Allegiance::Enemy, negated: false, condition }
    }

    /// Whether the original Control System can say it.
    pub fn is_classic(&self) -> bool {
        !self.negated
            && match self.condition {
                Condition::Value { property, operand: Operand::Caster(own), .. } => {
                    property.is_classic() && own.is_classic()
                }
                Condition::Value { property, .. } => property.is_classic(),
                Condition::Trait(wanted) => wanted.is_classic(),
                Condition::Attribute(_) | Condition::Unit(_) => true,
            }
    }

    /// Why no unit of any roster could pass it, if that is so.
    pub fn impossibility(&self) -> Option<String> {
        let Condition::Value { property, operator, operand, percent } = self.condition else { return None };
        let operator = if self.negated { operator.opposite() } else { operator };
        let compared = match operand {
            Operand::Caster(own) if property.has_percent() => own,
            _ => property,
        };
        if percent && !compared.has_percent() {
            return Some(format!("{compared} has no percentage; only Current properties do"));
        }
        let Operand::Number(number) = operand else { return None };
        // The dead are never candidates.
        let is_positive = matches!(property, Property::CurrentHealth | Property::CurrentVitality | Property::MaxHealth);
        let lowest = Fixed(is_positive.into());
        let highest = if percent { Fixed::whole(100) } else { Fixed(i64::MAX) };
        let can_pass =
            [lowest, number.clamp(lowest, highest), highest].iter().any(|value| operator.accepts(value.cmp(&number)));
        let unit = if percent { " Percent" } else { "" };
        (!can_pass).then(|| format!("the {property} of a living unit is never {operator} {number}{unit}"))
    }
}

impl fmt::Display for Validator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let with = if self.negated { "without" } else { "with" };
        write!(formatter, "{} units ", self.allegiance)?;
        match &self.condition {
            Condition::Value { property, operator, operand, percent } => {
                write!(formatter, "{with} {property} {operator} ")?;
                match (operand, percent) {
                    (Operand::Number(number), false) => write!(formatter, "{number} Raw Value"),
                    (Operand::Number(number), true) => write!(formatter, "{number} Percent"),
                    (Operand::Caster(own), false) => write!(formatter, "Caster {own}"),
                    (Operand::Caster(own), true) => write!(formatter, "Caster {own} Percent"),
                }
            }
            Condition::Attribute(attribute) => write!(formatter, "{with} {attribute} attribute"),
            Condition::Trait(wanted) => write!(formatter, "{with} {wanted} trait"),
            Condition::Unit(key) => {
                write!(formatter, "{}of type {}", if self.negated { "not " } else { "" }, names::spaced(key))
            }
        }
    }
}
