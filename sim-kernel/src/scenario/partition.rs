//! A terrain's open ground, split into the places that units are routed to.

use std::ops::Range;

use super::Terrain;

/// The side of a block of cells, and of a region's window: its block and the eight around it.
pub(crate) const BLOCK: u32 = 16;
pub(crate) const WINDOW: u32 = 3 * BLOCK;

/// A box of cells: its columns and its rows.
pub(crate) type Rectangle = [Range<usize>; 2];

/// Neither regions nor districts cross the lines of a grid of square blocks.
#[derive(Debug)]
pub(crate) struct Partition {
    /// Rectangles of open cells, each with its district. Within one, any straight line is free.
    pub regions: Vec<(Rectangle, usize)>,
    /// The cells that are connected within one block.
    pub districts: Vec<Vec<[usize; 2]>>,
}

pub(crate) fn cells_of([columns, rows]: &Rectangle) -> impl Iterator<Item = [usize; 2]> {
    rows.clone().flat_map(move |y| columns.clone().map(move |x| [x, y]))
}

impl Partition {
    pub fn of(terrain: &Terrain) -> Self {
        let [width, height] = terrain.size.map(|cells| cells as usize);
        // Small regions give straighter paths, which a small map can afford.
        let longest = (width.max(height) / 16).max(3);
        let mut district_of = vec![None; terrain.walls.len()];
        let mut is_taken = terrain.walls.clone();
        let mut partition = Self { regions: Vec::new(), districts: Vec::new() };
        for [x, y] in cells_of(&[0..width, 0..height]) {
            let block = [(x, width), (y, height)].map(|(at, end)| {
                let start = at - at % BLOCK as usize;
                start..end.min(start + BLOCK as usize)
            });
            let across = (x..block[0].end.min(x + longest)).take_while(|x| !is_taken[y * width + x]).count();
            if across == 0 {
                continue;
            }
            let span = |row: usize| row * width + x..row * width + x + across;
            let rows =
                (y..block[1].end.min(y + longest)).take_while(|&row| !is_taken[span(row)].contains(&true)).count();
            (y..y + rows).for_each(|row| is_taken[span(row)].fill(true));
            let district = district_of[y * width + x].unwrap_or(partition.districts.len());
            if district == partition.districts.len() {
                partition.districts.push(flood(terrain, [x, y], &block, district, &mut district_of));
            }
            partition.regions.push(([x..x + across, y..y + rows], district));
        }
        partition
    }

    /// The entries that its table of routes takes.
    pub fn routes(&self) -> usize {
        let open: usize = self.districts.iter().map(Vec::len).sum();
        self.regions.len() * (WINDOW * WINDOW) as usize + self.districts.len() * open
    }
}

/// Marks, and returns, the open cells of a block that can be reached from `start` without leaving it.
fn flood(
    terrain: &Terrain,
    start: [usize; 2],
    block: &Rectangle,
    mark: usize,
    marks: &mut [Option<usize>],
) -> Vec<[usize; 2]> {
    let (mut cells, mut pending) = (Vec::new(), vec![start]);
    while let Some([x, y]) = pending.pop() {
        let is_open = block[0].contains(&x) && block[1].contains(&y) && !terrain.is_wall([x, y]);
        if is_open && marks[y * terrain.size[0] as usize + x].replace(mark).is_none() {
            cells.push([x, y]);
            pending.extend([[x + 1, y], [x.wrapping_sub(1), y], [x, y + 1], [x, y.wrapping_sub(1)]]);
        }
    }
    cells
}
