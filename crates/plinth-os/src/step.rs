//! Lets a thread that has faulted run one instruction, and then calls a function on it.

use std::cell::Cell;
use std::ffi::c_void;
use std::sync::OnceLock;

use libc::{SIGTRAP, c_int, siginfo_t};

use crate::arch::Registers;
use crate::fault::{action, keeping_errno};

/// The program's own action for the signal.
static REPLACED: OnceLock<libc::sigaction> = OnceLock::new();

thread_local! {
    static AFTERWARDS: Cell<Option<fn()>> = const { Cell::new(None) };
}

/// For a fault's handler. It does nothing and returns false if the program has since taken `SIGTRAP`.
pub fn once(registers: &mut Registers<'_>, afterwards: fn()) -> bool {
    REPLACED.get_or_init(|| {
        let theirs = action(SIGTRAP);
        let mut ours = theirs;
        (ours.sa_sigaction, ours.sa_flags) = (on_trap as *const () as usize, libc::SA_SIGINFO);
        // SAFETY: the handler has the type that the flags say, and its library is never unloaded.
        unsafe { libc::sigaction(SIGTRAP, &ours, std::ptr::null_mut()) };
        theirs
    });
    let is_ours = action(SIGTRAP).sa_sigaction == on_trap as *const () as usize;
    if is_ours {
        AFTERWARDS.set(Some(afterwards));
        registers.set_stepping(true);
    }
    is_ours
}

unsafe extern "C" fn on_trap(_: c_int, _: *mut siginfo_t, state: *mut c_void) {
    // SAFETY: the kernel gives the context. A signal that is not ours goes to the program's action,
    // once this handler has returned.
    unsafe {
        if let Some(afterwards) = AFTERWARDS.take() {
            Registers::of(&mut *state.cast()).set_stepping(false);
            keeping_errno(afterwards);
        } else if let Some(theirs) = REPLACED.get() {
            libc::sigaction(SIGTRAP, theirs, std::ptr::null_mut());
            libc::raise(SIGTRAP);
        }
    }
}
