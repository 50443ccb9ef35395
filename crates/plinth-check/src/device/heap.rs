//! The blocks that kernels allocate. Each gets addresses of its own, and so is an allocation like any
//! other, while its bytes stay where the program's allocator has put them.

use std::collections::VecDeque;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use plinth_compiler::instrument::abi::Region;
use plinth_finding::{Frame, Note};

use super::wording::Incident;
use crate::allocation::{Allocation, Home, State};
use crate::host::hidden;
use crate::lifetime::Ending;

/// How many blocks are followed at a time, as each takes a few pages of shadows. Others are only part of
/// the heap. As many are remembered after they are freed.
const MOST_BLOCKS: usize = 16 << 10;

static LIVE: AtomicUsize = AtomicUsize::new(0);

pub struct HeapBlock {
    heap: Allocation,
    /// As the allocator knows it.
    address: usize,
    allocated: Vec<Frame>,
    freed: OnceLock<Vec<Frame>>,
}

impl HeapBlock {
    pub fn notes(&self, name: &Allocation) -> Vec<Note> {
        let stacks = [(&self.allocated, "allocated")]
            .into_iter()
            .chain(self.freed.get().map(|it| (it, "freed")));
        stacks
            .map(|(stack, verb)| Note {
                message: format!("{name} was {verb} here"),
                stack: stack.clone(),
            })
            .collect()
    }
}

pub fn live_blocks() -> impl Iterator<Item = Allocation> {
    let is_live =
        |it: &Allocation| it.state.heap.as_ref().is_some_and(|block| !block.heap.is_freed());
    Allocation::unlisted().into_iter().filter(is_live)
}

/// The address for the program to use, if the block is followed.
pub fn allocate(incident: &Incident, address: usize, size: usize) -> Option<usize> {
    let (launch, heap) =
        (incident.launch, Allocation::at(address).filter(|it| it.holds(address, size))?);
    // A launch holds the shadows of all that it has touched.
    if LIVE.load(Relaxed).max(launch.allocations.lock().len()) >= MOST_BLOCKS {
        return None;
    }
    let start = hidden::reserve(size, 1 << address.trailing_zeros().min(16))?;
    let record = heap.part(start..start + size, launch.run?.command.site.clone());
    let (place, memory) =
        ((Home::Hidden, heap.translate(address)), heap.state.block.lock().clone());
    let block = HeapBlock {
        heap,
        address,
        allocated: incident.frames(incident.site),
        freed: OnceLock::new(),
    };
    State::new(&record.role, size, place, memory, Some(block)).annotate(&record);
    Allocation::of(Arc::new(record))?.add_unlisted();
    LIVE.fetch_add(1, Relaxed);
    Some(start)
}

/// The address for the allocator to free, or 0 if the pointer is wrong.
pub fn free(incident: &Incident, address: usize) -> usize {
    static FREED: Mutex<VecDeque<usize>> = Mutex::new(VecDeque::new());
    let found = Allocation::at(address);
    if address == 0 || found.as_ref().is_some_and(|it| it.state.is_kept.load(Relaxed)) {
        return address;
    }
    let right = found
        .as_ref()
        .filter(|it| it.range.start == address)
        .and_then(|it| Some((it, it.state.heap.as_ref()?)));
    let Some((allocation, block)) =
        right.filter(|it| it.1.freed.set(incident.frames(incident.site)).is_ok())
    else {
        incident.invalid_free(address, found.as_ref());
        return 0;
    };
    allocation.state.lifetime.lock().end(&allocation.site, Ending::Deferred);
    allocation.state.block.lock().take();
    allocation.state.shadows.release();
    let bindings = incident.launch.allocations.lock();
    for binding in (0..=4).filter_map(|shift| bindings.get(&(address, 1 << shift))) {
        binding.change(|region| Region { size: 0, ..region });
    }
    drop(bindings);
    LIVE.fetch_sub(1, Relaxed);
    let mut freed = FREED.lock();
    freed.push_back(address);
    if freed.len() > MOST_BLOCKS
        && let Some(oldest) = freed.pop_front()
    {
        Allocation::forget(oldest..oldest + 1);
    }
    block.address
}
