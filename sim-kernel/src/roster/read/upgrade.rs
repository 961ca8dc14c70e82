//! A roster's `upgrades`.

use strum::VariantArray;

use super::Keys;
use crate::input::{Result, Value};
use crate::roster::{Change, Roster, Stat};
use crate::scenario::NO_UPGRADE;
use crate::{limits, names};

impl Roster {
    /// An entry is one change or a list of them, and replaces any upgrade of that name.
    pub(super) fn read_upgrade(&mut self, entry: Value<'_>, keys: &Keys) -> Result<()> {
        let name = names::choose("upgrade", entry.key(), &keys.upgrades)?;
        if names::same(name, NO_UPGRADE) {
            return Err(
                entry.error("an upgrade cannot be called `none`", "scenarios use that name for drawing nothing")
            );
        }
        self.upgrades.insert(name.clone(), entry.list(limits::UNIT_TYPES, |change| read_change(change, keys))?);
        Ok(())
    }
}

fn read_change(value: Value<'_>, keys: &Keys) -> Result<Change> {
    let known: Vec<&str> =
        Stat::VARIANTS.iter().map(Into::into).chain(["game_id", "units", "spares", "replaces", "bonus"]).collect();
    let table = value.table(&known)?;
    let mut change = Change { game_id: table.read("game_id", Value::name)?, ..Change::default() };
    table.update("units", &mut change.units, |list| list.list(limits::UNIT_TYPES, |unit| keys.unit(unit)))?;
    table.update("spares", &mut change.spares, |list| keys.attribute_list(list))?;
    table.update("replaces", &mut change.replaces, |list| list.list(limits::UNIT_TYPES, |name| keys.upgrade(name)))?;
    keys.update_bonus(&table, &mut change.bonus)?;
    for &stat in Stat::VARIANTS {
        change.amounts.extend(table.read(stat.into(), |amount| Ok((stat, amount.number(stat.bounds())?)))?);
    }
    Ok(change)
}
