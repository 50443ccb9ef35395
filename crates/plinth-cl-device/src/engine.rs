//! Engines as command queues, and markers as events.
//!
//! A driver knows nothing of a kernel's failure, which is only a record in the engine's mailbox. So a
//! marker looks there as it is reached.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};

use parking_lot::Mutex;
use plinth_core::device::{self, Health, Launch, Memory, MemoryKind, Operation};
use plinth_core::host::{self, Mailbox, Poller};
use plinth_core::{ErrorKind, Result};
use plinth_mailbox::layout;
use plinth_spirv::vendor::{Argument, GRID_BARRIER_BYTES, Values};

use crate::context::Unit;
use crate::memory::{self, Allocation};
use crate::module::Code;
use crate::queue::{Event, Queue};

pub struct Engine {
    queue: Queue,
    /// These two are made by the first launch that needs them.
    mailbox: Option<Arc<Mailbox>>,
    grid_barrier: Option<Allocation>,
    /// Held from a launch that may print until a marker takes it over.
    poller: Option<Poller>,
    health: Option<Arc<Health>>,
}

impl Engine {
    pub fn new(unit: &Arc<Unit>) -> Result<Self> {
        let queue = Queue::new(unit)?;
        Ok(Self { queue, mailbox: None, grid_barrier: None, poller: None, health: None })
    }

    fn allocate(&self, kind: MemoryKind, size: usize) -> Result<Allocation> {
        memory::allocate(&self.queue.unit, kind, size, 1)
    }

    fn mailbox(&mut self) -> Result<&Arc<Mailbox>> {
        if let Some(mailbox) = self.mailbox.take() {
            return Ok(self.mailbox.insert(mailbox));
        }
        let shared = self.allocate(MemoryKind::Host, size_of::<layout::Mailbox>())?;
        let claims = self.allocate(MemoryKind::Device, size_of::<layout::Claims>())?;
        // SAFETY: both were just allocated with these sizes, and the mailbox keeps them.
        let mailbox = unsafe {
            self.queue.fill(claims.address(), claims.size(), &[0])?;
            Mailbox::new(shared.address(), claims.address(), (shared, claims))
        };
        Ok(self.mailbox.insert(mailbox))
    }

    /// Clears the barrier's words for the next launch.
    fn fresh_grid_barrier(&mut self) -> Result<usize> {
        let words = match self.grid_barrier.take() {
            Some(words) => words,
            None => self.allocate(MemoryKind::Device, GRID_BARRIER_BYTES)?,
        };
        let address = self.grid_barrier.insert(words).address();
        // SAFETY: the engine keeps them.
        unsafe { self.queue.fill(address, GRID_BARRIER_BYTES, &[0]) }.map(|()| address)
    }

    /// # Safety
    /// As for [`device::Engine::start`].
    unsafe fn launch(&mut self, launch: Launch) -> Result<()> {
        let code = (&**launch.code as &dyn Any).downcast_ref::<Code>();
        let code = code
            .ok_or_else(|| ErrorKind::InvalidArgument.because("the kernel is another device's"))?;
        let mut values = Values {
            block: launch.arguments,
            variables: &code.variables,
            offset: launch.shape.global_offset,
            mailbox: 0,
            claims: 0,
            grid_barrier: 0,
            local_bytes: launch.local_bytes,
        };
        if code.rewritten.takes(Argument::Mailbox) {
            let mailbox = Arc::clone(self.mailbox()?);
            (values.mailbox, values.claims) = (mailbox.address(), mailbox.claims());
            if code.rewritten.is_polled && self.poller.is_none() {
                self.poller = Some(host::poll(&mailbox)?);
            }
        }
        let groups = launch.shape.group_count.into_iter().fold(1, u32::saturating_mul);
        if groups <= self.queue.unit.resident_groups()
            && code.rewritten.takes(Argument::GridBarrier)
        {
            values.grid_barrier = self.fresh_grid_barrier()?;
        }
        // SAFETY: guaranteed by the caller.
        unsafe { code.enqueue(&mut self.queue, launch.shape, &values) }
    }
}

impl device::Engine for Engine {
    unsafe fn start(&mut self, operation: Operation<'_>) -> Result<()> {
        // SAFETY: guaranteed by the caller.
        unsafe {
            match operation {
                Operation::Launch(launch) => self.launch(launch),
                Operation::Copy { to, from, size } => self.queue.copy(to, from, size),
                Operation::Fill { to, size, pattern } => self.queue.fill(to, size, pattern),
                Operation::CopyRegion { to, from, extent } => {
                    self.queue.copy_region(to.locate(), from.locate(), extent)
                }
                // It is a hint, and a driver moves shared memory as a kernel starts.
                Operation::Prefetch { .. } => Ok(()),
            }
        }
    }

    fn watch(&mut self, health: Health) {
        self.health = Some(Arc::new(health));
    }

    fn mark(&mut self, timed: bool) -> Result<Option<Arc<dyn device::Marker>>> {
        let enqueued = timed.then(|| self.queue.add_timed_marker()).transpose()?;
        let Some(event) = self.queue.end()? else { return Ok(None) };
        let mut held = std::mem::take(&mut self.queue.held);
        held.extend(self.poller.take().map(|it| Box::new(it) as _));
        Ok(Some(Arc::new(Marker {
            event,
            enqueued,
            mailbox: self.mailbox.clone(),
            health: self.mailbox.as_ref().and(self.health.clone()),
            held: Mutex::new(held),
            reached: AtomicBool::new(false),
        })))
    }
}

struct Marker {
    event: Arc<Event>,
    /// When it was enqueued, if it is timed.
    enqueued: Option<[u64; 2]>,
    mailbox: Option<Arc<Mailbox>>,
    health: Option<Arc<Health>>,
    held: Mutex<Vec<Box<dyn Any + Send + Sync>>>,
    /// Stays set, so that a later failure does not undo work that was seen to end.
    reached: AtomicBool,
}

impl device::Marker for Marker {
    fn is_reached(&self) -> Result<bool> {
        if self.reached.load(Acquire) {
            return Ok(true);
        }
        let has_ended = self.event.has_ended()?;
        if let Some(mailbox) = &self.mailbox {
            if !has_ended {
                // A kernel may be waiting for one that has failed, in this queue or another.
                if self.health.as_ref().is_some_and(|health| health().is_err()) {
                    mailbox.cancel();
                }
                return Ok(false);
            }
            mailbox.print();
            if let Some(failure) = mailbox.failure() {
                return Err(ErrorKind::DeviceLost.because(failure));
            }
        }
        if has_ended {
            self.held.lock().clear();
            self.reached.store(true, Release);
        }
        Ok(has_ended)
    }

    /// Intel's runtime for processors leaves a core idle for the thread that waits in it.
    fn wait(&self) {
        // The next poll tells of a failure.
        let _ = self.event.wait();
    }

    fn time(&self) -> Result<u64> {
        let untimed = || ErrorKind::Internal.because("an untimed marker was asked for its time");
        self.event.time(self.enqueued.ok_or_else(untimed)?)
    }
}
