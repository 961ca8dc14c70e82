//! A roster's `resources`, and each unit's part in a match.

use super::Keys;
use super::effects::update_part;
use crate::input::{Result, Table, Value};
use crate::limits::{self, Bounds};
use crate::names;
use crate::roster::{Cost, Economy, Resource};

pub(super) fn read_names(list: Value<'_>) -> Result<[String; 2]> {
    let names: Option<[String; 2]> = list.list(2, Value::name)?.try_into().ok();
    let is_crossed = |names: &[String; 2]| {
        (0..2).any(|index| resource(&names[index], &Default::default()).is_ok_and(|usual| usual as usize != index))
    };
    names.filter(|names| !names::same(&names[0], &names[1]) && !is_crossed(names)).ok_or_else(|| {
        list.error(
            "these cannot name the two resources",
            "give two names, such as [\"mass\", \"energy\"]; minerals or mass must be first",
        )
    })
}

/// The resource that `typed` names, in a roster's own words or in the usual ones.
fn resource(typed: &str, own_names: &[String; 2]) -> Result<Resource> {
    let own = [Resource::Mass, Resource::Energy].into_iter().zip(own_names).find(|(_, name)| names::same(name, typed));
    own.map_or_else(|| Resource::parse(typed), |(resource, _)| Ok(resource))
}

impl Cost {
    /// Changes the amounts that a table names.
    pub(crate) fn update(&mut self, table: Value<'_>, own_names: &[String; 2], bounds: Bounds) -> Result<()> {
        let mut is_given = [false; 2];
        for entry in table.entries()? {
            let index = resource(entry.key(), own_names).map_err(|error| entry.blame_key(error))? as usize;
            if std::mem::replace(&mut is_given[index], true) {
                return Err(
                    entry.error(format!("`{}` is given twice, under two names", entry.key()), "keep one of them")
                );
            }
            *[&mut self.minerals, &mut self.gas][index] = entry.number(bounds.clone())?;
        }
        Ok(())
    }
}

pub(super) fn update_economy(economy: &mut Economy, table: &Table<'_>, keys: &Keys) -> Result<()> {
    table.update("built_by", &mut economy.built_by, |list| keys.unit_list(list))?;
    table.update_numbers([
        ("build_time", &mut economy.build_time, limits::BUILD_TIME),
        ("build_rate", &mut economy.build_rate, limits::BUILD_RATE),
    ])?;
    update_part(table, "spot", &mut economy.spot, |_, spot| spot.parsed(|typed| resource(typed, &keys.resources)))?;
    table.read("income", |amounts| economy.income.update(amounts, &keys.resources, limits::INCOME))?;
    table.read("storage", |amounts| economy.storage.update(amounts, &keys.resources, limits::COST)).map(drop)
}
