//! One fight as the player reads it. Its rows are arrays of whole numbers, which keeps a large fight small.

use anyhow::Result;
use indexmap::IndexMap;
use serde::Serialize;
use sim_kernel::control::{Playbook, Preset, Profile};
use sim_kernel::explain::UnitPick;
use sim_kernel::replay::{Event, Outline, Replay, Sighting, UnitId};
use sim_kernel::roster::{Target, Weapon};
use sim_kernel::scenario::{Side, Troop};
use sim_kernel::{Backend, Fixed, TICKS_PER_SECOND, names};

use super::{Contestant, Showing};

/// The ticks between frames in a fight that is small enough.
const FINEST_STRIDE: u32 = 2;
const MOST_HEATMAPS: u32 = 300;

/// How much a recording may hold. A longer or larger fight has fewer frames, shots and scans.
#[derive(Clone, Copy)]
pub(crate) struct Detail {
    unit_frames: u64,
    candidates: u64,
}

impl Detail {
    pub const FULL: Self = Self { unit_frames: 1_000_000, candidates: 12_000_000 };
    /// Two fights take under 3 MB.
    pub const EMBEDDED: Self = Self { unit_frames: 100_000, candidates: 600_000 };
}

#[derive(Serialize)]
pub(super) struct Recording<'a> {
    label: &'a str,
    ticks: u32,
    margin: f64,
    winner: Option<Side>,
    /// All that ever lived. Rows name a unit by its place here; a later wave reuses its forerunner's.
    #[serde(serialize_with = "values")]
    units: IndexMap<UnitId, Unit<'a>>,
    frames: Vec<Frame>,
    scans: Vec<Scan>,
    /// The tick, the ticks in flight, from whom and at whom.
    shots: Vec<[u32; 4]>,
    blasts: Vec<Blast>,
    /// Under fog, the point of each cell of our heatmap.
    heat_cells: Vec<[f64; 2]>,
    heatmaps: Vec<Heatmap>,
}

#[derive(Serialize)]
struct Unit<'a> {
    #[serde(flatten)]
    id: UnitId,
    name: String,
    spawner: Option<&'a str>,
    radius: Fixed,
    sight: Fixed,
    is_flying: bool,
    is_structure: bool,
    health: Fixed,
    shields: Fixed,
    energy: Fixed,
    slots: Vec<Slot<'a>>,
}

/// One of a unit's profiles.
#[derive(Serialize)]
struct Slot<'a> {
    #[serde(skip)]
    key: &'a str,
    name: String,
    preset: Option<&'static str>,
    rules: String,
    validators: Vec<String>,
    /// One for each weapon that it serves, in cells from the unit's edge to a candidate's.
    scan_radii: Vec<Fixed>,
}

#[derive(Serialize)]
struct Frame {
    tick: u32,
    /// Each living unit: which, x and y in hundredths of a cell, health, shields, energy, and flags: 1 if its enemy
    /// cannot see it, 2 if it is stunned, and 4 if it scouts.
    units: Vec<[u32; 7]>,
    /// Each of our scouts that has a claim: which, and x and y in cells.
    claims: Vec<[u32; 3]>,
}

#[derive(Serialize)]
struct Scan {
    tick: u32,
    side: Side,
    picks: Vec<Pick>,
}

/// The unit, the slot, the target or -1, the reason, and the candidates, best first. Each of those takes three numbers:
/// which unit, a bit for each validator that it passed, and its rank.
#[derive(Serialize)]
struct Pick(u32, usize, i64, u8, Vec<u32>);

#[derive(Serialize)]
struct Blast {
    tick: u32,
    from: u32,
    ability: Option<String>,
    /// In hundredths of a cell.
    at: [u32; 2],
    /// The radius, the heading, the span's start and end, and the arc: see [`Outline`].
    outline: Option<[f32; 5]>,
}

#[derive(Serialize)]
struct Heatmap {
    tick: u32,
    hottest: u32,
    /// Each cell's heat, in hundredths of the hottest.
    cells: Vec<u8>,
}

fn values<S: serde::Serializer>(units: &IndexMap<UnitId, Unit<'_>>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(units.values())
}

fn hundredths(at: [f64; 2]) -> [u32; 2] {
    at.map(|cells| (100.0 * cells).round() as u32)
}

impl<'a> Recording<'a> {
    pub fn of(showing: &'a Showing<'_>, ours: &'a Contestant, detail: Detail) -> Result<Self> {
        let Showing { arena, setup, theirs, .. } = showing;
        let playbooks = [&ours.playbook, &theirs.playbook];
        let lineup = showing.lineup(ours)?;
        let outcome = Backend::Cpu.play(&lineup, std::slice::from_ref(setup))?[0];
        let (ticks, slots) = (outcome.ticks, arena.slots() as u64);
        let stride = |each_tick: u64, budget: u64| (u64::from(ticks) * each_tick).div_ceil(budget) as u32;
        let frame_stride = stride(slots, detail.unit_frames).max(FINEST_STRIDE);
        let scan_stride = stride(slots * (slots / 2 + 8), detail.candidates);
        let heat_stride = (ticks / MOST_HEATMAPS).max(TICKS_PER_SECOND);
        let mut replay = Replay::new(&lineup, 0, setup);
        let mut recording = Self {
            label: &ours.label,
            ticks,
            margin: setup.margin(&outcome),
            winner: setup.winner(&outcome),
            units: IndexMap::new(),
            frames: Vec::new(),
            scans: Vec::new(),
            shots: Vec::new(),
            blasts: Vec::new(),
            heat_cells: replay.heatmap(Side::Ours).map(|cell| cell.at).collect(),
            heatmaps: Vec::new(),
        };
        let mut next_scans = [0; 2];
        for tick in 0..=ticks {
            recording.enlist(&replay, playbooks);
            if tick % frame_stride == 0 || tick == ticks {
                recording.add_frame(&replay);
            }
            if tick % heat_stride == 0 && arena.scenario().has_fog() {
                recording.add_heatmap(&replay);
            }
            for (side, next_scan) in Side::BOTH.into_iter().zip(&mut next_scans) {
                if replay.is_about_to_scan(side) && tick >= *next_scan {
                    *next_scan = tick + scan_stride;
                    recording.add_scan(tick, side, &replay.scan(side, playbooks[side as usize]).0);
                }
            }
            let events = replay.step().into_iter().filter(|_| tick % frame_stride < 4 * FINEST_STRIDE);
            events.for_each(|event| recording.add_event(tick, event));
        }
        Ok(recording)
    }

    fn place(&self, id: UnitId) -> u32 {
        self.units.get_index_of(&id).expect("a unit is enlisted before it acts or is aimed at") as u32
    }

    fn enlist(&mut self, replay: &Replay<'a, '_>, playbooks: [&'a Playbook; 2]) {
        for Sighting { id, .. } in Side::BOTH.into_iter().flat_map(|side| replay.survivors(side)) {
            self.units.entry(id).or_insert_with(|| Unit::new(id, replay.troop(id), playbooks[id.side as usize]));
        }
    }

    fn add_frame(&mut self, replay: &Replay<'_, '_>) {
        let scouts = Side::BOTH.map(|side| replay.scouts(side).collect::<Vec<_>>());
        let row = |unit: Sighting<'_>| {
            let is_scout = scouts[unit.id.side as usize].iter().any(|scout| scout.unit == unit.id.unit);
            let flags = u32::from(unit.is_hidden) | u32::from(unit.is_stunned) << 1 | u32::from(is_scout) << 2;
            let ([x, y], up) = (hundredths(unit.at), |pool: Fixed| pool.exact().ceil() as u32);
            [self.place(unit.id), x, y, up(unit.health), up(unit.shields), unit.energy.exact() as u32, flags]
        };
        let claims = scouts[0].iter().filter_map(|scout| {
            let [x, y] = scout.claim?.at.map(|cells| cells.round() as u32);
            Some([self.place(UnitId { side: Side::Ours, unit: scout.unit }), x, y])
        });
        let units = Side::BOTH.into_iter().flat_map(|side| replay.survivors(side)).map(row).collect();
        self.frames.push(Frame { tick: replay.ticks(), units, claims: claims.collect() });
    }

    fn add_heatmap(&mut self, replay: &Replay<'_, '_>) {
        let heats: Vec<_> = replay.heatmap(Side::Ours).map(|cell| cell.heat).collect();
        let hottest = heats.iter().copied().fold(1.0, f64::max);
        let cells = heats.iter().map(|heat| (100.0 * heat / hottest).round() as u8).collect();
        self.heatmaps.push(Heatmap { tick: replay.ticks(), hottest: hottest as u32, cells });
    }

    /// Picks with neither a target nor a candidate are left out.
    fn add_scan(&mut self, tick: u32, side: Side, picks: &[UnitPick]) {
        let row = |pick: &UnitPick| {
            let id = UnitId { side, unit: pick.unit };
            let slot = self.units[&id].slots.iter().position(|slot| slot.key == pick.slot).expect("it is the unit's");
            let candidates = pick.candidates.iter().flat_map(|candidate| {
                [self.place(candidate.id), candidate.passed.iter().map(|index| 1 << index).sum(), candidate.rank]
            });
            let target = pick.target.map_or(-1, |target| self.place(target).into());
            Pick(self.place(id), slot, target, pick.reason as u8, candidates.collect())
        };
        let picks = picks.iter().filter(|pick| pick.target.is_some() || !pick.candidates.is_empty()).map(row).collect();
        self.scans.push(Scan { tick, side, picks });
    }

    fn add_event(&mut self, tick: u32, event: Event<'_>) {
        match event {
            Event::Shot { from, to, flight } => {
                self.shots.push([tick, flight, self.place(from), self.place(to)]);
            }
            Event::Blast { from, ability, at, outline } => self.blasts.push(Blast {
                tick,
                from: self.place(from),
                ability: ability.map(names::spaced),
                at: hundredths(at),
                outline: outline.map(|Outline { radius, heading, span: [start, end], arc }| {
                    [radius, heading.round(), start, end, arc.round()].map(|number| number as f32)
                }),
            }),
        }
    }
}

impl<'a> Unit<'a> {
    fn new(id: UnitId, troop: &'a Troop, playbook: &'a Playbook) -> Self {
        let (unit, profiles) = (&troop.unit, playbook.profiles_of(troop));
        let served = unit.weapons.chunks(if profiles.len() == 1 { unit.weapons.len() } else { 1 });
        let attacks =
            profiles.iter().zip(served).map(|(&(key, profile), weapons)| Slot::new(key, profile, troop, weapons));
        let spells = troop.abilities.iter().filter(|ability| ability.target != Target::Caster).map(|ability| {
            Slot::new(&ability.name, playbook.ability_profile(troop, ability), troop, &[ability.as_weapon()])
        });
        Self {
            id,
            name: names::spaced(&unit.name),
            spawner: troop.role.name.as_deref(),
            radius: unit.radius,
            sight: unit.sight,
            is_flying: unit.flying,
            is_structure: unit.is_structure(),
            health: unit.health,
            shields: unit.shields,
            energy: unit.energy.max,
            slots: attacks.chain(spells).collect(),
        }
    }
}

impl<'a> Slot<'a> {
    fn new(key: &'a str, profile: &Profile, troop: &Troop, weapons: &[Weapon]) -> Self {
        let mut scan_radii: Vec<_> =
            weapons.iter().map(|weapon| troop.scan_radius(weapon, profile.scan_radius.of(weapon))).collect();
        scan_radii.dedup();
        Self {
            key,
            name: names::spaced(key),
            preset: Preset::with_profile(profile).map(|preset| preset.name.as_str()),
            rules: profile.to_string(),
            validators: profile.validators.iter().map(ToString::to_string).collect(),
            scan_radii,
        }
    }
}
