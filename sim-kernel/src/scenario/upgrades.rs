//! The upgrades that a scenario sets, or draws, for each side.

use serde::{Serialize, Serializer};

use super::Side;
use super::group::one_or_many;
use crate::input::{Result, Value};
use crate::roster::Roster;
use crate::{limits, names};

/// Among upgrades to draw from, the chance of none.
pub const NO_UPGRADE: &str = "none";

/// Upgrades of which each setup draws one. With just one, it is set.
#[derive(Clone, Debug, PartialEq)]
pub struct OneOf(pub Vec<String>);

impl Serialize for OneOf {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        one_or_many(&self.0, serializer)
    }
}

/// Both sides' upgrades.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Upgrades {
    /// Ours.
    pub ours: Vec<OneOf>,
    /// Theirs.
    pub theirs: Vec<OneOf>,
}

impl Upgrades {
    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Every draw that one side can get. All are equally likely.
    pub(super) fn draws(&self, side: Side) -> Vec<Vec<&str>> {
        [&self.ours, &self.theirs][side as usize].iter().fold(vec![Vec::new()], |draws, choices| {
            draws
                .iter()
                .flat_map(|draw| choices.0.iter().map(|choice| [&draw[..], &[choice.as_str()]].concat()))
                .collect()
        })
    }

    pub(super) fn read(value: Value<'_>, roster: &Roster) -> Result<Self> {
        let table = value.table(&["ours", "theirs"])?;
        let side = |key| Ok(table.read(key, |list| read_side(list, roster))?.unwrap_or_default());
        Ok(Self { ours: side("ours")?, theirs: side("theirs")? })
    }
}

fn read_side(list: Value<'_>, roster: &Roster) -> Result<Vec<OneOf>> {
    let known = roster.upgrades.keys().map(String::as_str).chain([NO_UPGRADE]);
    let name = |item: Value<'_>| item.parsed(|typed| names::choose("upgrade", typed, known.clone())).map(str::to_owned);
    let mut draws = 1;
    list.list(limits::UNIT_TYPES, |item| {
        let choices = item.filled_list(limits::UPGRADE_DRAWS, name)?;
        draws *= choices.len();
        if draws > limits::UPGRADE_DRAWS {
            let message =
                format!("these upgrades can be drawn in over {} ways, which is the limit", limits::UPGRADE_DRAWS);
            return Err(item.error(message, "set some of them, or split the scenario in two"));
        }
        Ok(OneOf(choices))
    })
}
