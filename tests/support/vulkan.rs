//! The one place where tests decide whether to skip the shaders.

use std::io::Write;

use sim_kernel::gpu::Adapter;

/// The first adapter. Without one the test says that it is skipped, unless `tests/run` forbids that.
pub fn adapter() -> Option<Adapter> {
    let found = Adapter::choose(None).ok();
    if found.is_none() {
        assert!(std::env::var_os("EVOCHAMBER_REQUIRE_GPU").is_none(), "no GPU adapter was found");
        let line =
            format!("SKIPPED {}: no GPU adapter; `tests/run` installs one\n", std::thread::current().name().unwrap());
        // Written to the stream itself, since the harness hides what a passing test prints.
        std::io::stderr().write_all(line.as_bytes()).unwrap();
    }
    found
}
