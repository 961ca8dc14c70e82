//! Playing one lineup's fights on the device, a round at a time.

use std::collections::hash_map::Entry;
use std::ops::Range;
use std::time::Instant;

use shaders::Variant;
use wgpu::BufferUsages as Usage;

use super::buffers::{Workspace, upload};
use super::kernel::{self, Kernel};
use super::{Device, Gpu, GpuError};
use crate::scenario::{Setup, Side};
use crate::tables::*;

/// The most memory for the units of one round. A software driver takes it from the host.
const SAVED_BYTES: u64 = 256 << 20;
const SOFTWARE_SAVED_BYTES: u64 = 16 << 20;

/// A lineup and its setups on the device. A *round* is the fights that are dispatched together.
pub(crate) struct Batch<'a> {
    device: &'a Device,
    kernel: &'a mut Kernel,
    workspace: &'a mut Workspace,
    variant: Variant,
    /// The read-only bindings, in order.
    tables: [wgpu::Buffer; 17],
    total: usize,
    /// Its `first_tick` is the tick that the round has reached.
    dispatch: Dispatch,
    round: Option<Round>,
}

struct Round {
    bindings: wgpu::BindGroup,
    dispatch: wgpu::Buffer,
    saved: wgpu::Buffer,
    saved_extras: wgpu::Buffer,
    fogs: wgpu::Buffer,
    outcomes: wgpu::Buffer,
    counters: wgpu::Buffer,
    workgroups: u32,
    running: u32,
}

impl<'a> Batch<'a> {
    /// Uploads the tables. With `saves_ended`, [`Batch::saved_words`] also holds the fights that have ended.
    pub fn new(gpu: &'a mut Gpu, lineup: &Lineup<'_>, setups: &[Setup], saves_ended: bool) -> Result<Self, GpuError> {
        let (device, arena) = (&gpu.device, lineup.arena);
        let variant = kernel::variant(lineup);
        let kernel = match gpu.kernels.entry(variant) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Kernel::compile(
                device,
                &variant,
                gpu.is_gentle,
                (gpu.rewrite)(kernel::shader_source(lineup)),
            )?),
        };
        let spawns: Vec<&[Spawn]> = setups.iter().map(|setup| &setup.spawns[..]).collect();
        let tables = [
            upload(device, &arena.kinds),
            upload(device, &arena.matchups),
            upload(device, &lineup.players),
            upload(device, &lineup.rules),
            upload(device, &lineup.rows.tests.prospects),
            upload(device, &lineup.rows.tests.intervals),
            upload(device, &lineup.rows.tests.comparisons),
            upload(device, &spawns.concat()),
            upload(device, &arena.actions),
            upload(device, &arena.effects),
            upload(device, &arena.statuses),
            upload(device, &arena.routes),
            upload(device, &arena.atlas.spots),
            upload(device, &arena.omens),
            upload(device, &arena.estate.lines),
            upload(device, &arena.estate.sites),
            upload(device, &lineup.plans),
        ];
        let dispatch = Dispatch {
            unit_limit: arena.estate.unit_limit,
            first_mass: arena.estate.first_stores[0],
            first_energy: arena.estate.first_stores[1],
            setups: setups.len() as u32,
            our_players: lineup.counts[0] as u32,
            their_players: lineup.counts[1] as u32,
            tick_limit: arena.tick_limit(),
            scan_period: arena.scenario().scan_period,
            gauges: lineup.players.iter().fold(0, |gauges, player| gauges | player.gauges | player.caster_gauges),
            map_width: arena.map_size().x,
            map_height: arena.map_size().y,
            our_kinds: arena.first_kind(Side::Theirs),
            rest: arena.rest,
            ours_reinforced_until: arena.reinforced_until[0],
            theirs_reinforced_until: arena.reinforced_until[1],
            review_period: arena.review_period(),
            heat_columns: arena.atlas.columns,
            starts: arena.atlas.starts,
            mainland: arena.atlas.mainland,
            saves_ended: saves_ended.into(),
            ..Dispatch::default()
        };
        let total = lineup.pairings() * setups.len();
        Ok(Self { device, kernel, workspace: &mut gpu.workspace, variant, tables, total, dispatch, round: None })
    }

    /// Starts the next fights, as many as suit the device, and returns their numbers.
    pub fn next_round(&mut self) -> Result<Option<Range<usize>>, GpuError> {
        let first = (self.dispatch.first_fight + self.dispatch.fights) as usize;
        if first == self.total {
            return Ok(None);
        }
        let limits = self.device.handle.limits();
        let bytes = if self.device.adapter.is_hardware { SAVED_BYTES } else { SOFTWARE_SAVED_BYTES };
        let bytes = bytes.min(limits.max_storage_buffer_binding_size).min(limits.max_buffer_size);
        let in_workgroup = u64::from(self.variant.fights_per_workgroup());
        let workgroups = (bytes / (self.fight_bytes().iter().sum::<u64>() * in_workgroup))
            .min(limits.max_compute_workgroups_per_dimension.into())
            .min(self.kernel.pacer.workgroups());
        let fights = first..self.total.min(first + (workgroups * in_workgroup) as usize);
        self.start_round(fights.clone())?;
        Ok(Some(fights))
    }

    /// Starts these fights from their first tick.
    pub fn start_round(&mut self, fights: Range<usize>) -> Result<(), GpuError> {
        let (device, count) = (self.device, fights.len() as u64);
        self.dispatch =
            Dispatch { first_fight: fights.start as u32, fights: count as u32, first_tick: 0, ..self.dispatch };
        let written = Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST;
        let [saved_bytes, extras_bytes, fog_bytes] = self.fight_bytes().map(|bytes| count * bytes);
        let fog_bytes = fog_bytes.max(self.fog_bytes());
        let workspace = &mut *self.workspace;
        let dispatch = workspace.dispatch.at_least(
            device,
            size_of::<Dispatch>().next_multiple_of(16) as u64,
            Usage::UNIFORM | Usage::COPY_DST,
        );
        let saved = workspace.saved.at_least(device, saved_bytes, written);
        let saved_extras =
            workspace.saved_extras.at_least(device, extras_bytes.max(size_of::<Extras>() as u64), written);
        let fogs = workspace.fogs.at_least(device, fog_bytes, written);
        let outcomes = workspace.outcomes.at_least(device, count * size_of::<Outcome>() as u64, written);
        let counters = workspace.counters.at_least(device, u64::from(4 * COUNTERS), written);
        let buffers =
            [&dispatch].into_iter().chain(&self.tables).chain([&saved, &saved_extras, &fogs, &outcomes, &counters]);
        let entries: Vec<_> = buffers
            .zip(0..)
            .map(|(buffer, binding)| wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() })
            .collect();
        let layout = self.kernel.pipeline.get_bind_group_layout(0);
        let bindings = device.handle.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &entries,
        });
        let workgroups = self.dispatch.fights.div_ceil(self.variant.fights_per_workgroup());
        self.round = Some(Round {
            bindings,
            dispatch,
            saved,
            saved_extras,
            fogs,
            outcomes,
            counters,
            workgroups,
            running: workgroups,
        });
        device.check()
    }

    /// Plays the round until `end_tick` is next, or every fight has ended.
    pub fn play_until(&mut self, end_tick: u32) -> Result<(), GpuError> {
        let (device, round) = (self.device, self.round.as_mut().expect("a round has started"));
        let end_tick = end_tick.min(self.dispatch.tick_limit);
        while round.running > 0 && self.dispatch.first_tick < end_tick {
            let began = Instant::now();
            self.dispatch.end_tick = end_tick.min(self.dispatch.first_tick + self.kernel.pacer.ticks(round.running));
            device.queue.write_buffer(&round.dispatch, 0, bytemuck::bytes_of(&self.dispatch));
            let mut encoder = device.handle.create_command_encoder(&Default::default());
            if self.dispatch.first_tick == 0 {
                encoder.clear_buffer(&round.outcomes, 0, None);
                if self.variant.heat_cells > 0 {
                    encoder.clear_buffer(&round.fogs, 0, None);
                }
            }
            encoder.clear_buffer(&round.counters, 0, None);
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&self.kernel.pipeline);
            pass.set_bind_group(0, &round.bindings, &[]);
            pass.dispatch_workgroups(round.workgroups, 1, 1);
            drop(pass);
            let counters = self.workspace.submit_and_read(
                device,
                encoder,
                (&round.counters, round.counters.size()),
                <[u32]>::to_vec,
            )?;
            if counters[COUNTER_CUT_SHORT as usize] > 0 {
                return Err(device.error("its driver ended the shader's loops early"));
            }
            let elapsed = began.elapsed();
            self.kernel.pacer.record(counters[COUNTER_TICKS as usize], elapsed);
            std::thread::sleep(self.kernel.pacer.rest_after(elapsed));
            round.running = counters[COUNTER_RUNNING as usize];
            self.dispatch.first_tick = self.dispatch.end_tick;
        }
        Ok(())
    }

    /// Reads the outcomes of a round that has been played to its end.
    pub fn append_outcomes(&mut self, outcomes: &mut Vec<Outcome>) -> Result<(), GpuError> {
        let first = outcomes.len();
        self.read(
            |round| &round.outcomes,
            size_of::<Outcome>() as u64,
            |words| outcomes.extend_from_slice(bytemuck::cast_slice(words)),
        )?;
        if outcomes[first..].iter().any(|outcome| outcome.ticks == 0) {
            return Err(self.device.error("a fight did not finish"));
        }
        Ok(())
    }

    /// The round's units, each as a [`Unit`] and then its missiles; their [`Extras`]; and each fight's `Fog`.
    pub fn saved_words(&mut self) -> Result<[Vec<u32>; 3], GpuError> {
        let [unit_bytes, extras_bytes, fog_bytes] = self.fight_bytes();
        let mut words =
            |buffer, bytes| if bytes == 0 { Ok(Vec::new()) } else { self.read(buffer, bytes, <[u32]>::to_vec) };
        Ok([
            words(|round| &round.saved, unit_bytes)?,
            words(|round| &round.saved_extras, extras_bytes)?,
            words(|round| &round.fogs, fog_bytes)?,
        ])
    }

    fn read<T>(
        &mut self,
        buffer: fn(&Round) -> &wgpu::Buffer,
        bytes_a_fight: u64,
        read: impl FnOnce(&[u32]) -> T,
    ) -> Result<T, GpuError> {
        let source = buffer(self.round.as_ref().expect("a round has started"));
        let encoder = self.device.handle.create_command_encoder(&Default::default());
        self.workspace.submit_and_read(
            self.device,
            encoder,
            (source, bytes_a_fight * u64::from(self.dispatch.fights)),
            read,
        )
    }

    /// What one fight takes of each of the buffers that save it.
    fn fight_bytes(&self) -> [u64; 3] {
        let unit_bytes = size_of::<Unit>() as u32 + 4 * self.variant.missile_words();
        let extras_bytes = if self.variant.systems == 0 { 0 } else { size_of::<Extras>() as u32 };
        let [units, extras] = [unit_bytes, extras_bytes].map(|bytes| u64::from(bytes * self.variant.all_slots()));
        [units, extras, self.fog_bytes() * u64::from(self.variant.heat_cells > 0)]
    }

    /// The size of the shader's `Fog`.
    fn fog_bytes(&self) -> u64 {
        let of_units = self.variant.all_slots() as usize * (size_of::<Dossier>() + size_of::<Duty>());
        let labours = if self.variant.systems & SYSTEM_MATCH == 0 { 1 } else { self.variant.all_slots() as usize };
        let of_a_side = size_of::<Intel>()
            + size_of::<Accounts>()
            + 4 * (2 * (NO_TOWN + 1) + self.variant.heat_cells.max(1)) as usize;
        (of_units + 2 * of_a_side + labours * size_of::<Labour>()) as u64
    }
}
