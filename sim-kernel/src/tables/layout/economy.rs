//! The tables and the state of a match. Resources count `RESOURCE_UNIT`s, and pairs are by resource.

use super::shared::shared_structs;
use crate::limits;

shared_structs! {
    /// One type of one side: the slots that its units take, and their part in the economy.
    pub(crate) struct Line {
        first_slot: u32,
        end_slot: u32,
        /// A bit for each line of which any must stand; 0 if it needs none.
        tech: u32,
        build_ticks: u32,
        cost: [u32; 2],
        /// A second.
        income: [u32; 2],
        storage: [u32; 2],
        radius: u32,
        is_structure: u32,
    }

    /// A marker, a resource spot, or a plot: a point in a block where a structure's centre may go.
    pub(crate) struct Site {
        x: i32,
        y: i32,
        /// A marker's kind, or a spot's resource.
        kind: u32,
        /// The largest radius that fits on a plot.
        clearance: u32,
        /// The rest is for markers: the nearest town, the heatmap's cell, and the plots around it, nearest first.
        town: u32,
        cell: u32,
        first_plot: u32,
        end_plot: u32,
    }

    /// A comparison of one of a side's readings, which all count `RESOURCE_UNIT`s.
    pub(crate) struct Bound {
        reading: u32,
        /// An `Operator`'s bits.
        accepts: u32,
        value: u32,
    }

    /// One line's entry in a build table. Fours are by kind of marker.
    pub(crate) struct Entry {
        weights: [u32; 4],
        max_distances: [u32; 4],
        limit: u32,
        /// For each condition, a bit for each mood.
        required: [u32; limits::MOOD_CONDITIONS],
        excluded: [u32; limits::MOOD_CONDITIONS],
        special: [Bound; limits::THRESHOLDS],
        /// The resource of the spots that it goes on, or `IN_BLOCKS`.
        placement: u32,
        look_distance: u32,
        /// A second.
        expected_use: [u32; 2],
        separation: u32,
    }

    /// One playbook's build table, for one side.
    pub(crate) struct Plan {
        wave_worth: u32,
        defense_radius: u32,
        mood_count: u32,
        moods: [[Bound; limits::THRESHOLDS]; limits::MOODS],
        entries: [Entry; limits::LINES],
    }

    /// What a slot's unit is building, and whether the slot's next unit is being built.
    pub(crate) struct Labour {
        /// The instalments that its project takes, and those that are paid. Without a project both are 0.
        instalments: u32,
        paid: u32,
        /// The slot that the project will fill.
        product: u32,
        /// The line that it drew at this review, plus one; 0 for none.
        wish: u32,
        /// Where its project is, or its wish.
        site_x: i32,
        site_y: i32,
        /// `UNORDERED`, `ORDERED` or `DELIVERED`, and where the next unit is to stand.
        order: u32,
        place_x: i32,
        place_y: i32,
    }

    /// One side's economy, as of its last review.
    pub(crate) struct Accounts {
        stores: [u32; 2],
        income: [u32; 2],
        storage: [u32; 2],
        /// The expected use of the projects under way.
        committed: [u32; 2],
        /// A bit for each line that has a living unit.
        standing: u32,
        /// The units that live or are being built: in all, and by line.
        population: u32,
        counts: [u32; limits::LINES],
        army_worth: u32,
        /// A bit for each mood that holds.
        moods: u32,
        /// Whether the gathered fighters leave now, and the marker at which they gather.
        is_wave_leaving: u32,
        rally: u32,
    }
}
