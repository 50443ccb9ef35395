//! The API's functions, a file to each kind of object.

mod atomic_access;
mod context;
mod device;
mod driver;
mod event;
mod host_pointer;
mod image;
mod image_format;
mod kernel;
mod launch;
mod layer;
mod list;
mod memory;
mod module;
mod mutable_list;
mod queue;
mod queue_settings;
mod sysman;
mod transfer;
mod virtual_memory;

use crate::boundary::EntryPoint;

/// Every function that Plinth implements.
pub const ENTRY_POINTS: &[&[EntryPoint]] = &[
    atomic_access::ENTRY_POINTS,
    context::ENTRY_POINTS,
    device::ENTRY_POINTS,
    driver::ENTRY_POINTS,
    event::ENTRY_POINTS,
    host_pointer::ENTRY_POINTS,
    image::ENTRY_POINTS,
    kernel::ENTRY_POINTS,
    launch::ENTRY_POINTS,
    layer::ENTRY_POINTS,
    list::ENTRY_POINTS,
    memory::ENTRY_POINTS,
    module::ENTRY_POINTS,
    mutable_list::ENTRY_POINTS,
    queue::ENTRY_POINTS,
    sysman::ENTRY_POINTS,
    transfer::ENTRY_POINTS,
    virtual_memory::ENTRY_POINTS,
];
