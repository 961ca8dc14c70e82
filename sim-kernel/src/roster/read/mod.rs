//! Roster files. Each is a list of changes to the roster that it extends.

mod ability;
mod economy;
mod effects;
mod threat;
mod unit;
mod upgrade;
mod weapon;

use indexmap::IndexMap;

use super::{BUILTINS, Plane, Resource, Roster};
use crate::control::Preset;
use crate::input::{Result, Source, Table, Value};
use crate::{Fixed, limits, names};

impl Roster {
    /// Reads a roster file's top-level table.
    pub fn read(document: Value<'_>) -> Result<Self> {
        Self::read_link(document, &[])
    }

    /// Reads the roster that an `extends` gives. `heirs` are the sources of those that wait for it, this one included.
    fn read_parent(extends: Value<'_>, heirs: &[&Source]) -> Result<Self> {
        extends.included(BUILTINS, |parent| {
            if extends.is_text() && heirs.iter().any(|heir| heir.is_same_file(parent.source())) {
                let help = "end the chain with a built-in roster, such as \"sc2\"";
                return Err(extends.error("this roster extends itself", help));
            }
            if heirs.len() > limits::ANCESTORS {
                let message = format!("this chain is over the limit of {} `extends`", limits::ANCESTORS);
                return Err(extends.error(message, "merge some of its rosters"));
            }
            Self::read_link(parent, heirs)
        })
    }

    fn read_link(document: Value<'_>, heirs: &[&Source]) -> Result<Self> {
        let table = document.document(&[
            "extends",
            "name",
            "patch",
            "resources",
            "attributes",
            "units",
            "abilities",
            "upgrades",
            "threats",
        ])?;
        let mut roster = match table.get("extends") {
            Some(extends) => Self::read_parent(extends, &[heirs, &[document.source()]].concat())?,
            None => {
                Self { patch: "unknown".to_owned(), resources: Resource::KEYS.map(str::to_owned), ..Self::default() }
            }
        };
        roster.name = table.read("name", Value::name)?.unwrap_or_else(|| document.source().name());
        table.update("patch", &mut roster.patch, Value::name)?;
        table.update("resources", &mut roster.resources, economy::read_names)?;
        let attributes = table.get("attributes").map(Value::items).unwrap_or_default();
        attributes.into_iter().try_for_each(|attribute| roster.read_attribute(attribute).map(drop))?;
        let [units, abilities, upgrades] =
            ["units", "abilities", "upgrades"].map(|key| table.read(key, Value::entries));
        let [units, abilities, upgrades] = [units?, abilities?, upgrades?].map(Option::unwrap_or_default);
        // The three refer to each other, so every name is known before any entry is read.
        let keys = Keys {
            units: declared("unit types", &roster.units, &units)?,
            abilities: declared("abilities", &roster.abilities, &abilities)?,
            upgrades: declared("upgrades", &roster.upgrades, &upgrades)?,
            attributes: roster.attributes.clone(),
            resources: roster.resources.clone(),
        };
        roster.read_units(&units, &keys)?;
        roster.read_abilities(&abilities, &keys)?;
        upgrades.into_iter().try_for_each(|entry| roster.read_upgrade(entry, &keys))?;
        let races = table.read("threats", Value::entries)?.unwrap_or_default();
        races.into_iter().try_for_each(|race| roster.read_threats(race, &keys))?;
        Ok(roster)
    }

    /// The attribute that a value names, which is added if it is new.
    pub(super) fn read_attribute(&mut self, value: Value<'_>) -> Result<String> {
        if let Some(known) = names::find(value.text()?, &self.attributes) {
            return Ok(known.clone());
        }
        if self.attributes.len() == limits::ATTRIBUTES {
            let message = format!("the roster is over the limit of {} attributes", limits::ATTRIBUTES);
            return Err(value.error(message, "use fewer"));
        }
        // The stock presets must find `armored` too.
        let name = names::find(value.text()?, Preset::ATTRIBUTES)
            .map_or_else(|| value.name(), |stock| Ok(stock.to_owned()))?;
        self.attributes.push(name.clone());
        Ok(name)
    }
}

/// The keys that a roster has, and then the new ones among `entries`.
fn declared<T>(what: &str, known: &IndexMap<String, T>, entries: &[Value<'_>]) -> Result<Vec<String>> {
    let mut keys: Vec<String> = known.keys().cloned().collect();
    for entry in entries.iter().filter(|entry| names::find(entry.key(), known.keys()).is_none()) {
        keys.push(entry.key_name()?);
        if keys.len() > limits::UNIT_TYPES {
            let message = format!("the roster is over the limit of {} {what}", limits::UNIT_TYPES);
            return Err(entry.error(message, "remove those that no scenario uses"));
        }
    }
    Ok(keys)
}

/// Orders entries so that each follows the one that it is `like`, wherever the two stand in the file.
fn models_first<'a>(entries: &[Value<'a>], known_keys: &[&'static str]) -> Result<Vec<Value<'a>>> {
    let like = |entry: &Value<'a>| Ok((*entry, entry.table(known_keys)?.read("like", Value::text)?));
    let mut pending = entries.iter().map(like).collect::<Result<Vec<_>>>()?;
    let mut ordered = Vec::new();
    while let Some(&(first, _)) = pending.first() {
        let waits = |&(entry, model): &(Value<'_>, Option<&str>)| {
            let is_pending = |model| pending.iter().any(|(other, _)| names::same(other.key(), model));
            model.is_some_and(|model| !names::same(model, entry.key()) && is_pending(model))
        };
        let Some(next) = pending.iter().position(|entry| !waits(entry)) else {
            let help = "make one of them `like` an entry outside the circle";
            return Err(first.error("these entries are `like` each other in a circle", help));
        };
        ordered.push(pending.remove(next).0);
    }
    Ok(ordered)
}

/// All that a roster's entries may name.
struct Keys {
    units: Vec<String>,
    abilities: Vec<String>,
    upgrades: Vec<String>,
    attributes: Vec<String>,
    resources: [String; 2],
}

impl Keys {
    fn unit(&self, value: Value<'_>) -> Result<String> {
        value.parsed(|typed| names::choose("unit", typed, &self.units)).cloned()
    }

    fn unit_list(&self, list: Value<'_>) -> Result<Vec<String>> {
        list.list(limits::UNIT_TYPES, |item| self.unit(item))
    }

    fn upgrade(&self, value: Value<'_>) -> Result<String> {
        value.parsed(|typed| names::choose("upgrade", typed, &self.upgrades)).cloned()
    }

    fn attribute(&self, typed: &str) -> Result<String> {
        names::choose("attribute", typed, &self.attributes)
            .cloned()
            .map_err(|error| error.also("a new one goes in the roster's top-level `attributes`"))
    }

    fn attribute_list(&self, list: Value<'_>) -> Result<Vec<String>> {
        list.list(limits::ATTRIBUTES, |item| item.parsed(|typed| self.attribute(typed)))
    }

    /// A table whose keys are attributes.
    fn by_attribute<T>(&self, table: Value<'_>, read: impl Fn(Value<'_>) -> Result<T>) -> Result<IndexMap<String, T>> {
        let entry =
            |entry: Value<'_>| Ok((self.attribute(entry.key()).map_err(|error| entry.blame_key(error))?, read(entry)?));
        table.entries()?.into_iter().map(entry).collect()
    }

    /// Changes the bonuses that a table names, and keeps the others.
    fn update_bonus(&self, table: &Table<'_>, bonus: &mut IndexMap<String, Fixed>) -> Result<()> {
        let changes =
            table.read("bonus", |changes| self.by_attribute(changes, |amount| amount.number(limits::DAMAGE)))?;
        bonus.extend(changes.unwrap_or_default());
        Ok(())
    }
}

fn read_planes(list: Value<'_>) -> Result<Vec<Plane>> {
    list.filled_list(2, Value::variant)
}
