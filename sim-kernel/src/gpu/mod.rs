//! The wgpu back end: it runs the shaders on the same tables that the CPU reference reads.

mod adapter;
mod batch;
mod buffers;
mod kernel;
mod pacer;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use shaders::Variant;

pub use adapter::Adapter;
pub(crate) use batch::Batch;
pub use kernel::shader_source;

use crate::scenario::Setup;
use crate::tables::{Lineup, Outcome};
use buffers::Workspace;
use kernel::Kernel;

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
}

impl Gpu {
    /// Opens an adapter.
    pub fn open(adapter: Adapter) -> Result<Self, GpuError> {
        Ok(Self {
            device: Device::open(adapter)?,
            kernels: HashMap::new(),
            workspace: Workspace::default(),
            rewrite: |source| source,
        })
    }

    /// Passes each shader's source through `rewrite`, so that a test can plant a fault in it.
    #[must_use]
    pub fn rewriting_shaders(self, rewrite: fn(String) -> String) -> Self {
        Self { rewrite, kernels: HashMap::new(), ..self }
    }

    /// The adapter that is open.
    pub fn adapter(&self) -> &Adapter {
        &self.device.adapter
    }

    pub(crate) fn play(&mut self, lineup: &Lineup<'_>, setups: &[Setup]) -> Result<Vec<Outcome>, GpuError> {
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
        Ok(Self { adapter, handle, queue, first_error })
    }

    fn error(&self, reason: impl ToString) -> GpuError {
        GpuError { adapter: self.adapter.name.clone(), reason: reason.to_string() }
    }

    /// Fails if any call since the last check has.
    fn check(&self) -> Result<(), GpuError> {
        self.first_error.lock().expect("no holder panics").take().map_or(Ok(()), |reason| Err(self.error(reason)))
    }
}
