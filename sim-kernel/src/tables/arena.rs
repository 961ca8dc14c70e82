//! A scenario's tables: all that does not depend on the playbooks or the seed.

use std::ops::Range;

use super::actions::Actions;
use super::atlas::Atlas;
use super::estate::{Estate, add_trade};
use super::kinds::{Extremes, kind, matchup};
use super::layout::*;
use super::omens::omens;
use super::routes::Routes;
use crate::math::Vector;
use crate::scenario::{Muster, Scenario, Side, Troop};
use crate::{Fixed, limits};

/// A scenario, compiled for the simulator.
///
/// Each unit has a *slot*: ours first, in file order, then theirs. A side has as many slots as it
/// can have units. Each troop is a *kind*, and a slot keeps its kind for a whole fight.
#[derive(Clone, Debug)]
pub struct Arena {
    scenario: Scenario,
    musters: [Muster; 2],
    capacity: [usize; 2],
    /// By side: the slots that each group may fill.
    pub(crate) rooms: [Vec<usize>; 2],
    /// A `SYSTEM_` bit for each system that it needs.
    pub(crate) systems: u32,
    /// Our kinds, then theirs.
    pub(crate) kinds: Vec<Kind>,
    pub(crate) matchups: Vec<Matchup>,
    pub(crate) actions: Vec<Action>,
    pub(crate) effects: Vec<Effect>,
    pub(crate) statuses: Vec<StatusRule>,
    pub(crate) routes: Option<Routes>,
    pub(crate) atlas: Atlas,
    pub(crate) estate: Estate,
    /// By kind, then by category. It is empty in a battle.
    pub(crate) omens: Vec<Omen>,
    /// The most missiles that any one unit has in flight.
    pub(crate) missiles: u32,
    /// The ticks for which a dead unit's slot stays empty, so that nothing aimed at it finds a newcomer.
    pub(crate) rest: u32,
    /// By side: the tick until which it stands even without units, because a wave is to come.
    pub(crate) reinforced_until: [u32; 2],
}

impl Arena {
    /// Compiles a scenario.
    pub fn new(scenario: Scenario) -> Self {
        let (musters, atlas) = (scenario.musters(), Atlas::of(&scenario));
        let mut actions = Actions::new(&musters);
        let statuses: Vec<_> = actions.statuses.iter().copied().collect();
        let extremes = Extremes::of(&musters, &statuses, scenario.time_limit.ticks());
        let (mut kinds, mut matchups) = (Vec::new(), Vec::new());
        let reinforced_until = Side::BOTH.map(|side| {
            let (muster, enemies) = (&musters[side as usize], &musters[side.enemy() as usize].troops);
            let first = kinds.len();
            kinds.extend(kinds_of(&scenario, side, muster, &extremes, &mut actions));
            for (kind, troop) in kinds[first..].iter_mut().zip(&muster.troops) {
                kind.first_matchup = matchups.len() as u32;
                matchups.extend(enemies.iter().map(|enemy| matchup(troop, &enemy.unit)));
            }
            kinds[first..].iter().map(|kind| kind.last_wave * kind.is_vital).fold(0, u32::max)
        });
        let Actions { actions, effects, .. } = actions;
        let missiles =
            musters.iter().flat_map(Muster::fielded).map(|troop| troop.unit.missiles_in_flight()).fold(0, usize::max);
        let fastest_pace = statuses.iter().map(|status| status.pace).fold(ONE, u32::min);
        let mut arena = Self {
            capacity: Side::BOTH.map(|side| scenario.capacity(side)),
            rooms: Side::BOTH.map(|side| scenario.rooms(side)),
            routes: scenario.terrain.as_ref().and_then(Routes::of),
            estate: Estate::of(&scenario, &atlas),
            atlas,
            omens: musters
                .iter()
                .filter(|_| scenario.has_fog())
                .flat_map(|muster| omens(&scenario.roster, muster))
                .collect(),
            missiles: (missiles as u32 * ONE).div_ceil(fastest_pace).min(limits::MISSILES as u32),
            rest: 2 + extremes.flight + missiles as u32,
            systems: 0,
            scenario,
            musters,
            kinds,
            matchups,
            actions,
            effects,
            statuses,
            reinforced_until,
        };
        arena.systems = arena.needed_systems();
        arena
    }

    fn needed_systems(&self) -> u32 {
        let any_kind = |has: fn(&Kind) -> bool| self.kinds.iter().any(has);
        let troops = || self.musters.iter().flat_map(|muster| &muster.troops);
        let has_odd_weapon = troops()
            .flat_map(|troop| &troop.unit.weapons)
            .any(|weapon| weapon.suicide || weapon.min_range > Fixed::ZERO);
        let has_schedule =
            self.scenario.ours.iter().chain(&self.scenario.theirs).any(|group| group.schedule.after.is_some());
        let has_offspring = troops().any(|troop| troop.offspring.is_some());
        let needs = [
            (SYSTEM_BLASTS, !self.actions.is_empty()),
            (SYSTEM_ABILITIES, any_kind(|kind| kind.abilities > 0)),
            (SYSTEM_STATUSES, !self.statuses.is_empty()),
            (SYSTEM_CLOAK, any_kind(|kind| kind.is_cloaked == 1)),
            (
                SYSTEM_BIRTHS,
                any_kind(|kind| kind.last_wave > 0) || has_offspring || has_schedule || self.scenario.terms.is_some(),
            ),
            (SYSTEM_MATCH, self.scenario.terms.is_some()),
            (SYSTEM_FOG, self.scenario.has_fog()),
            (SYSTEM_MERGES, any_kind(|kind| kind.merge_action != NO_ACTION)),
            (SYSTEM_WALLS, self.routes.is_some()),
            (SYSTEM_EXTRAS, has_odd_weapon || any_kind(|kind| kind.has_goal | kind.is_base == 1)),
        ];
        needs
            .into_iter()
            .filter(|&(_, is_needed)| is_needed)
            .fold(0, |systems, (system, _)| systems | system | SYSTEM_EXTRAS)
    }

    /// The scenario that it was compiled from.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The slots of both sides.
    pub fn slots(&self) -> usize {
        self.capacity[0] + self.capacity[1]
    }

    /// The bytes of table that a playbook takes if each of its profiles has this many validators, for callers that batch them.
    pub fn playbook_bytes(&self, validators: usize) -> usize {
        let prospect = size_of::<Prospect>() + validators * size_of::<Comparison>();
        (self.matchups.len() + self.effects.len()) * prospect + self.scenario.terms.map_or(0, |_| size_of::<Plan>())
    }

    pub(crate) fn slots_of(&self, side: Side) -> Range<usize> {
        match side {
            Side::Ours => 0..self.capacity[0],
            Side::Theirs => self.capacity[0]..self.slots(),
        }
    }

    /// One side's troops.
    pub fn muster(&self, side: Side) -> &Muster {
        &self.musters[side as usize]
    }

    pub(crate) fn first_kind(&self, side: Side) -> u32 {
        side as u32 * self.musters[0].troops.len() as u32
    }

    pub(crate) fn troop(&self, kind: u32) -> &Troop {
        let [ours, theirs] = self.musters.each_ref().map(|muster| &muster.troops);
        ours.get(kind as usize).unwrap_or_else(|| &theirs[kind as usize - ours.len()])
    }

    /// The rules for weapons in one of this side's playbooks. Those for abilities follow them.
    pub(crate) fn rules(&self, side: Side) -> usize {
        weapon_rules(self.muster(side))
    }

    pub(crate) fn tick_limit(&self) -> u32 {
        self.scenario.time_limit.ticks()
    }

    /// The ticks between a side's reviews of what it knows: the fewest whole scans that take a second.
    pub(crate) fn review_period(&self) -> u32 {
        SECOND.next_multiple_of(self.scenario.scan_period)
    }

    pub(crate) fn map_size(&self) -> Vector {
        Vector::of_size(self.scenario.size)
    }

    /// The nearest point on the map. The border is left out so that coordinates fit 16 bits.
    pub(crate) fn inside(&self, point: Vector) -> Vector {
        point.inside(self.map_size())
    }
}

/// One side's kinds, all but their places among the matchups.
fn kinds_of<'a>(
    scenario: &Scenario,
    side: Side,
    muster: &'a Muster,
    extremes: &Extremes,
    actions: &mut Actions<'a>,
) -> Vec<Kind> {
    let (is_match, has_bases) = (scenario.terms.is_some(), muster.troops.iter().any(|troop| troop.role.base));
    let (mut kinds, mut first_rule, mut first_ability_rule) = (Vec::new(), 0, weapon_rules(muster) as u32);
    for (troop, column) in muster.troops.iter().zip(0..) {
        let merged = troop.unit.merge.as_ref().and_then(|merge| scenario.roster.units.get_index_of(&merge.unit));
        let mut kind = Kind {
            column,
            lifted_column: troop.lifted.map_or(column, |twin| twin as u32),
            first_rule,
            first_ability_rule,
            is_vital: if is_match { troop.unit.is_structure() } else { troop.role.base || !has_bases }.into(),
            merge_group: merged.unwrap_or(0) as u32,
            ..kind(troop, extremes, scenario.mission)
        };
        if is_match {
            add_trade(&mut kind, troop, scenario, side);
        }
        actions.add(troop, &muster.troops, &mut kind);
        first_rule += troop.unit.profile_slots() as u32;
        first_ability_rule += kind.abilities;
        kinds.push(kind);
    }
    let has_scouts = kinds.iter().any(|kind| kind.pool != NO_POOL);
    kinds.iter_mut().for_each(|kind| kind.keeps_heatmap = (has_scouts || is_match).into());
    kinds
}

fn weapon_rules(muster: &Muster) -> usize {
    muster.fielded().map(|troop| troop.unit.profile_slots()).sum()
}
