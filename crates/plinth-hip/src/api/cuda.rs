//! The calls in which CUDA's runtime differs from HIP's. See `cuda/differences.h`.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_char};
use std::sync::LazyLock;

use super::{Out, Text, guard, hip};
use crate::error::{self, Code, Error, Status};

/// As in `cuda/differences.h`.
pub const VERSION: [i32; 2] = [12, 0];

static NAMES: LazyLock<BTreeMap<Status, CString>> = LazyLock::new(|| {
    let names = error::codes().map(|code| (code as Status, error::cuda_name(code)));
    let names = names.chain([(error::SUCCESS, "cudaSuccess".into())]);
    names.map(|(status, name)| (status, CString::new(name).unwrap_or_default())).collect()
});

#[unsafe(no_mangle)]
extern "C" fn cudaGetErrorName(status: Status) -> *const c_char {
    const UNKNOWN: &CStr = c"unrecognized error code";
    NAMES.get(&status).map_or(UNKNOWN, CString::as_c_str).as_ptr()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __plinth_fail(status: Status, call: Text, cause: Text) -> Status {
    let code = error::codes().find(|&code| code as Status == status).unwrap_or(Code::Unknown);
    guard(&call.text().unwrap_or_default(), || Err(Error::new(code, cause.text()?)))
}

fn version(out: Out<i32>) -> error::Result {
    out.set(VERSION[0] * 1000 + VERSION[1] * 10)
}

hip! {
    fn cudaRuntimeGetVersion(out: Out<i32>) {
        version(out)
    }

    fn cudaDriverGetVersion(out: Out<i32>) {
        version(out)
    }
}
