//! Chooses the process's devices, by the settings.

use std::io::Write;
use std::sync::{Arc, LazyLock};

use plinth_boundary::Devices;
use plinth_compiler::cpu::Options;
use plinth_core::device::Device;
use plinth_core::{ErrorKind, LogicalDevice, Platform, Result, ensure};
use plinth_cpu::Cpu;
use plinth_cuda::Gpu;
use plinth_settings::{DeviceChoice, Hierarchy, Settings};

use crate::cards::{self, Card};

pub fn get() -> Result<Devices> {
    static DEVICES: LazyLock<Result<Devices>> =
        LazyLock::new(|| start().inspect_err(|error| plinth_check::explain_no_device(error)));
    DEVICES.clone()
}

fn start() -> Result<Devices> {
    let settings = plinth_settings::check().map_err(refuse)?;
    settings.check_together().map_err(refuse)?;
    plinth_settings::start_logging();
    crate::tools::start().map_err(refuse)?;
    let (cards, cpu_type) = find_cards(settings).map_err(refuse)?;
    let devices = cards::list(&cards, settings);
    ensure!(!devices.is_empty(), Uninitialized, "ZE_AFFINITY_MASK leaves no device");

    let platform = Platform::new(devices);
    for id in platform.devices() {
        tracing::info!("{}: {}", platform.name_of(id), platform.logical(id).properties.name);
    }
    plinth_check::attach(&platform);
    Ok(Devices {
        cpu_type: platform
            .devices()
            .find(|&id| Some(platform.logical(id).properties.uuid) == cpu_type),
        platform,
        is_checked: plinth_check::kernel_checks().is_some(),
        is_flat: settings.hierarchy == Hierarchy::Flat,
    })
}

/// The devices that the settings ask for, and the UUID of the one that has the CPU device type.
fn find_cards(settings: &Settings) -> Result<(Vec<Card>, Option<[u8; 16]>)> {
    let is_cut = settings.has_discrete_cpus();
    let gpus: Vec<Arc<dyn Device>> = match settings.device {
        DeviceChoice::Cpu => Vec::new(),
        DeviceChoice::Auto if is_cut => Vec::new(),
        // Only the CPU can be checked.
        _ if plinth_check::needs_cpu() => Vec::new(),
        DeviceChoice::Cuda => required("cuda", Gpu::all())?,
        DeviceChoice::OpenCl => required("opencl", plinth_cl_device::survey().into_devices())?,
        DeviceChoice::Auto | DeviceChoice::All => shared(
            Gpu::all().inspect_err(|error| tracing::info!("no GPU: {error}")).unwrap_or_default(),
        ),
    };
    let mut cards: Vec<_> =
        gpus.into_iter().map(|gpu| Card::whole(LogicalDevice::whole(gpu))).collect();
    let lists_cpu = cards.is_empty() || settings.device == DeviceChoice::All;
    if !lists_cpu && !settings.cpu_type {
        return Ok((cards, None));
    }
    let options = Options { checks: plinth_check::kernel_checks(), ..Options::from_settings() };
    let mut cpu = LogicalDevice::whole(plinth_check::watch(Arc::new(Cpu::with(options))));
    if is_cut {
        cards.extend(Card::cut(&cpu, settings));
    } else if lists_cpu {
        cards.push(Card::whole(cpu.clone()));
    }
    cpu.properties.uuid[15] ^= 1;
    let cpu_type = settings.cpu_type.then_some(cpu.properties.uuid);
    cards.extend(settings.cpu_type.then(|| Card::whole(cpu)));
    Ok((cards, cpu_type))
}

fn shared(devices: Vec<impl Device>) -> Vec<Arc<dyn Device>> {
    devices.into_iter().map(|device| Arc::new(device) as _).collect()
}

/// The devices that the user has asked for by this word.
fn required(choice: &str, found: Result<Vec<impl Device>>) -> Result<Vec<Arc<dyn Device>>> {
    found.map(shared).map_err(|error| {
        ErrorKind::Uninitialized.because(format_args!("PLINTH_DEVICE={choice}, but {error}"))
    })
}

/// Says why the driver will not start. With no driver handle, a program could never ask.
fn refuse(cause: impl std::fmt::Display) -> plinth_core::Error {
    let _ = writeln!(std::io::stderr(), "plinth: {cause}");
    ErrorKind::Uninitialized.because(cause)
}
