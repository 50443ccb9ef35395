//! Every block of memory that HIP knows, by address.

pub mod advice;
pub mod export_list;
mod free_list;
pub mod heap;
pub mod physical;
pub mod pool;
pub mod registration;
pub mod reservation;
pub mod shared;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use parking_lot::{Mutex, RwLock};
use plinth_ze::{Allocation, MemoryKind};

use crate::device::Device;
use crate::error::{Error, Mistake, Result, ensure, error};
use crate::graph::recorded;
use crate::handle::{self, Handle};
use crate::runtime;

static BLOCKS: RwLock<BTreeMap<usize, Arc<Block>>> = RwLock::new(BTreeMap::new());

/// The address of every [`Memory`]. One that has no [`Block`] is internal, or is free in a pool.
static OWN_ALLOCATIONS: Mutex<BTreeSet<usize>> = Mutex::new(BTreeSet::new());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Device,
    Managed,
    Host,
    /// The program's own memory, given to `hipHostRegister`.
    Registered,
}

pub struct Block {
    pub base: usize,
    pub size: usize,
    pub kind: Kind,
    pub device: &'static Device,
    pub flags: u32,
    /// Unlike the address, never used again.
    pub id: Handle,
    pub owner: Owner,
    pub advice: Mutex<advice::Advice>,
    /// Its IPC handle, with the process that asked for it.
    exported: Mutex<Option<(u32, Box<shared::SharedHandle>)>>,
}

/// Who frees a block.
pub enum Owner {
    /// The program, with `hipFree`. The block owns the memory.
    Program {
        _memory: Memory,
    },
    /// The program, with `hipHostUnregister`. Kernels cannot reach it if it is not `mapped`.
    Registration {
        mapped: bool,
        _resident: Option<registration::Resident>,
    },
    Pool(Arc<pool::Pool>),
    Graph,
    /// The program, with `hipMemAddressFree`. The block is a part of what it has reserved.
    Reservation {
        is_accessible: bool,
    },
    OtherProcess(shared::Opened),
    /// A module, the process, or another runtime in the same context.
    Other,
}

/// An allocation that counts against what its device has.
pub struct Memory {
    allocation: Allocation,
    device: &'static Device,
    counted: usize,
}

impl Memory {
    pub fn new(device: &'static Device, kind: Kind, size: usize) -> Result<Self> {
        let (ze_kind, counted) = match kind {
            Kind::Device => (MemoryKind::Device, size),
            Kind::Managed => (MemoryKind::Shared, 0),
            Kind::Host | Kind::Registered => (MemoryKind::Host, 0),
        };
        let free =
            device.properties.total_memory.saturating_sub(device.used.load(Ordering::Relaxed));
        let fits = counted <= free && isize::try_from(size).is_ok();
        ensure!(fits, OutOfMemory, "{size} bytes were asked for, and {free} are free");
        let allocation = device.allocate(ze_kind, size)?;
        device.used.fetch_add(counted, Ordering::Relaxed);
        OWN_ALLOCATIONS.lock().insert(allocation.as_ptr() as usize);
        Ok(Self { allocation, device, counted })
    }

    /// Memory that the runtime keeps for itself, so that `plinth check` does not call it a leak.
    pub fn kept(device: &'static Device, kind: Kind, size: usize) -> Result<Self> {
        let memory = Self::new(device, kind, size)?;
        device.context.keep_memory(memory.address());
        Ok(memory)
    }

    pub fn address(&self) -> usize {
        self.allocation.as_ptr() as usize
    }

    pub fn size(&self) -> usize {
        self.allocation.size()
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        let range = self.address()..self.address() + self.size();
        recorded::forget_within(range.clone());
        crate::texture::units::forget_within(range);
        OWN_ALLOCATIONS.lock().remove(&self.address());
        self.device.used.fetch_sub(self.counted, Ordering::Relaxed);
    }
}

/// The bytes of a device's memory that neither this process nor any other holds.
pub fn free_bytes(device: &Device) -> Result<usize> {
    let (total, used) = (device.properties.total_memory, device.used.load(Ordering::Relaxed));
    let usable = || device.ze.usable_memory().map(|it| it.map_or(total, |bytes| bytes as usize));
    let available = match device.available.get() {
        Some(&available) => available,
        None if device.properties.integrated == 0 => usable()? + used,
        // The host's pages are taken only when they are touched, so later answers would lag.
        None => usable().map(|usable| *device.available.get_or_init(|| usable + used))?,
    };
    Ok(available.min(total).saturating_sub(used))
}

impl Block {
    pub fn new(
        device: &'static Device,
        base: usize,
        size: usize,
        kind: Kind,
        owner: Owner,
    ) -> Self {
        let (advice, exported) = Default::default();
        Self { base, size, kind, device, flags: 0, id: handle::fresh(), owner, advice, exported }
    }

    pub fn enter(self) -> usize {
        let base = self.base;
        let _replaced = BLOCKS.write().insert(base, Arc::new(self));
        base
    }

    pub fn is_exported(&self) -> bool {
        self.exported.lock().is_some()
    }

    pub fn is_accessible(&self) -> bool {
        !matches!(self.owner, Owner::Reservation { is_accessible: false })
    }

    pub fn is_on_host(&self) -> bool {
        matches!(self.kind, Kind::Host | Kind::Registered)
    }
}

/// A size of 0 gives the null pointer.
pub fn allocate(kind: Kind, size: usize, flags: u32) -> Result<usize> {
    let device = runtime::current()?;
    if size == 0 {
        return Ok(0);
    }
    let memory = Memory::new(device, kind, size).or_else(|_| {
        // What was freed in stream order may be idle by now.
        device.activity.complete_within(Duration::ZERO)?;
        free_list::await_orphaned(device)?;
        pool::release_idle();
        Memory::new(device, kind, size)
    })?;
    let block =
        Block::new(device, memory.address(), size, kind, Owner::Program { _memory: memory });
    Ok(Block { flags, ..block }.enter())
}

/// The block that holds `address`, without asking the driver.
pub fn block_at(address: usize) -> Option<Arc<Block>> {
    let blocks = BLOCKS.read();
    let (_, block) = blocks.range(..=address).next_back()?;
    (address - block.base < block.size).then(|| block.clone())
}

/// Whether any address is not null, and is neither in a block nor at its end.
pub fn any_is_unknown(mut addresses: impl Iterator<Item = usize>) -> bool {
    let blocks = BLOCKS.read();
    addresses.any(|address| {
        let before = blocks.range(..=address).next_back();
        address != 0 && before.is_none_or(|(base, block)| address - base > block.size)
    })
}

/// The block that holds `address`, which may be a variable whose address only a kernel has taken,
/// or another runtime's.
pub fn locate(address: usize) -> Option<Arc<Block>> {
    block_at(address).or_else(|| {
        let device = runtime::current().ok()?;
        let found = device.context.allocation_at(address).ok()??;
        if OWN_ALLOCATIONS.lock().contains(&(found.base as usize)) {
            return None;
        }
        let kind = match found.kind {
            MemoryKind::Device => Kind::Device,
            MemoryKind::Shared => Kind::Managed,
            MemoryKind::Host => Kind::Host,
        };
        let is_owner = |it: &&Device| found.device.is_some_and(|ze| ze.raw() == it.ze.raw());
        let device = runtime::devices().ok()?.iter().find(is_owner).unwrap_or(device);
        Some(Arc::new(Block::new(device, found.base as usize, found.size, kind, Owner::Other)))
    })
}

pub fn find(address: usize) -> Result<Arc<Block>> {
    locate(address).ok_or_else(|| error!(InvalidValue, "{address:#x} is not memory that HIP knows"))
}

/// The block that starts at `address`.
pub fn starting_at(address: usize) -> Result<Arc<Block>> {
    let block = find(address)?;
    ensure!(block.base == address, "{address:#x} is inside an allocation, not at its start");
    Ok(block)
}

/// The same, for a call that is to free it.
pub fn to_free(address: usize) -> Result<Arc<Block>> {
    starting_at(address).map_err(Error::showing(Mistake::InvalidFree(address)))
}

/// Removes a block from the map. It fails if another thread has just done so.
pub fn forget(address: usize) -> Result<Arc<Block>> {
    let block = BLOCKS.write().remove(&address);
    let block = block.ok_or_else(|| error!(InvalidValue, "{address:#x} was freed already"))?;
    recorded::forget_within(address..address + block.size);
    Ok(block)
}

pub fn free_all(device: &Device) {
    let kept = |block: &Block| {
        matches!(block.owner, Owner::Graph | Owner::Reservation { .. } | Owner::Other)
    };
    BLOCKS.write().retain(|_, block| block.device != device || kept(block));
}
