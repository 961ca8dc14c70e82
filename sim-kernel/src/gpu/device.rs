//! An open device, and its faults.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::{Adapter, GpuError};

/// A device and its queue. It keeps the errors that wgpu would otherwise panic with.
pub(super) struct Device {
    pub adapter: Adapter,
    pub handle: wgpu::Device,
    pub queue: wgpu::Queue,
    first_error: Arc<Mutex<Option<String>>>,
    lost: Arc<AtomicBool>,
}

impl Device {
    pub fn open(adapter: Adapter) -> Result<Self, GpuError> {
        let refuse = |reason| GpuError { adapter: adapter.name.clone(), reason };
        let (offered, needed) = (adapter.limits.max_storage_buffers_per_shader_stage, shaders::STORAGE_BUFFERS);
        if offered < needed {
            return Err(refuse(format!("it offers {offered} storage buffers, and the shaders need {needed}")));
        }
        // The shaders need more bindings and workgroup memory than WebGPU's defaults.
        let descriptor = wgpu::DeviceDescriptor { required_limits: adapter.limits.clone(), ..Default::default() };
        let (handle, queue) = pollster::block_on(adapter.handle.request_device(&descriptor))
            .map_err(|error| refuse(error.to_string()))?;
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

    /// A new buffer of zeros. If it cannot be had, the next [`Device::check`] fails.
    pub fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.handle.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    /// Gives the device up.
    pub fn lose(&self, reason: impl ToString) -> GpuError {
        self.lost.store(true, Ordering::Relaxed);
        self.error(reason)
    }

    /// A loss may be reported only at the next poll, or make that panic.
    pub fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
            || catch_unwind(AssertUnwindSafe(|| self.handle.poll(wgpu::PollType::Poll))).is_err()
            || self.lost.load(Ordering::Relaxed)
    }

    pub fn error(&self, reason: impl ToString) -> GpuError {
        GpuError { adapter: self.adapter.name.clone(), reason: reason.to_string() }
    }

    /// Fails if any call since the last check has.
    pub fn check(&self) -> Result<(), GpuError> {
        self.first_error.lock().expect("no holder panics").take().map_or(Ok(()), |reason| Err(self.error(reason)))
    }
}
