//! Who plays whom, and where: in the search, and in the test that it never sees.

use sim_kernel::control::{BuildTable, Playbook, Preset};
use sim_kernel::scenario::Scenario;

use super::{Entrant, Job};

/// A league that names no opponents keeps every third stock preset for its test.
const HELD_OUT_STRIDE: usize = 3;

impl Job {
    /// Fills in the defaults: Game Default, or in a league the stock presets, split between the search and the test.
    /// With matches, the stock build tables take the presets' place.
    pub(super) fn choose_opponents(&mut self, named: Option<Vec<Entrant>>, named_for_test: Option<Vec<Entrant>>) {
        let presets = Preset::stock().iter().map(|preset| Playbook::uniform(preset.profile.clone()));
        let glossary = self.glossary();
        let tables = BuildTable::stock().iter().map(|(_, table)| table.known_to(&glossary));
        let builds = tables.map(|table| Playbook { build: Some(table.into()), ..Playbook::default() });
        let stock: Vec<_> = if self.has_matches() { builds.collect() } else { presets.collect() };
        let stock = || stock.iter().cloned().map(Entrant);
        let is_held_out = |index: usize, preset: &Entrant| {
            named_for_test
                .as_ref()
                .map_or(index % HELD_OUT_STRIDE == HELD_OUT_STRIDE - 1, |named| named.contains(preset))
        };
        let rivals = stock().enumerate().filter(|(index, preset)| self.league && !is_held_out(*index, preset));
        let rivals: Vec<_> = rivals.map(|(_, preset)| preset).collect();
        self.opponents = named.unwrap_or_else(|| if rivals.is_empty() { stock().take(1).collect() } else { rivals });
        let strangers = stock().filter(|preset| self.league && !self.opponents.contains(preset));
        self.test_opponents = named_for_test.unwrap_or_else(|| strangers.collect());
    }

    /// The scenarios as the search or the test plays them. A league plays each from both sides.
    pub fn played_scenarios(&self, is_test: bool) -> Vec<Scenario> {
        let given = if is_test && !self.test_scenarios.is_empty() { &self.test_scenarios } else { &self.scenarios };
        let swapped = given.iter().filter(|_| self.league).map(Scenario::mirrored);
        given.iter().cloned().chain(swapped.filter(|swapped| !given.contains(swapped))).collect()
    }

    /// The opponents of the search, or of the test.
    pub fn played_opponents(&self, is_test: bool) -> impl Iterator<Item = &Playbook> {
        let given = if is_test && !self.test_opponents.is_empty() { &self.test_opponents } else { &self.opponents };
        given.iter().map(|opponent| &opponent.0)
    }
}
