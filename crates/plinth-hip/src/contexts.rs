//! Who uses a device: its primary context, or only those that `cuCtxCreate` has made.
//!
//! They all share the device's state. So that state can end with the last of the created ones only if
//! nothing in it may belong to the primary context.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

thread_local! {
    static HAS_CONTEXT: Cell<bool> = const { Cell::new(false) };
}

/// Says whether the program has made a context current on this thread.
pub fn set_thread(has_context: bool) {
    HAS_CONTEXT.set(has_context);
}

#[derive(Default)]
pub struct Contexts {
    created: AtomicUsize,
    is_primary_used: AtomicBool,
}

impl Contexts {
    pub fn note_use(&self) {
        if !self.is_primary_used.load(Relaxed) && !HAS_CONTEXT.get() {
            self.retain_primary();
        }
    }

    pub fn retain_primary(&self) {
        self.is_primary_used.store(true, Relaxed);
    }

    pub fn create(&self) {
        self.created.fetch_add(1, Relaxed);
    }

    /// Says whether the device now has no user.
    pub fn destroy(&self) -> bool {
        let before = self.created.fetch_update(Relaxed, Relaxed, |count| count.checked_sub(1));
        before == Ok(1) && !self.is_primary_used.load(Relaxed)
    }
}
