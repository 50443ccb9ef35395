//! Points in streams, and the ways to wait for one.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use super::{Driver, Stream};
use crate::Result;
use crate::command::Command;
use crate::time::{Status, Timeout};

/// A point in a stream.
pub(crate) struct Position {
    pub stream: Arc<Stream>,
    pub ticket: u64,
}

impl Position {
    /// How many commands before it are not over.
    fn distance(&self) -> u64 {
        self.ticket.saturating_sub(self.stream.retired.load(SeqCst))
    }

    /// Runs the work up to it on this thread, until `is_over`, if no other thread has begun to.
    pub fn help(&self, is_over: &dyn Fn() -> bool) {
        self.stream.drive_if_ready(Driver::Waiter(self.ticket, is_over));
    }

    /// Asks the device how far it has got, if it must be asked.
    pub fn poll(&self) {
        let stream = &self.stream;
        if stream.polled {
            stream.relay.end_burst();
            // A poll puts a marker among the launches that are still being relayed.
            if !stream.relay.is_on() || stream.begun.load(SeqCst) >= self.ticket {
                stream.poll();
            }
        }
    }

    /// The same, after leaving the thread to the device if that wants it.
    pub fn poll_patiently(&self) {
        if self.stream.polled && self.stream.wait_in_device(self.ticket) {
            self.stream.poll();
        }
    }

    pub fn wait(&self, timeout: Timeout) -> Result<Status> {
        let status = self.stream.waiters.wait(timeout, Some(self), || self.distance() == 0);
        self.stream.outcome().map(|()| status)
    }

    /// Waits until it is reached, or until the stream can go no further without a signal that this
    /// thread may be the one to give. Commands that `matter` are waited for even then.
    pub fn settle(&self, timeout: Timeout, matters: impl Fn(&Command) -> bool) {
        let is_stalled = || {
            let backlog = self.stream.backlog.lock();
            let mut before = backlog.work.iter().take_while(|work| work.ticket <= self.ticket);
            let next = self.stream.retired.load(SeqCst) + 1;
            backlog.blocked().is_some_and(|work| work.ticket == next)
                && !before.any(|work| matters(&work.command))
        };
        let done = || self.distance() == 0 || is_stalled();
        let _: Status = self.stream.waiters.wait(timeout, Some(self), done);
    }

    /// [Settles](Self::settle) them all at once: one that was stalled may be set going by another.
    pub fn settle_all(positions: &[Self], matters: impl Fn(&Command) -> bool) {
        let distance = || positions.iter().map(Self::distance).sum::<u64>();
        loop {
            let before = distance();
            positions.iter().for_each(|position| position.settle(Timeout::Never, &matters));
            if distance() == before {
                return;
            }
        }
    }
}
