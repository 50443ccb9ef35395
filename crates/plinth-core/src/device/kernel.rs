//! Loaded programs, and kernels compiled for a launch.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use crate::Result;

/// A program on a device. Kernels go by their index in the program.
pub trait Module: Send + Sync {
    /// The code for launches of this shape, compiled if need be. Called for every launch, from any
    /// thread, so a repeat must be cheap.
    fn prepare(&self, kernel: usize, shape: &Shape) -> Result<Arc<dyn Code>>;

    /// How many groups of `group_size` work-items can all be running at once.
    fn max_cooperative_groups(
        &self,
        kernel: usize,
        group_size: u32,
        local_bytes: u32,
    ) -> Result<u32>;

    /// What the code for such groups is like, if the device can tell. It is compiled if need be.
    fn usage(&self, _kernel: usize, _group_size: [u32; 3]) -> Result<Option<Usage>> {
        Ok(None)
    }
}

/// What a work-item of a compiled kernel takes and does.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    /// Of 32 bits each.
    pub registers: u32,
    /// The private memory that did not fit in them.
    pub private_bytes: u32,
    /// See [`Code::may_wait`].
    pub may_wait: bool,
}

/// A compiled kernel. It keeps alive whatever of its module it needs.
pub trait Code: Any + Send + Sync {
    /// Whether it may read memory again and again until something else has written it.
    fn may_wait(&self) -> bool {
        true
    }
}

/// The work-items of a launch. No size or count is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub group_size: [u32; 3],
    pub group_count: [u32; 3],
    pub global_offset: [u64; 3],
    /// The process has made an allocation or reservation of 2 GiB or more, so offsets within one
    /// may not fit 32 bits.
    pub huge_allocations: bool,
    /// The process has made a bindless image that its device's texture units cannot read.
    pub decoded_images: bool,
    /// On the host's processor, a bit for each of the kernel's `pointer_offsets` whose pointer is
    /// in no allocation. It may lead into the program's own memory, which can be of any size.
    pub foreign_pointers: u64,
    /// Every argument that is a global pointer is a multiple of 16, as nearly all are.
    pub aligned_pointers: bool,
    /// Two of the kernel's `pointer_offsets` hold pointers into the same allocation, or into none.
    pub aliased_pointers: bool,
}

/// One run of a kernel.
#[derive(Clone, Copy)]
pub struct Launch<'a> {
    /// What [`Module::prepare`] gave for `shape`.
    pub code: &'a Arc<dyn Code>,
    pub shape: &'a Shape,
    /// The packed argument block, aligned to 8 bytes.
    pub arguments: &'a [u8],
    /// The dynamic local memory that the local pointer arguments index.
    pub local_bytes: u32,
    /// All groups must run at once.
    pub cooperative: bool,
    /// A tool that watches a launch on the host's processor.
    pub watcher: Option<&'a dyn Watcher>,
}

/// What a tool asks of the threads that run a launch, and hears from them.
pub trait Watcher: Sync {
    /// Whether groups that cannot wait for each other must run one after another, in order.
    fn is_serial(&self) -> bool;

    /// For this long the calling thread's groups have only polled, and have seen nothing change. It is
    /// called again and again while that lasts.
    fn on_stall(&self, duration: Duration);
}
