//! x86-64 under the System V ABI: stack switching, signal contexts, the floating-point mode and
//! streaming stores.

use std::arch::x86_64::{__m256i, _mm_sfence, _mm256_loadu_si256, _mm256_stream_si256};
use std::arch::{asm, naked_asm};
use std::ffi::c_void;
use std::ops::Range;

use iced_x86::{Decoder, DecoderOptions, Mnemonic, OpKind, Register};

/// The architecture's usual name.
pub const NAME: &str = "x86-64";

pub const CACHE_LINE: usize = 64;

/// The size of a transparent huge page.
pub const HUGE_PAGE_SIZE: usize = 2 << 20;

/// Round to nearest, keep subnormal numbers, and mask every exception.
const DEFAULT_MXCSR: u32 = 0x1f80;

/// Gives the calling thread the default floating-point mode. A new thread inherits its parent's.
pub fn reset_float_mode() {
    // SAFETY: this is the mode that Rust and LLVM assume.
    unsafe { asm!("ldmxcsr [{}]", in(reg) &DEFAULT_MXCSR) };
}

/// Saves the callee-saved registers and the floating-point mode on the current stack, and its
/// pointer in `*resume`. Then calls `function(argument)` on the stack that ends at `top`, in the
/// default floating-point mode. When that returns, it [`leave`]s through `resume`.
///
/// # Safety
/// The stack is unused and its top is aligned to 16 bytes. `resume` stays valid meanwhile.
#[unsafe(naked)]
pub unsafe extern "C" fn enter(
    resume: *mut usize,
    top: usize,
    function: extern "C" fn(*mut c_void),
    argument: *mut c_void,
) {
    naked_asm!(
        "push rbp; push rbx; push r12; push r13; push r14; push r15",
        "push {mode}",
        "stmxcsr [rsp + 4]",
        "ldmxcsr [rsp]",
        "mov [rdi], rsp",
        "mov rbx, rdi",
        "mov rsp, rsi",
        "mov rdi, rcx",
        "call rdx",
        "mov rdi, rbx",
        "jmp {leave}",
        mode = const DEFAULT_MXCSR,
        leave = sym leave,
    )
}

/// Returns from the call of [`enter`] or [`exchange`] that set `*resume`, and sets that to zero.
///
/// # Safety
/// That call has not returned yet. The frames on the current stack are abandoned without unwinding.
#[unsafe(naked)]
pub unsafe extern "C" fn leave(resume: *mut usize) -> ! {
    naked_asm!(
        "mov rsp, [rdi]",
        "mov qword ptr [rdi], 0",
        "ldmxcsr [rsp + 4]",
        "pop rax",
        "pop r15; pop r14; pop r13; pop r12; pop rbx; pop rbp",
        "ret",
    )
}

/// Saves the current state through `save`, as [`enter`] does, and [`leave`]s through `resume`.
///
/// # Safety
/// As for [`leave`], except that the current stack can be resumed through `save`.
#[unsafe(naked)]
pub unsafe extern "C" fn exchange(save: *mut usize, resume: *mut usize) {
    naked_asm!(
        "push rbp; push rbx; push r12; push r13; push r14; push r15",
        "push rax",
        "stmxcsr [rsp + 4]",
        "mov [rdi], rsp",
        "mov rdi, rsi",
        "jmp {leave}",
        leave = sym leave,
    )
}

/// A cheaper [`exchange`] for fibres that share a floating-point mode. It saves the stack pointer in
/// `*from` and continues with the stack pointer `to`.
///
/// # Safety
/// `to` was saved by this function, or points to a [`fibre_frame`].
#[unsafe(naked)]
pub unsafe extern "C" fn switch_fibre(from: *mut usize, to: usize) {
    naked_asm!(
        "push rbp; push rbx; push r12; push r13; push r14; push r15",
        "mov [rdi], rsp",
        "mov rsp, rsi",
        "pop r15; pop r14; pop r13; pop r12; pop rbx; pop rbp",
        "ret",
    )
}

/// The words that make [`switch_fibre`] call `start(argument)`, which must not return. They must
/// end at a multiple of 16 bytes.
#[inline]
pub fn fibre_frame<T>(start: unsafe extern "C" fn(*mut T), argument: *mut T) -> [usize; 8] {
    #[unsafe(naked)]
    unsafe extern "C" fn trampoline() {
        naked_asm!("mov rdi, rbx", "jmp rbp")
    }
    // Six registers, the address to return to, and a word that aligns the stack as a call would.
    [0, 0, 0, 0, argument as usize, start as usize, trampoline as *const () as usize, 0]
}

/// The registers of a thread that a signal has interrupted.
pub struct Registers<'a>(&'a mut [libc::greg_t]);

impl<'a> Registers<'a> {
    pub(crate) fn of(context: &'a mut libc::ucontext_t) -> Self {
        Self(&mut context.uc_mcontext.gregs)
    }

    /// The address of the instruction that was interrupted.
    pub fn instruction(&self) -> usize {
        self.0[libc::REG_RIP as usize] as usize
    }

    /// After a page fault, whether the access was a write.
    pub(crate) fn was_write(&self) -> bool {
        self.0[libc::REG_ERR as usize] & 2 != 0
    }

    /// After a page fault at `address`, the bytes that the instruction accesses there. Where a mask
    /// chooses among them, it is only that byte.
    pub fn accessed(&self, address: usize) -> Range<usize> {
        const LONGEST: usize = 15;
        let start = self.instruction();
        let length = match crate::memory::page_size() - start % crate::memory::page_size() {
            left @ ..LONGEST => left,
            _ => LONGEST,
        };
        // SAFETY: the thread was running this page.
        let code = unsafe { std::slice::from_raw_parts(start as *const u8, length) };
        let instruction = Decoder::with_ip(64, code, start as u64, DecoderOptions::NONE).decode();
        let is_masked = instruction.op_mask() != Register::None
            || matches!(
                instruction.mnemonic(),
                Mnemonic::Vmaskmovps
                    | Mnemonic::Vmaskmovpd
                    | Mnemonic::Vpmaskmovd
                    | Mnemonic::Vpmaskmovq
            );
        let operand =
            (0..instruction.op_count()).find(|&it| instruction.op_kind(it) == OpKind::Memory);
        let first = operand.and_then(|it| {
            instruction.virtual_address(it, 0, |register, _, _| self.value(register))
        });
        let range = first.map(|it| it as usize..it as usize + instruction.memory_size().size());
        range.filter(|it| !is_masked && it.contains(&address)).unwrap_or(address..address + 1)
    }

    /// That of a whole general register, or the base of a segment that has none.
    fn value(&self, register: Register) -> Option<u64> {
        use libc::*;
        const GENERAL: [c_int; 16] = [
            REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI, REG_R8, REG_R9,
            REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15,
        ];
        match register {
            Register::DS | Register::ES | Register::SS => Some(0),
            _ => register.is_gpr64().then(|| self.0[GENERAL[register.number()] as usize] as u64),
        }
    }

    /// Whether the thread gets `SIGTRAP` after each instruction.
    pub(crate) fn set_stepping(&mut self, is_on: bool) {
        const TRAP_FLAG: libc::greg_t = 1 << 8;
        let flags = &mut self.0[libc::REG_EFL as usize];
        *flags = if is_on { *flags | TRAP_FLAG } else { *flags & !TRAP_FLAG };
    }

    /// Makes the thread call [`leave`] when the signal handler returns.
    ///
    /// # Safety
    /// As for [`leave`].
    pub unsafe fn leave_on_return(&mut self, resume: *mut usize) {
        self.0[libc::REG_RIP as usize] = leave as *const () as libc::greg_t;
        self.0[libc::REG_RDI as usize] = resume as libc::greg_t;
    }
}

/// Whether this processor can run [`stream_lines`].
pub fn has_streaming_stores() -> bool {
    is_x86_feature_detected!("avx")
}

/// Copies whole cache lines with non-temporal stores, which bypass the cache.
///
/// # Safety
/// The processor [has them](has_streaming_stores), `to` starts a cache line, and the ranges do not
/// overlap. The caller runs [`store_fence`] before anything reads the copy.
#[target_feature(enable = "avx")]
pub unsafe fn stream_lines(to: usize, from: usize, lines: usize) {
    let (to, from) = (to as *mut __m256i, from as *const __m256i);
    for vector in 0..lines * (CACHE_LINE / size_of::<__m256i>()) {
        // SAFETY: the caller answers for both ranges.
        unsafe {
            let value = _mm256_loadu_si256(from.wrapping_add(vector));
            _mm256_stream_si256(to.wrapping_add(vector), value);
        }
    }
}

/// Orders this thread's non-temporal stores before its later stores.
#[inline]
pub fn store_fence() {
    // SAFETY: every x86-64 processor has SSE.
    unsafe { _mm_sfence() };
}

/// Defines a C function that returns zero. The linker can resolve references to it, but a shared
/// library does not export it, as it would a function written in Rust.
#[macro_export]
macro_rules! hidden_no_op {
    ($name:literal) => {
        ::std::arch::global_asm!(
            concat!(".globl ", $name),
            concat!(".hidden ", $name),
            concat!($name, ":"),
            "xor eax, eax",
            "ret",
        );
    };
}
