//! Stream-ordered allocation.
//!
//! Freed memory waits in its pool. The stream that freed it can have it again at once, and any
//! other once the work before the free has completed. Synchronising releases what a pool holds
//! beyond its threshold.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use parking_lot::Mutex;

use super::export_list::ExportList;
use super::free_list::{self, FreeBlock, FreeList};
use super::{Block, Kind, Memory, Owner};
use crate::device::Device;
use crate::error::{Code, Result, ensure, error};
use crate::handle::{Handle, Table};
use crate::marker::Marker;
use crate::stream::Stream;
use crate::{peers, tools};

pub static POOLS: Table<Pool> = Table::new("memory pool", Code::InvalidValue, Code::InvalidValue);

/// How many freed blocks an allocation polls for completion, oldest first.
const MAX_ASKED: usize = 16;

pub struct Pool {
    pub device: &'static Device,
    /// 0 for no limit.
    most_bytes: usize,
    pub sharing: Sharing,
    pub state: Mutex<State>,
}

pub enum Sharing {
    Private,
    Exportable(ExportList),
    /// It stands for another process's pool, and has no memory of its own.
    Imported(ExportList),
}

/// The current bytes, and their peak since the program last reset it.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub now: u64,
    pub peak: u64,
}

impl Usage {
    pub const ZERO: Self = Self { now: 0, peak: 0 };

    pub fn add(&mut self, bytes: usize) {
        self.now += bytes as u64;
        self.peak = self.peak.max(self.now);
    }

    pub fn subtract(&mut self, bytes: usize) {
        self.now -= bytes as u64;
    }
}

pub struct State {
    /// The three `hipMemPoolReuse...` attributes. Only the second, opportunistic reuse, matters.
    pub reuse: [i32; 3],
    pub release_threshold: u64,
    pub reserved: Usage,
    pub used: Usage,
    /// The `hipMemAccessFlags` of other devices.
    pub access: BTreeMap<i32, u32>,
    allocated: HashMap<usize, Memory>,
    free_list: FreeList,
}

impl Pool {
    pub fn create(device: &'static Device, most_bytes: usize, sharing: Sharing) -> Handle {
        let state = State {
            reuse: [1; 3],
            release_threshold: 0,
            reserved: Usage::ZERO,
            used: Usage::ZERO,
            access: BTreeMap::new(),
            allocated: HashMap::new(),
            free_list: FreeList::default(),
        };
        POOLS.add(Self { device, most_bytes, sharing, state: Mutex::new(state) })
    }

    pub fn exports(&self) -> Result<&ExportList> {
        match &self.sharing {
            Sharing::Exportable(exports) => Ok(exports),
            _ => Err(error!(InvalidValue, "the pool was made with no handle type")),
        }
    }

    /// The default and the current pool of a device.
    pub fn of(device: &'static Device) -> [Handle; 2] {
        *device
            .settings
            .lock()
            .pools
            .get_or_insert_with(|| [Self::create(device, 0, Sharing::Private); 2])
    }

    pub fn allocate(self: Arc<Self>, size: usize, stream: &Stream) -> Result<usize> {
        let mut memory = self.obtain(size, stream).or_else(|error| match error.code {
            Code::OutOfMemory => self.obtain_when_full(size, stream),
            _ => Err(error),
        });
        while matches!(&memory, Err(error) if error.code == Code::OutOfMemory)
            && free_list::await_orphaned(self.device)?
        {
            memory = self.obtain_when_full(size, stream);
        }
        let memory = memory?;
        let (address, mut state) = (memory.address(), self.state.lock());
        state.used.add(memory.size());
        peers::grant(address, memory.size(), state.accessors());
        state.allocated.insert(address, memory);
        drop(state);
        Ok(Block::new(self.device, address, size, Kind::Device, Owner::Pool(self)).enter())
    }

    /// Memory for which `stream` need not wait.
    fn obtain(&self, size: usize, stream: &Stream) -> Result<Memory> {
        let mut state = self.state.lock();
        // No more than an eighth is wasted.
        let sizes = size..=size.saturating_add(size / 8);
        let asked = if state.reuse[1] == 0 { 0 } else { MAX_ASKED };
        let idle = || state.free_list.smallest_first(&sizes).take(asked).find(|it| it.1.is_idle());
        let own = [Some(stream.handle), None]
            .into_iter()
            .find_map(|it| state.free_list.freed_by(it, &sizes));
        let found = own.or_else(|| Some(idle()?.0));
        if let Some(entry) = found.and_then(|sequence| state.free_list.take(sequence)) {
            return self.reuse(&mut state, entry, size);
        }
        // Release blocks of other sizes, since otherwise ever-changing sizes would fill the device.
        let keep = state.reserved.now.saturating_sub(size as u64).max(state.release_threshold);
        state.trim_oldest(keep, asked);
        self.reserve(&mut state, size)
    }

    /// Reuses freed memory that earlier work is still using. The stream waits for that work if one
    /// block is large enough, and the host if only several together are.
    fn obtain_when_full(&self, size: usize, stream: &Stream) -> Result<Memory> {
        let mut state = self.state.lock();
        let large_enough =
            state.free_list.smallest_first(&(size..=usize::MAX)).next().map(|it| it.0);
        if let Some(block) = large_enough.and_then(|it| state.free_list.take(it)) {
            let freed = block.freed.clone();
            let memory = self.reuse(&mut state, block, size)?;
            drop(state);
            if let Some((_, marker)) = freed {
                stream.append(|batch| batch.wait(marker))?;
            }
            return Ok(memory);
        }
        let limit = if self.most_bytes == 0 {
            self.device.properties.total_memory
        } else {
            self.most_bytes
        };
        let could_fit = size.saturating_add(state.used.now as usize) <= limit;
        let pending = state.free_list.oldest_first().filter_map(|(_, entry)| entry.freed.clone());
        let pending: Vec<_> = pending.filter(|_| could_fit).collect();
        drop(state);
        for (_, marker) in pending {
            self.device.fault.note(marker.synchronise())?;
        }
        release_idle();
        let mut state = self.state.lock();
        state.trim(0);
        self.reserve(&mut state, size)
    }

    /// The memory of a free block, for an allocation of `size`. The checker tells allocations apart by
    /// their addresses, so there fresh memory takes the block's place.
    fn reuse(&self, state: &mut State, block: FreeBlock, size: usize) -> Result<Memory> {
        if tools::checker().is_none() {
            return Ok(block.memory);
        }
        state.reserved.subtract(block.memory.size());
        free_list::orphan(block);
        self.reserve(state, size)
    }

    fn reserve(&self, state: &mut State, size: usize) -> Result<Memory> {
        let total = size.saturating_add(state.reserved.now as usize);
        let most = self.most_bytes;
        ensure!(most == 0 || total <= most, OutOfMemory, "the pool is limited to {most} bytes");
        let memory = Memory::new(self.device, Kind::Device, size)?;
        state.reserved.add(size);
        Ok(memory)
    }

    pub fn free(&self, address: usize, freed: Option<(Handle, Marker)>) -> Result {
        let block = super::forget(address)?;
        let mut state = self.state.lock();
        let memory = state
            .allocated
            .remove(&address)
            .ok_or_else(|| error!(InvalidValue, "{address:#x} is not allocated from this pool"))?;
        state.used.subtract(memory.size());
        // Another process may go on using what it has opened.
        state.free_list.add(FreeBlock { memory, freed }, !block.is_exported());
        if block.is_exported()
            && let Sharing::Exportable(exports) = &self.sharing
        {
            exports.remove(address)?;
        }
        Ok(())
    }
}

impl State {
    /// Sets a device's `hipMemAccessFlags`, for what is allocated already too.
    pub fn set_access(&mut self, ordinal: i32, flags: u32) {
        self.access.insert(ordinal, flags);
        for (&address, memory) in &self.allocated {
            peers::grant(address, memory.size(), self.accessors());
        }
    }

    /// The other devices that may access its memory.
    pub fn accessors(&self) -> impl Iterator<Item = i32> {
        self.access.iter().filter(|&(_, &flags)| flags != 0).map(|(&ordinal, _)| ordinal)
    }

    /// Releases idle memory until no more than `keep` bytes are reserved.
    pub fn trim(&mut self, keep: u64) {
        self.trim_oldest(keep, usize::MAX);
    }

    /// As [`trim`](Self::trim), but among no more than `count` blocks.
    fn trim_oldest(&mut self, keep: u64, count: usize) {
        let mut released = Vec::new();
        for (sequence, entry) in self.free_list.oldest_first().take(count) {
            if self.reserved.now <= keep {
                break;
            }
            if entry.is_idle() {
                self.reserved.subtract(entry.memory.size());
                released.push(sequence);
            }
        }
        for sequence in released {
            self.free_list.take(sequence);
        }
    }
}

/// Releases the idle memory that pools hold beyond their thresholds.
pub fn trim_to_thresholds() {
    trim_all(|state| state.release_threshold);
}

/// Releases all the idle memory that pools hold.
pub fn release_idle() {
    trim_all(|_| 0);
}

fn trim_all(keep: impl Fn(&State) -> u64) {
    if free_list::exist() {
        free_list::release_orphaned();
        for pool in POOLS.select(|_| true) {
            let mut state = pool.state.lock();
            let keep = keep(&state);
            state.trim(keep);
        }
    }
}
