//! The bytes behind a memory object and all that are made from it.

use std::sync::Arc;

use parking_lot::Mutex;
use plinth_core::device::MemoryKind;
use plinth_core::{Immediate, List, Release};

use super::flags::Flags;
use super::geometry::{self, Extent, Layout};
use crate::boundary::*;
use crate::context::Context;
use crate::platform::Instance;

/// An allocation of the core's that is freed when this is dropped, once no work can reach it.
pub struct Allocation {
    context: Arc<plinth_core::Context>,
    pub address: Address,
}

impl Allocation {
    pub fn new(call: Call, context: &Context, kind: MemoryKind, size: usize) -> Result<Self> {
        let device = (kind == MemoryKind::Device).then_some(context.devices[0].id);
        let address = context.core.allocate(call, kind, device, size, 0);
        let address = address.map_err(Error::recode(CL_MEM_OBJECT_ALLOCATION_FAILURE))?;
        Ok(Self { context: context.core.clone(), address })
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        implicit_call::<OpenCl, _>(function::clReleaseMemObject.name, |call| {
            // It can only fail if the program has freed the address through another API.
            let _ = self.context.free(call, self.address, Release::Deferred);
        });
    }
}

pub struct Store {
    pub address: Address,
    size: usize,
    /// `None` if the bytes are the program's own.
    _allocation: Option<Allocation>,
    /// Whether the host may touch the bytes where they are.
    pub is_mappable: bool,
    /// Where they are copied to be mapped, if the host may not.
    staging: Mutex<Option<Allocation>>,
}

impl Store {
    /// Makes room for a packed box, with the contents of `host` if the flags say so.
    pub fn new(
        call: Call,
        context: &Context,
        flags: Flags,
        extent: Extent,
        host: Layout,
    ) -> Result<Arc<Self>> {
        let (size, staging) = (geometry::bytes(extent), Mutex::default());
        // The checker sees more where the host has to copy.
        let shares_memory = context.devices.iter().all(|device| device.core.is_integrated())
            && !Instance::get()?.is_checked;
        if flags.has(CL_MEM_USE_HOST_PTR) && host.is_contiguous(extent) {
            let known = context.core.lookup(host.address);
            if let Some(room) = known.as_ref().map(|it| it.address + it.size - host.address) {
                let at = host.address;
                ensure!(
                    size <= room,
                    CL_INVALID_BUFFER_SIZE,
                    "{size} bytes are more than the {room} at {at:#x}"
                );
            }
            if shares_memory || known.is_some_and(|it| it.kind != MemoryKind::Device) {
                let address = host.address;
                return Ok(Arc::new(Self {
                    address,
                    size,
                    _allocation: None,
                    is_mappable: true,
                    staging,
                }));
            }
        }
        let kind = match context.devices[..] {
            _ if flags.has(CL_MEM_ALLOC_HOST_PTR) => MemoryKind::Host,
            [_] if !shares_memory => MemoryKind::Device,
            _ => MemoryKind::Shared,
        };
        let allocation = Allocation::new(call, context, kind, size)?;
        let (address, is_mappable) = (allocation.address, kind != MemoryKind::Device);
        if host.address != 0 {
            let options = Immediate { in_order: true, synchronous: true };
            let list = List::immediate(call, &context.core, context.devices[0].id, options)?;
            let copy = geometry::copy(call, &list, Layout::packed(address, extent), host, extent);
            let outcome = copy.and_then(|copy| Ok(list.append(call, copy)?));
            call.release(&list.object);
            outcome?;
        }
        Ok(Arc::new(Self { address, size, _allocation: Some(allocation), is_mappable, staging }))
    }

    /// Where the host sees the byte at `address` while it is mapped.
    pub fn view(&self, call: Call, context: &Context, address: Address) -> Result<Address> {
        if self.is_mappable {
            return Ok(address);
        }
        let mut staging = self.staging.lock();
        let staging = match &mut *staging {
            Some(staging) => staging,
            none => {
                let made = Allocation::new(call, context, MemoryKind::Host, self.size)?;
                // If the object leaks, that is one leak and not two.
                context.core.keep(call, made.address)?;
                none.insert(made)
            }
        };
        Ok(staging.address + (address - self.address))
    }
}
