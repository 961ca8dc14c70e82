//! The rows of a scenario's tables.

use super::shared::shared_structs;
use crate::limits;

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
        /// What each hit does besides, or `NO_ACTION`.
        action: u32,
        is_suicide: u32,
        /// From the attack's start.
        hit_ticks: [u32; limits::HITS],
    }

    /// Units of one side that are alike in every way but their start.
    pub(crate) struct Kind {
        radius: u32,
        /// Steps a tick.
        step: u32,
        flying: u32,
        /// Whether it collides with others that are.
        solid: u32,
        /// Whether it walks toward the enemy when it has no target.
        advances: u32,
        /// This circle touches every unit that it could come up against within `NEIGHBOUR_TICKS`.
        neighbour_radius: u32,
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
        first_ability_rule: u32,
        /// Its column while it is held in the air.
        lifted_column: u32,
        has_goal: u32,
        goal_x: i32,
        goal_y: i32,
        /// Its full value, in the roster's whole units.
        worth: u32,
        is_armed: u32,
        is_base: u32,
        /// Whether its side stands while it lives.
        is_vital: u32,
        is_cloaked: u32,
        is_frenzied: u32,
        is_healer: u32,
        detection: u32,
        /// 0 unless it is summoned.
        lifetime: u32,
        birth_status: u32,
        wave_period: u32,
        /// The tick of its last wave; 0 if it comes only once.
        last_wave: u32,
        /// Its abilities are consecutive actions.
        first_ability: u32,
        abilities: u32,
        burst_action: u32,
        merge_action: u32,
        /// Two can merge if this is the same for both: the place in the roster of what they become.
        merge_group: u32,
        stim_action: u32,
        /// The healers' energy that one stim will take to mend.
        stim_price: u32,
        /// The rest, but for its weapons, counts only under fog.
        sight: u32,
        is_structure: u32,
        /// For a structure: a bit for each plane that it can hit.
        defends: u32,
        /// The scouts that it can be one of, or `NO_POOL`; and what it does when it is not one.
        pool: u32,
        duty: u32,
        /// Whether its side has any scouts, and so a use for a heatmap.
        keeps_heatmap: u32,
        /// In a match: its line, a bit for each line that it can build, and how fast it does.
        line: u32,
        builds: u32,
        build_rate: u32,
        weapons: [Timing; limits::WEAPONS],
    }

    /// One weapon against one kind.
    pub(crate) struct Shot {
        /// Range plus both radii.
        reach: u32,
        /// Past this, an attack that has begun is cancelled. It is 0 if the weapon cannot hit the kind.
        leash_bound: u32,
        /// The least squared distance that its minimum range allows.
        near_bound: u32,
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
        /// Whether the enemy can hit back, but from less far.
        outranges: u32,
        shots: [Shot; limits::WEAPONS],
    }

    /// An ability, or what a weapon's hit does besides its damage. When it lands, it makes a `Blast`.
    pub(crate) struct Action {
        shape: u32,
        is_around_caster: u32,
        /// Whether its area is meant for allies, and whether it reaches the other side too.
        is_friendly: u32,
        friendly_fire: u32,
        /// A weapon's own target takes the hit instead, and only the status from the blast.
        is_weapon: u32,
        /// Rings, or leaps of a chain.
        ring_count: u32,
        rings: [u32; limits::RINGS],
        span_start: i32,
        span_end: i32,
        /// Of half a cone's opening.
        sine: i32,
        cosine: i32,
        /// How far its area reaches from the centre, how far a chain leaps, or the radius of what it summons.
        extent: u32,
        /// Its row of effects, one for each kind.
        first_effect: u32,
        heal: u32,
        drain_shields: u32,
        drain_energy: u32,
        damage_per_energy: u32,

        /// The rest is for abilities.
        target_rule: u32,
        /// Abilities with the same number are never aimed at one unit together.
        claim: u32,
        /// A unit that bears this status is no target.
        status_bit: u32,
        energy_cost: u32,
        health_cost: u32,
        /// Energy for each tick of a channel.
        upkeep: u32,
        is_healing: u32,
        cooldown: u32,
        /// Edge to edge.
        range: u32,
        min_range: u32,
        cast_ticks: u32,
        channel_ticks: u32,
        is_interruptible: u32,
        missile_step: u32,
        pulses: u32,
        period: u32,
    }

    /// One action on one kind.
    pub(crate) struct Effect {
        /// Whether its area or chain can fall on the kind.
        is_reached: u32,
        status: u32,
        armor: u32,
        shield_damage: [u32; limits::RINGS],
        health_damage: [u32; limits::RINGS],
    }

    /// One status.
    #[derive(Hash)]
    pub(crate) struct StatusRule {
        duration: u32,
        period: u32,
        damage: u32,
        heal: u32,
        /// The factors on a unit's step and on its cooldown, with 12 fraction bits.
        speed: u32,
        pace: u32,
        flags: u32,
        ends_on_attack: u32,
    }
}
