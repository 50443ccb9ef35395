//! Chooses the process's devices, by the settings.

use std::io::Write;
use std::sync::{Arc, LazyLock};

use plinth_boundary::Devices;
use plinth_compiler::cpu::Options;
use plinth_core::{ErrorKind, Platform, Result, device, ensure};
use plinth_cpu::Cpu;
use plinth_cuda::Gpu;
use plinth_settings::{DeviceChoice, Settings};

pub fn get() -> Result<Devices> {
    static DEVICES: LazyLock<Result<Devices>> =
        LazyLock::new(|| start().inspect_err(|error| plinth_check::explain_no_device(error)));
    DEVICES.clone()
}

fn start() -> Result<Devices> {
    let settings = plinth_settings::check().map_err(refuse)?;
    plinth_settings::start_logging();
    crate::tools::start().map_err(refuse)?;
    let mut listed = find_devices(settings).map_err(refuse)?;
    if let Some(mask) = &settings.affinity_mask {
        let mut indices = 0..;
        listed.retain(|_| indices.next().is_some_and(|index| mask.keeps(index)));
    }
    ensure!(!listed.is_empty(), Uninitialized, "ZE_AFFINITY_MASK leaves no device");

    let platform = Platform::new(listed.iter().map(|(backend, _)| backend.clone()).collect());
    let mut cpu_type = None;
    for (id, (backend, is_cpu_type)) in platform.devices().zip(listed) {
        tracing::info!("device {}: {}", id.index(), backend.properties().name);
        cpu_type = cpu_type.or(is_cpu_type.then_some(id));
    }
    plinth_check::attach(&platform);
    Ok(Devices { platform, cpu_type, is_checked: plinth_check::kernel_checks().is_some() })
}

/// The devices that the settings ask for, each with whether it has the CPU device type.
fn find_devices(settings: &Settings) -> Result<Vec<(Arc<dyn device::Device>, bool)>> {
    let gpus = match settings.device {
        DeviceChoice::Cpu => Vec::new(),
        // Only the CPU can be checked.
        _ if plinth_check::needs_cpu() => Vec::new(),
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
