//! The API's functions, a file to each kind of object.

mod atomic_access;
mod context;
mod device;
mod driver;
mod event;
mod image;
mod image_format;
mod kernel;
mod launch;
mod list;
mod memory;
mod module;
mod queue;
mod sysman;
mod transfer;
mod virtual_memory;

use plinth_abi::*;

use crate::boundary::{EntryPoint, Object};
use crate::instance;

/// Every function that Plinth implements.
pub const ENTRY_POINTS: &[&[EntryPoint]] = &[
    atomic_access::ENTRY_POINTS,
    context::ENTRY_POINTS,
    device::ENTRY_POINTS,
    driver::ENTRY_POINTS,
    event::ENTRY_POINTS,
    image::ENTRY_POINTS,
    kernel::ENTRY_POINTS,
    launch::ENTRY_POINTS,
    list::ENTRY_POINTS,
    memory::ENTRY_POINTS,
    module::ENTRY_POINTS,
    queue::ENTRY_POINTS,
    sysman::ENTRY_POINTS,
    transfer::ENTRY_POINTS,
    virtual_memory::ENTRY_POINTS,
];

macro_rules! objects {
    ($($opaque:ty => $object:ty, $name:literal;)+) => {$(
        impl Object for $object {
            type Opaque = $opaque;
            const NAME: &'static &'static str = &$name;
        }
    )+};
}

objects! {
    _ze_driver_handle_t => instance::Driver, "a driver";
    _ze_device_handle_t => instance::Device, "a device";
    _zes_mem_handle_t => instance::Memory, "a memory module";
    _ze_context_handle_t => plinth_core::Context, "a context";
    _ze_command_queue_handle_t => queue::Queue, "a command queue";
    _ze_fence_handle_t => plinth_core::Fence, "a fence";
    _ze_command_list_handle_t => list::List, "a command list";
    _ze_event_pool_handle_t => event::Pool, "an event pool";
    _ze_event_handle_t => event::Event, "an event";
    _ze_image_handle_t => plinth_core::Image, "an image";
    _ze_sampler_handle_t => plinth_core::device::Sampler, "a sampler";
    _ze_module_handle_t => module::Module, "a module";
    _ze_module_build_log_handle_t => module::Log, "a build log";
    _ze_kernel_handle_t => kernel::Kernel, "a kernel";
    _ze_physical_mem_handle_t => plinth_core::PhysicalMemory, "physical memory";
}
