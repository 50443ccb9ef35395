//! Memory that a graph allocates.
//!
//! Its address must be known when the node is made and be the same in every launch, so the memory
//! is reserved from then on. Launches only bring it to life and end its life.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use crate::device::Device;
use crate::error::{Result, ensure, error};
use crate::memory::pool::Gauge;
use crate::memory::{self, Block, Kind, Memory, Owner};

static LEDGER: Mutex<Ledger> =
    Mutex::new(Ledger { all: BTreeMap::new(), alive: BTreeMap::new(), gauges: BTreeMap::new() });

struct Ledger {
    all: BTreeMap<usize, Weak<GraphMemory>>,
    /// What has been allocated and not freed outlives its graph.
    alive: BTreeMap<usize, Arc<GraphMemory>>,
    /// The bytes alive on each device.
    gauges: BTreeMap<i32, Gauge>,
}

pub struct GraphMemory {
    pub device: &'static Device,
    memory: Memory,
}

impl GraphMemory {
    pub fn reserve(device: &'static Device, size: usize) -> Result<Arc<Self>> {
        let memory = Memory::new(device, Kind::Device, size)?;
        let address =
            Block::new(device, memory.address(), size, Kind::Device, Owner::Graph).enter();
        let reserved = Arc::new(Self { device, memory });
        LEDGER.lock().all.insert(address, Arc::downgrade(&reserved));
        Ok(reserved)
    }

    pub fn at(address: usize) -> Result<Arc<Self>> {
        let found = LEDGER.lock().all.get(&address).and_then(Weak::upgrade);
        found.ok_or_else(|| error!(InvalidValue, "no graph allocates {address:#x}"))
    }

    pub fn living_at(address: usize) -> Result<Arc<Self>> {
        let memory = Self::at(address)?;
        ensure!(memory.is_alive(), "{address:#x} is free until its graph is launched");
        Ok(memory)
    }

    pub fn address(&self) -> usize {
        self.memory.address()
    }

    pub fn size(&self) -> usize {
        self.memory.size()
    }

    pub fn is_alive(&self) -> bool {
        LEDGER.lock().alive.contains_key(&self.address())
    }

    pub fn bring_to_life(self: &Arc<Self>) {
        let mut ledger = LEDGER.lock();
        if ledger.alive.insert(self.address(), self.clone()).is_none() {
            ledger.gauges.entry(self.device.ordinal).or_default().add(self.size());
        }
    }

    pub fn end_life(self: &Arc<Self>) {
        let mut ledger = LEDGER.lock();
        if ledger.alive.remove(&self.address()).is_some() {
            ledger.gauges.entry(self.device.ordinal).or_default().subtract(self.size());
        }
    }
}

impl Drop for GraphMemory {
    fn drop(&mut self) {
        LEDGER.lock().all.remove(&self.address());
        let _ = memory::forget(self.address());
    }
}

pub fn with_gauge<T>(device: &Device, user: impl FnOnce(&mut Gauge) -> T) -> T {
    user(LEDGER.lock().gauges.entry(device.ordinal).or_default())
}
