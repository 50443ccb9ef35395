//! The core's allocations with what the checker adds to each, and those that were lately freed.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Deref, Range};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use parking_lot::{Mutex, RwLock};
use plinth_core::Role;
use plinth_core::device::{Memory, MemoryKind};
use plinth_core::observer::CallSite;
use plinth_finding::{Kind, Language, Note, Placement, demangle};

use crate::checks::peers::GrantedRanges;
use crate::device::heap::HeapBlock;
use crate::journal::report;
use crate::lifetime::{Ending, Free, Lifetime};
use crate::model::Model;
use crate::ordering::{Run, Users};
use crate::platform;
use crate::shadows::Shadows;
use crate::site::Site;

/// The bytes after an allocation that belong to no other, and before it that are taken as its own.
pub const MARGIN: usize = 4096;

/// The allocations that are not in the core's map: the blocks of the heap, and those that were freed but
/// whose addresses are not in use again yet.
static UNLISTED: RwLock<BTreeMap<usize, Allocation>> = RwLock::new(BTreeMap::new());

#[derive(Clone)]
pub struct Allocation {
    record: Arc<plinth_core::Allocation>,
    pub state: Arc<State>,
}

/// How an allocation's bytes are kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    /// At the program's address, where the host's accesses are not seen.
    Plain,
    /// Elsewhere. The host cannot touch the program's address.
    Hidden,
    /// At the program's address and elsewhere too, so that the host's accesses can be watched.
    Mirrored,
}

/// The checker's annotation of an allocation.
pub struct State {
    /// Counts the program's allocations, from 1. The blocks of the heap are counted apart.
    number: u64,
    pub home: Home,
    /// Where devices find the bytes.
    pub storage: usize,
    /// Gone once the core has released it.
    pub block: Mutex<Option<Arc<dyn Memory>>>,
    pub shadows: Shadows,
    pub lifetime: Mutex<Lifetime>,
    /// A runtime keeps it for its own use.
    pub is_kept: AtomicBool,
    pub heap: Option<HeapBlock>,
    pub users: Mutex<Users>,
    pub granted: Mutex<GrantedRanges>,
}

impl State {
    /// The state of `size` bytes that lie at `storage`.
    pub fn new(
        role: &Role,
        size: usize,
        (home, storage): (Home, usize),
        block: Option<Arc<dyn Memory>>,
        heap: Option<HeapBlock>,
    ) -> Arc<Self> {
        static COUNTS: [AtomicU64; 2] = [const { AtomicU64::new(0) }; _];
        let (is_variable, count) =
            (matches!(role, Role::Variable(_)), &COUNTS[usize::from(heap.is_some())]);
        Arc::new(Self {
            number: if is_variable { 0 } else { count.fetch_add(1, Relaxed) + 1 },
            home,
            storage,
            block: Mutex::new(block),
            // Most of the host's writes are not seen, so only memory that it cannot touch is followed.
            shadows: Shadows::new(size, home == Home::Hidden),
            lifetime: Mutex::default(),
            is_kept: AtomicBool::new(false),
            heap,
            users: Mutex::default(),
            granted: Mutex::default(),
        })
    }

    /// Makes it the annotation of `record`.
    pub fn annotate(self: Arc<Self>, record: &plinth_core::Allocation) {
        record.annotation.get_or_init(|| Box::new(self));
    }
}

impl Deref for Allocation {
    type Target = plinth_core::Allocation;
    fn deref(&self) -> &plinth_core::Allocation {
        &self.record
    }
}

impl Allocation {
    pub fn of(record: Arc<plinth_core::Allocation>) -> Option<Self> {
        let state = record.annotation.get()?.downcast_ref::<Arc<State>>()?.clone();
        Some(Self { record, state })
    }

    /// Those in the core's map.
    pub fn all() -> impl Iterator<Item = Self> {
        platform::get().into_iter().flat_map(|it| it.allocations()).filter_map(Self::of)
    }

    /// The allocation that `address` is in, or just past the end of.
    pub fn at(address: usize) -> Option<Self> {
        Self::below(address).filter(|allocation| address <= allocation.range.end)
    }

    /// The allocation that `address` is in, or in the margin of.
    pub fn near(address: usize) -> Option<Self> {
        // Only a block of the checker's has a margin; a variable may lie next to anything.
        let within = |allocation: &Self| match allocation.role {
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

    fn below(address: usize) -> Option<Self> {
        // In this order, since an allocation is among the freed before it leaves the core's map.
        let live = platform::get()?.allocation_below(address).and_then(Self::of);
        let freed = UNLISTED.read().range(..=address).next_back().map(|(_, it)| it.clone());
        live.into_iter().chain(freed).max_by_key(|allocation| allocation.range.start)
    }

    /// Makes one known that is not in the core's map.
    pub fn add_unlisted(&self) {
        UNLISTED.write().insert(self.range.start, self.clone());
    }

    pub fn unlisted() -> Vec<Self> {
        UNLISTED.read().values().cloned().collect()
    }

    /// Notes that `site` has the core free it, and reports a run that may still use it.
    pub fn free(&self, site: &CallSite, is_deferred: bool) {
        let mut lifetime = self.state.lifetime.lock();
        lifetime.end(site, if is_deferred { Ending::Deferred } else { Ending::Unused });
        lifetime.is_released = true;
        drop(lifetime);
        if self.is_freeable() {
            self.add_unlisted();
        }
        if self.state.home == Home::Mirrored {
            Model::lock().guards.free(self);
        }
        self.check_free();
    }

    /// Forgets the freed allocations that start in `range`, whose addresses are about to be reused.
    pub fn forget(range: Range<usize>) {
        let mut freed = UNLISTED.write();
        let starts: Vec<_> = freed.range(range).map(|(&start, _)| start).collect();
        let removed: Vec<_> = starts.iter().map(|start| freed.remove(start)).collect();
        drop((freed, removed));
    }

    /// Notes that a run uses it. A kernel may come upon its address after it was freed.
    pub fn add_user(&self, run: &Arc<Run>) {
        self.state.users.lock().add(run);
        if self.last_free().is_some_and(|free| free.time > run.submitted) {
            self.check_free();
        }
    }

    fn last_free(&self) -> Option<Free> {
        self.state.lifetime.lock().last_free.clone()
    }

    fn check_free(&self) {
        let user = self.state.users.lock().in_flight().cloned();
        if let (Some(Free { site, ending: Ending::Unused, .. }), Some(run)) =
            (&self.last_free(), user)
        {
            report(Kind::InFlight, site, |kind| {
                run.still_uses(kind, site, "frees", self).with(self.notes().into_iter().take(1))
            });
        }
    }

    /// Whether the host may free such a range.
    pub fn is_freeable(&self) -> bool {
        matches!(self.role, Role::Allocated(_) | Role::Imported(_)) && self.state.heap.is_none()
    }

    /// Whether it has ended for the program. A runtime may still have it.
    pub fn is_freed(&self) -> bool {
        self.state.lifetime.lock().is_freed()
    }

    pub fn is_released(&self) -> bool {
        self.state.lifetime.lock().is_released
    }

    /// Whether the host may access it.
    pub fn is_on_host(&self) -> bool {
        use MemoryKind::{Host, Shared};
        matches!(self.role, Role::Registered | Role::Allocated(Host | Shared))
    }

    pub fn is_hidden(&self) -> bool {
        self.state.home == Home::Hidden
    }

    /// Whether it is device memory that a runtime manages by rules of its own, as it does the heap.
    pub fn is_internal(&self) -> bool {
        self.is_hidden() && self.state.is_kept.load(Relaxed)
    }

    /// Whether a runtime decides when its contents are copied.
    pub fn is_managed_buffer(&self) -> bool {
        let (language, function) = self.site.origin();
        language == Language::Sycl && language.is_buffer(&function)
    }

    pub fn holds(&self, address: usize, size: usize) -> bool {
        address >= self.range.start && address.saturating_add(size) <= self.range.end
    }

    /// Where the byte at `address` is.
    pub fn translate(&self, address: usize) -> usize {
        self.state.storage.wrapping_add(address.wrapping_sub(self.range.start))
    }

    /// Where it was allocated and freed.
    pub fn notes(&self) -> Vec<Note> {
        if matches!(self.role, Role::Variable(_)) {
            return Vec::new();
        }
        if let Some(block) = &self.state.heap {
            return block.notes(self);
        }
        let free = self.last_free();
        let freed = free.map(|it| it.site.note(format_args!("{self} was freed")));
        std::iter::once(self.site.note(format_args!("{self} was made"))).chain(freed).collect()
    }
}

impl fmt::Display for Allocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = match &self.role {
            _ if self.state.heap.is_some() => "heap block",
            Role::Allocated(kind) => {
                let placement = match kind {
                    MemoryKind::Host => Placement::Host,
                    MemoryKind::Device => Placement::Device,
                    MemoryKind::Shared => Placement::Shared,
                };
                let (language, function) = self.site.origin();
                language.allocation(placement, &function)
            }
            Role::Imported(_) => "imported allocation",
            Role::Registered => "registered host memory",
            Role::Reserved => "reservation",
            Role::Variable(name) => return write!(f, "the global variable `{}`", demangle(name)),
        };
        write!(f, "{noun} #{}", self.state.number)
    }
}
