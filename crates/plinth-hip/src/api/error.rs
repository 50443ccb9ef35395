//! The thread's last error, and the names and texts of errors.

use std::ffi::c_char;

use super::{Out, Text, hip, without_panics};
use crate::error::{self, Result, Status, error};

#[unsafe(no_mangle)]
extern "C" fn hipGetLastError() -> Status {
    error::take()
}

#[unsafe(no_mangle)]
extern "C" fn hipExtGetLastError() -> Status {
    error::take()
}

#[unsafe(no_mangle)]
extern "C" fn hipPeekAtLastError() -> Status {
    error::peek()
}

#[unsafe(no_mangle)]
extern "C" fn hipGetErrorName(status: Status) -> *const c_char {
    error::describe(status).map_or(c"hipErrorUnknown", |[name, _]| name).as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn hipGetErrorString(status: Status) -> *const c_char {
    error::explain(status).as_ptr()
}

/// For the `plinth` command: says in `text` what is wrong with a value of `PLINTH_FAIL`, if anything.
#[unsafe(no_mangle)]
unsafe extern "C" fn __plinth_refuse_failures(list: Text, text: Out<u8>, room: i32) -> bool {
    let outcome = without_panics(|| crate::failures::parse(&list.text()?).map(drop));
    outcome.is_err_and(|error| text.set_text(&error.cause, room).is_ok())
}

fn describe(status: Status, which: usize, out: Out<*const c_char>) -> Result {
    let texts = error::describe(status).ok_or_else(|| error!(InvalidValue, "{status} is no error"));
    out.set(texts?[which].as_ptr())
}

hip! {
    fn hipDrvGetErrorName(status: Status, name: Out<*const c_char>) {
        describe(status, 0, name)
    }

    fn hipDrvGetErrorString(status: Status, text: Out<*const c_char>) {
        describe(status, 1, text)
    }
}
