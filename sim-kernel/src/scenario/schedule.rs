//! Schedules: the groups of a mission that come later, or only under one plan.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use serde::Serialize;

use super::{Group, Scenario, Side};
use crate::input::{Result, Table, Value};
use crate::{Fixed, limits, names};

/// When a group comes, and whether.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Schedule {
    /// The earliest and the latest second at which it appears, if not at the start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<[Fixed; 2]>,
    /// The plans that it is part of, if not of all. Each setup draws one of a side's plans.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub plan: Vec<String>,
    /// The type of the building that it takes the place of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub morphs: Option<String>,
}

impl Schedule {
    pub(crate) fn is_part_of(&self, plan: Option<&str>) -> bool {
        self.plan.is_empty() || plan.is_some_and(|plan| names::find(plan, &self.plan).is_some())
    }

    /// The tick at whose end the group appears, or 0 if it is there from the start.
    pub(crate) fn draw_tick(&self, rng: &mut impl Rng) -> u32 {
        self.after.map_or(0, |[earliest, latest]| rng.random_range(earliest.ticks()..=latest.ticks()) - 1)
    }

    /// The latest second at which the group appears.
    fn latest(&self) -> Fixed {
        self.after.map_or(Fixed::ZERO, |[_, latest]| latest)
    }
}

/// The names of the plans among some groups, each once.
fn plans(groups: &[Group]) -> impl Iterator<Item = &str> {
    let mut seen = Vec::new();
    groups.iter().flat_map(|group| &group.schedule.plan).map(String::as_str).filter(move |&name| {
        let is_new = !seen.iter().any(|&earlier| names::same(earlier, name));
        seen.extend(is_new.then_some(name));
        is_new
    })
}

/// The building that a group morphs from: the last before it that has the type and the place, in one plan.
pub(crate) fn forerunner(groups: &[Group], morph: &Group, plan: Option<&str>) -> Option<usize> {
    let key = morph.schedule.morphs.as_ref()?;
    groups.iter().rposition(|group| group.units[0] == *key && group.at == morph.at && group.schedule.is_part_of(plan))
}

impl Scenario {
    /// Each plan that a setup may draw for a side. A side without any has just the one with no name.
    pub(super) fn plans(&self, side: Side) -> Vec<Option<&str>> {
        plans_or_none(self.groups(side))
    }

    pub(crate) fn draw_plan(&self, side: Side, rng: &mut impl Rng) -> Option<&str> {
        Vec::from_iter(plans(self.groups(side))).choose(rng).copied()
    }

    pub(super) fn read_schedule(&self, table: &Table<'_>) -> Result<Schedule> {
        let schedule = Schedule {
            after: table.read("after", |after| after.span(1.0..=self.time_limit.decimal()))?,
            plan: table.read("plan", |list| list.filled_list(limits::PLANS, Value::name))?.unwrap_or_default(),
            morphs: table.read("morphs", |unit| Ok(unit.parsed(|typed| self.roster.unit(typed))?.name.clone()))?,
        };
        match (table.get("morphs"), table.get("waves")) {
            (Some(morphs), _) if schedule.after.is_none() => Err(morphs.error("a morph needs a time", "add `after`")),
            (_, Some(waves)) if schedule.after.is_some() => {
                Err(waves.error("waves begin at the start", "remove `after` or `waves`"))
            }
            _ => Ok(schedule),
        }
    }

    /// Checks that in every plan a side starts with something, and each morph has one building to itself.
    pub(super) fn check_schedules(&self, groups: &[Group], army: Value<'_>) -> Result<()> {
        if plans(groups).nth(limits::PLANS).is_some() {
            return Err(
                army.error(format!("`{}` is over the limit of {} plans", army.key(), limits::PLANS), "use fewer")
            );
        }
        let has_bases = groups.iter().any(|group| group.role.base);
        for plan in plans_or_none(groups) {
            let in_plan = || {
                groups.iter().zip(army.items()).enumerate().filter(|(_, (group, _))| group.schedule.is_part_of(plan))
            };
            let is_pillar =
                |group: &Group| group.count[0] > 0 && group.schedule.after.is_none() && group.role.base == has_bases;
            if !in_plan().any(|(_, (group, _))| is_pillar(group)) {
                let (key, what) = (army.key(), if has_bases { "base" } else { "units" });
                let under = plan.map(|plan| format!(" under the plan `{plan}`")).unwrap_or_default();
                let help = if self.has_fog() { "and no `after`" } else { "" };
                let help = format!("give one group a `count` of at least 1 {help}");
                return Err(army.error(format!("`{key}` may have no {what}{under}"), help.trim_end()));
            }
            let mut morphed = Vec::new();
            for (index, (group, entry)) in in_plan().filter(|(_, (group, _))| group.schedule.morphs.is_some()) {
                let is_building = |group: &Group| {
                    group.count == [1, 1]
                        && group.budget.is_none()
                        && group.role.waves.is_none()
                        && self.roster.units[&group.units[0]].speed == Fixed::ZERO
                };
                let is_ready = |old: &usize| {
                    let is_earlier =
                        group.schedule.after.is_some_and(|[earliest, _]| groups[*old].schedule.latest() < earliest);
                    is_building(group) && is_building(&groups[*old]) && is_earlier && !morphed.contains(old)
                };
                let Some(old) = forerunner(&groups[..index], group, plan).filter(is_ready) else {
                    let help = "list one before it, with the same `at`, that comes earlier and has no other morph; neither may move";
                    return Err(entry.error("this morph has no single building to replace", help));
                };
                morphed.push(old);
            }
        }
        Ok(())
    }
}

fn plans_or_none(groups: &[Group]) -> Vec<Option<&str>> {
    let named: Vec<_> = plans(groups).map(Some).collect();
    if named.is_empty() { vec![None] } else { named }
}
