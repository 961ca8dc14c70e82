//! Review: a side sums up its sightings as threat levels, and works out which towns are too risky.

use std::array;

use super::Fight;
use crate::math::{Vector, scaled};
use crate::scenario::Side;
use crate::tables::*;

/// One category's omens, summed over the enemy's units as they are remembered or as they are.
#[derive(Clone, Copy, Default)]
struct Signs {
    levels: u32,
    crowd: u32,
}

/// All that a side's review is made from. Arrays are by category, and sets have a bit for each town.
#[derive(Default)]
struct Census {
    signs: [Signs; CATEGORIES as usize],
    true_signs: [Signs; CATEGORIES as usize],
    enemy_worth: [u32; CATEGORIES as usize],
    counter_worth: [u32; CATEGORIES as usize],
    cover: [u32; CATEGORIES as usize],
    own: u32,
    visited: u32,
    occupied: u32,
    truly_occupied: u32,
    unknown_bases: u32,
    /// A bit for each plane that a sighted structure can hit.
    defended: u32,
}

impl Signs {
    fn add(&mut self, omen: &Omen, memory: u32) {
        self.levels |= omen.signs[memory as usize];
        self.crowd += omen.crowd * u32::from(memory == KNOWN);
    }

    /// The highest level whose condition holds, for a side with this cover.
    fn level(self, cover: u32) -> u32 {
        let lack = 2 - cover.count_ones();
        (self.levels >> (8 * lack) & 0xff).ilog2().max(LEVEL_HIGH * u32::from(self.crowd >= FULL_CROWD))
    }
}

impl<'a, const WORDS: usize, const RICH: bool> Fight<'a, WORDS, RICH> {
    #[inline(never)]
    pub(super) fn review(&mut self, side: Side) {
        let mut census = Census::default();
        for slot in self.survivors(side) {
            census.visited |= self.look(side, slot);
            self.count_as_own(slot, &mut census);
        }
        self.armies[side.enemy() as usize].iter().for_each(|slot| self.count_as_enemy(slot, &mut census));
        self.assess(side, &census);
        self.grade(side, &census);
        if self.has(SYSTEM_MATCH) {
            self.spot_intruders(side);
            self.keep_accounts(side);
        }
        self.survivors(side).iter().for_each(|slot| self.take_orders(side, slot));
        if self.has(SYSTEM_MATCH) {
            self.grant_wishes(side);
        }
        self.claim_cells(side);
    }

    pub fn omens(&self, slot: u32) -> &'a [Omen] {
        &self.lineup.arena.omens[(self.units.kind[slot] * CATEGORIES) as usize..][..CATEGORIES as usize]
    }

    fn count_as_own(&self, slot: u32, census: &mut Census) {
        for (category, omen) in self.omens(slot).iter().enumerate() {
            census.counter_worth[category] += omen.counter_worth;
            census.cover[category] |= omen.cover;
        }
        census.own |= self.town_bit(slot, self.bodies.position(slot));
    }

    /// For a structure at a point, the bit of its town. Only in a match can a slot's town change.
    fn town_bit(&self, slot: u32, point: Vector) -> u32 {
        if self.kinds[slot].is_structure == 0 {
            return 0;
        }
        1 << if self.has(SYSTEM_MATCH) { self.town_around(self.side_of(slot), point) } else { self.spawns[slot].town }
    }

    fn count_as_enemy(&self, slot: u32, census: &mut Census) {
        let (kind, memory, is_living) = (self.kinds[slot], self.fog.dossiers[slot].memory, self.living.contains(slot));
        let truth = if is_living { KNOWN } else { SEEN * u32::from(self.units.hurt_at[slot] != LONG_AGO) };
        for (category, omen) in self.omens(slot).iter().enumerate() {
            census.signs[category].add(omen, memory);
            census.true_signs[category].add(omen, truth);
            census.enemy_worth[category] += omen.worth * u32::from(memory == KNOWN);
        }
        let (town, Dossier { x, y, .. }) = (self.town_bit(slot, self.bodies.position(slot)), self.fog.dossiers[slot]);
        census.occupied |= self.town_bit(slot, Vector::new(x, y)) * u32::from(memory == KNOWN);
        census.truly_occupied |= town * u32::from(is_living);
        census.unknown_bases |= town * kind.is_vital * u32::from(is_living && memory != KNOWN);
        census.defended |= kind.defends * u32::from(memory != UNSEEN);
    }

    fn assess(&mut self, side: Side, census: &Census) {
        let (doctrine, starts) = (&self.players[side as usize].doctrine, self.lineup.arena.atlas.starts);
        let intel = &mut self.fog.intel[side as usize];
        intel.levels = array::from_fn(|category| {
            let is_outvalued =
                census.enemy_worth[category] > scaled(census.counter_worth[category], doctrine.high_ratio);
            census.signs[category].level(census.cover[category]).max(LEVEL_HIGH * u32::from(is_outvalued))
        });
        (intel.own, intel.occupied) = (census.own & ALL_TOWNS, census.occupied & ALL_TOWNS);
        intel.visited |= census.visited;
        let naturals = (intel.occupied & ((1 << starts) - 1)) << starts;
        for flies in 0..2 {
            let mut hazardous = naturals | (intel.occupied * (census.defended >> flies & 1));
            for (town, &losses) in self.fog.losses[side as usize][flies][..NO_TOWN as usize].iter().enumerate() {
                hazardous |= u32::from(losses >= doctrine.hazard_losses[flies]) << town;
            }
            intel.hazardous[flies] = hazardous;
        }
        let mut barred = [0; 2];
        for clause in 0..16 {
            barred[clause as usize / 4 % 2] |= self.barred_by(side, clause / 4, clause % 4);
        }
        self.fog.intel[side as usize].barred = barred;
    }

    /// The towns that one clause bars. The odd categories are those that threaten air scouts.
    pub fn barred_by(&self, side: Side, category: u32, towns: u32) -> u32 {
        let (intel, atlas) = (&self.fog.intel[side as usize], &self.lineup.arena.atlas);
        let mains = intel.occupied & ((1 << atlas.starts) - 1);
        let named = [ALL_TOWNS, intel.hazardous[category as usize % 2], intel.occupied, mains][towns as usize];
        let within_reach =
            if category == GROUND_TO_AIR && towns <= TOWNS_HAZARDOUS { atlas.mainland } else { ALL_TOWNS };
        let bar = self.players[side as usize].doctrine.bars[category as usize][towns as usize];
        (named & within_reach) * u32::from(intel.levels[category as usize] >= bar)
    }

    /// Compares what a side knows with the truth. Levels are taken as if it had counters, so that only sightings count.
    fn grade(&mut self, side: Side, census: &Census) {
        let omens = self.omens(self.lineup.arena.slots_of(side.enemy()).start as u32);
        let intel = &mut self.fog.intel[side as usize];
        intel.towns_right += (census.occupied & census.truly_occupied).count_ones();
        intel.towns_in_question += (census.occupied | census.truly_occupied).count_ones();
        for (category, omen) in omens.iter().enumerate() {
            let start = Signs { levels: omen.signs[UNSEEN as usize], crowd: 0 };
            let [start, known, truth] = [start, census.signs[category], census.true_signs[category]]
                .map(|signs| signs.level(COVER_TECH | COVER_UNITS));
            intel.levels_right += known.min(truth) - start;
            intel.levels_in_question += known.max(truth) - start;
        }
        intel.is_searching = (census.unknown_bases & !intel.occupied != 0).into();
        intel.search_ticks += intel.is_searching * self.lineup.arena.review_period();
    }
}
