//! What the constructor that clang adds to each file calls. None of it can report an error, so a
//! symbol that failed to register is reported when it is used.

use super::{In, Out, Text, without_panics};
use crate::error::Result;
use crate::handle::Handle;
use crate::{registry, tools};

/// What clang wraps a bundle in.
#[repr(C)]
struct Wrapper {
    _magic_and_version: [u32; 2],
    bundle: *const u8,
}

/// Runs `body` without setting the thread's last error.
fn quietly(body: impl FnOnce() -> Result) {
    let _ = without_panics(body);
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __hipRegisterFatBinary(wrapper: In<Wrapper>) -> Handle {
    let mut binary = 0;
    quietly(|| {
        // SAFETY: clang made the wrapper around a whole bundle.
        binary = unsafe { registry::add_binary(wrapper.get()?.bundle) };
        Ok(())
    });
    binary
}

#[unsafe(no_mangle)]
extern "C" fn __hipUnregisterFatBinary(binary: Handle) {
    registry::retire_binary(binary);
}

// Clang passes further arguments to each of these, but the module has the same information.

#[unsafe(no_mangle)]
unsafe extern "C" fn __hipRegisterFunction(binary: Handle, host: usize, name: Text) {
    quietly(|| registry::add_kernel(binary, host, name.text()?));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __hipRegisterVar(binary: Handle, host: usize, name: Text) {
    quietly(|| registry::add_variable(binary, host, name.text()?));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __hipRegisterTexture(binary: Handle, host: usize, name: Text) {
    quietly(|| registry::add_variable(binary, host, name.text()?));
}

/// The host reaches the variable through `pointer`. With no device it keeps its initial storage.
#[unsafe(no_mangle)]
unsafe extern "C" fn __hipRegisterManagedVar(
    binary: Handle,
    pointer: Out<usize>,
    initial: In<u8>,
    name: Text,
    bytes: usize,
) {
    quietly(|| {
        pointer.set(initial.0 as usize)?;
        // SAFETY: clang gives the storage with its size.
        let initial = unsafe { std::slice::from_raw_parts(initial.0, bytes) };
        tools::call("a __managed__ declaration", crate::error::name, || {
            without_panics(|| pointer.set(registry::add_managed(binary, name.text()?, initial)?))
        })
    });
}
