//! Finds the installed drivers and their devices, and says why any is left out.
//!
//! Drivers are opened directly. An OpenCL loader would open Plinth's own driver too, and call it while
//! it is starting.

use std::ffi::{OsStr, c_void};
use std::mem::{ManuallyDrop, transmute};
use std::path::Path;
use std::ptr::null_mut;
use std::sync::Arc;

use libloading::Library;
use plinth_abi::cl::*;
use plinth_core::{ErrorKind, Result, ensure};

use crate::api::{self, Api, Handle, call, check};
use crate::context::Platform;
use crate::device::ClDevice;
use crate::lifetime;
use crate::properties::{Description, Memories};

/// A driver's answer when it has no platform.
const PLATFORM_NOT_FOUND: i32 = -1001;

#[derive(Default)]
pub struct Survey {
    pub devices: Vec<ClDevice>,
    /// For each driver or device that cannot be used, its name and the cause.
    pub left_out: Vec<String>,
}

impl Survey {
    /// The devices, or why there is none.
    pub fn into_devices(self) -> Result<Vec<ClDevice>> {
        for cause in &self.left_out {
            tracing::warn!("left out: {cause}");
        }
        match (self.devices.is_empty(), &self.left_out[..]) {
            (false, _) => Ok(self.devices),
            (true, []) => {
                Err(ErrorKind::Uninitialized.because("no other OpenCL driver is installed"))
            }
            (true, causes) => Err(ErrorKind::Uninitialized
                .because(format_args!("no OpenCL device can be used: {}", causes.join("; ")))),
        }
    }
}

/// Opens every driver.
pub fn survey() -> Survey {
    let (mut survey, mut seen, mut found) = (Survey::default(), Vec::new(), Vec::new());
    for library in plinth_settings::opencl::installed_drivers() {
        // The threads that a driver starts must leave the program's signals to it.
        let outcome = plinth_os::thread::with_signals_blocked(|| {
            let mut platforms = platforms_of(&library)?;
            platforms.retain(|it| !seen.contains(it));
            seen.extend(&platforms);
            for platform in platforms {
                // SAFETY: the driver has just listed it.
                match unsafe { devices_of(platform, &mut survey.left_out) } {
                    Ok(devices) => found.extend(Some(devices).filter(|it| !it.1.is_empty())),
                    Err(error) => survey.left_out.push(format!("{}: {error}", library.display())),
                }
            }
            Ok::<_, plinth_core::Error>(())
        });
        survey.left_out.extend(outcome.err().map(|it| format!("{}: {it}", library.display())));
    }
    if !seen.is_empty() {
        lifetime::guard();
    }

    // Any device must reach the host memory of any other, and copy its device memory.
    found.sort_by_key(|(_, devices)| devices.iter().all(|it| it.is_cpu));
    let mut first: Option<(Memories, String)> = None;
    for (index, (api, mut devices)) in found.into_iter().enumerate() {
        devices.sort_by_key(|it| it.is_cpu);
        let (memories, name) = first.get_or_insert((devices[0].memories, devices[0].name.clone()));
        let shares = |it: &Description| {
            it.memories == *memories && (index == 0 || *memories == Memories::System)
        };
        let (kept, others): (Vec<_>, Vec<_>) = devices.into_iter().partition(shares);
        survey.left_out.extend(others.iter().map(|it| {
            format!(
                "{}: it shares no memory with {name}; OCL_ICD_VENDORS chooses a driver",
                it.name
            )
        }));
        let platform = Arc::new(Platform::new(api, *memories, &kept));
        survey.devices.extend(kept.into_iter().map(|it| ClDevice::new(&platform, it)));
    }
    survey
}

/// A copy of Plinth has none, whatever its release.
fn platforms_of(path: &OsStr) -> Result<Vec<cl_platform_id>> {
    let refuse = |cause: &dyn std::fmt::Display| ErrorKind::Uninitialized.because(cause);
    // SAFETY: the user installed it as a driver. It is never unloaded, since drivers keep threads.
    let library =
        ManuallyDrop::new(unsafe { Library::new(Path::new(path)) }.map_err(|it| refuse(&it))?);
    // SAFETY: a symbol is only taken as an address.
    let address = |name: &[u8]| Some(*unsafe { library.get::<*mut c_void>(name) }.ok()?);
    let find = address(b"clGetExtensionFunctionAddress")
        .ok_or_else(|| refuse(&"it is no OpenCL driver"))?;
    // Asking would start it. No other library is a driver of both APIs.
    let home = |address: *mut c_void| Some(plinth_os::library::locate(address.addr())?.base);
    if address(b"zeGetGlobalProcAddrTable").is_some_and(|it| home(it) == home(find)) {
        return Ok(Vec::new());
    }
    // SAFETY: the functions have these types in every driver, and the list has the stated room.
    unsafe {
        let find = transmute::<*mut c_void, signature::clGetExtensionFunctionAddress>(find);
        let list = find(c"clIcdGetPlatformIDsKHR".as_ptr());
        let list = transmute::<*mut c_void, Option<signature::clIcdGetPlatformIDsKHR>>(list);
        let (list, mut count) = (list.ok_or_else(|| refuse(&"it lacks cl_khr_icd"))?, 0);
        let code = list(0, null_mut(), &mut count);
        let is_empty = code == PLATFORM_NOT_FOUND || code == CL_SUCCESS && count == 0;
        ensure!(!is_empty, Uninitialized, "it finds no hardware of its own");
        check("clIcdGetPlatformIDsKHR", code)?;
        let mut platforms = vec![null_mut(); count as usize];
        check("clIcdGetPlatformIDsKHR", list(count, platforms.as_mut_ptr(), null_mut()))?;
        platforms.retain(|it| !it.is_null());
        Ok(platforms)
    }
}

/// The devices that Plinth can use. The others are added to `left_out`.
///
/// # Safety
/// `platform` is a driver's.
unsafe fn devices_of(
    platform: cl_platform_id,
    left_out: &mut Vec<String>,
) -> Result<(Api, Vec<Description>)> {
    // SAFETY: every version has this function.
    let ask = unsafe {
        let ask = api::slot(platform, "clGetPlatformInfo");
        transmute::<*mut c_void, Option<signature::clGetPlatformInfo>>(ask)
    };
    let ask = ask.ok_or_else(|| api::missing("clGetPlatformInfo"))?;
    let version = api::text(&api::bytes(|room, to, size| {
        // SAFETY: the answer has the stated room.
        check("clGetPlatformInfo", unsafe { ask(platform, CL_PLATFORM_VERSION, room, to, size) })
    })?);
    ensure!(
        api::major_version(&version) >= 3,
        Uninitialized,
        "it is {version}, and Plinth needs OpenCL 3.0"
    );

    // SAFETY: the version has been checked, and the list has the stated room.
    let (api, handles) = unsafe {
        let (api, all, mut count) = (Api::of(platform), CL_DEVICE_TYPE_ALL, 0);
        let code = call!(api, clGetDeviceIDs(platform, all, 0, null_mut(), &mut count))?;
        ensure!(code != CL_DEVICE_NOT_FOUND, Uninitialized, "it finds no device");
        check("clGetDeviceIDs", code)?;
        let mut handles = vec![null_mut(); count as usize];
        api::cl!(api, clGetDeviceIDs(platform, all, count, handles.as_mut_ptr(), null_mut()))?;
        (api, handles)
    };
    let describe = |raw| Description::of(&api, Handle(raw)).map_err(|it| left_out.push(it)).ok();
    let devices = handles.into_iter().filter_map(describe).collect();
    Ok((api, devices))
}
