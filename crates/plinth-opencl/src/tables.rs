//! How the loader finds functions: by name, and through the table that every handle points to.

use std::ffi::c_void;
use std::sync::LazyLock;

use plinth_boundary::Host;

use crate::boundary::*;
use crate::{
    context, device_info, enqueue, event, kernel, memory, partition, platform, program, queue,
    sampler, shared_memory, unsupported,
};

entry_points! {
    clGetExtensionFunctionAddress => function_address,
    clGetExtensionFunctionAddressForPlatform => |_: platform::Platform, name| function_address(name),
}

/// The functions that Plinth implements.
const IMPLEMENTED: &[&[EntryPoint]] = &[
    ENTRY_POINTS,
    context::ENTRY_POINTS,
    device_info::ENTRY_POINTS,
    enqueue::ENTRY_POINTS,
    event::ENTRY_POINTS,
    kernel::ENTRY_POINTS,
    kernel::arguments::ENTRY_POINTS,
    kernel::info::ENTRY_POINTS,
    kernel::launch::ENTRY_POINTS,
    memory::ENTRY_POINTS,
    memory::buffer::ENTRY_POINTS,
    memory::image::ENTRY_POINTS,
    memory::mapping::ENTRY_POINTS,
    memory::transfer::ENTRY_POINTS,
    partition::ENTRY_POINTS,
    platform::ENTRY_POINTS,
    program::ENTRY_POINTS,
    program::build::ENTRY_POINTS,
    queue::ENTRY_POINTS,
    sampler::ENTRY_POINTS,
    shared_memory::ENTRY_POINTS,
];

fn find(among: &[&[EntryPoint]], name: &str) -> Option<*const c_void> {
    among.iter().copied().flatten().find(|entry| entry.name == name).map(|entry| (entry.address)())
}

/// The API function called `name`, if Plinth implements it. It will use the devices of `host`.
pub fn entry_point(host: &'static Host, name: &str) -> Option<*const c_void> {
    host.attach();
    find(IMPLEMENTED, name)
}

fn function_address(name: Text) -> Result<*mut c_void> {
    Ok(find(IMPLEMENTED, &name).unwrap_or_default().cast_mut())
}

/// The address of the `cl_icd_dispatch`.
pub fn dispatch_table() -> Address {
    static TABLE: LazyLock<Vec<Address>> = LazyLock::new(|| {
        let address = |name| find(IMPLEMENTED, name).or(find(&[unsupported::ENTRY_POINTS], name));
        let slots = DISPATCH.iter().map(|slot| slot.and_then(|function| address(function.name)));
        slots.map(|function| function.unwrap_or_default() as Address).collect()
    });
    TABLE.as_ptr() as Address
}
