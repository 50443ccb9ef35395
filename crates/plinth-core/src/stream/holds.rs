//! Freed memory that a stream's work may still reach.
//!
//! A command owns the allocations that it names. A kernel also follows pointers that it finds in
//! memory, and a copy may name a variable or a mapping by its address alone. So what is freed stays
//! for the work that has begun, and for such commands that were submitted while it existed. A
//! stream that only waits holds nothing, however long it waits.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use super::{Stream, Work};
use crate::action::{Action, HostAction};
use crate::memory::map::Storage;
use crate::object::Id;
use crate::sync::{AtomicU64, Mutex, RwLock};

/// Something that the program has given up.
#[derive(Clone)]
pub(crate) struct Freed {
    _memory: Arc<dyn Any + Send + Sync>,
    /// The id that it was given when it was made.
    id: Id,
    /// Whether it is an allocation, which the copies and fills that name it own.
    is_allocation: bool,
}

impl Freed {
    pub fn allocation(storage: Arc<Storage>) -> Self {
        Self { id: storage.allocation.id, _memory: storage, is_allocation: true }
    }

    /// Memory that commands know only by its address.
    pub fn unowned(memory: impl Any + Send + Sync, id: Id) -> Self {
        Self { _memory: Arc::new(memory), id, is_allocation: false }
    }
}

/// A command, with the id that was the latest when it was submitted.
#[derive(Clone, Copy, Default)]
struct Stamp {
    ticket: u64,
    id: Id,
}

/// The latest commands of a stream that may reach memory which they do not own.
#[derive(Default)]
pub(super) struct Reach {
    /// A kernel or a host function.
    code: Stamp,
    /// That, or a transfer.
    any: Stamp,
}

impl Reach {
    pub fn note(&mut self, work: &Work, id: Id) {
        let stamp = Stamp { ticket: work.ticket, id };
        match work.command.action {
            Action::Nothing | Action::Host(HostAction::Reset(_) | HostAction::ResetEdges(_)) => {}
            Action::Launch(_)
            | Action::Graph(_)
            | Action::Host(HostAction::Call(_) | HostAction::LaunchIndirect { .. }) => {
                (self.code, self.any) = (stamp, stamp);
            }
            _ => self.any = stamp,
        }
    }

    /// The ticket of the last command that may reach `freed`, or 0.
    fn last_to_reach(&self, freed: &Freed) -> u64 {
        let last = if freed.is_allocation { self.code } else { self.any };
        if last.id >= freed.id { last.ticket } else { 0 }
    }
}

#[derive(Default)]
pub(super) struct Holds {
    /// By the ticket that must retire first.
    held: Mutex<BTreeMap<u64, Vec<Freed>>>,
    /// The first key of `held`, or 0.
    first: AtomicU64,
    /// Read from before commands retire until the memory that they held is dropped.
    pub releasing: RwLock<()>,
}

impl Holds {
    pub fn is_releasing(&self) -> bool {
        self.releasing.try_write().is_none()
    }
}

impl Stream {
    /// Keeps `freed` until the work that may reach it is over.
    pub fn hold(&self, freed: &Freed) {
        let backlog = self.backlog.lock();
        // A stream left waiting with no queue may never run again, and would hold it for good.
        let may_run = !(self.is_orphaned() && backlog.blocked().is_some());
        let pending = if may_run { backlog.reach.last_to_reach(freed) } else { 0 };
        drop(backlog);
        let ticket = pending.max(self.begun.load(SeqCst));
        if ticket <= self.retired.load(SeqCst) {
            return;
        }
        let _releasing = self.holds.releasing.read_recursive();
        let mut held = self.holds.held.lock();
        held.entry(ticket).or_default().push(freed.clone());
        self.holds.first.store(first_ticket(&held), SeqCst);
        drop(held);
        // The work may have retired meanwhile, and found nothing to release.
        self.release_holds();
    }

    /// Drops what the retired commands held. The caller is `releasing`, and has no other lock.
    pub(super) fn release_holds(&self) {
        let retired = self.retired.load(SeqCst);
        if (1..=retired).contains(&self.holds.first.load(SeqCst)) {
            let mut held = self.holds.held.lock();
            let later = held.split_off(&(retired + 1));
            let due = std::mem::replace(&mut *held, later);
            self.holds.first.store(first_ticket(&held), SeqCst);
            drop((held, due));
        }
    }

    /// Waits until the commands that have retired hold no memory.
    pub fn finish_releasing(&self) {
        drop(self.holds.releasing.write());
    }
}

fn first_ticket(held: &BTreeMap<u64, Vec<Freed>>) -> u64 {
    held.first_key_value().map_or(0, |(&ticket, _)| ticket)
}
