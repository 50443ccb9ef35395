//! The one driver of this process, and the devices that it lists.
//!
//! It is made by the first call that needs it and never dropped, so it serves calls made at exit.

use std::sync::{Arc, LazyLock};

use plinth_abi::*;
use plinth_boundary::{Devices, Host};
use plinth_core::device::{self, Properties};
use plinth_core::{Context, DeviceId, Platform, Result};

use crate::boundary::*;

resources! {
    _ze_driver_handle_t => Driver, "a driver";
    _ze_device_handle_t => Device, "a device";
    _zes_mem_handle_t => Memory, "a memory module";
}

/// What a driver handle stands for.
pub struct Driver;

/// What a device handle stands for.
pub struct Device {
    pub id: DeviceId,
    pub backend: Arc<dyn device::Device>,
    /// Clients look only for GPUs, so the CPU is one too, unless this is its second listing.
    pub is_cpu_type: bool,
    /// It offers the host's own memory, as the CPU does. Under the checker it keeps quiet about that,
    /// so that programs do what they would on a card.
    pub is_integrated: bool,
    /// The handle of its memory, for Sysman.
    pub memory: Handle<Memory>,
}

/// What a Sysman memory handle stands for.
pub struct Memory(pub Arc<dyn device::Device>);

impl Device {
    pub fn properties(&self) -> &Properties {
        self.backend.properties()
    }

    /// Tells the two listings of the CPU apart.
    pub fn uuid(&self) -> [u8; 16] {
        let mut uuid = self.properties().uuid;
        uuid[15] ^= u8::from(self.is_cpu_type);
        uuid
    }
}

pub struct Instance {
    pub driver: Handle<Driver>,
    pub platform: Arc<Platform>,
    pub devices: Vec<Handle<Device>>,
    pub default_context: Handle<Context>,
}

impl Instance {
    pub fn get() -> Result<&'static Self> {
        static INSTANCE: LazyLock<Result<Instance>> = LazyLock::new(Instance::start);
        INSTANCE.as_ref().map_err(Clone::clone)
    }

    fn start() -> Result<Self> {
        let Devices { platform, cpu_type, is_checked } = (Host::get()?.devices)()?;
        let devices = platform.devices().map(|id| {
            let backend = platform.device(id).clone();
            let memory = Handle::new(Memory(backend.clone()));
            let (is_cpu_type, is_integrated) =
                (cpu_type == Some(id), backend.properties().is_host && !is_checked);
            Handle::new(Device { id, backend, is_cpu_type, is_integrated, memory })
        });
        let devices = devices.collect();
        let default_context = Handle::new(Context::new(Call::UNOBSERVED, &platform, &[]));
        Ok(Self { driver: Handle::new(Driver), platform, devices, default_context })
    }
}
