//! A search that is split into islands, which can run on different machines.

use serde::Serialize;
use sim_kernel::input::{Result, Value};

use super::GENERATIONS;

const MOST_ISLANDS: u64 = 256;

/// Islands in a ring. Each searches alone for an epoch, and then takes the best of the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Islands {
    /// How many there are. Each has the job's whole population.
    pub count: u64,
    /// The generations in an epoch.
    pub epoch: u64,
    /// The parents that each passes on.
    pub migrants: usize,
}

impl Islands {
    /// Reads a count, or a table.
    pub(super) fn read(value: Value<'_>) -> Result<Self> {
        let table = value.is_table().then(|| value.table(&["count", "epoch", "migrants"])).transpose()?;
        let count = table.as_ref().map_or(Ok(value), |table| table.require("count"))?.whole(2..=MOST_ISLANDS)?;
        let mut islands = Self { count, epoch: 10, migrants: 2 };
        if let Some(table) = table {
            table.update("epoch", &mut islands.epoch, |epoch| epoch.whole(GENERATIONS))?;
            table.update("migrants", &mut islands.migrants, |migrants| migrants.whole(0..=4096))?;
        }
        Ok(islands)
    }

    /// The generation at which each epoch ends, from the one that `played` is in or has just ended, up to any `limit`.
    pub fn epoch_ends(self, played: u64, limit: Option<u64>) -> impl Iterator<Item = u64> {
        let limit = limit.unwrap_or(*GENERATIONS.end());
        let first = played.max(1).next_multiple_of(self.epoch).min(limit);
        std::iter::successors(Some(first), move |&end| (end < limit).then(|| (end + self.epoch).min(limit)))
    }
}

#[cfg(test)]
mod tests {
    use super::Islands;

    #[test]
    fn epochs_end_on_multiples_and_at_the_limit() {
        let ends =
            |played| Islands { count: 2, epoch: 10, migrants: 1 }.epoch_ends(played, Some(25)).collect::<Vec<_>>();
        assert_eq!([0, 10, 11, 25].map(ends), [vec![10, 20, 25], vec![10, 20, 25], vec![20, 25], vec![25]]);
    }
}
