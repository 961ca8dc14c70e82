//! The constants that both back ends use.

use super::shared::shared_constants;
use crate::control::{Gauge, Marker, Obstacle, Retarget, Sort, Towns};
use crate::roster::{Category, Level, Pool, Shape, Target};
use crate::{Fixed, STEPS_PER_CELL, TICKS_PER_SECOND, limits};

shared_constants! {
    /// 1, with 12 fraction bits.
    const ONE: u32 = Fixed::ONE.0 as u32;
    /// One step, in cells with 12 fraction bits.
    const STEP_LENGTH: u32 = ONE / STEPS_PER_CELL;
    /// In place of a slot.
    const NOBODY: u32 = 2 * limits::UNITS_A_SIDE as u32;
    /// In place of a weapon's index.
    const NO_WEAPON: u32 = limits::WEAPONS as u32;
    /// The tick of the last hit on a unit that has taken none.
    const LONG_AGO: i32 = -(1 << 20);
    /// The least damage that spills from shields into health.
    const MINIMUM_DAMAGE: u32 = crate::roster::MINIMUM_DAMAGE.0 as u32;
    /// Validators in a profile.
    const MAX_VALIDATORS: u32 = limits::VALIDATORS as u32;
    /// The fraction bits that an outcome's vitality drops, so that a side's total fits.
    const VITALITY_SHIFT: u32 = 5;
    /// The bits of value that each unit of a later wave drops, so that a whole fight's fit.
    const ARRIVAL_SHIFT: u32 = 12;
    /// The gap within which an ally counts toward Crowd.
    const CROWD_GAP: u32 = 2 * STEPS_PER_CELL;
    /// The gap within which a unit hears an ally's call for help.
    const HELP_GAP: u32 = 4 * STEPS_PER_CELL;
    /// Ticks for which a list of neighbours holds.
    const NEIGHBOUR_TICKS: u32 = 4;
    /// Ticks for which a unit remembers which way it went around a blocker.
    const DETOUR_TICKS: i32 = 8;
    /// A walker can squeeze past enemies until its radius is down to one part in this many.
    const SQUEEZE: u32 = 4;
    /// Blockers that a unit turns away from in one tick before it gives up and stands.
    const MAX_TURNS: u32 = 3;

    /// Gauges are the properties that change during a fight. These six are read once for each scan.
    const GAUGE_HEALTH: u32 = 0;
    const GAUGE_SHIELDS: u32 = 1;
    const GAUGE_ENERGY: u32 = 2;
    const GAUGE_VITALITY: u32 = 3;
    const GAUGE_EXPECTED: u32 = 4;
    const GAUGE_CROWD: u32 = 5;
    const STORED_GAUGES: u32 = 6;
    /// Always 1, so that a scale alone can stand for a constant.
    const GAUGE_CONSTANT: u32 = 6;
    /// The gap to the other unit.
    const GAUGE_DISTANCE: u32 = 7;
    /// For picks only: the scale over the vitality.
    const GAUGE_THREAT: u32 = 8;

    /// A dispatch counts the workgroups that still have a fight running, the ticks that workgroups
    /// played, and the workgroups and tick loops that the driver ended.
    const COUNTER_RUNNING: u32 = 0;
    const COUNTER_TICKS: u32 = 1;
    const COUNTER_CUT_SHORT: u32 = 2;
    const COUNTERS: u32 = 3;

    /// Systems that a scenario or a playbook switches on. Any of them implies `SYSTEM_EXTRAS`.
    const SYSTEM_EXTRAS: u32 = 1;
    const SYSTEM_BLASTS: u32 = 2;
    const SYSTEM_ABILITIES: u32 = 4;
    const SYSTEM_STATUSES: u32 = 8;
    const SYSTEM_CLOAK: u32 = 16;
    const SYSTEM_BIRTHS: u32 = 32;
    const SYSTEM_MERGES: u32 = 64;
    const SYSTEM_WALLS: u32 = 128;
    const SYSTEM_KITING: u32 = 256;
    const SYSTEM_FOG: u32 = 512;
    const SYSTEM_MATCH: u32 = 1024;

    /// A unit's flags. They lie above the bits of its statuses, so that one word can publish both.
    const STUNNED: u32 = 1 << limits::STATUSES;
    const LIFTED: u32 = STUNNED << 1;
    const REVEALED: u32 = STUNNED << 2;
    /// Under fog, or cloaked and undetected, at the last scan.
    const HIDDEN: u32 = STUNNED << 3;
    /// It dies at the end of this tick, by its own act.
    const SPENT: u32 = STUNNED << 4;
    /// It is dead, and its burst is still to come.
    const BURSTING: u32 = STUNNED << 5;
    /// It has once failed to reach a partner, and tries no more.
    const GAVE_UP: u32 = STUNNED << 6;

    const NO_ACTION: u32 = u32::MAX;
    const NO_ABILITY: u32 = limits::ABILITIES as u32;
    const NO_STATUS: u32 = limits::STATUSES as u32;
    const NO_CLAIM: u32 = u32::MAX;
    /// In place of a ring that a unit is inside.
    const OUTSIDE: u32 = limits::RINGS as u32;
    /// In place of the tick at which a cast began.
    const NOT_YET: u32 = u32::MAX;
    /// The statuses that one unit can bear, and the spells that it can have on their way.
    const STATUS_PLACES: u32 = 4;
    const SPELL_PLACES: u32 = 2;
    /// The most that a unit's tally of spending holds, so that a side's total fits.
    const MOST_SPENT: u32 = 1 << 29;
    const LONGEST_STEP: u32 = STEPS_PER_CELL;
    const DIRECTION_LENGTH: i32 = crate::math::DIRECTION_LENGTH;
    const CELL: u32 = STEPS_PER_CELL;
    /// How far past its range a target may move without ending a cast.
    const CAST_SLOP: u32 = CELL;
    /// The distance from its goal at which a unit has arrived.
    const GOAL_REACH: u32 = 2 * CELL;
    /// The gap within which a unit that might stim counts healers, other stimmers and enemies.
    const STIM_GAP: u32 = 10 * CELL;
    /// The gap at which two units merge.
    const MERGE_GAP: u32 = CELL / 2;
    /// Ticks without progress after which a pair gathers, and ticks in all after which it gives up.
    const MERGE_PATIENCE: u32 = 24;
    const MERGE_DEADLINE: u32 = 480;

    /// Whom a blast falls on: its target alone, enemies that it leaps to, nobody, or those in an area.
    const SHAPE_SINGLE: u32 = 0;
    const SHAPE_CHAIN: u32 = 1;
    const SHAPE_SUMMON: u32 = 2;
    const SHAPE_CIRCLE: u32 = 3;
    const SHAPE_CROSS: u32 = SHAPE_CIRCLE + Shape::Cross as u32;
    const SHAPE_CONE: u32 = SHAPE_CIRCLE + Shape::Cone as u32;
    const TARGET_ENEMY: u32 = Target::Enemy as u32;
    const TARGET_CASTER: u32 = Target::Caster as u32;

    /// A cell's word has this bit, its region below it, and its place among the open cells from bit 16.
    const CELL_WALL: u32 = 1 << 15;
    /// The codes of a route that goes straight for its goal, and of none: the goal is cut off, or outside the window.
    const ROUTE_STRAIGHT: u32 = 4;
    const NO_ROUTE: u32 = 15;
    const BLOCK: u32 = crate::scenario::BLOCK;
    const WINDOW: u32 = crate::scenario::WINDOW;
    /// A region's record: its block, where its district's routes start, and the routes of its window.
    const REGION_WORDS: u32 = 2 + WINDOW * WINDOW / 8;

    /// A side has never seen a unit, has seen it and knows that it is gone, or takes it to exist.
    const UNSEEN: u32 = 0;
    const SEEN: u32 = 1;
    const KNOWN: u32 = 2;
    const SECOND: u32 = TICKS_PER_SECOND;
    /// The side of a cell of the heatmap, in cells of the map.
    const HEAT_CELL: u32 = 8;
    /// A heat of 1.
    const HEAT_UNIT: u32 = 256;
    /// In place of a cell of the heatmap. All are below it.
    const NO_CELL: u32 = (*limits::MAP_SIDE.end() / HEAT_CELL).pow(2);
    /// A heatmap's word has this bit, and below it a second more than the tick at which the cell was last in sight.
    const CLAIMED: u32 = 1 << 16;
    /// More heat than any travel costs.
    const DEAREST_TRAVEL: u32 = 1 << 27;
    const SPOT_START: u32 = 0;
    const SPOT_EXPANSION: u32 = 1;
    const SPOT_OTHER: u32 = 2;
    const SPOT_WALL: u32 = 3;
    /// What a side knows of a town.
    const TOWN_UNVISITED: u32 = 0;
    const TOWN_OWN: u32 = 1;
    const TOWN_EMPTY: u32 = 2;
    const TOWN_OCCUPIED: u32 = 3;
    /// Stands for all ground outside towns, and has a bit in sets of them.
    const NO_TOWN: u32 = limits::TOWNS as u32;
    const ALL_TOWNS: u32 = (1 << NO_TOWN) - 1;
    /// How far a town's surroundings reach.
    const TOWN_RADIUS: u32 = 14 * CELL;
    const TOWNS_HAZARDOUS: u32 = Towns::Hazardous as u32;
    const CATEGORIES: u32 = Category::Stealth as u32 + 1;
    const GROUND_TO_AIR: u32 = Category::GroundToAir as u32;
    const DETECTION: u32 = Category::Detection as u32;
    const LEVEL_HIGH: u32 = Level::High as u32;
    /// The sum of omens' crowds that makes a threat High.
    const FULL_CROWD: u32 = 256;
    /// A side has the tech for a counter, and has one that moves.
    const COVER_TECH: u32 = 1;
    const COVER_UNITS: u32 = 2;
    const NO_POOL: u32 = Pool::Air as u32 + 1;
    /// Under fog a unit defends its post, or goes for remembered buildings; 0 stands for neither.
    const DUTY_GUARD: u32 = 1;
    const DUTY_HUNT: u32 = 2;
    /// How near to its post an enemy must come for a guard to set out.
    const GUARD_RADIUS: u32 = 18 * CELL;

    /// In a match a fighter gathers, defends and attacks; and a builder that walks does nothing but build.
    const DUTY_ARMY: u32 = 3;
    const DUTY_BUILD: u32 = 4;
    /// 1 of a resource, or of anything else that a mood reads.
    const RESOURCE_UNIT: u32 = 64;
    const MAX_THRESHOLDS: u32 = limits::THRESHOLDS as u32;
    const MAX_MOOD_CONDITIONS: u32 = limits::MOOD_CONDITIONS as u32;
    /// Readings come in pairs by resource up to the army's value. The threat levels follow the time.
    const READ_PERCENTS: u32 = Gauge::MassPercent as u32;
    const READ_INCOMES: u32 = Gauge::MassIncome as u32;
    const READ_ARMY: u32 = Gauge::ArmyValue as u32;
    const READ_TIME: u32 = Gauge::Time as u32;
    /// A slot's next unit is not being built, is, or comes at the end of this tick.
    const UNORDERED: u32 = 0;
    const ORDERED: u32 = 1;
    const DELIVERED: u32 = 2;
    const LACKS_TECH: u32 = Obstacle::Tech as u32;
    const AT_LIMIT: u32 = Obstacle::Limit as u32;
    const AT_UNIT_LIMIT: u32 = Obstacle::UnitLimit as u32;
    const LACKS_MOODS: u32 = Obstacle::Moods as u32;
    const LACKS_SPECIAL: u32 = Obstacle::Special as u32;
    const LACKS_RESOURCES: u32 = Obstacle::Resources as u32;
    const NO_OBSTACLE: u32 = LACKS_RESOURCES + 1;
    /// A side plans to use its income, and its store over this many seconds.
    const STORE_SECONDS: u32 = 10;
    /// In place of the resource whose spots a structure goes on.
    const IN_BLOCKS: u32 = 2;
    /// The gap that a structure in a block leaves to others and to walls.
    const LANE: u32 = CELL;
    /// How far from a structure's edge its builder can work.
    const BUILD_REACH: u32 = 4 * CELL;
    /// Idle builders move on once in this many reviews.
    const IDLE_REVIEWS: u32 = 16;
    const MARKER_DEFENSE: u32 = Marker::Defense as u32;
    /// How far from their marker, on each axis, fighters gather.
    const POST_SPREAD: u32 = 4 * CELL;

    const SORT_DISTANCE: u32 = Sort::Distance as u32;
    const SORT_HUNTER: u32 = Sort::Hunter as u32;
    const SORT_MAJORITY: u32 = Sort::Majority as u32;
    const RETARGET_ALWAYS: u32 = Retarget::Always as u32;
    const RETARGET_DEAD: u32 = Retarget::Dead as u32;
}
