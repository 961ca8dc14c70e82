//! The state of a fight, and what goes in and comes out.

use super::shared::shared_structs;
use super::{SPELL_PLACES, STATUS_PLACES};
use crate::limits;

shared_structs! {
    /// How a slot's units are born. An unused slot has no health.
    pub(crate) struct Spawn {
        x: i32,
        y: i32,
        kind: u32,
        health: u32,
        shields: u32,
        energy: u32,
        /// The key of its random numbers.
        stream: u32,
        /// Whether it holds a unit at the start.
        is_present: u32,
        /// Slots within its side, or `NOBODY`: the one that summons or merges into it, the one that is
        /// filled in preference to it or morphs into it, and the one that it merges into.
        parent: u32,
        elder: u32,
        heir: u32,
        /// The ticks at whose end it comes by its schedule, and morphs; 0 for neither.
        arrives_at: u32,
        leaves_at: u32,
        town: u32,
        /// Its place in its pool, and its part of the value of all its side's possible scouts.
        scout_rank: u32,
        scout_share: u32,
        /// Only in the first slot: the playbook of theirs that the setup is played against, where they take turns.
        opponent: u32,
    }

    /// A unit's state, but for its missiles and its extras.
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
        /// Whether it took the quarry in retaliation.
        is_provoked: u32,
        /// The slot that last hit it since its side's last scan.
        attacker: u32,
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

    /// A spell that has been cast, and is still to land or to pulse.
    pub(crate) struct Spell {
        /// 0 for an empty place.
        pulses_left: u32,
        due: u32,
        action: u32,
        victim: u32,
        x: i32,
        y: i32,
    }

    /// The state that a unit has only when `SYSTEM_EXTRAS` is on.
    pub(crate) struct Extras {
        /// Its step, and the factor on its cooldown, under its statuses.
        step: u32,
        pace: u32,
        /// Its flags, and a bit for each status that it bears.
        flags: u32,
        /// Each holds when it ends, which it is, and the phase of its pulses; 0 for an empty place.
        statuses: [u32; STATUS_PLACES as usize],
        /// 0 for never.
        expires_at: u32,
        /// The ability that it casts on itself in this tick.
        urge: u32,
        /// The ability that it has picked a target for.
        casting: u32,
        cast_target: u32,
        picked_at: u32,
        cast_start: u32,
        /// When each ability is next ready.
        cooldowns: [u32; limits::ABILITIES],
        spells: [Spell; SPELL_PLACES as usize],
        /// The slot that it is to merge with.
        partner: u32,
        paired_at: u32,
        /// The least squared distance that the two have reached, and when.
        closest: u32,
        closer_at: u32,
        /// Whether it has had to follow a route toward the target that it picked.
        is_rounding: u32,
        /// The slot that it kites.
        threat: u32,
        /// The units that this slot has taken from later waves.
        arrivals: u32,
        health_spent: u32,
        healer_energy_spent: u32,
    }

    /// An action as it lands. A unit makes at most one in a tick.
    pub(crate) struct Blast {
        action: u32,
        victim: u32,
        x: i32,
        y: i32,
        /// The direction that turns its shape. For a chain, `aim_x` holds the slots that it leaps to.
        aim_x: i32,
        aim_y: i32,
        /// Whether it is called off if the hit that it comes with is refunded.
        is_refundable: u32,
    }

    /// How a fight ended. Arrays hold our side, then theirs.
    pub struct Outcome {
        /// Its length. This is 0 until it has ended.
        ticks: u32,
        /// The survivors' value, in units that only `Setup::margin` gives a meaning.
        value: [u32; 2],
        /// The survivors' health plus shields, in 1/128.
        vitality: [u32; 2],
        /// Likewise, of the bases alone.
        bases: [u32; 2],
        /// The value of the units that came in later waves, less `ARRIVAL_SHIFT` bits of each.
        arrived: [u32; 2],
        /// A bit for each side that still stands.
        standing: u32,
        /// The health that our side paid for abilities, in 1/128.
        health_spent: u32,
        /// The energy that it spent on healing, in 1/128.
        healer_energy_spent: u32,
        /// Under fog: how well it knew the enemy's towns, and from bit 16 the threat levels, as fractions.
        knowledge: [u32; 2],
        /// Under fog: the ticks for which an enemy base stood unknown, and from bit 16 the fraction of its scouts lost.
        search: [u32; 2],
        /// A hash of every unit's end state.
        digest: u32,
    }

    /// What one GPU dispatch is to do.
    pub(crate) struct Dispatch {
        unit_limit: u32,
        first_mass: u32,
        first_energy: u32,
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
        our_kinds: u32,
        rest: u32,
        ours_reinforced_until: u32,
        theirs_reinforced_until: u32,
        review_period: u32,
        heat_columns: u32,
        starts: u32,
        mainland: u32,
        /// Whether to save the units of fights that have ended, for `verify` to read.
        saves_ended: u32,
    }
}
