//! The one driver of this process, and the devices that it lists.
//!
//! It is made by the first call that needs it and never dropped, so it serves calls made at exit.

use std::io::Write;
use std::sync::{Arc, LazyLock};

use plinth_compiler::cpu::Options;
use plinth_core::device::{self, Properties};
use plinth_core::{Context, DeviceId, ErrorKind, Platform, Result, ensure};
use plinth_cpu::Cpu;
use plinth_cuda::Gpu;
use plinth_settings::{DeviceChoice, Settings};

use crate::boundary::Handle;

/// What a driver handle stands for.
pub struct Driver;

/// What a device handle stands for.
pub struct Device {
    pub id: DeviceId,
    pub backend: Arc<dyn device::Device>,
    /// Clients look only for GPUs, so the CPU is one too, unless this is its second listing.
    pub is_cpu_type: bool,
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
        let settings = plinth_settings::check().map_err(refuse)?;
        plinth_settings::start_logging();
        plinth_check::start().map_err(refuse)?;
        let mut listed = find_devices(settings).map_err(refuse)?;
        if let Some(mask) = &settings.affinity_mask {
            let mut indices = 0..;
            listed.retain(|_| indices.next().is_some_and(|index| mask.keeps(index)));
        }
        ensure!(!listed.is_empty(), Uninitialized, "ZE_AFFINITY_MASK leaves no device");

        let platform = Platform::new(listed.iter().map(|(backend, _)| backend.clone()).collect());
        let devices = platform.devices().zip(listed).map(|(id, (backend, is_cpu_type))| {
            tracing::info!("device {}: {}", id.index(), backend.properties().name);
            let memory = Handle::new(Memory(backend.clone()));
            Handle::new(Device { id, backend, is_cpu_type, memory })
        });
        let (devices, default_context) =
            (devices.collect(), Handle::new(Context::new(&platform, &[])));
        Ok(Self { driver: Handle::new(Driver), platform, devices, default_context })
    }
}

/// The devices that the settings ask for, each with whether it has the CPU device type.
fn find_devices(settings: &Settings) -> Result<Vec<(Arc<dyn device::Device>, bool)>> {
    let gpus = match settings.device {
        DeviceChoice::Cpu => Vec::new(),
        // Only the CPU can be checked.
        _ if plinth_check::kernel_checks().is_some() => Vec::new(),
        DeviceChoice::Cuda => Gpu::all().map_err(|error| {
            ErrorKind::Uninitialized.because(format_args!("PLINTH_DEVICE=cuda, but {error}"))
        })?,
        DeviceChoice::Auto | DeviceChoice::All => {
            Gpu::all().inspect_err(|error| tracing::info!("no GPU: {error}")).unwrap_or_default()
        }
    };
    let mut listed: Vec<(Arc<dyn device::Device>, _)> =
        gpus.into_iter().map(|gpu| (Arc::new(gpu) as _, false)).collect();
    let lists_cpu = listed.is_empty() || settings.device == DeviceChoice::All;
    if lists_cpu || settings.cpu_type {
        let options = Options { checks: plinth_check::kernel_checks(), ..Options::from_settings() };
        let cpu = plinth_check::watch(Arc::new(Cpu::with(options)));
        listed.extend(lists_cpu.then(|| (cpu.clone(), false)));
        listed.extend(settings.cpu_type.then_some((cpu, true)));
    }
    Ok(listed)
}

/// Says why the driver will not start. With no driver handle, a program could never ask.
fn refuse(cause: impl std::fmt::Display) -> plinth_core::Error {
    let _ = writeln!(std::io::stderr(), "plinth: {cause}");
    ErrorKind::Uninitialized.because(cause)
}
