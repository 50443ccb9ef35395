//! What the entry points of BLAS and the FFT share: each has statuses of its own, and leaves the
//! runtime's last error alone.

use std::ffi::CStr;

use super::{Out, without_panics};
use crate::error::{self, Code, Result, Status, fail};
use crate::{language, tools};

/// The version that the libraries report, which is the toolkit's.
const VERSION: [i32; 3] = [12, 0, 0];

/// Defines entry points whose bodies give a [`Result`], with the [`Statuses`] that are in scope.
macro_rules! library {
    ($($(#[$meta:meta])* fn $name:ident($($parameter:ident: $type:ty),* $(,)?) $body:block)*) => {$(
        $(#[$meta])*
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($parameter: $type),*) -> $crate::error::Status {
            $crate::api::library::guard::<Own>(stringify!($name), || $body)
        }
    )*};
}
pub(super) use library;

pub trait Statuses {
    /// The value of an error or of success, and its name for HIP.
    fn of(code: Option<Code>) -> (Status, &'static str);
}

/// Keeps a library's statuses apart from the runtime's.
fn key(status: Status) -> Status {
    !status
}

pub fn guard<S: Statuses>(call: &str, body: impl FnOnce() -> Result) -> Status {
    let naming = |code| language::function(S::of(code).1);
    let outcome = tools::call(call, naming, || without_panics(body));
    let (status, _) = S::of(outcome.as_ref().err().map(|error| error.code));
    if let Err(error) = outcome {
        error::keep_cause(key(status), call, &error);
    }
    status
}

/// A status's text, with its cause if it is this thread's latest.
pub fn explain(status: Status, text: &'static CStr) -> &'static CStr {
    error::with_cause(key(status), text)
}

/// By `libraryPropertyType`.
pub fn version_part(part: usize, out: Out<i32>) -> Result {
    let Some(&value) = VERSION.get(part) else { fail!(InvalidValue, "{part} is no property") };
    out.set(value)
}

/// The version as one number, with these weights for its parts.
pub fn version(weights: [i32; 3], out: Out<i32>) -> Result {
    out.set(VERSION.iter().zip(weights).map(|(part, weight)| part * weight).sum())
}
