//! Accounts: at each review of a match, a side takes its income, pays for its projects, and finds its moods.

use super::Fight;
use crate::math::Vector;
use crate::scenario::Side;
use crate::tables::*;

impl<'a, const WORDS: usize, const RICH: bool> Fight<'a, WORDS, RICH> {
    #[inline(never)]
    pub(super) fn keep_accounts(&mut self, side: Side) {
        self.take_income(side);
        for slot in self.armies[side as usize] {
            if self.fog.labours[slot].instalments > 0 {
                self.carry_project_on(side, slot);
            }
        }
        self.count_lines(side);
        self.muster(side);
        let (plan, accounts) = (self.plan(side), &mut self.fog.accounts[side as usize]);
        accounts.stores = [0, 1].map(|resource| accounts.stores[resource].min(accounts.storage[resource]));
        let moods = (0..plan.mood_count).map(|mood| u32::from(self.all_hold(side, &plan.moods[mood as usize])) << mood);
        self.fog.accounts[side as usize].moods = moods.sum();
    }

    pub fn plan(&self, side: Side) -> &'a Plan {
        &self.lineup.plans[self.players[side as usize].plan as usize]
    }

    pub fn line(&self, side: Side, line: u32) -> &'a Line {
        &self.lineup.arena.estate.lines(side)[line as usize]
    }

    /// It also closes the orders that were delivered at the last review.
    fn take_income(&mut self, side: Side) {
        let (arena, accounts) = (self.lineup.arena, &mut self.fog.accounts[side as usize]);
        (accounts.income, accounts.storage, accounts.committed, accounts.standing) = ([0; 2], [0; 2], [0; 2], 0);
        for (line, index) in arena.estate.lines(side).iter().zip(0..) {
            let mut living = 0;
            for slot in line.first_slot..line.end_slot {
                living += u32::from(self.living.contains(slot));
                self.fog.labours[slot].order %= DELIVERED;
            }
            for resource in 0..2 {
                accounts.income[resource] += living * line.income[resource];
                accounts.storage[resource] += living * line.storage[resource];
            }
            accounts.standing |= u32::from(living > 0) << index;
        }
        let first = arena.estate.first_stores;
        for (resource, first) in first.into_iter().enumerate() {
            accounts.stores[resource] +=
                first * u32::from(self.tick == 0) + accounts.income[resource] * arena.review_period() / SECOND;
        }
    }

    /// A builder at its site pays the next instalment, if both resources suffice. What a lost project has cost is gone.
    fn carry_project_on(&mut self, side: Side, slot: u32) {
        let Labour { instalments, paid, product, .. } = self.fog.labours[slot];
        let (index, Accounts { stores, income, .. }) = (self.kinds[product].line, self.fog.accounts[side as usize]);
        let line = self.line(side, index);
        let due = line.cost.map(|cost| cost / instalments + u32::from(paid < cost % instalments));
        let is_short = [0, 1].map(|resource| due[resource] > stores[resource]);
        let is_starved = (0..2).any(|resource| is_short[resource] && income[resource] == 0);
        let is_at_site = self.is_at_site(side, slot, index);
        if !self.living.contains(slot) || is_starved || (is_at_site && self.is_taken_by_enemy(side, slot, line)) {
            return self.end_project(slot, UNORDERED);
        }
        if is_at_site && is_short == [false; 2] {
            self.fog.accounts[side as usize].stores = [0, 1].map(|resource| stores[resource] - due[resource]);
            self.fog.labours[slot].paid += 1;
            if paid + 1 == instalments {
                return self.deliver(slot, line);
            }
        }
        self.commit(side, index);
    }

    pub(super) fn commit(&mut self, side: Side, line: u32) {
        let expected_use = self.plan(side).entries[line as usize].expected_use;
        (0..2).for_each(|resource| self.fog.accounts[side as usize].committed[resource] += expected_use[resource]);
    }

    /// A unit comes out of its builder on the side that faces the middle of the map.
    fn deliver(&mut self, slot: u32, line: &Line) {
        let (arena, product, from) = (self.lineup.arena, self.fog.labours[slot].product, self.bodies.position(slot));
        if line.is_structure == 0 {
            let outward = (arena.map_size() / 2 - from).direction() * (self.bodies.radius[slot] + line.radius) as i32;
            let door = arena.inside(from + outward / DIRECTION_LENGTH);
            let Vector { x, y } = if self.can_reach(slot, door) { door } else { from };
            (self.fog.labours[product].place_x, self.fog.labours[product].place_y) = (x, y);
        }
        self.fog.delivered.insert(product);
        self.end_project(slot, DELIVERED);
    }

    fn end_project(&mut self, slot: u32, order: u32) {
        let labour = &mut self.fog.labours[slot];
        (labour.instalments, labour.paid) = (0, 0);
        let product = labour.product;
        self.fog.labours[product].order = order;
    }

    fn count_lines(&mut self, side: Side) {
        let accounts = &mut self.fog.accounts[side as usize];
        accounts.population = 0;
        for (line, count) in self.lineup.arena.estate.lines(side).iter().zip(&mut accounts.counts) {
            let is_filled = |&slot: &u32| self.living.contains(slot) || self.fog.labours[slot].order != UNORDERED;
            *count = (line.first_slot..line.end_slot).filter(is_filled).count() as u32;
            accounts.population += *count;
        }
    }

    pub(super) fn all_hold(&self, side: Side, bounds: &[Bound]) -> bool {
        bounds.iter().all(|bound| {
            let reading = self.reading(side, bound.reading);
            bound.accepts >> (u32::from(reading >= bound.value) + u32::from(reading > bound.value)) & 1 == 1
        })
    }

    /// A percentage is rounded down to a whole one.
    fn reading(&self, side: Side, which: u32) -> u32 {
        let (accounts, resource) = (&self.fog.accounts[side as usize], which as usize % 2);
        match which {
            ..READ_PERCENTS => accounts.stores[resource],
            READ_PERCENTS..READ_INCOMES => {
                accounts.stores[resource] / RESOURCE_UNIT * 100 / (accounts.storage[resource] / RESOURCE_UNIT).max(1)
                    * RESOURCE_UNIT
            }
            READ_INCOMES..READ_ARMY => accounts.income[resource],
            READ_ARMY => accounts.army_worth * RESOURCE_UNIT,
            READ_TIME => self.tick * RESOURCE_UNIT / SECOND,
            _ => self.fog.intel[side as usize].levels[(which - READ_TIME - 1) as usize] * RESOURCE_UNIT,
        }
    }
}
