//! The one driver of this process, and the devices that it lists.
//!
//! It is made by the first call that needs it and never dropped, so it serves calls made at exit.

use std::sync::{Arc, LazyLock};

use plinth_abi::*;
use plinth_boundary::{Devices, Host};
use plinth_core::device::Properties;
use plinth_core::{Context, DeviceId, LogicalDevice, Platform, Result};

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
    pub core: LogicalDevice,
    /// Its root device and its place there, if programs know it as a sub-device.
    pub parent: Option<(DeviceId, u32)>,
    /// Clients look only for GPUs, so the CPU is one too, unless this is its second listing.
    pub is_cpu_type: bool,
    /// Its kernels are offered any of the host's memory, as the CPU's are. Under the checker it keeps
    /// quiet about that, so that programs do what they would on a card.
    pub has_system_memory: bool,
    /// The handle of its memory, for Sysman.
    pub memory: Handle<Memory>,
}

/// What a Sysman memory handle stands for.
pub struct Memory(pub DeviceId);

impl Device {
    pub fn properties(&self) -> &Properties {
        &self.core.properties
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

    pub fn device(&self, id: DeviceId) -> &Handle<Device> {
        &self.devices[id.index()]
    }

    /// The devices that `zeDeviceGet` gives.
    pub fn listed(&self) -> &[Handle<Device>] {
        &self.devices[..self.devices.partition_point(|device| device.core.is_listed)]
    }

    fn start() -> Result<Self> {
        let Devices { platform, cpu_type, is_checked, is_flat } = (Host::get()?.devices)()?;
        let devices = platform.devices().map(|id| {
            let parent = platform.parent(id).zip(platform.tile_index(id).map(|it| it as u32));
            Handle::new(Device {
                id,
                core: platform.logical(id).clone(),
                parent: parent.filter(|_| !is_flat),
                is_cpu_type: cpu_type == Some(id),
                has_system_memory: platform.logical(id).properties.is_host && !is_checked,
                memory: Handle::new(Memory(id)),
            })
        });
        let devices = devices.collect();
        let default_context = Handle::new(Context::new(Call::UNOBSERVED, &platform, &[]));
        Ok(Self { driver: Handle::new(Driver), platform, devices, default_context })
    }
}
