//! Reading the TOML files that people type, so that every fault is reported at its line.
//!
//! Files are walked as spanned TOML rather than deserialised: keys match in any letter case, and
//! checks that need the roster can still point at the value that failed them.

mod builtins;
mod error;
mod json;
mod source;
mod table;
mod value;

pub use builtins::Builtins;
pub use error::InputError;
pub use source::{FORMAT, Source, to_toml};
pub use table::Table;
pub use value::Value;

/// The result of reading a user's input.
pub type Result<T> = std::result::Result<T, InputError>;
