//! Internal to Plinth: OpenCL 3.0 as an installable client driver. Each function converts its
//! arguments, calls the core, and converts the result.
//!
//! [`boundary`] is how C arguments are read, and [`tables`] how the loader finds a function. Each
//! other module holds one kind of object, with the functions that act on it.

mod boundary;
mod context;
mod device_info;
mod enqueue;
mod error;
mod event;
mod extensions;
mod kernel;
mod memory;
mod notification;
pub mod offline;
mod partition;
mod platform;
mod program;
mod queue;
mod sampler;
mod shared_memory;
mod tables;
mod unsupported;

pub use tables::entry_point;
