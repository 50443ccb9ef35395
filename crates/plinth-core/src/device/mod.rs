//! What a back end implements.
//!
//! A back end allocates, copies, compiles and launches. It never sees an event, a fence or a
//! list: the core holds work back until it can finish with no further help from the host, so
//! nothing that a back end was given can wait for ever, and a free or a module load that waits for
//! the whole device cannot deadlock. Every argument has been validated, and everything that an
//! operation names outlives it.
//!
//! Addresses are plain numbers, since the host may not be able to follow them. Objects that come
//! back to the device that made them are `Any`, for it to downcast.

pub(crate) mod completion;
mod engine;
mod graph;
mod image;
mod kernel;
mod memory;
mod properties;
mod texels;
mod variants;

use std::sync::Arc;

use plinth_spirv::Program;

pub use engine::*;
pub use graph::*;
pub use image::*;
pub use kernel::*;
pub use memory::*;
pub use properties::*;
pub use texels::Texels;
pub use variants::VariantCache;

use crate::Result;

/// A device's place in its platform's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DeviceId(pub(crate) usize);

impl DeviceId {
    /// The place, counted from 0.
    pub fn index(self) -> usize {
        self.0
    }
}

/// One processor that runs kernels.
pub trait Device: Send + Sync + 'static {
    /// What never changes about it.
    fn properties(&self) -> &Properties;

    /// The bytes of its memory that could be allocated now.
    fn free_memory(&self) -> Result<u64>;

    /// Allocates `size` bytes, not zero, at a multiple of `alignment`, a power of two.
    fn allocate(&self, kind: MemoryKind, size: usize, alignment: usize) -> Result<Box<dyn Memory>>;

    /// Allocates device memory that the program did not ask for, such as a module's variables.
    fn allocate_internal(&self, size: usize, alignment: usize) -> Result<Box<dyn Memory>> {
        self.allocate(MemoryKind::Device, size, alignment)
    }

    /// Maps what [`Memory::export`] shared, usually from another process.
    fn import(&self, token: &IpcToken) -> Result<Box<dyn Memory>>;

    /// Its page tables.
    fn address_space(&self) -> &dyn AddressSpace;

    /// Lets its kernels reach a program's own memory, which a host's processor does anyway.
    fn pin(&self, address: usize, _size: usize) -> Result<Box<dyn Memory>> {
        Err(crate::ErrorKind::InvalidArgument
            .because(format_args!("{address:#x} is in no allocation")))
    }

    /// Gives each work-item at least this much stack, if the device must set that aside beforehand.
    fn reserve_stack(&self, _bytes: usize) -> Result<()> {
        Ok(())
    }

    /// Makes an image, in storage of its own or `over` memory that the core keeps alive.
    fn create_image(&self, desc: &ImageDesc, over: Option<Pitched>) -> Result<Arc<dyn Image>>;

    /// Takes a program, compiling nothing yet. The core has allocated and initialised its
    /// variables: `variables` holds their addresses, in the program's order.
    fn load(&self, program: Arc<Program>, variables: &[usize]) -> Result<Arc<dyn Module>>;

    /// How it makes graphs, if that is faster than beginning their operations one by one.
    fn graphs(&self) -> Option<&dyn Graphs> {
        None
    }

    /// Makes an in-order queue of work, independent of all others.
    fn create_engine(&self) -> Result<Box<dyn Engine>>;
}
