//! The thread on which a stream's callbacks and host functions run.

use std::sync::mpsc;
use std::{mem, ptr, thread};

use crate::device::Device;
use crate::error::{Result, error};
use crate::marker::Marker;
use crate::runtime;

/// A function, the marker that it waits for, and the one that the stream waits for meanwhile.
pub type HostCall = (Marker, Box<dyn FnOnce(Result) + Send>, Marker);

/// Starts a thread that makes the calls in turn, and ends when the sender goes.
pub fn serve(device: &'static Device) -> Result<mpsc::Sender<HostCall>> {
    let (calls, queue) = mpsc::channel::<HostCall>();
    let serve = move || {
        leave_signals_to_the_program();
        runtime::set_current(device);
        for (before, function, after) in queue {
            function(before.synchronise().map_err(Into::into));
            let _ = after.signal();
        }
    };
    let thread = thread::Builder::new().name("hip-callbacks".into());
    thread.spawn(serve).map_err(|cause| error!(OperatingSystem, "{cause}"))?;
    Ok(calls)
}

/// Blocks all signals but those that this thread's own instructions raise.
fn leave_signals_to_the_program() {
    use libc::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPROF, SIGSEGV, SIGSYS, SIGTRAP};
    // SAFETY: a zeroed `sigset_t` is valid, and the set outlives the calls that use it.
    unsafe {
        let mut blocked = mem::zeroed();
        libc::sigfillset(&mut blocked);
        for signal in [SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPROF, SIGSEGV, SIGSYS, SIGTRAP] {
            libc::sigdelset(&mut blocked, signal);
        }
        libc::pthread_sigmask(libc::SIG_SETMASK, &blocked, ptr::null_mut());
    }
}
