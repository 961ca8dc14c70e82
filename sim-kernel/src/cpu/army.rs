//! Army: in a match, fighters gather, defend their structures, and leave in waves.

use super::Fight;
use crate::math::Vector;
use crate::scenario::Side;
use crate::tables::*;

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// Marks the enemies that a side sees near its structures.
    pub(super) fn spot_intruders(&mut self, side: Side) {
        let (structures, radius) = (self.sets.vital & self.survivors(side), self.plan(side).defense_radius);
        for enemy in self.survivors(side.enemy()) {
            let is_intruding =
                !self.sets.hidden.contains(enemy) && !self.bodies.within(enemy, radius, structures).is_empty();
            self.fog.duties[enemy].is_intruding = is_intruding.into();
        }
    }

    /// A wave leaves when the gathered fighters are worth enough, or the side can build no more. They gather at the
    /// first Defense marker by its towns, or else at the first of those towns.
    pub(super) fn muster(&mut self, side: Side) {
        let (mut army_worth, mut gathered_worth) = (0, 0);
        for slot in self.survivors(side) {
            let worth = self.kinds[slot].worth * u32::from(self.kinds[slot].duty == DUTY_ARMY);
            army_worth += worth;
            gathered_worth += worth * (1 - (self.fog.duties[slot].is_scout | self.fog.duties[slot].is_attacking));
        }
        let (estate, own, wave_worth) =
            (&self.lineup.arena.estate, self.fog.intel[side as usize].own, self.plan(side).wave_worth);
        let accounts = &mut self.fog.accounts[side as usize];
        accounts.army_worth = army_worth;
        accounts.is_wave_leaving = (gathered_worth >= wave_worth || accounts.population >= estate.unit_limit).into();
        let mut best = 0;
        for (marker, index) in estate.markers(side).iter().zip(0..) {
            let merit = (own >> marker.town & 1) << u32::from(marker.kind == MARKER_DEFENSE);
            if merit > best {
                (best, accounts.rally) = (merit, index);
            }
        }
    }

    /// Where a fighter goes. A wave never turns back, and with no building in mind it searches the towns.
    pub(super) fn fighter_goal(&mut self, side: Side, slot: u32) -> Vector {
        self.fog.duties[slot].is_attacking |= self.fog.accounts[side as usize].is_wave_leaving;
        if self.fog.duties[slot].is_attacking == 1 {
            let building = self.first_remembered(side, slot);
            return if building == Vector::ZERO { self.stalest_town(side, slot) } else { building };
        }
        let intruders = self.visible(side.enemy()).iter().filter(|&enemy| self.fog.duties[enemy].is_intruding == 1);
        intruders
            .filter(|&enemy| self.weapon_for(slot, enemy) != NO_WEAPON)
            .min_by_key(|&enemy| self.bodies.distance_squared(slot, enemy))
            .map_or_else(|| self.own_post(side, slot), |enemy| self.bodies.position(enemy))
    }

    /// The town that has been out of sight longest, of those that a unit can reach; or zero.
    fn stalest_town(&self, side: Side, slot: u32) -> Vector {
        let estate = &self.lineup.arena.estate;
        let towns = estate.markers(side)[..estate.grounds.towns as usize]
            .iter()
            .filter(|town| self.can_reach(slot, town.point()));
        towns
            .min_by_key(|town| self.fog.heatmaps[side as usize][town.cell as usize] % CLAIMED)
            .map_or(Vector::ZERO, Site::point)
    }

    /// A fighter's own place around the marker, so that the army does not stand in one heap.
    fn own_post(&self, side: Side, slot: u32) -> Vector {
        let marker = self.lineup.arena.estate.markers(side)[self.fog.accounts[side as usize].rally as usize].point();
        let [x, y] =
            [0, 16].map(|shift| ((self.units.stream[slot] >> shift) % (2 * POST_SPREAD)) as i32 - POST_SPREAD as i32);
        let post = self.lineup.arena.inside(marker + Vector::new(x, y) * if side == Side::Ours { 1 } else { -1 });
        if self.can_reach(slot, post) { post } else { marker }
    }
}
