use std::fmt;

/// A fault in what the user gave us: what is wrong, where, and what to try.
#[derive(Clone, Debug, thiserror::Error)]
pub struct InputError {
    message: String,
    place: Option<String>,
    help: Option<String>,
}

impl InputError {
    /// An error that has no place yet.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None, help: None }
    }

    /// Adds a suggestion.
    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Adds a second suggestion.
    #[must_use]
    pub fn also(self, advice: &str) -> Self {
        let help = self.help.as_ref().map_or(advice.to_owned(), |help| format!("{help}\n  help: {advice}"));
        self.help(help)
    }

    /// Drops its place, which was in text that the user never sees.
    #[must_use]
    pub(crate) fn unplaced(self) -> Self {
        Self { place: None, ..self }
    }

    /// Names the file or flag at fault, unless a more exact place is known already.
    #[must_use]
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self { place: self.place.or_else(|| Some(place.to_string())), ..self }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(formatter, "{place}: ")?;
        }
        formatter.write_str(&self.message)?;
        if let Some(help) = &self.help {
            write!(formatter, "\n  help: {help}")?;
        }
        Ok(())
    }
}
