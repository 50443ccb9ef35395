//! The regions through which instrumented code reaches memory, each with what it stands for.

use std::cell::UnsafeCell;
use std::sync::Arc;

use parking_lot::Mutex;
use plinth_compiler::instrument::abi::Region;
use plinth_core::device::Memory;
use plinth_os::memory::Mapping;

use crate::allocation::Allocation;
use crate::shadows::Cells;

/// A region, whose tag is the address of this.
pub struct Binding {
    region: UnsafeCell<Region>,
    pub target: Target,
    pub cells: Mutex<Option<Cells>>,
    /// What the region's addresses point into.
    _held: (Option<Arc<dyn Memory>>, Option<Arc<Mapping>>),
}

pub enum Target {
    Allocation(Allocation, Usability),
    /// One of the plan's objects that is not in global memory.
    Object(usize),
    /// The pointer is in no allocation, so each access is judged by its address.
    Unknown,
}

/// Whether a launch may use an allocation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usability {
    Usable,
    Freed,
    NotResident,
    /// Its device has no access to some or all of it.
    Foreign,
}

// SAFETY: a region changes only while one thread has it, or as a kernel frees what another is using.
unsafe impl Sync for Binding {}

impl Binding {
    pub fn region(&self) -> Region {
        // SAFETY: see above.
        unsafe { self.region.get().read_volatile() }
    }

    /// What instrumented code knows it by.
    pub fn address(&self) -> u64 {
        self.region.get() as u64
    }

    pub fn change(&self, change: impl FnOnce(Region) -> Region) {
        // SAFETY: see above.
        unsafe { self.region.get().write_volatile(change(self.region())) };
    }

    pub fn new(region: Region, target: Target) -> Arc<Self> {
        Self::holding(region, target, None, (None, None))
    }

    pub fn holding(
        region: Region,
        target: Target,
        cells: Option<Cells>,
        held: (Option<Arc<dyn Memory>>, Option<Arc<Mapping>>),
    ) -> Arc<Self> {
        Arc::new_cyclic(|this| {
            let region = Region { tag: this.as_ptr() as u64, ..region };
            Self { region: region.into(), target, cells: cells.into(), _held: held }
        })
    }
}
