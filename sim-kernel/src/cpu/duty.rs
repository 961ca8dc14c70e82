//! Duty: under fog, where a unit goes when it has no target. It scouts, hunts, guards, or plays its part in a match.

use super::Fight;
use crate::math::Vector;
use crate::scenario::Side;
use crate::tables::*;

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// A scout that has no claim waits in its pool, at home. One that can hunt does so once it knows of a building.
    pub(super) fn take_orders(&mut self, side: Side, slot: u32) {
        let (kind, spawn, doctrine) = (self.kinds[slot], &self.spawns[slot], &self.players[side as usize].doctrine);
        let home = Vector::new(spawn.x, spawn.y);
        let mut goal = match kind.duty {
            DUTY_HUNT => self.first_remembered(side, slot),
            DUTY_GUARD => self.intruder(side, slot, home),
            _ => Vector::ZERO,
        };
        let is_scout = kind.pool != NO_POOL
            && goal == Vector::ZERO
            && self.fog.duties[slot].is_attacking | self.fog.labours[slot].instalments == 0
            && spawn.scout_rank < doctrine.pool_sizes[kind.pool as usize]
            && self.tick >= doctrine.pool_ticks[kind.pool as usize];
        let claim = self.fog.duties[slot].claim;
        if claim != NO_CELL {
            let has_ended = self.fog.heatmaps[side as usize][claim as usize] & CLAIMED == 0;
            if has_ended
                || !is_scout
                || self.is_barred(side, self.barred_for(side, slot), claim, self.heat(side, claim))
            {
                self.release_claim(side, slot);
            }
        }
        if is_scout {
            goal = if self.fog.duties[slot].claim == NO_CELL { home } else { self.spot_point(side, claim) };
        } else if kind.builds != 0 {
            goal = self.builder_goal(side, slot);
        } else if kind.duty == DUTY_ARMY {
            goal = self.fighter_goal(side, slot);
        }
        self.fog.duties[slot].is_scout = is_scout.into();
        self.fog.scouts.set(slot, is_scout);
        self.set_goal(slot, goal);
    }

    /// A goal that the unit has reached is none.
    pub(super) fn set_goal(&mut self, slot: u32, goal: Vector) {
        let is_on_its_way = goal != Vector::ZERO && !self.has_reached(slot, goal);
        let goal = goal * is_on_its_way.into();
        (self.fog.duties[slot].goal_x, self.fog.duties[slot].goal_y) = (goal.x, goal.y);
        self.sets.busy.insert_if(slot, is_on_its_way);
    }

    /// The place of the building that has been remembered longest, of those that a unit can reach and harm; or zero.
    /// In a match those that can harm none go along all the same.
    pub(super) fn first_remembered(&self, side: Side, slot: u32) -> Vector {
        let place = |building: u32| Vector::new(self.fog.dossiers[building].x, self.fog.dossiers[building].y);
        let can_harm = |building: u32| {
            let column = self.kinds[building].column;
            let weapon = self.lineup.arena.matchups[(self.kinds[slot].first_matchup + column) as usize].weapon;
            self.has(SYSTEM_MATCH) || self.kinds[slot].is_armed == 0 || weapon != NO_WEAPON
        };
        (self.fog.remembered & self.armies[side.enemy() as usize])
            .iter()
            .filter(|&building| can_harm(building) && self.can_reach(slot, place(building)))
            .min_by_key(|&building| self.known_since(building))
            .map_or(Vector::ZERO, place)
    }

    /// A morph keeps the place in memory of the building that it replaced.
    pub fn known_since(&self, building: u32) -> u32 {
        let spawn = &self.spawns[building];
        let old = self
            .relative(building, spawn.elder)
            .filter(|&old| spawn.arrives_at > 0 && self.fog.dossiers[old].memory != UNSEEN);
        self.fog.dossiers[old.unwrap_or(building)].known_since
    }

    /// The place of the closest enemy near a guard's post that it can fight; or else the post.
    fn intruder(&self, side: Side, slot: u32, post: Vector) -> Vector {
        let is_near = |enemy| (self.bodies.position(enemy) - post).length_squared() <= GUARD_RADIUS.pow(2);
        self.visible(side.enemy())
            .iter()
            .filter(|&enemy| is_near(enemy) && self.weapon_for(slot, enemy) != NO_WEAPON)
            .min_by_key(|&enemy| self.bodies.distance_squared(slot, enemy))
            .map_or(post, |enemy| self.bodies.position(enemy))
    }

    /// In place of a scout's scan: it does not fight.
    pub(super) fn stand_down(&mut self, slot: u32) {
        (self.extras[slot].casting, self.extras[slot].threat) = (NO_ABILITY, NOBODY);
        self.aim(slot, NOBODY, NO_WEAPON, 0, false);
    }

    /// A scout's death counts against the town that it died in, or else the one that it was sent to.
    pub(super) fn mourn(&mut self, slot: u32) {
        let (side, duty, atlas) = (self.side_of(slot), self.fog.duties[slot], &self.lineup.arena.atlas);
        if !self.sets.hidden.contains(slot) {
            self.write_off(slot);
        }
        if duty.is_scout == 1 {
            let mut town = self.town_around(side, Vector::new(self.units.x[slot], self.units.y[slot]));
            if town == NO_TOWN && duty.claim != NO_CELL {
                town = atlas.spots(side)[duty.claim as usize].town;
            }
            self.fog.losses[side as usize][self.kinds[slot].flying as usize][town as usize] += 1;
        }
        self.release_claim(side, slot);
        let lost = (duty.lost + duty.is_scout * self.spawns[slot].scout_share).min(ONE);
        self.fog.duties[slot] = Duty { claim: NO_CELL, lost, ..Duty::default() };
        self.fog.scouts.remove(slot);
    }
}
