//! Compiling the shader for a scenario.

use shaders::Variant;

use super::pacer::{Pace, Pacer};
use super::{Device, GpuError};
use crate::scenario::Side;
use crate::tables::{self, Lineup};

/// Lavapipe silently ends a thread's loops once they have run 65,535 iterations in all.
const SOFTWARE_ITERATIONS: u32 = 65_000;
/// Even one workgroup alone takes a few milliseconds for this many ticks.
const MOST_TICKS: u32 = 512;

/// One variant's pipeline, and what is known of its speed.
pub(super) struct Kernel {
    pub pipeline: wgpu::ComputePipeline,
    pub pacer: Pacer,
}

/// The variant of the shader that plays a lineup's fights.
pub fn variant(lineup: &Lineup<'_>) -> Variant {
    let arena = lineup.arena;
    Variant {
        slots: Side::BOTH.map(|side| arena.slots_of(side).len() as u32),
        rules: Side::BOTH.map(|side| arena.rules(side) as u32),
        missiles: arena.missiles,
        systems: lineup.systems,
        abilities: arena.kinds.iter().map(|kind| kind.abilities).fold(0, u32::max),
        merges: lineup.systems & tables::SYSTEM_MERGES != 0,
        heat_cells: arena.atlas.cells,
        grounds: arena.estate.grounds,
        match_iterations: arena.estate.review_iterations(arena.slots() as u32),
        regenerates: arena.kinds.iter().any(tables::Kind::regenerates),
    }
}

/// A variant's WGSL.
pub fn shader_source(variant: &Variant) -> String {
    let structs: String = tables::layouts().iter().map(|layout| layout.wgsl()).collect();
    variant.source(&(tables::wgsl_constants() + &structs))
}

impl Kernel {
    pub fn compile(device: &Device, variant: &Variant, is_gentle: bool, source: String) -> Result<Self, GpuError> {
        let descriptor =
            wgpu::ShaderModuleDescriptor { label: Some("fight"), source: wgpu::ShaderSource::Wgsl(source.into()) };
        let checks = wgpu::ShaderRuntimeChecks {
            force_loop_bounding: shaders::IS_CHECKED,
            int_div_checks: shaders::IS_CHECKED,
            ..Default::default()
        };
        #[expect(
            unsafe_code,
            reason = "the two checks slow the inner loops, and guard against nothing that can happen"
        )]
        // SAFETY: every loop counts to a constant or to a table's entry, or clears a word's bits. Every
        // divisor is positive, as the CPU twin confirms by not panicking. Bounds checks stay on.
        let module = unsafe { device.handle.create_shader_module_trusted(descriptor, checks) };
        let pipeline = device.handle.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("fight"),
            layout: None,
            module: &module,
            entry_point: Some(shaders::ENTRY_POINT),
            compilation_options: Default::default(),
            cache: None,
        });
        device.check()?;
        let is_hardware = device.adapter.is_hardware;
        let pace = match (is_gentle, is_hardware) {
            (true, _) => Pace::Gentle,
            (false, true) => Pace::Watched,
            (false, false) => Pace::Unwatched,
        };
        let most_ticks = if is_hardware { MOST_TICKS } else { most_software_ticks(variant) };
        Ok(Self { pipeline, pacer: Pacer::new(most_ticks, pace) })
    }
}

/// The most ticks in a dispatch whose loops would, at worst, stay under lavapipe's cap.
fn most_software_ticks(variant: &Variant) -> u32 {
    let each_tick = variant.iterations_per_tick(tables::MAX_VALIDATORS, tables::MAX_TURNS);
    // Reviews are at least a second apart, so each second of a dispatch holds one.
    let fits = |ticks: &u32| {
        ticks * each_tick + ticks.div_ceil(tables::SECOND) * variant.match_iterations <= SOFTWARE_ITERATIONS
    };
    (1..=MOST_TICKS).take_while(fits).last().unwrap_or(1)
}
