//! In-order queues of work on a device.
//!
//! The host's processor does each operation inside [`Engine::start`], and needs nothing else here.
//! A device with queues of its own only enqueues it, and reports progress through [`Marker`]s,
//! which the core asks for only where someone can observe them.

use std::any::Any;
use std::sync::Arc;

use super::{Graph, Image, Launch};
use crate::{ErrorKind, Result};

/// The longest pattern that an engine is given. A fill with a longer one is made of copies.
pub const MAX_FILL_PATTERN: usize = 1024;

/// Gives the error of any work that has failed on an engine's device, in its context.
pub type Health = Box<dyn Fn() -> Result<()> + Send + Sync>;

/// Names one submission of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunId {
    /// The id of its queue or immediate list.
    pub queue: u64,
    /// Its place there, counted from 1.
    pub ticket: u64,
}

/// Runs operations one after another. It is called from any thread, one at a time.
pub trait Engine: Send {
    /// Begins an operation, after all that were begun before.
    ///
    /// # Safety
    /// Writes to addresses that the client chose. The client answers for those, and the caller
    /// keeps what it knows them to name alive until the operation is over.
    unsafe fn start(&mut self, operation: Operation<'_>) -> Result<()>;

    /// Begins one of its device's graphs, as if that were one operation.
    ///
    /// # Safety
    /// As for [`start`](Self::start), for each of the graph's operations.
    unsafe fn start_graph(&mut self, _graph: &dyn Graph) -> Result<()> {
        Err(ErrorKind::Unsupported.because("the device has no graphs"))
    }

    /// Says which command the next operations belong to. Only observed commands are named.
    fn attribute(&mut self, _run: RunId) {}

    /// Tells the engine how to learn of a failure, after which a kernel that waits may never end. A
    /// card ends such kernels by itself.
    fn watch(&mut self, _health: Health) {}

    /// A point after everything begun so far, or `None` if that is always over already. Only a
    /// `timed` marker is asked for its time.
    fn mark(&mut self, _timed: bool) -> Result<Option<Arc<dyn Marker>>> {
        Ok(None)
    }

    /// Makes later operations wait, on the device, for another engine's marker. If it cannot, it
    /// answers `false` and the core waits on the host.
    fn follow(&mut self, _marker: &dyn Marker) -> Result<bool> {
        Ok(false)
    }
}

/// A point in an engine's work.
pub trait Marker: Any + Send + Sync {
    /// Whether all work before it is over and visible to the host, with its `printf` output
    /// written. An error means that some of that work failed. Never blocks.
    fn is_reached(&self) -> Result<bool>;

    /// Blocks until the work before it is over, on a device that does better so than when it is
    /// polled. It may return at any time.
    fn wait(&self) {}

    /// When it was reached, on the clock of [`plinth_os::clock::now`].
    fn time(&self) -> Result<u64>;
}

/// What an engine does. No size or extent is zero. Addresses may be plain host memory.
#[derive(Clone, Copy)]
pub enum Operation<'a> {
    Launch(Launch<'a>),
    /// The ranges may overlap.
    Copy {
        to: usize,
        from: usize,
        size: usize,
    },
    /// The pattern's length is a power of two. The last repeat is cut short if need be.
    Fill {
        to: usize,
        size: usize,
        pattern: &'a [u8],
    },
    /// Copies a box, whose `extent` is in bytes, rows and slices.
    CopyRegion {
        to: Place<'a>,
        from: Place<'a>,
        extent: [usize; 3],
    },
    /// A hint that shared memory is about to be used here.
    Prefetch {
        address: usize,
        size: usize,
    },
}

/// The first corner of a box of bytes.
#[derive(Clone, Copy)]
pub enum Place<'a> {
    Memory(Pitched),
    Image {
        image: &'a dyn Image,
        /// In bytes, rows and slices.
        origin: [usize; 3],
    },
}

impl Place<'_> {
    /// Where it is in memory.
    pub fn locate(self) -> Pitched {
        match self {
            Self::Memory(pitched) => pitched,
            Self::Image { image, origin } => image.layout().shifted(origin),
        }
    }
}

/// Rows and slices in linear memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pitched {
    pub address: usize,
    pub row_pitch: usize,
    pub slice_pitch: usize,
}

impl Pitched {
    /// The offset of a point. It saturates, and so fails any later check of its range.
    pub(crate) fn offset_of(&self, [x, y, z]: [usize; 3]) -> usize {
        let rows = y.saturating_mul(self.row_pitch);
        x.saturating_add(rows).saturating_add(z.saturating_mul(self.slice_pitch))
    }

    /// The same rows and slices, from a point on.
    pub(crate) fn shifted(self, origin: [usize; 3]) -> Self {
        Self { address: self.address.saturating_add(self.offset_of(origin)), ..self }
    }

    /// The bytes from the first to the last of a box, which is not empty.
    pub(crate) fn span(&self, [width, height, depth]: [usize; 3]) -> usize {
        self.offset_of([width, height - 1, depth - 1])
    }
}
