//! What users take away from a run: its charts and its presets.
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

mod export;
mod fitness;
mod heatmap;
mod replay;
mod style;
mod templates;

use anyhow::Result;
use populations::run::{Run, Test};

pub use export::{Export, export};
pub use populations::Menu;
pub use replay::{Contestant, Showing};

/// The name of a run's chart.
pub const CHART: &str = "fitness.svg";
/// The name of a run's picture of its scouting.
pub const HEATMAP: &str = "scouting.svg";
/// The name of a run's champion as presets.
pub const PRESETS: &str = "presets.json";

/// Draws a run's chart from its history so far, with the test's result once there is one.
pub fn write_chart(run: &Run, generations: u64, test: Option<&Test>) -> Result<()> {
    run.write(CHART, &fitness::chart(run, generations, test)?)
}

/// Draws where the baseline's scouts and the champion's went, if the run has a hunt or a recon.
pub fn write_heatmap(run: &Run) -> Result<()> {
    heatmap::chart(run)?.map_or(Ok(()), |svg| run.write(HEATMAP, &svg))
}

/// Writes a run's menu, or else its champion, as presets.
pub fn write_presets(run: &Run) -> Result<()> {
    run.write(PRESETS, &Menu::of_run(run)?.to_json())
}
