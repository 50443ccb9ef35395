//! Running device code so that a fault in it ends that code, not the process.
//!
//! [`contain`] runs a function on a large stack of the thread's own, in the default floating-point
//! environment. If the function faults, the signal handler resumes the thread where it left the
//! host's stack, and the frames in between are dropped without being unwound.

mod signals;
mod stack;

use std::arch::naked_asm;
use std::cell::Cell;
use std::ffi::c_void;
use std::io;
use std::sync::OnceLock;

use plinth_compiler::cpu::abi::STACK_BYTES;
use stack::Stack;

use crate::properties::MAX_LOCAL_BYTES;

/// The host's handlers run on this too, when a signal is passed on to them.
const SIGNAL_STACK_BYTES: usize = 1 << 20;

/// Why device code stopped short.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("{} address {address:#x}, which it may not access", if *.write { "wrote to" } else { "read" })]
    Access { address: usize, write: bool },
    /// The processor gives no address for these.
    #[error("used an address that is misaligned or outside the address space")]
    Address,
    #[error("overflowed its stack at address {address:#x}")]
    StackOverflow { address: usize },
    #[error("reached a trap or code marked unreachable")]
    Trap,
    #[error("divided by zero")]
    Arithmetic,
    #[error("failed an assertion: {0}")]
    Assertion(String),
    #[error("could not get memory to run in: {0}")]
    Memory(io::ErrorKind),
}

/// What a thread needs to run device code. It is made on first use and lasts as long as the thread.
struct Context {
    /// The host's stack pointer while device code runs, else 0.
    resume: Cell<usize>,
    fault: Cell<Option<Fault>>,
    stack: Stack,
    /// A group's dynamic local memory. The guard below it catches negative indices.
    local: Stack,
    /// Absent if the thread had one already.
    signal_stack: Option<Stack>,
}

/// Rust's thread-local storage may allocate when first touched, which a signal handler must not.
static KEY: OnceLock<Option<libc::pthread_key_t>> = OnceLock::new();

impl Context {
    fn existing<'a>() -> Option<&'a Self> {
        // SAFETY: the key holds null or this thread's context, which lives as long as the thread.
        unsafe { libc::pthread_getspecific((*KEY.get()?)?).cast::<Self>().as_ref() }
    }

    fn get<'a>() -> Result<&'a Self, Fault> {
        Self::existing().map_or_else(Self::create, Ok).map_err(|error| Fault::Memory(error.kind()))
    }

    /// This thread's context if it is running device code.
    fn active<'a>() -> Option<&'a Self> {
        Self::existing().filter(|context| context.resume.get() != 0)
    }

    fn create<'a>() -> io::Result<&'a Self> {
        unsafe extern "C" fn destroy(context: *mut c_void) {
            // SAFETY: the key only ever holds a leaked box.
            drop(unsafe { Box::from_raw(context.cast::<Context>()) });
        }
        let key = KEY.get_or_init(|| {
            let mut key = 0;
            // SAFETY: `key` is writable.
            (unsafe { libc::pthread_key_create(&mut key, Some(destroy)) } == 0).then_some(key)
        });
        let key = key.ok_or(io::ErrorKind::OutOfMemory)?;
        let (stack, local) = (Stack::new(STACK_BYTES)?, Stack::new(MAX_LOCAL_BYTES as usize)?);
        let signal_stack = match signals::alternate_stack() {
            Some(_) => None,
            None => Some(Stack::new(SIGNAL_STACK_BYTES)?),
        };
        if let Some(stack) = &signal_stack {
            signals::set_alternate_stack(Some(stack));
        }
        let context =
            Self { resume: Cell::new(0), fault: Cell::new(None), stack, local, signal_stack };
        let context = Box::leak(Box::new(context));
        // SAFETY: the key is valid.
        unsafe { libc::pthread_setspecific(key, std::ptr::from_ref(context).cast()) };
        Ok(context)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        if self
            .signal_stack
            .as_ref()
            .is_some_and(|s| signals::alternate_stack() == Some(s.bottom()))
        {
            signals::set_alternate_stack(None);
        }
    }
}

/// This thread's [`MAX_LOCAL_BYTES`] of local memory, which start on a page.
pub fn local_memory() -> Result<*mut u8, Fault> {
    Ok(Context::get()?.local.bottom() as _)
}

/// Runs `operation`, which may [`contain`] code on this thread and on the workers.
pub fn watching<R>(operation: impl FnOnce() -> R) -> R {
    signals::watch();
    signals::unblocked(operation)
}

/// Runs `code` and reports its fault, as part of an operation that is [`watching`].
///
/// # Safety
///
/// Wherever `code` can fault, its frames must be fit to be dropped: they may hold no lock.
pub unsafe fn contain<F: FnMut()>(mut code: F) -> Result<(), Fault> {
    extern "C" fn call<F: FnMut()>(code: *mut c_void) {
        // SAFETY: `contain` passes its own `F`, which it does not touch meanwhile.
        unsafe { (*code.cast::<F>())() }
    }
    let context = Context::get()?;
    let code = std::ptr::from_mut(&mut code).cast();
    // SAFETY: the stack is this thread's, and device code does not call back into `contain`.
    unsafe { enter(context.resume.as_ptr(), context.stack.top(), call::<F>, code) };
    context.fault.take().map_or(Ok(()), |fault| {
        context.stack.release();
        Err(fault)
    })
}

/// Ends the device code that this thread is running, as a fault would.
///
/// # Safety
///
/// The thread must be inside [`contain`], and its frames there fit to be dropped.
pub unsafe fn abandon(fault: Fault) -> ! {
    // SAFETY: a thread inside `contain` has an active context.
    let context = unsafe { Context::active().unwrap_unchecked() };
    context.fault.set(Some(fault));
    // SAFETY: `resume` was set by `enter`.
    unsafe { leave(context.resume.as_ptr()) }
}

/// Saves the callee-saved state at `*resume` and calls `function(argument)` on the stack at `top`,
/// rounding to nearest with denormals kept and every exception masked.
#[unsafe(naked)]
unsafe extern "C" fn enter(
    resume: *mut usize,
    top: usize,
    function: extern "C" fn(*mut c_void),
    argument: *mut c_void,
) {
    naked_asm!(
        "push rbp; push rbx; push r12; push r13; push r14; push r15",
        "push 0x1f80",
        "stmxcsr [rsp + 4]",
        "ldmxcsr [rsp]",
        "mov [rdi], rsp",
        "mov rbx, rdi",
        "mov rsp, rsi",
        "mov rdi, rcx",
        "call rdx",
        "mov rdi, rbx",
        "jmp {leave}",
        leave = sym leave,
    )
}

/// Returns from the call of [`enter`] that set `*resume`, and clears it.
#[unsafe(naked)]
unsafe extern "C" fn leave(resume: *mut usize) -> ! {
    naked_asm!(
        "mov rsp, [rdi]",
        "mov qword ptr [rdi], 0",
        "ldmxcsr [rsp + 4]",
        "pop rax",
        "pop r15; pop r14; pop r13; pop r12; pop rbx; pop rbp",
        "ret",
    )
}

#[cfg(test)]
mod tests {
    use std::arch::asm;
    use std::hint::black_box;

    use super::*;

    fn run(code: impl FnMut()) -> Result<(), Fault> {
        // SAFETY: the tests' closures hold nothing.
        watching(|| unsafe { contain(code) })
    }

    #[test]
    fn faults_are_told_apart_and_the_thread_goes_on() {
        // SAFETY: each instruction faults before it has any effect.
        let outcomes = unsafe {
            [
                run(|| asm!("mov byte ptr [{}], 0", in(reg) 0x18_usize)),
                run(|| asm!("cmp byte ptr [{}], 0", in(reg) 0x20_usize)),
                run(|| asm!("cmp byte ptr [{}], 0", in(reg) 1_usize << 62)),
                run(|| asm!("ud2")),
                run(|| abandon(Fault::Assertion("x > 0".into()))),
                run(|| ()),
            ]
        };
        let expected = [
            Err(Fault::Access { address: 0x18, write: true }),
            Err(Fault::Access { address: 0x20, write: false }),
            Err(Fault::Address),
            Err(Fault::Trap),
            Err(Fault::Assertion("x > 0".into())),
            Ok(()),
        ];
        assert_eq!(outcomes, expected);
    }

    #[test]
    fn endless_recursion_is_a_stack_overflow() {
        fn recurse(depth: u64) -> u64 {
            let frame = black_box([depth; 512]);
            if frame[0] == u64::MAX { 0 } else { recurse(depth + 1) + black_box(&frame)[1] }
        }
        assert!(matches!(run(|| _ = recurse(0)), Err(Fault::StackOverflow { .. })));
    }

    #[test]
    fn the_hosts_floating_point_mode_is_set_aside_and_restored() {
        const FLUSH_TO_ZERO: u32 = 0x9fc0;
        // SAFETY: the mode lasts only for arithmetic whose result is hidden from the compiler.
        let set = |mode: u32| unsafe { asm!("ldmxcsr [{}]", in(reg) &mode) };
        let denormal = || black_box(black_box(f32::MIN_POSITIVE) / black_box(2.0)).to_bits();
        set(FLUSH_TO_ZERO);
        let mut inside = 0;
        run(|| inside = denormal()).unwrap();
        let outside = denormal();
        set(0x1f80);
        assert_eq!((inside, outside), (0x40_0000, 0));
    }
}
