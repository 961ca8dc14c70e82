//! Scenario files.

use std::sync::Arc;

use strum::VariantArray;

use super::schedule::forerunner;
use super::{Group, Mission, Order, Place, Role, Scenario, Side, Site, Terrain, USUAL_SCAN_PERIOD, Upgrades, Waves};
use crate::control::DEFAULT_ENTRY;
use crate::input::{Result, Table, Value};
use crate::roster::{self, Roster, UnitType};
use crate::tables::check_statuses;
use crate::{Fixed, limits, names};

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "name", "mission", "roster", "size", "terrain", "time_limit", "scan_period", "upgrades", "unit_limit", "resources",
    "ours", "theirs",
];
#[rustfmt::skip]
const GROUP_KEYS: &[&str] = &[
    "unit", "name", "count", "budget", "types", "at", "order", "to", "base", "waves", "health", "shields", "energy", "after",
    "plan", "morphs", "room",
];

impl Scenario {
    /// Reads a scenario file's top-level table. `roster` serves if it names none.
    pub fn read(document: Value<'_>, roster: &Arc<Roster>) -> Result<Self> {
        let table = document.document(KEYS)?;
        let mut scenario = Self {
            name: document.source().name(),
            mission: table.read("mission", Value::variant)?.unwrap_or(Mission::Battle),
            size: [32, 32],
            time_limit: Fixed::whole(120),
            scan_period: USUAL_SCAN_PERIOD,
            terrain: table.read("terrain", Terrain::read)?,
            terms: None,
            upgrades: Upgrades::default(),
            ours: Vec::new(),
            theirs: Vec::new(),
            roster: Arc::clone(roster),
        };
        table.update("name", &mut scenario.name, Value::name)?;
        table.update("roster", &mut scenario.roster, |roster| {
            roster.included(roster::BUILTINS, Roster::read).map(Arc::new)
        })?;
        scenario.read_size(&table)?;
        scenario.terms = scenario.read_terms(&table)?;
        if scenario.terms.is_some() {
            scenario.time_limit = Fixed::whole(600);
        }
        table.update_numbers([("time_limit", &mut scenario.time_limit, limits::TIME_LIMIT)])?;
        table.update("scan_period", &mut scenario.scan_period, |period| period.whole(limits::SCAN_PERIOD))?;
        table.update("upgrades", &mut scenario.upgrades, |upgrades| Upgrades::read(upgrades, &scenario.roster))?;
        let armies = [table.require("ours")?, table.require("theirs")?];
        scenario.ours = scenario.read_army(armies[0])?;
        scenario.theirs = scenario.read_army(armies[1])?;
        scenario.check_sites(armies[1])?;
        let blame = |error| table.get("upgrades").unwrap_or(armies[0]).blame(error);
        let musters = scenario.try_musters().map_err(blame)?;
        check_statuses(&musters).map_err(blame)?;
        if scenario.mission == Mission::Hunt && musters[0].fielded().all(|troop| troop.pool().is_none()) {
            let help =
                "add a group that advances, of a type that has `scout` in the roster, such as a worker or a Zergling";
            return Err(armies[0].error("nobody here can scout, so this hunt would never begin", help));
        }
        for side in Side::BOTH {
            let muster = &musters[side as usize];
            for (index, entry) in armies[side as usize].items().into_iter().enumerate() {
                let troops = muster.draws.iter().flat_map(|draw| &draw[index]);
                check_pools(entry, troops.map(|&troop| &muster.troops[troop].unit))?;
            }
        }
        Ok(scenario)
    }

    fn read_size(&mut self, table: &Table<'_>) -> Result<()> {
        let drawn = self.terrain.as_ref().map(|terrain| terrain.size);
        self.size = drawn.unwrap_or(self.size);
        table.update("size", &mut self.size, |value| {
            let [width, height] = value.pair()?;
            let size = [width.whole(limits::MAP_SIDE)?, height.whole(limits::MAP_SIDE)?];
            match drawn.filter(|&drawn| drawn != size) {
                Some([width, height]) => {
                    Err(value.error(format!("the terrain is {width} by {height}"), "leave `size` out"))
                }
                None => Ok(size),
            }
        })
    }

    fn read_army(&self, army: Value<'_>) -> Result<Vec<Group>> {
        let mut groups: Vec<Group> = Vec::new();
        let mut most = 0;
        for entry in army.items() {
            let mut group = self.read_group(entry)?;
            most += self.least_places(&group).max(1);
            if most > limits::UNITS_A_SIDE {
                let limit = limits::UNITS_A_SIDE;
                let message = format!("`{}` reaches {most} units here, over the limit of {limit} a side", army.key());
                let help = if self.terms.is_some() {
                    "lower a `room`, or a `count` that stands for one. Summons and merges need places too"
                } else {
                    "lower a `count`. A range counts as its upper end, and later waves, summons, merges and every plan need room too"
                };
                return Err(entry.error(message, help));
            }
            if let Some(name) = &mut group.role.name
                && let Some(earlier) = names::find(name, groups.iter().flat_map(|earlier| &earlier.role.name))
            {
                name.clone_from(earlier);
            }
            // A base that morphs is still one.
            let old = forerunner(&groups, &group, group.schedule.plan.first().map(String::as_str));
            group.role.base |= old.is_some_and(|old| groups[old].role.base);
            groups.push(group);
        }
        self.check_match_army(&groups, army)?;
        self.check_schedules(&groups, army)?;
        Ok(groups)
    }

    fn read_group(&self, entry: Value<'_>) -> Result<Group> {
        let table = entry.table(GROUP_KEYS)?;
        let types = table.require("unit")?;
        let units = types.filled_list(limits::UNIT_TYPES, |unit| unit.parsed(|typed| self.roster.unit(typed)))?;
        let at = if self.terms.is_some() { table.get("at") } else { Some(table.require("at")?) };
        let needs_fog =
            ["after", "plan", "morphs"].iter().find_map(|key| table.get(key)).or(at.filter(|at| at.is_text()));
        if let Some(value) = needs_fog.filter(|_| !self.has_fog()) {
            let message = format!("this `{}` has no meaning in a battle", value.key());
            return Err(value.error(
                message,
                "towns and schedules need `mission = \"hunt\"` or `\"recon\"`; a point is written [9, 16]",
            ));
        }
        let place = at.map_or(Ok(Place::Site(Site::Main)), |at| self.read_place(at))?;
        let mut group = Group { schedule: self.read_schedule(&table)?, ..Group::new("", place) };
        if let Some(at) = at.filter(|_| units.iter().any(|unit| !unit.flying) && self.is_walled_in(place)) {
            return Err(
                at.error("this point is inside a wall", "x counts columns from the left, and y rows from the bottom")
            );
        }
        group.units = units.iter().map(|unit| unit.name.clone()).collect();
        group.role = self.read_role(&table)?;
        let most = limits::UNITS_A_SIDE as u32;
        let cheapest = units.iter().map(|unit| unit.whole_worth()).fold(u32::MAX, u32::min);
        group.budget = table.read("budget", |budget| budget.whole_span(cheapest..=limits::BUDGET))?;
        group.types = table.read("types", |types| types.whole_span(1..=units.len() as u32))?;
        if group.budget.is_some() {
            group.count = [table.read("count", |count| count.whole(1..=most))?.unwrap_or(most); 2];
        } else if units.len() > 1 {
            return Err(
                types.error("a list of units is drawn from up to a `budget`", "add one, such as `budget = 1000`")
            );
        } else {
            table.update("count", &mut group.count, |count| count.whole_span(u32::from(group.role.base)..=most))?;
        }
        group.health = table.read("health", |health| health.number(limits::HEALTH))?;
        group.shields = table.read("shields", |shields| shields.number(limits::POOL))?;
        group.energy = table.read("energy", |energy| energy.number(limits::POOL))?;
        self.read_room(&table, &mut group)?;
        Ok(group)
    }

    fn read_role(&self, table: &Table<'_>) -> Result<Role> {
        let mut role = Role {
            name: table.read("name", |name| self.read_spawner(name))?,
            to: table.read("to", |point| read_point(point, self.size))?,
            waves: table.read("waves", read_waves)?,
            ..Role::default()
        };
        table.update("order", &mut role.order, Value::variant)?;
        table.update("base", &mut role.base, Value::truth)?;
        match (table.get("to"), table.get("waves")) {
            (Some(to), _) if role.order != Order::Advance => {
                Err(to.error(format!("a group with the order `{}` goes nowhere", role.order), "remove `order` or `to`"))
            }
            (_, Some(waves)) if role.base => {
                Err(waves.error("a base does not come in waves", "remove `base` or `waves`"))
            }
            _ => Ok(role),
        }
    }

    fn read_place(&self, place: Value<'_>) -> Result<Place> {
        if !place.is_text() {
            return read_point(place, self.size).map(Place::Point);
        }
        if self.terrain.as_ref().is_none_or(|terrain| terrain.starts.is_empty()) {
            return Err(
                place.error("this map has no start locations", "name a `terrain` that has `starts`, or give a point")
            );
        }
        place.parsed(|typed| names::choose("town", typed, Site::VARIANTS)).map(|&site| Place::Site(site))
    }

    /// Checks that the map has a town for each site beyond the mains and naturals.
    fn check_sites(&self, blamed: Value<'_>) -> Result<()> {
        let is_used = |side, site| self.groups(side).iter().any(|group| group.at == Place::Site(site));
        let further = Site::VARIANTS[2..].iter().flat_map(|&site| Side::BOTH.map(|side| is_used(side, site)));
        let needed = 4 + further.filter(|&is_used| is_used).count();
        match self.terrain.as_ref().map_or(0, |terrain| terrain.towns().count()) {
            towns if needed > towns.max(4) => {
                let message = format!("the two sides need {needed} towns, and the map has {towns}");
                Err(blamed.error(message, "add `expansions` to the terrain, or use fewer towns"))
            }
            _ => Ok(()),
        }
    }

    /// Whether every cell that a place touches is a wall.
    fn is_walled_in(&self, place: Place) -> bool {
        let (Place::Point(point), Some(terrain)) = (place, &self.terrain) else { return false };
        terrain.cells_at(point).all(|cell| terrain.is_wall(cell))
    }

    fn read_spawner(&self, value: Value<'_>) -> Result<String> {
        let name = value.name()?;
        if names::same(&name, DEFAULT_ENTRY) || names::find(&name, self.roster.units.keys()).is_some() {
            let message = format!("a playbook could not tell the spawner `{name}` from its other entries");
            return Err(value.error(message, "choose a name that is neither a unit type nor `default`"));
        }
        Ok(name)
    }
}

/// A group cannot start with more of a pool than any of its units can hold, upgrades included.
fn check_pools<'a>(group: Value<'_>, units: impl Iterator<Item = &'a UnitType>) -> Result<()> {
    let pools = units.map(|unit| [unit.health, unit.shields, unit.energy.max]);
    let fullest = pools.fold([Fixed::ZERO; 3], |most, pools| [0, 1, 2].map(|pool| most[pool].max(pools[pool])));
    let table = group.table(GROUP_KEYS)?;
    for ((key, least), most) in
        [("health", *limits::HEALTH.start()), ("shields", 0.0), ("energy", 0.0)].into_iter().zip(fullest)
    {
        table.read(key, |level| level.number(least..=most.decimal()))?;
    }
    Ok(())
}

pub(super) fn read_point(point: Value<'_>, [width, height]: [u32; 2]) -> Result<[Fixed; 2]> {
    let [x, y] = point.pair()?;
    Ok([x.number(0.0..=width.into())?, y.number(0.0..=height.into())?])
}

fn read_waves(value: Value<'_>) -> Result<Waves> {
    let table = value.table(&["every", "count", "limit"])?;
    Ok(Waves {
        every: table.require("every")?.number(1.0..=*limits::TIME_LIMIT.end())?,
        count: table.read("count", |count| count.whole(1..=10_000))?,
        limit: table.read("limit", |limit| limit.whole(1..=limits::WAVES_ALIVE))?.unwrap_or(3),
    })
}
