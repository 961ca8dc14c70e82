//! The arguments that several commands share.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use populations::job::ExportTarget;
use populations::run::{Run, find_playbook};
use sim_kernel::control::{GAME_DEFAULT, Glossary, Playbook};
use sim_kernel::gpu::Adapter;
use sim_kernel::roster::Roster;
use sim_kernel::scenario::Scenario;
use sim_kernel::{Arena, Backend, InputError, Lineup, Purpose, Seed, Setup, names};
use strum::VariantArray;

use crate::output::say;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum BackendChoice {
    /// A hardware GPU if there is one, else the CPU
    Auto,
    /// A GPU or a software driver, and never the CPU
    Gpu,
    /// The CPU reference, on all cores
    Cpu,
}

#[derive(Args)]
pub struct BackendOptions {
    /// Where fights are played; the results are the same
    #[arg(long, value_enum, ignore_case = true, default_value_t = BackendChoice::Auto)]
    pub backend: BackendChoice,
    /// The GPU to use: its number in `devices`, or part of its name
    #[arg(long)]
    pub adapter: Option<String>,
    /// Leave the GPU free for half of the time, for the display that it may also drive
    #[arg(long)]
    pub gentle: bool,
}

impl BackendOptions {
    /// Whether the user asked for the shaders, whatever the hardware.
    fn insists_on_gpu(&self) -> bool {
        self.backend == BackendChoice::Gpu || self.adapter.is_some()
    }

    /// The same options, for another process.
    pub fn as_arguments(&self) -> Vec<String> {
        let backend = self.backend.to_possible_value().map(|value| format!("--backend={}", value.get_name()));
        let adapter = self.adapter.as_ref().map(|adapter| format!("--adapter={adapter}"));
        [backend, adapter, self.gentle.then(|| "--gentle".to_owned())].into_iter().flatten().collect()
    }

    /// Only the reference can be watched, so a GPU that is asked for vouches for the same fight.
    pub fn vouch_for(&self, arena: &Arena, playbooks: &[Playbook; 2], setup: &Setup) -> Result<()> {
        if self.insists_on_gpu() {
            let (lineup, setups) = (Lineup::new(arena, &playbooks[..1], &playbooks[1..])?, std::slice::from_ref(setup));
            if self.open()?.play(&lineup, setups)? != Backend::Cpu.play(&lineup, setups)? {
                bail!("the GPU ends this fight differently from the CPU; `evochamber verify` finds where");
            }
        }
        Ok(())
    }

    /// Opens the back end, and says which it is.
    pub fn open(&self) -> Result<Backend> {
        let mut backend = match self.backend {
            BackendChoice::Cpu if self.adapter.is_some() => {
                return Err(InputError::new("`--backend cpu` uses no adapter")
                    .help("leave out one of the two")
                    .at("--adapter")
                    .into());
            }
            BackendChoice::Cpu => Backend::Cpu,
            _ if self.insists_on_gpu() => Backend::on(Adapter::choose(self.adapter.as_deref())?)?,
            _ => Backend::fastest(say),
        };
        if let (Backend::Gpu(gpu), true) = (&mut backend, self.gentle) {
            gpu.be_gentle();
        }
        let fell_back = self.backend == BackendChoice::Auto && matches!(backend, Backend::Cpu);
        say(format_args!(
            "Playing on the {backend}{}.",
            if fell_back { ", since there is no usable hardware GPU" } else { "" }
        ));
        Ok(backend)
    }
}

pub fn export_target() -> impl TypedValueParser<Value = ExportTarget> {
    let value = |target: &ExportTarget| PossibleValue::new(<&str>::from(target)).help(target.purpose());
    PossibleValuesParser::new(ExportTarget::VARIANTS.iter().map(value))
        .map(|typed| *names::find(&typed, ExportTarget::VARIANTS).expect("it is a possible value"))
}

#[derive(Args)]
pub struct RosterOption {
    /// The roster, where no file names one: a file or a built-in name [default: sc2]
    #[arg(long)]
    roster: Option<String>,
}

impl RosterOption {
    pub fn load(&self) -> Result<Arc<Roster>> {
        Ok(self.given()?.unwrap_or_else(Roster::standard))
    }

    pub fn given(&self) -> Result<Option<Arc<Roster>>> {
        let load = |reference| Roster::load(reference, Some(Path::new(""))).map_err(|error| error.at("--roster"));
        Ok(self.roster.as_deref().map(load).transpose()?.map(Arc::new))
    }
}

/// A scenario and who plays it.
#[derive(Args)]
pub struct Matchup {
    /// A scenario's file or built-in name
    scenario: String,
    /// Our playbook: a file, a run's folder or a preset's name
    #[arg(long, value_name = "PLAYBOOK", default_value = GAME_DEFAULT)]
    pub ours: String,
    /// Their playbook
    #[arg(long, value_name = "PLAYBOOK", default_value = GAME_DEFAULT)]
    pub theirs: String,
    /// The seed from which setups are drawn
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    roster: RosterOption,
}

impl Matchup {
    /// A champion is played with the units that it was evolved for, unless a roster is named.
    fn roster(&self) -> Result<Arc<Roster>> {
        if let Some(given) = self.roster.given()? {
            return Ok(given);
        }
        let own_roster = |reference: &String| Run::open(Path::new(reference)).ok()?.own_roster();
        let Some(roster) = own_roster(&self.ours).or_else(|| own_roster(&self.theirs)) else {
            return Ok(Roster::standard());
        };
        say(format_args!("Using the run's roster, `{}`, unless the scenario names one.", roster.name));
        Ok(roster)
    }

    /// The first setup that `fight` would play.
    pub fn first_setup(&self, arena: &Arena) -> Setup {
        Setup::draw(arena, Seed(self.seed, Purpose::Fight), 0)
    }

    /// The compiled scenario, our playbook and theirs.
    pub fn load(&self) -> Result<(Arena, [Playbook; 2])> {
        let scenario = Scenario::load(&self.scenario, &self.roster()?)?;
        let playbooks =
            [playbook_for(&scenario, &self.ours, "--ours")?, playbook_for(&scenario, &self.theirs, "--theirs")?];
        Ok((Arena::new(scenario), playbooks))
    }
}

/// The playbook that a flag names.
pub fn playbook_for(scenario: &Scenario, reference: &str, flag: &str) -> Result<Playbook, InputError> {
    let playbook = find_playbook(reference, Some(Path::new("")), &Glossary::of_scenarios([scenario]));
    playbook.and_then(|found| found.check(scenario).map(|()| found)).map_err(|error| error.at(flag))
}
