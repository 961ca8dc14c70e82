//! The rows of the playbooks' tables.

use super::Doctrine;
use super::shared::shared_structs;

shared_structs! {
    /// One side's playbook.
    pub(crate) struct Player {
        scan_period: u32,
        /// A bit for each stored gauge that its rules read of candidates.
        gauges: u32,
        /// Likewise, of its own units.
        caster_gauges: u32,
        first_rule: u32,
        /// Its skills. The floors are fractions with 12 bits.
        stim_floor: u32,
        stim_dry_floor: u32,
        stim_enemy_worth: u32,
        merge_below_energy: u32,
        merge_keep: u32,
        kiting_gap: u32,
        /// In a match: the place of its build table.
        plan: u32,
        doctrine: Doctrine,
    }

    /// One profile, as one kind uses it.
    pub(crate) struct Rule {
        sort: u32,
        retarget: u32,
        retaliates: u32,
        pick_gauge: u32,
        /// All ones to prefer the lowest value.
        pick_flip: u32,
        /// Whether the next rule is the second weapon's own profile.
        has_second: u32,
        /// The largest scan radius or range of the kind's weapons and its abilities on enemies.
        widest_radius: u32,
        /// An ability's target must pass all of these, which follow the bits of the profile's validators.
        required: u32,
        /// Its row of prospects.
        first_prospect: u32,
    }

    /// One rule against one kind of candidate.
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
}
