//! Keeps the driver's threads out of the way of the host's signals.

use std::{mem, ptr};

/// Runs `action` with all signals blocked but those that a faulting instruction raises. A thread
/// started meanwhile inherits the mask, so the host's signals keep going to the host's threads.
pub fn with_signals_blocked<T>(action: impl FnOnce() -> T) -> T {
    use libc::{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPROF, SIGSEGV, SIGSYS, SIGTRAP};
    // SAFETY: a zeroed `sigset_t` is valid, and both sets outlive the calls that use them.
    unsafe {
        let [mut blocked, mut previous]: [libc::sigset_t; 2] = mem::zeroed();
        libc::sigfillset(&mut blocked);
        for signal in [SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPROF, SIGSEGV, SIGSYS, SIGTRAP] {
            libc::sigdelset(&mut blocked, signal);
        }
        libc::pthread_sigmask(libc::SIG_SETMASK, &blocked, &mut previous);
        let result = action();
        libc::pthread_sigmask(libc::SIG_SETMASK, &previous, ptr::null_mut());
        result
    }
}
