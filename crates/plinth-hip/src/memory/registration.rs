//! The program's own memory, made known with `hipHostRegister`.

use plinth_ze::abi::*;
use plinth_ze::call;

use super::{BLOCKS, Block, Kind, Owner, PAGE_BYTES, forget, starting_at};
use crate::device::Device;
use crate::error::{Result, ensure, fail};
use crate::runtime;

/// Pages of the program's memory that the driver has mapped for the device.
pub struct Import {
    device: &'static Device,
    pages: std::ops::Range<usize>,
}

impl Import {
    fn new(device: &'static Device, pages: std::ops::Range<usize>) -> Result<Self> {
        let import = ze_external_memmap_sysmem_ext_desc_t {
            pSystemMemory: pages.start as _,
            size: pages.len() as u64,
            ..Default::default()
        };
        let description =
            ze_host_mem_alloc_desc_t { pNext: (&raw const import).cast(), ..Default::default() };
        let (context, mut mapped) = (&device.context, std::ptr::null_mut());
        // SAFETY: the pages are mapped, and stay so until the program unregisters them.
        unsafe {
            call!(
                context.driver(),
                zeMemAllocHost(context.raw(), &description, pages.len(), PAGE_BYTES, &mut mapped)
            )?;
            // A driver without the extension has made a new allocation.
            if mapped as usize != pages.start {
                context.free(mapped)?;
                fail!(NotSupported, "the driver cannot map a program's own memory");
            }
        }
        Ok(Self { device, pages })
    }
}

impl Drop for Import {
    fn drop(&mut self) {
        // SAFETY: unregistering has waited for all work. A failure has no remedy.
        let _ = unsafe { self.device.context.free(self.pages.start as _) };
    }
}

/// Copies work with any registered memory. Kernels can use it if the device reaches all the host's
/// memory, or if the driver can map the pages.
pub fn register(address: usize, size: usize, flags: u32) -> Result {
    let device = runtime::current()?;
    let end = address.checked_add(size).and_then(|end| end.checked_next_multiple_of(PAGE_BYTES));
    let pages = address / PAGE_BYTES * PAGE_BYTES..end.unwrap_or(0);
    // SAFETY: the call only looks at the range, and fails if any of it is not mapped.
    let is_mapped = || unsafe { libc::msync(pages.start as _, pages.len(), libc::MS_ASYNC) } == 0;
    ensure!(address != 0 && size != 0 && end.is_some() && is_mapped(), "the range is not memory");
    let last = BLOCKS.read().range(..address + size).next_back().map(|(_, it)| it.base + it.size);
    ensure!(last.is_none_or(|end| end <= address), HostMemoryAlreadyRegistered, "HIP knows it");
    let reachable = device.properties.pageable_access != 0;
    let pages = (!reachable).then(|| Import::new(device, pages).ok()).flatten();
    set_resident(device, address, size, true);
    let owner = Owner::Registration { mapped: reachable || pages.is_some(), _pages: pages };
    Block { flags, ..Block::new(device, address, size, Kind::Registered, owner) }.enter();
    Ok(())
}

pub fn unregister(address: usize) -> Result {
    ensure!(address != 0, "the pointer is null");
    let registered = starting_at(address).is_ok_and(|block| block.kind == Kind::Registered);
    ensure!(registered, HostMemoryNotRegistered, "no registered range starts at {address:#x}");
    let outcome = runtime::synchronise();
    let block = forget(address)?;
    set_resident(block.device, address, block.size, false);
    outcome
}

/// Tells the driver that kernels are meant to reach the range. One that has no need may refuse.
fn set_resident(device: &Device, address: usize, size: usize, resident: bool) {
    let (driver, context, raw) = (device.context.driver(), device.context.raw(), device.ze.raw());
    // SAFETY: the handles are live, and the range is mapped.
    let _ = unsafe {
        match resident {
            true => call!(driver, zeContextMakeMemoryResident(context, raw, address as _, size)),
            false => call!(driver, zeContextEvictMemory(context, raw, address as _, size)),
        }
    };
}
