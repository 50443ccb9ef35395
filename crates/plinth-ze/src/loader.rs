//! Finds Level Zero's functions at run time, so that programs start where there is no loader.

use std::ffi::c_void;
use std::path::Path;

use plinth_abi::*;

use crate::device::{Device, Driver};
use crate::handle::enumerate;
use crate::{Error, Result};

/// Calls a function of [`Functions`] for a [`Driver`], and turns its code into a [`Result`].
///
/// The call is as `unsafe` as the C function.
#[macro_export]
macro_rules! call {
    ($driver:expr, $name:ident($($argument:expr),* $(,)?)) => {{
        let driver: $crate::Driver = $driver;
        match driver.loader().functions().$name {
            Some(function) => driver.check(stringify!($name), function($($argument),*)),
            None => Err($crate::Error::Missing { call: stringify!($name) }),
        }
    }};
}

macro_rules! functions {
    ($($name:ident)*) => {
        /// The functions in use. Those that an old loader lacks are `None`.
        #[derive(Debug)]
        #[expect(non_snake_case, reason = "the names are the C API's")]
        pub struct Functions {
            $(pub $name: Option<signature::$name>,)*
        }

        impl Functions {
            /// # Safety
            /// `find` gives the address of the Level Zero function of that name, valid for ever.
            unsafe fn resolve(find: impl Fn(&str) -> Option<*const c_void>) -> Self {
                Self {
                    $($name: find(stringify!($name)).map(|address| {
                        // SAFETY: guaranteed by the caller.
                        unsafe { std::mem::transmute::<*const c_void, signature::$name>(address) }
                    }),)*
                }
            }
        }
    };
}

functions! {
    zeInit
    zeDriverGet zeDriverGetProperties zeDriverGetApiVersion
    zeDriverGetLastErrorDescription zeDriverGetExtensionFunctionAddress
    zeDeviceGet zeDeviceGetSubDevices
    zeDeviceGetProperties zeDeviceGetComputeProperties zeDeviceGetModuleProperties
    zeDeviceGetMemoryProperties zeDeviceGetCacheProperties
    zeDeviceGetMemoryAccessProperties zeDeviceGetCommandQueueGroupProperties
    zeDeviceGetGlobalTimestamps zeDeviceCanAccessPeer zeDeviceGetP2PProperties
    zeDevicePciGetPropertiesExt zeMemGetIpcHandle zeMemOpenIpcHandle zeMemCloseIpcHandle
    zeContextCreate zeContextDestroy zeContextGetStatus
    zeContextMakeMemoryResident zeContextEvictMemory
    zeMemAllocDevice zeMemAllocShared zeMemAllocHost zeMemFree zeMemGetAllocProperties
    zeMemGetAddressRange zeMemGetFileDescriptorFromIpcHandleExp
    zeVirtualMemQueryPageSize zeVirtualMemReserve zeVirtualMemFree zeVirtualMemMap zeVirtualMemUnmap
    zeVirtualMemSetAccessAttribute zePhysicalMemCreate zePhysicalMemDestroy
    zeModuleCreate zeModuleDestroy zeModuleGetKernelNames zeModuleGetGlobalPointer
    zeModuleBuildLogGetString zeModuleBuildLogDestroy
    zeKernelCreate zeKernelDestroy zeKernelGetProperties zeKernelSetArgumentValue
    zeKernelSetGroupSize zeKernelSetIndirectAccess
    zeKernelSetGlobalOffsetExp
    zeKernelSuggestMaxCooperativeGroupCount
    zeEventPoolCreate zeEventPoolDestroy
    zeEventCreate zeEventDestroy zeEventHostSignal zeEventHostSynchronize
    zeEventQueryStatus zeEventQueryKernelTimestamp
    zeImageCreate zeImageDestroy zeSamplerCreate zeSamplerDestroy
    zeCommandQueueCreate zeCommandQueueDestroy
    zeCommandQueueSynchronize
    zeCommandListCreateImmediate zeCommandListDestroy
    zeCommandListHostSynchronize
    zeDeviceGetImageProperties zeImageViewCreateExt zeImageGetDeviceOffsetExp
    zeCommandListCreate zeCommandListClose zeCommandListImmediateAppendCommandListsExp
    zeCommandListAppendImageCopyFromMemoryExt zeCommandListAppendEventReset
    zeCommandListAppendBarrier zeCommandListAppendWaitOnEvents
    zeCommandListAppendLaunchKernel
    zeCommandListAppendLaunchCooperativeKernel
    zeCommandListAppendMemoryCopy zeCommandListAppendMemoryCopyRegion zeCommandListAppendMemoryFill
    zeCommandListAppendMemoryPrefetch zeCommandListAppendMemAdvise
    zeCommandListAppendImageCopyFromMemory
    zeCommandListAppendImageCopyToMemory
}

/// A source of Level Zero's functions. It is never unloaded, since drivers keep threads.
#[derive(Clone, Copy, Debug)]
pub struct Loader(&'static Functions);

impl Loader {
    /// The stock loader, from the library search path.
    pub fn system() -> Result<Self> {
        Self::at("libze_loader.so.1")
    }

    /// The loader at `path`, which is trusted as a linked library would be.
    pub fn at(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        // SAFETY: a Level Zero loader's initialisers ask nothing of the process.
        let library = unsafe { libloading::Library::new(path) }
            .map_err(|error| Error::Load { path: path.into(), reason: error.to_string() })?;
        let library = std::mem::ManuallyDrop::new(library);
        // SAFETY: a loader's exports have the types of the headers, and it stays loaded.
        Ok(unsafe {
            Self::from_lookup(|name| library.get::<*const c_void>(name.as_bytes()).ok().map(|s| *s))
        })
    }

    /// A driver that is linked into the program, with no loader between.
    ///
    /// The caller brings the driver. Were it a feature of this crate, Cargo would unify that, and
    /// put LLVM and the driver's exports into every other user in the same build.
    ///
    /// # Safety
    /// `find` gives the address of the Level Zero function of that name, valid for ever.
    pub unsafe fn from_lookup(find: impl Fn(&str) -> Option<*const c_void>) -> Self {
        // SAFETY: guaranteed by the caller.
        Self(Box::leak(Box::new(unsafe { Functions::resolve(find) })))
    }

    pub fn functions(self) -> &'static Functions {
        self.0
    }

    /// Initialises Level Zero and lists its drivers.
    pub fn drivers(self) -> Result<Vec<Driver>> {
        // SAFETY: a null driver is never passed on; it only leaves errors without a description.
        // The calls get a count and room for that many handles.
        unsafe {
            let none = Driver::borrowed(self, std::ptr::null_mut());
            call!(none, zeInit(0))?;
            let handles = enumerate(|count, out| call!(none, zeDriverGet(count, out)))?;
            Ok(handles.into_iter().map(|raw| Driver::borrowed(self, raw)).collect())
        }
    }

    /// The devices of all drivers.
    pub fn devices(self) -> Result<Vec<Device>> {
        let mut devices = Vec::new();
        for driver in self.drivers()? {
            devices.extend(driver.devices()?);
        }
        Ok(devices)
    }
}
