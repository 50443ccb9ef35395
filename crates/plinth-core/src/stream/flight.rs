//! Work that a device with queues of its own has been given and has not yet finished.
//!
//! A marker costs about as much as a launch, so one is placed only after a command that signals,
//! or when someone asks how far the stream has got. Waiters ask for themselves. A watcher asks in
//! the background, for parked streams and other processes, and so that finished work is released.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use plinth_os::clock::now;

use super::execute::start_on;
use super::{Stream, Work};
use crate::action::Action;
use crate::device::Marker;
use crate::device::completion::pause;
use crate::host::workers::Task;
use crate::sync::{self, thread};
use crate::time::Timestamps;

/// The watcher's pause starts at the first and doubles, while nothing finishes, up to the second.
const WATCH_PAUSES: [Duration; 2] = [Duration::from_micros(100), Duration::from_millis(1)];

#[derive(Default)]
pub(super) struct Flight {
    entries: VecDeque<Entry>,
    watched: bool,
    /// Something that signals was given since the watcher last found the flight empty.
    awaited: bool,
}

struct Entry {
    work: Work,
    /// The marker before it, if it is timed.
    start: Option<Arc<dyn Marker>>,
    end: End,
}

enum End {
    Unmarked,
    Marked(Arc<dyn Marker>),
    /// There is nothing to wait for.
    Over,
}

impl From<Option<Arc<dyn Marker>>> for End {
    fn from(marker: Option<Arc<dyn Marker>>) -> Self {
        marker.map_or(Self::Over, Self::Marked)
    }
}

impl Stream {
    pub(super) fn enqueue(self: &Arc<Self>, work: Work) {
        let timed = work.is_timed();
        let _issuing = self.registry.issuing.read();
        let mut engine = self.engine.lock();
        let start = timed.then(|| self.attempt(|| engine.mark(true))).flatten().flatten();
        self.attempt(|| start_on(&mut **engine, &work.command.action));
        let is_awaited = timed || work.signal.is_some();
        let mut mark = || {
            let same_point = self.marker_shared_with(&work).map(Some);
            same_point.or_else(|| self.attempt(|| engine.mark(timed)))
        };
        let marker = is_awaited.then(&mut mark).flatten();
        let end = marker.map_or(End::Unmarked, End::from);

        // Under the flight's lock, so that the marker is not published after the signal is set.
        let mut flight = self.flight.lock();
        if let (Some(signal), End::Marked(marker)) = (&work.signal, &end) {
            // An earlier set forgets every promise. A reset must know which stream to ask, or this
            // work could set the signal after a reset that followed it on the device.
            signal.promise(self, work.ticket);
            signal.publish(marker.clone());
        }
        flight.awaited |= is_awaited;
        flight.entries.push_back(Entry { work, start, end });
        if !std::mem::replace(&mut flight.watched, true) {
            sync::spawn(Arc::new(Watcher(self.clone())));
        }
    }

    /// The marker after the last work, if `work` only signals and so ends at the same point.
    fn marker_shared_with(&self, work: &Work) -> Option<Arc<dyn Marker>> {
        let command = &work.command;
        let only_signals = matches!(command.action, Action::Nothing)
            && command.dependencies.waits.is_empty()
            && !work.is_timed();
        match &only_signals.then(|| self.flight.lock())?.entries.back()?.end {
            End::Marked(marker) => Some(marker.clone()),
            End::Unmarked | End::Over => None,
        }
    }

    /// Retires what the device has finished, and says how many commands that was.
    pub(super) fn poll(&self) -> usize {
        let engine = self.engine.try_lock();
        let mut flight = self.flight.lock();
        if let (Some(mut engine), Some(last)) = (engine, flight.entries.back_mut())
            && matches!(last.end, End::Unmarked)
        {
            // Even a failed stream is marked: what it began before may still be running.
            last.end = engine.mark(false).map_err(|error| self.fail(error)).ok().flatten().into();
        }
        let mut finished = 0;
        for (index, entry) in flight.entries.iter().enumerate() {
            match &entry.end {
                End::Unmarked => continue,
                End::Over => {}
                End::Marked(marker) => match marker.is_reached() {
                    Ok(false) => break,
                    Ok(true) => {}
                    Err(error) => self.fail(error),
                },
            }
            finished = index + 1;
        }
        let releasing = (finished > 0).then(|| self.holds.releasing.read_recursive());
        let entries: Vec<_> = flight.entries.drain(..finished).collect();
        for entry in &entries {
            let times = match (&entry.start, &entry.end) {
                (Some(start), End::Marked(end)) => {
                    self.attempt(|| Ok(Timestamps { start: start.time()?, end: end.time()? }))
                }
                _ => None,
            };
            self.retire(&entry.work, times.unwrap_or_default());
        }
        // Freeing what they held may block, so it comes after the lock is released.
        drop((flight, entries));
        if releasing.is_some() {
            self.release_holds();
        }
        finished
    }

    /// Lets the device block until its last marker up to `ticket`. Says whether there was one.
    pub(super) fn wait_in_device(&self, ticket: u64) -> bool {
        let marker = |entry: &Entry| match &entry.end {
            End::Marked(marker) if entry.work.ticket <= ticket => Some(Arc::clone(marker)),
            _ => None,
        };
        let last = self.flight.lock().entries.iter().rev().find_map(marker);
        last.inspect(|marker| marker.wait()).is_some()
    }

    /// Waits until nothing is in flight. The caller sees to it that nothing is added.
    pub fn drain(&self) {
        let start = now();
        while !self.flight.lock().entries.is_empty() {
            if self.poll() == 0 {
                pause(start);
            }
        }
    }
}

struct Watcher(Arc<Stream>);

impl Task for Watcher {
    fn run(self: Arc<Self>) {
        let [shortest, longest] = WATCH_PAUSES;
        let mut pause = shortest;
        loop {
            thread::sleep(pause);
            if self.0.poll() > 0 {
                // Staying for one more round saves a busy submitter from waking a new watcher.
                // Each poll gets in its way, so only a signal is worth frequent ones.
                let mut flight = self.0.flight.lock();
                pause = if flight.awaited { shortest } else { longest };
                flight.awaited &= !flight.entries.is_empty();
                continue;
            }
            pause = longest.min(pause * 2);
            let mut flight = self.0.flight.lock();
            if flight.entries.is_empty() && pause == longest {
                flight.watched = false;
                return;
            }
        }
    }
}
