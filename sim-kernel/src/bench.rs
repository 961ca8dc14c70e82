//! Fixed work for measuring speed, and for noticing that the rules have changed.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use crate::control::{Glossary, Playbook};
use crate::gpu::GpuError;
use crate::input::Source;
use crate::roster::Roster;
use crate::scenario::{Scenario, Side};
use crate::stats::{Signature, Tally};
use crate::{Arena, Backend, Lineup, Purpose, Seed, sample};

/// The built-in scenarios that are timed by default.
pub const SCENARIOS: [&str; 13] = [
    "3m",
    "5m_vs_6m",
    "3s5z",
    "10m_vs_11m",
    "27m_vs_30m",
    "mixed-armies",
    "32v32",
    "32v32-spells",
    "tug-of-war",
    "grand-battle",
    "hunt",
    "recon",
    "match",
];

/// What [`rules_signature`] gives in this release. A test holds the two together.
pub const RULES_SIGNATURE: &str = "a35790c60387063c";

const SEED: Seed = Seed(0, Purpose::Sampling);
/// Random playbooks a side. Large fights get fewer, so that one setup stays short on a CPU.
const PLAYBOOKS: usize = 32;
const PLAYBOOKS_IF_LARGE: usize = 8;

/// The speed of one scenario.
#[derive(Clone, Debug, Serialize)]
pub struct Speed {
    /// The scenario's name.
    pub scenario: String,
    /// The fights timed.
    pub fights: u64,
    /// The time that they took, uploads and read-back included.
    pub seconds: f64,
    /// Their mean length.
    pub mean_ticks: f64,
    /// Fights a second.
    pub fights_per_second: f64,
    /// Ticks a second, where a tick is one whole fight advancing 1/16 s.
    pub ticks_per_second: f64,
}

fn random_playbooks(arena: &Arena) -> [Vec<Playbook>; 2] {
    let (mut rng, count) = (SEED.rng(0), if arena.slots() > 64 { PLAYBOOKS_IF_LARGE } else { PLAYBOOKS });
    Side::BOTH.map(|side| (0..count).map(|_| sample::playbook(&mut rng, arena, side)).collect())
}

/// Times whole fights between random playbooks, in doubling batches, for at least `duration`.
pub fn measure(backend: &mut Backend, scenario: Scenario, duration: Duration) -> Result<Speed, GpuError> {
    let arena = Arena::new(scenario);
    let [ours, theirs] = random_playbooks(&arena);
    let lineup = Lineup::new(&arena, &ours, &theirs).expect("the playbooks set no scan period");
    if matches!(backend, Backend::Gpu(_)) {
        // An untimed batch, in which it finds its pace.
        backend.tally(&lineup, SEED, 0..1, &mut Tally::default())?;
    }
    let (mut tally, mut spent, mut setups) = (Tally::default(), Duration::ZERO, 0);
    loop {
        let share_left = duration.saturating_sub(spent).div_duration_f64(spent).min(1.0);
        let batch = (setups as f64 * share_left) as u64 + 1;
        spent += backend.tally(&lineup, SEED, setups..setups + batch, &mut tally)?;
        setups += batch;
        if spent >= duration {
            break;
        }
    }
    let (seconds, fights, ticks) = (spent.as_secs_f64(), tally.fights as f64, tally.ticks as f64);
    Ok(Speed {
        scenario: arena.scenario().name.clone(),
        fights: tally.fights,
        seconds,
        mean_ticks: ticks / fights,
        fights_per_second: fights / seconds,
        ticks_per_second: ticks / seconds,
    })
}

/// The rules' signature: a hash of some fixed fights. It is the same on every back end and machine.
pub fn rules_signature(backend: &mut Backend) -> Result<Signature, GpuError> {
    let trials = Source::text("signature", include_str!("../builtin/signature.toml")).read(|document| {
        let table = document.table(&["roster", "scenarios", "playbooks"])?;
        let roster = Arc::new(Roster::read(table.require("roster")?)?);
        let scenarios = table.require("scenarios")?.list(usize::MAX, |scenario| Scenario::read(scenario, &roster))?;
        let glossary = Glossary::of_roster(&roster);
        Ok((scenarios, table.require("playbooks")?.list(usize::MAX, |playbook| Playbook::read(playbook, &glossary))?))
    });
    let (scenarios, playbooks) = trials.expect("the signature's fights are valid");
    let mut tally = Tally::default();
    for arena in scenarios.into_iter().map(Arena::new) {
        let lineup = Lineup::new(&arena, &playbooks, &playbooks).expect("the scan periods are multiples");
        backend.tally(&lineup, SEED, 0..8, &mut tally)?;
    }
    Ok(tally.signature)
}
