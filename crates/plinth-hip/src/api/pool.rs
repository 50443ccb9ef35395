//! Stream-ordered allocation and its pools.

use std::sync::Arc;

use super::ipc::DESCRIPTOR;
use super::{In, Out, hip};
use crate::device::Device;
use crate::error::{Code, Error, Result, ensure, fail};
use crate::graph::capture;
use crate::graph::memory::GraphMemory;
use crate::handle::Handle;
use crate::memory::export_list::ExportList;
use crate::memory::pool::{POOLS, Pool, Sharing, Usage};
use crate::memory::{self, Kind, Owner};
use crate::operation::Operation;
use crate::stream::Stream;
use crate::{peers, runtime, tools};

const READ_WRITE: u32 = 3;

/// `hipMemLocation`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Location {
    kind: u32,
    ordinal: i32,
}

impl Location {
    const DEVICE: u32 = 1;

    pub fn of(device: &Device) -> Self {
        Self { kind: Self::DEVICE, ordinal: device.ordinal }
    }

    pub fn device(self) -> Result<&'static Device> {
        ensure!(self.kind == Self::DEVICE, "the location is not a device");
        runtime::device(self.ordinal)
    }
}

/// `hipMemPoolProps`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PoolProperties {
    allocation_type: u32,
    handle_types: u32,
    location: Location,
    _security: usize,
    most_bytes: usize,
    _reserved: [u8; 56],
}

impl PoolProperties {
    pub const PINNED: u32 = 1;

    pub fn on(device: &Device) -> Self {
        let location = Location::of(device);
        let (allocation_type, _reserved) = (Self::PINNED, [0; _]);
        Self { allocation_type, handle_types: 0, location, _security: 0, most_bytes: 0, _reserved }
    }

    pub fn device(&self) -> Result<&'static Device> {
        ensure!(
            self.allocation_type == Self::PINNED,
            "the type must be hipMemAllocationTypePinned"
        );
        self.location.device().map_err(Error::recoded(Code::InvalidValue))
    }
}

/// `hipMemAccessDesc`.
#[repr(C)]
pub struct Access {
    pub location: Location,
    pub flags: u32,
}

fn stream_of(handle: Handle) -> Result<Arc<Stream>> {
    Stream::get(handle).map_err(Error::recoded(Code::InvalidHandle))
}

fn allocate(out: Out<usize>, bytes: usize, pool: Arc<Pool>, stream: &Stream) -> Result {
    out.set(0)?;
    ensure!(
        !matches!(pool.sharing, Sharing::Imported(_)),
        "an imported pool only imports pointers"
    );
    if bytes == 0 {
        return Ok(());
    }
    if !capture::is_capturing(stream) {
        capture::forbid_implicit(stream)?;
        stream.device.fault.check()?;
        let address = pool.allocate(bytes, stream)?;
        if let Some(checker) = tools::checker() {
            stream.issue(|batch| {
                checker.append_allocate(batch.list, address);
                Ok(())
            })?;
        }
        return out.set(address);
    }
    // The checker tells allocations apart by their addresses.
    let fits =
        |memory: &Arc<GraphMemory>| memory.device == pool.device && tools::checker().is_none();
    let freed = capture::reuse(stream, bytes).filter(fits);
    let memory = freed.map_or_else(|| GraphMemory::reserve(pool.device, bytes), Ok)?;
    let address = memory.address();
    peers::grant(address, memory.size(), pool.state.lock().accessors());
    stream.submit(Operation::Allocate(memory)).and_then(|()| out.set(address))
}

pub fn clear_peak(usage: &mut Usage, value: Result<u64>) -> Result {
    ensure!(value? == 0, "a peak can only be set to 0");
    usage.peak = usage.now;
    Ok(())
}

hip! {
    fn hipMallocAsync(out: Out<usize>, bytes: usize, stream: Handle) in stream {
        let stream = stream_of(stream)?;
        allocate(out, bytes, POOLS.get(Pool::of(stream.device)[1])?, &stream)
    }

    fn hipMallocFromPoolAsync(out: Out<usize>, bytes: usize, pool: Handle, stream: Handle) in stream {
        allocate(out, bytes, POOLS.get(pool)?, &*stream_of(stream)?)
    }

    fn hipFreeAsync(address: usize, stream: Handle) in stream {
        let stream = stream_of(stream)?;
        let (block, capturing) = (memory::to_free(address)?, capture::is_capturing(&stream));
        match &block.owner {
            Owner::Graph if capturing => stream.submit(Operation::Free(GraphMemory::at(address)?)),
            _ if capturing => fail!(InvalidValue, "a graph can free only what a graph allocated"),
            Owner::Graph => {
                let memory = GraphMemory::allocated_at(address)?;
                stream.issue(|batch| {
                    memory.mark_freed();
                    tools::freed(batch.list, address);
                    batch.hold(memory);
                    Ok(())
                })
            }
            Owner::Pool(pool) => {
                let marker = stream.issue(|batch| {
                    tools::freed(batch.list, address);
                    batch.mark(false)
                })?;
                pool.free(address, Some((stream.handle, marker)))
            }
            Owner::Program { .. } if block.kind == Kind::Device => stream.issue(|batch| {
                batch.hold(memory::forget(address)?);
                tools::freed(batch.list, address);
                batch.mark(false).map(drop)
            }),
            _ => super::allocation::free_block(address),
        }
    }

    fn hipMemPoolCreate(out: Out<Handle>, properties: In<PoolProperties>) {
        let properties = properties.get()?;
        let sharing = match properties.handle_types {
            0 => Sharing::Private,
            DESCRIPTOR => Sharing::Exportable(ExportList::create()?),
            _ => fail!(InvalidValue, "a pool can be shared only through a file descriptor"),
        };
        out.create(|| Ok(Pool::create(properties.device()?, properties.most_bytes, sharing)))
    }

    /// The pool lives on until its allocations have been freed.
    fn hipMemPoolDestroy(pool: Handle) {
        let device = POOLS.get(pool)?.device;
        let [default, current] = Pool::of(device);
        ensure!(pool != default, "the default pool cannot be destroyed");
        if pool == current {
            device.settings.lock().pools = Some([default; 2]);
        }
        POOLS.remove(pool).map(drop)
    }

    fn hipMemPoolTrimTo(pool: Handle, keep: usize) {
        POOLS.get(pool)?.state.lock().trim(keep as u64);
        Ok(())
    }

    fn hipMemPoolGetAttribute(pool: Handle, attribute: u32, out: Out<u64>) {
        let pool = POOLS.get(pool)?;
        let state = pool.state.lock();
        match attribute {
            1..=3 => out.of().set(state.reuse[attribute as usize - 1]),
            4 => out.set(state.release_threshold),
            5 => out.set(state.reserved.now),
            6 => out.set(state.reserved.peak),
            7 => out.set(state.used.now),
            8 => out.set(state.used.peak),
            _ => fail!(InvalidValue, "{attribute} is not a valid hipMemPoolAttr"),
        }
    }

    fn hipMemPoolSetAttribute(pool: Handle, attribute: u32, value: Out<u64>) {
        let pool = POOLS.get(pool)?;
        let mut state = pool.state.lock();
        match attribute {
            1..=3 => state.reuse[attribute as usize - 1] = value.of().get()?,
            4 => state.release_threshold = value.get()?,
            6 => clear_peak(&mut state.reserved, value.get())?,
            8 => clear_peak(&mut state.used, value.get())?,
            _ => fail!(InvalidValue, "the pool attribute {attribute} cannot be set"),
        }
        Ok(())
    }

    fn hipMemPoolGetAccess(out: Out<u32>, pool: Handle, location: In<Location>) {
        let pool = POOLS.get(pool)?;
        let device = location.get()?.device().map_err(Error::recoded(Code::InvalidValue))?;
        let granted = pool.state.lock().access.get(&device.ordinal).copied();
        out.set(if device == pool.device { READ_WRITE } else { granted.unwrap_or(0) })
    }

    fn hipMemPoolSetAccess(pool: Handle, list: In<Access>, count: usize) {
        let (pool, devices) = (POOLS.get(pool)?, runtime::devices()?.len());
        ensure!(count <= devices, InvalidDevice, "there are only {devices} devices");
        for &Access { location, flags } in list.list(count)? {
            let device = location.device()?;
            ensure!(matches!(flags, 0 | 1 | READ_WRITE), "{flags} is not a valid hipMemAccessFlags");
            let possible = match device == pool.device {
                true => flags != 0,
                false => flags == 0 || device.ze.can_access(&pool.device.ze)?,
            };
            ensure!(possible, InvalidDevice, "device {} cannot have that access", device.ordinal);
            pool.state.lock().set_access(device.ordinal, flags);
        }
        Ok(())
    }

    fn hipDeviceGetDefaultMemPool(out: Out<Handle>, ordinal: i32) {
        out.create(|| Ok(Pool::of(runtime::device(ordinal)?)[0]))
    }

    fn hipDeviceGetMemPool(out: Out<Handle>, ordinal: i32) {
        out.set(Pool::of(runtime::device(ordinal).map_err(Error::recoded(Code::InvalidValue))?)[1])
    }

    fn hipDeviceSetMemPool(ordinal: i32, pool: Handle) {
        let device = POOLS.get(pool)?.device;
        ensure!(device.ordinal == ordinal, "the pool is on device {}", device.ordinal);
        let [default, _] = Pool::of(device);
        device.settings.lock().pools = Some([default, pool]);
        Ok(())
    }


}
