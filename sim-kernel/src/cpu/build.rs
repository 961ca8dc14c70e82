//! Build: each idle builder draws among the entries that it may build, and its side grants the wishes in turn.

use super::Fight;
use crate::math::{Vector, random};
use crate::scenario::Side;
use crate::tables::*;

impl<'a, const WORDS: usize, const RICH: bool> Fight<'a, WORDS, RICH> {
    /// Where a builder goes: to its site or, if it has been idle for a while, on to its side's next marker.
    pub(super) fn builder_goal(&mut self, side: Side, slot: u32) -> Vector {
        if self.fog.labours[slot].instalments == 0 {
            self.make_wish(side, slot);
        }
        let (labour, duty) = (self.fog.labours[slot], self.fog.duties[slot]);
        if labour.instalments > 0 || labour.wish > 0 {
            let line = if labour.wish > 0 { labour.wish - 1 } else { self.kinds[labour.product].line };
            return Vector::new(labour.site_x, labour.site_y) * i32::from(!self.is_at_site(side, slot, line));
        }
        let (goal, reviews) = (Vector::new(duty.goal_x, duty.goal_y), self.tick / self.lineup.arena.review_period());
        if goal == Vector::ZERO && self.kinds[slot].step > 0 && reviews % IDLE_REVIEWS == IDLE_REVIEWS - 1 {
            return self.next_marker(side, slot);
        }
        goal
    }

    /// The next after the nearest that is by one of the side's towns, and that the builder can get to; or zero.
    fn next_marker(&self, side: Side, slot: u32) -> Vector {
        let (markers, nearest) = (self.lineup.arena.estate.markers(side), self.nearest_marker(side, slot) as usize);
        let mut others = (1..markers.len()).map(|later| &markers[(nearest + later) % markers.len()]);
        let own = self.fog.intel[side as usize].own;
        others
            .find(|marker| own >> marker.town & 1 == 1 && self.can_reach(slot, marker.point()))
            .map_or(Vector::ZERO, Site::point)
    }

    pub fn nearest_marker(&self, side: Side, slot: u32) -> u32 {
        let markers = self.lineup.arena.estate.markers(side).iter();
        let distances = markers.map(|marker| (marker.point() - self.bodies.position(slot)).length_squared());
        distances.zip(0..).min().map_or(0, |(_, marker)| marker)
    }

    /// Draws a line by weight. The wish stands if there is a site for it.
    fn make_wish(&mut self, side: Side, slot: u32) {
        let marker = &self.lineup.arena.estate.markers(side)[self.nearest_marker(side, slot) as usize];
        let lines = 0..self.lineup.arena.estate.lines(side).len() as u32;
        let (mut total, mut running_totals) = (0, [0; crate::limits::LINES]);
        for line in lines.clone() {
            total += self.weight(side, slot, line, marker.kind);
            running_totals[line as usize] = total;
        }
        let ticket = ((u64::from(random(!self.units.stream[slot], self.tick)) * u64::from(total)) >> 32) as u32;
        let Some(line) = { lines }.find(|&line| ticket < running_totals[line as usize]) else { return };
        let site = self.find_site(side, slot, line, marker);
        let labour = &mut self.fog.labours[slot];
        (labour.wish, labour.site_x, labour.site_y) = ((line + 1) * u32::from(site != Vector::ZERO), site.x, site.y);
    }

    /// A line's weight in a builder's draw, at one kind of marker.
    pub fn weight(&self, side: Side, slot: u32, line: u32, marker_kind: u32) -> u32 {
        let weight = self.plan(side).entries[line as usize].weights[marker_kind as usize]
            * (self.kinds[slot].builds >> line & 1);
        if weight > 0 && self.obstacle(side, line) == NO_OBSTACLE { weight } else { 0 }
    }

    /// The first thing that keeps a side from starting a unit of a line now.
    pub fn obstacle(&self, side: Side, index: u32) -> u32 {
        let (line, entry) = (self.line(side, index), &self.plan(side).entries[index as usize]);
        let accounts = &self.fog.accounts[side as usize];
        let is_in_the_mood = entry
            .required
            .iter()
            .zip(entry.excluded)
            .any(|(&required, excluded)| accounts.moods & required == required && accounts.moods & excluded == 0);
        let is_beyond_means = |resource: usize| {
            let means = accounts.income[resource] + accounts.stores[resource] / STORE_SECONDS;
            entry.expected_use[resource] > 0 && accounts.committed[resource] + entry.expected_use[resource] > means
        };
        match () {
            () if line.tech != 0 && line.tech & accounts.standing == 0 => LACKS_TECH,
            () if accounts.counts[index as usize] >= entry.limit.min(line.end_slot - line.first_slot) => AT_LIMIT,
            () if accounts.population >= self.lineup.arena.estate.unit_limit => AT_UNIT_LIMIT,
            () if !is_in_the_mood => LACKS_MOODS,
            () if !self.all_hold(side, &entry.special) => LACKS_SPECIAL,
            () if is_beyond_means(0) || is_beyond_means(1) => LACKS_RESOURCES,
            () => NO_OBSTACLE,
        }
    }

    /// The earliest builder has the first claim on limits, resources and ground. One that is refused draws again next time.
    pub(super) fn grant_wishes(&mut self, side: Side) {
        for slot in self.survivors(side) {
            let Labour { wish, site_x, site_y, .. } = self.fog.labours[slot];
            let Some(index) = wish.checked_sub(1) else { continue };
            self.fog.labours[slot].wish = 0;
            let line = self.line(side, index);
            if self.obstacle(side, index) != NO_OBSTACLE || !self.is_free(side, index, Vector::new(site_x, site_y)) {
                continue;
            }
            let is_spare = |&other: &u32| self.is_available(other) && self.fog.labours[other].order == UNORDERED;
            let Some(product) = (line.first_slot..line.end_slot).find(is_spare) else { continue };
            let work = self.kinds[slot].build_rate * self.lineup.arena.review_period();
            let labour = &mut self.fog.labours[slot];
            (labour.instalments, labour.product) = ((line.build_ticks * ONE).div_ceil(work), product);
            let ordered = &mut self.fog.labours[product];
            (ordered.order, ordered.place_x, ordered.place_y) = (ORDERED, site_x, site_y);
            self.fog.accounts[side as usize].counts[index as usize] += 1;
            self.fog.accounts[side as usize].population += 1;
            self.commit(side, index);
        }
    }
}
