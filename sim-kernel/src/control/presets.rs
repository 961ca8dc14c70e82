//! The stock presets: Basic Mode's menu, and the baselines that evolved profiles must beat.

use std::fmt;
use std::sync::LazyLock;

use super::{Allegiance, Glossary, Profile};
use crate::input::{Result, Source, Value};
use crate::names;

/// The preset of a unit that its playbook does not mention.
pub const GAME_DEFAULT: &str = "Game Default";

/// A named profile.
#[derive(Clone, Debug, PartialEq)]
pub struct Preset {
    /// Its entry in the menu.
    pub name: String,
    /// One line on what it does.
    pub description: String,
    /// Its rules.
    pub profile: Profile,
}

impl Preset {
    /// The attributes that the stock presets ask for.
    pub(crate) const ATTRIBUTES: [&str; 2] = ["Armored", "Light"];

    /// The presets that come with Evochamber, [`GAME_DEFAULT`] first.
    pub fn stock() -> &'static [Self] {
        static STOCK: LazyLock<Vec<Preset>> = LazyLock::new(|| {
            // A roster may use presets, so they cannot wait for one.
            let glossary = Glossary::default();
            Source::text("presets", include_str!("../../builtin/presets.toml"))
                .read(|document| document.entries()?.into_iter().map(|entry| Preset::read(entry, &glossary)).collect())
                .expect("the stock presets are valid")
        });
        &STOCK
    }

    /// The game's own AI.
    pub fn game_default() -> &'static Self {
        &Self::stock()[0]
    }

    /// The stock preset that `typed` names.
    pub fn named(typed: &str) -> Result<&'static Self> {
        names::choose("preset", typed, Self::stock())
    }

    /// The stock preset that has exactly these rules.
    pub fn with_profile(profile: &Profile) -> Option<&'static Self> {
        Self::stock().iter().find(|preset| preset.profile == *profile)
    }

    fn read(entry: Value<'_>, glossary: &Glossary) -> Result<Self> {
        let table = entry.table(&[&Profile::KEYS[..], &["description"]].concat())?;
        Ok(Self {
            name: entry.key_name()?,
            description: table.require("description")?.text()?.to_owned(),
            profile: Profile::read(&table, glossary, Allegiance::Enemy)?,
        })
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}
