//! The streams of a device that have work, so that idle ones cost nothing however many they are.
//!
//! A stream enters when it issues a batch, and leaves when a caller that goes through the sets
//! finds it idle. A destroyed stream lives on here until its work has completed.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use parking_lot::Mutex;

use super::{Kind, Stream};
use crate::error::Result;
use crate::handle::Handle;
use crate::tools;

#[derive(Clone, Copy)]
pub(super) enum Set {
    /// Blocking streams whose work may not have completed.
    Blocking,
    /// The null stream and non-blocking streams whose work may not have completed.
    Other,
    /// Blocking streams with work that the null stream may not have waited for.
    Unawaited,
}

/// By [`Set`], whether a stream is in it. It changes under the stream's lock.
#[derive(Default)]
pub(super) struct Membership([bool; 3]);

#[derive(Default)]
pub struct Activity {
    sets: [Mutex<BTreeMap<Handle, Arc<Stream>>>; 3],
    /// How many streams have issued more batches than they know to have completed.
    pub(super) unfinished: AtomicUsize,
    /// How many more streams may be destroyed before the next look for those that have finished.
    until_reap: AtomicUsize,
}

impl Activity {
    pub(super) fn enter(&self, stream: &Stream, membership: &mut Membership) {
        let sets: &[_] = match stream.kind {
            Kind::Blocking => &[Set::Blocking, Set::Unawaited],
            Kind::Null | Kind::NonBlocking => &[Set::Other],
        };
        for &set in sets {
            if !std::mem::replace(&mut membership.0[set as usize], true) {
                self.sets[set as usize]
                    .lock()
                    .extend(stream.this.upgrade().map(|it| (it.handle, it)));
            }
        }
    }

    /// Takes a stream out of the sets in which it no longer belongs.
    pub(super) fn review(&self, stream: &Stream) {
        let mut state = stream.state.lock();
        // Another runtime may add work at any time.
        let is_counted = stream.queue.get().is_none();
        let is_idle = is_counted && state.completed == state.issued;
        let is_awaited =
            is_counted && stream.awaited_by_null.load(Ordering::Relaxed) == state.issued;
        let leaves = [is_idle, is_idle, is_idle || is_awaited];
        for ((set, is_in), leaves) in self.sets.iter().zip(&mut state.membership.0).zip(leaves) {
            if leaves && std::mem::take(is_in) {
                set.lock().remove(&stream.handle);
            }
        }
    }

    /// Takes a stream out whether or not it is idle.
    pub(super) fn remove(&self, stream: &Stream) {
        for set in &self.sets {
            set.lock().remove(&stream.handle);
        }
    }

    pub fn is_idle(&self) -> bool {
        self.unfinished.load(Ordering::Relaxed) == 0
    }

    pub(super) fn members(&self, set: Set) -> Vec<Arc<Stream>> {
        self.sets[set as usize].lock().values().cloned().collect()
    }

    /// Waits for each stream for at most `timeout`, and gives how many have not completed. It goes
    /// on to the other streams after one has failed.
    pub fn complete_within(&self, timeout: Duration) -> Result<usize> {
        let mut streams = self.members(Set::Other);
        streams.extend(self.members(Set::Blocking));
        let mut unfinished = Ok(0);
        for stream in &streams {
            let done = stream.complete_within(timeout);
            self.review(stream);
            unfinished = unfinished.and_then(|count| Ok(count + usize::from(!done?)));
        }
        unfinished
    }

    /// Frees the destroyed streams that have finished. It looks seldom enough for a constant
    /// amortised cost.
    pub(super) fn reap_periodically(&self) {
        // The checker takes a look for a wait of the program's, which may hide a missing one.
        const KEPT_WHILE_CHECKING: usize = 1024;
        if tools::checker().is_some()
            && self.unfinished.load(Ordering::Relaxed) < KEPT_WHILE_CHECKING
        {
            return;
        }
        let count_down = |left: usize| left.checked_sub(1);
        if self.until_reap.fetch_update(Ordering::Relaxed, Ordering::Relaxed, count_down).is_err() {
            // The device keeps a fault for the next call that waits.
            let unfinished = self.complete_within(Duration::ZERO).unwrap_or(0);
            self.until_reap.store(unfinished, Ordering::Relaxed);
        }
    }

    pub fn clear(&self) {
        for set in &self.sets {
            let streams = std::mem::take(&mut *set.lock());
            drop(streams);
        }
    }
}
