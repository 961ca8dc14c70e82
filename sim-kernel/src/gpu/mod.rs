//! The wgpu back end: it runs the shaders on the same tables that the CPU reference reads.

mod adapter;
mod batch;
mod buffers;
mod kernel;
mod pacer;

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use shaders::Variant;

pub use adapter::Adapter;
pub(crate) use batch::Batch;
pub use kernel::shader_source;

use crate::scenario::Setup;
use crate::tables::{Lineup, Outcome};
use buffers::Workspace;
use kernel::Kernel;

/// The waits before each try at reopening a lost device. A driver takes a few seconds to reset.
const RECOVERY_WAITS: [Duration; 3] = [Duration::ZERO, Duration::from_secs(5), Duration::from_secs(30)];

/// A GPU that failed. No result is ever taken from it.
#[derive(Debug, thiserror::Error)]
#[error("the GPU `{adapter}` failed: {reason}\n  help: `--backend cpu` gives the same results without it")]
pub struct GpuError {
    adapter: String,
    reason: String,
}

/// An open device, with the pipelines that it has compiled so far.
pub struct Gpu {
    device: Device,
    kernels: HashMap<Variant, Kernel>,
    workspace: Workspace,
    rewrite: fn(String) -> String,
    is_gentle: bool,
    recoveries: u32,
}

impl Gpu {
    /// Opens an adapter.
    pub fn open(adapter: Adapter) -> Result<Self, GpuError> {
        Ok(Self {
            device: Device::open(adapter)?,
            kernels: HashMap::new(),
            workspace: Workspace::default(),
            rewrite: |source| source,
            is_gentle: false,
            recoveries: 0,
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
        (self.kernels, self.workspace, self.device) = (HashMap::new(), Workspace::default(), device);
        self.recoveries += 1;
        Ok(())
    }

    /// wgpu panics when a wait meets a lost device. Nothing that it leaves behind is used again.
    fn try_play(&mut self, lineup: &Lineup<'_>, setups: &[Setup]) -> Result<Vec<Outcome>, GpuError> {
        catch_unwind(AssertUnwindSafe(|| self.play_rounds(lineup, setups)))
            .unwrap_or_else(|_| Err(self.device.lose("it was lost")))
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

/// A device and its queue. It keeps the errors that wgpu would otherwise panic with.
struct Device {
    adapter: Adapter,
    handle: wgpu::Device,
    queue: wgpu::Queue,
    first_error: Arc<Mutex<Option<String>>>,
    lost: Arc<AtomicBool>,
}

impl Device {
    fn open(adapter: Adapter) -> Result<Self, GpuError> {
        // The largest fights need more workgroup memory and bindings than WebGPU's defaults.
        let descriptor = wgpu::DeviceDescriptor { required_limits: adapter.handle.limits(), ..Default::default() };
        let (handle, queue) = pollster::block_on(adapter.handle.request_device(&descriptor))
            .map_err(|error| GpuError { adapter: adapter.name.clone(), reason: error.to_string() })?;
        let first_error = Arc::new(Mutex::new(None));
        let keeper = Arc::clone(&first_error);
        handle.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            keeper.lock().expect("no holder panics").get_or_insert_with(|| error.to_string());
        }));
        let lost = Arc::new(AtomicBool::new(false));
        let witness = Arc::clone(&lost);
        handle.set_device_lost_callback(move |_, _| witness.store(true, Ordering::Relaxed));
        Ok(Self { adapter, handle, queue, first_error, lost })
    }

    /// Gives the device up.
    fn lose(&self, reason: impl ToString) -> GpuError {
        self.lost.store(true, Ordering::Relaxed);
        self.error(reason)
    }

    /// A loss may be reported only at the next poll, or make that panic.
    fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
            || catch_unwind(AssertUnwindSafe(|| self.handle.poll(wgpu::PollType::Poll))).is_err()
            || self.lost.load(Ordering::Relaxed)
    }

    fn error(&self, reason: impl ToString) -> GpuError {
        GpuError { adapter: self.adapter.name.clone(), reason: reason.to_string() }
    }

    /// Fails if any call since the last check has.
    fn check(&self) -> Result<(), GpuError> {
        self.first_error.lock().expect("no holder panics").take().map_or(Ok(()), |reason| Err(self.error(reason)))
    }
}
