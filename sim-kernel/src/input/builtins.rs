//! The files that come with Evochamber.

use std::path::Path;

use super::{InputError, Result, Source};
use crate::names;

/// Embedded files of one kind, which users name in place of a path.
#[derive(Clone, Copy)]
pub struct Builtins {
    /// What they are, such as `scenario`.
    pub what: &'static str,
    /// Each one's name and text.
    pub files: &'static [(&'static str, &'static str)],
}

impl Builtins {
    /// Each file's name, with the comment on its first line.
    pub fn summaries(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let summary = |text: &'static str| text.lines().next().unwrap_or("").trim_start_matches("# ");
        self.files.iter().map(move |&(name, text)| (name, summary(text)))
    }

    /// The built-in that is called `name`.
    pub fn get(self, name: &str) -> Option<Source> {
        let &(name, text) = self.files.iter().find(|(known, _)| names::same(known, name))?;
        Some(Source::text(name, text))
    }

    /// The file at `reference` within `folder`, or else the built-in of that name.
    pub fn find(self, reference: &str, folder: Option<&Path>) -> Result<Source> {
        let path = folder.map(|folder| folder.join(reference));
        if let Some(path) = path.as_ref().filter(|path| path.exists() && !path.is_dir()) {
            return Source::open(path);
        }
        self.get(reference).ok_or_else(|| match path {
            Some(path) if path.is_dir() => InputError::new(format!("`{reference}` is a folder, not a {}", self.what))
                .help("name a file in it; to carry a run on, use `evochamber resume`"),
            Some(path) if reference.contains(['.', '/', '\\']) => {
                InputError::new(format!("there is no {} file `{}`", self.what, path.display()))
                    .help("check the path; `evochamber list` shows the built-in names")
            }
            _ => names::unknown(self.what, reference, self.summaries().map(|(name, _)| name)),
        })
    }
}
