//! Device memory that is shared between processes, through Level Zero's IPC handles.

use plinth_ze::abi::ze_ipc_mem_handle_t;
use plinth_ze::call;

use super::{BLOCKS, Block, Kind, Owner};
use crate::device::Device;
use crate::error::{Result, ensure};

/// `hipIpcMemHandle_t`, `hipIpcEventHandle_t` and `hipMemPoolPtrExportData`.
pub type SharedHandle = ze_ipc_mem_handle_t;

/// Another process's memory, mapped for as long as this lives.
pub struct Opened {
    device: &'static Device,
    address: usize,
    /// Whether it came through a pool, and so is freed rather than closed.
    pub from_pool: bool,
}

impl Drop for Opened {
    fn drop(&mut self) {
        let context = &self.device.context;
        // SAFETY: whoever lets go of a block has waited for all work. A failure has no remedy.
        let _ = unsafe {
            call!(context.driver(), zeMemCloseIpcHandle(context.raw(), self.address as _))
        };
    }
}

pub fn export(block: &Block) -> Result<SharedHandle> {
    ensure!(block.kind == Kind::Device, "only device memory can be shared");
    let (context, mut shared) = (&block.device.context, SharedHandle::default());
    // SAFETY: the address starts a live allocation of this context.
    unsafe {
        call!(context.driver(), zeMemGetIpcHandle(context.raw(), block.base as _, &mut shared))
    }?;
    *block.exported.lock() = Some((std::process::id(), Box::new(shared)));
    Ok(shared)
}

/// Whether this process made the handle. A forked child knows its parent's blocks too.
pub fn is_own(shared: &SharedHandle) -> bool {
    let made_here = |(process, it): &(u32, Box<SharedHandle>)| {
        it.data == shared.data && *process == std::process::id()
    };
    BLOCKS.read().values().any(|block| block.exported.lock().as_ref().is_some_and(made_here))
}

/// Gives the memory's address in this process.
pub fn open(device: &'static Device, shared: SharedHandle, from_pool: bool) -> Result<usize> {
    let (context, raw, mut pointer) = (&device.context, device.ze.raw(), std::ptr::null_mut());
    // SAFETY: the driver checks the handle's bytes.
    unsafe {
        call!(context.driver(), zeMemOpenIpcHandle(context.raw(), raw, shared, 0, &mut pointer))
    }?;
    let address = pointer as usize;
    let owner = Owner::OtherProcess(Opened { device, address, from_pool });
    let size = context.allocation_at(address)?.map_or(0, |it| it.size);
    Ok(Block::new(device, address, size, Kind::Device, owner).enter())
}
