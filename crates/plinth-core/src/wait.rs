//! How a host thread waits: it helps, then spins, then sleeps.

use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use plinth_os::clock::now;

use crate::stream::Position;
use crate::sync::{AtomicU32, futex, thread};
use crate::time::{Status, Timeout, polling_pause};

/// How late Linux lets an ordinary thread's timer fire.
const TIMER_SLACK_NS: u64 = 50_000;

/// Wakes the threads that sleep on some condition. With none asleep, a notification makes no system
/// call. All zeros is a valid state, and it works in memory shared between processes.
#[derive(Debug, Default)]
#[repr(transparent)]
pub(crate) struct EventCount(AtomicU32);

impl EventCount {
    /// The bits above this one count the notifications that woke someone.
    const SLEEPERS: u32 = 1;

    /// Call it after making the condition true with a `SeqCst` write.
    pub fn notify(&self) {
        let next = |word: u32| (word & Self::SLEEPERS != 0).then(|| word.wrapping_add(1));
        if self.0.fetch_update(SeqCst, SeqCst, next).is_ok() {
            futex::wake(&self.0);
        }
    }

    pub fn sleep_unless(&self, condition: impl Fn() -> bool, limit: Option<Duration>) {
        let word = self.0.fetch_or(Self::SLEEPERS, SeqCst) | Self::SLEEPERS;
        if !condition() {
            futex::sleep(&self.0, word, limit);
        }
    }

    /// Waits for `done`, which the work up to `source` will make true, if that is known.
    ///
    /// Only a wait with no timeout runs that work itself, since a kernel cannot be left half done.
    pub fn wait(
        &self,
        timeout: Timeout,
        source: Option<&Position>,
        done: impl Fn() -> bool,
    ) -> Status {
        let advance = || {
            if let Some(source) = source {
                if timeout == Timeout::Never {
                    source.help(&done);
                }
                source.poll();
            }
            done()
        };
        let advance_patiently = || {
            if let Some(source) = source.filter(|_| timeout == Timeout::Never) {
                source.poll_patiently();
            }
            done()
        };
        if done() || advance() || advance_patiently() {
            return Status::Done;
        }
        let start = now();
        let left = || match timeout {
            Timeout::Nanoseconds(limit) => Some(limit.saturating_sub(now() - start)),
            Timeout::Never => None,
        };
        let over = || advance() || left() == Some(0);
        if !futex::spin_until(over) {
            let must_poll = source.is_some_and(|source| source.stream.is_polled());
            while !over() && !advance_patiently() {
                let pause = must_poll.then(|| polling_pause(now() - start));
                let until_deadline = left().map(|left| left.saturating_sub(TIMER_SLACK_NS));
                match pause.into_iter().chain(until_deadline).min() {
                    // On a busy machine a yield would last far past the deadline.
                    Some(0) if until_deadline == Some(0) => std::hint::spin_loop(),
                    Some(0) => thread::yield_now(),
                    limit => self.sleep_unless(&done, limit.map(Duration::from_nanos)),
                }
            }
        }
        if done() { Status::Done } else { Status::NotReady }
    }
}
