//! The way around walls. From afar a unit heads for its destination's district, and from near, for its region.
//!
//! Their side looks at the map turned half a turn, with routes of its own, so that ties fall alike for both.
//! The CPU finds each way when it is first asked for, since a few fights on a large map use few. The shader needs them all.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::REGION_WORDS;
use super::wayfinder::{Wayfinder, block_of};
use crate::scenario::{Partition, Side, Terrain};

/// Both sides' routes.
#[derive(Clone, Debug)]
pub(crate) struct Routes {
    /// The two are one if the map looks the same from both sides, as most ladder maps do.
    charts: [Arc<Chart>; 2],
    table: OnceLock<Vec<u32>>,
}

impl Routes {
    /// There are none without walls.
    pub fn of(terrain: &Terrain) -> Option<Self> {
        terrain.walls.contains(&true).then(|| {
            let (ours, turned) = (Arc::new(Chart::of(terrain.clone())), terrain.turned());
            let theirs = if turned.walls == terrain.walls { ours.clone() } else { Arc::new(Chart::of(turned)) };
            Self { charts: [ours, theirs], table: OnceLock::new() }
        })
    }

    pub fn chart(&self, side: Side) -> &Chart {
        &self.charts[side as usize]
    }

    /// What the shader reads: where each side's chart starts, and then the charts.
    pub fn table(&self) -> &[u32] {
        self.table.get_or_init(|| {
            let (mut table, [ours, theirs]) = (vec![2, 2], &self.charts);
            ours.append_to(&mut table);
            if !Arc::ptr_eq(ours, theirs) {
                table[1] = table.len() as u32;
                theirs.append_to(&mut table);
            }
            table
        })
    }
}

/// One side's routes.
#[derive(Debug)]
pub(crate) struct Chart {
    /// A word for each cell; see `CELL_WALL`.
    pub cells: Vec<u32>,
    wayfinder: Wayfinder,
    partition: Partition,
    /// By region, and by district.
    windows: Vec<OnceLock<Vec<u32>>>,
    district_rows: Vec<OnceLock<Vec<u32>>>,
}

impl Chart {
    fn of(terrain: Terrain) -> Self {
        let (partition, wayfinder) = (Partition::of(&terrain), Wayfinder::new(terrain));
        Self {
            cells: wayfinder.cell_words(&partition.regions),
            windows: vec![OnceLock::new(); partition.regions.len()],
            district_rows: vec![OnceLock::new(); partition.districts.len()],
            wayfinder,
            partition,
        }
    }

    pub fn block(&self, region: usize) -> [u32; 2] {
        block_of(&self.partition.regions[region].0).map(|cells| cells as u32)
    }

    /// The way to a region from each cell near it.
    pub fn window(&self, region: usize) -> &[u32] {
        self.windows[region].get_or_init(|| self.wayfinder.window(&self.partition.regions[region].0))
    }

    /// The way to a region's district from each open cell.
    pub fn district_row(&self, region: usize) -> &[u32] {
        let district = self.partition.regions[region].1;
        self.district_rows[district].get_or_init(|| self.wayfinder.district_row(&self.partition.districts[district]))
    }

    /// Adds the cells' words, a record for each region (see `REGION_WORDS`), and the districts' rows.
    fn append_to(&self, table: &mut Vec<u32>) {
        let Partition { regions, districts } = &self.partition;
        table.extend(&self.cells);
        let rows: Vec<_> = districts.par_iter().map(|cells| self.wayfinder.district_row(cells)).collect();
        let first_row = table.len() + regions.len() * REGION_WORDS as usize;
        table.par_extend(regions.par_iter().flat_map_iter(|(region, district)| {
            let ([x, y], row) = (block_of(region), first_row + district * rows[0].len());
            [(x | y << 16) as u32, row as u32].into_iter().chain(self.wayfinder.window(region))
        }));
        table.extend(rows.iter().flatten());
    }
}
