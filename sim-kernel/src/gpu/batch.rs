//! Playing one lineup's fights on the device, a round at a time.

use std::collections::hash_map::Entry;
use std::ops::Range;
use std::time::Instant;

use rayon::prelude::*;
use shaders::Variant;
use wgpu::BufferUsages as Usage;

use super::buffers::Workspace;
use super::inputs::{self, Tables};
use super::kernel::{self, Kernel};
use super::{Device, Gpu, GpuError};
use crate::Setup;
use crate::tables::*;

/// The most memory for the units of one round. A software driver takes it from the host.
const SAVED_BYTES: u64 = 256 << 20;
const SOFTWARE_SAVED_BYTES: u64 = 16 << 20;
/// Fewer outcomes than this are not split between cores.
const OUTCOMES_A_TASK: usize = 8192;

/// A lineup and its setups on the device. A *round* is the fights that are dispatched together.
pub(crate) struct Batch<'a> {
    device: &'a Device,
    kernel: &'a mut Kernel,
    workspace: &'a mut Workspace,
    variant: Variant,
    tables: Tables,
    total: usize,
    /// Its `first_tick` is the tick that the round has reached.
    dispatch: Dispatch,
    round: Option<Round>,
    /// The round's workgroups that still have a fight to play.
    running: u32,
}

struct Round {
    bindings: wgpu::BindGroup,
    dispatch: wgpu::Buffer,
    saved: wgpu::Buffer,
    saved_extras: wgpu::Buffer,
    fogs: wgpu::Buffer,
    outcomes: wgpu::Buffer,
    counters: wgpu::Buffer,
}

impl<'a> Batch<'a> {
    /// Uploads the tables. With `saves_ended`, [`Batch::saved_words`] also holds the fights that have ended.
    pub fn new(gpu: &'a mut Gpu, lineup: &Lineup<'_>, setups: &[Setup], saves_ended: bool) -> Result<Self, GpuError> {
        let (device, variant) = (&gpu.device, kernel::variant(lineup));
        let kernel = match gpu.kernels.entry(variant) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(Kernel::compile(
                device,
                &variant,
                gpu.is_gentle,
                (gpu.rewrite)(kernel::shader_source(&variant)),
            )?),
        };
        let tables = inputs::tables(device, &mut gpu.shelf, lineup, setups);
        device.check()?;
        let dispatch = Dispatch { saves_ended: saves_ended.into(), ..inputs::uniforms(lineup, setups) };
        let total = lineup.pairings() * setups.len();
        Ok(Self {
            device,
            kernel,
            workspace: &mut gpu.workspace,
            variant,
            tables,
            total,
            dispatch,
            round: None,
            running: 0,
        })
    }

    /// Starts the next fights, as many as suit the device, and returns their numbers.
    pub fn next_round(&mut self) -> Result<Option<Range<usize>>, GpuError> {
        let first = (self.dispatch.first_fight + self.dispatch.fights) as usize;
        if first == self.total {
            return Ok(None);
        }
        let limits = &self.device.adapter.limits;
        let bytes = if self.device.adapter.is_hardware { SAVED_BYTES } else { SOFTWARE_SAVED_BYTES };
        let bytes = bytes.min(limits.max_storage_buffer_binding_size).min(limits.max_buffer_size);
        let in_workgroup = u64::from(self.variant.fights_per_workgroup());
        let workgroups = (bytes / (self.fight_bytes().iter().sum::<u64>() * in_workgroup))
            .min(limits.max_compute_workgroups_per_dimension.into())
            .min(self.kernel.pacer.workgroups())
            .max(1);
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
        self.round = Some(Round { bindings, dispatch, saved, saved_extras, fogs, outcomes, counters });
        self.running = self.workgroups();
        device.check()
    }

    /// Plays the round until `end_tick` is next, or every fight has ended.
    pub fn play_until(&mut self, end_tick: u32) -> Result<(), GpuError> {
        let end_tick = end_tick.min(self.dispatch.tick_limit);
        while self.running > 0 && self.dispatch.first_tick < end_tick {
            self.dispatch.end_tick = end_tick.min(self.dispatch.first_tick + self.kernel.pacer.ticks(self.running));
            let began = Instant::now();
            let counters = self.submit()?;
            let elapsed = began.elapsed();
            self.kernel.pacer.record(counters[COUNTER_TICKS as usize], elapsed);
            std::thread::sleep(self.kernel.pacer.rest_after(elapsed));
            self.running = counters[COUNTER_RUNNING as usize];
            self.dispatch.first_tick = self.dispatch.end_tick;
        }
        Ok(())
    }

    /// Plays one dispatch to its end, and returns its counters.
    fn submit(&mut self) -> Result<Vec<u32>, GpuError> {
        let (device, round) = (self.device, self.round.as_ref().expect("a round has started"));
        // Each workgroup counts as cut short until it says otherwise, because Metal can abort one without a word.
        let mut counters = [0; COUNTERS as usize];
        counters[COUNTER_CUT_SHORT as usize] = self.workgroups();
        device.queue.write_buffer(&round.counters, 0, bytemuck::bytes_of(&counters));
        device.queue.write_buffer(&round.dispatch, 0, bytemuck::bytes_of(&self.dispatch));
        let mut encoder = device.handle.create_command_encoder(&Default::default());
        if self.dispatch.first_tick == 0 {
            let (fights, [.., fog_bytes]) = (u64::from(self.dispatch.fights), self.fight_bytes());
            encoder.clear_buffer(&round.outcomes, 0, Some(fights * size_of::<Outcome>() as u64));
            encoder.clear_buffer(&round.fogs, 0, Some(fights * fog_bytes));
        }
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.kernel.pipeline);
        pass.set_bind_group(0, &round.bindings, &[]);
        pass.dispatch_workgroups(self.workgroups(), 1, 1);
        drop(pass);
        let source = (&round.counters, round.counters.size());
        let counters = self.workspace.submit_and_read(device, encoder, source, <[u32]>::to_vec)?;
        match counters[COUNTER_CUT_SHORT as usize] {
            0 => Ok(counters),
            // A watchdog may not strike twice, but a software driver's cap on loops would.
            _ if device.adapter.is_hardware => Err(device.lose("its driver ended the shader early")),
            _ => Err(device.error("its driver ended the shader early")),
        }
    }

    /// Reads the outcomes of a round that has been played to its end.
    pub fn append_outcomes(&mut self, outcomes: &mut Vec<Outcome>) -> Result<(), GpuError> {
        let first = outcomes.len();
        // The GPU idles until this is done, and a round can bring tens of megabytes.
        let copy = |words: &[u32]| {
            outcomes.par_extend(bytemuck::cast_slice::<_, Outcome>(words).par_iter().with_min_len(OUTCOMES_A_TASK));
        };
        self.read(|round| &round.outcomes, size_of::<Outcome>() as u64, copy)?;
        if outcomes[first..].par_iter().with_min_len(OUTCOMES_A_TASK).any(|outcome| outcome.ticks == 0) {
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

    fn workgroups(&self) -> u32 {
        self.dispatch.fights.div_ceil(self.variant.fights_per_workgroup())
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
