//! The layouts and constants that the CPU reference shares with the shaders.
//!
//! Lengths are in steps of 1/256 cell, and times in ticks. Pools, damage and cooldowns have 12
//! fraction bits. A *bound* is a squared distance between centres that is just too far, so 0 admits nothing.

use super::shared::{shared_constants, shared_structs};
use crate::control::{Retarget, Sort};
use crate::{Fixed, STEPS_PER_CELL, limits};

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
    /// The gap within which an ally counts toward Crowd.
    const CROWD_GAP: u32 = 2 * STEPS_PER_CELL;
    /// Ticks for which a list of neighbours holds.
    const NEIGHBOUR_TICKS: u32 = 4;
    /// Ticks for which a unit remembers which way it went around a blocker.
    const DETOUR_TICKS: i32 = 8;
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
    /// played, and the threads whose tick loop the driver ended.
    const COUNTER_RUNNING: u32 = 0;
    const COUNTER_TICKS: u32 = 1;
    const COUNTER_CUT_SHORT: u32 = 2;
    const COUNTERS: u32 = 3;

    const SORT_DISTANCE: u32 = Sort::Distance as u32;
    const SORT_HUNTER: u32 = Sort::Hunter as u32;
    const SORT_MAJORITY: u32 = Sort::Majority as u32;
    const RETARGET_ALWAYS: u32 = Retarget::Always as u32;
    const RETARGET_DEAD: u32 = Retarget::Dead as u32;
}

shared_structs! {
    /// The timing of one weapon.
    pub(crate) struct Timing {
        /// With the least random delay.
        cooldown: u32,
        /// The most that chance adds to `cooldown`.
        delay_span: u32,
        /// Steps a tick; 0 for an instant weapon.
        missile_step: u32,
        hits: u32,
        /// From the attack's start.
        hit_ticks: [u32; limits::HITS],
    }

    /// Units of one side that have the same type, spawner and order.
    pub(crate) struct Kind {
        radius: u32,
        /// Steps a tick.
        step: u32,
        flying: u32,
        /// Whether it walks toward the enemy when it has no target.
        advances: u32,
        /// Holds every unit that it could touch within `NEIGHBOUR_TICKS`.
        neighbour_bound: u32,
        max_health: u32,
        max_shields: u32,
        max_energy: u32,
        health_regen: u32,
        health_regen_delay: u32,
        shield_regen: u32,
        shield_regen_delay: u32,
        energy_regen: u32,
        /// Its value is the high word of `(vitality << value_shift) * value_rate`.
        value_shift: u32,
        value_rate: u32,
        /// Its place among its side's kinds, and so within each of the enemy's rows.
        column: u32,
        /// Its row of matchups.
        first_matchup: u32,
        /// Its first weapon's place among its side's rules.
        first_rule: u32,
        weapons: [Timing; limits::WEAPONS],
    }

    /// One weapon against one kind.
    pub(crate) struct Shot {
        /// Range plus both radii.
        reach: u32,
        /// Past this, an attack that has begun is cancelled.
        leash_bound: u32,
        shield_damage: u32,
        health_damage: u32,
        /// Taken off what spills from shields into health.
        armor: u32,
    }

    /// One kind against one enemy kind.
    pub(crate) struct Matchup {
        /// The first weapon that can hit it, or `NO_WEAPON`.
        weapon: u32,
        /// Where a unit stops when it walks toward it without having picked it.
        reach: u32,
        acquire_bound: u32,
        shots: [Shot; limits::WEAPONS],
    }

    /// One side's playbook.
    pub(crate) struct Player {
        scan_period: u32,
        /// A bit for each stored gauge that its rules read of candidates.
        gauges: u32,
        /// Likewise, of its own units.
        caster_gauges: u32,
        first_rule: u32,
    }

    /// One profile, as one kind uses it.
    pub(crate) struct Rule {
        sort: u32,
        retarget: u32,
        pick_gauge: u32,
        /// All ones to prefer the lowest value.
        pick_flip: u32,
        /// Whether the next rule is the second weapon's own profile.
        has_second: u32,
        /// The largest scan radius or range of any of the kind's weapons.
        widest_radius: u32,
        /// Its row of prospects.
        first_prospect: u32,
    }

    /// One rule against one enemy kind.
    pub(crate) struct Prospect {
        weapon: u32,
        scan_bound: u32,
        /// A bit for each validator that every unit of this kind passes.
        passed: u32,
        pick_scale: u32,
        first_interval: u32,
        end_interval: u32,
        first_comparison: u32,
        end_comparison: u32,
    }

    /// A validator that reads only the candidate. It passes if `gauge - low <= span`, wrapping.
    pub(crate) struct Interval {
        bit: u32,
        gauge: u32,
        low: u32,
        span: u32,
    }

    /// A validator that reads the caster too. It compares the two sides' 64-bit products.
    pub(crate) struct Comparison {
        bit: u32,
        /// An `Operator`'s bits.
        accepts: u32,
        gauge: u32,
        scale: u32,
        caster_gauge: u32,
        caster_scale: u32,
    }

    /// A unit at the start of a fight. An unused slot has no health.
    pub(crate) struct Spawn {
        x: i32,
        y: i32,
        kind: u32,
        health: u32,
        shields: u32,
        energy: u32,
        /// The key of its random numbers.
        stream: u32,
    }

    /// All of a unit's state but its missiles.
    pub(crate) struct Unit {
        x: i32,
        y: i32,
        kind: u32,
        health: u32,
        shields: u32,
        energy: u32,
        stream: u32,
        hurt_at: i32,
        /// The slot that it walks toward and shoots at.
        quarry: u32,
        quarry_weapon: u32,
        /// The distance at which it stops walking.
        quarry_reach: u32,
        /// Whether a scan picked the quarry; otherwise the unit is only advancing on it.
        is_locked: u32,
        /// The slot that the attack in progress is aimed at.
        victim: u32,
        weapon: u32,
        hits_made: u32,
        attack_start: u32,
        /// When it may next start an attack, with 12 fraction bits.
        ready_at: u32,
        missiles_in_flight: u32,
        /// Whether it moved in the last tick. Those that did not are blockers.
        is_walking: u32,
        /// Ticks left of a detour: positive to the left, negative to the right.
        detour: i32,
        heading_x: i32,
        heading_y: i32,
    }

    /// How a fight ended. Arrays hold our side, then theirs.
    pub struct Outcome {
        /// Its length. This is 0 until it has ended.
        ticks: u32,
        /// The survivors' value, in units that only `Setup::margin` gives a meaning.
        value: [u32; 2],
        /// The survivors' health plus shields, in 1/128.
        vitality: [u32; 2],
        /// A hash of every unit's end state.
        digest: u32,
    }

    /// What one GPU dispatch is to do.
    pub(crate) struct Dispatch {
        first_fight: u32,
        fights: u32,
        setups: u32,
        our_players: u32,
        their_players: u32,
        first_tick: u32,
        end_tick: u32,
        tick_limit: u32,
        scan_period: u32,
        /// A bit for each gauge that any player reads.
        gauges: u32,
        map_width: i32,
        map_height: i32,
        /// Whether to save the units of fights that have ended, for `verify` to read.
        saves_ended: u32,
    }
}
