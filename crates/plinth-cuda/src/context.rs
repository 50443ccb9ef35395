//! A GPU's CUDA context, and the state that all work on it shares.

use std::ptr;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, OnceLock};

use cudarc::driver::sys::{CUctx_st, CUdevice, CUevent_st, CUstream_flags};
use parking_lot::Mutex;
use plinth_core::Result;
use plinth_core::host::Mailbox;

use crate::driver::{Failure, Handle, Stream, cuda, query};
use crate::faults::Faults;

/// The GPU's primary context, which CUDA's own libraries in this process use too. It is never
/// released, so that objects may be dropped in any order, also at exit.
pub struct Context {
    pub device: CUdevice,
    raw: Handle<CUctx_st>,
    /// For Plinth's own small copies and for reading the clock.
    pub service: Stream,
    /// Untimed and timed events for reuse. Making one costs more than recording it.
    pub spare_events: [Mutex<Vec<Handle<CUevent_st>>>; 2],
    pub faults: Faults,
    /// Made for the first kernel that prints or asserts.
    pub mailbox: OnceLock<Arc<Mailbox>>,
    /// The bytes of managed memory that are allocated.
    pub managed_bytes: AtomicUsize,
}

impl Context {
    pub fn new(device: CUdevice) -> Result<&'static Self> {
        // SAFETY: the device is one that the driver listed.
        let raw = Handle(unsafe { query!(cuDevicePrimaryCtxRetain(device)) }?);
        let service = within(raw, create_stream)?;
        let (spare_events, faults, mailbox, managed_bytes) = Default::default();
        let context = Self { device, raw, service, spare_events, faults, mailbox, managed_bytes };
        Ok(Box::leak(Box::new(context)))
    }

    pub fn raw(&self) -> *mut CUctx_st {
        self.raw.0
    }

    /// Makes CUDA calls in this context. If they report a fault, the error names the kernel.
    pub fn run<T>(&self, calls: impl FnOnce() -> Result<T, Failure>) -> Result<T> {
        within(self.raw, calls).map_err(|failure| match failure.is_fault() {
            true => self.faults.explain(failure, self.mailbox.get().map(Arc::as_ref)),
            false => failure.into(),
        })
    }

    /// Frees something. That fails after a fault and at exit, when nothing is left to free.
    pub fn release(&self, calls: impl FnOnce() -> Result<(), Failure>) {
        if let Err(failure) = within(self.raw, calls) {
            tracing::debug!("{} failed: {}", failure.call, failure.description());
        }
    }

    /// Copies `data` to the GPU, and waits for that alone.
    ///
    /// # Safety
    /// `address` has room for it, and no work uses it yet.
    pub unsafe fn upload<T: ?Sized>(&self, address: u64, data: &T) -> Result<()> {
        let (from, size) = (ptr::from_ref(data).cast(), size_of_val(data));
        // SAFETY: guaranteed by the caller; `data` outlives the wait.
        self.run(|| unsafe {
            cuda!(cuMemcpyHtoDAsync_v2(address, from, size, self.service.0))?;
            cuda!(cuStreamSynchronize(self.service.0))
        })
    }
}

/// Raises the stack of every thread of the current context to at least `bytes`.
pub fn reserve_stack(bytes: usize) -> Result<(), Failure> {
    let stack = cudarc::driver::sys::CUlimit::CU_LIMIT_STACK_SIZE;
    // SAFETY: these calls take no pointer of ours.
    unsafe {
        if query!(cuCtxGetLimit(stack))? < bytes {
            cuda!(cuCtxSetLimit(stack, bytes))
        } else {
            Ok(())
        }
    }
}

/// A stream that waits for no other.
pub fn create_stream() -> Result<Stream, Failure> {
    // SAFETY: the call takes only flags.
    unsafe { query!(cuStreamCreate(CUstream_flags::CU_STREAM_NON_BLOCKING as u32)) }.map(Handle)
}

/// Makes `context` current for `calls`, then restores any context that the program had set.
fn within<T>(
    context: Handle<CUctx_st>,
    calls: impl FnOnce() -> Result<T, Failure>,
) -> Result<T, Failure> {
    // SAFETY: the context is never released, and the program is responsible for the previous one.
    unsafe {
        let previous = query!(cuCtxGetCurrent())?;
        if previous == context.0 {
            return calls();
        }
        cuda!(cuCtxSetCurrent(context.0))?;
        let result = calls();
        if !previous.is_null() {
            cuda!(cuCtxSetCurrent(previous))?;
        }
        result
    }
}
