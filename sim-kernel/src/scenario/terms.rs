//! What a match adds to a scenario: its terms, and each group's room.

use serde::Serialize;

use super::{Group, Mission, Scenario};
use crate::input::{Result, Table, Value};
use crate::limits;
use crate::roster::{Cost, UnitType};

/// What holds for both sides of a match.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Terms {
    /// The most units and structures that a side has, with those being built.
    pub unit_limit: u32,
    /// What a side has stored at the start.
    pub resources: Cost,
}

/// Whether a side with these groups has a builder for a type, and its tech.
pub(crate) fn can_be_built(unit: &UnitType, groups: &[Group]) -> bool {
    let has_any = |keys: &[String]| groups.iter().any(|group| keys.contains(&group.units[0]));
    has_any(&unit.economy.built_by) && (unit.tech.is_empty() || has_any(&unit.tech))
}

impl Scenario {
    pub(super) fn read_terms(&self, table: &Table<'_>) -> Result<Option<Terms>> {
        if self.mission != Mission::Match {
            return self.refuse(table, &["unit_limit", "resources"]).map(|()| None);
        }
        if self.terrain.as_ref().is_none_or(|terrain| terrain.starts.is_empty()) {
            let help = "name a `terrain` that has `starts`, such as \"lakeside\"";
            return Err(table.require("mission")?.error("a match needs a map with start locations", help));
        }
        let mut terms = Terms { unit_limit: limits::UNITS_A_SIDE as u32, resources: Cost::default() };
        table.update("unit_limit", &mut terms.unit_limit, |limit| limit.whole(1..=limits::UNITS_A_SIDE as u32))?;
        table.read("resources", |amounts| terms.resources.update(amounts, &self.roster.resources, limits::COST))?;
        Ok(Some(terms))
    }

    /// A group that has `room` but no `at` starts with nobody.
    pub(super) fn read_room(&self, table: &Table<'_>, group: &mut Group) -> Result<()> {
        if self.mission != Mission::Match {
            return self.refuse(table, &["room"]);
        }
        self.refuse(
            table,
            &["budget", "types", "waves", "base", "after", "plan", "morphs", "health", "shields", "energy"],
        )?;
        if table.get("at").or(table.get("count")).is_none() {
            group.count = [0; 2];
        }
        let room = table.read("room", |room| room.whole(group.count[1].max(1)..=limits::UNITS_A_SIDE as u32))?;
        group.room = Some(room.unwrap_or(group.count[1].max(1)));
        Ok(())
    }

    fn refuse(&self, table: &Table<'_>, keys: &[&str]) -> Result<()> {
        let Some(value) = keys.iter().find_map(|key| table.get(key)) else { return Ok(()) };
        let help = if self.mission == Mission::Match { "remove it" } else { "it needs `mission = \"match\"`" };
        Err(value.error(format!("`{}` has no meaning in a {}", value.key(), self.mission), help))
    }

    pub(super) fn check_match_army(&self, groups: &[Group], army: Value<'_>) -> Result<()> {
        let Some(terms) = self.terms else { return Ok(()) };
        let unit = |group: &Group| &self.roster.units[&group.units[0]];
        for (index, (group, entry)) in groups.iter().zip(army.items()).enumerate() {
            let name = &unit(group).name;
            let (message, help) = if index == limits::LINES {
                (format!("a side of a match is over the limit of {} types", limits::LINES), "leave some out")
            } else if groups[..index].iter().any(|earlier| earlier.units == group.units) {
                (format!("{name} is listed twice"), "a match has one group for each type")
            } else if group.count[1] == 0 && !can_be_built(unit(group), groups) {
                (
                    format!("this side could never build {name}"),
                    "add a group for one of its `built_by`, and for one of its `tech`",
                )
            } else {
                continue;
            };
            return Err(entry.error(message, help));
        }
        if groups.iter().all(|group| group.count[0] == 0 || !unit(group).is_structure()) {
            return Err(army.error(
                format!("`{}` may start with no structure", army.key()),
                "a side falls with its last; give one an `at`",
            ));
        }
        if groups.iter().map(|group| group.count[1]).sum::<u32>() > terms.unit_limit {
            return Err(
                army.error(format!("`{}` may start over the `unit_limit`", army.key()), "raise it, or lower a `count`")
            );
        }
        Ok(())
    }
}
