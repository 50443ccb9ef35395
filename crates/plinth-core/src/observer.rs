//! How a tool learns when commands run. With no tool, it costs one load for each command appended.

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::Timestamps;

/// Follows one command through all of its runs.
pub trait Observer: Send + Sync {
    /// Its waits are met, and this thread is about to give it to the device.
    fn begin(&self);

    /// It is over, and nothing that waits for it has been told yet.
    fn end(&self, times: Timestamps);
}

static EVER_OBSERVED: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// Has no destructor, so that it still works in handlers that run at exit.
    static NEXT: ManuallyDrop<Cell<Option<Arc<dyn Observer>>>> =
        const { ManuallyDrop::new(Cell::new(None)) };
}

/// Gives `observer` to the command that `append` appends to a list, and says whether there was one.
pub fn observe(observer: Arc<dyn Observer>, append: impl FnOnce()) -> bool {
    EVER_OBSERVED.store(true, Relaxed);
    NEXT.with(|next| next.set(Some(observer)));
    append();
    take().is_none()
}

/// The observer of the command that is being appended.
pub(crate) fn take() -> Option<Arc<dyn Observer>> {
    EVER_OBSERVED.load(Relaxed).then(|| NEXT.with(|next| next.take())).flatten()
}
