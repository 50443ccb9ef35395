//! Internal to Plinth: the host's processor as a device.
//!
//! The core orders all work, so each operation here is done by the time it returns. It is cut into
//! chunks ([`schedule`]) that run on the core's workers, and a fault in a chunk is caught
//! ([`fault`]).

mod allocator;
mod debugger;
mod device;
mod fault;
mod host_calls;
mod image;
mod imports;
mod launch;
mod limits;
mod module;
mod profiler;
mod properties;
mod reference;
mod residents;
mod schedule;
mod sleef;
mod stalls;
mod transfer;

pub use device::Cpu;
