//! The shaders as naga sees them, which needs no adapter.

use naga::valid::{Capabilities, ValidationFlags, Validator};
use sim_kernel::gpu::shader_source;
use sim_kernel::roster::Roster;
use sim_kernel::sample::Richness;
use sim_kernel::scenario::Scenario;
use sim_kernel::{Arena, Lineup, Purpose, Seed, sample};

/// What desktop adapters offer at least.
const WORKGROUP_BYTES: u32 = 32 << 10;

#[test]
fn variants_translate_for_every_api_and_fit_workgroup_memory() {
    let built_in = ["3m", "grand-battle", "tug-of-war", "32v32-spells", "recon"]
        .map(|name| Scenario::load(name, &Roster::standard()).unwrap());
    let sizes = [Richness::Plain, Richness::Rich, Richness::Fogged]
        .into_iter()
        .flat_map(|richness| [(1, richness), (8, richness), (128, richness)]);
    let random = sizes.map(|(size, richness)| sample::scenario(&mut Seed(1, Purpose::Sampling).rng(0), size, richness));
    for arena in built_in.into_iter().chain(random).map(Arena::new) {
        let source = shader_source(&Lineup::new(&arena, &[], &[]).unwrap());
        let module =
            naga::front::wgsl::parse_str(&source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
        let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module).unwrap();
        let shared =
            module.global_variables.iter().filter(|(_, variable)| variable.space == naga::AddressSpace::WorkGroup);
        let bytes: u32 = shared.map(|(_, variable)| module.types[variable.ty].inner.size(module.to_ctx())).sum();
        assert!(bytes <= WORKGROUP_BYTES, "{bytes}");

        naga::back::spv::write_vec(&module, &info, &Default::default(), None).unwrap();
        let metal = naga::back::msl::Options { lang_version: (2, 1), ..Default::default() };
        naga::back::msl::write_string(&module, &info, &metal, &Default::default()).unwrap();
        naga::back::hlsl::Writer::new(&mut String::new(), &Default::default(), &Default::default())
            .write(&module, &info, None)
            .unwrap();
    }
}
