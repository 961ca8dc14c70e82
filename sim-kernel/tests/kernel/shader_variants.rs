//! The shaders as naga sees them, which needs no adapter. The options are those of wgpu's back ends.

use std::collections::BTreeMap;

use naga::back::{hlsl, msl, spv};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, Module, ResourceBinding, ShaderStage};
use shaders::{ENTRY_POINT, Grounds, STORAGE_BUFFERS, Variant};
use sim_kernel::gpu::{shader_source, variant};
use sim_kernel::roster::Roster;
use sim_kernel::scenario::Scenario;
use sim_kernel::{Arena, Lineup, limits};

/// What DirectX 12 and every Mac offer.
const WORKGROUP_BYTES: u32 = 32 << 10;
/// Metal has 31 slots for buffers, of which wgpu keeps two, and as many for workgroup variables.
const METAL_SLOTS: u8 = 31;

const SYSTEMS: u32 = 11;
/// The first system's bit, which every other system implies.
const EXTRAS: u32 = 1;

const SMALLEST: Variant = Variant {
    slots: [1, 1],
    rules: [1, 1],
    missiles: 0,
    regenerates: false,
    systems: 0,
    abilities: 0,
    merges: false,
    heat_cells: 0,
    grounds: Grounds { lines: [0, 0], markers: 0, towns: 0, spots: 0 },
    match_iterations: 0,
};

/// Every system, and every table at its limit.
const LARGEST: Variant = Variant {
    slots: [limits::UNITS_A_SIDE as u32; 2],
    rules: [(limits::TROOPS_A_SIDE * limits::WEAPONS) as u32; 2],
    missiles: limits::MISSILES as u32,
    regenerates: true,
    systems: (1 << SYSTEMS) - 1,
    heat_cells: 32 * 32,
    grounds: Grounds {
        lines: [limits::LINES as u32; 2],
        markers: (limits::TOWNS + 2 * limits::MARKERS) as u32,
        towns: limits::TOWNS as u32,
        spots: 2 * limits::SPOTS as u32,
    },
    ..SMALLEST
};

const RESTRICTED: BoundsCheckPolicies = BoundsCheckPolicies {
    index: BoundsCheckPolicy::Restrict,
    buffer: BoundsCheckPolicy::Restrict,
    image_load: BoundsCheckPolicy::Restrict,
    binding_array: BoundsCheckPolicy::Unchecked,
};

fn parse(variant: &Variant) -> Module {
    let source = shader_source(variant);
    naga::front::wgsl::parse_str(&source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)))
}

/// Each buffer's binding, a slot for it, and whether it is written.
fn buffers(module: &Module) -> impl Iterator<Item = (ResourceBinding, u8, bool)> {
    module.global_variables.iter().filter_map(|(_, variable)| {
        let is_written = variable.space.access().contains(naga::StorageAccess::STORE);
        variable.binding.map(|binding| (binding, binding.binding as u8, is_written))
    })
}

fn write_spirv(module: &Module, info: &ModuleInfo, has_checks: bool) {
    let options = spv::Options {
        lang_version: (1, 3),
        flags: spv::WriterFlags::LABEL_VARYINGS | spv::WriterFlags::FORCE_POINT_SIZE,
        // Some adapters offer no more than this.
        capabilities: Some([spv::Capability::Shader].into_iter().collect()),
        bounds_check_policies: RESTRICTED,
        force_loop_bounding: has_checks,
        emit_int_div_checks: has_checks,
        ..Default::default()
    };
    let pipeline = spv::PipelineOptions { shader_stage: ShaderStage::Compute, entry_point: ENTRY_POINT.to_owned() };
    spv::write_vec(module, info, &options, Some(&pipeline)).unwrap();
}

fn write_msl(module: &Module, info: &ModuleInfo, has_checks: bool) {
    let target =
        |(binding, slot, mutable)| (binding, msl::BindTarget { buffer: Some(slot), mutable, ..Default::default() });
    let resources = msl::EntryPointResources {
        resources: buffers(module).map(target).collect(),
        sizes_buffer: Some(METAL_SLOTS - 1),
        ..Default::default()
    };
    let options = msl::Options {
        // That of macOS 11, the first for Apple's own chips.
        lang_version: (2, 3),
        per_entry_point_map: [(ENTRY_POINT.to_owned(), resources)].into(),
        fake_missing_bindings: false,
        bounds_check_policies: RESTRICTED,
        force_loop_bounding: has_checks,
        emit_int_div_checks: has_checks,
        ..Default::default()
    };
    let (_, translation) = msl::write_string(module, info, &options, &Default::default()).unwrap();
    // An entry point that cannot be translated is left out, and reported only here.
    translation.entry_point_names[0].as_ref().unwrap();
}

fn write_hlsl(module: &Module, info: &ModuleInfo, has_checks: bool) {
    let target = |(binding, slot, _)| (binding, hlsl::BindTarget { register: u32::from(slot), ..Default::default() });
    let options = hlsl::Options {
        shader_model: hlsl::ShaderModel::V6_0,
        binding_map: buffers(module).map(target).collect(),
        fake_missing_bindings: false,
        force_loop_bounding: has_checks,
        ..Default::default()
    };
    let mut source = String::new();
    let translation = hlsl::Writer::new(&mut source, &options, &Default::default()).write(module, info, None).unwrap();
    translation.entry_point_names[0].as_ref().unwrap();
}

/// Translates a variant for each API, with and without the checks that release builds drop.
fn translate(variant: &Variant) {
    // The harness shows this if a translation fails.
    println!("{variant:?}");
    let module = parse(variant);
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module).unwrap();
    for has_checks in [true, false] {
        write_spirv(&module, &info, has_checks);
        write_msl(&module, &info, has_checks);
        write_hlsl(&module, &info, has_checks);
    }
}

#[test]
fn each_system_alone_translates_for_every_api() {
    assert_eq!(shader_source(&SMALLEST).matches("const SYSTEM_").count(), SYSTEMS as usize);
    (0..SYSTEMS).for_each(|system| translate(&Variant { systems: EXTRAS | 1 << system, ..SMALLEST }));
}

#[test]
fn the_smallest_and_largest_variants_translate_for_every_api() {
    let arena = Arena::new(Scenario::load("match", &Roster::standard()).unwrap());
    let real_match = variant(&Lineup::new(&arena, &[], &[]).unwrap());
    let all_in_a_duel = Variant { systems: LARGEST.systems, heat_cells: 1, ..SMALLEST };
    [SMALLEST, all_in_a_duel, real_match, Variant { systems: 0, ..LARGEST }, LARGEST].iter().for_each(translate);
}

#[test]
fn the_bindings_and_workgroup_variables_fit_metals_slots() {
    let module = parse(&LARGEST);
    let count = |is_in: fn(AddressSpace) -> bool| {
        module.global_variables.iter().filter(|(_, variable)| is_in(variable.space)).count()
    };
    assert_eq!(count(|space| matches!(space, AddressSpace::Storage { .. })), STORAGE_BUFFERS as usize);
    assert!(buffers(&module).count() <= usize::from(METAL_SLOTS - 2));
    assert!(count(|space| space == AddressSpace::WorkGroup) <= usize::from(METAL_SLOTS));
}

/// Workgroup memory grows with these: a workgroup's threads, its fights, and the words in a set of one army.
fn extents(variant: &Variant) -> [u32; 3] {
    let fights = variant.fights_per_workgroup();
    [fights * variant.all_slots(), fights, variant.slots[0].max(variant.slots[1]).div_ceil(32)]
}

/// Only the variants that no other exceeds in every extent are parsed.
#[test]
fn armies_of_every_size_fit_workgroup_memory() {
    let with_fog = Variant { rules: [8, 8], ..LARGEST };
    assert!(with_fog.shares_verdicts() && !Variant { rules: [9, 9], ..with_fog }.shares_verdicts());
    // Fog and matches are the last two systems.
    let without_fog = Variant { systems: with_fog.systems >> 2, heat_cells: 0, ..with_fog };
    for systems in [with_fog, without_fog] {
        let sizes = (1..=LARGEST.slots[0]).flat_map(|ours| (1..=ours).map(move |theirs| [ours, theirs]));
        let by_extents: BTreeMap<_, _> =
            sizes.map(|slots| Variant { slots, ..systems }).map(|variant| (extents(&variant), variant)).collect();
        let is_exceeded = |own: &[u32; 3]| {
            by_extents.keys().any(|other| other != own && other.iter().zip(own).all(|(other, own)| other >= own))
        };
        for (_, variant) in by_extents.iter().filter(|(extents, _)| !is_exceeded(extents)) {
            let module = parse(variant);
            let variables =
                module.global_variables.iter().filter(|(_, variable)| variable.space == AddressSpace::WorkGroup);
            // Metal rounds each variable up.
            let sizes = variables
                .map(|(_, variable)| module.types[variable.ty].inner.size(module.to_ctx()).next_multiple_of(16));
            let bytes: u32 = sizes.sum();
            assert!(bytes <= WORKGROUP_BYTES, "{bytes} for {variant:?}");
        }
    }
}
