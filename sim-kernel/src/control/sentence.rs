//! Parsing validators from sentences, as people type and paste them.

use strum::VariantArray;

use super::{Allegiance, Condition, Glossary, Operand, Operator, Property, Trait, Validator};
use crate::input::{InputError, Result, Value};
use crate::names::{is_gap, unquoted};
use crate::{Fixed, limits, names};

/// Every spelling of each operator. Where one starts with another, the longer stands first.
const OPERATORS: &[(Operator, &[&str])] = &[
    (Operator::AtMost, &["less than or equal to", "less than or equal", "<=", "=<", "≤"]),
    (Operator::AtLeast, &["greater than or equal to", "greater than or equal", ">=", "=>", "≥"]),
    (Operator::NotEqual, &["not equal to", "not equal", "!=", "<>", "≠"]),
    (Operator::Less, &["less than", "<"]),
    (Operator::Greater, &["greater than", "more than", ">"]),
    (Operator::Equal, &["equal to", "equals", "==", "="]),
];

const EXAMPLE: &str = "a sentence reads like \"Enemy units with Current Health Less Than 50 Percent\"";
const LONGEST_SENTENCE: usize = 400;

/// The part of a sentence that is still to be read. Phrases match in any letter case and spacing.
#[derive(Clone, Copy)]
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    /// A whole sentence without its full stop, unless it is too long to be one.
    fn of(sentence: &'a str) -> Option<Self> {
        let mut words = sentence.chars().nth(LONGEST_SENTENCE).is_none().then(|| Self(unquoted(sentence)))?;
        words.take_last(&["."]);
        Some(words)
    }

    /// Removes the first of `phrases` that the words start with.
    fn take_first(&mut self, phrases: &[&str]) -> bool {
        let rest = phrases.iter().find_map(|phrase| {
            letters(phrase).try_fold(self.0, |rest, letter| {
                let rest = rest.trim_start_matches(|typed| is_gap(typed) && typed != letter);
                rest.strip_prefix(|typed: char| typed.eq_ignore_ascii_case(&letter))
            })
        });
        self.0 = unquoted(rest.unwrap_or(self.0));
        rest.is_some()
    }

    /// Removes the first of `phrases` that the words end with.
    fn take_last(&mut self, phrases: &[&str]) -> bool {
        let rest = phrases.iter().find_map(|phrase| {
            letters(phrase).try_rfold(self.0, |rest, letter| {
                rest.trim_end_matches(is_gap).strip_suffix(|typed: char| typed.eq_ignore_ascii_case(&letter))
            })
        });
        self.0 = unquoted(rest.unwrap_or(self.0));
        rest.is_some()
    }

    /// The words on each side of the first operator.
    fn split_at_operator(self) -> Option<(Self, Operator, Self)> {
        self.0.char_indices().find_map(|(offset, _)| {
            let mut right = Self(&self.0[offset..]);
            let &(operator, _) = OPERATORS.iter().find(|(_, spellings)| right.take_first(spellings))?;
            Some((Self(unquoted(&self.0[..offset])), operator, right))
        })
    }
}

/// The two sides of a comparison, its operator, and whether the right side was a percentage.
pub(super) fn split_comparison(sentence: &str) -> Option<(&str, Operator, &str, bool)> {
    let (mut left, operator, mut right) = Words::of(sentence)?.split_at_operator()?;
    left.take_last(&["is"]);
    let is_percent = right.take_last(&["percent", "%"]);
    Some((left.0, operator, right.0, is_percent))
}

/// The number that a sentence compares with, if it is within the limits.
pub(super) fn parse_threshold(text: &str) -> Option<Fixed> {
    text.parse().ok().filter(|number| limits::THRESHOLD.contains(number)).map(Fixed::nearest)
}

fn letters(phrase: &str) -> impl DoubleEndedIterator<Item = char> {
    phrase.chars().filter(|&letter| letter != ' ')
}

impl Validator {
    /// Reads a list of sentences for a weapon or ability whose candidates are all of one `allegiance`.
    pub(crate) fn read_list(list: Value<'_>, glossary: &Glossary, allegiance: Allegiance) -> Result<Vec<Self>> {
        let parse = |sentence| match Self::parse(sentence, glossary, allegiance)? {
            validator if validator.allegiance == allegiance => Ok(validator),
            validator => Err(InputError::new(format!("`{validator}` can never pass")).help(format!(
                "the candidates here are all {allegiance} units; start the sentence with `{allegiance}`"
            ))),
        };
        list.list(limits::VALIDATORS, |item| item.parsed(parse))
    }

    /// Parses a sentence. `Raw Value`, `attribute` and `trait` are optional, and so are its opening
    /// words, without which it has the `usual` allegiance.
    pub fn parse(sentence: &str, glossary: &Glossary, usual: Allegiance) -> Result<Self> {
        let mut words =
            Words::of(sentence).ok_or_else(|| InputError::new("this sentence is too long").help(EXAMPLE))?;
        if let Some(condition) = bare_name(words.0, glossary) {
            return Ok(Self { allegiance: usual, negated: false, condition });
        }
        let allegiance = if words.take_first(&["allied", "allies", "ally", "friendly"]) {
            Allegiance::Allied
        } else if words.take_first(&["enemies", "enemy"]) {
            Allegiance::Enemy
        } else {
            usual
        };
        words.take_first(&["units", "unit"]);
        // "with Outlaw" is not "without law", and "without Withered" is not "without with ered".
        let is_plain = words.0.split(is_gap).next().is_some_and(|word| word.eq_ignore_ascii_case("with"));
        let is_without = !is_plain && words.take_first(&["without"]);
        let negated = is_without || words.take_first(&["not"]);
        let condition = if is_without {
            parse_condition(words, glossary)?
        } else if words.take_first(&["of type"]) {
            Condition::Unit(names::choose("unit", words.0, &glossary.units)?.clone())
        } else {
            words.take_first(&["with"]);
            parse_condition(words, glossary)?
        };
        let validator = Self { allegiance, negated, condition };
        match validator.impossibility() {
            Some(reason) => Err(InputError::new(format!("`{validator}` can never pass")).help(reason)),
            None => Ok(validator),
        }
    }
}

fn parse_condition(mut words: Words<'_>, glossary: &Glossary) -> Result<Condition> {
    if words.take_last(&["attribute"]) {
        return Ok(Condition::Attribute(glossary.attribute(words.0)?.to_owned()));
    }
    if words.take_last(&["trait"]) {
        return Ok(Condition::Trait(*names::choose("trait", words.0, Trait::VARIANTS)?));
    }
    if let Some((left, operator, right)) = words.split_at_operator() {
        return parse_comparison(left, operator, right);
    }
    bare_name(words.0, glossary).ok_or_else(|| not_understood(words, glossary))
}

fn bare_name(name: &str, glossary: &Glossary) -> Option<Condition> {
    let as_trait = || names::find(name, Trait::VARIANTS).map(|&wanted| Condition::Trait(wanted));
    let as_attribute = || names::find(name, &glossary.attributes).cloned().map(Condition::Attribute);
    let as_unit = || names::find(name, &glossary.units).cloned().map(Condition::Unit);
    as_trait().or_else(as_attribute).or_else(as_unit)
}

fn parse_comparison(mut left: Words<'_>, operator: Operator, mut right: Words<'_>) -> Result<Condition> {
    left.take_last(&["is"]);
    let property = *names::choose("property", left.0, Property::VARIANTS)?;
    let percent = right.take_last(&["as percent", "percent", "%"]) || right.take_first(&["%"]);
    if !percent {
        right.take_last(&["as raw value", "raw value", "raw"]);
    }
    let operand = if right.take_first(&["caster's", "caster’s", "caster"]) {
        Operand::Caster(*names::choose("property", right.0, Property::VARIANTS)?)
    } else {
        Operand::Number(parse_threshold(right.0).ok_or_else(|| {
            InputError::new(format!("cannot compare {property} with `{}`", right.0)).help(format!(
                "give a number from 0 to {} such as 2.25, then Percent or Raw Value; or Caster and a property",
                limits::THRESHOLD.end()
            ))
        })?)
    };
    Ok(Condition::Value { property, operator, operand, percent })
}

fn not_understood(words: Words<'_>, glossary: &Glossary) -> InputError {
    for property in Property::VARIANTS {
        let mut rest = words;
        if rest.take_first(&[&property.to_string()]) {
            let typed = rest.0.split(|letter: char| letter.is_ascii_digit()).next().unwrap_or("").trim();
            return names::unknown("comparison", typed, Operator::VARIANTS).also(EXAMPLE);
        }
    }
    let traits = Trait::VARIANTS.iter().map(Trait::to_string);
    let known = traits.chain(glossary.attributes.iter().cloned()).chain(glossary.units.iter().cloned());
    names::unknown("trait, attribute or unit", words.0, known).also(EXAMPLE)
}
