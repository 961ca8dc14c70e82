//! One fight's state, and what every pass asks of it.

use fearless_simd::Level;

use super::attack::Strike;
use super::bodies::Bodies;
use super::errand::Errand;
use super::neighbours::Neighbours;
use super::slots::{PerSlot, Slots};
use super::units::{Pools, Units};
use super::watch::Fog;
use crate::limits;
use crate::scenario::Side;
use crate::tables::*;

/// One fight in progress. Its memory is reused from one fight to the next.
///
/// Without `RICH` it leaves out every system beyond plain weapons on open ground, as the shader does.
#[derive(Clone)]
pub(crate) struct Fight<'a, const WORDS: usize, const RICH: bool> {
    pub lineup: &'a Lineup<'a>,
    /// The processor's instructions.
    pub(super) level: Level,
    pub players: [Player; 2],
    /// The tick that is being played, or is next.
    pub tick: u32,
    pub units: Units,
    /// Each unit's missiles, soonest first.
    pub missiles: PerSlot<[u32; limits::MISSILES]>,
    pub(super) kinds: PerSlot<&'a Kind>,
    pub(super) columns: PerSlot<u32>,
    pub(super) pools: Pools,
    /// How far each unit walks in this tick.
    pub(super) steps: PerSlot<u32>,
    pub bodies: Bodies,
    /// By the first slot of each run. They hold for the `listed`, for `NEIGHBOUR_TICKS` or until a birth.
    pub(super) neighbours: PerSlot<Neighbours<WORDS>>,
    pub(super) listed: Slots<WORDS>,

    pub(super) armies: [Slots<WORDS>; 2],
    pub(super) living: Slots<WORDS>,
    /// Those of a kind that collides, and among them those that are not lifted.
    pub(super) solid: Slots<WORDS>,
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

    /// All but the distance, as read at the last scan.
    pub(super) gauges: [PerSlot<u32>; GAUGE_DISTANCE as usize],
    /// The enemies that each unit of the side that scans has within its widest scan radius.
    pub(super) nearby: PerSlot<Slots<WORDS>>,
    /// The hit that each of the `strikers` makes in this tick.
    pub strikes: PerSlot<Strike<'a>>,
    pub strikers: Slots<WORDS>,

    /// The rest is used only if `RICH`.
    pub extras: PerSlot<Extras>,
    pub(super) spawns: PerSlot<Spawn>,
    pub(super) errands: PerSlot<Errand>,
    /// What each of the `blasters` lands in this tick.
    pub blasts: PerSlot<Blast>,
    /// The target that each of the `casters` held at the start of the tick.
    pub(super) claims: PerSlot<u32>,
    pub sets: RichSets<WORDS>,
    /// The tick at whose end the next of the `scheduled` comes.
    pub(super) next_arrival: u32,
    /// The tick before which the next wave of the `recurring` comes.
    pub(super) next_wave: u32,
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
    pub fn new(lineup: &'a Lineup<'a>) -> Box<Self> {
        Self::with_level(lineup, Level::new())
    }

    /// Inlined, it would put a whole fight in each frame of rayon's recursion, and overflow the stack.
    #[inline(never)]
    pub(super) fn with_level(lineup: &'a Lineup<'a>, level: Level) -> Box<Self> {
        let arena = lineup.arena;
        let army = |side| {
            let mut army = Slots::EMPTY;
            arena.slots_of(side).for_each(|slot| army.insert(slot as u32));
            army
        };
        Box::new(Self {
            lineup,
            level,
            players: Default::default(),
            tick: 0,
            units: Units::default(),
            missiles: PerSlot::filled([0; limits::MISSILES]),
            kinds: PerSlot::filled(&arena.kinds[0]),
            columns: PerSlot::filled(0),
            pools: Pools::default(),
            steps: PerSlot::default(),
            bodies: Bodies::new(arena.slots() as u32, level),
            neighbours: PerSlot::default(),
            listed: Slots::EMPTY,
            armies: Side::BOTH.map(army),
            living: Slots::EMPTY,
            solid: Slots::EMPTY,
            grounded: Slots::EMPTY,
            regenerating: Slots::EMPTY,
            walking: Slots::EMPTY,
            attacking: Slots::EMPTY,
            wounded: Slots::EMPTY,
            launchers: Slots::EMPTY,
            gauges: [PerSlot::filled(1); _],
            nearby: PerSlot::filled(Slots::EMPTY),
            strikes: PerSlot::filled(Strike {
                victim: NOBODY,
                shot: &arena.matchups[0].shots[0],
                is_refundable: false,
            }),
            strikers: Slots::EMPTY,
            extras: PerSlot::filled(Extras::default()),
            spawns: PerSlot::filled(Spawn::default()),
            errands: PerSlot::filled(Errand::STAND),
            blasts: PerSlot::filled(Blast::default()),
            claims: PerSlot::filled(NO_CLAIM),
            sets: RichSets::default(),
            next_arrival: 0,
            next_wave: 0,
            fog: Fog::new(arena),
        })
    }

    /// Whether a system is on.
    #[inline(always)]
    pub(super) fn has(&self, system: u32) -> bool {
        RICH && self.lineup.systems & system != 0
    }

    /// The survivors that look for targets.
    pub fn scanners(&self, side: Side) -> Slots<WORDS> {
        if RICH { self.survivors(side) - self.fog.scouts - self.sets.workers } else { self.survivors(side) }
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
        self.steps[slot]
    }

    /// The kind that others see a unit as, which differs from its own while it is lifted.
    pub(super) fn apparent_kind(&self, slot: u32) -> u32 {
        self.units.kind[slot] - self.kinds[slot].column + self.columns[slot]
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
