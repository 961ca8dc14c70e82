//! The `evochamber` command: arguments, progress and printing.

mod commands;
mod options;
mod output;
mod progress;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use sim_kernel::InputError;

use commands::{
    bench, completions, devices, evaluate, explain, export, fight, import, init, island, list, replay, report, run,
    status, verify,
};

/// Evolves the rules that tell RTS units whom to shoot and where to scout.
///
/// A SCENARIO or JOB is a file or a built-in name. A PLAYBOOK is a file, a run's folder or a preset's name.
#[derive(Parser)]
#[command(version, after_help = "Start with `evochamber run`, then `evochamber init my-job`.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Evolve a playbook, test the champion, and write a run's folder
    Run(run::Start),
    /// Carry a run on from its checkpoint
    Resume(run::Resume),
    /// Play one epoch of one island; `run --slurm` submits these
    Island(island::Island),
    /// Say how far a run has come, also while it goes on
    Status(status::Status),
    /// Redraw a run's report, or lay several runs over each other
    Report(report::Report),
    /// Write a champion or a playbook as Basic Mode presets, for a map, a bot or a program
    Export(export::Export),
    /// Play fights between two playbooks and score them
    Fight(fight::Fight),
    /// Show whom each of our units picks at one scan and why, under fog what our side knows, and in a match what it builds
    Explain(explain::Explain),
    /// Write one fight as an HTML player, beside the baseline's on the same setup
    Replay(replay::Replay),
    /// Score playbooks for an outside optimizer: JSON lines in and out
    Evaluate(evaluate::Evaluate),
    /// Check the GPU against the CPU reference, bit for bit
    Verify(verify::Verify),
    /// Measure fights and ticks a second
    Bench(bench::Bench),
    /// List the GPU adapters
    Devices(devices::Devices),
    /// List the built-in jobs, scenarios, presets and units, or one unit's stats
    List(list::List),
    /// Write commented starter files into a folder
    Init(init::Init),
    /// Turn a dump of the game's data into a roster or a terrain
    Import(import::Import),
    /// Print a script that lets a shell complete these commands
    Completions(completions::Completions),
}

fn main() -> ExitCode {
    // Mesa's layer for ordering GPUs prints errors where there is no desktop, and we order them ourselves.
    #[expect(unsafe_code, reason = "Vulkan's loader has no other switch for it")]
    // SAFETY: no other thread has started yet.
    unsafe {
        std::env::set_var("NODEVICE_SELECT", "1");
    }
    let result = match Arguments::parse().command {
        Command::Run(command) => command.execute(),
        Command::Resume(command) => command.execute(),
        Command::Status(command) => command.execute(),
        Command::Evaluate(command) => command.execute(),
        Command::Export(command) => command.execute(),
        Command::Fight(command) => command.execute(),
        Command::Explain(command) => command.execute(),
        Command::Replay(command) => command.execute(),
        Command::Report(command) => command.execute(),
        Command::Island(command) => command.execute(),
        Command::Verify(command) => command.execute(),
        Command::Bench(command) => command.execute(),
        Command::Devices(command) => command.execute(),
        Command::List(command) => command.execute(),
        Command::Init(command) => command.execute(),
        Command::Import(command) => command.execute(),
        Command::Completions(command) => command.execute(Arguments::command()),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    output::say(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<InputError>() { 2 } else { 1 })
}
