//! The files that pages and exports are made from, and how users' text stays text in each language.

use anyhow::Result;
use indicatif::HumanCount;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior, Value};
use serde::Serialize;
use sim_kernel::Fixed;

macro_rules! files {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../", $path)))),*] };
}

const TEMPLATES: [(&str, &str); 10] = files![
    "exports/tables.galaxy.j2",
    "exports/tables.py.j2",
    "exports/tables.lua.j2",
    "web/page.html",
    "web/player.html",
    "web/replay.html",
    "web/charts.html",
    "web/report.html",
    "web/comparison.html",
    "web/report.css"
];

/// The player's files, which share one module's scope. Each may use the constants of those before it as it loads.
const PLAYER_SCRIPT: [(&str, &str); 15] = files![
    "web/player/helpers.js",
    "web/player/fight.js",
    "web/player/clock.js",
    "web/player/camera.js",
    "web/player/gestures.js",
    "web/player/pen.js",
    "web/player/ground.js",
    "web/player/bodies.js",
    "web/player/effects.js",
    "web/player/focus.js",
    "web/player/captions.js",
    "web/player/legend.js",
    "web/player/stage.js",
    "web/player/panel.js",
    "web/player.js"
];

/// Fills a template in. One whose name ends in `.html` escapes its values; the others must use a filter.
pub(crate) fn render(path: &str, context: &impl Serialize) -> Result<String> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment
        .set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build()?);
    // Only the templates that are used get parsed.
    environment.set_loader(|wanted| Ok(TEMPLATES.iter().find(|(path, _)| *path == wanted).map(|&(_, text)| text)));
    environment.add_global("player_script", Value::from_safe_string(PLAYER_SCRIPT.map(|(_, text)| text).join("\n")));
    environment.add_global("player_style", Value::from_safe_string(include_str!("../web/player.css").into()));
    environment.add_global("page_style", Value::from_safe_string(include_str!("../web/page.css").into()));
    environment.add_filter("bits", |number: f64| Fixed::nearest(number).0);
    environment.add_filter("count", |count: u64| HumanCount(count).to_string());
    environment.add_filter("one_line", |text: &str| one_line(text));
    environment.add_filter("galaxy_string", |text: &str| quoted(text));
    environment.add_filter("lua_string", |text: &str| quoted(text));
    environment.add_filter("galaxy_text", galaxy_text);
    environment.add_filter("python", |value: Value| python(&serde_json::to_value(value).unwrap_or_default()));
    Ok(environment.get_template(path)?.render(Serde(context))?)
}

/// Text that cannot end a comment's line, nor carry it on into the next.
fn one_line(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_control() || letter.is_whitespace() || letter == '\\');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A string on one line, as Galaxy and Lua both write it.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace(char::is_control, " ").replace('\\', "\\\\").replace('"', "\\\""))
}

/// A string for `StringToText`, which reads markup.
fn galaxy_text(text: &str) -> String {
    quoted(&text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('\n', "<n/>"))
}

/// A literal. Lists become tuples. JSON's strings and numbers are Python's too.
fn python(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::Null => "None".to_owned(),
        serde_json::Value::Bool(truth) => if *truth { "True" } else { "False" }.to_owned(),
        serde_json::Value::Array(items) if items.len() == 1 => format!("({},)", python(&items[0])),
        serde_json::Value::Array(items) => format!("({})", items.iter().map(python).collect::<Vec<_>>().join(", ")),
        serde_json::Value::Object(entries) => {
            let entries =
                entries.iter().map(|(key, value)| format!("{}: {}", python(&key.as_str().into()), python(value)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
        scalar => scalar.to_string(),
    }
}
