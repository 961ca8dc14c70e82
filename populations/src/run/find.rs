//! What a user may give where a playbook is wanted.

use std::path::Path;

use sim_kernel::control::{BUILDS, Glossary, PLAYBOOKS, Playbook, Preset, SCOUTING_PRESETS};
use sim_kernel::input::{self, Builtins, InputError};
use sim_kernel::names;

use super::results::{read_best, read_playbook};
use crate::Menu;

/// The playbook that `reference` names: a file or a run's folder within `folder`, or else a built-in.
pub fn find_playbook(reference: &str, folder: Option<&Path>, glossary: &Glossary) -> input::Result<Playbook> {
    match folder.map(|folder| folder.join(reference)).filter(|path| !reference.is_empty() && path.exists()) {
        Some(path) if path.is_dir() => read_best(&path, glossary),
        Some(path) if Menu::is_named_by(&path) => Menu::read_playbook(&path, glossary),
        Some(path) => read_playbook(&path, glossary),
        None if reference.contains(['.', '/', '\\']) => {
            Err(InputError::new(format!("there is no playbook file or run `{reference}`"))
                .help("check the path; `evochamber list` shows the presets"))
        }
        None => builtin_playbook(reference, glossary),
    }
}

fn builtin_playbook(name: &str, glossary: &Glossary) -> input::Result<Playbook> {
    let builtins = [PLAYBOOKS, SCOUTING_PRESETS, BUILDS];
    if let Some(source) = builtins.iter().find_map(|builtins| builtins.get(name)) {
        return source.read(|document| Playbook::read(document, glossary));
    }
    if let Ok(preset) = Preset::named(name) {
        return Ok(Playbook::uniform(preset.profile.clone()));
    }
    let presets = Preset::stock().iter().map(|preset| preset.name.as_str());
    let playbooks = builtins.into_iter().flat_map(Builtins::summaries).map(|(name, _)| name);
    Err(names::unknown("preset", name, presets.chain(playbooks)))
}
