//! Waiting for an engine by polling it, outside any stream.

use std::time::Duration;

use plinth_os::clock::now;

use super::engine::{Engine, Operation};
use crate::Result;
use crate::sync::thread;
use crate::time::polling_pause;

/// Does an operation and waits for it.
///
/// # Safety
/// As for [`Engine::start`].
pub unsafe fn run_now(engine: &mut dyn Engine, operation: Operation<'_>) -> Result<()> {
    // SAFETY: passed on to the caller.
    unsafe { engine.start(operation) }?;
    finish(engine)
}

/// Waits for all that the engine has begun.
pub fn finish(engine: &mut dyn Engine) -> Result<()> {
    let Some(marker) = engine.mark(false)? else { return Ok(()) };
    marker.wait();
    let start = now();
    while !marker.is_reached()? {
        pause(start);
    }
    Ok(())
}

/// Pauses between two polls of a device, in a wait that began at `start`.
pub fn pause(start: u64) {
    match polling_pause(now() - start) {
        0 => thread::yield_now(),
        pause => thread::sleep(Duration::from_nanos(pause)),
    }
}
