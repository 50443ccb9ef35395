//! C libraries that are loaded when first needed, and whose functions take only integers and pointers.

use std::path::Path;

use crate::error::{Result, error};

/// The most parameters that any of them has.
pub const MAX_PARAMETERS: usize = 24;

/// It is never unloaded.
#[derive(Clone, Copy)]
pub struct Library(&'static libloading::Library);

macro_rules! word {
    ($index:literal) => {
        usize
    };
}

macro_rules! function {
    ($($index:literal)+) => {
        /// In the System V convention each such argument takes one word, and a function ignores
        /// those that it does not expect. So one type serves for all.
        #[derive(Clone, Copy)]
        pub struct Function(unsafe extern "C" fn($(word!($index)),+) -> i32);

        impl Function {
            /// The result means nothing if the function has none.
            ///
            /// # Safety
            /// The arguments are what the function needs.
            pub unsafe fn call(self, arguments: &[usize]) -> i32 {
                let mut words = [0; MAX_PARAMETERS];
                words[..arguments.len()].copy_from_slice(arguments);
                // SAFETY: guaranteed by the caller.
                unsafe { self.0($(words[$index]),+) }
            }
        }
    };
}
function!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23);

impl Library {
    pub fn open(path: &Path) -> Result<Self> {
        // SAFETY: these libraries' initialisers may run in any thread.
        let library = unsafe { libloading::Library::new(path) };
        Ok(Self(Box::leak(Box::new(library.map_err(|cause| error!(NotSupported, "{cause}"))?))))
    }

    pub fn function(self, name: &str) -> Result<Function> {
        // SAFETY: see `Function`.
        let found = unsafe { self.0.get(name.as_bytes()) };
        found.map(|symbol| Function(*symbol)).map_err(|cause| error!(NotSupported, "{cause}"))
    }
}
