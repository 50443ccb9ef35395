//! Keeps threads from blocking the signals by which the checker sees their accesses, since the kernel
//! kills a thread that faults with those blocked.

use libc::{c_int, sigset_t};

use crate::next;

macro_rules! unblocking {
    ($($name:ident)+) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $name(how: c_int, set: Option<&sigset_t>, old: *mut sigset_t) -> c_int {
            let mut set = set.copied();
            if let Some(set) = set.as_mut().filter(|_| how != libc::SIG_UNBLOCK) {
                for signal in [libc::SIGSEGV, libc::SIGTRAP] {
                    // SAFETY: the set is a copy of the caller's.
                    unsafe { libc::sigdelset(set, signal) };
                }
            }
            let set = set.as_ref();
            next!($name(how: c_int, set: Option<&sigset_t>, old: *mut sigset_t) -> c_int)
        }
    )+};
}

unblocking!(pthread_sigmask sigprocmask);
