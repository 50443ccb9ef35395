//! Drivers and devices. Both live as long as the process, so their wrappers are `Copy`.

use std::ffi::{CStr, c_char};

use plinth_abi::*;

use crate::handle::enumerate;
use crate::{Error, Loader, Result, call};

#[derive(Clone, Copy, Debug)]
pub struct Driver {
    loader: Loader,
    raw: ze_driver_handle_t,
}

#[derive(Clone, Copy, Debug)]
pub struct Device {
    driver: Driver,
    raw: ze_device_handle_t,
}

// SAFETY: every call on a driver or a device is thread-safe.
unsafe impl Send for Driver {}
// SAFETY: as above.
unsafe impl Sync for Driver {}
// SAFETY: as above.
unsafe impl Send for Device {}
// SAFETY: as above.
unsafe impl Sync for Device {}

/// The text of a name field of a property structure.
pub fn text(field: &[c_char]) -> String {
    let bytes: Vec<u8> = field.iter().map(|&c| c as u8).take_while(|&c| c != 0).collect();
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Defines methods that return one property structure, or a list of them.
macro_rules! queries {
    ($($(#[$doc:meta])* $method:ident -> $type:ty = $form:ident $call:ident;)*) => {$(
        $(#[$doc])*
        pub fn $method(&self) -> Result<$type> {
            // SAFETY: the handle is live, and the output has its `stype` and the size asked for.
            unsafe { queries!(@$form self, $call) }
        }
    )*};
    (@one $self:ident, $call:ident) => {{
        let mut value = Default::default();
        call!($self.driver(), $call($self.raw, &mut value)).map(|()| value)
    }};
    (@each $self:ident, $call:ident) => {
        enumerate(|count, out| call!($self.driver(), $call($self.raw, count, out)))
    };
}

impl Driver {
    /// # Safety
    /// `raw` came from `loader`.
    pub unsafe fn borrowed(loader: Loader, raw: ze_driver_handle_t) -> Self {
        Self { loader, raw }
    }

    pub fn raw(&self) -> ze_driver_handle_t {
        self.raw
    }

    pub fn loader(&self) -> Loader {
        self.loader
    }

    fn driver(&self) -> Self {
        *self
    }

    queries! {
        properties -> ze_driver_properties_t = one zeDriverGetProperties;
        api_version -> ze_api_version_t = one zeDriverGetApiVersion;
    }

    pub fn devices(&self) -> Result<Vec<Device>> {
        // SAFETY: the call gets a count and room for that many handles.
        let raw =
            enumerate(|count, out| unsafe { call!(*self, zeDeviceGet(self.raw, count, out)) });
        Ok(raw?.into_iter().map(|raw| Device { driver: *self, raw }).collect())
    }

    /// Turns the code that `call` has just returned on this thread into a `Result`.
    pub fn check(&self, call: &'static str, code: ze_result_t) -> Result<()> {
        let description = match code {
            ZE_RESULT_SUCCESS => return Ok(()),
            ZE_RESULT_NOT_READY => String::new(),
            _ => self.last_error().unwrap_or_default(),
        };
        Err(Error::Call { call, code, description })
    }

    fn last_error(&self) -> Option<String> {
        let describe = self.loader.functions().zeDriverGetLastErrorDescription?;
        let mut text = std::ptr::null();
        // SAFETY: the driver's string is valid until this thread's next call, and is copied first.
        unsafe {
            let described = !self.raw.is_null()
                && describe(self.raw, &mut text) == ZE_RESULT_SUCCESS
                && !text.is_null();
            described.then(|| CStr::from_ptr(text).to_string_lossy().into_owned())
        }
    }
}

impl Device {
    /// Whether it has bindless images, over the program's memory too.
    pub fn has_bindless_images(&self) -> bool {
        let mut pitched = ze_device_pitched_alloc_exp_properties_t::default();
        let mut properties =
            ze_device_image_properties_t { pNext: (&raw mut pitched).cast(), ..Default::default() };
        // SAFETY: the handle is live, and both outputs have their `stype`s.
        let asked =
            unsafe { call!(self.driver(), zeDeviceGetImageProperties(self.raw, &mut properties)) };
        asked.is_ok() && pitched.maxImageLinearWidth > 0
    }

    /// # Safety
    /// `raw` is a device of `driver`.
    pub unsafe fn borrowed(driver: Driver, raw: ze_device_handle_t) -> Self {
        Self { driver, raw }
    }

    pub fn raw(&self) -> ze_device_handle_t {
        self.raw
    }

    pub fn driver(&self) -> Driver {
        self.driver
    }

    queries! {
        /// `timerResolution` is in nanoseconds.
        properties -> ze_device_properties_t = one zeDeviceGetProperties;
        compute_properties -> ze_device_compute_properties_t = one zeDeviceGetComputeProperties;
        module_properties -> ze_device_module_properties_t = one zeDeviceGetModuleProperties;
        memory_access_properties -> ze_device_memory_access_properties_t
            = one zeDeviceGetMemoryAccessProperties;
        memory_properties -> Vec<ze_device_memory_properties_t> = each zeDeviceGetMemoryProperties;
        cache_properties -> Vec<ze_device_cache_properties_t> = each zeDeviceGetCacheProperties;
        queue_groups -> Vec<ze_command_queue_group_properties_t>
            = each zeDeviceGetCommandQueueGroupProperties;
    }

    pub fn sub_devices(&self) -> Result<Vec<Self>> {
        let driver = self.driver;
        // SAFETY: the call gets a count and room for that many handles.
        let raw = enumerate(|count, out| unsafe {
            call!(driver, zeDeviceGetSubDevices(self.raw, count, out))
        });
        Ok(raw?.into_iter().map(|raw| Self { driver, raw }).collect())
    }

    pub fn name(&self) -> Result<String> {
        Ok(text(&self.properties()?.name))
    }

    /// The bytes of its memory that no process holds, if the driver tells.
    pub fn usable_memory(&self) -> Result<Option<u64>> {
        const UNTOLD: u64 = u64::MAX;
        let mut usable = ze_device_usablemem_size_ext_properties_t {
            currUsableMemSize: UNTOLD,
            ..Default::default()
        };
        let mut properties =
            ze_device_properties_t { pNext: (&raw mut usable).cast(), ..Default::default() };
        // SAFETY: the handle is live, and both outputs have their `stype`.
        unsafe { call!(self.driver, zeDeviceGetProperties(self.raw, &mut properties)) }?;
        Ok(Some(usable.currUsableMemSize).filter(|&bytes| bytes != UNTOLD))
    }

    /// The sum of the widths of the floats that it can add atomically, in global and local memory.
    pub fn atomic_sum_widths(&self) -> Result<u32> {
        let mut atomics = ze_float_atomic_ext_properties_t::default();
        let mut properties = ze_device_module_properties_t {
            pNext: (&raw mut atomics).cast(),
            ..Default::default()
        };
        // SAFETY: the handle is live, and both outputs have their `stype`.
        unsafe { call!(self.driver, zeDeviceGetModuleProperties(self.raw, &mut properties)) }?;
        let sums = ZE_DEVICE_FP_ATOMIC_EXT_FLAG_GLOBAL_ADD | ZE_DEVICE_FP_ATOMIC_EXT_FLAG_LOCAL_ADD;
        let widths = [(atomics.fp32Flags, 32), (atomics.fp64Flags, 64)].into_iter();
        Ok(widths.filter(|it| it.0 & sums == sums).map(|it| it.1).sum())
    }

    /// The host's and the device's clocks, read together.
    pub fn timestamps(&self) -> Result<(u64, u64)> {
        let (mut host, mut device) = (0, 0);
        // SAFETY: the handle is live.
        unsafe {
            call!(self.driver, zeDeviceGetGlobalTimestamps(self.raw, &mut host, &mut device))
        }?;
        Ok((host, device))
    }

    /// Whether this device's kernels can use the device memory of `peer`.
    pub fn can_access(&self, peer: &Device) -> Result<bool> {
        if peer.driver.raw != self.driver.raw {
            return Ok(false);
        }
        let mut value = 0;
        // SAFETY: both handles are live, and are the same driver's.
        unsafe { call!(self.driver, zeDeviceCanAccessPeer(self.raw, peer.raw, &mut value)) }?;
        Ok(value != 0)
    }

    /// The ordinal of the first queue group that runs kernels.
    pub(crate) fn compute_ordinal(&self) -> Result<u32> {
        let computes = |group: &ze_command_queue_group_properties_t| {
            group.flags & ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE != 0
        };
        Ok(self.queue_groups()?.iter().position(computes).unwrap_or(0) as u32)
    }
}
