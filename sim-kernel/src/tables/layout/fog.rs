//! The tables and the state of a fight under fog.

use super::CATEGORIES;
use super::shared::shared_structs;

shared_structs! {
    /// One cell of a side's heatmap.
    pub(crate) struct Spot {
        /// The point that must be in sight for the cell to be.
        x: i32,
        y: i32,
        ground: u32,
        /// The town whose surroundings it is in, or `NO_TOWN`.
        town: u32,
    }

    /// One kind in one category of threat.
    pub(crate) struct Omen {
        /// By the enemy's memory of the unit: a byte with a bit for its level, for an enemy that has
        /// counters, one that has only their tech, and one that has neither.
        signs: [u32; 3],
        /// What it adds to the known value, and toward `FULL_CROWD`.
        worth: u32,
        crowd: u32,
        /// What it adds to its own side's counters, and to that side's `COVER_` bits.
        counter_worth: u32,
        cover: u32,
    }

    /// How one playbook scouts. Heat counts `HEAT_UNIT`s. Pairs are for ground scouts, then air scouts.
    pub(crate) struct Doctrine {
        /// Heat a second: by a spot's ground, then by what is known of its town.
        weights: [[u32; 4]; 4],
        travel_cost: u32,
        /// By a kind's `pool`.
        pool_sizes: [u32; 3],
        pool_ticks: [u32; 3],
        high_ratio: u32,
        hazard_losses: [u32; 2],
        cloak_fails_at: u32,
        sacrifice_heat: u32,
        /// The level from which a category bars some towns: by category, then by `Towns`.
        bars: [[u32; 4]; 4],
    }

    /// What the enemy remembers of a slot's unit.
    pub(crate) struct Dossier {
        /// `UNSEEN`, `SEEN` or `KNOWN`.
        memory: u32,
        known_since: u32,
        /// Its last sighting.
        seen_at: u32,
        x: i32,
        y: i32,
    }

    /// What its side has told a unit to do.
    pub(crate) struct Duty {
        is_scout: u32,
        /// The heatmap's cell that it has claimed, or `NO_CELL`.
        claim: u32,
        /// Zero for nowhere.
        goal_x: i32,
        goal_y: i32,
        /// The shares of the scouts that have died in this slot.
        lost: u32,
        /// In a match: whether it has left in a wave, and whether the enemy sees it near its structures.
        is_attacking: u32,
        is_intruding: u32,
    }

    /// What one side has concluded. Sets have a bit for each town, and pairs are for ground scouts, then air scouts.
    pub(crate) struct Intel {
        levels: [u32; CATEGORIES as usize],
        own: u32,
        visited: u32,
        occupied: u32,
        hazardous: [u32; 2],
        barred: [u32; 2],
        /// No decision reads the rest. It sums up, over all reviews, how the above compares with the truth.
        towns_right: u32,
        towns_in_question: u32,
        levels_right: u32,
        levels_in_question: u32,
        search_ticks: u32,
        is_searching: u32,
    }
}
