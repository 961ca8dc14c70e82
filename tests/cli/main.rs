//! End-to-end tests of the binary, as one test program so that they link once.

mod bad_input;
mod cases;
mod commands;
mod desk;
mod exports;
mod islands;
mod leagues;
mod matches;
mod mishaps;
mod reports;
mod runs;
mod stored;
#[path = "../support/vulkan.rs"]
mod vulkan;
