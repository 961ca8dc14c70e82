//! A playbook's `skills` and `scouting` tables.

use std::ops;
use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use strum::VariantArray;

use super::{Part, SCOUTING_PRESETS, Setting, Stated};
use crate::Fixed;
use crate::input::{Result, Table, Value};

/// Values by section, and then by key.
pub type Sections = IndexMap<&'static str, IndexMap<&'static str, Stated>>;

/// A value for each [`Setting`]. By default a side stims with care, neither merges nor kites, and scouts by
/// weights of 3, 2 and 1 under the safety rules. It serialises as the tables in which anything was changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Settings([Fixed; Setting::VARIANTS.len()]);

impl Default for Settings {
    fn default() -> Self {
        static USUAL: LazyLock<Settings> =
            LazyLock::new(|| Settings(std::array::from_fn(|index| Setting::VARIANTS[index].usual())));
        *USUAL
    }
}

impl Part {
    /// The settings that it holds.
    pub fn settings(self) -> impl Iterator<Item = Setting> {
        Setting::VARIANTS.iter().copied().filter(move |setting| setting.part() == self)
    }
}

impl Settings {
    /// The stock ways to scout, by name.
    pub fn scouting_presets() -> impl Iterator<Item = (&'static str, Self)> {
        SCOUTING_PRESETS
            .summaries()
            .map(|(name, _)| (name, Self::scouting_preset(name).expect("the presets are valid")))
    }

    /// The stock way to scout that `typed` names.
    pub fn scouting_preset(typed: &str) -> Result<Self> {
        SCOUTING_PRESETS.find(typed, None)?.read(|document| Self::read(&document.document(&["scouting"])?))
    }

    /// Reads the `skills` and `scouting` of a table that may have them.
    pub fn read(owner: &Table<'_>) -> Result<Self> {
        let mut settings = Self::default();
        for &part in Part::VARIANTS {
            owner.read(&part.to_string(), |value| settings.read_part(part, value))?;
        }
        Ok(settings)
    }

    fn read_part(&mut self, part: Part, value: Value<'_>) -> Result<()> {
        let sections = self.sections(part);
        let keys = sections.keys().copied().chain((part == Part::Scouting).then_some("preset"));
        let table = value.table(&keys.collect::<Vec<_>>())?;
        if let Some(preset) = table.read("preset", |name| name.parsed(Self::scouting_preset))? {
            *self = self.with_part(part, &preset);
        }
        for (name, keys) in sections {
            let Some(section) = table.get(name) else { continue };
            let section = section.table(&keys.keys().copied().collect::<Vec<_>>())?;
            for setting in part.settings().filter(|setting| setting.path()[0] == name) {
                section.update(setting.path()[1], &mut self[setting], |value| setting.read(value))?;
            }
        }
        Ok(())
    }

    /// These settings, with one part taken from `other`.
    #[must_use]
    pub fn with_part(mut self, part: Part, other: &Self) -> Self {
        part.settings().for_each(|setting| self[setting] = other[setting]);
        self
    }

    /// All of one part's values.
    pub fn sections(&self, part: Part) -> Sections {
        let mut sections = Sections::new();
        for setting in part.settings() {
            let [section, key] = setting.path();
            sections.entry(section).or_default().insert(key, setting.stated(self[setting]));
        }
        sections
    }

    /// A line for each section in which anything differs from the default.
    pub(super) fn changes(&self) -> Vec<String> {
        let lines = [(Part::Skills, "Skill"), (Part::Scouting, "Scouting")].into_iter().flat_map(|(part, title)| {
            self.changed_sections(part).into_iter().map(move |(section, settings)| {
                let settings: Vec<_> = settings.iter().map(|(key, value)| format!("{key} {value}")).collect();
                format!("{title} {section}: {}", settings.join(", ")).replace('_', " ")
            })
        });
        lines.collect()
    }

    /// The sections of one part in which anything differs from the default.
    pub fn changed_sections(&self, part: Part) -> Sections {
        let (usual, mut sections) = (Self::default().sections(part), self.sections(part));
        sections.retain(|name, values| usual[name] != *values);
        sections
    }
}

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let changed = Part::VARIANTS.iter().filter(|part| part.settings().any(|key| self[key] != key.usual()));
        serializer.collect_map(changed.map(|&part| (part.to_string(), self.sections(part))))
    }
}

impl ops::Index<Setting> for Settings {
    type Output = Fixed;
    fn index(&self, setting: Setting) -> &Fixed {
        &self.0[setting as usize]
    }
}

impl ops::IndexMut<Setting> for Settings {
    fn index_mut(&mut self, setting: Setting) -> &mut Fixed {
        &mut self.0[setting as usize]
    }
}
