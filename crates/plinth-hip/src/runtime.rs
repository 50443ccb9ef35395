//! Finds Level Zero and its devices, on the first call that needs them.

use std::cell::Cell;

use parking_lot::RwLock;
use plinth_ze::abi::ZE_DEVICE_TYPE_GPU;
use plinth_ze::{Context, Driver, Layer};

use crate::device::Device;
use crate::error::{Code, Error, Result, error};
use crate::{loader, tools, visibility};

/// Devices are never freed, so that any object can refer to its own.
static DEVICES: RwLock<Option<Result<&[Device]>>> = RwLock::new(None);

thread_local! {
    static CURRENT: Cell<i32> = const { Cell::new(0) };
    /// Whether the program has chosen the thread's device.
    static IS_CHOSEN: Cell<bool> = const { Cell::new(false) };
}

/// The GPU-type devices of one driver, in one context. Two drivers cannot reach each other's memory.
fn discover() -> Result<&'static [Device]> {
    let mut drivers =
        Vec::from_iter(loader::get()?.drivers()?.into_iter().map(|it| (it, gpus_of(it))));
    if !loader::are_drivers_named() {
        let is_ours = |driver: Driver| Layer::of(driver).is_some();
        drivers.retain(|it| is_ours(it.0) || !plinth_settings::get().needs_own_driver());
        // Plinth's NVIDIA GPUs, then another vendor's GPUs, then the CPU, whose vendor is 0.
        let is_cpu =
            |device: &plinth_ze::Device| device.properties().is_ok_and(|it| it.vendorId == 0);
        drivers.sort_by_key(|(driver, gpus)| (gpus.iter().all(is_cpu), !is_ours(*driver)));
    }
    let mut failure = None;
    for (driver, gpus) in drivers {
        let devices = visibility::choose(&gpus)?;
        if !devices.is_empty() {
            match Context::new(driver).map_err(Error::from).and_then(|it| describe(&it, &devices)) {
                Ok(devices) => return Ok(devices),
                Err(error) => failure = failure.or(Some(error)),
            }
        }
    }
    Err(failure.unwrap_or_else(|| {
        error!(NoDevice, "no Level Zero driver lists a visible GPU; `plinth doctor` may say why")
    }))
}

/// A driver that fails has none, so that it hides no other.
fn gpus_of(driver: Driver) -> Vec<plinth_ze::Device> {
    let mut devices = driver.devices().unwrap_or_default();
    devices.retain(|it| it.properties().is_ok_and(|it| it.type_ == ZE_DEVICE_TYPE_GPU));
    devices
}

fn describe(context: &Context, devices: &[plinth_ze::Device]) -> Result<&'static [Device]> {
    let context = &context.clone().for_runtime();
    if let Some(layer) = tools::layer() {
        for (ordinal, device) in devices.iter().enumerate() {
            layer.name_device(device, &format!("device {ordinal}"));
        }
    }
    let devices = (0..).zip(devices).map(|(ordinal, &it)| Device::new(ordinal, context, it));
    Ok(devices.collect::<Result<Vec<_>>>()?.leak())
}

pub fn devices() -> Result<&'static [Device]> {
    if let Some(devices) = &*DEVICES.read() {
        return devices.clone();
    }
    DEVICES
        .write()
        .get_or_insert_with(|| discover().map_err(Error::recoded(Code::NoDevice)))
        .clone()
}

/// Makes `device`, in another runtime's context, the only one. Returns the devices that it replaces.
pub fn adopt(context: &Context, device: plinth_ze::Device) -> Result<&'static [Device]> {
    let devices = describe(context, &[device])?;
    let before = DEVICES.write().replace(Ok(devices));
    CURRENT.set(0);
    Ok(before.and_then(Result::ok).unwrap_or_default())
}

pub fn device(ordinal: i32) -> Result<&'static Device> {
    let devices = devices()?;
    let found = usize::try_from(ordinal).ok().and_then(|index| devices.get(index));
    found.ok_or_else(|| {
        error!(InvalidDevice, "there is no device {ordinal} among {}", devices.len())
    })
}

/// Whether the program has no more than one device.
pub fn is_alone() -> bool {
    devices().unwrap_or_default().len() < 2
}

/// The calling thread's device.
pub fn current() -> Result<&'static Device> {
    device(CURRENT.get()).inspect(|device| device.contexts.note_use())
}

pub fn current_ordinal() -> i32 {
    CURRENT.get()
}

pub fn set_current(device: &Device) {
    CURRENT.set(device.ordinal);
    IS_CHOSEN.set(true);
}

/// Sets the device that the calling thread has until the program chooses one.
pub fn set_default(device: &Device) {
    if !IS_CHOSEN.get() {
        CURRENT.set(device.ordinal);
    }
}

/// Waits for all work everywhere, as a call must before it frees something that work may use.
/// Another device keeps its fault for the calls that are made on it.
pub fn synchronise() -> Result {
    let mut own = Ok(());
    for device in devices()? {
        let outcome = device.synchronise();
        if device.ordinal == current_ordinal() || device.fault.check().is_ok() {
            own = own.and(outcome);
        }
    }
    own
}
