//! JSON in the spanned form that TOML is parsed to, so that one walker reads both.

use indexmap::IndexMap;
use serde_json::value::RawValue;
use toml::Spanned;
use toml::de::DeValue;

const VALID: &str = "the whole text has been parsed";

/// The value that `part` of a valid JSON `text` holds. A key with `null` is left out, and has its value's place.
pub(super) fn spanned<'a>(text: &'a str, part: &'a str) -> Spanned<DeValue<'a>> {
    let value = match part.as_bytes()[0] {
        b'{' => {
            let entries: IndexMap<String, &RawValue> = serde_json::from_str(part).expect(VALID);
            let given = entries.into_iter().filter(|(_, value)| value.get() != "null");
            let values = given.map(|(key, value)| (key, spanned(text, value.get())));
            DeValue::Table(values.map(|(key, value)| (Spanned::new(value.span(), key.into()), value)).collect())
        }
        b'[' => {
            let items: Vec<&RawValue> = serde_json::from_str(part).expect(VALID);
            DeValue::Array(items.into_iter().map(|item| spanned(text, item.get())).collect())
        }
        b'"' => DeValue::String(serde_json::from_str::<String>(part).expect(VALID).into()),
        // Numbers and truths are spelt as in TOML.
        _ => DeValue::parse(part).map_or(DeValue::Boolean(false), Spanned::into_inner),
    };
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    Spanned::new(start..start + part.len(), value)
}
