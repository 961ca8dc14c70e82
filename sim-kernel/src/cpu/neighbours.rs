//! Lists of the units that walkers could touch before the lists are next made. They only save work.

use fearless_simd::prelude::*;

use super::Fight;
use super::slots::Slots;
use super::squad::Squad;

/// Those near any walker of one run of slots, by whether they are on that walker's side.
#[derive(Clone, Copy, Default)]
pub(super) struct Neighbours<const WORDS: usize> {
    pub allies: Slots<WORDS>,
    pub enemies: Slots<WORDS>,
}

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// The neighbours of a squad from [`Squad::all_of`].
    #[inline(always)]
    pub(super) fn find_neighbours<S: Simd>(&mut self, squad: Squad<S>) -> Neighbours<WORDS> {
        let is_listed = squad.is_in(self.listed);
        let mut found = if is_listed.any_true() { self.neighbours[squad.first] } else { Neighbours::default() };
        for slot in squad.only(!is_listed).slots() {
            let (centre, radius) = (self.bodies.position(slot), self.kinds[slot].neighbour_radius);
            let mut near = self.bodies.touching(squad.simd, centre, radius, self.living & self.solid);
            near.remove(slot);
            let army = self.armies[self.side_of(slot) as usize];
            found = Neighbours { allies: found.allies | (near & army), enemies: found.enemies | (near - army) };
            self.listed.insert(slot);
        }
        self.neighbours[squad.first] = found;
        found
    }
}
