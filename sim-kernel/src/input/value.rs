//! One value of a file, and the kinds of thing that it can be read as.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use strum::VariantArray;
use toml::Spanned;
use toml::de::DeValue;

use super::{Builtins, InputError, Result, Source};
use crate::limits::Bounds;
use crate::{Fixed, names};

/// One value of a file, which knows its key and its place.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    source: &'a Source,
    key: &'a str,
    key_offset: usize,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    pub(super) fn root(source: &'a Source, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { source, key: "", key_offset: 0, value }
    }

    /// The file that holds this value.
    pub fn source(self) -> &'a Source {
        self.source
    }

    /// The key as it was typed. The items of a list have the list's key.
    pub fn key(self) -> &'a str {
        self.key
    }

    /// Places an error at this value.
    pub fn blame(self, error: InputError) -> InputError {
        error.at(self.source.place(self.value.span().start))
    }

    /// Places an error at this value's key.
    pub fn blame_key(self, error: InputError) -> InputError {
        error.at(self.source.place(self.key_offset))
    }

    /// An error at this value, with a suggestion.
    pub fn error(self, message: impl Into<String>, help: impl Into<String>) -> InputError {
        self.blame(InputError::new(message).help(help))
    }

    fn expected(self, what: impl Display) -> InputError {
        let found = match self.value.get_ref() {
            DeValue::String(text) => format!("the text \"{text:.40}\""),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.to_string(),
            DeValue::Boolean(truth) => truth.to_string(),
            DeValue::Array(items) => format!("a list of {}", items.len()),
            other => format!("a {}", other.type_str()),
        };
        let subject = if self.key.is_empty() { "the file".to_owned() } else { format!("`{}`", self.key) };
        self.error(format!("{subject} cannot be {found:.60}"), format!("give {what}"))
    }

    /// This as text without surrounding spaces, if it is any. Unlike an error, `None` does not search for a line.
    pub fn as_text(self) -> Option<&'a str> {
        self.value.get_ref().as_str().map(str::trim)
    }

    /// Whether this is text.
    pub fn is_text(self) -> bool {
        self.value.get_ref().is_str()
    }

    /// Whether this is `false`.
    pub fn is_false(self) -> bool {
        self.value.get_ref().as_bool() == Some(false)
    }

    /// Whether this is a list.
    pub fn is_list(self) -> bool {
        self.value.get_ref().is_array()
    }

    /// Whether this is a table.
    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    /// Text, without surrounding spaces.
    pub fn text(self) -> Result<&'a str> {
        self.as_text().ok_or_else(|| self.expected("text in quotes"))
    }

    /// Text of at most `most` characters.
    pub fn prose(self, most: usize) -> Result<String> {
        self.parsed(|text| match text.chars().nth(most) {
            None => Ok(text.to_owned()),
            Some(_) => Err(InputError::new(format!("this is over the limit of {most} characters")).help("shorten it")),
        })
    }

    /// Text that can serve as a name.
    pub fn name(self) -> Result<String> {
        self.parsed(names::checked)
    }

    /// The key, if it can serve as a name.
    pub fn key_name(self) -> Result<String> {
        names::checked(self.key.trim()).map_err(|error| self.blame_key(error))
    }

    /// Text, passed through `parse`, whose errors are placed here.
    pub fn parsed<T>(self, parse: impl FnOnce(&'a str) -> Result<T>) -> Result<T> {
        parse(self.text()?).map_err(|error| self.blame(error))
    }

    /// The variant of `T` that the text names.
    pub fn variant<T: VariantArray + Display + Copy>(self) -> Result<T> {
        self.parsed(|text| names::choose(&self.key.to_lowercase(), text, T::VARIANTS).copied())
    }

    /// `true` or `false`.
    pub fn truth(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    fn integer(self) -> Option<i128> {
        let number = self.value.get_ref().as_integer()?;
        i128::from_str_radix(number.as_str(), number.radix()).ok()
    }

    fn float(self) -> Option<f64> {
        self.value.get_ref().as_float()?.as_str().parse().ok()
    }

    /// A number within `bounds`.
    pub fn number(self, bounds: Bounds) -> Result<Fixed> {
        self.float()
            .or(self.integer().map(|number| number as f64))
            .filter(|number| bounds.contains(number))
            .map(Fixed::nearest)
            .ok_or_else(|| self.expected(format!("a number from {} to {}", bounds.start(), bounds.end())))
    }

    /// A whole number within `bounds`; `3.0` is one.
    pub fn whole<T: TryFrom<i128> + PartialOrd + Display>(self, bounds: RangeInclusive<T>) -> Result<T> {
        self.integer()
            .or(self.float().filter(|number| number.fract() == 0.0).map(|number| number as i128))
            .and_then(|number| T::try_from(number).ok())
            .filter(|number| bounds.contains(number))
            .ok_or_else(|| self.expected(format!("a whole number from {} to {}", bounds.start(), bounds.end())))
    }

    /// A whole number within `bounds`, or the two ends of a range of them.
    pub fn whole_span(self, bounds: RangeInclusive<u32>) -> Result<[u32; 2]> {
        let [least, most] = self.ends()?;
        let least = least.whole(bounds.clone())?;
        Ok([least, most.whole(least..=*bounds.end())?])
    }

    /// A number within `bounds`, or the two ends of a range of them.
    pub fn span(self, bounds: Bounds) -> Result<[Fixed; 2]> {
        let [least, most] = self.ends()?;
        let least = least.number(bounds.clone())?;
        Ok([least, most.number(least.decimal()..=*bounds.end())?])
    }

    fn ends(self) -> Result<[Self; 2]> {
        if self.is_list() { self.pair() } else { Ok([self; 2]) }
    }

    /// The items of a list. A lone value stands for a list of one.
    pub fn items(self) -> Vec<Self> {
        match self.value.get_ref() {
            DeValue::Array(items) => items.iter().map(|value| Self { value, ..self }).collect(),
            _ => vec![self],
        }
    }

    /// Each item of a list of at most `most`, passed through `read`.
    pub fn list<T>(self, most: usize, read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        let items = self.items();
        if items.len() > most {
            return Err(self.expected(format!("at most {most}, which is the limit")));
        }
        items.into_iter().map(read).collect()
    }

    /// Like [`Value::list`], for a list that needs at least one item.
    pub fn filled_list<T>(self, most: usize, read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        if self.items().is_empty() {
            return Err(self.error(format!("`{}` is empty", self.key), "give at least one"));
        }
        self.list(most, read)
    }

    /// The two items of a list such as `[x, y]`.
    pub fn pair(self) -> Result<[Self; 2]> {
        self.items().try_into().map_err(|_| self.expected("two numbers, such as [9, 16]"))
    }

    /// The values of a table whose keys are the user's own, in file order.
    pub fn entries(self) -> Result<Vec<Self>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected("a table of keys"))?;
        let mut seen = HashSet::new();
        table
            .iter()
            .map(|(key, value)| {
                let entry = Self { key: key.get_ref(), key_offset: key.span().start, value, ..self };
                if seen.insert(names::fold(entry.key)) {
                    return Ok(entry);
                }
                let error = InputError::new(format!("`{}` is given twice", entry.key))
                    .help("letter case and spacing do not tell keys apart; keep one of them");
                Err(entry.blame_key(error))
            })
            .collect()
    }

    /// Reads a document that is either written out here or named: a file beside this one, or a built-in.
    pub fn included<T>(self, builtins: Builtins, read: impl FnOnce(Value<'_>) -> Result<T>) -> Result<T> {
        if self.is_text() {
            self.parsed(|reference| builtins.find(reference, self.source.folder()))?.read(read)
        } else {
            read(self)
        }
    }
}
