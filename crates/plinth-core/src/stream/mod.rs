//! Every queue and immediate list is a stream of commands, which run in order.
//!
//! A stream has no thread. At most one thread *drives* it at a time, taking commands from the
//! backlog and giving them to the engine: a worker, or a host thread that would otherwise wait for
//! those very commands, or, where the engine only enqueues, the submitter. A command whose events
//! are not ready *parks* the stream, which then holds no thread until a signal resumes it.
//!
//! The first failure sticks. Later commands are skipped, but their events are signalled, with the
//! failure, so that no wait hangs and every wait reports it. A cancellation does not stick: it
//! passes only from an event to the commands that wait for it.

mod execute;
mod flight;
mod holds;
#[cfg(test)]
mod model;
mod position;
mod registry;
mod relay;

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::{Arc, OnceLock, Weak};

use smallvec::SmallVec;

pub(crate) use self::execute::start_on;
use self::flight::Flight;
pub(crate) use self::holds::Freed;
use self::holds::{Holds, Reach};
pub(crate) use self::position::Position;
pub(crate) use self::registry::Registry;
use self::relay::Relay;
use crate::action::{Action, HostAction};
use crate::command::{Command, Observed};
use crate::device::{DeviceId, Engine};
use crate::host::workers::Task;
use crate::object::{self, Id, Object};
use crate::observer::{self, Activity, Call, Observer, Run};
use crate::signal::{Phase, Signal};
use crate::sync::{self, AtomicBool, AtomicU64, Mutex, MutexGuard};
use crate::time::{Status, Timeout, Timestamps};
use crate::wait::EventCount;
use crate::{Error, ErrorKind, Result};

/// A command on its way into a stream.
pub(crate) struct Submission<'a> {
    pub command: Arc<Command>,
    /// The list that recorded it.
    pub list: Option<&'a Arc<Object>>,
}

/// A queue or an immediate list that is stopped until an event is signalled.
pub struct Blocked {
    pub queue: Arc<Object>,
    /// The ticket of the command that waits.
    pub ticket: u64,
    pub event: Arc<Object>,
}

pub(crate) struct Stream {
    /// Its queue or immediate list.
    pub object: Arc<Object>,
    pub device: DeviceId,
    pub context: Id,
    this: Weak<Stream>,
    registry: Arc<Registry>,
    /// The registry has it among the busy streams.
    listed: AtomicBool,
    /// The engine only enqueues, and must be asked how far it has got.
    polled: bool,
    engine: Mutex<Box<dyn Engine>>,
    flight: Mutex<Flight>,
    backlog: Mutex<Backlog>,
    /// Mirrors `State::Ready`, so that spinning waiters leave the backlog's lock alone.
    ready: AtomicBool,
    /// The ticket of the last command submitted. Tickets count from 1.
    submitted: AtomicU64,
    /// The ticket of the last command whose waits were met.
    begun: AtomicU64,
    /// The ticket of the last command that is over.
    retired: AtomicU64,
    /// Notified when a command retires and when the stream parks.
    waiters: EventCount,
    holds: Holds,
    relay: Relay,
    failure: OnceLock<Error>,
    /// Its queue or list is gone.
    orphaned: AtomicBool,
}

#[derive(Default)]
struct Backlog {
    work: VecDeque<Work>,
    state: State,
    reach: Reach,
}

impl Backlog {
    /// The work at which it is parked, unless its signal has come and will resume it.
    fn blocked(&self) -> Option<&Work> {
        let work = self.work.front().filter(|_| self.state == State::Parked)?;
        let (signal, phase) = work.waits.last()?;
        (!signal.was_set((*phase)?)).then_some(work)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Empty,
    /// A worker has been called, but whoever comes first drives.
    Ready,
    Driven,
    Parked,
}

/// One run of a command, with its events resolved to signals.
struct Work {
    ticket: u64,
    command: Arc<Command>,
    /// Those still to come, each with its phase when the stream first looked at it.
    waits: SmallVec<[(Arc<Signal>, Option<Phase>); 2]>,
    signal: Option<Arc<Signal>>,
    /// One of its waits was cancelled, so it is too.
    cancelled: Option<Error>,
}

impl Work {
    fn is_hosts(&self) -> bool {
        match &self.command.action {
            Action::Host(HostAction::ResetEdges(events)) => {
                events.iter().any(|event| !event.current().is_unclaimed())
            }
            action => matches!(action, Action::Host(_)),
        }
    }

    fn is_timed(&self) -> bool {
        self.command.observed.is_some() || self.signal.as_ref().is_some_and(|signal| signal.timed)
    }
}

/// Who drives a stream.
#[derive(Clone, Copy)]
enum Driver<'a> {
    Worker,
    /// Runs nothing past the ticket that it waits for, nor once its wait is over for another
    /// reason: what comes next may be waiting for this very thread.
    Waiter(u64, &'a dyn Fn() -> bool),
    /// Must not block.
    Submitter,
}

impl Driver<'_> {
    fn leaves_to_a_worker(self, work: &Work) -> bool {
        match self {
            Self::Worker => false,
            Self::Waiter(ticket, is_over) => work.ticket > ticket || is_over(),
            Self::Submitter => work.is_hosts(),
        }
    }
}

impl Stream {
    pub fn new(
        registry: &Arc<Registry>,
        object: Arc<Object>,
        device: DeviceId,
        mut engine: Box<dyn Engine>,
        polled: bool,
    ) -> Arc<Self> {
        let (context, streams) = (object.context().id, registry.clone());
        engine.watch(Box::new(move || {
            let is_beside = |it: &&Arc<Self>| (it.context, it.device) == (context, device);
            streams.failed().iter().find(is_beside).map_or(Ok(()), |it| it.outcome())
        }));
        let engine = Mutex::new(engine);
        Arc::new_cyclic(|this| Self {
            object,
            device,
            context,
            this: this.clone(),
            registry: registry.clone(),
            listed: AtomicBool::new(false),
            polled,
            engine,
            flight: Mutex::default(),
            backlog: Mutex::default(),
            ready: AtomicBool::new(false),
            submitted: AtomicU64::new(0),
            begun: AtomicU64::new(0),
            retired: AtomicU64::new(0),
            waiters: EventCount::default(),
            holds: Holds::default(),
            relay: Relay::default(),
            failure: OnceLock::new(),
            orphaned: AtomicBool::new(false),
        })
    }

    pub fn is_polled(&self) -> bool {
        self.polled
    }

    pub fn is_busy(&self) -> bool {
        self.retired.load(SeqCst) < self.submitted.load(SeqCst)
    }

    pub fn outcome(&self) -> Result<()> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    /// Notes that nothing more will be submitted. What is there still runs.
    pub fn orphan(&self) {
        self.orphaned.store(true, Relaxed);
    }

    pub fn is_orphaned(&self) -> bool {
        self.orphaned.load(Relaxed)
    }

    /// What it waits for, if it can do nothing until that is signalled.
    pub fn blocked(&self) -> Option<Blocked> {
        let backlog = self.backlog.lock();
        let work = backlog.blocked().filter(|it| it.ticket == self.retired.load(SeqCst) + 1)?;
        let event = work.command.dependencies.waits[work.waits.len() - 1].object.clone();
        Some(Blocked { queue: self.object.clone(), ticket: work.ticket, event })
    }

    /// The point after everything submitted so far.
    pub fn end(self: &Arc<Self>) -> Position {
        Position { stream: self.clone(), ticket: self.submitted.load(SeqCst) }
    }

    /// Adds commands, with nothing from other threads among them.
    pub fn submit<'a>(
        self: &Arc<Self>,
        call: Call,
        commands: impl IntoIterator<Item = Submission<'a>>,
    ) {
        let (backlog, _) = self.add(call, commands);
        let is_burst = self.polled && self.relay.note(backlog.work.back());
        match backlog.state {
            State::Empty if is_burst => {
                self.relay.start();
                self.call_worker(backlog);
            }
            State::Empty if self.polled => self.drive(backlog, Driver::Submitter),
            State::Empty => self.call_worker(backlog),
            _ => self.pace(backlog),
        }
    }

    fn pace<'a>(&'a self, mut backlog: MutexGuard<'a, Backlog>) {
        while self.relay.is_on() && backlog.work.len() > relay::MAX_LEAD {
            drop(backlog);
            sync::thread::sleep(relay::PAUSE);
            backlog = self.backlog.lock();
        }
    }

    /// Submits commands and waits for them.
    pub fn complete<'a>(
        self: &Arc<Self>,
        call: Call,
        commands: impl IntoIterator<Item = Submission<'a>>,
    ) -> Result<Status> {
        let (backlog, ticket) = self.add(call, commands);
        match backlog.state {
            State::Empty => self.drive(backlog, Driver::Waiter(ticket, &|| false)),
            _ => drop(backlog),
        }
        Position { stream: self.clone(), ticket }.wait(Timeout::Never)
    }

    fn add<'a>(
        self: &Arc<Self>,
        call: Call,
        commands: impl IntoIterator<Item = Submission<'a>>,
    ) -> (MutexGuard<'_, Backlog>, u64) {
        let mut backlog = self.backlog.lock();
        let mut ticket = self.submitted.load(Relaxed);
        for Submission { command, list } in commands {
            ticket += 1;
            if let Some(observed) = &command.observed {
                call.tell(Activity::Submitted { run: self.run_of(observed, ticket), list });
            }
            let events = &command.dependencies;
            let waits = events.waits.iter().map(|event| (event.current(), None)).collect();
            let signal = events.signal.as_ref().map(|event| event.claim(self, ticket));
            let work = Work { ticket, command, waits, signal, cancelled: None };
            backlog.reach.note(&work, object::last_id());
            backlog.work.push_back(work);
        }
        self.submitted.store(ticket, SeqCst);
        self.registry.note_busy(self);
        (backlog, ticket)
    }

    /// Lets a parked stream look at its events again.
    pub fn resume(self: &Arc<Self>) {
        let backlog = self.backlog.lock();
        if backlog.state == State::Parked {
            self.call_worker(backlog);
        }
    }

    fn call_worker(self: &Arc<Self>, mut backlog: MutexGuard<'_, Backlog>) {
        backlog.state = State::Ready;
        self.ready.store(true, Relaxed);
        drop(backlog);
        sync::spawn(self.clone());
    }

    fn drive_if_ready(self: &Arc<Self>, driver: Driver) {
        if self.ready.load(Relaxed) {
            let backlog = self.backlog.lock();
            if backlog.state == State::Ready {
                self.ready.store(false, Relaxed);
                self.drive(backlog, driver);
            }
        }
    }

    fn drive<'a>(self: &'a Arc<Self>, mut backlog: MutexGuard<'a, Backlog>, driver: Driver) {
        backlog.state = State::Driven;
        while let Some(mut work) = backlog.work.pop_front() {
            drop(backlog);
            if driver.leaves_to_a_worker(&work) {
                backlog = self.backlog.lock();
                backlog.work.push_front(work);
                return self.call_worker(backlog);
            }
            let obstacle = self.clear_waits(&mut work);
            if self.relay.is_on() && (obstacle.is_some() || work.is_hosts()) {
                self.relay.stop();
            }
            let Some((signal, phase, saw_marker)) = obstacle else {
                self.issue(work);
                backlog = self.backlog.lock();
                continue;
            };
            backlog = self.backlog.lock();
            backlog.work.push_front(work);
            if signal.park(self, phase, saw_marker) {
                backlog.state = State::Parked;
                drop(backlog);
                return self.waiters.notify();
            }
        }
        self.relay.stop();
        backlog.state = State::Empty;
    }

    /// Drops the waits that are met or that the device can do, up to the first that is neither.
    fn clear_waits(&self, work: &mut Work) -> Option<(Arc<Signal>, Phase, bool)> {
        for (signal, phase) in &mut work.waits {
            phase.get_or_insert_with(|| signal.phase());
        }
        while let (Some((signal, Some(phase))), None) = (work.waits.last(), self.failure.get()) {
            if signal.was_set(*phase) {
                match signal.outcome() {
                    Err(error) if error.kind() == ErrorKind::Cancelled => {
                        work.cancelled = Some(error)
                    }
                    outcome => _ = self.attempt(|| outcome),
                }
            } else {
                let marker = signal.marker();
                let follow = |marker| self.attempt(|| self.engine.lock().follow(marker));
                // A wait on the device would not hold back what the host does.
                if work.is_hosts()
                    || marker.as_deref().is_none_or(|marker| follow(marker) == Some(false))
                {
                    return Some((signal.clone(), *phase, marker.is_some()));
                }
            }
            work.waits.pop();
        }
        None
    }

    /// Runs `step` unless the stream has failed, and makes its error or panic the stream's failure.
    fn attempt<T>(&self, step: impl FnOnce() -> Result<T>) -> Option<T> {
        if self.failure.get().is_some() {
            return None;
        }
        let result = panic::catch_unwind(AssertUnwindSafe(step));
        let result = result.unwrap_or_else(|payload| Err(Error::from_panic(&*payload)));
        result.map_err(|error| self.fail(error)).ok()
    }

    fn fail(&self, error: Error) {
        tracing::error!("{error}");
        if self.failure.set(error).is_ok() {
            self.registry.note_failed(self);
        }
    }

    fn run_of<'a>(&'a self, observed: &'a Observed, ticket: u64) -> Run<'a> {
        Run { queue: &self.object, device: self.device, ticket, command: &observed.declaration }
    }

    /// Tells a command's observers of it, if it has any.
    #[inline]
    fn tell(&self, work: &Work, tell: impl Fn(&dyn Observer, &Run)) {
        if let Some(observed) = &work.command.observed {
            let run = self.run_of(observed, work.ticket);
            observer::notify(observed.observers, |observer| tell(observer, &run));
        }
    }

    /// Announces that a command is over.
    fn retire(&self, work: &Work, times: Timestamps) {
        self.tell(work, |observer, run| observer.on_end(run, times));
        // A wait for the stream and a wait for the signal must not disagree, whichever ends first.
        // So the ticket moves while the signal is locked, between its set and anyone's seeing it.
        let advance = || self.retired.store(work.ticket, SeqCst);
        match &work.signal {
            Some(signal) => {
                signal.set_and(times, self.failure.get().or(work.cancelled.as_ref()), advance)
            }
            None => advance(),
        }
        self.waiters.notify();
    }
}

impl Task for Stream {
    fn is_wanted(&self) -> bool {
        self.ready.load(Relaxed)
    }

    fn run(self: Arc<Self>) {
        self.drive_if_ready(Driver::Worker);
    }
}
