//! What instrumented code calls: it looks pointers up, and decides what an access has done wrong.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem::ManuallyDrop;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::RwLock;
use plinth_compiler::instrument::abi::{Event, Region, Table};
use plinth_compiler::instrument::{Action, FOUND, Mode, Space};
use plinth_finding::Kind;

use super::binding::{Binding, Target, Usability};
use super::heap;
use super::launch::Launch;
use super::wording::{Incident, Spot};
use crate::allocation::Allocation;
use crate::host::hidden;

/// Addresses below this come from a null pointer.
const NULL_REACH: usize = 1 << 30;

/// The work-items that a thread may be running side by side.
const LANES: u64 = 64;

/// What a thread remembers of its launch.
struct Memory {
    launch: u64,
    /// The kernel's own objects whose addresses have escaped, by address and number, each with how
    /// lately it was declared.
    declared: BTreeMap<(u64, usize), (u64, Arc<Binding>)>,
    declarations: u64,
    /// The allocation that was last looked up.
    last: Option<Arc<Binding>>,
    /// The last read of unwritten bytes at each site, in each lane.
    unwritten: BTreeMap<(usize, u64), Spot>,
}

impl Memory {
    const fn new(launch: u64) -> Self {
        Self {
            launch,
            declared: BTreeMap::new(),
            declarations: 0,
            last: None,
            unwritten: BTreeMap::new(),
        }
    }

    fn object_at(&self, address: u64) -> Option<&Arc<Binding>> {
        // Objects overlap only where one has taken the place of another.
        let below =
            self.declared.range(..=(address, usize::MAX)).rev().take(8).map(|(_, found)| found);
        let holding = below.filter(|(_, it)| address - it.region().start <= it.region().size);
        let inside_first = |(turn, it): &&(u64, Arc<Binding>)| {
            (address - it.region().start < it.region().size, *turn)
        };
        holding.max_by_key(inside_first).map(|(_, binding)| binding)
    }
}

thread_local! {
    /// Has no destructor, so that it still works in handlers that run at exit.
    static MEMORY: ManuallyDrop<RefCell<Memory>> = const { ManuallyDrop::new(RefCell::new(Memory::new(0))) };
}

/// See [`Handler`](plinth_compiler::instrument::abi::Handler).
pub unsafe extern "C" fn handle(
    table: *const Table,
    code: u64,
    item: u64,
    region: *const Region,
    offset: u64,
    detail: u64,
) -> u64 {
    // SAFETY: the engine made the table, and each region's tag is its binding, which outlives it.
    let (launch, binding) = unsafe {
        let binding = region.as_ref().map(|region| &*(region.tag as *const Binding));
        (&*(*table).context.cast::<Launch>(), binding)
    };
    let (event, site) = Event::decode(code);
    let incident = Incident { launch, site, item };
    let answer = panic::catch_unwind(AssertUnwindSafe(|| {
        MEMORY.with(|memory| {
            let memory = &mut *memory.borrow_mut();
            if memory.launch != launch.number {
                *memory = Memory::new(launch.number);
            }
            match (event, binding) {
                (Event::Find, _) => return find(launch, memory, offset),
                (Event::BadAccess, Some(binding)) => {
                    return stray(&incident, memory, binding, offset, detail);
                }
                (Event::Declare, Some(binding)) => declare(launch, memory, binding, offset, detail),
                (Event::Cells, Some(binding)) => declare_cells(memory, binding, offset, detail),
                (Event::WrongMask, _) => Incident { site: offset as usize, ..incident }
                    .wrong_mask((detail >> 32) as u32, detail as u32),
                (Event::Allocated, _) => {
                    return heap::allocate(&incident, offset as usize, detail as usize)
                        .map(|it| it as u64);
                }
                (Event::Freeing, _) => return Some(heap::free(&incident, offset as usize) as u64),
                // A copy matters only where the host can read it.
                (Event::Used, Some(binding)) if !is_on_host(binding) => {}
                (Event::Race, Some(binding)) => {
                    incident.race(&Spot::of(binding, offset, 0), detail)
                }
                (Event::Uninitialised, Some(binding)) => {
                    memory
                        .unwritten
                        .insert((site, item % LANES), Spot::of(binding, offset, detail));
                }
                (Event::Used, _) => {
                    incident.unwritten(
                        detail as usize,
                        memory.unwritten.get(&(detail as usize, item % LANES)),
                    );
                }
                (Event::Signal, _) => launch.has_signalled.store(true, Relaxed),
                (Event::Divergence, _) => incident.divergence(detail as usize),
                (_, None) => {}
            }
            None
        })
    }));
    // A look-up that finds nothing is answered with the region that it came with, which is empty.
    answer.ok().flatten().unwrap_or(match event {
        Event::Find => region as u64,
        Event::Allocated => offset,
        _ => 0,
    })
}

fn is_on_host(binding: &Binding) -> bool {
    matches!(&binding.target, Target::Allocation(it, _) if it.is_on_host())
}

/// The start and the end of each constant that has escaped. One kernel may leave the address of its own copy
/// of a virtual table or a string for another.
static CONSTANTS: RwLock<BTreeMap<u64, u64>> = RwLock::new(BTreeMap::new());

fn is_constant(address: u64, bytes: u64) -> bool {
    CONSTANTS
        .read()
        .range(..=address)
        .next_back()
        .is_some_and(|(_, &end)| address.saturating_add(bytes) <= end)
}

fn declare(launch: &Launch, memory: &mut Memory, object: &Binding, address: u64, written: u64) {
    let Target::Object(index) = object.target else { return };
    let size = object.region().size;
    if launch.instrumented.plan.objects[index].source.space() == Space::Constant
        && !is_constant(address, size)
    {
        CONSTANTS.write().insert(address, address + size);
    }
    let region = Region {
        start: address,
        size: object.region().size,
        storage: address,
        ..Region::default()
    };
    memory.declarations += 1;
    let entry = memory.declared.entry((address, index));
    let (turn, binding) = entry.or_insert_with(|| (0, Binding::new(region, Target::Object(index))));
    *turn = memory.declarations;
    binding.change(|region| Region { written, ..region });
}

fn declare_cells(memory: &Memory, object: &Binding, address: u64, cells: u64) {
    /// Local memory needs no marks, but code that has looked a pointer up sets them all the same.
    static MARKS: [AtomicU8; 4096] = [const { AtomicU8::new(0) }; _];
    if let Target::Object(index) = object.target
        && let Some((_, binding)) = memory.declared.get(&(address, index))
    {
        binding.change(|region| Region { cells, marks: MARKS.as_ptr() as u64, ..region });
    }
}

/// The address of the region that a pointer belongs to.
fn find(launch: &Launch, memory: &mut Memory, address: u64) -> Option<u64> {
    let holds = |it: &&Arc<Binding>| address.wrapping_sub(it.region().start) < it.region().size;
    if let Some(known) = memory.last.as_ref().filter(holds).or_else(|| memory.object_at(address)) {
        return Some(known.address());
    }
    Some(memory.last.insert(launch.bind(Allocation::at(address as usize)?, FOUND)).address())
}

fn is_mapped(address: usize) -> bool {
    plinth_os::memory::is_mapped(address, 1)
}

/// Judges an access that the inline checks did not pass, and says where to make it, if anywhere.
fn stray(
    incident: &Incident,
    memory: &Memory,
    binding: &Binding,
    offset: u64,
    bytes: u64,
) -> Option<u64> {
    let launch = incident.launch;
    let Action::Access { mode, alignment } = incident.action(incident.site).clone() else {
        return None;
    };
    let address = binding.region().start.wrapping_add(offset) as usize;
    let spot = Spot::of(binding, offset, bytes);
    let is_inside = |region: &Region| {
        (address as u64)
            .checked_sub(region.start)
            .is_some_and(|it| it.saturating_add(bytes) <= region.size)
    };
    let refuse = |kind, spot: &Spot| {
        incident.access(kind, spot);
        None
    };
    let in_allocation = |allocation: &Allocation, usability| {
        let spot = Spot::in_allocation(allocation, address, bytes);
        match usability {
            Usability::Freed => return refuse(Kind::UseAfterFree, &spot),
            _ if allocation.state.heap.is_some() && allocation.is_freed() => {
                return refuse(Kind::UseAfterFree, &spot);
            }
            _ if !allocation.holds(address, bytes as usize) => {
                return refuse(Kind::OutOfBounds, &spot);
            }
            Usability::NotResident => incident.access(Kind::NotResident, &spot),
            Usability::Foreign => {
                if let Some(denial) = launch.denial(allocation, address..address + bytes as usize) {
                    incident.foreign(denial, &spot);
                }
            }
            Usability::Usable => {}
        }
        if !address.is_multiple_of(alignment as usize) {
            incident.access(Kind::Misaligned, &spot);
        }
        if mode != Mode::Read {
            let start = address - allocation.range.start;
            allocation.state.shadows.note_write(start..start + bytes as usize, None);
        }
        Some(allocation.translate(address) as u64)
    };
    let by_address = |allocation: Allocation| {
        let binding = launch.bind(allocation, FOUND);
        let Target::Allocation(allocation, usability) = &binding.target else { return None };
        in_allocation(allocation, *usability)
    };
    // A pointer to the end of one local argument is also a pointer to the start of the next.
    let is_just_before = |end: u64| end == binding.region().start && (offset as i64) < 0;
    let declared = memory.object_at(address as u64).map(|it| it.region()).filter(is_inside);
    let in_object = |region: Region| {
        if mode != Mode::Read && region.written != 0 {
            let shadow = region.written + (address as u64 - region.start);
            // SAFETY: the access is inside the object, whose shadow is as long.
            unsafe { (shadow as *mut u8).write_bytes(0xff, bytes as usize) };
        }
        address as u64
    };
    match &binding.target {
        _ if bytes == 0 => Some(1),
        Target::Allocation(allocation, usability) => in_allocation(allocation, *usability),
        Target::Object(_) if is_inside(&binding.region()) => {
            let is_found = binding.region().storage != 0;
            let place = if is_found { address as u64 } else { offset };
            if !place.is_multiple_of(alignment.into()) {
                incident.access(Kind::Misaligned, &spot);
            }
            Some(in_object(binding.region()).max(1))
        }
        Target::Object(index) => {
            // Work-items that wait take turns on one stack, so a frame there may be another's.
            let is_doubtful = launch.instrumented.kernel.uses.recursion
                && launch.instrumented.kernel.uses.observes_groups()
                && launch.instrumented.plan.objects[*index].source.space() == Space::Private;
            let is_found = binding.region().storage != 0;
            match declared
                .filter(|it| is_found && (is_doubtful || is_just_before(it.start + it.size)))
            {
                Some(region) => Some(in_object(region)),
                None => refuse(Kind::OutOfBounds, &spot),
            }
        }
        Target::Unknown if declared.is_some() => declared.map(in_object),
        Target::Unknown if mode == Mode::Read && is_constant(address as u64, bytes) => {
            Some(address as u64)
        }
        Target::Unknown => match Allocation::near(address) {
            Some(allocation) => by_address(allocation),
            None if !hidden::is_hidden(address) && is_mapped(address) => {
                incident.access(Kind::HostPointer, &spot);
                Some(address as u64)
            }
            None => {
                *launch.fault.lock() = Some(address);
                let is_null = (address as isize).unsigned_abs() < NULL_REACH;
                refuse(if is_null { Kind::NullPointer } else { Kind::OutOfBounds }, &spot)
            }
        },
    }
}
