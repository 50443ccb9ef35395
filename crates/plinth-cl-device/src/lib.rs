//! Internal to Plinth: the devices of other vendors' OpenCL drivers.
//!
//! No driver is opened before [`survey`] is called. An engine is a command queue and a marker is an
//! event. Memory is the driver's unified or shared virtual memory, and each kernel is rewritten by the
//! compiler's `vendor` back end.

mod api;
mod context;
mod device;
mod drivers;
mod engine;
mod image;
mod lifetime;
mod memory;
mod module;
mod properties;
mod queue;
mod transfer;

pub use device::ClDevice;
pub use drivers::{Survey, survey};
