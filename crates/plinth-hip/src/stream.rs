//! Streams, and the rule that orders the null stream with the blocking ones.
//!
//! Each stream counts the batches of commands that it has issued and knows how many have completed.
//! So a stream that is idle, or whose work another has waited for already, costs others nothing.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};
use plinth_ze::abi::*;
use plinth_ze::{CommandList, CommandQueue, Order, QueueOptions};

use crate::device::Device;
use crate::error::{Code, Result, error};
use crate::graph::capture;
use crate::handle::{self, Handle, Table};
use crate::host_calls::{self, HostCall};
use crate::marker::Marker;
use crate::memory::pool;
use crate::operation::Operation;
use crate::runtime;

pub static STREAMS: Table<Stream> =
    Table::new("stream", Code::InvalidHandle, Code::ContextIsDestroyed);

pub const NULL: Handle = 0;
pub const LEGACY: Handle = 1;
pub const PER_THREAD: Handle = 2;

/// The least and the greatest priority.
pub const PRIORITIES: [i32; 2] = [1, -1];

/// A stream that holds this many things more than at its last marker sets another, to let go.
const HELD_BETWEEN_MARKERS: usize = 64;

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
    // Dropping the list waits for it, so it comes before what its commands use.
    list: CommandList,
    state: Mutex<State>,
    /// Set once another runtime has the stream's handles, and may add work that is not counted.
    queue: OnceLock<CommandQueue>,
    /// How many batches of the null stream this one has waited for, and the other way round.
    awaited_null: AtomicU64,
    awaited_by_null: AtomicU64,
}

#[derive(Default)]
struct State {
    issued: u64,
    completed: u64,
    /// The markers that the stream will signal, each with the batch that it ends.
    markers: VecDeque<(u64, Marker)>,
    /// What must live until a batch has completed.
    held: VecDeque<(u64, Held)>,
    held_since_marker: usize,
    host_calls: Option<mpsc::Sender<HostCall>>,
}

type Held = Arc<dyn Any + Send + Sync>;

/// The right to append to a stream's list.
pub struct Batch<'a> {
    pub stream: &'a Stream,
    pub list: &'a CommandList,
    state: MutexGuard<'a, State>,
}

/// Destroys a thread's own streams when it ends.
struct ThreadStreams(RefCell<Vec<Arc<Stream>>>);

impl Drop for ThreadStreams {
    fn drop(&mut self) {
        // The main thread's end is the process's, which must not wait for work in flight.
        // SAFETY: neither call has a precondition.
        if unsafe { libc::gettid() != libc::getpid() } {
            self.0.take().iter().for_each(|stream| drop(stream.destroy()));
        }
    }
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
        let stream = Arc::new(Self {
            handle: handle::fresh(),
            device,
            kind,
            priority,
            list: CommandList::immediate(&device.context, &device.ze, options)?,
            state: Mutex::default(),
            queue: OnceLock::new(),
            awaited_null: AtomicU64::new(0),
            awaited_by_null: AtomicU64::new(0),
        });
        STREAMS.insert(stream.handle, stream.clone());
        Ok(stream)
    }

    pub fn null(device: &'static Device) -> Result<Arc<Self>> {
        Self::new(device, Kind::Null, 0)
    }

    pub fn get(handle: Handle) -> Result<Arc<Self>> {
        match handle {
            NULL | LEGACY => runtime::current()?.null_stream(),
            PER_THREAD => Self::of_this_thread(runtime::current()?),
            _ => STREAMS.get(handle),
        }
    }

    fn of_this_thread(device: &'static Device) -> Result<Arc<Self>> {
        thread_local! {
            static OWN: ThreadStreams = const { ThreadStreams(RefCell::new(Vec::new())) };
            static LAST: Cell<Handle> = const { Cell::new(NULL) };
        }
        if let Some(last) = STREAMS.get(LAST.get()).ok().filter(|it| it.device == device) {
            return Ok(last);
        }
        let fits = |it: &&Arc<Self>| it.device == device && STREAMS.get(it.handle).is_ok();
        let stream = match OWN.try_with(|own| own.0.borrow().iter().find(fits).cloned()) {
            Ok(Some(stream)) => stream,
            _ => {
                let stream = Self::new(device, Kind::Blocking, 0)?;
                // A thread that is ending has lost its list, and leaks the stream.
                let _ = OWN.try_with(|own| own.0.borrow_mut().push(stream.clone()));
                stream
            }
        };
        LAST.set(stream.handle);
        Ok(stream)
    }

    /// Waits for the stream's work, whatever becomes of it.
    pub fn destroy(&self) -> Result {
        capture::abandon(self);
        let _ = self.drain();
        STREAMS.remove(self.handle).map(drop)
    }

    /// Adds an operation to the stream, or to the graph that the stream is capturing.
    pub fn submit(&self, operation: Operation) -> Result {
        match capture::offer(self, operation)? {
            Some(operation) => self.issue(|batch| operation.append(batch)),
            None => Ok(()),
        }
    }

    /// Appends commands after all that the stream must wait for.
    pub fn issue<T>(&self, append: impl FnOnce(&mut Batch) -> Result<T>) -> Result<T> {
        // Level Zero cannot make a list wait for a queue.
        self.queue.get().map(CommandQueue::synchronise).transpose()?;
        let mut waits = Vec::new();
        for other in self.implicit_dependencies() {
            let known = self.awaited(&other).load(Ordering::Relaxed);
            waits.extend(other.tail_after(known)?.map(|tail| (other, tail)));
        }
        let mut batch = self.batch();
        for (other, (issued, marker)) in waits {
            batch.wait(marker)?;
            self.awaited(&other).fetch_max(issued, Ordering::Relaxed);
        }
        let value = append(&mut batch)?;
        if batch.state.held_since_marker > HELD_BETWEEN_MARKERS {
            batch.mark(false)?;
        }
        let released = batch.state.release();
        drop(batch);
        drop(released);
        Ok(value)
    }

    /// How many batches of `other` this stream has waited for. One of the two is the null stream.
    fn awaited<'a>(&'a self, other: &'a Self) -> &'a AtomicU64 {
        if self.kind == Kind::Null { &other.awaited_by_null } else { &self.awaited_null }
    }

    fn batch(&self) -> Batch<'_> {
        let mut state = self.state.lock();
        state.issued += 1;
        Batch { stream: self, list: &self.list, state }
    }

    fn implicit_dependencies(&self) -> Vec<Arc<Self>> {
        let wanted = match self.kind {
            Kind::Null => Kind::Blocking,
            Kind::Blocking => Kind::Null,
            Kind::NonBlocking => return Vec::new(),
        };
        STREAMS.select(|other| other.kind == wanted && other.device == self.device)
    }

    /// A marker after all the stream's work, with its count, unless the first `known` batches are
    /// all that there is or everything has completed.
    fn tail_after(&self, known: u64) -> Result<Option<(u64, Marker)>> {
        self.queue.get().map(CommandQueue::synchronise).transpose()?;
        let mut state = self.state.lock();
        state.issued += u64::from(self.queue.get().is_some());
        let issued = state.issued;
        if issued <= known.max(state.completed) {
            return Ok(None);
        }
        Ok(Some((issued, Batch { stream: self, list: &self.list, state }.mark(false)?)))
    }

    /// Waits for at most `timeout`, and says whether the stream's own work has completed.
    fn complete_within(&self, timeout: Duration) -> Result<bool> {
        let (issued, completed) = {
            let state = self.state.lock();
            (state.issued, state.completed)
        };
        let done = match self.queue.get() {
            Some(queue) => {
                queue.synchronise_within(timeout)? && self.list.synchronise_within(timeout)?
            }
            None => issued == completed || self.list.synchronise_within(timeout)?,
        };
        if done {
            let mut state = self.state.lock();
            state.completed = state.completed.max(issued);
            let released = state.release();
            drop(state);
            drop(released);
        }
        Ok(done)
    }

    pub fn drain(&self) -> Result {
        self.complete_within(Duration::MAX).map(drop)
    }

    /// As `complete_within`, but the null stream answers for the blocking streams too.
    pub fn finish_within(&self, timeout: Duration) -> Result<bool> {
        capture::forbid_wait(self)?;
        let others = if self.kind == Kind::Null { self.implicit_dependencies() } else { vec![] };
        for stream in others.iter().map(Arc::as_ref).chain([self]) {
            if !stream.complete_within(timeout)? {
                return Ok(false);
            }
        }
        pool::release_spare();
        Ok(true)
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
        Ok([queue.raw() as usize, self.list.raw() as usize])
    }
}

impl State {
    /// Gives up what completed batches held. The caller drops it outside the lock, since it may
    /// run a program's destructors.
    fn release(&mut self) -> Vec<Held> {
        while let Some((batch, marker)) = self.markers.front() {
            if *batch > self.completed && !marker.is_signalled().unwrap_or(false) {
                break;
            }
            // A marker proves only the batches before its own, which may go on after it.
            self.completed = self.completed.max(batch - 1);
            self.markers.pop_front();
        }
        let count = self.held.partition_point(|(batch, _)| *batch <= self.completed);
        self.held.drain(..count).map(|(_, held)| held).collect()
    }
}

impl Batch<'_> {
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

    /// Runs `function` in its turn, with the outcome of the work before it, on the stream's own
    /// thread. Events do this with any loader; `zeCommandListAppendHostFunction` needs a new one.
    pub fn call(&mut self, function: impl FnOnce(Result) + Send + 'static) -> Result {
        let calls = match self.state.host_calls.take() {
            Some(calls) => calls,
            None => host_calls::serve(self.stream.device)?,
        };
        let calls = self.state.host_calls.insert(calls).clone();
        let (before, after) = (self.mark(false)?, self.stream.device.markers.take(false)?);
        calls
            .send((before, Box::new(function), after.clone()))
            .map_err(|_| error!(Unknown, "the thread that runs host functions has died"))?;
        self.wait(after)
    }
}
