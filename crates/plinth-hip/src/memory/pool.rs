//! Stream-ordered allocation.
//!
//! Freed memory waits in its pool. The stream that freed it can have it again at once, and any
//! other once the work before the free has completed. Synchronising releases what a pool holds
//! beyond its threshold.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;

use super::{Block, Kind, Memory, Owner};
use crate::device::Device;
use crate::error::{Code, Result, ensure, error};
use crate::handle::{Handle, Table};
use crate::marker::Marker;
use crate::stream::Stream;

pub static POOLS: Table<Pool> = Table::new("memory pool", Code::InvalidValue, Code::InvalidValue);

/// How many freed blocks all pools hold, so that synchronising need not look when there are none.
static SPARE_BLOCKS: AtomicUsize = AtomicUsize::new(0);

pub struct Pool {
    pub device: &'static Device,
    /// 0 for no limit.
    most_bytes: usize,
    pub sharing: Sharing,
    pub state: Mutex<State>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    Private,
    Exportable,
    /// It stands for another process's pool, and has no memory of its own.
    Imported,
}

/// Bytes now, and the most since the program last cleared that.
#[derive(Clone, Copy, Default)]
pub struct Gauge {
    pub now: u64,
    pub peak: u64,
}

impl Gauge {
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
    pub reserved: Gauge,
    pub used: Gauge,
    /// The `hipMemAccessFlags` of other devices.
    pub access: BTreeMap<i32, u32>,
    lent: HashMap<usize, Memory>,
    spare: Vec<Spare>,
}

struct Spare {
    memory: Memory,
    /// The stream that freed it, and the point at which it did.
    freed: Option<(Handle, Marker)>,
}

impl Spare {
    fn is_idle(&self) -> bool {
        self.freed.as_ref().is_none_or(|(_, marker)| marker.is_signalled().unwrap_or(true))
    }
}

impl Drop for State {
    fn drop(&mut self) {
        SPARE_BLOCKS.fetch_sub(self.spare.len(), Ordering::Relaxed);
        // A destroyed pool's memory may still be in use by work before its free.
        for (_, marker) in self.spare.iter().filter_map(|spare| spare.freed.as_ref()) {
            let _ = marker.synchronise();
        }
    }
}

impl Pool {
    pub fn create(device: &'static Device, most_bytes: usize, sharing: Sharing) -> Handle {
        let state = State {
            reuse: [1; 3],
            release_threshold: 0,
            reserved: Gauge::ZERO,
            used: Gauge::ZERO,
            access: BTreeMap::new(),
            lent: HashMap::new(),
            spare: Vec::new(),
        };
        POOLS.add(Self { device, most_bytes, sharing, state: Mutex::new(state) })
    }

    pub fn check_exportable(&self) -> Result {
        ensure!(self.sharing == Sharing::Exportable, "the pool was made with no handle type");
        Ok(())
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
        let mut state = self.state.lock();
        let opportunistic = state.reuse[1] != 0;
        let fits = |spare: &Spare| {
            let own = spare.freed.as_ref().is_none_or(|(freer, _)| *freer == stream.handle);
            // No more than an eighth is wasted.
            (size..=size.saturating_add(size / 8)).contains(&spare.memory.size())
                && (own || opportunistic && spare.is_idle())
        };
        let memory = match state.spare.iter().position(fits) {
            Some(index) => state.take_spare(index),
            None => {
                let memory = self.reserve(&state, size).or_else(|_| {
                    state.trim(0);
                    self.reserve(&state, size)
                })?;
                state.reserved.add(size);
                memory
            }
        };
        state.used.add(memory.size());
        let address = memory.address();
        state.lent.insert(address, memory);
        drop(state);
        Ok(Block::new(self.device, address, size, Kind::Device, Owner::Pool(self)).enter())
    }

    fn reserve(&self, state: &State, size: usize) -> Result<Memory> {
        let total = size.saturating_add(state.reserved.now as usize);
        let most = self.most_bytes;
        ensure!(most == 0 || total <= most, OutOfMemory, "the pool is limited to {most} bytes");
        Memory::new(self.device, Kind::Device, size)
    }

    pub fn give_back(&self, address: usize, freed: Option<(Handle, Marker)>) -> Result {
        super::forget(address)?;
        let mut state = self.state.lock();
        let memory = state.lent.remove(&address).ok_or_else(|| error!(InvalidValue, "not lent"))?;
        state.used.subtract(memory.size());
        state.spare.push(Spare { memory, freed });
        SPARE_BLOCKS.fetch_add(1, Ordering::Relaxed);
        Ok(())
    }
}

impl State {
    fn take_spare(&mut self, index: usize) -> Memory {
        SPARE_BLOCKS.fetch_sub(1, Ordering::Relaxed);
        self.spare.swap_remove(index).memory
    }

    /// Releases idle memory until no more than `keep` bytes are reserved.
    pub fn trim(&mut self, keep: u64) {
        while self.reserved.now > keep {
            let Some(index) = self.spare.iter().position(Spare::is_idle) else { return };
            let memory = self.take_spare(index);
            self.reserved.subtract(memory.size());
        }
    }
}

pub fn release_spare() {
    if SPARE_BLOCKS.load(Ordering::Relaxed) > 0 {
        for pool in POOLS.select(|_| true) {
            let mut state = pool.state.lock();
            let threshold = state.release_threshold;
            state.trim(threshold);
        }
    }
}
