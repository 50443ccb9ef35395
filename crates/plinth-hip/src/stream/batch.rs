//! Batches: the commands of one call, and what they keep alive until they have completed.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock, Weak};

use parking_lot::MutexGuard;
use plinth_ze::{CommandList, Order};

use super::activity::Membership;
use super::host_calls::HostCalls;
use super::{Kind, Stream};
use crate::error::Result;
use crate::marker::Marker;
use crate::tools;

/// After holding this many objects, a stream adds a marker, so that it can tell when to release
/// them.
const HELD_BETWEEN_MARKERS: usize = 64;

#[derive(Default)]
pub(super) struct State {
    pub issued: u64,
    pub completed: u64,
    pub membership: Membership,
    /// The markers that the stream will signal, each with the batch that it ends.
    markers: VecDeque<(u64, Marker)>,
    /// What must live until a batch has completed.
    held: VecDeque<(u64, Held)>,
    held_since_marker: usize,
    /// The end of the latest batch, if anyone has kept it.
    end: Weak<End>,
    host_calls: Option<Arc<HostCalls>>,
}

type Held = Arc<dyn Any + Send + Sync>;

/// Exclusive access to a stream's list, for the commands of one call.
pub struct Batch<'a> {
    pub stream: &'a Stream,
    pub list: &'a CommandList,
    pub(super) state: MutexGuard<'a, State>,
}

/// The end of a batch. It costs a marker only if it is waited for, or is still kept when the
/// stream's next batch begins.
pub struct End {
    stream: Weak<Stream>,
    batch: u64,
    marker: OnceLock<Marker>,
}

impl End {
    pub fn is_in(&self, stream: &Stream) -> bool {
        std::ptr::eq(self.stream.as_ptr(), stream)
    }

    /// What another stream must wait for, unless the batch has completed.
    pub fn marker(&self) -> Result<Option<Marker>> {
        let Some(stream) = self.stream.upgrade() else { return Ok(None) };
        stream.latest_batch().mark_end(self)
    }
}

impl Stream {
    /// Reopens the latest batch to add markers, which do not count as work.
    pub(super) fn latest_batch(&self) -> Batch<'_> {
        Batch { stream: self, list: &self.list, state: self.state.lock() }
    }

    pub(super) fn new_batch(&self) -> Result<Batch<'_>> {
        let mut batch = self.latest_batch();
        if let Some(end) = std::mem::take(&mut batch.state.end).upgrade() {
            batch.mark_end(&end)?;
        }
        if batch.state.completed == batch.state.issued {
            self.device.activity.unfinished.fetch_add(1, Ordering::Relaxed);
        }
        batch.state.issued += 1;
        self.device.activity.enter(self, &mut batch.state.membership);
        Ok(batch)
    }

    /// Records that the first `count` batches have completed, and releases what they held.
    pub(super) fn note_completed(&self, count: u64) {
        let mut state = self.state.lock();
        if state.completed < count && count == state.issued {
            self.device.activity.unfinished.fetch_sub(1, Ordering::Relaxed);
        }
        state.completed = state.completed.max(count);
        let released = state.release();
        drop((state, released));
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        let state = self.state.get_mut();
        if state.completed < state.issued {
            self.device.activity.unfinished.fetch_sub(1, Ordering::Relaxed);
        }
    }
}

impl State {
    /// Gives up what completed batches held. The caller drops it outside the lock, since it may
    /// run a program's destructors.
    fn release(&mut self) -> Vec<Held> {
        while let Some((batch, marker)) = self.markers.front() {
            if *batch > self.completed && !tools::peek(marker).unwrap_or(false) {
                break;
            }
            // A marker's own batch may continue after it, so only earlier batches are known to be
            // complete.
            self.completed = self.completed.max(batch - 1);
            self.markers.pop_front();
        }
        let count = self.held.partition_point(|(batch, _)| *batch <= self.completed);
        self.held.drain(..count).map(|(_, held)| held).collect()
    }
}

impl Batch<'_> {
    pub(super) fn finish(mut self) -> Result {
        if self.state.held_since_marker > HELD_BETWEEN_MARKERS {
            self.mark(false)?;
        }
        let released = self.state.release();
        drop((self, released));
        Ok(())
    }

    pub fn end(&mut self) -> Arc<End> {
        let (stream, batch) = (self.stream.this.clone(), self.state.issued);
        let end = Arc::new(End { stream, batch, marker: OnceLock::new() });
        self.state.end = Arc::downgrade(&end);
        end
    }

    fn mark_end(&mut self, end: &End) -> Result<Option<Marker>> {
        // The checker knows only of the waits that are made, and not what peeking has shown.
        let is_known = tools::checker().is_none() || self.state.completed == self.state.issued;
        if is_known && end.batch <= self.state.completed {
            return Ok(None);
        }
        let marker = end.marker.get().cloned().map_or_else(|| self.mark(false), Ok)?;
        Ok(Some(end.marker.get_or_init(|| marker).clone()))
    }

    /// Keeps something alive until the batch has completed.
    pub fn hold(&mut self, held: Held) {
        let batch = self.state.issued;
        self.state.held.push_back((batch, held));
        self.state.held_since_marker += 1;
    }

    /// A marker that is signalled when all that has been appended is complete.
    pub fn mark(&mut self, timed: bool) -> Result<Marker> {
        let marker = self.stream.device.markers.take(timed)?;
        // SAFETY: the marker is held below.
        unsafe { self.list.barrier(Order::signal(&marker)) }?;
        let batch = self.state.issued;
        self.state.markers.push_back((batch, marker.clone()));
        self.state.held_since_marker = 0;
        Ok(marker)
    }

    pub fn wait(&mut self, marker: Marker) -> Result {
        // SAFETY: the marker is held below.
        unsafe { self.list.wait(&[&marker]) }?;
        self.hold(marker);
        Ok(())
    }

    /// Runs `function` in its turn, with the outcome of the work before it, on a thread of the
    /// runtime's. It uses events, since old loaders lack `zeCommandListAppendHostFunction`.
    pub fn call(&mut self, function: impl FnOnce(Result) + Send + 'static) -> Result {
        let device = self.stream.device;
        let (before, after) = (self.mark(false)?, device.markers.take(false)?);
        let calls = self.state.host_calls.get_or_insert_with(|| HostCalls::new(device));
        calls.add((before, Box::new(function), after.clone()))?;
        self.wait(after)
    }

    /// Has `issue` add work that depends on the results so far, to a stream of its own. This stream
    /// waits for that work, and a failure is a fault of the device.
    pub fn nest(
        &mut self,
        name: &'static str,
        issue: impl FnOnce(&Stream) -> Result + Send + 'static,
    ) -> Result {
        let device = self.stream.device;
        let run = move || {
            let stream = Stream::new(device, Kind::NonBlocking, 0)?.named(name);
            let outcome = issue(&stream);
            outcome.and(stream.drain()).and(stream.close())
        };
        self.call(move |before| {
            if let Err(error) = before.and_then(|()| run()) {
                device.fault.raise(error);
            }
        })
    }
}
