//! Every form that one side's units can take, with upgrades applied.

use std::collections::HashSet;

use super::{Group, NO_UPGRADE, Order, Role, Scenario, Side};
use crate::input::{InputError, Result};
use crate::roster::{Ability, Change, Plane, Pool, Roster, Status, UnitType, Weapon, upgrade};
use crate::{Fixed, limits};

/// The most places that one unit keeps for those that it summons.
const MOST_SUMMONS: usize = 8;

/// Units of one side that are alike in every way but their start.
#[derive(Clone, Debug, PartialEq)]
pub struct Troop {
    /// Their type, upgraded.
    pub unit: UnitType,
    /// The abilities that their upgrades allow.
    pub abilities: Vec<Ability>,
    /// What their group gives them.
    pub role: Role,
    /// How they come to be.
    pub(crate) origin: Origin,
    /// The troop that they summon or merge into.
    pub(crate) offspring: Option<usize>,
    /// The troop that they look like while they are held in the air.
    pub(crate) lifted: Option<usize>,
}

/// How a troop's units come to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    Placed,
    Summoned {
        lifetime: Fixed,
    },
    Merged {
        time: Fixed,
    },
    /// They never do: this is only how others see a unit that is lifted.
    Lifted,
}

impl Troop {
    /// The playbook's entry for them: their spawner's name, or their type's.
    pub fn entry(&self) -> &str {
        self.role.name.as_ref().unwrap_or(&self.unit.name)
    }

    /// Whether they move, and have no orders of their own.
    pub(crate) fn is_free(&self) -> bool {
        self.role.order == Order::Advance && self.role.to.is_none() && self.step() > 0
    }

    /// The steps that they walk in a tick.
    pub(crate) fn step(&self) -> u32 {
        if self.role.order == Order::Hold { 0 } else { self.unit.speed.per_tick().steps() }
    }

    /// How far they look with a weapon, when asked for `radius`. Those that cannot walk look no further than they shoot.
    pub fn scan_radius(&self, weapon: &Weapon, radius: Fixed) -> Fixed {
        if self.step() == 0 { radius.min(weapon.range) } else { radius }
    }

    /// The scouts that they can be under fog.
    pub fn pool(&self) -> Option<Pool> {
        let can_be_spared = self.origin == Origin::Placed && !self.role.base && self.unit.merge.is_none();
        self.unit.scout.filter(|_| self.is_free() && can_be_spared)
    }

    /// The statuses that their weapons and abilities give.
    pub(crate) fn statuses(&self) -> impl Iterator<Item = &Status> {
        let on_hit = self.unit.weapons.iter().flat_map(|weapon| &weapon.status);
        on_hit.chain(self.abilities.iter().flat_map(|ability| &ability.status))
    }
}

/// One side's troops.
#[derive(Clone, Debug, Default)]
pub struct Muster {
    /// Each, once.
    pub troops: Vec<Troop>,
    /// The troop of each of a group's types: by draw of upgrades, then group, then type.
    pub(crate) draws: Vec<Vec<Vec<usize>>>,
}

impl Scenario {
    /// Our troops and theirs.
    pub fn musters(&self) -> [Muster; 2] {
        self.try_musters().expect("the limits were checked when the scenario was read")
    }

    pub(super) fn try_musters(&self) -> Result<[Muster; 2]> {
        let mut musters = [self.muster(Side::Ours)?, self.muster(Side::Theirs)?];
        // An ability can lift allies as well as enemies.
        if musters.iter().flat_map(|muster| &muster.troops).flat_map(Troop::statuses).any(|status| status.lifts) {
            musters.iter_mut().try_for_each(Muster::add_lifted)?;
        }
        Ok(musters)
    }

    fn muster(&self, side: Side) -> Result<Muster> {
        let mut muster = Muster::default();
        for researched in self.upgrades.draws(side) {
            let research = Research::of(&self.roster, &researched);
            let mut groups = Vec::new();
            for group in self.groups(side) {
                let troop =
                    |key: &String| muster.enlist(&self.roster, &research, key, group.role.clone(), Origin::Placed);
                groups.push(group.units.iter().map(troop).collect::<Result<_>>()?);
            }
            muster.draws.push(groups);
        }
        Ok(muster)
    }

    /// The places of each of a side's groups. If random armies want more than there are, each keeps room
    /// for a unit and shares the rest.
    pub(crate) fn rooms(&self, side: Side) -> Vec<usize> {
        let groups = self.groups(side);
        let least = |group: &Group| self.least_places(group).min(self.places(group));
        let room = groups.iter().map(|group| self.places(group)).sum::<usize>().min(limits::UNITS_A_SIDE);
        let spare = room - groups.iter().map(least).sum::<usize>();
        let wanted: usize = groups.iter().map(|group| self.places(group) - least(group)).sum();
        groups.iter().map(|group| least(group) + (self.places(group) - least(group)) * spare / wanted.max(1)).collect()
    }

    /// The places that a group cannot do without. A random army needs room only for its first unit.
    pub(crate) fn least_places(&self, group: &Group) -> usize {
        let count = if group.budget.is_some() { 1 } else { group.most() as usize };
        count * group.units.iter().map(|key| group.places_of(&self.roster.units[key])).fold(0, usize::max)
    }

    /// The places that a group can use, with room for its later waves and its offspring.
    pub(crate) fn places(&self, group: &Group) -> usize {
        let units = || group.units.iter().map(|key| &self.roster.units[key]);
        let places = |unit: &UnitType| group.places_of(unit);
        let by_count = group.most() as usize * units().map(places).fold(0, usize::max);
        let by_budget = |[_, most]: [u32; 2]| {
            let spent_on = |unit: &UnitType| f64::from(most) / unit.worth().exact() * places(unit) as f64;
            units().map(spent_on).fold(0.0, f64::max) as usize
        };
        by_count.min(group.budget.map_or(usize::MAX, by_budget))
    }
}

/// The places that a unit keeps for those that it makes. Upgrades do not change it.
pub(crate) fn offspring_places(unit: &UnitType) -> usize {
    let summoned = unit.weapons.iter().find_map(|weapon| {
        let attacks = weapon.summon.as_ref()?.lifetime.ticks().div_ceil(weapon.cooldown.ticks());
        Some(MOST_SUMMONS.min((attacks * weapon.attacks) as usize + 1))
    });
    summoned.unwrap_or(unit.merge.is_some().into())
}

/// One draw of upgrades, without those that others replace.
struct Research<'a> {
    upgrades: Vec<&'a str>,
    /// In the roster's order.
    changes: Vec<&'a Change>,
}

impl<'a> Research<'a> {
    fn of(roster: &'a Roster, drawn: &[&'a str]) -> Self {
        let changes = drawn.iter().filter_map(|&name| roster.upgrades.get(name)).flatten();
        let replaced: HashSet<_> = changes.flat_map(|change| &change.replaces).map(String::as_str).collect();
        let counts = |name: &&str| *name != NO_UPGRADE && !replaced.contains(name);
        let upgrades: Vec<_> = drawn.iter().copied().filter(counts).collect();
        let researched = roster.upgrades.iter().filter(|(name, _)| upgrades.contains(&name.as_str()));
        Self { changes: researched.flat_map(|(_, changes)| changes).collect(), upgrades }
    }
}

impl Muster {
    fn enlist(
        &mut self,
        roster: &Roster,
        research: &Research<'_>,
        key: &str,
        role: Role,
        origin: Origin,
    ) -> Result<usize> {
        let allows =
            |needed: &Option<String>| needed.as_deref().is_none_or(|needed| research.upgrades.contains(&needed));
        let mut unit = roster.units[key].clone();
        let abilities = unit.abilities.iter().map(|name| &roster.abilities[name]);
        let mut abilities: Vec<_> = abilities.filter(|ability| allows(&ability.upgrade)).cloned().collect();
        upgrade(&mut unit, &mut abilities, research.changes.iter().copied());
        let on_hit = unit.weapons.iter_mut().map(|weapon| &mut weapon.status);
        for status in on_hit.chain(abilities.iter_mut().map(|ability| &mut ability.status)) {
            status.take_if(|status| !allows(&status.upgrade));
        }
        unit.mark_by(&abilities);
        unit.check_missiles()?;

        let summoned = unit.weapons.iter().find_map(|weapon| weapon.summon.as_ref());
        let summoned =
            summoned.map(|summon| (&summon.unit, Origin::Summoned { lifetime: summon.lifetime }, Role::default()));
        // What is summoned goes for the closest enemy, but what is merged carries on with its parents' order.
        let inherited = Role { order: role.order, to: role.to, ..Role::default() };
        let merged = unit.merge.as_ref().map(|merge| (&merge.unit, Origin::Merged { time: merge.time }, inherited));
        let offspring = summoned.or(merged).map(|(key, origin, role)| self.enlist(roster, research, key, role, origin));
        let offspring = offspring.transpose()?;
        self.add(Troop { unit, abilities, role, origin, offspring, lifted: None })
    }

    fn add_lifted(&mut self) -> Result<()> {
        for index in 0..self.troops.len() {
            let mut unit = self.troops[index].unit.clone();
            if !unit.flying {
                (unit.flying, unit.planes, unit.weapons, unit.merge) = (true, Some(vec![Plane::Air]), Vec::new(), None);
                let (abilities, role) = (Vec::new(), Role::default());
                let twin =
                    self.add(Troop { unit, abilities, role, origin: Origin::Lifted, offspring: None, lifted: None })?;
                self.troops[index].lifted = Some(twin);
            }
        }
        Ok(())
    }

    fn add(&mut self, troop: Troop) -> Result<usize> {
        let is_same = |known: &Troop| known.unit.name == troop.unit.name && *known == troop;
        if let Some(index) = self.troops.iter().position(is_same) {
            return Ok(index);
        }
        if self.troops.len() == limits::TROOPS_A_SIDE {
            let message = format!("a side has over {} kinds of unit, which is the limit", limits::TROOPS_A_SIDE);
            return Err(
                InputError::new(message).help("each type counts once for each spawner and each draw of upgrades")
            );
        }
        self.troops.push(troop);
        Ok(self.troops.len() - 1)
    }

    /// The troops that take the field.
    pub fn fielded(&self) -> impl Iterator<Item = &Troop> + Clone {
        self.troops.iter().filter(|troop| troop.origin != Origin::Lifted)
    }
}
