//! Contexts in the manner of CUDA's driver API. Each device has exactly one.

use std::cell::Cell;

use super::{Out, hip};
use crate::device::Device;
use crate::error::{Result, error};
use crate::graph::capture;
use crate::handle::Handle;
use crate::reset::reset;
use crate::runtime::{self, current, device};
use crate::{contexts, language};

/// The depth of the context stack. It is fixed because a thread-local vector would need a
/// destructor.
const MAX_PUSHED: usize = 32;

thread_local! {
    /// The devices that were current before each push.
    static PUSHED: Cell<(usize, [i32; MAX_PUSHED])> = const { Cell::new((0, [0; _])) };
}

/// The handle of a device's only context is the device's address.
pub fn context_of(device: &Device) -> Handle {
    std::ptr::from_ref(device) as Handle
}

fn device_of(context: Handle) -> Result<&'static Device> {
    let found = runtime::devices()?.iter().find(|device| context_of(device) == context);
    found.ok_or_else(|| error!(InvalidContext, "{context:#x} is no context"))
}

fn push(device: &Device) -> Result {
    let (depth, mut before) = PUSHED.get();
    // Programs that create contexts seldom pop them, so the oldest is forgotten.
    before.rotate_right(1);
    before[0] = runtime::current_ordinal();
    PUSHED.set((MAX_PUSHED.min(depth + 1), before));
    runtime::set_current(device);
    contexts::set_thread(true);
    Ok(())
}

hip! {
    fn hipCtxCreate(out: Out<Handle>, flags: u32, ordinal: i32) {
        out.create(|| {
            let device = device(ordinal)?;
            super::device::set_flags(device, flags)?;
            device.contexts.create();
            push(device).map(|()| context_of(device))
        })
    }

    fn hipCtxDestroy(context: Handle) {
        let device = device_of(context)?;
        // HIP's contexts own nothing.
        if device.contexts.destroy() && language::is_cuda() {
            reset(device);
        }
        contexts::set_thread(false);
        Ok(())
    }

    fn hipCtxPushCurrent(context: Handle) {
        push(device_of(context)?)
    }

    fn hipCtxPopCurrent(out: Out<Handle>) {
        let (depth, mut before) = PUSHED.get();
        out.set_if_given(context_of(current()?));
        if depth > 0 {
            runtime::set_current(device(before[0])?);
            before.rotate_left(1);
            PUSHED.set((depth - 1, before));
        }
        contexts::set_thread(depth > 1);
        Ok(())
    }

    fn hipCtxSetCurrent(context: Handle) {
        contexts::set_thread(context != 0);
        if context == 0 { Ok(()) } else { device_of(context).map(runtime::set_current) }
    }

    fn hipCtxGetCurrent(out: Out<Handle>) {
        out.set(context_of(current()?))
    }

    fn hipCtxGetDevice(out: Out<i32>) {
        out.set(current()?.ordinal)
    }

    fn hipCtxSynchronize() {
        let device = current()?;
        capture::forbid_device_wait(device)?;
        device.synchronise()
    }

    fn hipDevicePrimaryCtxRetain(out: Out<Handle>, ordinal: i32) {
        let device = device(ordinal)?;
        device.contexts.retain_primary();
        out.set(context_of(device))
    }

    fn hipDevicePrimaryCtxRelease(ordinal: i32) {
        device(ordinal).map(drop)
    }
}
