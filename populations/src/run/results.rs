//! The playbooks and the summary in a run's folder.

use std::path::Path;

use anyhow::Result;
use indexmap::IndexMap;
use sim_kernel::control::{Glossary, Playbook};
use sim_kernel::input::{self, InputError, Source, to_toml};

use super::{Run, Summary, files};
use crate::{GenePool, Menu, Provenance};

const CHAMPION: &str = "champion.toml";
const BASELINE: &str = "baseline.toml";
const MENU: &str = "menu.toml";
/// The name of a run's menu or champion as presets.
pub const PRESETS: &str = "presets.json";
const STOCK: &str = "stock.json";
const SUMMARY: &str = "summary.json";
/// It stands in for the champion, and is there only while the search has not ended.
const LEADER: &str = "leader.toml";

impl Run {
    /// Whether its search has ended, and not been taken up again since.
    pub fn has_ended(&self) -> bool {
        !self.path.join(LEADER).exists() && self.path.join(SUMMARY).exists()
    }

    /// Its champion or, until it has ended, its best playbook so far.
    pub fn champion(&self) -> input::Result<Playbook> {
        read_best(&self.path, &self.job.glossary())
    }

    /// What it is exported as: its menu if it has ended with one, and otherwise its champion.
    pub fn menu(&self) -> input::Result<Playbook> {
        if self.has_ended() && self.job.menu.is_some() { self.playbook(MENU) } else { self.champion() }
    }

    /// Its stock baseline.
    pub fn baseline(&self) -> input::Result<Playbook> {
        if !self.has_ended() {
            let pool = GenePool::new(&self.job);
            if let Some(saved) = self.checkpoint(&pool)? {
                return Ok(pool.playbook(&saved.checkpoint.baseline));
            }
        }
        self.playbook(BASELINE)
    }

    /// The margin of each stock preset on the setups of the history's `validation`, once those have been played.
    pub fn stock_margins(&self) -> input::Result<Option<IndexMap<String, f64>>> {
        let path = self.path.join(STOCK);
        path.exists().then(|| Source::open_stored(&path)?.read_json()).transpose()
    }

    /// Stores those.
    pub fn write_stock_margins(&self, margins: &IndexMap<String, f64>) -> Result<()> {
        self.write(STOCK, serde_json::to_string_pretty(margins)? + "\n")
    }

    /// What it found, once it has ended.
    pub fn summary(&self) -> input::Result<Option<Summary>> {
        self.has_ended().then(|| Source::open_stored(&self.path.join(SUMMARY))?.read_json()).transpose()
    }

    /// Its rosters, and the rules under which it ended or was last saved.
    pub fn provenance(&self) -> input::Result<Provenance> {
        if let Some(summary) = self.summary()? {
            return Ok(summary.provenance);
        }
        let mut provenance = Provenance::new(self.rosters());
        if let Ok(Some(saved)) = self.checkpoint(&GenePool::new(&self.job)) {
            provenance.rules = saved.checkpoint.rules;
        }
        Ok(provenance)
    }

    /// Stores the best playbook so far.
    pub fn write_leader(&self, leader: &Playbook) -> Result<()> {
        self.write_playbook(LEADER, "best playbook so far", leader)
    }

    /// Stores what a search ended with.
    pub fn write_results(
        &self,
        [champion, baseline]: [&Playbook; 2],
        menu: Option<&Playbook>,
        summary: &Summary,
    ) -> Result<()> {
        self.write_playbook(CHAMPION, "champion", champion)?;
        self.write_playbook(BASELINE, "stock baseline", baseline)?;
        if let Some(menu) = menu {
            self.write_playbook(MENU, "Basic Mode menu", menu)?;
        }
        self.write(PRESETS, Menu::evolved(menu.unwrap_or(champion), self, None).to_json())?;
        self.write(SUMMARY, serde_json::to_string_pretty(summary)? + "\n")?;
        files::remove(&self.path.join(LEADER))
    }

    fn playbook(&self, name: &str) -> input::Result<Playbook> {
        read_playbook(&self.path.join(name), &self.job.glossary())
    }

    fn write_playbook(&self, name: &str, what: &str, playbook: &Playbook) -> Result<()> {
        let (job, provenance) = (&self.job, Provenance::new(self.rosters()));
        self.write(
            name,
            format!("# The {what} of `{}`, seed {}.\n# {provenance}\n{}", job.name, job.seed, to_toml(playbook)),
        )
    }
}

pub(super) fn read_playbook(path: &Path, glossary: &Glossary) -> input::Result<Playbook> {
    Source::open(path)?.read(|document| Playbook::read(document, glossary))
}

pub(super) fn read_best(run: &Path, glossary: &Glossary) -> input::Result<Playbook> {
    let [leader, champion] = [LEADER, CHAMPION].map(|name| run.join(name));
    // The leader is read before it is looked for, since a run that ends removes it.
    match read_playbook(&leader, glossary) {
        Err(_) if !leader.exists() && champion.exists() => read_playbook(&champion, glossary),
        Err(_) if !leader.exists() => Err(InputError::new(format!("`{}` has no {CHAMPION}", run.display())).help(
            "a run has a playbook once it has chosen its baseline; `evochamber resume` carries on one that was cut off",
        )),
        result => result,
    }
}
