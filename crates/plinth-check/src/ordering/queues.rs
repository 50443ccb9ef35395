//! Queues and immediate lists: what each run comes after, and what the host learns by waiting.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use plinth_core::device::RunId;
use plinth_core::observer::Purpose;
use plinth_core::{DeviceId, Id, Object, Order};
use rustc_hash::FxHashMap;

use super::clock::{Clock, RunNumber, run_number, tick};
use super::run::Run;
use crate::platform;

#[derive(Default)]
pub struct Queues {
    queues: FxHashMap<Id, Queue>,
    /// The runs that are over but that the host has not seen end.
    unseen: BTreeMap<RunNumber, Arc<Run>>,
}

#[derive(Default)]
struct Queue {
    device: Option<DeviceId>,
    /// The runs that are not over, in order.
    pending: VecDeque<Arc<Run>>,
    /// What every later run comes after.
    gate: Clock,
    /// All that has run.
    all: Clock,
}

impl Queues {
    pub fn submit(&mut self, run: &Arc<Run>) {
        let queue = self.queues.entry(run.queue.id).or_default();
        queue.device = Some(run.device);
        queue.pending.push_back(run.clone());
    }

    /// A run that has not ended.
    pub fn run(&self, id: RunId) -> Option<&Arc<Run>> {
        let pending = &self.queues.get(&id.queue)?.pending;
        pending.get(run_number(id).checked_sub(pending.front()?.number)? as usize)
    }

    /// The latest run of a queue, unless that has ended.
    pub fn last(&self, queue: &Object) -> Option<&Arc<Run>> {
        self.queues.get(&queue.id)?.pending.back()
    }

    pub fn pending(&self) -> impl Iterator<Item = &Arc<Run>> {
        self.queues.values().flat_map(|queue| &queue.pending)
    }

    pub fn running(&self) -> impl Iterator<Item = &Arc<Run>> {
        self.queues
            .values()
            .filter_map(|queue| queue.pending.front())
            .filter(|run| run.is_running())
    }

    /// When the oldest run that has not ended was submitted.
    pub fn oldest_submission(&self) -> Option<u64> {
        self.queues.values().filter_map(|it| it.pending.front()).map(|run| run.submitted).min()
    }

    /// Notes that a run begins, its waits having been for all of `awaited`.
    pub fn begin(&mut self, run: &Run, awaited: &Clock) {
        let Some(queue) = self.queues.get_mut(&run.queue.id) else { return };
        let mut before = queue.gate.clone();
        before.join(awaited);
        if run.command.order >= Order::InOrder {
            before.join(&queue.all);
        }
        if !run.command.is_independent {
            queue.gate.clone_from(&before);
        }
        // A host function may free what the commands before it used.
        if matches!(run.command.purpose, Purpose::HostFunction) {
            self.see(&before);
        }
        run.begun.get_or_init(|| before);
    }

    /// Notes that a queue's first pending run has ended, and gives it.
    pub fn end(&mut self, queue: &Object) -> Option<Arc<Run>> {
        let queue = self.queues.get_mut(&queue.id)?;
        let run = queue.pending.pop_front()?;
        run.ended.get_or_init(|| ());
        let outcome = run.outcome()?;
        queue.all.join(&outcome);
        if run.command.order == Order::Barrier {
            queue.gate.join(&outcome);
        }
        self.unseen.insert(run.number, run.clone());
        Some(run)
    }

    /// Notes that the host has seen all of `clock` end.
    pub fn see(&mut self, clock: &Clock) {
        let now = tick();
        for range in clock.runs() {
            while let Some((&number, run)) = self.unseen.range(range.clone()).next() {
                run.seen.get_or_init(|| now);
                self.unseen.remove(&number);
            }
        }
    }

    /// Notes that the host has seen a flag that `run` has set, and takes that for the run's end.
    pub fn see_flag_of(&mut self, run: &Run) {
        if let Some(start) = run.start() {
            self.see(start);
            run.seen.get_or_init(tick);
        }
    }

    /// Notes that the host has seen the end of all that a queue has run.
    pub fn see_queue(&mut self, queue: Id) {
        let Some(queue) = self.queues.get_mut(&queue) else { return };
        let all = queue.all.clone();
        // What is submitted from now on comes after these anyway, and clocks stay small.
        if queue.pending.is_empty() {
            (queue.gate, queue.all) = Default::default();
        }
        self.see(&all);
    }

    /// Sees the queues of a device and of its tiles.
    pub fn see_device(&mut self, device: DeviceId) {
        let is_its = |own| platform::get().is_some_and(|platform| platform.contains(device, own));
        let queues = self.queues.iter().filter(|(_, queue)| queue.device.is_some_and(is_its));
        for queue in Vec::from_iter(queues.map(|(&id, _)| id)) {
            self.see_queue(queue);
        }
    }

    /// Forgets a queue that nothing more will be submitted to, if it has no work.
    pub fn remove_if_idle(&mut self, queue: &Object) {
        if self.last(queue).is_none() {
            self.queues.remove(&queue.id);
        }
    }
}
