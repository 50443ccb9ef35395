//! Makes the calls fail that `plinth run --fail` names.

use std::cell::Cell;
use std::ffi::{CString, c_char};
use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use plinth_abi::*;

use super::Call;
use crate::options::Options;

/// For each failure, the calls of its function so far, and the description of its error.
static STATES: LazyLock<Vec<(AtomicU64, CString)>> = LazyLock::new(|| {
    let describe = |failure: &plinth_finding::Failure| {
        let text =
            format!("{}: call {} was made to fail by PLINTH_FAIL", failure.function, failure.call);
        (AtomicU64::new(0), CString::new(text).unwrap_or_default())
    };
    Options::get().failures.iter().map(describe).collect()
});

thread_local! {
    /// The description of this thread's last error, if that was injected.
    static DESCRIPTION: Cell<Option<&'static CString>> = const { Cell::new(None) };
}

/// Fails `call` if its turn has come, and else lets `make` make it.
pub fn inject(call: &Call, make: impl FnOnce() -> ze_result_t) -> ze_result_t {
    let named = Options::get().failures.iter().zip(STATES.iter());
    let due = named.filter(|(failure, (count, _))| {
        failure.function == call.function && count.fetch_add(1, Relaxed) + 1 == failure.call.get()
    });
    // Each of them must count the call.
    if let Some((failure, (_, description))) = due.reduce(|first, _| first) {
        DESCRIPTION.set(Some(description));
        return failure.result;
    }
    let result = make();
    match DESCRIPTION.get() {
        _ if !matches!(result, ZE_RESULT_SUCCESS | ZE_RESULT_NOT_READY) => DESCRIPTION.set(None),
        Some(description) if call.function == "zeDriverGetLastErrorDescription" => {
            // SAFETY: the driver has just written through the same pointer.
            unsafe { *(call.word("ppString") as *mut *const c_char) = description.as_ptr() };
        }
        _ => {}
    }
    result
}
