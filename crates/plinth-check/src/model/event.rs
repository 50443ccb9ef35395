//! Events: their state in the order of submission, which the checks use, and in the order of
//! running, which carries clocks from one stream to another.

use std::sync::Arc;

use plinth_finding::{Finding, Kind};

use super::clock::Clock;
use super::{Handle, Model, Run, State, tick};
use crate::journal::report;
use crate::stack::CallSite;

#[derive(Clone, Default)]
pub struct Event {
    pub is_counter_based: bool,
    /// Other processes signal and reset it too.
    pub is_shared: bool,
    /// The call that has signalled it, or will have once what is submitted has run.
    signalled: Option<CallSite>,
    /// The run that does so.
    pub signaller: Option<Arc<Run>>,
    /// The signal before that one, if no reset came between.
    stale: Option<CallSite>,
    /// Whether it is signalled now.
    pub is_set: bool,
    /// What was over when it was last signalled.
    pub(super) clock: Clock,
}

impl Event {
    pub fn new(is_counter_based: bool, is_shared: bool) -> Self {
        Self { is_counter_based, is_shared, ..Self::default() }
    }

    /// Whether a wait for it would end at once, before the signal that it is meant for.
    pub fn is_stale(&self) -> bool {
        self.stale.is_some()
    }

    fn needs_resets(&self) -> bool {
        !self.is_counter_based && !self.is_shared
    }

    pub(super) fn unsignal(&mut self) {
        (self.signalled, self.signaller, self.stale) = (None, None, None);
    }
}

impl Model {
    pub fn event(&self, handle: Handle) -> Option<&Event> {
        match &self.objects.get(&handle)?.state {
            State::Event(event) => Some(event),
            _ => None,
        }
    }

    pub(super) fn event_mut(&mut self, handle: Handle) -> Option<&mut Event> {
        match self.state(handle)? {
            State::Event(event) => Some(event),
            _ => None,
        }
    }

    /// Checks a wait that `site` makes or appends, and gives the run that is meant to end it.
    pub fn wait_for(&self, handle: Handle, site: &CallSite) -> Option<Arc<Run>> {
        let event = self.event(handle)?;
        if let (Some(earlier), Some(meant)) = (&event.stale, &event.signalled) {
            report(Kind::StaleWait, site, |kind| {
                let (function, name) = (site.function, self.name(handle));
                let message = format!(
                    "the wait of {function} for {name} orders nothing: the event is still \
                     signalled from before"
                );
                let notes = [
                    earlier.note("it was signalled, and not reset since,"),
                    meant.note(
                        "the wait is meant for the signal submitted later, which was appended",
                    ),
                ];
                Finding::new(kind, message, site.stack.frames())
                    .with(notes)
                    .with(self.notes(handle))
            });
        }
        event.signaller.clone()
    }

    fn report_reuse(&self, handle: Handle, site: &CallSite, verb: &str, run: &Run) {
        report(Kind::EventInFlight, site, |kind| {
            self.in_flight(kind, site, verb, &self.name(handle), run).with(self.notes(handle))
        });
    }

    /// Notes that `site` signals an event: by submitting `run`, or else at once.
    pub fn signal(&mut self, handle: Handle, site: &CallSite, run: Option<&Arc<Run>>) {
        let Some(event) = self.event(handle) else { return };
        if let Some(earlier) =
            event.signaller.as_ref().filter(|it| event.needs_resets() && it.is_in_flight())
        {
            self.report_reuse(handle, site, "signals", earlier);
        }
        let Some(event) = self.event_mut(handle) else { return };
        let earlier = event.signalled.replace(site.clone());
        event.stale = earlier.filter(|_| event.needs_resets() && run.is_some());
        event.signaller = run.cloned();
        if run.is_none() {
            (event.is_set, event.clock) = (true, Clock::at(tick()));
        }
    }

    pub fn reset_on_host(&mut self, handle: Handle, site: &CallSite) {
        let Some(event) = self.event(handle).filter(|event| !event.is_counter_based) else {
            return;
        };
        // Those that wait for an event that nothing has signalled lose nothing by a reset.
        let user = event.signalled.as_ref().and(self.objects[&handle].users.in_flight());
        if let Some(run) = user {
            self.report_reuse(handle, site, "resets", run);
        }
        if let Some(event) = self.event_mut(handle) {
            event.unsignal();
            event.is_set = false;
        }
    }

    /// Checks a reset that a list makes at `clock`, against the run that was to signal before it.
    pub(super) fn check_reset(&self, handle: Handle, reset: &Run, clock: &Clock, signaller: &Run) {
        if !signaller.precedes(clock) {
            self.report_reuse(handle, &reset.command.site, "resets", signaller);
        }
    }

    /// What is over when a wait for an event ends, which [`Self::wait_for`] said `signaller` would do.
    pub(super) fn clock_of(&self, handle: Handle, signaller: Option<&Run>) -> Clock {
        let mut clock = signaller.and_then(Run::outcome).unwrap_or_default();
        if let Some(event) = self.event(handle).filter(|event| !event.is_counter_based) {
            clock.join(&event.clock);
        }
        clock
    }

    pub fn see_event(&mut self, handle: Handle, signaller: Option<&Run>) {
        self.see(&self.clock_of(handle, signaller));
    }
}
