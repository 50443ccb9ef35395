//! What the library that exports the APIs supplies to them.

use std::ffi::c_void;
use std::sync::{Arc, OnceLock};

use plinth_core::{DeviceId, ErrorKind, Platform, Result};

static HOST: OnceLock<&Host> = OnceLock::new();

pub struct Host {
    /// The process's devices, which the first call starts.
    pub devices: fn() -> Result<Devices>,
    /// The address of a function of the library's own that programs may ask for by name.
    pub private_function: fn(&str) -> Option<*const c_void>,
}

#[derive(Clone)]
pub struct Devices {
    pub platform: Arc<Platform>,
    /// The device that is listed with the CPU device type, if any. The others are listed as GPUs.
    pub cpu_type: Option<DeviceId>,
    /// The checker is on, and keeps the host out of device memory even on the CPU.
    pub is_checked: bool,
    /// Tiles are listed as if they had no parent.
    pub is_flat: bool,
}

impl Host {
    /// Only the first host that is attached counts.
    pub fn attach(&'static self) {
        HOST.get_or_init(|| self);
    }

    pub fn get() -> Result<&'static Self> {
        let unloaded = || ErrorKind::Uninitialized.because("the driver has not been loaded");
        HOST.get().copied().ok_or_else(unloaded)
    }
}
