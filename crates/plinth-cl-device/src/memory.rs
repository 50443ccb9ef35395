//! Allocations: the process's own pages, or the driver's unified or shared virtual memory.

use std::ffi::c_void;
use std::ptr::null;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use plinth_abi::cl::*;
use plinth_core::device::{IpcToken, Memory, MemoryKind};
use plinth_core::host::{SharedContents, import_pages};
use plinth_core::{Error, ErrorKind, Result};
use plinth_os::Pages;

use crate::api::{call, create, made};
use crate::context::Unit;
use crate::device::lacking;
use crate::properties::Memories;

/// Drivers need not align to more than the widest OpenCL type.
const DRIVER_ALIGNMENT: usize = 128;
/// What HIP and CUDA promise.
const LEAST_ALIGNMENT: usize = 256;

pub struct Allocation {
    unit: Arc<Unit>,
    address: usize,
    size: usize,
    source: Source,
    /// The bytes that count as the device's.
    counted: u64,
}

enum Source {
    Pages(Pages),
    /// What the driver gave, before it was aligned.
    Driver(usize),
}

pub fn allocate(
    unit: &Arc<Unit>,
    kind: MemoryKind,
    size: usize,
    alignment: usize,
) -> Result<Allocation> {
    let alignment = alignment.max(LEAST_ALIGNMENT);
    let outcome = match unit.platform.memories {
        // oneMKL's pipelined kernels load a little beyond their buffers, which on a GPU are padded too.
        Memories::System => {
            Pages::allocate(size.saturating_add(plinth_os::memory::page_size()), alignment)
                .map(|pages| (pages.address(), Source::Pages(pages)))
                .map_err(Error::from)
        }
        _ => from_driver(unit, kind, size.saturating_add(alignment - DRIVER_ALIGNMENT))
            .map(|start| (start.next_multiple_of(alignment), Source::Driver(start))),
    };
    let (address, source) = outcome.map_err(|error| {
        let lacking = match (error.kind(), kind) {
            (ErrorKind::Uninitialized | ErrorKind::Unsupported, _) => error.kind(),
            (_, MemoryKind::Device) => ErrorKind::OutOfDeviceMemory,
            _ => ErrorKind::OutOfHostMemory,
        };
        lacking.because(format_args!("cannot allocate {size} bytes: {error}"))
    })?;
    let counted = if kind == MemoryKind::Host { 0 } else { size as u64 };
    unit.allocated.fetch_add(counted, Relaxed);
    Ok(Allocation { unit: Arc::clone(unit), address, size, source, counted })
}

fn from_driver(unit: &Unit, kind: MemoryKind, size: usize) -> Result<usize> {
    let (api, context, device) = (unit.api(), unit.platform.context()?, unit.raw());
    let alignment = DRIVER_ALIGNMENT as u32;
    if unit.platform.memories == Memories::Buffers {
        let shared =
            if kind == MemoryKind::Device { 0 } else { unit.description.shared_buffer_flags };
        // SAFETY: the context is alive.
        let start = unsafe {
            call!(api, clSVMAlloc(context, CL_MEM_READ_WRITE | shared, size, alignment))
        }?;
        let (start, mut buffers) =
            (made("clSVMAlloc", start, 0)?.0 as usize, unit.platform.buffers.lock());
        buffers.addresses.insert(start);
        buffers.changes += 1;
        return Ok(start);
    }
    // SAFETY: the context is alive, and has the device.
    let start = unsafe {
        match kind {
            MemoryKind::Host => create!(api, clHostMemAllocINTEL(context, null(), size, alignment)),
            MemoryKind::Device => {
                create!(api, clDeviceMemAllocINTEL(context, device, null(), size, alignment))
            }
            MemoryKind::Shared => {
                create!(api, clSharedMemAllocINTEL(context, device, null(), size, alignment))
            }
        }
    };
    Ok(start?.0 as usize)
}

pub fn no_sharing() -> Error {
    lacking("a way to share memory between processes")
}

impl Memory for Allocation {
    fn address(&self) -> usize {
        self.address
    }

    fn size(&self) -> usize {
        self.size
    }

    fn export(&self) -> Result<IpcToken> {
        match &self.source {
            Source::Pages(pages) => pages.export(),
            Source::Driver(_) => Err(no_sharing()),
        }
    }

    fn exports_in_use(&self) -> bool {
        true
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        self.unit.allocated.fetch_sub(self.counted, Relaxed);
        let (Source::Driver(start), platform) = (&self.source, &self.unit.platform) else { return };
        let (api, pointer) = (&platform.api, *start as *mut c_void);
        // SAFETY: the driver gave this address, and the core has let all work that uses it end.
        let _ = platform.context().and_then(|context| unsafe {
            if platform.memories == Memories::Unified {
                return call!(api, clMemFreeINTEL(context, pointer)).map(drop);
            }
            let mut buffers = platform.buffers.lock();
            buffers.addresses.remove(start);
            buffers.changes += 1;
            call!(api, clSVMFree(context, pointer))
        });
    }
}

/// The program's own memory, on a device that reaches it as it is.
pub struct Own {
    pub address: usize,
    pub size: usize,
}

impl Memory for Own {
    fn address(&self) -> usize {
        self.address
    }

    fn size(&self) -> usize {
        self.size
    }

    fn export(&self) -> Result<IpcToken> {
        Err(ErrorKind::InvalidArgument.because("the program's own memory cannot be shared"))
    }
}

/// Another process's allocation, which starts at an offset in its pages.
struct Imported(Pages, usize);

pub fn import(token: &IpcToken) -> Result<Box<dyn Memory>> {
    match import_pages(token)? {
        (pages, SharedContents::Allocation { offset }) => {
            Ok(Box::new(Imported(pages, offset as _)))
        }
        _ => Err(lacking("access to an NVIDIA GPU's memory")),
    }
}

impl Memory for Imported {
    fn address(&self) -> usize {
        self.0.address() + self.1
    }

    fn size(&self) -> usize {
        self.0.size() - self.1
    }

    fn export(&self) -> Result<IpcToken> {
        plinth_core::host::export_pages(
            &self.0,
            SharedContents::Allocation { offset: self.1 as u32 },
        )
    }

    fn exports_in_use(&self) -> bool {
        true
    }
}
