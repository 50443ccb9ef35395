//! Events: those of commands, and those that the program completes.

use std::ffi::c_void;
use std::sync::{Arc, OnceLock};

use plinth_core::{ErrorKind, Status, Timeout};

use crate::boundary::*;
use crate::context::Context;
use crate::queue::{Completion, Queue};

entry_points! {
    clCreateUserEvent => create_user_event,
    clSetUserEventStatus => set_status,
    clRetainEvent => retain::<Event>,
    clReleaseEvent => release::<Event>,
    clWaitForEvents => wait,
    clGetEventInfo => info,
    clGetEventProfilingInfo => profile,
    clSetEventCallback => add_callback,
}

pub struct Event {
    pub context: Ref<Context>,
    pub completion: Arc<Completion>,
    pub origin: Origin,
}

pub enum Origin {
    /// The status, once the program has set it.
    User(OnceLock<i32>),
    Command {
        queue: Ref<Queue>,
        kind: u32,
        /// When it was enqueued, if its queue is profiled.
        queued: u64,
    },
}

impl Object for Event {
    type Opaque = _cl_event;
    const NAME: &'static &'static str = &"an event";
    const INVALID: i32 = CL_INVALID_EVENT;

    fn identity(&self) -> Option<&Arc<plinth_core::Object>> {
        Some(&self.completion.event.object)
    }
}

impl Event {
    /// Commands are submitted at once, and are not known to be running until they are over.
    fn status(&self, call: Call) -> i32 {
        match (self.completion.event.wait(call, Timeout::ZERO), &self.origin) {
            (Ok(Status::Done), _) => CL_COMPLETE,
            (Ok(Status::NotReady), _) => CL_SUBMITTED,
            (Err(_), Origin::User(status)) => status.get().copied().unwrap_or(CL_SUBMITTED),
            (Err(error), _) if error.kind() == ErrorKind::Cancelled => {
                CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
            }
            (Err(_), _) => CL_OUT_OF_RESOURCES,
        }
    }
}

fn create_user_event(call: Call, context: Ref<Context>) -> Result<Ref<Event>> {
    let completion = Arc::new(Completion::by_user(call, &context));
    Ok(Ref::new(Event { context, completion, origin: Origin::User(OnceLock::new()) }))
}

fn set_status(call: Call, event: Ref<Event>, status: i32) -> Result<()> {
    let Origin::User(own) = &event.origin else {
        fail!(CL_INVALID_EVENT, "the event is a command's")
    };
    ensure!(
        status <= CL_COMPLETE,
        CL_INVALID_VALUE,
        "{status} is neither CL_COMPLETE nor an error"
    );
    ensure!(own.set(status).is_ok(), CL_INVALID_OPERATION, "the event's status was set before");
    let event = &event.completion.event;
    match status {
        CL_COMPLETE => event.signal(call)?,
        _ => event.cancel(call, &format!("a user event was given the status {status}"))?,
    }
    Ok(())
}

fn wait(call: Call, events: Vec<Ref<Event>>) -> Result<()> {
    let Some(first) = events.first() else { fail!(CL_INVALID_VALUE, "no event is given") };
    events.iter().try_for_each(|event| first.context.require_same(&event.context, "an event"))?;
    let outcomes = events.iter().map(|event| event.completion.event.wait(call, Timeout::Never));
    // Every event is waited for, even after one has failed.
    let outcome = Vec::from_iter(outcomes).into_iter().try_for_each(|it| it.map(|_: Status| ()));
    outcome.map_err(Error::recode(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST))
}

fn info(call: Call, event: Ref<Event>, name: u32, out: Info) -> Result<()> {
    let (queue, kind) = match &event.origin {
        Origin::User(_) => (std::ptr::null_mut(), CL_COMMAND_USER),
        Origin::Command { queue, kind, .. } => (queue.raw(), *kind),
    };
    match name {
        CL_EVENT_COMMAND_QUEUE => out.pointer(queue),
        CL_EVENT_CONTEXT => out.pointer(event.context.raw()),
        CL_EVENT_COMMAND_TYPE => out.u32(kind),
        CL_EVENT_COMMAND_EXECUTION_STATUS => out.i32(event.status(call)),
        CL_EVENT_REFERENCE_COUNT => out.u32(event.count()),
        _ => out.unknown(name),
    }
}

fn profile(call: Call, event: Ref<Event>, name: u32, out: Info) -> Result<()> {
    let queued = match &event.origin {
        Origin::Command { queue, queued, .. } if queue.is_profiled() => *queued,
        _ => fail!(CL_PROFILING_INFO_NOT_AVAILABLE, "the event is not of a queue with profiling"),
    };
    let Ok(Some(times)) = event.completion.event.timestamps(call) else {
        fail!(CL_PROFILING_INFO_NOT_AVAILABLE, "the command is not complete")
    };
    // A card's clock is matched with the host's only to within microseconds.
    let start = times.start.max(queued);
    match name {
        CL_PROFILING_COMMAND_QUEUED | CL_PROFILING_COMMAND_SUBMIT => out.u64(queued),
        CL_PROFILING_COMMAND_START => out.u64(start),
        CL_PROFILING_COMMAND_END | CL_PROFILING_COMMAND_COMPLETE => {
            out.u64(start + times.end.saturating_sub(times.start))
        }
        _ => out.unknown(name),
    }
}

fn add_callback(
    call: Call,
    event: Ref<Event>,
    awaited: i32,
    callback: Callback<unsafe extern "C" fn(cl_event, i32, *mut c_void)>,
) -> Result<()> {
    let is_known = [CL_SUBMITTED, CL_RUNNING, CL_COMPLETE].contains(&awaited);
    ensure!(is_known, CL_INVALID_VALUE, "no callback can wait for the status {awaited}");
    let deliver = move |event: &Ref<Event>, status: i32| {
        let status = if status < 0 { status } else { awaited };
        // SAFETY: the program gave this function to be called like this, on any thread.
        unsafe { (callback.function)(event.raw(), status, callback.data()) };
    };
    match event.status(call) {
        status if status <= awaited => deliver(&event, status),
        _ => event.completion.event.clone().when_signalled(move || {
            let status = implicit_call::<OpenCl, _>(function::clSetEventCallback.name, |call| {
                event.status(call)
            });
            deliver(&event, status);
        }),
    }
    Ok(())
}
