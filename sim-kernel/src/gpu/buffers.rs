//! Moving data to the device and back.

use std::sync::mpsc;
use std::time::Duration;

use bytemuck::Pod;
use wgpu::BufferUsages as Usage;
use wgpu::util::DeviceExt;

use super::{Device, GpuError};

/// Far longer than any submission, but a hung device must not hang the run.
const PATIENCE: Duration = Duration::from_secs(120);

/// A buffer that is kept from batch to batch, and replaced only by a larger one.
#[derive(Default)]
pub(super) struct Reused(Option<wgpu::Buffer>);

impl Reused {
    pub fn at_least(&mut self, device: &Device, size: u64, usage: Usage) -> wgpu::Buffer {
        self.0.take_if(|buffer| buffer.size() < size);
        let descriptor = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.0.get_or_insert_with(|| device.handle.create_buffer(&descriptor)).clone()
    }
}

/// The buffers that the shader writes, and the one through which they are read back.
#[derive(Default)]
pub(super) struct Workspace {
    pub dispatch: Reused,
    pub saved: Reused,
    pub saved_extras: Reused,
    pub fogs: Reused,
    pub outcomes: Reused,
    pub counters: Reused,
    staging: Reused,
}

impl Workspace {
    /// Submits `encoder`, waits for it, and hands the first `size` bytes of `source` to `read`.
    pub fn submit_and_read<T>(
        &mut self,
        device: &Device,
        mut encoder: wgpu::CommandEncoder,
        (source, size): (&wgpu::Buffer, u64),
        read: impl FnOnce(&[u32]) -> T,
    ) -> Result<T, GpuError> {
        let staging = self.staging.at_least(device, size, Usage::MAP_READ | Usage::COPY_DST);
        encoder.copy_buffer_to_buffer(source, 0, &staging, 0, size);
        device.queue.submit([encoder.finish()]);
        device.check()?;
        let (sender, receiver) = mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, ..size, move |result| drop(sender.send(result)));
        let wait = wgpu::PollType::Wait { submission_index: None, timeout: Some(PATIENCE) };
        device.handle.poll(wait).map_err(|error| device.lose(error))?;
        receiver.try_recv().map_err(|error| device.error(error))?.map_err(|error| device.error(error))?;
        let result =
            read(bytemuck::cast_slice(&staging.get_mapped_range(..size).map_err(|error| device.error(error))?));
        staging.unmap();
        Ok(result)
    }
}

/// Uploads a table. A binding cannot be empty, so an empty table gets one unused entry.
pub(super) fn upload<T: Pod>(device: &Device, table: &[T]) -> wgpu::Buffer {
    let filler = [T::zeroed()];
    let contents = bytemuck::cast_slice(if table.is_empty() { &filler } else { table });
    device.handle.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage: Usage::STORAGE })
}
