//! The call of a runtime above the API, on whose behalf a thread makes calls of the API. Observers
//! are told of those under the outer call's name, since that is the one that the program made.

use std::cell::Cell;
use std::collections::BTreeSet;

use parking_lot::Mutex;
use plinth_core::observer::Activity;
use plinth_core::{Call, Timestamps};
use plinth_os::clock::now;

#[derive(Clone, Copy)]
struct Outer {
    names: [&'static str; 2],
    start: u64,
    /// How many calls have begun within it and not ended.
    nested: u32,
}

thread_local! {
    /// The runtime's calls come one by one through C, so no argument can carry this.
    static OUTER: Cell<Option<Outer>> = const { Cell::new(None) };
}

fn keep(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock();
    let kept = names.get(name).copied().unwrap_or_else(|| Box::leak(name.into()));
    names.insert(kept);
    kept
}

/// `names` are the runtime's and its function's.
pub fn begin(names: [&str; 2]) {
    OUTER.set(Some(match OUTER.get() {
        Some(outer) => Outer { nested: outer.nested + 1, ..outer },
        None => Outer { names: names.map(keep), start: now(), nested: 0 },
    }));
}

/// `call` was made within the call that ends.
pub fn end(call: Call, result: &str) {
    let Some(outer) = OUTER.take() else { return };
    match outer.nested.checked_sub(1) {
        Some(nested) => OUTER.set(Some(Outer { nested, ..outer })),
        None => {
            let times = Timestamps { start: outer.start, end: now() };
            call.tell(Activity::Returned { result, times });
        }
    }
}

pub(crate) fn names() -> Option<[&'static str; 2]> {
    OUTER.get().map(|outer| outer.names)
}
