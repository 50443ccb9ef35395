//! The allocation map: every range of addresses that a program has, by its start.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry as Place;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use parking_lot::{Mutex, RwLock};

use super::allocation::{Allocation, Role};
use super::ipc_handle::IpcHandle;
use super::quota::Charge;
use super::reservation::Reservation;
use crate::device::Memory;
use crate::object::Object;
use crate::observer::{Activity, Call};
use crate::{Result, ensure};

/// The size from which offsets in one allocation may not fit a signed 32-bit number.
const HUGE: usize = 1 << 31;

#[derive(Default)]
pub(crate) struct AllocationMap {
    /// Ranges are disjoint, except that a registered one may overlap others.
    entries: RwLock<BTreeMap<usize, Entry>>,
    huge: AtomicBool,
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub allocation: Arc<Allocation>,
    pub backing: Backing,
}

/// What an entry owns.
#[derive(Clone)]
pub(crate) enum Backing {
    Storage(Arc<Storage>),
    Reservation(Arc<Mutex<Reservation>>),
    /// Registered memory, pinned for a card or else only declared.
    Pin(Option<Arc<dyn Memory>>),
    /// Its module owns the memory.
    Variable,
}

/// The memory of an allocation. Commands that name the allocation own it too.
pub(crate) struct Storage {
    pub allocation: Arc<Allocation>,
    pub memory: Box<dyn Memory>,
    /// Its handle, once it has been exported.
    pub handle: OnceLock<IpcHandle>,
    /// Further imports of one handle, to which the device gave the same address. Each is freed by a
    /// call of its own.
    pub aliases: Mutex<Vec<Box<dyn Memory>>>,
    _charge: Option<Charge>,
}

impl AllocationMap {
    /// Applies `read` to the entry that `address` lies in.
    #[inline]
    fn at<T>(&self, address: usize, read: impl FnOnce(&Entry) -> Option<T>) -> Option<T> {
        let entries = self.entries.read();
        let (_, entry) = entries.range(..=address).next_back()?;
        (address < entry.allocation.range.end).then(|| read(entry))?
    }

    /// The entry that `address` lies in.
    pub fn entry(&self, address: usize) -> Option<Entry> {
        self.at(address, |entry| Some(entry.clone()))
    }

    /// The allocated or imported memory that `address` lies in.
    pub fn find(&self, address: usize) -> Option<Arc<Storage>> {
        self.at(address, |entry| match &entry.backing {
            Backing::Storage(storage) => Some(storage.clone()),
            _ => None,
        })
    }

    pub fn below(&self, address: usize) -> Option<Arc<Allocation>> {
        self.entries.read().range(..=address).next_back().map(|(_, it)| it.allocation.clone())
    }

    pub fn entries(&self) -> Vec<Entry> {
        self.entries.read().values().cloned().collect()
    }

    pub fn all(&self) -> Vec<Arc<Allocation>> {
        self.entries.read().values().map(|entry| entry.allocation.clone()).collect()
    }

    /// The memory that a range starts in, if any. The range must end in it too.
    pub fn holding(&self, address: usize, size: usize) -> Result<Option<Arc<Storage>>> {
        ensure!(
            address.checked_add(size).is_some_and(|end| end <= isize::MAX as usize),
            InvalidSize,
            "{size} bytes at {address:#x} run past the end of the address space"
        );
        let Some(storage) = self.find(address) else { return Ok(None) };
        let range = &storage.allocation.range;
        ensure!(
            address + size <= range.end,
            InvalidSize,
            "{size} bytes at offset {} run past the end of the allocation of {} bytes at {:#x}",
            address - range.start,
            range.len(),
            range.start
        );
        Ok(Some(storage))
    }

    /// Whether there has ever been a range too long for 32-bit offsets.
    pub fn has_huge(&self) -> bool {
        self.huge.load(Relaxed)
    }

    pub fn note_size(&self, size: usize) {
        if size >= HUGE {
            self.huge.store(true, Relaxed);
        }
    }

    /// Enters allocated or imported memory, and gives its address.
    pub fn insert_memory(
        &self,
        call: Call,
        allocation: Allocation,
        memory: Box<dyn Memory>,
        charge: Option<Charge>,
    ) -> usize {
        let (address, allocation) = (allocation.range.start, Arc::new(allocation));
        self.note_size(allocation.range.len());
        call.tell(Activity::Allocated { allocation: &allocation, memory: Some(&*memory) });
        let mut entries = self.entries.write();
        let stale = remove_registrations(&mut entries, &allocation);
        match entries.entry(address) {
            Place::Occupied(first) => {
                if let Backing::Storage(first) = &first.get().backing {
                    first.aliases.lock().push(memory);
                }
            }
            Place::Vacant(place) => {
                let (handle, aliases) = Default::default();
                let storage = Storage {
                    allocation: allocation.clone(),
                    memory,
                    handle,
                    aliases,
                    _charge: charge,
                };
                place.insert(Entry { allocation, backing: Backing::Storage(Arc::new(storage)) });
            }
        }
        drop((entries, stale));
        address
    }

    /// Enters any other range.
    pub fn insert(&self, call: Call, allocation: Allocation, backing: Backing) {
        let allocation = Arc::new(allocation);
        call.tell(Activity::Allocated { allocation: &allocation, memory: None });
        let mut entries = self.entries.write();
        let stale = remove_registrations(&mut entries, &allocation);
        let replaced = entries.insert(allocation.range.start, Entry { allocation, backing });
        drop((entries, stale, replaced));
    }

    /// Removes the entry that starts at `address`, if it is `chosen`.
    pub fn remove(&self, address: usize, chosen: impl FnOnce(&Entry) -> bool) -> Option<Entry> {
        let mut entries = self.entries.write();
        let Place::Occupied(place) = entries.entry(address) else { return None };
        chosen(place.get()).then(|| place.remove())
    }

    pub fn remove_all(&self, context: &Object) -> Vec<Entry> {
        let mut entries = self.entries.write();
        let theirs = entries.iter().filter(|(_, entry)| *entry.allocation.context == *context);
        let starts: Vec<_> = theirs.map(|(&start, _)| start).collect();
        starts.iter().filter_map(|start| entries.remove(start)).collect()
    }
}

/// Removes the registered ranges that start within `new`, since they would hide the rest of it.
/// Either the program has unmapped them without evicting them, or `new` is a larger registration, which
/// leaves those that a card has pinned.
fn remove_registrations(entries: &mut BTreeMap<usize, Entry>, new: &Allocation) -> Vec<Entry> {
    let is_replaced = |entry: &Entry| match &entry.backing {
        Backing::Pin(pin) => pin.is_none() || new.role != Role::Registered,
        _ => false,
    };
    let within = entries.range(new.range.clone()).filter(|(_, entry)| is_replaced(entry));
    let starts: Vec<_> = within.map(|(&start, _)| start).collect();
    starts.iter().filter_map(|start| entries.remove(start)).collect()
}
