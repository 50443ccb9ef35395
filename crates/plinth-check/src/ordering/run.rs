//! One submission of a command, and when it is known to be over.

use std::fmt::{self, Display};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use plinth_core::observer::{self, CallSite};
use plinth_core::{DeviceId, Object};
use plinth_finding::{Finding, Kind, Language};

use super::clock::{Clock, RunNumber, run_number, tick};
use crate::command::Command;
use crate::site::Site;

pub struct Run {
    pub command: Command,
    /// Its queue or immediate list.
    pub queue: Arc<Object>,
    pub device: DeviceId,
    pub number: RunNumber,
    /// On the clock of [`tick`].
    pub submitted: u64,
    /// For each wait, and then for the event that it resets, the run that was to signal it when this
    /// one was submitted. Emptied when it begins, or runs would hold each other in long chains.
    pub(super) signallers: Mutex<Vec<Option<Arc<Run>>>>,
    /// What is over when it begins.
    pub(super) begun: OnceLock<Clock>,
    pub(super) ended: OnceLock<()>,
    /// When the host saw that it was over.
    pub(super) seen: OnceLock<u64>,
}

impl Run {
    pub(super) fn new(run: &observer::Run<'_>, signallers: Vec<Option<Arc<Run>>>) -> Self {
        Self {
            command: Command(run.command.clone()),
            queue: run.queue.clone(),
            device: run.device,
            number: run_number(run.id()),
            submitted: tick(),
            signallers: signallers.into(),
            begun: OnceLock::new(),
            ended: OnceLock::new(),
            seen: OnceLock::new(),
        }
    }

    pub fn is_in_flight(&self) -> bool {
        self.seen.get().is_none()
    }

    pub fn is_running(&self) -> bool {
        self.begun.get().is_some() && self.ended.get().is_none()
    }

    /// What is over when it begins, once it has.
    pub fn start(&self) -> Option<&Clock> {
        self.begun.get()
    }

    /// Whether it is sure to be over at `clock`.
    pub fn precedes(&self, clock: &Clock) -> bool {
        self.seen.get().is_some_and(|&seen| seen <= clock.host) || clock.contains(self.number)
    }

    /// What is over once it is, if it is.
    pub(super) fn outcome(&self) -> Option<Clock> {
        let mut clock = self.ended.get().and(self.begun.get())?.clone();
        clock.insert(self.number);
        Some(clock)
    }

    /// The finding that `site` does something to `subject`, which this run may still use.
    pub fn still_uses(
        &self,
        kind: Kind,
        site: &CallSite,
        verb: &str,
        subject: &dyn Display,
    ) -> Finding {
        let message = format!(
            "{} {verb} {subject}, but nothing has waited for {self}, which uses it",
            site.name()
        );
        site.finding(kind, message).with([self.command.note()])
    }
}

impl Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.command.site.language() {
            // Its runtime spreads a queue over lists that the user has never heard of.
            Language::Sycl => self.command.fmt(f),
            _ => write!(f, "{} on {}", self.command, self.queue),
        }
    }
}

/// The last run on each queue that uses something.
#[derive(Default)]
pub struct Users(Vec<Arc<Run>>);

impl Users {
    pub fn add(&mut self, run: &Arc<Run>) {
        self.0.retain(|user| {
            user.is_in_flight() && (user.queue != run.queue || user.submitted > run.submitted)
        });
        self.0.push(run.clone());
    }

    pub fn running(&self) -> impl Iterator<Item = &Arc<Run>> {
        self.0.iter().filter(|user| user.is_running())
    }

    pub fn in_flight(&self) -> Option<&Arc<Run>> {
        self.0.iter().find(|user| user.is_in_flight())
    }
}
