//! Scenario files.

use std::sync::Arc;

use super::{Group, Scenario, Side};
use crate::control::DEFAULT_ENTRY;
use crate::input::{Result, Value};
use crate::roster::{self, Roster};
use crate::{Fixed, limits, names};

impl Scenario {
    /// Reads a scenario file's top-level table. `roster` serves if it names none.
    pub fn read(document: Value<'_>, roster: &Arc<Roster>) -> Result<Self> {
        let table = document.document(&["name", "roster", "size", "time_limit", "scan_period", "ours", "theirs"])?;
        let mut scenario = Self {
            name: document.source().name(),
            size: [32, 32],
            time_limit: Fixed::whole(120),
            scan_period: 4,
            ours: Vec::new(),
            theirs: Vec::new(),
            roster: Arc::clone(roster),
        };
        table.update("name", &mut scenario.name, Value::name)?;
        table.update("roster", &mut scenario.roster, |roster| {
            roster.included(roster::BUILTINS, Roster::read).map(Arc::new)
        })?;
        table.update("size", &mut scenario.size, |size| {
            let [width, height] = size.pair()?;
            Ok([width.whole(limits::MAP_SIDE)?, height.whole(limits::MAP_SIDE)?])
        })?;
        table.update_numbers([("time_limit", &mut scenario.time_limit, limits::TIME_LIMIT)])?;
        table.update("scan_period", &mut scenario.scan_period, |period| period.whole(limits::SCAN_PERIOD))?;
        let armies = [table.require("ours")?, table.require("theirs")?];
        scenario.ours = scenario.read_army(armies[0])?;
        scenario.theirs = scenario.read_army(armies[1])?;
        for side in Side::BOTH {
            scenario.check_profiles_fit(side, armies[side as usize])?;
        }
        Ok(scenario)
    }

    fn read_army(&self, army: Value<'_>) -> Result<Vec<Group>> {
        let mut groups: Vec<Group> = Vec::new();
        let mut most = 0;
        for entry in army.items() {
            let mut group = self.read_group(entry)?;
            most += group.count[1].max(1) as usize;
            if most > limits::UNITS_A_SIDE {
                let message = format!(
                    "`{}` reaches {most} units here, over the limit of {} a side",
                    army.key(),
                    limits::UNITS_A_SIDE
                );
                return Err(entry.error(message, "lower a `count`; a range counts as its upper end"));
            }
            if let Some(name) = &mut group.name
                && let Some(earlier) = names::find(name, groups.iter().flat_map(|earlier| &earlier.name))
            {
                name.clone_from(earlier);
            }
            groups.push(group);
        }
        if groups.iter().all(|group| group.count[0] == 0) {
            let message = format!("`{}` may have no units", army.key());
            return Err(army.error(message, "give one group a `count` of at least 1"));
        }
        Ok(groups)
    }

    fn read_group(&self, entry: Value<'_>) -> Result<Group> {
        let table = entry.table(&["unit", "name", "count", "at", "order", "health", "shields", "energy"])?;
        let unit = table.require("unit")?.parsed(|typed| self.roster.unit(typed))?;
        let [x, y] = table.require("at")?.pair()?;
        let at = [x.number(0.0..=self.size[0].into())?, y.number(0.0..=self.size[1].into())?];
        let mut group = Group::new(unit, at);
        table.update("name", &mut group.name, |name| self.read_spawner(name).map(Some))?;
        table.update("order", &mut group.order, Value::variant)?;
        table.update("count", &mut group.count, read_count)?;
        table.update_numbers([
            ("health", &mut group.health, *limits::HEALTH.start()..=unit.health.decimal()),
            ("shields", &mut group.shields, 0.0..=unit.shields.decimal()),
            ("energy", &mut group.energy, 0.0..=unit.energy.max.decimal()),
        ])?;
        Ok(group)
    }

    fn read_spawner(&self, value: Value<'_>) -> Result<String> {
        let name = value.name()?;
        if names::same(&name, DEFAULT_ENTRY) || names::find(&name, self.roster.units.keys()).is_some() {
            let message = format!("a playbook could not tell the spawner `{name}` from its other entries");
            return Err(value.error(message, "choose a name that is neither a unit type nor `default`"));
        }
        Ok(name)
    }

    fn check_profiles_fit(&self, side: Side, army: Value<'_>) -> Result<()> {
        let profiles: usize = self.kinds(side).iter().map(|group| self.unit_type(group).profile_slots()).sum();
        if profiles > limits::PROFILES_A_SIDE {
            let message = format!("`{side}` needs {profiles} profiles, over the limit of {}", limits::PROFILES_A_SIDE);
            return Err(army.error(message, "use fewer unit types, or let spawners share a `name`"));
        }
        Ok(())
    }
}

fn read_count(count: Value<'_>) -> Result<[u32; 2]> {
    let limit = limits::UNITS_A_SIDE as u32;
    let [fewest, most] = if count.is_list() { count.pair()? } else { [count; 2] };
    let fewest = fewest.whole(0..=limit)?;
    Ok([fewest, most.whole(fewest..=limit)?])
}
