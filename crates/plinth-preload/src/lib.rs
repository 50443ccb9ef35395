//! `libplinth_preload.so`: what `plinth check` and `plinth debug` need in a program's global scope. The
//! driver finds it by its symbols, and does without it.

mod debugger;
mod input_output;
mod signals;

/// Calls the next definition of a function, which is the C library's.
macro_rules! next {
    ($name:ident($($argument:ident: $type:ty),*) -> $result:ty) => {{
        use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
        static ADDRESS: AtomicUsize = AtomicUsize::new(0);
        extern "C" fn find() {
            let name = concat!(stringify!($name), "\0");
            // SAFETY: the name is terminated.
            ADDRESS.store(unsafe { libc::dlsym(libc::RTLD_NEXT, name.as_ptr().cast()) } as usize, Relaxed);
        }
        // A signal handler may make the first call, and must not be the one to look it up.
        #[used]
        #[unsafe(link_section = ".init_array")]
        static AT_START: extern "C" fn() = find;
        if ADDRESS.load(Relaxed) == 0 {
            find();
        }
        // A thread that is cancelled in the call unwinds through it.
        type Function = unsafe extern "C-unwind" fn($($type),*) -> $result;
        // SAFETY: the function has this type, and the caller has kept its rules.
        unsafe { std::mem::transmute::<usize, Function>(ADDRESS.load(Relaxed))($($argument),*) }
    }};
}
use next;
