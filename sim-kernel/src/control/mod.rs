//! The Control System: the language in which a playbook says whom each unit shoots.
//!
//! A [`Profile`] is a scan radius, a list of [`Validator`]s and a [`Sort`]. A [`Playbook`] gives
//! profiles to spawners and unit types. Everything here prints as the text that it is parsed from.

mod build;
mod glossary;
mod playbook;
mod presets;
mod profile;
mod property;
mod risk;
mod sentence;
mod setting;
mod settings;
mod validator;

pub use build::{BUILDS, BuildEntry, BuildTable, ByMarker, Gauge, Marker, MoodCondition, Obstacle, Reading, Threshold};
pub use glossary::Glossary;
pub use playbook::{ATTACK_SLOT, DEFAULT_ENTRY, PLAYBOOKS, Playbook, SCOUTING_PRESETS};
pub use presets::{GAME_DEFAULT, Preset};
pub use profile::{Pick, Profile, RadiusBase, Retarget, ScanRadius, Sort};
pub use property::{Pair, Property, Trait};
pub use risk::{Clause, Towns};
pub use setting::{NEVER, Part, Setting, Stated};
pub use settings::{Sections, Settings};
pub use validator::{Allegiance, Condition, Operand, Operator, Validator};
