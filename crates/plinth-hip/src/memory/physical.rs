//! Memory that has no address until it is [mapped](super::reservation).

use std::os::fd::{BorrowedFd, OwnedFd};
use std::ptr::null_mut;
use std::sync::atomic::Ordering;

use plinth_ze::abi::*;
use plinth_ze::call;

use crate::device::Device;
use crate::error::{Code, Result, ensure, error};
use crate::handle::Table;

/// A handle stays here until its last reference is released. Mappings keep the memory after that.
pub static PHYSICAL: Table<Physical> =
    Table::new("physical allocation", Code::InvalidValue, Code::InvalidValue);

pub struct Physical {
    pub handle: crate::handle::Handle,
    pub device: &'static Device,
    pub size: usize,
    pub is_shareable: bool,
    /// How many times the program must still release it.
    pub references: parking_lot::Mutex<usize>,
    /// The bytes that count against the device. Those of another process do not.
    counted: usize,
    raw: usize,
}

/// The granule of sizes, addresses and offsets.
pub fn page_size(device: &Device) -> Result<usize> {
    let (context, mut size) = (&device.context, 0);
    // SAFETY: the handles are live.
    unsafe {
        call!(
            context.driver(),
            zeVirtualMemQueryPageSize(context.raw(), device.ze.raw(), 1, &mut size)
        )
    }?;
    Ok(size)
}

/// Checks that `size` is one or more pages, and that `start` begins one.
pub fn check_pages(device: &Device, start: usize, size: usize) -> Result {
    let page = page_size(device)?;
    ensure!(start.is_multiple_of(page), "{start:#x} is not a multiple of the granularity, {page}");
    ensure!(size > 0 && size.is_multiple_of(page), "{size} bytes are not whole granules of {page}");
    Ok(())
}

impl Physical {
    pub fn new(device: &'static Device, size: usize, is_shareable: bool) -> Result<Self> {
        let can_share = device.shares_memory;
        ensure!(can_share || !is_shareable, NotSupported, "a GPU's memory has no file descriptor");
        let free =
            device.properties.total_memory.saturating_sub(device.used.load(Ordering::Relaxed));
        ensure!(size <= free, OutOfMemory, "{size} bytes were asked for, and {free} are free");
        let mut physical = Self::create(device, size, None)?;
        device.used.fetch_add(size, Ordering::Relaxed);
        (physical.counted, physical.is_shareable) = (size, is_shareable);
        Ok(physical)
    }

    /// The memory that another process has [exported](Self::export).
    pub fn import(device: &'static Device, descriptor: i32) -> Result<Self> {
        let file = plinth_os::shared_file::SharedFile::of_descriptor(descriptor);
        let file =
            file.map_err(|cause| error!(InvalidValue, "descriptor {descriptor}: {cause}"))?;
        Self::create(device, file.size, Some(descriptor))
    }

    fn create(device: &'static Device, size: usize, descriptor: Option<i32>) -> Result<Self> {
        device.fault.check()?;
        check_pages(device, 0, size)?;
        let flags = ZE_EXTERNAL_MEMORY_TYPE_FLAG_OPAQUE_FD;
        let import =
            descriptor.map(|fd| ze_external_memory_import_fd_t { flags, fd, ..Default::default() });
        let mut description = ze_physical_mem_desc_t { size, ..Default::default() };
        if let Some(import) = &import {
            description.pNext = std::ptr::from_ref(import).cast();
        }
        let (context, ze, mut raw) = (&device.context, device.ze.raw(), null_mut());
        // SAFETY: the handles are live, and the descriptions outlive the call.
        unsafe {
            call!(
                context.driver(),
                zePhysicalMemCreate(context.raw(), ze, &mut description, &mut raw)
            )
        }?;
        let (handle, references, raw) = (crate::handle::fresh(), 1.into(), raw as usize);
        Ok(Self { handle, device, size, is_shareable: true, references, counted: 0, raw })
    }

    pub(super) fn raw(&self) -> ze_physical_mem_handle_t {
        self.raw as _
    }

    /// A new descriptor of the memory, which keeps it alive.
    pub fn export(&self) -> Result<OwnedFd> {
        ensure!(self.is_shareable, "it was not created with hipMemHandleTypePosixFileDescriptor");
        let (driver, context) = (self.device.context.driver(), self.device.context.raw());
        let (mut shared, mut descriptor) = (ze_ipc_mem_handle_t::default(), 0);
        // SAFETY: the handles are live, and the driver keeps its descriptor open with the memory.
        let borrowed = unsafe {
            call!(driver, zeMemGetIpcHandle(context, self.raw as _, &mut shared))?;
            call!(
                driver,
                zeMemGetFileDescriptorFromIpcHandleExp(context, shared, &mut descriptor)
            )?;
            BorrowedFd::borrow_raw(descriptor as i32)
        };
        borrowed.try_clone_to_owned().map_err(|cause| error!(OperatingSystem, "{cause}"))
    }
}

impl Drop for Physical {
    fn drop(&mut self) {
        let context = &self.device.context;
        self.device.used.fetch_sub(self.counted, Ordering::Relaxed);
        // SAFETY: each mapping holds the memory, so none is left. A failure has no remedy.
        let _ = unsafe { call!(context.driver(), zePhysicalMemDestroy(context.raw(), self.raw())) };
    }
}
