//! The shots and blasts of one tick.

use super::{Replay, UnitId};
use crate::cpu::{Fight, MOST_WORDS, link, missile_arrival, missile_victim};
use crate::math::Vector;
use crate::tables::*;

/// Something that one unit does to others.
#[derive(Clone, Debug, PartialEq)]
pub enum Event<'a> {
    /// A hit is made, a missile leaves, or either leaps on.
    Shot {
        /// Where from.
        from: UnitId,
        /// At whom.
        to: UnitId,
        /// The ticks until it lands.
        flight: u32,
    },
    /// A spell or a splash lands.
    Blast {
        /// Whose it is.
        from: UnitId,
        /// The ability's key; none for a weapon's splash.
        ability: Option<&'a str>,
        /// Its centre, in cells.
        at: [f64; 2],
        /// The ground that it covers, unless it falls on one unit alone.
        outline: Option<Outline>,
    },
}

/// All within `radius` of a stretch of the line through a centre, cut to a wedge if it is a cone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    /// In cells.
    pub radius: f64,
    /// The line's direction, in degrees anticlockwise from east.
    pub heading: f64,
    /// Where the stretch starts and ends, in cells from the centre.
    pub span: [f64; 2],
    /// The wedge's opening in degrees; 360 for none.
    pub arc: f64,
}

impl<'a> Replay<'a, '_> {
    /// Plays one tick, and returns what happened in it.
    pub fn step(&mut self) -> Vec<Event<'a>> {
        let (arena, tick) = (self.arena, self.ticks());
        let missiles = |fight: &Fight<'_, MOST_WORDS, true>, slot: u32| {
            let in_flight = &fight.missiles[slot][..fight.units.missiles_in_flight[slot] as usize];
            in_flight.first().copied().zip(in_flight.last().copied())
        };
        let before: Vec<_> = (0..arena.slots() as u32).map(|slot| missiles(&self.fight, slot)).collect();
        let mut events = Vec::new();
        self.fight.play_watched(tick + 1, |fight| {
            for (slot, before) in (0..).zip(&before) {
                let newest = missiles(fight, slot).map(|(_, last)| last);
                if let Some(missile) = newest.filter(|&missile| before.is_none_or(|(_, last)| last != missile)) {
                    events.push(shot(arena, slot, missile_victim(missile), missile_arrival(missile) - tick));
                }
                if fight.strikers.contains(slot) && before.is_none_or(|(first, _)| missile_arrival(first) > tick) {
                    events.push(shot(arena, slot, fight.strikes[slot].victim, 0));
                }
            }
            for slot in fight.sets.blasters {
                add_blast(arena, slot, fight.units.kind[slot], &fight.blasts[slot], &mut events);
            }
        });
        events
    }
}

fn shot<'a>(arena: &Arena, from: u32, to: u32, flight: u32) -> Event<'a> {
    let [from, to] = [from, to].map(|slot| UnitId::of_slot(arena, slot as usize));
    Event::Shot { from, to, flight }
}

fn add_blast<'a>(arena: &'a Arena, slot: u32, kind: u32, blast: &Blast, events: &mut Vec<Event<'a>>) {
    let action = &arena.actions[blast.action as usize];
    if action.shape == SHAPE_CHAIN {
        let links = (0..action.ring_count).map(|index| link(blast.aim_x, index)).take_while(|&next| next != NOBODY);
        let victims: Vec<_> = [blast.victim].into_iter().chain(links).collect();
        return events.extend(victims.windows(2).map(|pair| shot(arena, pair[0], pair[1], 0)));
    }
    let index = blast.action.wrapping_sub(arena.kinds[kind as usize].first_ability);
    let ability = arena.troop(kind).abilities.get(index as usize).map(|ability| ability.name.as_str());
    let degrees = |y: i32, x: i32| f64::from(y).atan2(f64::from(x)).to_degrees();
    let outline = (action.shape >= SHAPE_CIRCLE).then(|| Outline {
        radius: f64::from(action.rings[action.ring_count as usize - 1]) / f64::from(CELL),
        heading: degrees(blast.aim_y, blast.aim_x),
        span: Vector::new(action.span_start, action.span_end).in_cells(),
        arc: if action.shape == SHAPE_CONE { 2.0 * degrees(action.sine, action.cosine) } else { 360.0 },
    });
    if ability.is_some() || outline.is_some() {
        let (from, at) = (UnitId::of_slot(arena, slot as usize), Vector::new(blast.x, blast.y).in_cells());
        events.push(Event::Blast { from, ability, at, outline });
    }
}
