//! Events and fences: their state in the order of submission, which the checks use, and in the order
//! of running, which carries clocks from one queue to another.

use std::sync::Arc;

use plinth_core::observer::{self, CallSite, Purpose};
use plinth_core::{Id, Object};
use plinth_finding::Kind;
use rustc_hash::FxHashMap;

use super::clock::{Clock, tick};
use super::run::Run;
use crate::journal::report;
use crate::site::{Site, history_of};

#[derive(Default)]
pub struct Events(FxHashMap<Id, Event>);

#[derive(Default)]
struct Event {
    is_counter_based: bool,
    /// Other processes signal and reset it too.
    is_shared: bool,
    /// The call that has signalled it, or will have once what is submitted has run.
    signalled: Option<CallSite>,
    /// The run that does so.
    signaller: Option<Arc<Run>>,
    /// The signal before that one, if no reset came between.
    stale: Option<CallSite>,
    /// What was over when it was last signalled.
    clock: Clock,
}

impl Event {
    fn needs_resets(&self) -> bool {
        !self.is_counter_based && !self.is_shared
    }

    /// Resets it, and gives the run that was to signal it.
    fn reset(&mut self) -> Option<Arc<Run>> {
        (self.signalled, self.stale) = (None, None);
        self.signaller.take()
    }
}

fn report_reuse(event: &Object, site: &CallSite, verb: &str, run: &Run) {
    report(Kind::EventInFlight, site, |kind| {
        run.still_uses(kind, site, verb, event).with(history_of(event))
    });
}

impl Events {
    pub fn create(&mut self, event: &Object, is_counter_based: bool, is_shared: bool) {
        self.0.insert(event.id, Event { is_counter_based, is_shared, ..Event::default() });
    }

    pub fn remove(&mut self, event: &Object) {
        self.0.remove(&event.id);
    }

    pub fn is_shared(&self, event: &Object) -> bool {
        self.0.get(&event.id).is_some_and(|event| event.is_shared)
    }

    pub fn is_counter_based(&self, event: &Object) -> bool {
        self.0.get(&event.id).is_some_and(|event| event.is_counter_based)
    }

    /// The latest submitted run that signals an event.
    pub fn signaller(&self, event: &Object) -> Option<Arc<Run>> {
        self.0.get(&event.id)?.signaller.clone()
    }

    /// Checks that a wait would not end at once, before the signal that it is meant for.
    pub fn check_wait<'a>(&self, event: &Object, site: impl FnOnce() -> &'a CallSite) {
        let Some(Event { stale: Some(earlier), signalled: Some(meant), .. }) =
            self.0.get(&event.id)
        else {
            return;
        };
        let site = site();
        report(Kind::StaleWait, site, |kind| {
            let message = format!(
                "the wait of {} for {event} orders nothing: the event is still signalled from before",
                site.name()
            );
            let notes = [
                earlier.note("it was signalled, and not reset since,"),
                meant.note("the wait is meant for the signal submitted later, which was appended"),
            ];
            site.finding(kind, message).with(notes).with(history_of(event))
        });
    }

    /// Checks and notes what a submission does with events, and gives its run.
    pub fn submit(&mut self, submission: &observer::Run<'_>) -> Arc<Run> {
        let (command, mut signallers) = (submission.command, Vec::new());
        for event in &command.waits {
            self.check_wait(event, || &command.site);
            signallers.push(self.signaller(event));
        }
        if let Purpose::Reset(event) = &command.purpose {
            signallers.push(self.0.get_mut(&event.id).and_then(Event::reset));
        }
        let run = Arc::new(Run::new(submission, signallers));
        if let Some(event) = &command.signal {
            self.signal(event, &command.site, Some(&run));
        }
        run
    }

    /// Notes that `site` signals an event: by submitting `run`, or else at once.
    pub fn signal(&mut self, object: &Object, site: &CallSite, run: Option<&Arc<Run>>) {
        let Some(event) = self.0.get_mut(&object.id) else { return };
        if let Some(earlier) = &event.signaller
            && event.needs_resets()
            && earlier.is_in_flight()
        {
            report_reuse(object, site, "signals", earlier);
        }
        let earlier = event.signalled.replace(site.clone());
        event.stale = earlier.filter(|_| event.needs_resets() && run.is_some());
        event.signaller = run.cloned();
        if run.is_none() {
            event.clock = Clock::at(tick());
        }
    }

    /// Notes that `site` resets an event or a fence at once, which `user` may still use.
    pub fn reset(&mut self, object: &Object, site: &CallSite, user: Option<&Arc<Run>>) {
        let Some(event) = self.0.get_mut(&object.id) else { return };
        // Those that wait for an event that nothing has signalled lose nothing by a reset.
        if let Some(run) = user.filter(|_| event.signalled.is_some()) {
            report_reuse(object, site, "resets", run);
        }
        event.reset();
    }

    /// Begins a run. `begin` is given what is over when its waits end.
    pub fn begin(&self, run: &Run, begin: impl FnOnce(&Clock)) {
        let signallers = std::mem::take(&mut *run.signallers.lock());
        let mut awaited = Clock::at(run.submitted);
        for (event, signaller) in run.command.waits.iter().zip(&signallers) {
            awaited.join(&self.clock_of(event, signaller.as_deref()));
        }
        begin(&awaited);
        if let Purpose::Reset(event) = &run.command.purpose
            && let (Some(Some(signaller)), Some(start)) = (signallers.last(), run.start())
            && !signaller.precedes(start)
        {
            report_reuse(event, &run.command.site, "resets", signaller);
        }
    }

    /// Notes that a run has ended, and so signalled its event.
    pub fn end(&mut self, run: &Run) {
        if let Some(event) = run.command.signal.as_ref().and_then(|it| self.0.get_mut(&it.id)) {
            event.clock = run.outcome().unwrap_or_default();
        }
    }

    /// What is over when a wait for an event ends, which `signaller` was to do when it began.
    pub fn clock_of(&self, event: &Object, signaller: Option<&Run>) -> Clock {
        let mut clock = signaller.and_then(Run::outcome).unwrap_or_default();
        if let Some(event) = self.0.get(&event.id).filter(|event| !event.is_counter_based) {
            clock.join(&event.clock);
        }
        clock
    }
}
