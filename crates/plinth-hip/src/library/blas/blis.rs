//! The installation's copy of BLIS.

use std::sync::LazyLock;

use crate::error::Result;
use crate::installation;
use crate::library::foreign::{Function, Library};

pub struct Blis {
    library: Library,
    set_threads: Function,
}

impl Blis {
    pub fn get() -> Result<&'static Self> {
        static BLIS: LazyLock<Result<Blis>> = LazyLock::new(|| {
            let library =
                Library::open(&installation::library_folder().join("plinth/libplinth_blis.so"))?;
            Ok(Blis { library, set_threads: library.function("bli_thread_set_num_threads")? })
        });
        BLIS.as_ref().map_err(Clone::clone)
    }

    /// A routine of the reference interface, whose arguments are all addresses.
    pub fn fortran(&self, prefix: &str, name: &str) -> Result<Function> {
        self.library.function(&format!("{}{name}_", prefix.to_lowercase()))
    }

    /// A function of its "typed" interface, which takes sizes and strides by value.
    pub fn typed(&self, prefix: &str, name: &str) -> Result<Function> {
        self.library.function(&format!("bli_{}{name}", prefix.to_lowercase()))
    }

    /// For this thread's later calls.
    pub fn use_threads(&self, threads: usize) {
        // SAFETY: it takes a number.
        unsafe { self.set_threads.call(&[threads]) };
    }
}
