//! The wgpu back end: it runs the shaders on the same tables that the CPU reference reads.

mod adapter;
mod batch;
mod buffers;
mod device;
mod inputs;
mod kernel;
mod pacer;
mod shelf;

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use shaders::Variant;

pub use adapter::Adapter;
pub(crate) use batch::Batch;
pub use kernel::{shader_source, variant};

use crate::Setup;
use crate::tables::{Lineup, Outcome};
use buffers::Workspace;
use device::Device;
use kernel::Kernel;
use shelf::Shelf;

/// The waits before each try at reopening a lost device. A driver takes a few seconds to reset.
const RECOVERY_WAITS: [Duration; 3] = [Duration::ZERO, Duration::from_secs(5), Duration::from_secs(30)];

/// A GPU that failed. No result is ever taken from it.
#[derive(Debug, thiserror::Error)]
#[error("the GPU `{adapter}` failed: {reason}\n  help: `--backend cpu` gives the same results without it")]
pub struct GpuError {
    adapter: String,
    reason: String,
}

impl GpuError {
    /// What to tell the user if the CPU plays on in its place.
    pub(crate) fn as_fallback(&self) -> String {
        format!("The CPU takes over, with the same results. The GPU `{}` failed: {}", self.adapter, self.reason)
    }
}

/// An open device, with the pipelines that it has compiled so far.
pub struct Gpu {
    device: Device,
    kernels: HashMap<Variant, Kernel>,
    workspace: Workspace,
    shelf: Shelf<wgpu::Buffer>,
    rewrite: fn(String) -> String,
    is_gentle: bool,
    recoveries: u32,
    /// Who hears that the CPU takes over, if it may.
    pub(crate) fallback: Option<fn(String)>,
}

impl Gpu {
    /// Opens an adapter. It fails if the adapter could run no scenario at all.
    pub fn open(adapter: Adapter) -> Result<Self, GpuError> {
        Ok(Self {
            device: Device::open(adapter)?,
            kernels: HashMap::new(),
            workspace: Workspace::default(),
            shelf: Shelf::new(),
            rewrite: |source| source,
            is_gentle: false,
            recoveries: 0,
            fallback: None,
        })
    }

    /// Passes each shader's source through `rewrite`, so that a test can plant a fault in it.
    #[must_use]
    pub fn rewriting_shaders(self, rewrite: fn(String) -> String) -> Self {
        Self { rewrite, kernels: HashMap::new(), ..self }
    }

    /// From now on it keeps submissions short and rests between them, so that a display on the same GPU stays smooth.
    pub fn be_gentle(&mut self) {
        self.is_gentle = true;
        self.kernels.clear();
    }

    /// Destroys the device, as a driver's reset would, so that a test can see it recover.
    pub fn lose_device(&self) {
        self.device.handle.destroy();
    }

    /// How often the device has been lost and reopened.
    pub fn recoveries(&self) -> u32 {
        self.recoveries
    }

    /// The adapter that is open.
    pub fn adapter(&self) -> &Adapter {
        &self.device.adapter
    }

    /// If the device is lost, it is reopened and the whole batch is played again.
    pub(crate) fn play(&mut self, lineup: &Lineup<'_>, setups: &[Setup]) -> Result<Vec<Outcome>, GpuError> {
        let mut result = self.try_play(lineup, setups);
        for wait in RECOVERY_WAITS {
            if result.is_ok() || !self.device.is_lost() {
                break;
            }
            std::thread::sleep(wait);
            result = self.reopen().and_then(|()| self.try_play(lineup, setups));
        }
        result
    }

    /// A reset can also replace the adapter, so it is looked up afresh.
    fn reopen(&mut self) -> Result<(), GpuError> {
        let old = self.adapter();
        let alike = Adapter::all().into_iter().filter(|new| (&new.name, &new.api) == (&old.name, &old.api));
        let adapter = alike.min_by_key(|new| new.index.abs_diff(old.index));
        let device = Device::open(adapter.ok_or_else(|| self.device.error("it was lost, and has not come back"))?)?;
        (self.kernels, self.workspace, self.shelf) = (HashMap::new(), Workspace::default(), Shelf::new());
        self.device = device;
        self.recoveries += 1;
        Ok(())
    }

    /// wgpu panics when a wait meets a lost device. Nothing that it leaves behind is used again.
    fn try_play(&mut self, lineup: &Lineup<'_>, setups: &[Setup]) -> Result<Vec<Outcome>, GpuError> {
        catch_unwind(AssertUnwindSafe(|| self.play_rounds(lineup, setups)))
            .unwrap_or_else(|_| Err(self.device.lose("it was lost")))
            // It may have been an upload that failed.
            .inspect_err(|_| self.shelf = Shelf::new())
    }

    fn play_rounds(&mut self, lineup: &Lineup<'_>, setups: &[Setup]) -> Result<Vec<Outcome>, GpuError> {
        let mut outcomes = Vec::with_capacity(lineup.pairings() * setups.len());
        let mut batch = Batch::new(self, lineup, setups, false)?;
        while batch.next_round()?.is_some() {
            batch.play_until(u32::MAX)?;
            batch.append_outcomes(&mut outcomes)?;
        }
        Ok(outcomes)
    }
}
