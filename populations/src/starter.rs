//! Commented files for a user to start from.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sim_kernel::{InputError, names};

use crate::job::{self, ExportTarget, Job};
use crate::run::{check_free, create_folder, write_new};

const TARGET_LINE: &str = "target = \"galaxy\"";

const FILES: [(&str, &str); 4] = [
    ("job.toml", include_str!("../builtin/starter/job.toml")),
    ("my-matchup.toml", include_str!("../builtin/starter/my-matchup.toml")),
    ("my-units.toml", include_str!("../builtin/starter/my-units.toml")),
    ("my-playbook.toml", include_str!("../builtin/starter/my-playbook.toml")),
];

/// Writes a job, a scenario, a roster and a playbook into `folder`, unless any of them is there already. With the
/// name of a built-in job, it writes that and the roster alone. Returns the paths, the job's first.
///
/// Without a `target`, the job is for the first of a map, a bot and JSON that can take its result.
pub fn write_starter_files(folder: &Path, builtin: Option<&str>, target: Option<ExportTarget>) -> Result<Vec<PathBuf>> {
    let mut files = FILES.map(|(name, text)| (folder.join(name), text.to_owned())).to_vec();
    let mut job = Job::builtin(job::QUICK_START);
    if let Some(typed) = builtin {
        let names = job::BUILTINS.files.iter().map(|&(name, _)| name);
        let name = names::choose("job", typed, names).map_err(|error| error.at("--job"))?;
        let (_, text) = job::BUILTINS.files.iter().find(|(known, _)| *known == name).expect("it was chosen from these");
        files[0].1 = text.replacen("format = 1", &format!("format = 1\nroster = \"my-units.toml\"\n{TARGET_LINE}"), 1);
        files.retain(|(path, _)| path.ends_with("job.toml") || path.ends_with("my-units.toml"));
        job = Job::builtin(name);
    }
    let hindrance = |target| Job { target: Some(target), ..job.clone() }.hindrance(target);
    let usual = || [ExportTarget::Galaxy, ExportTarget::Python].into_iter().find(|&target| hindrance(target).is_none());
    let target = target.or_else(usual).unwrap_or(ExportTarget::Json);
    if let Some(reason) = hindrance(target) {
        let error = InputError::new(format!("the {target} export cannot express {reason}"));
        return Err(error.help("choose another job or target").at("--target").into());
    }
    files[0].1 = files[0].1.replace(TARGET_LINE, &format!("target = \"{target}\""));
    check_free(files.iter().map(|(path, _)| path)).map_err(|error| error.help("choose another folder"))?;
    create_folder(folder)?;
    files.into_iter().map(|(path, text)| write_new(&path, &text).map(|()| path)).collect()
}
