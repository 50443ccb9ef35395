//! Turns a command whose waits are met into operations on an engine.

use std::sync::Arc;
use std::sync::atomic::Ordering::Release;

use plinth_os::clock::now;

use super::{Stream, Work};
use crate::Result;
use crate::action::{Action, HostAction};
use crate::device::completion::{finish, run_now};
use crate::device::{Engine, MAX_FILL_PATTERN, Operation, RunId};
use crate::dispatch::Dispatch;
use crate::observer::Call;
use crate::time::Timestamps;

impl Stream {
    pub(super) fn issue(self: &Arc<Self>, work: Work) {
        let action = &work.command.action;
        self.begun.store(work.ticket, Release);
        if work.command.observed.is_some() {
            self.tell(&work, |observer, run| observer.on_begin(run));
            self.engine.lock().attribute(RunId { queue: self.object.id, ticket: work.ticket });
        }
        if self.polled {
            if !work.is_hosts() && work.cancelled.is_none() {
                return self.enqueue(work);
            }
            self.drain();
        }
        let timed = work.is_timed();
        let clock = || if timed { now() } else { 0 };
        let start = clock();
        self.attempt(|| match action {
            _ if work.cancelled.is_some() => Ok(()),
            Action::Host(action) => self.run_on_host(action),
            _ => start_on(&mut **self.engine.lock(), action),
        });
        let _releasing = self.holds.releasing.read_recursive();
        self.retire(&work, Timestamps { start, end: clock() });
        drop(work);
        self.release_holds();
    }

    fn run_on_host(&self, action: &HostAction) -> Result<()> {
        let uses_engine = !matches!(
            action,
            HostAction::Call(_) | HostAction::Reset(_) | HostAction::ResetEdges(_)
        );
        let _issuing = uses_engine.then(|| self.registry.issuing.read_recursive());
        match action {
            HostAction::Call(function) => function(),
            HostAction::Reset(event) => event.reset(Call::UNOBSERVED)?,
            HostAction::ResetEdges(events) => {
                events.iter().try_for_each(|event| event.reset(Call::UNOBSERVED))?;
            }
            HostAction::Delegate(device, transfer) => {
                let mut engine = device.create_engine()?;
                start_on(&mut *engine, transfer)?;
                finish(&mut *engine)?;
            }
            HostAction::WriteClock { to } => self.write(*to, &[now()])?,
            HostAction::WriteTimestamps { queries, offsets } => {
                for (index, (event, to)) in queries.iter().enumerate() {
                    let read = |offsets| self.read(offsets + index * size_of::<usize>());
                    let [low, high] = offsets.map_or(Ok([0; 2]), read)?;
                    let to = to.saturating_add((high as usize) << 32 | low as usize);
                    if let Some(Timestamps { start, end }) = event.timestamps(Call::UNOBSERVED)? {
                        // Once on the global clock and once on the context's, which is the same.
                        self.write(to, &[start, end, start, end])?;
                    }
                }
            }
            HostAction::LaunchIndirect { launches, counts, limit } => {
                let [limit] = limit.map_or(Ok([u32::MAX]), |limit| self.read(limit))?;
                for (index, launch) in launches.iter().take(limit as usize).enumerate() {
                    let groups = self.read(counts + index * size_of::<[u32; 3]>())?;
                    self.launch_now(launch, groups)?;
                }
            }
        }
        Ok(())
    }

    fn launch_now(&self, launch: &Dispatch, groups: [u32; 3]) -> Result<()> {
        let mut engine = self.engine.lock();
        launch.start_with(&mut **engine, groups)?;
        finish(&mut **engine)
    }

    fn write(&self, to: usize, words: &[u64]) -> Result<()> {
        let (from, size) = (words.as_ptr() as usize, size_of_val(words));
        // SAFETY: `words` outlives the copy, and the client answers for `to`.
        unsafe { run_now(&mut **self.engine.lock(), Operation::Copy { to, from, size }) }
    }

    fn read<const N: usize>(&self, from: usize) -> Result<[u32; N]> {
        let mut words = [0; N];
        let (to, size) = (words.as_mut_ptr() as usize, size_of_val(&words));
        // SAFETY: `words` outlives the copy, and the client answers for `from`.
        unsafe { run_now(&mut **self.engine.lock(), Operation::Copy { to, from, size }) }?;
        Ok(words)
    }
}

/// Begins the part of `action` that is the device's. The caller keeps its command until it is over.
pub(crate) fn start_on(engine: &mut dyn Engine, action: &Action) -> Result<()> {
    let operation = match *action {
        Action::Nothing | Action::Host(_) => return Ok(()),
        Action::Launch(ref launch) => return launch.start(engine),
        Action::Graph(ref bundle) => return bundle.start(engine),
        Action::Copy { to, from, size } => Operation::Copy { to, from, size },
        Action::Fill { to, size, ref pattern } if pattern.len() > MAX_FILL_PATTERN => {
            let (mut from, mut filled, mut ready) = (pattern.as_ptr() as usize, 0, pattern.len());
            while filled < size {
                let size = ready.min(size - filled);
                start_on(engine, &Action::Copy { to: to + filled, from, size })?;
                (from, filled, ready) = (to, filled + size, filled + size);
            }
            return Ok(());
        }
        Action::Fill { to, size, ref pattern } => Operation::Fill { to, size, pattern },
        Action::CopyRegion { ref to, ref from, extent } => {
            Operation::CopyRegion { to: to.place(), from: from.place(), extent }
        }
        Action::Prefetch { address, size } => Operation::Prefetch { address, size },
    };
    // SAFETY: the command holds the allocations and images that its addresses name.
    unsafe { engine.start(operation) }
}
