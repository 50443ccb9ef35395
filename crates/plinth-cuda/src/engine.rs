//! Engines as CUDA streams, and markers as CUDA events.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};

use cudarc::driver::sys::CUresult;
use parking_lot::Mutex;
use plinth_compiler::ptx::abi::BarrierWord;
use plinth_core::device::{self, Operation};
use plinth_core::host::{self, Poller};
use plinth_core::{ErrorKind, Result};

use crate::clock::{Clock, Epoch};
use crate::context::{Context, create_stream};
use crate::driver::{Stream, cuda, query};
use crate::event::Event;
use crate::faults::PendingLaunches;
use crate::graph::Graph;
use crate::module::Code;
use crate::{launch, transfer};

pub struct Engine {
    context: &'static Context,
    clock: Arc<Clock>,
    stream: Stream,
    pending: Arc<Mutex<PendingLaunches>>,
    /// Held from a launch that may print until a marker takes it over.
    poller: Option<Poller>,
    /// The counter for grid barriers, allocated by the first launch that needs it.
    barrier: Option<BarrierWord>,
}

impl Engine {
    pub fn new(context: &'static Context, clock: Arc<Clock>) -> Result<Self> {
        let stream = context.run(create_stream)?;
        Ok(Self {
            context,
            clock,
            stream,
            pending: context.faults.track_engine(),
            poller: None,
            barrier: None,
        })
    }

    /// Prepares for what a kernel that is about to start may report.
    fn expect(&mut self, code: &Code) -> Result<()> {
        if code.prints && self.poller.is_none() {
            self.poller = self.context.mailbox.get().map(host::poll).transpose()?;
        }
        self.pending.lock().add(&code.name);
        Ok(())
    }

    /// The word is allocated and freed in the stream's order, since a plain free would wait for
    /// all the GPU's work.
    fn barrier_word(&mut self) -> Result<BarrierWord> {
        if let Some(word) = self.barrier {
            return Ok(word);
        }
        // SAFETY: the stream is alive, and the memory is new.
        let word = self.context.run(|| unsafe {
            let word = query!(cuMemAllocAsync(size_of::<u32>(), self.stream.0))?;
            cuda!(cuMemsetD32Async(word, 0, 1, self.stream.0)).map(|()| word)
        })?;
        Ok(*self.barrier.insert(word))
    }
}

impl device::Engine for Engine {
    unsafe fn start(&mut self, operation: Operation<'_>) -> Result<()> {
        let (context, stream) = (self.context, self.stream);
        // SAFETY: guaranteed by the caller.
        unsafe {
            match operation {
                Operation::Launch(launch) => {
                    let code = Code::of(&launch)?;
                    self.expect(code)?;
                    let is_needed = launch::needs_grid_barrier(code, &launch)?;
                    let barrier = is_needed.then(|| self.barrier_word()).transpose()?;
                    launch::start(code, &launch, barrier, stream)
                }
                Operation::Copy { to, from, size } => {
                    context.run(|| transfer::copy(to, from, size, stream))
                }
                Operation::Fill { to, size, pattern } => {
                    context.run(|| transfer::fill(to, size, pattern, stream))
                }
                Operation::CopyRegion { to, from, extent } => {
                    context.run(|| transfer::copy_between(to, from, extent, stream))
                }
                Operation::Prefetch { address, size } => {
                    context.run(|| transfer::prefetch(address, size, context.device, stream))
                }
            }
        }
    }

    unsafe fn start_graph(&mut self, graph: &dyn device::Graph) -> Result<()> {
        let foreign = || ErrorKind::InvalidArgument.because("the graph is another device's");
        let graph = (graph as &dyn Any).downcast_ref::<Graph>().ok_or_else(foreign)?;
        graph.codes().try_for_each(|code| self.expect(code))?;
        // SAFETY: guaranteed by the caller.
        unsafe { graph.start(self.stream) }
    }

    fn mark(&mut self, timed: bool) -> Result<Option<Arc<dyn device::Marker>>> {
        let epoch = timed.then(|| Epoch::current(self.context, &self.clock)).transpose()?;
        let event = Event::new(self.context, timed)?;
        event.record(self.stream)?;
        let (pending, launches) = (Arc::clone(&self.pending), self.pending.lock().launches());
        let (poller, reached) = (Mutex::new(self.poller.take()), AtomicBool::new(false));
        Ok(Some(Arc::new(Marker { event, epoch, pending, launches, poller, reached })))
    }

    fn follow(&mut self, marker: &dyn device::Marker) -> Result<bool> {
        let Some(Marker { event, .. }) = (marker as &dyn Any).downcast_ref() else {
            return Ok(false);
        };
        // SAFETY: both are alive, and CUDA takes what it needs of the event now.
        self.context.run(|| unsafe { cuda!(cuStreamWaitEvent(self.stream.0, event.raw(), 0)) })?;
        Ok(true)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if let Some(word) = self.barrier {
            // SAFETY: only this stream's work uses the word.
            self.context.release(|| unsafe { cuda!(cuMemFreeAsync(word, self.stream.0)) });
        }
        // SAFETY: the stream is this engine's. CUDA lets its work finish.
        self.context.release(|| unsafe { cuda!(cuStreamDestroy_v2(self.stream.0)) });
    }
}

struct Marker {
    event: Event,
    /// What a timed marker is measured from.
    epoch: Option<Arc<Epoch>>,
    pending: Arc<Mutex<PendingLaunches>>,
    /// How many of the engine's launches come before it.
    launches: u64,
    poller: Mutex<Option<Poller>>,
    /// Stays set, so that a later fault does not undo work that was seen to end.
    reached: AtomicBool,
}

impl device::Marker for Marker {
    fn is_reached(&self) -> Result<bool> {
        if self.reached.load(Acquire) {
            return Ok(true);
        }
        let context = self.event.context;
        // SAFETY: the event is alive.
        let reached = context.run(|| match unsafe { cuda!(cuEventQuery(self.event.raw())) } {
            Err(failure) if failure.code == CUresult::CUDA_ERROR_NOT_READY => Ok(false),
            outcome => outcome.map(|()| true),
        })?;
        if reached {
            // A kernel before an earlier marker may have printed too.
            if let Some(mailbox) = context.mailbox.get() {
                mailbox.print();
            }
            self.poller.lock().take();
            self.pending.lock().clear_up_to(self.launches);
            self.reached.store(true, Release);
        }
        Ok(reached)
    }

    fn time(&self) -> Result<u64> {
        let untimed = || ErrorKind::Internal.because("an untimed marker was asked for its time");
        self.epoch.as_ref().ok_or_else(untimed)?.time_of(&self.event)
    }
}
