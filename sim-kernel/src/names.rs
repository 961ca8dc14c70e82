//! Matching the names that people type, whatever their letter case and spacing.

use std::fmt::{Display, Write};

use unicode_normalization::UnicodeNormalization;

use crate::input::InputError;
use crate::limits;

/// The form in which names are compared: `Brood Lord`, `BroodLord` and `brood_lord` fold alike.
pub fn fold(name: &str) -> String {
    folded(name).collect()
}

/// Most signs are kept, since `Marine`, `Marine+` and `Marine'` are three names. An accent may be a character of its own or not.
fn folded(name: &str) -> impl Iterator<Item = char> {
    let is_ignored = |letter| is_gap(letter) || matches!(letter, '-' | '\u{2010}'..='\u{2014}' | '.' | '%');
    let straighten = |letter| if is_apostrophe(letter) { '\'' } else { letter };
    unquoted(name).nfd().filter(move |&letter| !is_ignored(letter)).map(straighten).flat_map(char::to_lowercase)
}

/// The text without what surrounds it. An apostrophe is a quote only as one of a pair.
pub(crate) fn unquoted(text: &str) -> &str {
    let text = text.trim_matches(is_gap);
    let inside = text.strip_prefix(is_apostrophe).and_then(|rest| rest.strip_suffix(is_apostrophe));
    inside.map_or(text, |inside| inside.trim_matches(is_gap))
}

fn is_apostrophe(letter: char) -> bool {
    matches!(letter, '\'' | '‘'..='‛')
}

/// Whether a character only separates or surrounds words.
pub(crate) fn is_gap(letter: char) -> bool {
    is_blank(letter) || matches!(letter, '_' | '"' | '“'..='„' | '«' | '»')
}

/// Whether a character is a space, or one of the invisible marks that come with text from a web page.
pub(crate) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Whether two spellings are one name.
pub fn same(one: &str, other: &str) -> bool {
    // Nearly all pairs differ in their first letters, and a roster has many.
    let mut starts = one
        .bytes()
        .zip(other.bytes())
        .take_while(|(one, other)| one.is_ascii_alphanumeric() && other.is_ascii_alphanumeric());
    one == other || (starts.all(|(one, other)| one.eq_ignore_ascii_case(&other)) && folded(one).eq(folded(other)))
}

/// `name`, if it can serve as one.
pub(crate) fn checked(name: &str) -> Result<String, InputError> {
    if !name.contains(char::is_alphanumeric)
        || name.chars().count() > limits::NAME_LENGTH
        || name.contains(char::is_control)
    {
        let help = format!("use one line of up to {} characters, with a letter or digit", limits::NAME_LENGTH);
        return Err(InputError::new("this cannot be a name").help(help));
    }
    Ok(name.to_owned())
}

/// A roster key as it reads in a sentence: `BroodLord` becomes `Brood Lord`.
pub fn spaced(key: &str) -> String {
    let mut words = String::new();
    for letter in key.chars() {
        if letter.is_uppercase() && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}

/// The option that is spelt like `typed`.
pub fn find<T: Display>(typed: &str, options: impl IntoIterator<Item = T>) -> Option<T> {
    let mut spelling = String::new();
    options.into_iter().find(|option| {
        spelling.clear();
        write!(spelling, "{option}").is_ok() && same(&spelling, typed)
    })
}

/// The option that is spelt like `typed`, or an error that suggests the nearest `what`.
pub fn choose<T: Display>(
    what: &str,
    typed: &str,
    options: impl IntoIterator<Item = T> + Clone,
) -> Result<T, InputError> {
    find(typed, options.clone()).ok_or_else(|| unknown(what, typed, options))
}

/// The error for a name that is not among `options`.
pub fn unknown(what: &str, typed: &str, options: impl IntoIterator<Item: Display>) -> InputError {
    let options: Vec<String> = options.into_iter().map(|option| option.to_string()).collect();
    let typed: String = typed.chars().take(limits::NAME_LENGTH).collect();
    let folded = fold(&typed);
    let nearest = options
        .iter()
        .map(|option| (likeness(&folded, &fold(option)), option))
        .filter(|(likeness, _)| *likeness >= 0.5)
        .reduce(|best, other| if other.0 > best.0 { other } else { best });
    let help = match nearest {
        Some((_, option)) => format!("did you mean `{option}`?"),
        None if options.is_empty() => "there are none to choose from".to_owned(),
        None => format!("choose from: {}", options.join(", ")),
    };
    InputError::new(format!("unknown {what} `{typed}`")).help(help)
}

fn likeness(typed: &str, option: &str) -> f64 {
    let is_part = typed.len() >= 3 && (option.contains(typed) || typed.contains(option));
    let by_edits = strsim::normalized_damerau_levenshtein(typed, option);
    if is_part { by_edits.max(0.7) } else { by_edits }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_spaced_at_word_boundaries() {
        assert_eq!(["BroodLord", "SCV", "ThorAP"].map(spaced), ["Brood Lord", "SCV", "Thor AP"]);
    }

    #[test]
    fn a_near_miss_is_suggested_and_a_far_one_lists_the_options() {
        let message = |typed| unknown("unit", typed, ["Marine", "Marauder"]).to_string();
        assert!(message("Marnie").ends_with("did you mean `Marine`?"));
        assert!(message("Xyz").ends_with("choose from: Marine, Marauder"));
    }
}
