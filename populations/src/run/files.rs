//! Writing files without ever losing one.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use sim_kernel::InputError;
use tempfile::{NamedTempFile, TempPath};

/// How long to wait before each new try at a rename.
const RENAME_WAITS: [Duration; 3] = [Duration::from_millis(50), Duration::from_millis(450), Duration::from_secs(2)];

/// Creates a folder and its parents, if they are not there.
pub(crate) fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists | ErrorKind::NotADirectory => {
            InputError::new(format!("`{}` cannot be a folder: a file is in the way", path.display()))
                .help("choose another path")
                .into()
        }
        _ => anyhow::Error::new(error).context(format!("cannot create `{}`", path.display())),
    })
}

/// Refuses paths of which any is taken, if only by a broken link. The caller adds the remedy.
pub fn check_free(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<(), InputError> {
    match paths.into_iter().find(|path| path.as_ref().symlink_metadata().is_ok()) {
        Some(taken) => Err(InputError::new(format!("`{}` already exists", taken.as_ref().display()))),
        None => Ok(()),
    }
}

/// Writes a file that must not exist yet. It appears whole or not at all.
pub fn write_new(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
        return Err(InputError::new(format!("`{}` names a folder", path.display())).help("add a file's name").into());
    }
    create_folder(folder_of(path))?;
    if let Err(failure) = staged(path, contents.as_ref()).and_then(|file| Ok(file.persist_noclobber(path)?)) {
        check_free([path]).map_err(|error| error.help("choose another path, or delete it first"))?;
        return Err(failure).with_context(|| format!("cannot write `{}`", path.display()));
    }
    Ok(())
}

/// Writes a file, which holds its old text until all of the new is on disk. With `keep_as`, the old text moves there.
///
/// The text is staged under a fixed name, so that a process that is killed again and again leaves no litter.
pub(super) fn replace(path: &Path, contents: &[u8], keep_as: Option<&Path>) -> Result<()> {
    let stage = TempPath::try_from_path(path.with_added_extension("partial"))?;
    let write = || -> io::Result<()> {
        fill(&mut fs::File::create(&stage)?, contents)?;
        if let Some(older) = keep_as.filter(|_| path.exists()) {
            rename(path, older)?;
        }
        rename(&stage, path)
    };
    write().with_context(|| format!("cannot write `{}`", path.display()))
}

/// Windows denies a rename while another program, such as a virus scanner, has either file open.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    for wait in RENAME_WAITS {
        match fs::rename(from, to) {
            Err(error) if error.kind() == ErrorKind::PermissionDenied => std::thread::sleep(wait),
            result => return result,
        }
    }
    fs::rename(from, to)
}

/// Removes a file, if it is there.
pub(super) fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("cannot remove `{}`", path.display())),
    }
}

fn fill(file: &mut fs::File, contents: &[u8]) -> io::Result<()> {
    file.write_all(contents)?;
    file.sync_all()
}

/// A temporary file beside `path`. Opening it ourselves gives it the usual permissions, not the owner's alone.
fn staged(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = tempfile::Builder::new().make_in(folder_of(path), |path| fs::File::create_new(path))?;
    fill(file.as_file_mut(), contents)?;
    Ok(file)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
