//! Allocations whose addresses say which allocation they are, even after a free.
//!
//! Device memory gets addresses that the host cannot touch and that are never used again; its
//! bytes are elsewhere. Nor are those of host and shared memory in the mirror; outside it, such memory
//! is held back for a while after it is freed.

use std::any::Any;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;
use plinth_core::device::{Device, IpcToken, Memory, MemoryKind};
use plinth_core::{Result, Role};
use plinth_os::memory::Protection;

use crate::allocation::{Allocation, Home, MARGIN, State};
use crate::host::{hidden, mirror};
use crate::model::Model;

/// How many freed allocations are remembered, and how many addresses those of the host may hold.
const REMEMBERED: usize = 16 << 10;
const HELD_BYTES: usize = 4 << 30;

pub fn allocate(
    cpu: &Arc<dyn Device>,
    kind: MemoryKind,
    size: usize,
    alignment: usize,
) -> Result<Box<dyn Memory>> {
    let is_device = kind == MemoryKind::Device;
    let mirrored = (!is_device).then(|| mirror::Pages::new(cpu, kind, size + MARGIN, alignment));
    let (home, start, memory): (_, _, Arc<dyn Memory>) = match mirrored.flatten() {
        Some(pages) => (Home::Mirrored, pages.front.start, Arc::new(pages)),
        None => {
            let memory = cpu.allocate(kind, size + MARGIN, alignment)?;
            match is_device.then(|| hidden::reserve(size, alignment)).flatten() {
                Some(start) => (Home::Hidden, start, memory.into()),
                None => (Home::Plain, memory.address(), memory.into()),
            }
        }
    };
    let state = State::new(
        &Role::Allocated(kind),
        size,
        (home, memory.address()),
        Some(memory.clone()),
        None,
    );
    Ok(Box::new(Block { memory, range: start..start + size, state: Some(state) }))
}

pub fn imported(memory: Box<dyn Memory>) -> Box<dyn Memory> {
    let range = memory.address()..memory.address() + memory.size();
    Box::new(Block { memory: memory.into(), range, state: None })
}

/// Gives a new allocation of the core's its state. `memory` is what the device made for it.
pub fn annotate(allocation: &plinth_core::Allocation, memory: Option<&dyn Memory>) {
    let block = memory.and_then(|memory| (memory as &dyn Any).downcast_ref::<Block>());
    let range = &allocation.range;
    let plain =
        || State::new(&allocation.role, range.len(), (Home::Plain, range.start), None, None);
    let state = block.and_then(|block| block.state.clone()).unwrap_or_else(plain);
    if state.home == Home::Mirrored {
        Model::lock().guards.add(range.clone());
    }
    state.annotate(allocation);
}

struct Block {
    memory: Arc<dyn Memory>,
    /// The addresses that the program knows.
    range: Range<usize>,
    /// Imported memory has none, and is not remembered after it is released.
    state: Option<Arc<State>>,
}

impl Memory for Block {
    fn address(&self) -> usize {
        self.range.start
    }

    fn size(&self) -> usize {
        self.range.len()
    }

    fn export(&self) -> Result<IpcToken> {
        if let Some(state) = &self.state {
            // Another process's writes are not seen.
            state.shadows.assume_written();
        }
        self.memory.export()
    }

    fn exports_in_use(&self) -> bool {
        self.memory.exports_in_use()
    }
}

/// The addresses of a freed allocation, and the memory that keeps them from reuse.
type Released = (Range<usize>, Option<Arc<dyn Memory>>);

/// Oldest first.
struct Quarantine {
    blocks: VecDeque<Released>,
    bytes: usize,
}

impl Drop for Block {
    fn drop(&mut self) {
        static QUARANTINE: Mutex<Quarantine> =
            Mutex::new(Quarantine { blocks: VecDeque::new(), bytes: 0 });
        let Some(state) = &self.state else { return Allocation::forget(self.range.clone()) };
        state.block.lock().take();
        state.shadows.release();
        let held = (state.home == Home::Plain).then(|| self.memory.clone());
        if let Some(memory) = &held {
            // SAFETY: the pages are this block's, and nothing may use their contents any more.
            unsafe { plinth_os::memory::discard(state.storage..state.storage + memory.size()) };
        }
        let mut quarantine = QUARANTINE.lock();
        quarantine.bytes += held.as_ref().map_or(0, |memory| memory.size());
        quarantine.blocks.push_back((self.range.clone(), held));
        while quarantine.blocks.len() > REMEMBERED || quarantine.bytes > HELD_BYTES {
            let Some((oldest, memory)) = quarantine.blocks.pop_front() else { break };
            // Pages that differ from their neighbours count against the limit on mappings.
            if mirror::behind(oldest.start).is_some() {
                mirror::protect(&oldest, Protection::ReadWrite);
            }
            Allocation::forget(oldest);
            quarantine.bytes -= memory.map_or(0, |memory| memory.size());
        }
    }
}
