//! Exports: a menu's tables, put into the runtime of a target.

mod build_tables;
mod tables;

use std::path::{Path, PathBuf};

use anyhow::Result;
use populations::Menu;
use populations::job::ExportTarget;
use populations::run::write_new;
use sim_kernel::InputError;

use crate::templates::render;
use build_tables::BuildTables;
use tables::Tables;

const GALAXY_RUNTIME: &str = include_str!("../../exports/ControlSystem.galaxy");
const PYTHON_RUNTIME: &str = include_str!("../../exports/evochamber_presets.py");
const LUA_RUNTIME: &str = include_str!("../../exports/AIunitData.lua");
const EXAMPLE_BOT: &str = include_str!("../../exports/example_bot.py");
const EXAMPLE_IMPORT: &str = "import evochamber_presets as presets";

/// A menu in a target's language.
pub struct Export {
    target: ExportTarget,
    /// The main file.
    pub text: String,
}

/// Exports a menu, or names all that the target cannot express.
pub fn export(menu: &Menu, target: ExportTarget) -> Result<Export> {
    if target == ExportTarget::Lua && menu.build.is_none() {
        let error = InputError::new("the lua export is a build table, and this playbook has none");
        let help =
            "give one that has a `[build]` section, such as a run of the `match` job, or choose another `--format`";
        return Err(error.help(help).into());
    }
    let objections = target.objections(menu);
    if !objections.is_empty() {
        let error = InputError::new(format!("the {target} export cannot express:\n  - {}", objections.join("\n  - ")));
        let help = format!("take that out, or choose another `--format`; `target = \"{target}\"` keeps a search to it");
        return Err(error.help(help).into());
    }
    let text = match target {
        ExportTarget::Json => menu.to_json(),
        ExportTarget::Galaxy => spliced(GALAXY_RUNTIME, &render("exports/tables.galaxy.j2", &Tables::of(menu))?),
        ExportTarget::Python => spliced(PYTHON_RUNTIME, &render("exports/tables.py.j2", &Tables::of(menu))?),
        ExportTarget::Lua => {
            let table = menu.build.as_ref().expect("its lack was refused");
            table.check(&menu.roster)?;
            spliced(LUA_RUNTIME, &render("exports/tables.lua.j2", &BuildTables::of(menu, table))?)
        }
    };
    Ok(Export { target, text })
}

/// A runtime is valid as it stands, with stand-in tables between two marked lines.
fn spliced(runtime: &str, tables: &str) -> String {
    let head = runtime.lines().take_while(|line| !line.ends_with("BEGIN TABLES"));
    let tail = runtime.lines().skip_while(|line| !line.ends_with("END TABLES")).skip(1);
    head.chain(tables.lines()).chain(tail).flat_map(|line| [line, "\n"]).collect()
}

impl Export {
    /// Writes it to a new file, and beside that its schema or its example bot, unless one is there. Returns the paths.
    pub fn write(&self, path: &Path) -> Result<Vec<PathBuf>> {
        write_new(path, &self.text)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let companion = match self.target {
            ExportTarget::Json => Some((format!("{stem}.schema.json"), Menu::json_schema())),
            ExportTarget::Galaxy | ExportTarget::Lua => None,
            ExportTarget::Python => {
                Some((format!("{stem}_bot.py"), EXAMPLE_BOT.replace(EXAMPLE_IMPORT, &import(&stem))))
            }
        };
        let mut written = vec![path.to_owned()];
        if let Some((name, text)) = companion
            && let beside = path.with_file_name(name)
            && !beside.exists()
        {
            write_new(&beside, text)?;
            written.push(beside);
        }
        Ok(written)
    }
}

/// The line that imports a module, whatever its file is called.
fn import(module: &str) -> String {
    let is_plain = module.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && module.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    if is_plain {
        format!("import {module} as presets")
    } else {
        format!("presets = __import__({})", serde_json::json!(module))
    }
}
