//! Commands as the program appended them, and each time that one runs.

use std::cell::Cell;
use std::collections::VecDeque;
use std::fmt;
use std::mem::ManuallyDrop;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use plinth_core::Timestamps;
use plinth_core::observer::Observer;
use plinth_finding::{Finding, Kind, Note};

use super::clock::{Clock, RunId};
use super::{Handle, Model};
use crate::allocation::Allocation;
use crate::stack::CallSite;

pub struct Command {
    pub site: CallSite,
    pub action: Action,
    /// Its shape or size, for the trace.
    pub detail: String,
    pub waits: Vec<Handle>,
    pub signal: Option<Handle>,
    /// The other objects that it needs.
    pub objects: Vec<Handle>,
    pub memory: Vec<Arc<Allocation>>,
    /// It starts after all that its list had before, which then holds for the later ones too.
    pub is_barrier: bool,
    /// How the core tells of its runs.
    pub tracker: Arc<Tracker>,
}

pub enum Action {
    Launch(Launch),
    /// A copy or a fill, which this names.
    Transfer(&'static str),
    Reset(Handle),
    /// It waits and signals, and nothing more.
    Order,
    Other,
}

/// What a launch's arguments do not say.
pub struct Launch {
    /// Demangled.
    pub kernel: String,
    /// The size of each argument, which counts for those in local memory.
    pub sizes: Vec<usize>,
    /// The `ze_kernel_indirect_access_flags_t`.
    pub indirect: u32,
}

/// One submission of a command.
pub struct Run {
    pub command: Arc<Command>,
    pub stream: Handle,
    pub submitted: u64,
    /// It follows all that its stream had before.
    pub is_ordered: bool,
    /// For each wait, and then for the event that it resets, the run that was to signal it when this
    /// one was submitted. Emptied when it begins, or runs would hold each other in long chains.
    pub signallers: Mutex<Vec<Option<Arc<Run>>>>,
    /// Its id, and what is over when it begins.
    pub begun: OnceLock<(RunId, Clock)>,
    /// What is over once it and all before it in its stream are.
    pub ended: OnceLock<Clock>,
    /// When the host saw that it was over.
    pub seen: OnceLock<u64>,
}

/// The runs of one command that the core has not finished.
#[derive(Default)]
pub struct Tracker {
    pub(super) waiting: Mutex<VecDeque<Arc<Run>>>,
    running: Mutex<VecDeque<Arc<Run>>>,
}

/// The last run on each stream that uses something.
#[derive(Default)]
pub struct Users(Vec<Arc<Run>>);

thread_local! {
    /// Has no destructor, so that it still works in handlers that run at exit.
    static CURRENT: ManuallyDrop<Cell<Option<Arc<Run>>>> = const { ManuallyDrop::new(Cell::new(None)) };
}

impl Command {
    pub fn launch(&self) -> Option<&Launch> {
        match &self.action {
            Action::Launch(launch) => Some(launch),
            _ => None,
        }
    }

    pub fn note(&self) -> Note {
        self.site.note(format_args!("{self} was appended"))
    }

    /// A finding at the call that appended it.
    pub fn finding(&self, kind: Kind, message: String) -> Finding {
        let kernel = self.launch().map(|launch| launch.kernel.clone());
        Finding { kernel, ..Finding::new(kind, message, self.site.stack.frames()) }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.action {
            Action::Launch(launch) => write!(f, "the launch of `{}`", launch.kernel),
            Action::Transfer(noun) => write!(f, "the {noun}"),
            Action::Reset(_) => f.write_str("the reset"),
            Action::Order if self.is_barrier => f.write_str("the barrier or signal"),
            Action::Order => f.write_str("the wait"),
            Action::Other => f.write_str("the command"),
        }
    }
}

impl Run {
    /// The run that this thread is giving to the CPU.
    pub fn current() -> Option<Arc<Self>> {
        CURRENT.with(|current| {
            let run = current.take();
            current.set(run.clone());
            run
        })
    }

    pub fn is_in_flight(&self) -> bool {
        self.seen.get().is_none()
    }

    /// Whether it is sure to be over at `clock`.
    pub(super) fn precedes(&self, clock: &Clock) -> bool {
        self.seen.get().is_some_and(|&seen| seen <= clock.host)
            || self.begun.get().is_some_and(|&(id, _)| clock.contains(id))
    }

    /// What is over once it is, if it is.
    pub(super) fn outcome(&self) -> Option<Clock> {
        let (id, mut clock) = self.ended.get().and(self.begun.get())?.clone();
        clock.insert(id);
        Some(clock)
    }
}

impl Observer for Tracker {
    fn begin(&self) {
        let mut model = Model::lock();
        let mut waiting = self.waiting.lock();
        // A list may be on two queues at once.
        let index = waiting.iter().position(|run| model.is_next(run)).unwrap_or(0);
        let Some(run) = waiting.remove(index) else { return };
        model.begin(&run);
        self.running.lock().push_back(run.clone());
        CURRENT.with(|current| current.set(Some(run)));
    }

    fn end(&self, times: Timestamps) {
        let mut model = Model::lock();
        let (own, mut running) = (CURRENT.with(|current| current.take()), self.running.lock());
        let is_own = |run: &Arc<Run>| own.as_ref().is_some_and(|own| Arc::ptr_eq(own, run));
        let index = running.iter().position(is_own).unwrap_or(0);
        if let Some(run) = running.remove(index) {
            model.end(&run, times);
        }
    }
}

impl Users {
    pub fn add(&mut self, run: &Arc<Run>) {
        self.0.retain(|user| {
            user.is_in_flight() && (user.stream != run.stream || user.submitted > run.submitted)
        });
        self.0.push(run.clone());
    }

    pub fn in_flight(&self) -> Option<&Arc<Run>> {
        self.0.iter().find(|user| user.is_in_flight())
    }
}
