//! Skills: when to stim, when to merge, and whether to kite.

use std::ops;

use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use strum::VariantArray;

use crate::Fixed;
use crate::input::{Result, Value};
use crate::limits::{self, Bounds};

/// One number of a skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Setting {
    /// The percentage of health above which a unit stims while healers have energy to spare.
    StimFloor,
    /// The same, once they have none.
    StimDryFloor,
    /// The least value of nearby enemies that is worth a stim.
    StimEnemyValue,
    /// The energy below which a templar is ready to merge.
    MergeBelowEnergy,
    /// The templar that are kept from merging.
    MergeKeep,
    /// The gap within which a reloading unit steps away from a shorter-ranged threat.
    KitingDistance,
}

impl Setting {
    /// Its skill and its key in a playbook.
    pub fn path(self) -> [&'static str; 2] {
        match self {
            Self::StimFloor => ["stim", "health_floor"],
            Self::StimDryFloor => ["stim", "health_floor_without_healing"],
            Self::StimEnemyValue => ["stim", "least_enemy_value"],
            Self::MergeBelowEnergy => ["merge", "below_energy"],
            Self::MergeKeep => ["merge", "keep"],
            Self::KitingDistance => ["kiting", "distance"],
        }
    }

    fn read(self, value: Value<'_>) -> Result<Fixed> {
        let bounds: Bounds = match self {
            Self::StimFloor | Self::StimDryFloor => 0.0..=100.0,
            Self::StimEnemyValue => limits::THRESHOLD,
            Self::MergeBelowEnergy => limits::POOL,
            Self::MergeKeep => return value.whole(0..=limits::UNITS_A_SIDE as i64).map(Fixed::whole),
            Self::KitingDistance => limits::AREA,
        };
        value.number(bounds)
    }
}

/// A side's skills. By default it stims with care, and neither merges nor kites.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Skills([Fixed; Setting::VARIANTS.len()]);

impl Default for Skills {
    fn default() -> Self {
        Self([50, 80, 100, 0, 0, 0].map(Fixed::whole))
    }
}

impl Skills {
    /// Whether no setting has been changed.
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    /// Reads a playbook's `skills` table.
    pub fn read(value: Value<'_>) -> Result<Self> {
        let mut skills = Self::default();
        let sections = skills.by_skill();
        let table = value.table(&sections.keys().copied().collect::<Vec<_>>())?;
        for (skill, keys) in sections {
            let Some(section) = table.get(skill) else { continue };
            let section = section.table(&keys.keys().copied().collect::<Vec<_>>())?;
            for &setting in Setting::VARIANTS.iter().filter(|setting| setting.path()[0] == skill) {
                section.update(setting.path()[1], &mut skills[setting], |value| setting.read(value))?;
            }
        }
        Ok(skills)
    }

    /// The settings by skill, and then by key.
    pub fn by_skill(&self) -> IndexMap<&'static str, IndexMap<&'static str, Fixed>> {
        let mut sections = IndexMap::<_, IndexMap<_, _>>::new();
        for &setting in Setting::VARIANTS {
            let [skill, key] = setting.path();
            sections.entry(skill).or_default().insert(key, self[setting]);
        }
        sections
    }
}

impl Serialize for Skills {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.by_skill().serialize(serializer)
    }
}

impl ops::Index<Setting> for Skills {
    type Output = Fixed;
    fn index(&self, setting: Setting) -> &Fixed {
        &self.0[setting as usize]
    }
}

impl ops::IndexMut<Setting> for Skills {
    fn index_mut(&mut self, setting: Setting) -> &mut Fixed {
        &mut self.0[setting as usize]
    }
}
