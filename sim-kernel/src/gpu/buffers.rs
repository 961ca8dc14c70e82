//! Moving data to the device and back.

use std::sync::mpsc;
use std::time::Duration;

use bytemuck::Pod;
use wgpu::BufferUsages as Usage;

use super::{Device, GpuError};

/// Far longer than any submission, but a hung device must not hang the run.
const PATIENCE: Duration = Duration::from_secs(120);
const RECEIPT_BYTES: u64 = size_of::<u32>() as u64;

/// A buffer that is kept from batch to batch, and replaced only by a larger one.
#[derive(Default)]
pub(super) struct Reused(Option<wgpu::Buffer>);

impl Reused {
    pub fn at_least(&mut self, device: &Device, size: u64, usage: Usage) -> wgpu::Buffer {
        self.0.take_if(|buffer| buffer.size() < size);
        self.0.get_or_insert_with(|| device.buffer(size, usage)).clone()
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
    receipt: Reused,
    submissions: u32,
}

impl Workspace {
    /// Submits `encoder`, waits for it, and hands the first `size` bytes of `source` to `read`.
    ///
    /// On Metal a submission that the system aborts seems to succeed, and would leave the last one's words to be
    /// read again. So each submission's number makes the trip with them.
    pub fn submit_and_read<T>(
        &mut self,
        device: &Device,
        mut encoder: wgpu::CommandEncoder,
        (source, size): (&wgpu::Buffer, u64),
        read: impl FnOnce(&[u32]) -> T,
    ) -> Result<T, GpuError> {
        self.submissions = self.submissions.wrapping_add(1);
        let receipt = self.receipt.at_least(device, RECEIPT_BYTES, Usage::COPY_SRC | Usage::COPY_DST);
        device.queue.write_buffer(&receipt, 0, bytemuck::bytes_of(&self.submissions));
        let end = RECEIPT_BYTES + size;
        let staging = self.staging.at_least(device, end, Usage::MAP_READ | Usage::COPY_DST);
        encoder.copy_buffer_to_buffer(source, 0, &staging, RECEIPT_BYTES, size);
        encoder.copy_buffer_to_buffer(&receipt, 0, &staging, 0, RECEIPT_BYTES);
        device.queue.submit([encoder.finish()]);
        device.check()?;

        let (sender, receiver) = mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, ..end, move |result| drop(sender.send(result)));
        // Lavapipe compiles a shader within its first submission, which can take minutes on a busy machine.
        let timeout = device.adapter.is_hardware.then_some(PATIENCE);
        let wait = wgpu::PollType::Wait { submission_index: None, timeout };
        device.handle.poll(wait).map_err(|error| device.lose(error))?;
        receiver.try_recv().map_err(|error| device.error(error))?.map_err(|error| device.error(error))?;
        let result = match bytemuck::cast_slice(&staging.get_mapped_range(..end).map_err(|error| device.error(error))?)
        {
            [number, words @ ..] if self.submissions.eq(number) => Ok(read(words)),
            _ => Err(device.lose("it dropped a submission")),
        };
        staging.unmap();
        result
    }
}

/// Uploads a table from its parts. A binding cannot be empty, so an empty table gets one unused entry.
pub(super) fn upload<T: Pod>(device: &Device, parts: &[&[T]]) -> wgpu::Buffer {
    let size: usize = parts.iter().map(|&part| size_of_val(part)).sum();
    let buffer = device.buffer(size.max(size_of::<T>()) as u64, Usage::STORAGE | Usage::COPY_DST);
    if let Some(size) = wgpu::BufferSize::new(size as u64)
        && let Some(mut view) = device.queue.write_buffer_with(&buffer, 0, size)
    {
        let mut start = 0;
        for &part in parts {
            view.slice(start..start + size_of_val(part)).copy_from_slice(bytemuck::cast_slice(part));
            start += size_of_val(part);
        }
    }
    buffer
}
