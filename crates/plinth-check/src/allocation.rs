//! Every allocation, live or lately freed, by its address.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, OnceLock};

use parking_lot::{Mutex, RwLock};
use plinth_core::device::{Memory, MemoryKind};
use plinth_finding::Note;

use crate::device::Shadows;
use crate::model::Users;
use crate::stack::CallSite;

/// The bytes after an allocation that belong to no other, and before it that are taken as its own.
pub const MARGIN: usize = 4096;

pub struct Allocation {
    pub number: u64,
    pub role: Role,
    /// The addresses that the program knows.
    pub range: Range<usize>,
    /// Where the bytes are. It differs from `range` if the host may not touch them.
    pub storage: usize,
    /// Gone once the core has released it.
    pub block: Mutex<Option<Arc<dyn Memory>>>,
    pub shadows: Shadows,
    pub request: OnceLock<Request>,
    pub freed: OnceLock<Freed>,
    pub is_resident: AtomicBool,
    pub users: Mutex<Users>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Role {
    Allocated(MemoryKind),
    /// Another process's.
    Imported,
    /// Plain host memory that was made resident.
    Registered,
    /// Virtual addresses, whatever is mapped there.
    Reserved,
    /// A module's variable of this name.
    Variable(String),
}

/// How the program came by an allocation.
pub struct Request {
    pub site: CallSite,
    pub context: usize,
    pub alignment: usize,
}

pub struct Freed {
    pub site: CallSite,
    /// On the clock of [`tick`](crate::model::tick).
    pub time: u64,
    /// The call lets the work that was submitted before it finish.
    pub is_patient: bool,
}

static ALLOCATIONS: RwLock<BTreeMap<usize, Arc<Allocation>>> = RwLock::new(BTreeMap::new());

impl Allocation {
    /// Enters an allocation in the table, in place of any that had its addresses.
    pub fn register(
        role: Role,
        range: Range<usize>,
        storage: usize,
        block: Option<Arc<dyn Memory>>,
    ) -> Arc<Self> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let is_variable = matches!(role, Role::Variable(_));
        let allocation = Arc::new(Self {
            number: if is_variable { 0 } else { COUNT.fetch_add(1, Relaxed) + 1 },
            is_resident: (!matches!(role, Role::Allocated(_))).into(),
            // The host's writes are not seen, so only memory that it cannot touch is followed.
            shadows: Shadows::new(range.len(), storage != range.start),
            role,
            range: range.clone(),
            storage,
            block: Mutex::new(block),
            request: OnceLock::new(),
            freed: OnceLock::new(),
            users: Mutex::default(),
        });
        Self::forget(range.clone());
        ALLOCATIONS.write().insert(range.start, allocation.clone());
        allocation
    }

    /// Removes those that start in `range`.
    pub fn forget(range: Range<usize>) {
        let mut all = ALLOCATIONS.write();
        let starts: Vec<_> = all.range(range).map(|(&start, _)| start).collect();
        let removed: Vec<_> = starts.iter().map(|start| all.remove(start)).collect();
        drop((all, removed));
    }

    pub fn all() -> Vec<Arc<Self>> {
        ALLOCATIONS.read().values().cloned().collect()
    }

    /// The allocation that `address` is in, or just past the end of.
    pub fn at(address: usize) -> Option<Arc<Self>> {
        Self::below(address).filter(|allocation| address <= allocation.range.end)
    }

    /// The allocation that `address` is in, or in the margin of.
    pub fn near(address: usize) -> Option<Arc<Self>> {
        // Only a block of the checker's has a margin; a variable may lie next to anything.
        let within = |allocation: &Arc<Self>| match allocation.role {
            Role::Allocated(_) if allocation.is_hidden() => {
                address.saturating_add(MARGIN) >= allocation.range.start
                    && address < allocation.range.end + MARGIN
            }
            Role::Allocated(_) => {
                (allocation.range.start..allocation.range.end + MARGIN).contains(&address)
            }
            _ => allocation.range.contains(&address),
        };
        let above = || Self::below(address.saturating_add(MARGIN)).filter(within);
        Self::below(address).filter(within).or_else(above)
    }

    fn below(address: usize) -> Option<Arc<Self>> {
        ALLOCATIONS.read().range(..=address).next_back().map(|(_, allocation)| allocation.clone())
    }

    pub fn is_hidden(&self) -> bool {
        self.storage != self.range.start
    }

    pub fn holds(&self, address: usize, size: usize) -> bool {
        address >= self.range.start && address.saturating_add(size) <= self.range.end
    }

    /// Where the byte at `address` is.
    pub fn translate(&self, address: usize) -> usize {
        self.storage.wrapping_add(address.wrapping_sub(self.range.start))
    }

    pub fn context(&self) -> Option<usize> {
        self.request.get().map(|request| request.context)
    }

    /// Where it was allocated and freed.
    pub fn notes(&self) -> Vec<Note> {
        let made = self.request.get().map(|it| it.site.note(format_args!("{self} was made")));
        let freed = self.freed.get().map(|it| it.site.note(format_args!("{self} was freed")));
        made.into_iter().chain(freed).collect()
    }
}

impl fmt::Display for Allocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = match &self.role {
            Role::Allocated(MemoryKind::Host) => "host allocation",
            Role::Allocated(MemoryKind::Device) => "device allocation",
            Role::Allocated(MemoryKind::Shared) => "shared allocation",
            Role::Imported => "imported allocation",
            Role::Registered => "registered host memory",
            Role::Reserved => "reservation",
            Role::Variable(name) => return write!(f, "the global variable `{name}`"),
        };
        write!(f, "{noun} #{}", self.number)
    }
}

/// A number of bytes, in words.
pub struct Bytes(pub u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} byte{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}
