//! Keeping scenarios' tables on the device between batches. A large map's routes take tens of megabytes.

use std::collections::VecDeque;

use bytemuck::Pod;

/// Enough for the scenarios that take turns in a job. The host holds as much again.
const MOST_BYTES: usize = 128 << 20;
const MOST_TABLES: usize = 512;

/// The buffers of the tables that were used last. They are found by their contents, so none can be stale.
pub(super) struct Shelf<Buffer> {
    /// The most recently used come first.
    entries: VecDeque<Entry<Buffer>>,
}

struct Entry<Buffer> {
    /// Empty tables differ only in this.
    row_bytes: usize,
    contents: Vec<u8>,
    buffer: Buffer,
}

impl<Buffer: Clone> Shelf<Buffer> {
    pub fn new() -> Self {
        Self { entries: VecDeque::new() }
    }

    /// The buffer that holds `table`. Only if there is none is `upload` called.
    pub fn find_or<T: Pod>(&mut self, table: &[T], upload: impl FnOnce() -> Buffer) -> Buffer {
        let (row_bytes, contents) = (size_of::<T>(), bytemuck::cast_slice::<T, u8>(table));
        let place = self.entries.iter().position(|entry| entry.row_bytes == row_bytes && entry.contents == contents);
        let entry = place.and_then(|place| self.entries.remove(place)).unwrap_or_else(|| {
            self.make_room(contents.len());
            Entry { row_bytes, contents: contents.to_vec(), buffer: upload() }
        });
        self.entries.push_front(entry);
        self.entries[0].buffer.clone()
    }

    fn make_room(&mut self, mut bytes: usize) {
        let fits = |entry: &&Entry<Buffer>| {
            bytes += entry.contents.len();
            bytes <= MOST_BYTES
        };
        let kept = self.entries.iter().take(MOST_TABLES - 1).take_while(fits).count();
        self.entries.truncate(kept);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each table in turn, the turn at which its buffer was made.
    fn origins(tables: impl IntoIterator<Item = Vec<u32>>) -> Vec<usize> {
        let mut shelf = Shelf::new();
        tables.into_iter().enumerate().map(|(turn, table)| shelf.find_or(&table, || turn)).collect()
    }

    #[test]
    fn a_table_is_uploaded_once_and_stands_in_for_no_other() {
        assert_eq!(origins([vec![1, 2], vec![1, 3], vec![1], vec![1, 2], vec![1, 3]]), [0, 1, 2, 0, 1]);
    }

    #[test]
    fn the_table_that_was_used_longest_ago_makes_room() {
        let half_of_the_shelf = |first| {
            let mut table = vec![0; MOST_BYTES / 2 / size_of::<u32>()];
            table[0] = first;
            table
        };
        assert_eq!(origins([1, 2, 1, 3, 1, 2].into_iter().map(half_of_the_shelf)), [0, 1, 0, 3, 0, 5]);
        let many = (0..=MOST_TABLES as u32).chain([1, 0]).map(|word| vec![word]);
        assert!(origins(many).ends_with(&[1, MOST_TABLES + 2]));
    }
}
