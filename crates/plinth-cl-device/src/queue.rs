//! A command queue that runs in order, and its events.

use std::any::Any;
use std::ptr::{null, null_mut};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use plinth_abi::cl::*;
use plinth_core::{ErrorKind, Result};
use plinth_os::clock::now;

use crate::api::{Api, Handle, cl, code_name, create};
use crate::context::Unit;

pub struct Queue {
    pub unit: Arc<Unit>,
    raw: Handle<_cl_command_queue>,
    /// Profiling slows every command, so it starts with the first that is timed.
    is_profiled: bool,
    /// The end of the latest command. With it a wait needs no command of its own.
    last: Option<Arc<Event>>,
    is_flushed: bool,
    /// What the commands since the last [`end`](Self::end) need until they are over.
    pub held: Vec<Box<dyn Any + Send + Sync>>,
}

pub struct Event {
    unit: Arc<Unit>,
    raw: Handle<_cl_event>,
}

fn create_queue(unit: &Unit, flags: u64) -> Result<Handle<_cl_command_queue>> {
    let (context, properties) = (unit.platform.context()?, [CL_QUEUE_PROPERTIES.into(), flags, 0]);
    // SAFETY: the context is alive and has the device, and the list ends with 0.
    plinth_os::thread::with_signals_blocked(|| unsafe {
        create!(
            unit.api(),
            clCreateCommandQueueWithProperties(context, unit.raw(), properties.as_ptr())
        )
    })
}

impl Queue {
    pub fn new(unit: &Arc<Unit>) -> Result<Self> {
        let (raw, unit) = (create_queue(unit, 0)?, Arc::clone(unit));
        Ok(Self { unit, raw, is_profiled: false, last: None, is_flushed: true, held: Vec::new() })
    }

    /// Adds the command that `enqueue` makes, given the queue and the place for its event.
    pub fn add(
        &mut self,
        enqueue: impl FnOnce(&Api, cl_command_queue, *mut cl_event) -> Result<()>,
    ) -> Result<()> {
        let mut event = null_mut();
        enqueue(self.unit.api(), self.raw.0, &mut event)?;
        self.last = Some(Arc::new(Event { unit: Arc::clone(&self.unit), raw: Handle(event) }));
        self.is_flushed = false;
        Ok(())
    }

    /// Submits the commands so far, and gives the end of the last if there is any.
    pub fn end(&mut self) -> Result<Option<Arc<Event>>> {
        if !self.is_flushed {
            // SAFETY: the queue is alive.
            unsafe { cl!(self.unit.api(), clFlush(self.raw.0)) }?;
            self.is_flushed = true;
        }
        Ok(self.last.clone())
    }

    pub fn finish(&mut self) -> Result<()> {
        self.end()?.map_or(Ok(()), |event| event.wait())
    }

    /// Adds a command that does nothing, and can be asked for its time. Returns the host's clock
    /// before and after it was enqueued.
    pub fn add_timed_marker(&mut self) -> Result<[u64; 2]> {
        let mut earlier = None;
        if !self.is_profiled {
            let profiled = create_queue(&self.unit, CL_QUEUE_PROFILING_ENABLE)?;
            earlier = self.end()?;
            self.release();
            (self.raw, self.is_profiled) = (profiled, true);
        }
        let (count, list) = earlier.as_ref().map_or((0, null()), |it| (1, &raw const it.raw.0));
        let before = now();
        // SAFETY: the queue and the event are alive.
        self.add(|api, queue, event| unsafe {
            cl!(api, clEnqueueMarkerWithWaitList(queue, count, list, event))
        })?;
        Ok([before, now()])
    }

    fn release(&self) {
        // SAFETY: the queue is this one's own. OpenCL lets its work finish.
        let _ = unsafe { cl!(self.unit.api(), clReleaseCommandQueue(self.raw.0)) };
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        // After a failure, commands that use these may still be running.
        if !self.held.is_empty() {
            let _ = self.finish();
        }
        self.release();
    }
}

impl Event {
    pub fn has_ended(&self) -> Result<bool> {
        let mut status = 0_i32;
        // SAFETY: the event is alive, and the answer has the stated room.
        unsafe {
            let (name, to) = (CL_EVENT_COMMAND_EXECUTION_STATUS, (&raw mut status).cast());
            cl!(self.unit.api(), clGetEventInfo(self.raw.0, name, size_of::<i32>(), to, null_mut()))
        }?;
        match status {
            ..0 => Err(ErrorKind::DeviceLost.because(format_args!(
                "work on the OpenCL device failed with {}",
                code_name(status)
            ))),
            _ => Ok(status == CL_COMPLETE),
        }
    }

    pub fn wait(&self) -> Result<()> {
        // SAFETY: the event is alive.
        unsafe { cl!(self.unit.api(), clWaitForEvents(1, &self.raw.0)) }
    }

    /// When a timed marker ended, on the host's clock. `enqueued` is as [`Queue::add_timed_marker`]
    /// gave it.
    pub fn time(&self, enqueued: [u64; 2]) -> Result<u64> {
        let read = |name| {
            let mut time = 0_i64;
            // SAFETY: the event is alive, and the answer has the stated room.
            unsafe {
                let (room, to) = (size_of::<i64>(), (&raw mut time).cast());
                cl!(
                    self.unit.api(),
                    clGetEventProfilingInfo(self.raw.0, name, room, to, null_mut())
                )
            }
            .map(|()| time)
        };
        let (queued, end) = (read(CL_PROFILING_COMMAND_QUEUED)?, read(CL_PROFILING_COMMAND_END)?);
        // The offset changes only as far as this reading forces it to, so that durations stay exact.
        let [least, most] = enqueued.map(|time| time.cast_signed().wrapping_sub(queued));
        let offset = self.unit.clock_offset.load(Relaxed).max(least).min(most);
        self.unit.clock_offset.store(offset, Relaxed);
        Ok(end.max(queued).wrapping_add(offset).cast_unsigned())
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        // SAFETY: the event is this one's own.
        let _ = unsafe { cl!(self.unit.api(), clReleaseEvent(self.raw.0)) };
    }
}
