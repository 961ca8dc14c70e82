//! Reading the TOML files that people type, so that every fault is reported at its line.
//!
//! Files are walked as spanned TOML rather than deserialised: keys match in any letter case, and
//! checks that need the roster can still point at the value that failed them.

mod error;
mod json;
mod source;
mod value;

pub use error::InputError;
pub use source::{Builtins, FORMAT, Source, to_toml};
pub use value::{Table, Value};

/// The result of reading a user's input.
pub type Result<T> = std::result::Result<T, InputError>;
