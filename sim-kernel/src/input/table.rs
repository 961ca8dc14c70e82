//! Tables whose keys are ours to name.

use super::{FORMAT, InputError, Result, Value};
use crate::limits::Bounds;
use crate::{Fixed, names};

/// A table whose keys are all known.
pub struct Table<'a> {
    whole: Value<'a>,
    entries: Vec<(&'static str, Value<'a>)>,
}

impl<'a> Value<'a> {
    /// A table that has no keys but the `known` ones.
    pub fn table(self, known: &[&'static str]) -> Result<Table<'a>> {
        Table::new(self, self.entries()?, known)
    }

    /// The `known` keys of a table that another program wrote, which may have others.
    pub(crate) fn fields(self, known: &[&'static str]) -> Result<Table<'a>> {
        let named = |entry: Self| Some((*known.iter().find(|key| names::same(key, entry.key()))?, entry));
        Ok(Table { whole: self, entries: self.entries()?.into_iter().filter_map(named).collect() })
    }

    /// The top of a file: like [`Value::table`], but it may also state its `format`.
    pub fn document(self, known: &[&'static str]) -> Result<Table<'a>> {
        let entries = self.entries()?;
        let find = |key| entries.iter().find(|entry| names::same(entry.key(), key));
        // A later format may have keys that we do not know, so its version is the first thing to check.
        if let Some(format) = find("format")
            && format.whole(1..=u32::MAX).map_err(|error| error.help(format!("write `format = {FORMAT}`")))? > FORMAT
        {
            let message = format!("this file is in a later format than {FORMAT}");
            return Err(format.error(message, "upgrade Evochamber to read it"));
        }
        for (key, kind) in [("scenarios", "job"), ("ours", "scenario"), ("units", "roster"), ("profiles", "playbook")] {
            if let Some(entry) = find(key).filter(|_| !known.contains(&key)) {
                let error = InputError::new(format!("`{key}` belongs in a {kind}, which is not what is needed here"));
                return Err(entry.blame_key(error.help(format!("the keys here are: {}", known.join(", ")))));
            }
        }
        Table::new(self, entries, &[known, &["format"]].concat())
    }
}

impl<'a> Table<'a> {
    fn new(whole: Value<'a>, entries: Vec<Value<'a>>, known: &[&'static str]) -> Result<Self> {
        let named = |entry: Value<'a>| match names::choose("key", entry.key(), known) {
            Ok(&key) => Ok((key, entry)),
            Err(error) => Err(entry.blame_key(error)),
        };
        Ok(Self { whole, entries: entries.into_iter().map(named).collect::<Result<_>>()? })
    }

    /// The value at `key`, if there is one.
    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.entries.iter().find(|(known, _)| *known == key).map(|&(_, value)| value)
    }

    /// The value at `key`, which must be there.
    pub fn require(&self, key: &str) -> Result<Value<'a>> {
        self.get(key).ok_or_else(|| self.whole.error(format!("`{key}` is missing"), format!("add `{key}` here")))
    }

    /// The value at `key`, if there is one, passed through `read`.
    pub fn read<T>(&self, key: &str, read: impl FnOnce(Value<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Overwrites `field` with the value at `key`, if there is one.
    pub fn update<T>(&self, key: &str, field: &mut T, read: impl FnOnce(Value<'a>) -> Result<T>) -> Result<()> {
        if let Some(value) = self.read(key, read)? {
            *field = value;
        }
        Ok(())
    }

    /// Overwrites each field with the `true` or `false` at its key, where there is one.
    pub fn update_truths<const N: usize>(&self, fields: [(&str, &mut bool); N]) -> Result<()> {
        fields.into_iter().try_for_each(|(key, field)| self.update(key, field, Value::truth))
    }

    /// Overwrites each field with the number at its key, where there is one.
    pub fn update_numbers<const N: usize>(&self, fields: [(&str, &mut Fixed, Bounds); N]) -> Result<()> {
        fields.into_iter().try_for_each(|(key, field, bounds)| self.update(key, field, |value| value.number(bounds)))
    }
}
