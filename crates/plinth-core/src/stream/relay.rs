//! Hands a burst of launches to a worker, which gives them to the device while the submitter prepares
//! the next. The driver's own cost is then hidden behind that of the vendor's launch.
//!
//! Waking a worker adds latency, so only a long run of launches with no wait among them counts. All of
//! this is a matter of speed: the backlog's lock alone keeps the order.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::Duration;

use super::Work;
use crate::action::Action;

/// How many launches or fills in a row make a burst.
const BURST: u32 = 32;

/// A submitter pauses while the worker is this far behind, as it would at the device's own full queue.
pub(super) const MAX_LEAD: usize = 1024;
pub(super) const PAUSE: Duration = Duration::from_micros(200);

#[derive(Default)]
pub(super) struct Relay {
    launches: AtomicU32,
    is_on: AtomicBool,
}

impl Relay {
    /// Notes a submission, under the backlog's lock, and says whether it is part of a burst.
    pub fn note(&self, work: Option<&Work>) -> bool {
        let is_bare = |work: &Work| {
            matches!(work.command.action, Action::Launch(_) | Action::Fill { .. })
                && work.waits.is_empty()
                && work.signal.is_none()
                && !work.is_timed()
        };
        let count = if work.is_some_and(is_bare) { self.launches.load(Relaxed) + 1 } else { 0 };
        self.launches.store(count.min(BURST), Relaxed);
        count >= BURST
    }

    pub fn end_burst(&self) {
        self.launches.store(0, Relaxed);
    }

    pub fn start(&self) {
        self.is_on.store(true, Relaxed);
    }

    /// The worker has caught up, or has come to something that may wait for the submitter.
    pub fn stop(&self) {
        if self.is_on() {
            self.is_on.store(false, Relaxed);
            self.end_burst();
        }
    }

    pub fn is_on(&self) -> bool {
        self.is_on.load(Relaxed)
    }
}
