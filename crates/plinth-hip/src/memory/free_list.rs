//! The freed blocks of a pool, found by age, by size and by the stream that freed them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;

use super::Memory;
use crate::device::Device;
use crate::error::Result;
use crate::handle::Handle;
use crate::marker::Marker;
use crate::tools;

/// The number of free blocks in all pools, so that synchronising need not look when there are none.
static COUNT: AtomicUsize = AtomicUsize::new(0);

/// The free blocks that are in no pool any more, and that earlier work may still be using.
static ORPHANED: Mutex<Vec<FreeBlock>> = Mutex::new(Vec::new());

pub struct FreeBlock {
    pub memory: Memory,
    /// The stream that freed it, and the point at which it did.
    pub freed: Option<(Handle, Marker)>,
}

impl FreeBlock {
    pub fn is_idle(&self) -> bool {
        self.freed.as_ref().is_none_or(|(_, marker)| tools::peek(marker).unwrap_or(true))
    }

    fn stream(&self) -> Option<Handle> {
        self.freed.as_ref().map(|&(stream, _)| stream)
    }
}

/// Identifies a free block. Blocks that were freed later have larger numbers.
pub type Sequence = u64;

#[derive(Default)]
pub struct FreeList {
    by_age: BTreeMap<Sequence, FreeBlock>,
    by_size: BTreeSet<(usize, Sequence)>,
    by_stream: BTreeSet<(Option<Handle>, usize, Sequence)>,
    last: Sequence,
}

impl FreeList {
    /// One that is not `reusable` is found only by its age.
    pub fn add(&mut self, block: FreeBlock, reusable: bool) {
        self.last += 1;
        if reusable {
            self.by_size.insert((block.memory.size(), self.last));
            self.by_stream.insert((block.stream(), block.memory.size(), self.last));
        }
        self.by_age.insert(self.last, block);
        COUNT.fetch_add(1, Ordering::Relaxed);
    }

    pub fn take(&mut self, sequence: Sequence) -> Option<FreeBlock> {
        let block = self.by_age.remove(&sequence)?;
        self.by_size.remove(&(block.memory.size(), sequence));
        self.by_stream.remove(&(block.stream(), block.memory.size(), sequence));
        COUNT.fetch_sub(1, Ordering::Relaxed);
        Some(block)
    }

    pub fn oldest_first(&self) -> impl Iterator<Item = (Sequence, &FreeBlock)> {
        self.by_age.iter().map(|(&sequence, block)| (sequence, block))
    }

    pub fn smallest_first(
        &self,
        sizes: &RangeInclusive<usize>,
    ) -> impl Iterator<Item = (Sequence, &FreeBlock)> {
        let found = self.by_size.range((*sizes.start(), 0)..=(*sizes.end(), Sequence::MAX));
        found.map(|&(_, sequence)| (sequence, &self.by_age[&sequence]))
    }

    /// The smallest block that `stream` freed. `None` stands for the synchronous `hipFree`.
    pub fn freed_by(
        &self,
        stream: Option<Handle>,
        sizes: &RangeInclusive<usize>,
    ) -> Option<Sequence> {
        let wanted = (stream, *sizes.start(), 0)..=(stream, *sizes.end(), Sequence::MAX);
        self.by_stream.range(wanted).next().map(|&(_, _, sequence)| sequence)
    }
}

impl Drop for FreeList {
    fn drop(&mut self) {
        ORPHANED.lock().extend(std::mem::take(&mut self.by_age).into_values());
        release_orphaned();
    }
}

pub fn exist() -> bool {
    COUNT.load(Ordering::Relaxed) > 0
}

/// Releases a block that was taken from its list, once no work is using it.
pub fn orphan(block: FreeBlock) {
    ORPHANED.lock().push(block);
    COUNT.fetch_add(1, Ordering::Relaxed);
    release_orphaned();
}

/// Under the checker a block that would have been reused is orphaned, and still takes room. Waits for
/// the work that may be using those of a device, releases them, and says whether there were any.
pub fn await_orphaned(device: &Device) -> Result<bool> {
    if tools::checker().is_none() {
        return Ok(false);
    }
    let orphaned = ORPHANED.lock();
    let own = orphaned.iter().filter(|block| block.memory.device == device);
    let pending: Vec<_> = own.filter_map(|block| block.freed.clone()).collect();
    drop(orphaned);
    for (_, marker) in &pending {
        device.fault.note(marker.synchronise())?;
    }
    release_orphaned();
    Ok(!pending.is_empty())
}

pub fn release_orphaned() {
    let idle: Vec<_> = ORPHANED.lock().extract_if(.., |block| block.is_idle()).collect();
    COUNT.fetch_sub(idle.len(), Ordering::Relaxed);
}
