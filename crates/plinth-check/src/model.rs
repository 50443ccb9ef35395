//! All that the checker knows of objects and commands, under one lock.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use parking_lot::{Mutex, MutexGuard};
use plinth_compiler::instrument::Mode;
use plinth_core::observer::{self, CallSite, Caller, Purpose, WaitTarget};
use plinth_core::{Class, DeviceId, Object};
use plinth_finding::Language;
use rustc_hash::FxHashMap;

use crate::allocation::Allocation;
use crate::history::History;
use crate::host::Guards;
use crate::objects::{Objects, check_alive};
use crate::ordering::{Events, Queues, Run};
use crate::resources::Resources;
use crate::shadows::Touch;
use crate::site::Site;

#[derive(Default)]
pub struct Model {
    pub objects: Objects,
    pub events: Events,
    pub queues: Queues,
    /// The host's waits that have not returned, by their ids.
    pub waits: FxHashMap<usize, Wait>,
    pub resources: Resources,
    pub history: History,
    pub guards: Guards,
}

pub struct Wait {
    pub target: Target,
    /// Its call, if it has no time limit and so can deadlock.
    pub site: Option<CallSite>,
}

pub enum Target {
    /// An event or a fence, and the run that was to signal it when the wait began.
    Event(Arc<Object>, Option<Arc<Run>>),
    Queue(Arc<Object>),
    Device(DeviceId),
}

impl Model {
    pub fn lock() -> MutexGuard<'static, Self> {
        static MODEL: LazyLock<Mutex<Model>> = LazyLock::new(Mutex::default);
        MODEL.lock()
    }

    /// Notes a submission, of a command that `list` has recorded or that is immediate.
    pub fn submit(
        &mut self,
        caller: &Caller,
        submission: &observer::Run<'_>,
        list: Option<&Object>,
    ) -> Arc<Run> {
        let run = self.events.submit(submission);
        let command = &run.command;
        if let Some(fence) = command.signal.as_ref().filter(|it| it.class == Class::Fence) {
            // This run only stands for the end of the lists. A program that has seen their last
            // command end may destroy the fence and the queue.
            if let Some(last) = self.queues.last(&run.queue) {
                self.objects.add_user(fence, last);
            }
        } else {
            for object in command.waits.iter().chain(&command.signal).chain(&command.objects) {
                // An immediate command's objects were checked as the arguments of its call.
                if list.is_some() {
                    let user = || format!("{} submits {command}, which uses", caller.site().name());
                    check_alive(object, || caller.site(), || (user(), Some(command.note())));
                }
                self.objects.add_user(object, &run);
            }
            for object in [&*run.queue].into_iter().chain(list) {
                self.objects.add_user(object, &run);
            }
        }
        self.queues.submit(&run);
        self.guards.submit(&run);
        run
    }

    pub fn begin(&mut self, run: &observer::Run<'_>) {
        if let Some(run) = self.queues.run(run.id()).cloned() {
            self.events.begin(&run, |awaited| self.queues.begin(&run, awaited));
            self.guards.begin(&run);
            match run.command.purpose {
                Purpose::Allocate(address) | Purpose::Free(address) => {
                    self.pass_mark(&run, address)
                }
                Purpose::HostFunction => self.guards.review_all(&self.history),
                _ => {}
            }
        }
    }

    /// Where an allocation begins or ends counts as a write of it all, which every use must be ordered
    /// with.
    fn pass_mark(&mut self, run: &Arc<Run>, address: usize) {
        let Some(allocation) = Allocation::at(address) else { return };
        if matches!(run.command.purpose, Purpose::Allocate(_)) {
            allocation.state.shadows.assume_unwritten();
        } else {
            let mut lifetime = allocation.state.lifetime.lock();
            lifetime.frees_to_come = lifetime.frees_to_come.saturating_sub(1);
        }
        self.touch(run, &[Touch { range: allocation.range.clone(), mode: Mode::Write }]);
    }

    /// A poll may have seen what any command has written to `flag`, and so that it has come that far.
    fn poll(&mut self, flag: Range<usize>) {
        let writers = self.history.in_flight(flag.clone()).filter(|it| it.1.mode != Mode::Read);
        let mut writers: Vec<_> = writers.map(|(run, _)| run.clone()).collect();
        // What a kernel writes is known only when it ends.
        if let Some(allocation) = Allocation::at(flag.start) {
            writers.extend(allocation.state.users.lock().running().cloned());
        }
        for writer in writers {
            self.queues.see_flag_of(&writer);
        }
    }

    pub fn end(&mut self, run: &observer::Run<'_>) {
        if let Some(run) = self.queues.end(run.queue) {
            self.events.end(&run);
            if let Purpose::Poll(spans) = &run.command.purpose {
                for span in spans.iter().filter(|span| !span.is_written) {
                    self.poll(span.address..span.address + span.size);
                }
            }
            self.guards.end(&run, &self.history);
        }
    }

    /// Checks and records what a run that has begun touches.
    pub fn touch(&mut self, run: &Arc<Run>, touches: &[Touch]) {
        self.history.touch(run, touches, &self.queues);
    }

    pub fn reset(&mut self, object: &Object, site: &CallSite) {
        if object.class == Class::Event {
            self.events.reset(object, site, self.objects.user(object));
        } else {
            self.objects.check_idle(object, site, "resets");
            self.events.reset(object, site, None);
        }
    }

    pub fn destroy(&mut self, object: &Object, site: &CallSite) {
        // A runtime may have peeked, and so know more than the program does.
        let is_trusted = self.objects.is_kept(object);
        // SYCL's first adapter never waits for the resets that follow a graph, and no program can.
        let is_left_by_sycl = |run: &Arc<Run>| {
            matches!(run.command.purpose, Purpose::Synchronisation | Purpose::Reset(_))
                && site.language() == Language::Sycl
        };
        if !is_trusted && !self.objects.user(object).is_some_and(is_left_by_sycl) {
            self.objects.check_idle(object, site, "destroys");
        }
        // Work in flight may still signal an event, and a wait for the device will see it end.
        if is_trusted || self.objects.user(object).is_none() {
            self.events.remove(object);
            self.queues.remove_if_idle(object);
        }
        self.objects.remove(object);
    }

    pub fn release(&mut self, object: &Object) {
        // Runs that wait for a counter-based event know their signaller already.
        if self.objects.user(object).is_none() || self.events.is_counter_based(object) {
            self.events.remove(object);
        }
        self.queues.remove_if_idle(object);
        self.objects.remove(object);
    }

    /// `site` is given if the wait is to be watched for deadlock.
    pub fn begin_wait(
        &mut self,
        caller: &Caller,
        id: usize,
        target: WaitTarget<'_>,
        site: Option<CallSite>,
    ) {
        if let WaitTarget::Event(event) = target {
            self.events.check_wait(event, || caller.site());
        }
        let target = match target {
            WaitTarget::Event(event) | WaitTarget::Timestamps(event) => {
                Target::Event(event.clone(), self.events.signaller(event))
            }
            WaitTarget::Queue(queue) => Target::Queue(queue.clone()),
            WaitTarget::Device(device) => Target::Device(device),
        };
        self.waits.insert(id, Wait { target, site });
    }

    /// A wait that finds its work done tells the host that some runs are over.
    pub fn end_wait(&mut self, id: usize, is_done: bool) {
        match self.waits.remove(&id).filter(|_| is_done).map(|wait| wait.target) {
            Some(Target::Event(event, signaller)) => {
                self.queues.see(&self.events.clock_of(&event, signaller.as_deref()));
            }
            Some(Target::Queue(queue)) => self.queues.see_queue(queue.id),
            Some(Target::Device(device)) => self.queues.see_device(device),
            None => return,
        }
        self.guards.review_all(&self.history);
    }
}
