//! Commented files for a user to start from.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use sim_kernel::InputError;

use crate::run::{create_folder, write_new};

const FILES: [(&str, &str); 4] = [
    ("job.toml", include_str!("../builtin/starter/job.toml")),
    ("my-matchup.toml", include_str!("../builtin/starter/my-matchup.toml")),
    ("my-units.toml", include_str!("../builtin/starter/my-units.toml")),
    ("my-playbook.toml", include_str!("../builtin/starter/my-playbook.toml")),
];

/// Writes a job, a scenario, a roster and a playbook into `folder`, unless any of them is there already.
/// Returns their paths, the job's first.
pub fn write_starter_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = FILES.map(|(name, _)| folder.join(name));
    if let Some(taken) = paths.iter().find(|path| fs::symlink_metadata(path).is_ok()) {
        let error = InputError::new(format!("`{}` already exists", taken.display()));
        return Err(error.help("choose another folder").into());
    }
    create_folder(folder)?;
    for (path, (_, text)) in paths.iter().zip(FILES) {
        write_new(path, text)?;
    }
    Ok(paths.into())
}
