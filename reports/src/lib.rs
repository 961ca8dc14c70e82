//! What users take away from a run: its report, replays, and presets for a map or a bot.
//!
//! ```
//! use reports::Menu;
//! use sim_kernel::control::{Playbook, Preset};
//! use sim_kernel::roster::Roster;
//!
//! let playbook = Playbook::uniform(Preset::named("Target Armored")?.profile.clone());
//! let json = Menu::new(&playbook, [&*Roster::standard()]).to_json();
//! assert!(json.contains("Enemy units with Armored attribute"));
//! # Ok::<(), sim_kernel::InputError>(())
//! ```

mod charts;
mod export;
mod replay;
mod report;
mod templates;

pub use export::{Export, export};
pub use populations::Menu;
pub use replay::{Contestant, Showing};
pub use report::{Pictures, REPORT, write_comparison, write_report};
