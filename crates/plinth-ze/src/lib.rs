//! Internal to Plinth: safe Rust over any standard Level Zero driver.
//!
//! Each object owns its handle, keeps its parents alive and is `Send + Sync`. Every failure is an
//! [`Error`] with the call, the result code and the driver's own description.
//!
//! What no wrapper can check is `unsafe`: a kernel can do anything with its arguments, and a
//! command runs after the call that appended it has returned, so the caller keeps what it names
//! alive (see [`CommandList`]).
//!
//! ```text
//! let device = Loader::system()?.devices()?.remove(0);
//! let context = Context::new(device.driver())?;
//! let list = CommandList::immediate(&context, &device, QueueOptions::default())?;
//! let memory = Allocation::new(&context, &device, MemoryKind::Device, 4096)?;
//! let mut kernel = Module::new(&context, &device, &spirv)?.kernel("iota")?;
//! kernel.set_pointer(0, memory.as_ptr())?;
//! kernel.set_group_size([64, 1, 1])?;
//! unsafe { list.launch(&kernel, [16, 1, 1], Order::NONE)? };
//! list.synchronise()?;
//! ```

mod context;
mod device;
mod error;
mod event;
mod handle;
mod image;
mod kernel;
mod layer;
mod list;
mod loader;
mod memory;
mod module;
mod queue;

pub use plinth_abi as abi;

pub use context::Context;
pub use device::{Device, Driver, text};
pub use error::{Error, Result};
pub use event::{Event, EventPool};
pub use image::{Image, Sampler, Texels};
pub use kernel::Kernel;
pub use layer::{Layer, Usage};
pub use list::{CommandList, Order, Region};
pub use loader::{Functions, Loader};
pub use memory::{Allocation, AllocationInfo, MemoryKind};
pub use module::{Build, Module};
pub use queue::{CommandQueue, QueueOptions};
