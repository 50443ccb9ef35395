//! When drivers may be called.
//!
//! A driver tears itself down as the process exits, while the program's other threads and its later
//! exit handlers may still be calling Plinth. A forked child has none of the driver's threads. In both
//! cases a call must be an error, where it would crash or hang.

use std::ffi::{c_int, c_void};
use std::sync::Once;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use plinth_core::{Result, ensure};

/// How long an exit waits for calls that are under way, such as a compilation.
const EXIT_PATIENCE: Duration = Duration::from_secs(10);

static HAS_EXITED: AtomicBool = AtomicBool::new(false);
static IS_FORKED: AtomicBool = AtomicBool::new(false);
static CALLS: AtomicUsize = AtomicUsize::new(0);

/// Held during a call.
pub struct Inside(());

impl Drop for Inside {
    fn drop(&mut self) {
        CALLS.fetch_sub(1, SeqCst);
    }
}

pub fn enter() -> Result<Inside> {
    CALLS.fetch_add(1, SeqCst);
    let inside = Inside(());
    ensure!(!HAS_EXITED.load(SeqCst), Uninitialized, "the OpenCL driver has shut down for exit");
    ensure!(
        !IS_FORKED.load(SeqCst),
        Uninitialized,
        "a forked child cannot use its parent's OpenCL driver"
    );
    Ok(inside)
}

/// Makes Plinth stop calling before any exit handler that drivers have registered so far is run.
pub fn guard() {
    unsafe extern "C" {
        // The library drops what it registers through `atexit`, to keep LLVM's statics alive.
        fn on_exit(handler: extern "C" fn(c_int, *mut c_void), argument: *mut c_void) -> c_int;
    }
    extern "C" fn exit(_: c_int, _: *mut c_void) {
        let start = Instant::now();
        let is_first = !HAS_EXITED.swap(true, SeqCst) && !IS_FORKED.load(SeqCst);
        while is_first && CALLS.load(SeqCst) > 0 && start.elapsed() < EXIT_PATIENCE {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
    extern "C" fn fork() {
        IS_FORKED.store(true, SeqCst);
    }
    static FORKS: Once = Once::new();
    FORKS.call_once(|| plinth_os::thread::after_fork(fork));
    // SAFETY: the handler is safe, and this library is never unloaded.
    unsafe { on_exit(exit, std::ptr::null_mut()) };
}
