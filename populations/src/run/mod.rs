//! The folder that a job writes.

mod checkpoint;
mod files;
mod finalist;
mod history;
mod islands;
mod results;
mod study;
mod summary;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sim_kernel::control::{BUILDS, Glossary, PLAYBOOKS, Playbook, Preset, SCOUTING_PRESETS};
use sim_kernel::input::{self, Builtins, InputError, Source, to_toml};
use sim_kernel::names;
use sim_kernel::roster::Roster;

use crate::{GenePool, Job, Menu};

pub use checkpoint::{Checkpoint, Recovered};
pub use files::{create_folder, write_new};
pub use finalist::{Finalist, Record};
pub use history::{Generation, History};
pub use results::PRESETS;
pub use study::{Grid, GridRow, Study, Survival};
pub use summary::{Ablation, Gain, MenuEntry, MenuReport, Standing, Sturdiness, Summary, Test};

const JOB: &str = "job.toml";
const HISTORY: &str = "history.csv";
const LOCK: &str = ".lock";
/// Where runs go when the user names no folder.
const RUNS: &str = "runs";

/// A run's folder, and the job that it holds.
pub struct Run {
    path: PathBuf,
    job: Job,
}

impl Run {
    /// Starts a run in a folder that is new or empty: `path`, or else the first free `runs/JOB-N`.
    pub fn create(path: Option<&Path>, job: Job) -> Result<Self> {
        let text = to_toml(&job);
        // A night's work must not end in a folder that cannot be opened.
        Source::text(JOB, &text).read(Job::read)?;
        let path = path.map_or_else(|| claim_folder(&job.name), |path| create_folder(path).map(|()| path.into()))?;
        if fs::read_dir(&path).with_context(|| format!("cannot read `{}`", path.display()))?.next().is_some() {
            let error = InputError::new(format!("`{}` is not empty, and a run never overwrites", path.display()));
            return Err(error.help("choose another `--out`, or carry on with `evochamber resume`").into());
        }
        write_new(&path.join(HISTORY), "")?;
        write_new(&path.join(JOB), &text)?;
        Ok(Self { path, job })
    }

    /// Opens an earlier run.
    pub fn open(path: &Path) -> input::Result<Self> {
        let has = |name| path.join(name).is_file();
        if !(has(JOB) && (has(HISTORY) || has(checkpoint::CHECKPOINT))) {
            return Err(InputError::new(format!("`{}` is not a run's folder", path.display()))
                .help(format!("give a folder that `evochamber run` wrote, with its {JOB} and {HISTORY}")));
        }
        Ok(Self { path: path.to_owned(), job: Source::open_stored(&path.join(JOB))?.read(Job::read)? })
    }

    /// Keeps other searches out of the folder until the file is dropped, or the process ends.
    pub fn lock(&self) -> Result<File> {
        let path = self.path.join(LOCK);
        let file = File::create(&path).with_context(|| format!("cannot write `{}`", path.display()))?;
        // `is_live` holds the lock for an instant.
        let retry = |_| {
            std::thread::sleep(std::time::Duration::from_millis(100));
            file.try_lock()
        };
        match file.try_lock().or_else(retry) {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => {
                let error = InputError::new(format!("another process is running `{}`", self.path.display()));
                Err(error.help("wait for it to end, or stop it with Ctrl-C").into())
            }
            Err(TryLockError::Error(error)) => Err(error).with_context(|| format!("cannot lock `{}`", path.display())),
        }
    }

    /// Whether a search is going on in the folder.
    pub fn is_live(&self) -> bool {
        let mut locks =
            [self.path.clone()].into_iter().chain(self.island_paths()).map(|path| File::open(path.join(LOCK)));
        locks.any(|file| file.is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock))))
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The job.
    pub fn job(&self) -> &Job {
        &self.job
    }

    /// The rosters of its scenarios.
    pub fn rosters(&self) -> impl Iterator<Item = &Roster> + Clone {
        self.job.all_scenarios().map(|scenario| &*scenario.roster)
    }

    /// Changes when the search stops.
    pub fn set_budget(&mut self, budget: crate::job::Budget) -> Result<()> {
        let (pool, mut played) = (GenePool::new(&self.job), 0);
        for search in self.islands()?.iter().chain([&*self]) {
            played = played.max(search.checkpoint(&pool)?.map_or(0, |saved| saved.checkpoint.generations));
        }
        if budget.generations.is_some_and(|generations| generations < played) {
            let error = InputError::new(format!("this run has already played {played} generations"));
            return Err(error.help("give the new total, which cannot be less").at("--generations").into());
        }
        self.job.budget = budget;
        self.write(JOB, to_toml(&self.job))
    }

    /// Writes one of the folder's files, so that a reader sees all of the old contents or all of the new.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        files::replace(&self.path.join(name), contents.as_ref(), None)
    }
}

/// Creating the folder is the claim, so two runs that start together get different ones.
fn claim_folder(job_name: &str) -> Result<PathBuf> {
    let words = job_name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").chars().take(50).collect();
    create_folder(Path::new(RUNS))?;
    let mut paths = (1_u64..).map(|number| Path::new(RUNS).join(format!("{stem}-{number}")));
    let claim = |path: PathBuf| match fs::create_dir(&path) {
        Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => None,
        result => Some(result.with_context(|| format!("cannot create `{}`", path.display())).map(|()| path)),
    };
    paths.find_map(claim).expect("numbers do not run out")
}

/// The playbook that `reference` names: a file or a run's folder within `folder`, or else a built-in.
pub fn find_playbook(reference: &str, folder: Option<&Path>, glossary: &Glossary) -> input::Result<Playbook> {
    match folder.map(|folder| folder.join(reference)).filter(|path| !reference.is_empty() && path.exists()) {
        Some(path) if path.is_dir() => results::read_best(&path, glossary),
        Some(path) if Menu::is_named_by(&path) => Menu::read_playbook(&path, glossary),
        Some(path) => Source::open(&path)?.read(|document| Playbook::read(document, glossary)),
        None if reference.contains(['.', '/', '\\']) => {
            Err(InputError::new(format!("there is no playbook file or run `{reference}`"))
                .help("check the path; `evochamber list` shows the presets"))
        }
        None => {
            let builtins = [PLAYBOOKS, SCOUTING_PRESETS, BUILDS];
            match (builtins.iter().find_map(|builtins| builtins.get(reference)), Preset::named(reference)) {
                (Some(source), _) => source.read(|document| Playbook::read(document, glossary)),
                (None, Ok(preset)) => Ok(Playbook::uniform(preset.profile.clone())),
                (None, Err(_)) => {
                    let presets = Preset::stock().iter().map(|preset| preset.name.as_str());
                    let playbooks = builtins.into_iter().flat_map(Builtins::summaries).map(|(name, _)| name);
                    Err(names::unknown("preset", reference, presets.chain(playbooks)))
                }
            }
        }
    }
}
