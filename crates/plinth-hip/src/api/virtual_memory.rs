//! Virtual memory: addresses and the memory behind them, managed apart.

use std::os::fd::IntoRawFd;
use std::sync::Arc;

use super::ipc::{DESCRIPTOR, check_handle_type};
use super::pool::{self, Location, PoolProperties};
use super::{In, Out, hip};
use crate::device::Device;
use crate::error::{Result, ensure};
use crate::handle::Handle;
use crate::memory::physical::{PHYSICAL, Physical, page_size};
use crate::memory::reservation::{self, Access};
use crate::runtime;
use crate::tools::{self, Resource};

/// `hipMemAllocationProp`.
#[repr(C)]
struct Properties {
    allocation_type: u32,
    handle_types: u32,
    location: Location,
    _windows: usize,
    /// Compression and the like. They are requests, which the properties of a handle show as unmet.
    _hints: [u8; 8],
}

impl Properties {
    fn device(&self) -> Result<&'static Device> {
        let is_pinned = self.allocation_type == PoolProperties::PINNED;
        ensure!(is_pinned, "the type must be hipMemAllocationTypePinned");
        ensure!(self.handle_types <= DESCRIPTOR, NotSupported, "only file descriptors are shared");
        self.location.device()
    }
}

fn no_flags(flags: u64) -> Result {
    ensure!(flags == 0, "the flags must be 0");
    Ok(())
}

fn hand_over(memory: Arc<Physical>) -> Handle {
    static ALLOCATION: Resource = Resource::new("physical allocation");
    PHYSICAL.insert(memory.handle, memory.clone());
    ALLOCATION.created(memory.handle, None)
}

hip! {
    fn hipMemGetAllocationGranularity(out: Out<usize>, properties: In<Properties>, which: u32) {
        ensure!(which <= 1, "{which} is not a valid hipMemAllocationGranularity_flags");
        out.set(page_size(properties.get()?.device()?)?)
    }

    fn hipMemAddressReserve(out: Out<usize>, bytes: usize, alignment: usize, hint: usize, flags: u64) {
        no_flags(flags)?;
        out.create(|| reservation::reserve(runtime::current()?, bytes, alignment, hint))
    }

    fn hipMemAddressFree(address: usize, bytes: usize) {
        reservation::free(address, bytes)
    }

    fn hipMemCreate(out: Out<Handle>, bytes: usize, properties: In<Properties>, flags: u64) {
        no_flags(flags)?;
        let properties = properties.get()?;
        let (device, is_shareable) = (properties.device()?, properties.handle_types != 0);
        out.create(|| Ok(hand_over(Physical::new(device, bytes, is_shareable)?.into())))
    }

    fn hipMemRelease(handle: Handle) {
        let memory = PHYSICAL.get(handle)?;
        let mut references = memory.references.lock();
        *references = references.saturating_sub(1);
        if *references == 0 {
            PHYSICAL.remove(handle)?;
            tools::destroyed(handle);
        }
        Ok(())
    }

    fn hipMemRetainAllocationHandle(out: Out<Handle>, address: usize) {
        out.create(|| {
            let (memory, _) = reservation::mapped_at(address, 0)?;
            let mut references = memory.references.lock();
            *references += 1;
            Ok(if *references == 1 { hand_over(memory.clone()) } else { memory.handle })
        })
    }

    fn hipMemGetAllocationPropertiesFromHandle(out: Out<Properties>, handle: Handle) {
        let memory = PHYSICAL.get(handle)?;
        out.set(Properties {
            allocation_type: PoolProperties::PINNED,
            handle_types: if memory.is_shareable { DESCRIPTOR } else { 0 },
            location: Location::of(memory.device),
            _windows: 0,
            _hints: [0; _],
        })
    }

    fn hipMemMap(address: usize, bytes: usize, offset: usize, handle: Handle, flags: u64) {
        no_flags(flags)?;
        reservation::map(address, bytes, PHYSICAL.get(handle)?, offset)
    }

    /// Like `hipFree`, it first waits for all work.
    fn hipMemUnmap(address: usize, bytes: usize) {
        let outcome = runtime::synchronise();
        reservation::unmap(address, bytes).and(outcome)
    }

    fn hipMemSetAccess(address: usize, bytes: usize, grants: In<pool::Access>, count: usize) {
        ensure!(count > 0, "no access is given");
        let grant = |it: &pool::Access| Ok((it.location.device()?.ordinal, Access::new(it.flags)?));
        let grants: Vec<_> = grants.list(count)?.iter().map(grant).collect::<Result<_>>()?;
        // Work that has been issued keeps the access that it had.
        if grants.iter().any(|&(_, access)| access != Access::ReadWrite) {
            runtime::synchronise()?;
        }
        reservation::set_access(address, bytes, &grants)
    }

    fn hipMemGetAccess(out: Out<u64>, location: In<Location>, address: usize) {
        out.set(reservation::mapped_at(address, location.get()?.device()?.ordinal)?.1 as u64)
    }

    fn hipMemExportToShareableHandle(out: Out<i32>, handle: Handle, kind: u32, flags: u64) {
        no_flags(flags).and(check_handle_type(kind, 0))?;
        out.create(|| Ok(PHYSICAL.get(handle)?.export()?.into_raw_fd()))
    }

    /// The descriptor is passed as a pointer's value.
    fn hipMemImportFromShareableHandle(out: Out<Handle>, descriptor: usize, kind: u32) {
        check_handle_type(kind, 0)?;
        out.create(|| Ok(hand_over(Physical::import(runtime::current()?, descriptor as i32)?.into())))
    }
}
