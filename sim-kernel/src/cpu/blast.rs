//! Blast: splash, bounces and spells, as they land.
//!
//! A victim takes a tick's blasts after its direct hits: the enemy's first, each side's in its units' order.

use super::Fight;
use super::slots::Slots;
use crate::math::{Vector, scaled};
use crate::scenario::Side;
use crate::tables::*;

/// The bits that one slot of a chain takes.
const LINK_BITS: u32 = 9;

pub(crate) fn link(chain: i32, index: u32) -> u32 {
    chain as u32 >> (index * LINK_BITS) & ((1 << LINK_BITS) - 1)
}

impl<const WORDS: usize, const RICH: bool> Fight<'_, WORDS, RICH> {
    /// Lands an action that was aimed at `victim`, who stood at `point`.
    pub(super) fn blast(&mut self, slot: u32, index: u32, victim: u32, point: Vector, is_refundable: bool) {
        let (action, origin) = (self.action(index), self.bodies.position(slot));
        let mut centre = if action.is_around_caster == 1 { origin } else { point };
        let mut aim = (point - origin).direction();
        match action.shape {
            SHAPE_CROSS => aim = aim.turned_left(),
            SHAPE_CHAIN => aim = Vector::new(self.chain(slot, action, victim) as i32, 0),
            SHAPE_SUMMON => {
                let arena = self.lineup.arena;
                let beside =
                    arena.inside(point - aim * (self.bodies.radius[victim] + action.extent) as i32 / DIRECTION_LENGTH);
                centre = if arena.is_open(self.side_of(slot), beside) { beside } else { point };
            }
            _ => {}
        }
        let is_refundable = is_refundable.into();
        self.blasts[slot] =
            Blast { action: index, victim, x: centre.x, y: centre.y, aim_x: aim.x, aim_y: aim.y, is_refundable };
        self.sets.blasters.insert(slot);
    }

    /// The enemies that a hit leaps to, each the closest to the last.
    fn chain(&self, slot: u32, action: &Action, victim: u32) -> u32 {
        let mut left = self.visible(self.side_of(slot).enemy());
        let (mut last, mut chain) = (victim, 0);
        for index in 0..action.ring_count {
            if last != NOBODY {
                left.remove(last);
                let near = self
                    .bodies
                    .within(last, action.extent, left)
                    .iter()
                    .filter(|&next| self.effect(action, next).is_reached == 1);
                last = near.min_by_key(|&next| self.bodies.distance_squared(last, next)).unwrap_or(NOBODY);
            }
            chain |= last << (index * LINK_BITS);
        }
        chain
    }

    fn effect(&self, action: &Action, victim: u32) -> &Effect {
        &self.lineup.arena.effects[(action.first_effect + self.apparent_kind(victim)) as usize]
    }

    pub(super) fn take_blasts(&mut self) {
        if self.sets.blasters.is_empty() {
            return;
        }
        for on_enemies in [true, false] {
            for caster in self.sets.blasters {
                let (side, blast) = (self.side_of(caster), self.blasts[caster]);
                let victims = if on_enemies { side.enemy() } else { side };
                for victim in self.exposed(&blast, victims, on_enemies) {
                    self.take_blast(victim, &blast, on_enemies);
                }
            }
        }
    }

    /// The units of one side that a blast might fall on. This only saves work.
    fn exposed(&self, blast: &Blast, victims: Side, on_enemies: bool) -> Slots<WORDS> {
        let action = self.action(blast.action);
        let mut exposed = Slots::EMPTY;
        if action.shape >= SHAPE_CIRCLE && is_meant_for(action, on_enemies) {
            exposed = self.bodies.around(Vector::new(blast.x, blast.y), action.extent, self.survivors(victims));
        }
        let links =
            (0..action.ring_count).filter(|_| action.shape == SHAPE_CHAIN).map(|index| link(blast.aim_x, index));
        links.chain([blast.victim]).for_each(|slot| exposed.insert_if(slot % NOBODY, slot != NOBODY));
        exposed & self.survivors(victims)
    }

    fn take_blast(&mut self, slot: u32, blast: &Blast, is_enemys: bool) {
        let action = self.action(blast.action);
        let effect = *self.effect(action, slot);
        let is_struck = action.is_weapon == 1 && slot == blast.victim;
        if !is_struck {
            let ring = self.ring(slot, blast, is_enemys) as usize;
            if ring == OUTSIDE as usize {
                return;
            }
            let units = &mut self.units;
            let drained = units.energy[slot].min(action.drain_energy);
            units.energy[slot] -= drained;
            if units.shields[slot] > 0 && action.drain_shields > 0 {
                units.shields[slot] = units.shields[slot].saturating_sub(action.drain_shields);
                units.hurt_at[slot] = self.tick as i32;
            }
            let more = scaled(drained, action.damage_per_energy);
            self.suffer(
                slot,
                [effect.shield_damage[ring] + more, effect.health_damage[ring] + more, effect.armor],
                action.heal,
            );
        }
        if effect.status != NO_STATUS && self.units.health[slot] > 0 {
            self.afflict(slot, effect.status);
        }
    }

    /// The ring or the leap of a blast that falls on a unit, or `OUTSIDE`.
    fn ring(&self, slot: u32, blast: &Blast, is_enemys: bool) -> u32 {
        let action = self.action(blast.action);
        match action.shape {
            SHAPE_SINGLE if slot == blast.victim => 0,
            SHAPE_CHAIN => (0..action.ring_count).find(|&index| link(blast.aim_x, index) == slot).unwrap_or(OUTSIDE),
            SHAPE_CIRCLE.. if is_meant_for(action, is_enemys) && self.effect(action, slot).is_reached == 1 => {
                let offset = self.bodies.position(slot) - Vector::new(blast.x, blast.y);
                ring_of_area(action, offset, Vector::new(blast.aim_x, blast.aim_y), self.bodies.radius[slot])
            }
            _ => OUTSIDE,
        }
    }
}

fn is_meant_for(action: &Action, enemies: bool) -> bool {
    action.friendly_fire == 1 || enemies == (action.is_friendly == 0)
}

/// The innermost ring that a body touches, at `offset` from the area's centre.
fn ring_of_area(action: &Action, offset: Vector, aim: Vector, radius: u32) -> u32 {
    let mut distance_squared = offset.length_squared();
    if distance_squared > (action.extent + radius).pow(2) {
        return OUTSIDE;
    }
    let (along, aside) = (aim.dot(offset) / DIRECTION_LENGTH, aim.leftness(offset).abs() / DIRECTION_LENGTH);
    if action.shape == SHAPE_CONE {
        let beyond_edge = (aside * action.cosine - along * action.sine) / DIRECTION_LENGTH;
        if beyond_edge.max(-along) > radius as i32 {
            return OUTSIDE;
        }
    } else if action.shape != SHAPE_CIRCLE {
        distance_squared = Vector::new(along - along.clamp(action.span_start, action.span_end), aside).length_squared();
    }
    (0..action.ring_count)
        .find(|&ring| distance_squared <= (action.rings[ring as usize] + radius).pow(2))
        .unwrap_or(OUTSIDE)
}
