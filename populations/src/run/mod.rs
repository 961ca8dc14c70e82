//! The folder that a job writes.

mod checkpoint;
mod files;
mod finalist;
mod find;
mod history;
mod islands;
mod results;
mod study;
mod summary;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use sim_kernel::input::{self, InputError, Source, to_toml};
use sim_kernel::roster::Roster;

use crate::job::Budget;
use crate::{GenePool, Job};

pub use checkpoint::{Checkpoint, Recovered};
pub(crate) use files::create_folder;
pub use files::{check_free, write_new};
pub use finalist::{Finalist, Record};
pub use find::find_playbook;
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
    /// Its islands share it.
    job: Arc<Job>,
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
        Ok(Self { path, job: Arc::new(job) })
    }

    /// Opens an earlier run.
    pub fn open(path: &Path) -> input::Result<Self> {
        let has = |name| path.join(name).is_file();
        if !(has(JOB) && (has(HISTORY) || has(checkpoint::CHECKPOINT))) {
            return Err(InputError::new(format!("`{}` is not a run's folder", path.display()))
                .help(format!("give a folder that `evochamber run` wrote, with its {JOB} and {HISTORY}")));
        }
        let job = Source::open_stored(&path.join(JOB))?.read(Job::read)?;
        Ok(Self { path: path.to_owned(), job: Arc::new(job) })
    }

    /// Keeps other searches out of the folder until the file is dropped, or the process ends.
    pub fn lock(&self) -> Result<File> {
        let path = self.path.join(LOCK);
        // Windows would refuse to truncate a file that another process has locked.
        let opened = File::options().write(true).create(true).truncate(false).open(&path);
        let file = opened.with_context(|| format!("cannot write `{}`", path.display()))?;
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

    /// The roster that all its scenarios share, unless that is the standard one.
    pub fn own_roster(&self) -> Option<Arc<Roster>> {
        let first = &self.job.scenarios[0].roster;
        (*first != Roster::standard() && self.rosters().all(|roster| *roster == **first)).then(|| Arc::clone(first))
    }

    /// Changes when the search stops.
    pub fn set_budget(&mut self, budget: Budget) -> Result<()> {
        let (pool, mut played) = (GenePool::new(&self.job), 0);
        for search in self.islands()?.iter().chain([&*self]) {
            played = played.max(search.checkpoint(&pool)?.map_or(0, |saved| saved.checkpoint.generations));
        }
        if budget.generations.is_some_and(|generations| generations < played) {
            let error = InputError::new(format!("this run has already played {played} generations"));
            return Err(error.help("give the new total, which cannot be less").at("--generations").into());
        }
        Arc::make_mut(&mut self.job).budget = budget;
        self.write(JOB, to_toml(self.job()))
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
