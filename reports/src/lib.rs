//! What users take away from a run: its report, replays, and presets for a map or a bot.
//!
//! [`write_report`] and [`write_comparison`] draw from runs' folders. A [`Showing`] becomes a page that plays a fight.
//! [`export()`] puts a [`Menu`](populations::Menu) into a target's language, or says what that cannot express.
//!
//! ```
//! use populations::Menu;
//! use populations::job::ExportTarget;
//! use sim_kernel::control::{Playbook, Preset};
//! use sim_kernel::roster::Roster;
//!
//! let playbook = Playbook::uniform(Preset::named("Target Armored")?.profile.clone());
//! let menu = Menu::new(&playbook, [&*Roster::standard()]);
//! let script = reports::export(&menu, ExportTarget::Galaxy)?.text;
//! assert!(script.contains("Enemy units with Armored attribute"));
//! // Lua is a build table, which this playbook lacks.
//! assert!(reports::export(&menu, ExportTarget::Lua).is_err());
//! # Ok::<(), anyhow::Error>(())
//! ```

mod charts;
mod export;
mod replay;
mod report;
mod templates;

pub use export::{Export, export};
pub use replay::{Contestant, Showing};
pub use report::{LiveReport, Pictures, REPORT, write_comparison, write_report};
