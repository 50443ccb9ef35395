//! The one platform and its devices. They are made by the first call, and never dropped.

use std::sync::atomic::AtomicU32;
use std::sync::{Arc, LazyLock};

use plinth_boundary::{Devices, Host, Resource};
use plinth_core::device::Lacks;
use plinth_core::{DeviceId, LogicalDevice, device};

use crate::boundary::*;
use crate::extensions;

entry_points! {
    clIcdGetPlatformIDsKHR => list,
    clGetPlatformIDs => list,
    clGetPlatformInfo => info,
    clGetDeviceIDs => list_devices,
    clGetHostTimer => |_: &Device, host: &mut u64| timers(None, host),
    clGetDeviceAndHostTimer => |_: &Device, device: &mut u64, host: &mut u64| timers(Some(device), host),
    // Both are hints.
    clUnloadCompiler => || Ok(()),
    clUnloadPlatformCompiler => |_: Platform| Ok(()),
}

pub const VERSION: &str = concat!("OpenCL 3.0 Plinth ", env!("CARGO_PKG_VERSION"));

/// What the platform's handle stands for.
#[derive(Clone, Copy)]
pub struct Platform;

impl Resource<OpenCl> for Platform {
    type Opaque = _cl_platform_id;
    const NAME: &'static &'static str = &"a platform";
}

/// What a device's handle stands for.
pub struct DeviceHandle;

impl Resource<OpenCl> for DeviceHandle {
    type Opaque = _cl_device_id;
    const NAME: &'static &'static str = &"a device";
}

pub struct Device {
    pub id: DeviceId,
    pub core: LogicalDevice,
    pub references: AtomicU32,
    /// Most programs look only for GPUs, so the CPU is one too, unless this is its second listing.
    pub is_cpu_type: bool,
    handle: Handle<DeviceHandle>,
}

impl Device {
    pub fn raw(&self) -> cl_device_id {
        self.handle.raw()
    }

    pub fn properties(&self) -> &device::Properties {
        &self.core.properties
    }

    /// The largest allocation.
    pub fn max_allocation(&self) -> u64 {
        self.properties().memory_bytes / 2
    }

    pub fn find(call: Call, parameter: &'static str, raw: cl_device_id) -> Result<&'static Self> {
        let found = Instance::get()?.devices.iter().find(|device| device.raw() == raw);
        found.ok_or_else(|| match Handle::<DeviceHandle>::find(call, parameter, raw) {
            Err(cause) => Error::new(CL_INVALID_DEVICE, cause),
            Ok(_) => Error::new(CL_INVALID_DEVICE, "the device is not listed"),
        })
    }
}

impl PartialEq for Device {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

pub struct Instance {
    pub handle: Handle<Platform>,
    pub core: Arc<plinth_core::Platform>,
    pub devices: Vec<Device>,
    pub is_checked: bool,
}

impl Instance {
    pub fn get() -> Result<&'static Self> {
        static INSTANCE: LazyLock<Result<Instance>> = LazyLock::new(Instance::start);
        INSTANCE.as_ref().map_err(Clone::clone)
    }

    fn start() -> Result<Self> {
        let Devices { platform, cpu_type, is_checked, .. } = (Host::get()?.devices)()?;
        let devices = platform.devices().map(|id| Device {
            id,
            core: platform.logical(id).clone(),
            references: AtomicU32::new(0),
            is_cpu_type: cpu_type == Some(id),
            handle: Handle::new(DeviceHandle),
        });
        Ok(Self {
            handle: Handle::new(Platform),
            devices: devices.collect(),
            core: platform,
            is_checked,
        })
    }

    /// The devices of some types. Unless the CPU is listed as one, a program that asks for a CPU is
    /// given the GPU-type device that is the CPU.
    pub fn devices_of_type(&'static self, types: u64) -> Result<Vec<&'static Device>> {
        let known = (CL_DEVICE_TYPE_CUSTOM << 1) - 1;
        let is_valid = types == CL_DEVICE_TYPE_ALL || types != 0 && types & !known == 0;
        ensure!(is_valid, CL_INVALID_DEVICE_TYPE, "{types:#x} is not a device type");
        let has_cpu_type = self.devices.iter().any(|device| device.is_cpu_type);
        let is_chosen = |(index, device): &(usize, &Device)| {
            let is_cpu = device.is_cpu_type || !has_cpu_type && device.properties().is_host;
            types & CL_DEVICE_TYPE_DEFAULT != 0 && *index == 0
                || types & CL_DEVICE_TYPE_CPU != 0 && is_cpu
                || types & CL_DEVICE_TYPE_GPU != 0 && !device.is_cpu_type
        };
        let listed = self.devices.iter().filter(|device| device.core.is_listed);
        let chosen: Vec<_> = listed.enumerate().filter(is_chosen).map(|it| it.1).collect();
        ensure!(!chosen.is_empty(), CL_DEVICE_NOT_FOUND, "no device has the type {types:#x}");
        Ok(chosen)
    }
}

/// Null stands for this platform too.
impl<Rest: Arguments> Parameter<OpenCl, (cl_platform_id, Rest)> for Platform {
    type Rest = Rest;
    unsafe fn take((raw, rest): (cl_platform_id, Rest), of: Invocation) -> Result<(Self, Rest)> {
        if !raw.is_null() {
            let found = Handle::<Self>::find(of.call, of.name_before::<Rest>(), raw);
            found.map_err(Error::recode(CL_INVALID_PLATFORM))?;
        }
        Ok((Self, rest))
    }
}

impl<Rest: Arguments> Parameter<OpenCl, (cl_device_id, Rest)> for &Device {
    type Rest = Rest;
    unsafe fn take((raw, rest): (cl_device_id, Rest), of: Invocation) -> Result<(Self, Rest)> {
        Ok((Device::find(of.call, of.name_before::<Rest>(), raw)?, rest))
    }
}

/// A device, or null.
pub struct AnyDevice(pub Option<&'static Device>);

impl<Rest: Arguments> Parameter<OpenCl, (cl_device_id, Rest)> for AnyDevice {
    type Rest = Rest;
    unsafe fn take((raw, rest): (cl_device_id, Rest), of: Invocation) -> Result<(Self, Rest)> {
        let find = || Device::find(of.call, of.name_before::<Rest>(), raw);
        Ok((Self((!raw.is_null()).then(find).transpose()?), rest))
    }
}

/// A count and an array of devices, which is null exactly if the count is zero.
pub struct DeviceList(pub Vec<&'static Device>);

impl<Rest: Arguments> Parameter<OpenCl, (u32, (*const cl_device_id, Rest))> for DeviceList {
    type Rest = Rest;
    unsafe fn take(
        (count, (raw, rest)): (u32, (*const cl_device_id, Rest)),
        of: Invocation,
    ) -> Result<(Self, Rest)> {
        ensure!(
            (count == 0) == raw.is_null(),
            CL_INVALID_VALUE,
            "a list of {count} devices is at {raw:p}"
        );
        // SAFETY: the array has `count` elements.
        let raw = unsafe { array(raw, count as usize) }?;
        let find = |&raw| Device::find(of.call, of.name_before::<Rest>(), raw);
        Ok((Self(raw.iter().map(find).collect::<Result<_>>()?), rest))
    }
}

fn list(platforms: Listing<cl_platform_id>) -> Result<()> {
    platforms.require_wanted()?;
    let instance = Instance::get().map_err(Error::recode(CL_PLATFORM_NOT_FOUND_KHR));
    platforms.fill(instance.iter().map(|instance| instance.handle.raw()));
    instance.map(drop)
}

fn info(_: Platform, name: u32, out: Info) -> Result<()> {
    match name {
        CL_PLATFORM_PROFILE => out.text("FULL_PROFILE"),
        CL_PLATFORM_VERSION => out.text(VERSION),
        CL_PLATFORM_NUMERIC_VERSION => out.u32(make_version(3, 0, 0)),
        CL_PLATFORM_NAME | CL_PLATFORM_VENDOR => out.text("Plinth"),
        CL_PLATFORM_EXTENSIONS => out.text(extensions::text(lacks_of_any()?)),
        CL_PLATFORM_EXTENSIONS_WITH_VERSION => {
            out.versions(extensions::with_versions(lacks_of_any()?))
        }
        CL_PLATFORM_HOST_TIMER_RESOLUTION => out.u64(1),
        CL_PLATFORM_ICD_SUFFIX_KHR => out.text("PLINTH"),
        _ => out.unknown(name),
    }
}

fn list_devices(_: Platform, types: u64, devices: Listing<cl_device_id>) -> Result<()> {
    devices.require_wanted()?;
    let chosen = Instance::get()?.devices_of_type(types);
    devices.fill(chosen.as_deref().unwrap_or_default().iter().map(|device| device.raw()));
    chosen.map(drop)
}

/// Devices keep the host's time.
fn timers(device: Option<&mut u64>, host: &mut u64) -> Result<()> {
    *host = plinth_os::clock::now();
    give_if_wanted(device, *host);
    Ok(())
}

/// What some device of the platform lacks.
pub fn lacks_of_any() -> Result<Lacks> {
    let platform = &Instance::get()?.core;
    let all = platform.devices().map(|id| platform.logical(id).properties.lacks);
    Ok(all.fold(Lacks::default(), |some, more| Lacks {
        half: some.half || more.half,
        double: some.double || more.double,
        long_atomics: some.long_atomics || more.long_atomics,
        ..some
    }))
}
