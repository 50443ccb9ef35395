//! The attributes of kernels.

use super::device::{check_bank_size, check_cache_config};
use super::{Out, hip};
use crate::error::{Result, ensure, error, fail};
use crate::handle::Handle;
use crate::kernel::{FUNCTIONS, Function};
use crate::{architecture, registry, runtime};

/// `hipFuncAttributes`.
#[repr(C)]
#[derive(Default)]
struct Attributes {
    binary_version: i32,
    cache_mode: i32,
    constant_bytes: usize,
    private_bytes: usize,
    most_dynamic_shared: i32,
    most_threads: i32,
    registers: i32,
    carveout: i32,
    ptx_version: i32,
    shared_bytes: usize,
}

impl Attributes {
    /// That may compile the kernel.
    fn of(function: &Function) -> Result<Self> {
        let device = runtime::current()?;
        // A kernel that cannot be compiled has attributes all the same, and fails when launched.
        let usage = function.likely_usage(device).unwrap_or(None);
        let declared = function.description().private_bytes as usize;
        let compiled_as = function.module.architecture();
        Ok(Self {
            binary_version: compiled_as.unwrap_or_else(architecture::of_devices),
            ptx_version: compiled_as.unwrap_or(0),
            private_bytes: usage.map_or(declared, |it| it.private_bytes as usize),
            most_dynamic_shared: function.most_dynamic_shared(device) as i32,
            most_threads: function.most_threads(device),
            // Programs divide by it, even on a CPU. This many never limit occupancy.
            registers: usage.map_or(32, |it| it.registers as i32),
            shared_bytes: function.static_shared(),
            ..Self::default()
        })
    }
}

hip! {
    fn hipFuncGetAttributes(out: Out<Attributes>, kernel: usize) {
        out.create(|| Attributes::of(&*registry::kernel(kernel)?))
    }

    fn hipFuncGetAttribute(out: Out<i32>, attribute: u32, function: Handle) {
        let it = Attributes::of(&*FUNCTIONS.get(function)?)?;
        let sizes =
            [it.shared_bytes, it.constant_bytes, it.private_bytes].map(|bytes| bytes as i32);
        let values = [
            it.most_threads,
            sizes[0],
            sizes[1],
            sizes[2],
            it.registers,
            it.ptx_version,
            it.binary_version,
            it.cache_mode,
            it.most_dynamic_shared,
            it.carveout,
        ];
        let value = values.get(attribute as usize);
        out.set(
            *value
                .ok_or_else(|| error!(InvalidValue, "{attribute} is not a valid hipFunction_attribute"))?,
        )
    }

    /// A kernel may always use all the shared memory that there is, so this only validates.
    fn hipFuncSetAttribute(kernel: usize, attribute: u32, value: i32) {
        let valid = match attribute {
            8 => 0..=registry::kernel_or_function(kernel)?.most_dynamic_shared(runtime::current()?) as i32,
            9 => registry::kernel_or_function(kernel).map(|_| -1..=100)?,
            _ => fail!(InvalidValue, "{attribute} is not a valid hipFuncAttribute"),
        };
        ensure!(valid.contains(&value), "{value} is outside {valid:?}");
        Ok(())
    }

    fn hipFuncSetCacheConfig(kernel: usize, config: u32) {
        registry::kernel_or_function(kernel).and(check_cache_config(config))
    }

    fn hipFuncSetSharedMemConfig(kernel: usize, config: u32) {
        registry::kernel(kernel).and(check_bank_size(config))
    }

    fn hipGetFuncBySymbol(out: Out<Handle>, kernel: usize) {
        out.set(registry::kernel(kernel)?.handle)
    }
}
