//! Queues and immediate lists: what each run comes after, and what the host learns by waiting.
//!
//! Commands of an out-of-order list start in order, so each inherits the waits of those before it,
//! but only barriers and events order their ends. The lists that a queue is given run one after
//! another.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use plinth_core::Timestamps;
use plinth_finding::{Kind, Record, Work};

use super::clock::{Clock, RunId, first_run_id};
use super::{Action, Command, Handle, Model, Run, tick};
use crate::allocation::Allocation;
use crate::journal::{self, report};
use crate::options::Options;
use crate::stack::CallSite;

pub(super) type Unseen = BTreeMap<RunId, Arc<Run>>;

pub struct Stream {
    pub in_order: bool,
    /// A submission returns when its work is over.
    pub is_synchronous: bool,
    /// The runs that are not over, in order.
    pub pending: VecDeque<Arc<Run>>,
    next_id: RunId,
    /// What every later run comes after.
    gate: Clock,
    /// All that has run.
    all: Clock,
}

impl Stream {
    pub fn new(in_order: bool, is_synchronous: bool) -> Self {
        let (pending, gate, all) = Default::default();
        Self { in_order, is_synchronous, pending, next_id: first_run_id(Self::number()), gate, all }
    }

    fn number() -> u64 {
        static COUNT: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
        COUNT.fetch_add(1, std::sync::atomic::Ordering::Relaxed)
    }
}

impl Model {
    /// Submits a command, by the call at `site`. `is_ordered` puts it after all that came before.
    pub fn submit(
        &mut self,
        stream: Handle,
        command: &Arc<Command>,
        is_ordered: bool,
        site: &CallSite,
    ) -> Arc<Run> {
        let mut signallers: Vec<_> =
            command.waits.iter().map(|&it| self.wait_for(it, &command.site)).collect();
        let mut reset = None;
        if let Action::Reset(handle) = command.action
            && let Some(event) = self.event_mut(handle)
        {
            signallers.push(event.signaller.clone());
            event.unsignal();
            reset = Some(handle);
        }
        let run = Arc::new(Run {
            command: command.clone(),
            stream,
            submitted: tick(),
            is_ordered: is_ordered || command.is_barrier,
            signallers: signallers.into(),
            begun: Default::default(),
            ended: Default::default(),
            seen: Default::default(),
        });
        command.signal.inspect(|&event| self.signal(event, &command.site, Some(&run)));

        let needed =
            command.waits.iter().chain(&command.signal).chain(&reset).chain(&command.objects);
        for &handle in needed {
            // An immediate command's handles were checked as the arguments of its call.
            if *site != command.site {
                let user = || {
                    (
                        format!("{} submits {command}, which uses", site.function),
                        Some(command.note()),
                    )
                };
                self.check_alive(handle, site, user);
            }
            self.use_object(handle, &run);
        }
        self.use_object(stream, &run);
        for allocation in &command.memory {
            match (allocation.freed.get(), &command.action) {
                (None, _) => allocation.users.lock().add(&run),
                // A kernel may never follow the pointer. If it does, that is reported with its line.
                (_, Action::Launch(_)) => {}
                _ => report(Kind::UseAfterFree, &command.site, |kind| {
                    let message = format!("{command} uses {allocation}, which was freed");
                    command.finding(kind, message).with(allocation.notes())
                }),
            }
        }
        command.tracker.waiting.lock().push_back(run.clone());
        self.streams.get_mut(&stream).into_iter().for_each(|it| it.pending.push_back(run.clone()));
        run
    }

    pub fn use_object(&mut self, handle: Handle, run: &Arc<Run>) {
        self.objects.get_mut(&handle).into_iter().for_each(|object| object.users.add(run));
    }

    /// Notes that a running kernel has come upon a pointer to `allocation`.
    pub fn use_memory(&self, allocation: &Allocation, run: &Arc<Run>) {
        allocation.users.lock().add(run);
        if allocation.freed.get().is_some_and(|freed| freed.time > run.submitted) {
            self.check_free(allocation);
        }
    }

    /// Reports an allocation that was freed under a run in flight.
    pub fn check_free(&self, allocation: &Allocation) {
        let user = allocation.users.lock().in_flight().cloned();
        if let (Some(freed), Some(run)) = (allocation.freed.get().filter(|it| !it.is_patient), user)
        {
            report(Kind::InFlight, &freed.site, |kind| {
                let made = allocation.notes().into_iter().take(1);
                self.in_flight(kind, &freed.site, "frees", allocation, &run).with(made)
            });
        }
    }

    /// Takes back a run that the driver refused.
    pub fn withdraw(&mut self, run: &Arc<Run>) {
        if run.begun.get().is_some() {
            return;
        }
        let is_other = |other: &Arc<Run>| !Arc::ptr_eq(other, run);
        run.command.tracker.waiting.lock().retain(is_other);
        self.streams.get_mut(&run.stream).into_iter().for_each(|it| it.pending.retain(is_other));
        run.command
            .signal
            .and_then(|handle| self.event_mut(handle))
            .into_iter()
            .for_each(|it| it.unsignal());
        run.seen.get_or_init(tick);
    }

    pub(super) fn is_next(&self, run: &Arc<Run>) -> bool {
        let first = self.streams.get(&run.stream).and_then(|stream| stream.pending.front());
        first.is_some_and(|first| Arc::ptr_eq(first, run))
    }

    pub(super) fn begin(&mut self, run: &Arc<Run>) {
        let signallers = std::mem::take(&mut *run.signallers.lock());
        let mut awaited = Clock::at(run.submitted);
        for (&event, signaller) in run.command.waits.iter().zip(&signallers) {
            awaited.join(&self.clock_of(event, signaller.as_deref()));
        }
        let Some(stream) = self.streams.get_mut(&run.stream) else { return };
        stream.gate.join(&awaited);
        if run.is_ordered {
            stream.gate.join(&stream.all);
        }
        let (_, clock) = run.begun.get_or_init(|| (stream.next_id, stream.gate.clone()));
        stream.next_id += 1;
        if let (Action::Reset(event), Some(Some(signaller))) =
            (&run.command.action, signallers.last())
        {
            self.check_reset(*event, run, clock, signaller);
        }
    }

    pub(super) fn end(&mut self, run: &Arc<Run>, times: Timestamps) {
        let (Some(stream), Some((id, before))) =
            (self.streams.get_mut(&run.stream), run.begun.get())
        else {
            return;
        };
        let mut clock = before.clone();
        clock.insert(*id);
        stream.all.join(&clock);
        if run.command.is_barrier {
            stream.gate.join(&clock);
        }
        run.ended.get_or_init(|| stream.all.clone());
        let place = stream.pending.iter().position(|other| Arc::ptr_eq(other, run));
        place.map(|place| stream.pending.remove(place));
        self.unseen.insert(*id, run.clone());
        if let Action::Reset(handle) = run.command.action {
            self.event_mut(handle).into_iter().for_each(|event| event.is_set = false);
        }
        if let Some(event) = run.command.signal.and_then(|handle| self.event_mut(handle)) {
            (event.is_set, event.clock) = (true, clock);
        }
        if Options::get().trace {
            self.trace(run, times);
        }
    }

    fn trace(&self, run: &Run, Timestamps { start, end }: Timestamps) {
        let (name, is_kernel) = match &run.command.action {
            Action::Launch(launch) => (launch.kernel.clone(), true),
            Action::Transfer(noun) => ((*noun).into(), false),
            Action::Other => (run.command.site.function.replace("zeCommandListAppend", ""), false),
            Action::Order | Action::Reset(_) => return,
        };
        let (queue, detail) = (self.name(run.stream), run.command.detail.clone());
        journal::write(&Record::Work(Work { name, is_kernel, queue, start, end, detail }));
    }

    /// Notes that the host has seen all of `clock` end.
    pub fn see(&mut self, clock: &Clock) {
        let now = tick();
        for range in clock.runs() {
            while let Some((&id, run)) = self.unseen.range(range.clone()).next() {
                run.seen.get_or_init(|| now);
                self.unseen.remove(&id);
            }
        }
    }

    /// Notes that the host has seen the end of all that a stream has run.
    pub fn see_stream(&mut self, handle: Handle) {
        let Some(stream) = self.streams.get_mut(&handle) else { return };
        let all = stream.all.clone();
        // What is submitted from now on comes after these anyway, and clocks stay small.
        if stream.pending.is_empty() {
            (stream.gate, stream.all) = Default::default();
        }
        self.see(&all);
    }
}
