//! Threads that stay out of the way of the host program's signals and affinity.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{Builder, JoinHandle};
use std::{fs, io, mem, ptr};

use crate::{affinity, arch};

/// The usual limit on a main thread's stack. Callbacks from the program expect as much.
const STACK_BYTES: usize = 8 << 20;

/// Starts a thread that takes none of the process's asynchronous signals, has the default
/// floating-point mode, and may run on all of the process's [processors](affinity).
pub fn spawn<T: Send + 'static>(
    name: &str,
    run: impl FnOnce() -> T + Send + 'static,
) -> io::Result<JoinHandle<T>> {
    let builder = Builder::new().name(name.into()).stack_size(STACK_BYTES);
    with_signals_blocked(|| {
        builder.spawn(|| {
            affinity::adopt();
            arch::reset_float_mode();
            run()
        })
    })
}

/// Shares the numbers below `count` among at most `threads` calls of `work`, one of them on this
/// thread, and gives the first error. A thread that cannot be started leaves more to the others.
pub fn share<E: Send>(
    threads: usize,
    count: usize,
    work: impl Fn(&mut dyn Iterator<Item = usize>) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let threads = threads.min(count);
    if threads <= 1 {
        return work(&mut (0..count));
    }
    let (next, chunk) = (AtomicUsize::new(0), count.div_ceil(8 * threads));
    let take = || {
        let starts = std::iter::repeat_with(|| next.fetch_add(chunk, Ordering::Relaxed));
        let starts = starts.take_while(|&start| start < count);
        work(&mut starts.flat_map(|start| start..count.min(start + chunk)))
    };
    std::thread::scope(|scope| {
        let start = |_| with_signals_blocked(|| Builder::new().spawn_scoped(scope, take).ok());
        let helpers: Vec<_> = (1..threads).filter_map(start).collect();
        let own = take();
        let mut others = helpers.into_iter().map(|helper| helper.join());
        own.and(
            others.try_for_each(|it| it.unwrap_or_else(|panic| std::panic::resume_unwind(panic))),
        )
    })
}

/// Runs `action` with all signals blocked except the profiler's and those that a thread raises
/// itself. A thread that is started meanwhile inherits the mask.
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

/// The kernel's id of the calling thread. Unlike the standard library's, it can be had while the
/// thread's locals are being destroyed.
pub fn id() -> u32 {
    rustix::thread::gettid().as_raw_nonzero().get() as u32
}

/// Whether the calling thread is the process's first.
pub fn is_main() -> bool {
    id() == std::process::id()
}

/// If every other thread sleeps on a futex with no time limit, text that changes when one wakes.
pub fn all_others_asleep() -> Option<String> {
    let mut switches = String::new();
    for task in crate::process::sleepers_except(&[id()])? {
        switches.extend(
            fs::read_to_string(task.join("status"))
                .ok()?
                .lines()
                .filter(|line| line.contains("ctxt_switches")),
        );
    }
    Some(switches)
}

/// Has every child of a later `fork` call `reset`, which must be async-signal-safe. The library
/// that contains it must never be unloaded.
pub fn after_fork(reset: extern "C" fn()) {
    // SAFETY: `reset` is a safe function.
    unsafe { libc::pthread_atfork(None, None, Some(reset)) };
}
