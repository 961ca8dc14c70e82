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

/// The bytes on each side of a syntax error that are searched for its cause, and shown.
const CONTEXT: usize = 100;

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

    /// Reads a user's file, as [`Source::typed`] does its bytes.
    pub fn open(path: &Path) -> Result<Self> {
        let source = Self::typed(&path.display().to_string(), &read_bytes(path, limits::FILE_BYTES + 1)?)?;
        Ok(Self { path: Some(path.to_owned()), ..source })
    }

    /// Reads a file that Evochamber wrote, which may be larger than a user's.
    pub fn open_stored(path: &Path) -> Result<Self> {
        let source = Self::decode(&path.display().to_string(), &read_bytes(path, u64::MAX)?)?;
        Ok(Self { path: Some(path.to_owned()), ..source })
    }

    /// A user's text in UTF-8, or in UTF-16 if it starts with that byte order mark. It must be within the limits.
    pub fn typed(label: &str, bytes: &[u8]) -> Result<Self> {
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(
                InputError::new(format!("this is over the limit of {} MiB", limits::FILE_BYTES >> 20)).at(label)
            );
        }
        let source = Self::decode(label, bytes)?;
        // JSON has TOML's strings, brackets and commas, so one lexer counts both. The last token marks the end.
        if let Some(token) = toml_parser::Source::new(&source.text).lex().nth(limits::FILE_TOKENS + 1) {
            let message = format!("this is over the limit of {} words, signs and gaps", limits::FILE_TOKENS);
            return Err(InputError::new(message).at(source.place(token.span().start())));
        }
        Ok(source)
    }

    fn decode(label: &str, bytes: &[u8]) -> Result<Self> {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::text(label, &text);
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
        let root = DeTable::parse(&self.text).map_err(|error| {
            self.syntax_error(format!("not valid TOML: {}", error.message()), error.span().map_or(0, |span| span.start))
        })?;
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
            let (message, lines) = (error.to_string(), self.text.split_inclusive('\n'));
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let line_start: usize = lines.take(error.line().saturating_sub(1)).map(str::len).sum();
            self.syntax_error(format!("not the expected JSON: {cause}"), line_start + error.column().saturating_sub(1))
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

    /// Whether both were read from one file, by whatever paths.
    pub(crate) fn is_same_file(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|source| source.path.as_ref()?.canonicalize().ok());
        own.is_some() && own == other
    }

    /// `file:line:column` of a byte offset.
    pub(super) fn place(&self, offset: usize) -> String {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        format!("{}:{line}:{column}", self.label)
    }

    fn syntax_error(&self, message: String, offset: usize) -> InputError {
        let [start, offset, end] =
            [offset.saturating_sub(CONTEXT), offset, offset + CONTEXT].map(|at| self.text.floor_char_boundary(at));
        let start = self.text[start..offset].rfind('\n').map_or(start, |newline| start + newline + 1);
        let line = self.text[start..end].split(['\r', '\n']).next().unwrap_or("");
        let error = InputError::new(message).at(self.place(offset));
        if line.contains(['“', '”', '‘', '’']) {
            error.help("this line has curly quotes; use straight ones (\")")
        } else if line.contains(|letter: char| names::is_blank(letter) && !letter.is_ascii()) {
            error.help("this line has a non-breaking space or an invisible one; retype its spaces")
        } else if line.contains('\\') {
            error.help("a backslash starts an escape; write a path with `/`")
        } else if line.trim().is_empty() {
            error
        } else {
            error.help(format!("the line reads: {}", line.trim()))
        }
    }
}

fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most).read_to_end(&mut bytes))
        .map_err(|error| InputError::new(format!("cannot be read: {error}")).at(path.display()))?;
    Ok(bytes)
}

/// The text of a file that holds `contents`, headed by the format's version.
pub fn to_toml(contents: &impl Serialize) -> String {
    let body = toml::to_string_pretty(contents).expect("every file type is a TOML table");
    format!("format = {FORMAT}\n{}{body}", if body.starts_with('[') { "\n" } else { "" })
}
