//! Streams, and the rule that orders the null stream with the blocking ones.
//!
//! Each stream counts the batches of commands that it has issued and knows how many have completed.
//! So no marker is needed to wait for a stream that is idle, or whose work has been waited for
//! already.

mod activity;
mod batch;
mod host_calls;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use plinth_ze::abi::*;
use plinth_ze::{CommandList, CommandQueue, QueueOptions};

pub use self::activity::Activity;
use self::activity::Set;
use self::batch::State;
pub use self::batch::{Batch, End};
use crate::device::Device;
use crate::error::{Code, Result};
use crate::handle::{self, Handle, Table};
use crate::marker::Marker;
use crate::memory::pool;
use crate::runtime;
use crate::tools::{self, Resource};

pub static STREAMS: Table<Stream> =
    Table::new("stream", Code::InvalidHandle, Code::ContextIsDestroyed);

pub const NULL: Handle = 0;
pub const LEGACY: Handle = 1;
pub const PER_THREAD: Handle = 2;

/// The least and the greatest priority.
pub const PRIORITIES: [i32; 2] = [1, -1];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Null,
    Blocking,
    NonBlocking,
}

pub struct Stream {
    pub handle: Handle,
    pub device: &'static Device,
    pub kind: Kind,
    pub priority: i32,
    this: Weak<Stream>,
    // Dropping the list waits for it, so it comes before what its commands use.
    list: CommandList,
    state: Mutex<State>,
    /// Set once another runtime has the stream's handles, and may add work that is not counted.
    queue: OnceLock<CommandQueue>,
    /// How many batches of the null stream this one has waited for, and the other way round.
    awaited_null: AtomicU64,
    awaited_by_null: AtomicU64,
}

impl Stream {
    pub fn new(device: &'static Device, kind: Kind, priority: i32) -> Result<Arc<Self>> {
        let priority = priority.clamp(PRIORITIES[1], PRIORITIES[0]);
        let options = QueueOptions {
            priority: match priority {
                0 => ZE_COMMAND_QUEUE_PRIORITY_NORMAL,
                ..0 => ZE_COMMAND_QUEUE_PRIORITY_PRIORITY_HIGH,
                _ => ZE_COMMAND_QUEUE_PRIORITY_PRIORITY_LOW,
            },
        };
        device.fault.check()?;
        let list = CommandList::immediate(&device.context, &device.ze, options)?;
        let stream = Arc::new_cyclic(|this| Self {
            handle: handle::fresh(),
            device,
            kind,
            priority,
            this: this.clone(),
            list,
            state: Mutex::default(),
            queue: OnceLock::new(),
            awaited_null: AtomicU64::new(0),
            awaited_by_null: AtomicU64::new(0),
        });
        STREAMS.insert(stream.handle, stream.clone());
        Ok(stream)
    }

    pub fn null(device: &'static Device) -> Result<Arc<Self>> {
        let name = match runtime::is_alone() {
            false => format!("the default stream of device {}", device.ordinal),
            true => "the default stream".into(),
        };
        Ok(Self::new(device, Kind::Null, 0)?.named(&name))
    }

    /// Tells tools what to call one that the program did not create.
    pub fn named(self: Arc<Self>, name: &str) -> Arc<Self> {
        if let Some(layer) = tools::layer() {
            layer.name_list(&self.list, name);
        }
        self
    }

    /// Gives its handle to the program, which must destroy it.
    pub fn hand_over(&self) -> Handle {
        static STREAM: Resource = Resource::new("stream");
        STREAM.created(self.handle, Some(&self.list))
    }

    /// Invalidates the handle and returns at once. The work goes on, the device still waits for it,
    /// and its fault still reaches the device.
    pub fn close(&self) -> Result {
        STREAMS.remove(self.handle)?;
        tools::destroyed(self.handle);
        let activity = &self.device.activity;
        if self.queue.get().is_some() {
            // The other runtime's handles become invalid now, so its work must finish first.
            let _ = self.drain();
            activity.remove(self);
        } else if tools::checker().is_some() {
            activity.review(self);
            activity.reap_periodically();
        } else if matches!(self.complete_within(Duration::ZERO), Ok(false)) {
            activity.reap_periodically();
        } else {
            activity.review(self);
        }
        self.device.fault.check()
    }

    /// Appends commands after all that the stream must wait for.
    pub fn append<T>(&self, append: impl FnOnce(&mut Batch) -> Result<T>) -> Result<T> {
        self.device.fault.check()?;
        self.wait_for_queue()?;
        let others = match self.kind {
            Kind::Null => self.device.activity.members(Set::Unawaited),
            Kind::Blocking => Vec::from_iter(self.device.existing_null_stream()),
            Kind::NonBlocking => Vec::new(),
        };
        let mut waits = Vec::new();
        for other in &others {
            let known = self.awaited(other).load(Ordering::Relaxed);
            waits.extend(other.tail_after(known)?.map(|tail| (other, tail)));
        }
        let mut batch = self.new_batch()?;
        for (other, (issued, marker)) in waits {
            batch.wait(marker)?;
            self.awaited(other).fetch_max(issued, Ordering::Relaxed);
        }
        let value = append(&mut batch)?;
        batch.finish()?;
        if self.kind == Kind::Null {
            for other in &others {
                self.device.activity.review(other);
            }
        }
        Ok(value)
    }

    /// Makes its later work wait for all that a new command of `other` would.
    pub fn follow(&self, other: &Self) -> Result {
        let marker = other.append(|batch| batch.mark(false))?;
        self.append(|batch| batch.wait(marker))
    }

    /// Level Zero cannot make a list wait for a queue.
    fn wait_for_queue(&self) -> Result {
        self.queue.get().map_or(Ok(()), |queue| self.device.fault.note(queue.synchronise()))
    }

    /// How many batches of `other` this stream has waited for. One of the two is the null stream.
    fn awaited<'a>(&'a self, other: &'a Self) -> &'a AtomicU64 {
        if self.kind == Kind::Null { &other.awaited_by_null } else { &self.awaited_null }
    }

    /// The number of batches issued, and a marker after them. `None` if all have completed, or if
    /// there are no more than `known`.
    fn tail_after(&self, known: u64) -> Result<Option<(u64, Marker)>> {
        self.wait_for_queue()?;
        let is_shared = self.queue.get().is_some();
        let mut batch = if is_shared { self.new_batch()? } else { self.latest_batch() };
        let issued = batch.state.issued;
        if issued <= known.max(batch.state.completed) {
            return Ok(None);
        }
        Ok(Some((issued, batch.mark(false)?)))
    }

    /// Waits for at most `timeout`, and says whether the stream's own work has completed.
    fn complete_within(&self, timeout: Duration) -> Result<bool> {
        let (issued, completed) = {
            let state = self.state.lock();
            (state.issued, state.completed)
        };
        let wait = || match self.queue.get() {
            Some(queue) => {
                Ok(queue.synchronise_within(timeout)? && self.list.synchronise_within(timeout)?)
            }
            None => Ok(issued == completed || self.list.synchronise_within(timeout)?),
        };
        let done = self.device.fault.note(wait())?;
        if done {
            self.note_completed(issued);
        }
        Ok(done)
    }

    pub fn drain(&self) -> Result {
        self.complete_within(Duration::MAX)?;
        self.device.look_for_fault()
    }

    /// As `complete_within`, but the null stream also waits for the blocking streams.
    pub fn synchronise_within(&self, timeout: Duration) -> Result<bool> {
        let activity = &self.device.activity;
        let others = if self.kind == Kind::Null { activity.members(Set::Blocking) } else { vec![] };
        let mut done = true;
        for other in &others {
            done = done && other.complete_within(timeout)?;
            activity.review(other);
        }
        done = done && self.complete_within(timeout)?;
        self.device.look_for_fault()?;
        if done {
            pool::trim_to_thresholds();
        }
        Ok(done)
    }

    /// The stream's queue and list, for another runtime. The queue is made for the purpose.
    pub fn share(&self, queue: Option<CommandQueue>) -> Result<[usize; 2]> {
        self.drain()?;
        let Device { context, ze, .. } = self.device;
        let queue = match (self.queue.get(), queue) {
            (Some(queue), _) => queue,
            (None, Some(given)) => self.queue.get_or_init(|| given),
            (None, None) => {
                let made = CommandQueue::new(context, ze, QueueOptions::default())?;
                self.queue.get_or_init(|| made)
            }
        };
        // From now on the stream may have work at any time.
        self.new_batch()?.finish()?;
        Ok([queue.raw() as usize, self.list.raw() as usize])
    }
}
