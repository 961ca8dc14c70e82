//! One fight's state, and the tick loop.

use super::attack::Strike;
use super::bodies::Bodies;
use super::math::Vector;
use super::slots::{PerSlot, Slots};
use super::watch::Fog;
use crate::limits;
use crate::scenario::{Setup, Side};
use crate::tables::*;

/// One fight in progress. Its memory is reused from one fight to the next.
///
/// Without `RICH` it leaves out every system beyond plain weapons on open ground, as the shader does.
#[derive(Clone)]
pub(crate) struct Fight<'a, const WORDS: usize, const RICH: bool> {
    pub lineup: &'a Lineup<'a>,
    pub players: [Player; 2],
    /// The tick that is being played, or is next.
    pub tick: u32,
    pub units: PerSlot<Unit>,
    /// Each unit's missiles, soonest first.
    pub missiles: PerSlot<[u32; limits::MISSILES]>,
    pub(super) kinds: PerSlot<&'a Kind>,
    pub(super) columns: PerSlot<u32>,
    pub bodies: Bodies,

    pub(super) armies: [Slots<WORDS>; 2],
    pub(super) living: Slots<WORDS>,
    pub(super) grounded: Slots<WORDS>,
    pub(super) regenerating: Slots<WORDS>,
    /// Those that moved in the last tick.
    pub(super) walking: Slots<WORDS>,
    /// Those whose attack is in progress.
    pub(super) attacking: Slots<WORDS>,
    /// Those that have an `attacker`.
    pub(super) wounded: Slots<WORDS>,
    /// Those, dead or alive, that have missiles in flight.
    pub(super) launchers: Slots<WORDS>,

    /// Read at the last scan.
    pub(super) gauges: PerSlot<[u32; 8]>,
    /// By the enemy's rule: the validators that each unit passed at the last scan.
    pub(super) verdicts: Vec<PerSlot<u8>>,
    /// The enemies that each unit of the side that scans has within its widest scan radius.
    pub(super) nearby: PerSlot<Slots<WORDS>>,
    /// The step that each unit would take if nobody were in its way.
    pub(super) wishes: PerSlot<Vector>,
    /// The hit that each of the `strikers` makes in this tick.
    pub strikes: PerSlot<Strike<'a>>,
    pub strikers: Slots<WORDS>,

    /// The rest is used only if `RICH`.
    pub extras: PerSlot<Extras>,
    pub(super) spawns: PerSlot<Spawn>,
    /// What each of the `blasters` lands in this tick.
    pub blasts: PerSlot<Blast>,
    /// The target that each of the `casters` held at the start of the tick.
    pub(super) claims: PerSlot<u32>,
    pub sets: RichSets<WORDS>,
    /// The tick at whose end the next of the `scheduled` comes.
    pub(super) next_arrival: u32,
    pub fog: Fog<WORDS>,
}

/// Sets of units that spare the passes a look at every unit's extras.
#[derive(Clone, Default)]
pub(crate) struct RichSets<const WORDS: usize> {
    /// Fixed by kind: those with an ability that is aimed, with a cloak, that detect, that keep their
    /// side standing, that expire, that come in waves, and that are still to come by a schedule.
    pub casters: Slots<WORDS>,
    pub cloaked: Slots<WORDS>,
    pub detectors: Slots<WORDS>,
    pub vital: Slots<WORDS>,
    pub mortal: Slots<WORDS>,
    pub recurring: Slots<WORDS>,
    pub scheduled: Slots<WORDS>,
    /// Builders that walk. Like scouts, they do not fight.
    pub workers: Slots<WORDS>,
    /// Those with these flags.
    pub hidden: Slots<WORDS>,
    pub stunned: Slots<WORDS>,
    pub spent: Slots<WORDS>,
    pub bursting: Slots<WORDS>,
    /// Those that bear a status, or did in the last tick.
    pub afflicted: Slots<WORDS>,
    /// Those that may have something to do besides their attack.
    pub busy: Slots<WORDS>,
    /// Those, dead or alive, that have spells on their way.
    pub conjurers: Slots<WORDS>,
    pub blasters: Slots<WORDS>,
    /// Those that died in the last tick.
    pub fallen: Slots<WORDS>,
}

impl<'a, const WORDS: usize, const RICH: bool> Fight<'a, WORDS, RICH> {
    /// Inlined, it would put a whole fight in each frame of rayon's recursion, and overflow the stack.
    #[inline(never)]
    pub fn new(lineup: &'a Lineup<'a>) -> Box<Self> {
        let arena = lineup.arena;
        let army = |side| {
            let mut army = Slots::EMPTY;
            arena.slots_of(side).for_each(|slot| army.insert(slot as u32));
            army
        };
        Box::new(Self {
            lineup,
            players: Default::default(),
            tick: 0,
            units: PerSlot::filled(Unit::default()),
            missiles: PerSlot::filled([0; limits::MISSILES]),
            kinds: PerSlot::filled(&arena.kinds[0]),
            columns: PerSlot::filled(0),
            bodies: Bodies::new(arena.slots()),
            armies: Side::BOTH.map(army),
            living: Slots::EMPTY,
            grounded: Slots::EMPTY,
            regenerating: Slots::EMPTY,
            walking: Slots::EMPTY,
            attacking: Slots::EMPTY,
            wounded: Slots::EMPTY,
            launchers: Slots::EMPTY,
            gauges: PerSlot::filled([1; 8]),
            verdicts: vec![PerSlot::filled(0); arena.rules(Side::Ours).max(arena.rules(Side::Theirs))],
            nearby: PerSlot::filled(Slots::EMPTY),
            wishes: PerSlot::filled(Vector::ZERO),
            strikes: PerSlot::filled(Strike {
                victim: NOBODY,
                shot: &arena.matchups[0].shots[0],
                is_refundable: false,
            }),
            strikers: Slots::EMPTY,
            extras: PerSlot::filled(Extras::default()),
            spawns: PerSlot::filled(Spawn::default()),
            blasts: PerSlot::filled(Blast::default()),
            claims: PerSlot::filled(NO_CLAIM),
            sets: RichSets::default(),
            next_arrival: 0,
            fog: Fog::new(arena),
        })
    }

    pub fn start(&mut self, pairing: usize, setup: &Setup) {
        self.players = self.lineup.players_of(pairing, setup);
        self.tick = 0;
        [self.living, self.grounded, self.regenerating, self.walking, self.attacking, self.wounded, self.launchers] =
            [Slots::EMPTY; 7];
        (self.sets, self.next_arrival) = (RichSets::default(), 0);
        if self.has(SYSTEM_FOG) {
            self.fog = Fog::new(self.lineup.arena);
        }
        for (spawn, slot) in setup.spawns.iter().zip(0..) {
            let kind = &self.lineup.arena.kinds[spawn.kind as usize];
            self.kinds[slot] = kind;
            self.units[slot] = spawned(spawn);
            self.columns[slot] = kind.column;
            self.bodies.radius[slot] = kind.radius;
            self.bodies.place(slot, Vector::new(spawn.x, spawn.y));
            self.living.insert_if(slot, spawn.is_present == 1);
            self.grounded.insert_if(slot, kind.solid == 1);
            self.regenerating.insert_if(slot, kind.regenerates());
            if RICH {
                self.start_extras(slot, spawn);
            }
        }
    }

    /// Whether a system is on.
    #[inline(always)]
    pub(super) fn has(&self, system: u32) -> bool {
        RICH && self.lineup.systems & system != 0
    }

    /// Plays until `end_tick` is next, or the fight is over.
    pub fn play_until(&mut self, end_tick: u32) {
        self.play_watched(end_tick, |_| ());
    }

    /// Shows each tick to `watch` when its hits and blasts are about to land.
    pub fn play_watched(&mut self, end_tick: u32, mut watch: impl FnMut(&Self)) {
        let end_tick = end_tick.min(self.lineup.arena.tick_limit());
        let mut next_scans = self.players.map(|player| self.tick.next_multiple_of(player.scan_period));
        while self.tick < end_tick && self.both_sides_stand() {
            self.observe();
            for side in Side::BOTH {
                if self.tick == next_scans[side as usize] {
                    next_scans[side as usize] += self.players[side as usize].scan_period;
                    self.scan_side(side);
                }
            }
            let was_living = self.living;
            let walked = self.act();
            watch(self);
            self.resolve(walked, was_living);
            self.tick += 1;
        }
    }

    /// A scan changes nothing that the other side's scan reads, so the two can go in turn.
    pub fn scan_side(&mut self, side: Side) {
        let mut sighted = Slots::EMPTY;
        let mut scanners = self.scanners(side);
        if self.has(SYSTEM_FOG) && self.visible(side.enemy()).is_empty() {
            // With nobody in sight, which is most of the time, every scan would come to nothing.
            for slot in std::mem::take(&mut scanners) {
                self.nearby[slot] = Slots::EMPTY;
                self.aim(slot, NOBODY, NO_WEAPON, 0, false);
            }
        }
        for slot in scanners {
            let radius = self.rule(side, self.kinds[slot].first_rule).widest_radius;
            self.nearby[slot] = self.bodies.within(slot, radius) & self.visible(side.enemy());
            sighted = sighted | self.nearby[slot];
        }
        if !sighted.is_empty() || self.has(SYSTEM_ABILITIES) {
            self.survey(side, sighted);
            self.appraise(side, sighted);
        }
        if RICH {
            self.choose(side);
        }
        for slot in scanners {
            self.scan(side, slot);
        }
        if self.has(SYSTEM_FOG) {
            (self.survivors(side) - self.scanners(side)).for_each(|slot| self.stand_down(slot));
        }
        (self.wounded & self.armies[side as usize]).for_each(|slot| self.units[slot].attacker = NOBODY);
        self.wounded = self.wounded - self.armies[side as usize];
    }

    /// The survivors that look for targets.
    pub fn scanners(&self, side: Side) -> Slots<WORDS> {
        if RICH { self.survivors(side) - self.fog.scouts - self.sets.workers } else { self.survivors(side) }
    }

    pub fn is_over(&self) -> bool {
        self.tick == self.lineup.arena.tick_limit() || !self.both_sides_stand()
    }

    fn both_sides_stand(&self) -> bool {
        Side::BOTH.iter().all(|&side| self.stands(side))
    }

    /// A unit whose burst is still to come keeps its side standing for that tick.
    pub(super) fn stands(&self, side: Side) -> bool {
        if !RICH {
            return !self.survivors(side).is_empty();
        }
        let pillars = (self.living | self.sets.bursting) & self.sets.vital & self.armies[side as usize];
        !pillars.is_empty() || self.tick < self.lineup.arena.reinforced_until[side as usize]
    }

    pub(super) fn side_of(&self, slot: u32) -> Side {
        Side::BOTH[usize::from(self.armies[1].contains(slot))]
    }

    /// The survivors that the other side can see.
    pub fn visible(&self, side: Side) -> Slots<WORDS> {
        if RICH { self.survivors(side) - self.sets.hidden } else { self.survivors(side) }
    }

    /// How far a unit walks in this tick.
    pub(super) fn step(&self, slot: u32) -> u32 {
        if RICH { self.extras[slot].step } else { self.kinds[slot].step }
    }

    /// The kind that others see a unit as, which differs from its own while it is lifted.
    pub(super) fn apparent_kind(&self, slot: u32) -> u32 {
        self.units[slot].kind - self.kinds[slot].column + self.columns[slot]
    }

    pub(super) fn action(&self, index: u32) -> &'a Action {
        &self.lineup.arena.actions[index as usize]
    }

    pub fn survivors(&self, side: Side) -> Slots<WORDS> {
        self.living & self.armies[side as usize]
    }

    /// The survivors on a unit's own side, itself included.
    pub(super) fn allies(&self, slot: u32) -> Slots<WORDS> {
        self.survivors(self.side_of(slot))
    }

    pub(super) fn matchup(&self, slot: u32, enemy: u32) -> &'a Matchup {
        &self.lineup.arena.matchups[(self.kinds[slot].first_matchup + self.columns[enemy]) as usize]
    }

    pub(super) fn shot(&self, slot: u32, enemy: u32, weapon: u32) -> &'a Shot {
        &self.matchup(slot, enemy).shots[weapon as usize]
    }
}

pub(super) fn spawned(spawn: &Spawn) -> Unit {
    Unit {
        x: spawn.x,
        y: spawn.y,
        kind: spawn.kind,
        health: spawn.health * spawn.is_present,
        shields: spawn.shields * spawn.is_present,
        energy: spawn.energy,
        stream: spawn.stream,
        hurt_at: LONG_AGO,
        quarry: NOBODY,
        attacker: NOBODY,
        victim: NOBODY,
        ..Unit::default()
    }
}
