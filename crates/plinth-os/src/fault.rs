//! The process's one chain of handlers for `SIGSEGV`, `SIGBUS`, `SIGILL` and `SIGFPE`.
//!
//! Clients [install](Handler::install) handlers, which see each fault by [`Stage`] and then in the
//! order of their installation. A signal that none of them resolves goes to the action that the host
//! program had set.
//!
//! The host may set an action of its own later, which may or may not call the previous one. So
//! `install` puts the chain in front again, each time through a different entry function that
//! remembers the action it replaced. With a single entry function, the chain and the host's handler
//! would call each other for ever.

use std::ffi::c_void;
use std::mem::zeroed;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use libc::{c_int, siginfo_t};
use parking_lot::Mutex;

use crate::arch::Registers;
use crate::{Result, Stack, clock};

const FAULTS: [c_int; 4] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE];

/// The `si_code` of an access that the page's protection forbids.
const SEGV_ACCERR: c_int = 2;

/// What stopped a thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A page fault. `is_protected` means that the page is mapped but does not allow the access.
    Access {
        address: usize,
        is_write: bool,
        is_protected: bool,
    },
    /// A misaligned or non-canonical address, which the processor does not report.
    InvalidAddress,
    IllegalInstruction,
    Arithmetic,
    /// Another thread called [`Thread::interrupt`]. This never reaches the host's handler.
    Interrupt,
}

/// What a handler is given.
pub struct Fault<'a> {
    pub cause: Cause,
    pub registers: Registers<'a>,
}

/// When a handler runs, relative to the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// It removes the cause, so that the instruction can be repeated.
    Retry,
    /// It abandons the code that faulted.
    Recover,
    /// It describes a fault in the host's code. A fault that repeats the last one is not reported.
    Report,
}

/// A link in the chain.
pub struct Handler {
    stage: Stage,
    /// Returns true if it has resolved the fault, and the thread may continue.
    handle: fn(&mut Fault<'_>) -> bool,
    is_linked: AtomicBool,
    next: OnceLock<&'static Handler>,
}

static FIRST: OnceLock<&'static Handler> = OnceLock::new();

impl Handler {
    /// `handle` runs in a signal handler, possibly on a small stack.
    pub const fn new(stage: Stage, handle: fn(&mut Fault<'_>) -> bool) -> Self {
        Self { stage, handle, is_linked: AtomicBool::new(false), next: OnceLock::new() }
    }

    /// Adds this to the chain for good, and puts the chain in front of the host's handlers. Call it
    /// again before each operation that may fault, since the host may have set a handler since.
    /// The library that contains it must never be unloaded.
    pub fn install(&'static self) {
        static LINKING: Mutex<()> = Mutex::new(());
        if !self.is_linked.load(Acquire) {
            let _alone = LINKING.lock();
            if !self.is_linked.load(Acquire) {
                let _ = handlers().last().map_or(&FIRST, |last| &last.next).set(self);
                self.is_linked.store(true, Release);
            }
        }
        move_to_front();
    }
}

fn handlers() -> impl Iterator<Item = &'static Handler> {
    std::iter::successors(FIRST.get().copied(), |handler| handler.next.get().copied())
}

type Entry = unsafe extern "C" fn(c_int, *mut siginfo_t, *mut c_void);

/// If the host sets more different actions than there are layers, its last one stays in front.
static LAYERS: [Layer; 8] = [
    Layer::new(entry::<0>),
    Layer::new(entry::<1>),
    Layer::new(entry::<2>),
    Layer::new(entry::<3>),
    Layer::new(entry::<4>),
    Layer::new(entry::<5>),
    Layer::new(entry::<6>),
    Layer::new(entry::<7>),
];

struct Layer {
    entry: Entry,
    /// For each of [`FAULTS`], the action that this entry function replaced.
    replaced: [OnceLock<libc::sigaction>; FAULTS.len()],
    /// Whether that action, having asked to run only once, has run.
    spent: [AtomicBool; FAULTS.len()],
}

impl Layer {
    const fn new(entry: Entry) -> Self {
        Self {
            entry,
            replaced: [const { OnceLock::new() }; _],
            spent: [const { AtomicBool::new(false) }; _],
        }
    }
}

/// Checks `SIGSEGV` on every call. The three rarer signals are checked at a limited rate, because
/// each check is a system call.
fn move_to_front() {
    static INSTALLING: Mutex<()> = Mutex::new(());
    let asked = if has_time_for_all() { &FAULTS[..] } else { &FAULTS[..1] };
    if asked.iter().all(|&signal| comes_first(signal)) {
        return;
    }
    let _alone = INSTALLING.lock();
    for (index, signal) in FAULTS.into_iter().enumerate().rev() {
        let host = action(signal);
        if is_ours(&host) {
            continue;
        }
        let fits = |layer: &&Layer| {
            let replaced = layer.replaced[index].get_or_init(|| host);
            (replaced.sa_sigaction, replaced.sa_flags) == (host.sa_sigaction, host.sa_flags)
        };
        let Some(layer) = LAYERS.iter().find(fits) else { continue };
        layer.spent[index].store(false, Relaxed);
        // With the host's mask and flags, its handler runs as it would have without ours.
        let mut ours = host;
        ours.sa_sigaction = layer.entry as usize;
        ours.sa_flags = host.sa_flags & !libc::SA_RESETHAND | libc::SA_SIGINFO | libc::SA_ONSTACK;
        // SAFETY: the handler is async-signal-safe, and its library is never unloaded.
        unsafe { libc::sigaction(signal, &ours, null_mut()) };
    }
}

fn is_ours(action: &libc::sigaction) -> bool {
    LAYERS.iter().any(|layer| layer.entry as usize == action.sa_sigaction)
}

fn comes_first(signal: c_int) -> bool {
    is_ours(&action(signal))
}

/// A token bucket that gains one token each period and holds `BURST` of them.
fn has_time_for_all() -> bool {
    const PERIOD_NS: u64 = 1_000_000;
    const BURST: u64 = 64;
    static DUE: AtomicU64 = AtomicU64::new(0);
    let (now, due) = (clock::coarse(), DUE.load(Relaxed));
    if due <= now {
        DUE.store(due.max(now.saturating_sub(BURST * PERIOD_NS)) + PERIOD_NS, Relaxed);
    }
    due <= now
}

pub(crate) fn action(signal: c_int) -> libc::sigaction {
    // SAFETY: the structure is plain data, and nothing is changed.
    unsafe {
        let mut action = zeroed();
        libc::sigaction(signal, null(), &mut action);
        action
    }
}

unsafe extern "C" fn entry<const LAYER: usize>(
    signal: c_int,
    info: *mut siginfo_t,
    state: *mut c_void,
) {
    // SAFETY: the kernel, or a handler that passes the signal on, gives both structures or neither.
    let given = unsafe { (info.as_ref(), state.cast::<libc::ucontext_t>().as_mut()) };
    if let (Some(info), Some(state)) = given
        && keeping_errno(|| resolve(signal, info, Registers::of(state)))
    {
        return;
    }
    // SAFETY: these are a handler's own arguments.
    unsafe { pass_on(&LAYERS[LAYER], signal, info, state) }
}

pub(crate) fn keeping_errno<R>(action: impl FnOnce() -> R) -> R {
    // SAFETY: the location is this thread's own.
    unsafe {
        let errno = *libc::__errno_location();
        let result = action();
        *libc::__errno_location() = errno;
        result
    }
}

/// Offers a signal to the chain, and says whether the thread may continue.
fn resolve(signal: c_int, info: &siginfo_t, registers: Registers<'_>) -> bool {
    // A host's handler that calls its predecessor brings the same fault here a second time.
    static LAST_REPORTED: AtomicUsize = AtomicUsize::new(0);
    // SAFETY: a queued signal carries a value, and the four faults carry an address.
    let (value, address) = unsafe { (info.si_value().sival_ptr, info.si_addr() as usize) };
    let cause = match signal {
        _ if info.si_code == libc::SI_QUEUE && value == interrupt_mark() => Cause::Interrupt,
        _ if was_sent(info) => return false,
        libc::SIGILL => Cause::IllegalInstruction,
        libc::SIGFPE => Cause::Arithmetic,
        _ if info.si_code == libc::SI_KERNEL => Cause::InvalidAddress,
        _ => {
            let is_protected = signal == libc::SIGSEGV && info.si_code == SEGV_ACCERR;
            Cause::Access { address, is_write: registers.was_write(), is_protected }
        }
    };
    let identity = address ^ registers.instruction().rotate_left(32);
    let mut fault = Fault { cause, registers };
    let mut run = |stage| handlers().any(|it| it.stage == stage && (it.handle)(&mut fault));
    run(Stage::Retry)
        || run(Stage::Recover)
        || cause == Cause::Interrupt
        || LAST_REPORTED.swap(identity, Relaxed) != identity && run(Stage::Report)
}

/// Whether a signal came from `kill` or the like, and so will not come again by itself.
fn was_sent(info: &siginfo_t) -> bool {
    info.si_code <= 0
}

/// Does what would have happened had `layer` not been installed.
unsafe fn pass_on(layer: &Layer, signal: c_int, info: *mut siginfo_t, state: *mut c_void) {
    let Some(index) = FAULTS.iter().position(|&fault| fault == signal) else { return };
    let Some(host) = layer.replaced[index].get() else { return };
    let spent = host.sa_flags & libc::SA_RESETHAND != 0 && layer.spent[index].swap(true, Relaxed);
    // SAFETY: the address is that of a handler, of the type that its flags say.
    unsafe {
        let sent = info.as_ref().is_none_or(was_sent);
        match if spent { libc::SIG_DFL } else { host.sa_sigaction } {
            libc::SIG_IGN if sent => {}
            libc::SIG_DFL | libc::SIG_IGN => {
                libc::signal(signal, libc::SIG_DFL);
                if sent {
                    libc::raise(signal);
                }
            }
            handler if host.sa_flags & libc::SA_SIGINFO != 0 => {
                std::mem::transmute::<usize, Entry>(handler)(signal, info, state);
            }
            handler => std::mem::transmute::<usize, extern "C" fn(c_int)>(handler)(signal),
        }
    }
}

/// The value that tells an interrupt from any other queued signal.
fn interrupt_mark() -> *mut c_void {
    (&raw const FIRST).cast_mut().cast()
}

/// A thread that others can interrupt.
#[derive(Clone, Copy)]
pub struct Thread(libc::pthread_t);

impl Thread {
    pub fn current() -> Self {
        // SAFETY: the call has no precondition.
        Self(unsafe { libc::pthread_self() })
    }

    /// Makes the thread run the chain with [`Cause::Interrupt`]. It does nothing and returns false
    /// if a handler of the host's is in front, since that would take the signal for a crash.
    ///
    /// # Safety
    /// The thread has not ended.
    pub unsafe fn interrupt(self) -> bool {
        let mark = libc::sigval { sival_ptr: interrupt_mark() };
        // SAFETY: the thread has not ended.
        comes_first(libc::SIGSEGV)
            && unsafe { libc::pthread_sigqueue(self.0, libc::SIGSEGV, mark) } == 0
    }
}

/// Makes sure that the thread which holds it can handle a stack overflow.
pub struct SignalStack {
    /// Absent if the thread already had an alternate stack.
    own: Option<Stack>,
    _stays_on_its_thread: std::marker::PhantomData<*const ()>,
}

impl SignalStack {
    /// The host's handlers run on it too.
    const BYTES: usize = 1 << 20;
    const GUARD_BYTES: usize = 64 << 10;

    pub fn for_this_thread() -> Result<Self> {
        let mut own = None;
        if alternate_stack().is_none() {
            set_alternate_stack(Some(own.insert(Stack::new(Self::BYTES, Self::GUARD_BYTES)?)));
        }
        Ok(Self { own, _stays_on_its_thread: std::marker::PhantomData })
    }
}

impl Drop for SignalStack {
    fn drop(&mut self) {
        if self.own.as_ref().is_some_and(|own| alternate_stack() == Some(own.bottom())) {
            set_alternate_stack(None);
        }
    }
}

/// The bottom of this thread's alternate signal stack, if it has one.
fn alternate_stack() -> Option<usize> {
    // SAFETY: the structure is plain data, and nothing is changed.
    let stack = unsafe {
        let mut stack: libc::stack_t = zeroed();
        libc::sigaltstack(null(), &mut stack);
        stack
    };
    (stack.ss_flags & libc::SS_DISABLE == 0).then_some(stack.ss_sp as usize)
}

fn set_alternate_stack(stack: Option<&Stack>) {
    let (bottom, top) = stack.map_or((0, 0), |stack| (stack.bottom(), stack.top()));
    let ss_flags = if stack.is_some() { 0 } else { libc::SS_DISABLE };
    let stack = libc::stack_t { ss_sp: bottom as _, ss_flags, ss_size: top - bottom };
    // SAFETY: a `SignalStack` takes its stack out of use before unmapping it.
    unsafe { libc::sigaltstack(&stack, null_mut()) };
}

/// Runs `code` with faults unblocked. The kernel kills a thread that faults with them blocked,
/// and programs that take their signals on one thread block all of them on the others.
pub fn unblocked<R>(code: impl FnOnce() -> R) -> R {
    // SAFETY: the sets are plain data.
    unsafe {
        let (mut faults, mut before) = zeroed();
        for signal in FAULTS {
            libc::sigaddset(&mut faults, signal);
        }
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &faults, &mut before);
        let result = code();
        if FAULTS.iter().any(|&signal| libc::sigismember(&before, signal) != 0) {
            libc::pthread_sigmask(libc::SIG_SETMASK, &before, null_mut());
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::{self, Mapping, Protection};

    static PAGE: AtomicUsize = AtomicUsize::new(0);
    static ORDER: AtomicUsize = AtomicUsize::new(0);

    /// Appends its digit to `ORDER`. Number 4 makes the page writable.
    fn note<const DIGIT: usize>(fault: &mut Fault<'_>) -> bool {
        let address = PAGE.load(Relaxed);
        if fault.cause != (Cause::Access { address, is_write: true, is_protected: true }) {
            return false;
        }
        ORDER.store(ORDER.load(Relaxed) * 10 + DIGIT, Relaxed);
        // SAFETY: the page is the test's.
        DIGIT == 4 && unsafe { memory::protect(address, 1, Protection::ReadWrite) }.is_ok()
    }

    #[test]
    fn handlers_run_by_stage_then_by_installation_until_one_resolves_the_fault() {
        static HANDLERS: [Handler; 5] = [
            Handler::new(Stage::Report, note::<4>),
            Handler::new(Stage::Recover, note::<2>),
            Handler::new(Stage::Report, note::<5>),
            Handler::new(Stage::Recover, note::<3>),
            Handler::new(Stage::Retry, note::<1>),
        ];
        for handler in HANDLERS.iter().chain(&HANDLERS) {
            handler.install();
        }
        let page = Mapping::new(1, Protection::Read).unwrap();
        PAGE.store(page.range().start, Relaxed);
        // SAFETY: a handler makes the page writable.
        unsafe { (page.range().start as *mut u8).write_volatile(1) };
        assert_eq!(ORDER.load(std::sync::atomic::Ordering::SeqCst), 1234);
    }
}
