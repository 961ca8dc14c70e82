//! The text of a file, and parsing it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{InputError, Result, Value};
use crate::{limits, names};

/// The version of the file formats that this release reads and writes.
pub const FORMAT: u32 = 1;

/// The text of one input file, and where it came from.
pub struct Source {
    label: String,
    path: Option<PathBuf>,
    text: String,
}

impl Source {
    /// Text that is not on disk. It can refer to built-ins, but not to files.
    pub fn text(label: &str, text: &str) -> Self {
        Self { label: label.to_owned(), path: None, text: text.to_owned() }
    }

    /// Reads a file in UTF-8, or in UTF-16 if it starts with that byte order mark.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_within(path, limits::FILE_BYTES)
    }

    /// Reads a file that Evochamber wrote, which may be larger than a user's.
    pub fn open_stored(path: &Path) -> Result<Self> {
        Self::open_within(path, u32::MAX.into())
    }

    fn open_within(path: &Path, limit: u64) -> Result<Self> {
        let label = path.display().to_string();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
            .map_err(|error| InputError::new(format!("cannot be read: {error}")).at(&label))?;
        if bytes.len() as u64 > limit {
            let message = format!("the file is over the limit of {} MiB", limit >> 20);
            return Err(InputError::new(message).at(&label));
        }
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self { label, path: Some(path.to_owned()), text: text.into_owned() };
        if is_malformed {
            let offset = source.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let error = InputError::new("this is not UTF-8 text").help("save the file as UTF-8");
            return Err(error.at(source.place(offset)));
        }
        Ok(source)
    }

    /// The text.
    pub fn contents(&self) -> &str {
        &self.text
    }

    /// Parses the text and hands its top-level table to `read`.
    pub fn read<T>(&self, read: impl FnOnce(Value<'_>) -> Result<T>) -> Result<T> {
        let root = DeTable::parse(&self.text).map_err(|error| self.syntax_error(&error))?;
        let root = Spanned::new(0..0, DeValue::Table(root.into_inner()));
        read(Value::root(self, &root))
    }

    /// Like [`Source::read`], for text in JSON.
    pub fn walk_json<T>(&self, read: impl FnOnce(Value<'_>) -> Result<T>) -> Result<T> {
        // This refuses bad syntax and deep nesting.
        self.read_json::<serde_json::Value>()?;
        read(Value::root(self, &super::json::spanned(&self.text, self.text.trim())))
    }

    /// Parses the text as JSON.
    pub fn read_json<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.text).map_err(|error| {
            let place = format!("{}:{}:{}", self.label, error.line(), error.column());
            InputError::new(format!("not the expected JSON: {error}")).at(place)
        })
    }

    /// The built-in's name, or the file's without its folder and extension, if that can serve as a name.
    pub fn name(&self) -> String {
        let stem = self.path.as_deref().and_then(Path::file_stem).map(|stem| stem.to_string_lossy());
        names::checked(stem.as_deref().unwrap_or(&self.label).trim()).unwrap_or_else(|_| "unnamed".to_owned())
    }

    /// The folder that this file's references are relative to.
    pub fn folder(&self) -> Option<&Path> {
        self.path.as_deref().and_then(Path::parent)
    }

    /// `file:line:column` of a byte offset.
    pub(super) fn place(&self, offset: usize) -> String {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        format!("{}:{line}:{column}", self.label)
    }

    fn syntax_error(&self, error: &toml::de::Error) -> InputError {
        let offset = self.text.floor_char_boundary(error.span().map_or(0, |span| span.start));
        let start = self.text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        let line = self.text[start..].lines().next().unwrap_or("");
        let help = if line.contains(['“', '”', '‘', '’']) {
            "this line has curly quotes; TOML needs straight ones (\")".to_owned()
        } else if line.contains(|letter: char| letter.is_whitespace() && !letter.is_ascii()) {
            "this line has a non-breaking space; retype its spaces".to_owned()
        } else {
            format!("the line reads: {}", line.trim().chars().take(100).collect::<String>())
        };
        InputError::new(format!("not valid TOML: {}", error.message())).help(help).at(self.place(offset))
    }
}

/// The text of a file that holds `contents`, headed by the format's version.
pub fn to_toml(contents: &impl Serialize) -> String {
    let body = toml::to_string_pretty(contents).expect("every file type is a TOML table");
    format!("format = {FORMAT}\n{}{body}", if body.starts_with('[') { "\n" } else { "" })
}
