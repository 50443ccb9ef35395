//! The C entry points.
//!
//! Only a C caller can make the pointer types here, and it promises that each is null or valid for
//! the call. So the entry points themselves are safe code.

mod allocation;
mod array;
mod array_copy;
mod blas;
mod capture;
mod conditional;
mod context;
mod copy;
mod cuda;
mod device;
mod driver_texture;
mod error;
mod event;
mod fft;
mod function;
mod graph;
mod interop;
mod ipc;
mod launch;
mod library;
mod link;
mod managed;
mod module;
mod node;
mod occupancy;
mod pointer;
mod pool;
mod profiler;
mod rtc;
mod sobol;
mod start_up;
mod stream;
mod texture;
mod user_object;
mod virtual_memory;

use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::error::{Error, Mistake, Result, Status, ensure, error};

/// Defines entry points whose bodies give a [`Result`].
///
/// With `in stream` after the parameters, it also defines a variant whose name ends in `_spt`, in
/// which stream 0 means the per-thread stream. `plinth/hip/per_thread.h` sends calls there.
macro_rules! hip {
    ($($(#[$meta:meta])* fn $name:ident $parameters:tt $(in $stream:ident)? $body:block)*) => {$(
        $crate::api::entry_point!($(#[$meta])* $name $parameters $body);
        $crate::api::entry_point!(@in $($stream)?; $name $parameters $body);
    )*};
}
use hip;

macro_rules! entry_point {
    (@in ; $($unused:tt)*) => {};
    (@in $stream:ident; $name:ident $parameters:tt $body:block) => {
        $crate::api::entry_point!(@per_thread $name $parameters {
            let $stream = match $stream {
                $crate::stream::NULL => $crate::stream::PER_THREAD,
                other => other,
            };
            $body
        });
    };
    (@per_thread $name:ident($($parameter:ident: $type:ty),* $(,)?) $body:block) => {
        const _: () = {
            #[unsafe(export_name = concat!(stringify!($name), "_spt"))]
            unsafe extern "C" fn per_thread($($parameter: $type),*) -> $crate::error::Status {
                $crate::api::guard(stringify!($name), || $body)
            }
        };
    };
    ($(#[$meta:meta])* $name:ident($($parameter:ident: $type:ty),* $(,)?) $body:block) => {
        $(#[$meta])*
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($parameter: $type),*) -> $crate::error::Status {
            $crate::api::guard(stringify!($name), || $body)
        }
    };
}
use entry_point;

/// Turns an error or a panic into a status, and records it.
fn guard(call: &str, body: impl FnOnce() -> Result) -> Status {
    match crate::tools::call(call, crate::error::name, || without_panics(body)) {
        Ok(()) => crate::error::SUCCESS,
        Err(error) => crate::error::record(call, &error),
    }
}

fn without_panics(body: impl FnOnce() -> Result) -> Result {
    let outcome = catch_unwind(AssertUnwindSafe(body));
    outcome.unwrap_or_else(|_| Err(error!(Unknown, "the HIP runtime has a bug")))
}

/// For a call by which programs ask what something is, so that its errors are answers.
fn question(body: impl FnOnce() -> Result) -> Result {
    body().map_err(Error::showing(Mistake::None))
}

/// Longer lists than this are taken for a mistaken count.
const MAX_ITEMS: usize = 1 << 28;

/// A pointer to one or more values that the call reads.
#[repr(transparent)]
struct In<T>(*const T);

/// A pointer to one or more values that the call writes.
#[repr(transparent)]
struct Out<T>(*mut T);

type Text = In<c_char>;

impl<T> In<T> {
    fn is_null(&self) -> bool {
        self.0.is_null()
    }

    fn get(&self) -> Result<T> {
        ensure!(!self.is_null(), "a pointer that the call reads is null");
        // SAFETY: the C caller guarantees that the pointer is valid. Any bytes are a valid `T`.
        Ok(unsafe { self.0.read_unaligned() })
    }

    /// The pointer may be null if there are no items.
    fn list(&self, count: usize) -> Result<&[T]> {
        if count == 0 {
            return Ok(&[]);
        }
        ensure!(!self.is_null() && self.0.is_aligned(), "a list is null or misaligned");
        ensure!(count <= MAX_ITEMS, "a list cannot have {count} items");
        // SAFETY: the C caller guarantees that the pointer is valid.
        Ok(unsafe { std::slice::from_raw_parts(self.0, count) })
    }
}

impl Text {
    fn bytes(&self) -> Result<&[u8]> {
        ensure!(!self.is_null(), "a string is null");
        // SAFETY: the C caller guarantees that the pointer is valid.
        Ok(unsafe { CStr::from_ptr(self.0) }.to_bytes())
    }

    fn text(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(self.bytes()?).into_owned())
    }

    fn os_text(&self) -> Result<&std::ffi::OsStr> {
        self.bytes().map(std::os::unix::ffi::OsStrExt::from_bytes)
    }
}

impl<T> Out<T> {
    fn is_null(&self) -> bool {
        self.0.is_null()
    }

    fn check(&self) -> Result {
        ensure!(!self.is_null(), "the pointer for the result is null");
        Ok(())
    }

    fn set(&self, value: T) -> Result {
        self.check()?;
        // SAFETY: the C caller guarantees that the pointer is valid.
        unsafe { self.0.write_unaligned(value) };
        Ok(())
    }

    /// Writes an optional result, unless the pointer is null.
    fn set_if_given(&self, value: T) {
        let _ = self.set(value);
    }

    /// Checks the pointer before it creates the object, so that none is leaked.
    fn create(&self, make: impl FnOnce() -> Result<T>) -> Result {
        self.check()?;
        self.set(make()?)
    }

    /// The value before the call, for parameters that go both ways.
    fn get(&self) -> Result<T> {
        In(self.0).get()
    }

    fn fill(&self, values: impl IntoIterator<Item = T>) -> Result {
        self.check()?;
        (0..).zip(values).try_for_each(|(index, value)| Out(self.0.wrapping_add(index)).set(value))
    }

    /// For a `void *` whose type depends on another argument.
    fn of<U>(&self) -> Out<U> {
        Out(self.0.cast())
    }
}

impl Out<u8> {
    /// Writes as much of `text` as `room` bytes hold with a terminator.
    fn set_text(&self, text: &str, room: i32) -> Result {
        ensure!(room > 0, "the buffer has no room");
        self.fill(text.bytes().take(room as usize - 1).chain([0]))
    }
}

fn check_flags(flags: u32, known: u32) -> Result {
    ensure!(flags & !known == 0, "the flags {:#x} are unknown", flags & !known);
    Ok(())
}
