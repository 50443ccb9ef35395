//! The two symbols of gdb's JIT interface. The driver exports nothing but its APIs, so they are here.

use std::sync::atomic::AtomicUsize;

/// `jit_descriptor`: the version and the action, the entry concerned, and the first entry.
#[unsafe(export_name = "__jit_debug_descriptor")]
static DESCRIPTOR: [AtomicUsize; 3] =
    [AtomicUsize::new(1), AtomicUsize::new(0), AtomicUsize::new(0)];

/// The debugger has a breakpoint here.
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn __jit_debug_register_code() {
    std::hint::black_box(&DESCRIPTOR);
}
