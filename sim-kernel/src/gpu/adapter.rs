//! Finding and choosing adapters.

use std::fmt;

use serde::Serialize;
use wgpu::{DeviceType, InstanceFlags};

use crate::input::{InputError, Result};
use crate::names;

/// A GPU, or a driver that imitates one.
#[derive(Clone, Debug, Serialize)]
pub struct Adapter {
    /// Its place in [`Adapter::all`].
    pub index: usize,
    /// What its driver calls it.
    pub name: String,
    /// Vulkan, Metal or DirectX 12.
    pub api: String,
    /// `discrete`, `integrated`, `virtual`, `other` or `software`.
    pub kind: &'static str,
    /// The driver and its version.
    pub driver: String,
    /// Whether it is a real GPU.
    pub is_hardware: bool,
    #[serde(skip)]
    pub(super) handle: wgpu::Adapter,
    #[serde(skip)]
    pub(super) limits: wgpu::Limits,
}

const KINDS: [(DeviceType, &str); 5] = [
    (DeviceType::DiscreteGpu, "discrete"),
    (DeviceType::IntegratedGpu, "integrated"),
    (DeviceType::VirtualGpu, "virtual"),
    (DeviceType::Other, "other"),
    (DeviceType::Cpu, "software"),
];

impl Adapter {
    /// The machine's adapters, the likely fastest first.
    pub fn all() -> Vec<Self> {
        let handles = pollster::block_on(instance().enumerate_adapters(wgpu::Backends::PRIMARY));
        let mut adapters = Vec::new();
        for (device_type, kind) in KINDS {
            for handle in handles.iter().filter(|handle| handle.get_info().device_type == device_type) {
                let info = handle.get_info();
                adapters.push(Self {
                    index: adapters.len(),
                    name: info.name,
                    api: format!("{:?}", info.backend),
                    kind,
                    driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
                    is_hardware: device_type != DeviceType::Cpu,
                    handle: handle.clone(),
                    limits: handle.limits(),
                });
            }
        }
        adapters
    }

    /// The adapter with this index or this text in its name; with neither, the first.
    pub fn choose(wanted: Option<&str>) -> Result<Self> {
        let adapters = Self::all();
        if adapters.is_empty() {
            return Err(InputError::new("no GPU adapter was found").help(
                "install a Vulkan, Metal or DirectX 12 driver (on Debian, `mesa-vulkan-drivers`), or use `--backend cpu`",
            ));
        }
        let is_wanted = |adapter: &&Self| match wanted.map(|text| (text.trim().parse::<usize>(), text)) {
            None => true,
            Some((Ok(index), _)) if index < adapters.len().max(10) => adapter.index == index,
            Some((_, text)) => names::fold(&adapter.name).contains(&names::fold(text)),
        };
        adapters.iter().find(is_wanted).cloned().ok_or_else(|| {
            let listed: Vec<_> =
                adapters.iter().map(|adapter| format!("{} ({})", adapter.index, adapter.name)).collect();
            InputError::new(format!("no adapter matches `{}`", wanted.unwrap_or_default()))
                .help(format!("give a number or part of a name: {}", listed.join(", ")))
                .at("--adapter")
        })
    }

    /// Lowers its limits, so that a test can stand in for a smaller GPU.
    #[must_use]
    pub fn limited(mut self, lower: fn(&mut wgpu::Limits)) -> Self {
        lower(&mut self.limits);
        self
    }
}

/// wgpu's environment variables override these choices.
fn instance() -> wgpu::Instance {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    // The first slows every translation of a shader. The second compiles shaders for indirect calls, and we make none.
    descriptor.flags -= InstanceFlags::DEBUG | InstanceFlags::VALIDATION_INDIRECT_CALL;
    // Without DXC, wgpu would turn to FXC, which is slow and often refuses barriers in loops such as ours.
    descriptor.backend_options.dx12.shader_compiler = wgpu::Dx12Compiler::default_dynamic_dxc();
    wgpu::Instance::new(descriptor.with_env())
}

impl fmt::Display for Adapter {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{}` ({}, {})", self.name, self.api, self.kind)
    }
}
