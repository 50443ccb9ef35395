//! An OpenCL device behind the core's traits.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use plinth_core::device::*;
use plinth_core::host::HostAddressSpace;
use plinth_core::{ErrorKind, Result};
use plinth_spirv::Program;

use crate::context::{Platform, Unit};
use crate::properties::{Description, Memories};
use crate::{engine, image, memory, module};

/// One device of another driver. That driver makes nothing for it until it is given work.
pub struct ClDevice(Arc<Unit>);

impl ClDevice {
    pub(crate) fn new(platform: &Arc<Platform>, description: Description) -> Self {
        let (platform, (allocated, stack_bytes)) = (Arc::clone(platform), Default::default());
        // Starting from below, it never puts a time later than it was.
        let clock_offset = i64::MIN.into();
        Self(Arc::new(Unit { platform, description, allocated, clock_offset, stack_bytes }))
    }

    fn has_system_memory(&self) -> bool {
        self.0.platform.memories == Memories::System
    }
}

impl Device for ClDevice {
    fn properties(&self) -> &Properties {
        &self.0.description.properties
    }

    /// OpenCL does not tell what other processes hold.
    fn free_memory(&self) -> Result<u64> {
        let unused = self.properties().memory_bytes.saturating_sub(self.0.allocated.load(Relaxed));
        Ok(if self.0.description.is_cpu {
            unused.min(plinth_os::limits::free_memory())
        } else {
            unused
        })
    }

    fn reserve_stack(&self, bytes: usize) -> Result<()> {
        self.0.stack_bytes.fetch_max(bytes, Relaxed);
        Ok(())
    }

    fn allocate(&self, kind: MemoryKind, size: usize, alignment: usize) -> Result<Box<dyn Memory>> {
        Ok(Box::new(memory::allocate(&self.0, kind, size, alignment)?))
    }

    fn import(&self, token: &IpcToken) -> Result<Box<dyn Memory>> {
        if self.has_system_memory() { memory::import(token) } else { Err(memory::no_sharing()) }
    }

    fn pin(&self, address: usize, size: usize) -> Result<Box<dyn Memory>> {
        match self.has_system_memory() {
            true => Ok(Box::new(memory::Own { address, size })),
            false => Err(lacking("access to the program's own memory")),
        }
    }

    fn address_space(&self) -> &dyn AddressSpace {
        if self.has_system_memory() { &HostAddressSpace } else { &NoAddressSpace }
    }

    fn create_image(&self, desc: &ImageDesc, over: Option<Pitched>) -> Result<Arc<dyn Image>> {
        image::create(&self.0, desc, over)
    }

    fn load(&self, program: Arc<Program>, variables: &[usize]) -> Result<Arc<dyn Module>> {
        Ok(Arc::new(module::Module::new(&self.0, program, variables)))
    }

    fn create_engine(&self) -> Result<Box<dyn Engine>> {
        Ok(Box::new(engine::Engine::new(&self.0)?))
    }
}

pub fn lacking(feature: &str) -> plinth_core::Error {
    ErrorKind::Unsupported.because(format_args!("the device lacks {feature}"))
}

/// OpenCL has no way to manage a device's page tables.
struct NoAddressSpace;

fn no_virtual_memory<T>() -> Result<T> {
    Err(lacking("virtual memory management"))
}

impl AddressSpace for NoAddressSpace {
    fn page_size(&self) -> usize {
        plinth_os::memory::page_size()
    }

    fn reserve(&self, _: usize, _: usize) -> Result<usize> {
        no_virtual_memory()
    }

    fn create_physical(&self, _: MemoryKind, _: usize) -> Result<Box<dyn Physical>> {
        no_virtual_memory()
    }

    unsafe fn map(&self, _: usize, _: usize, _: &dyn Physical, _: usize) -> Result<()> {
        no_virtual_memory()
    }

    unsafe fn protect(&self, _: usize, _: usize, _: Access) -> Result<()> {
        no_virtual_memory()
    }

    unsafe fn unmap(&self, _: usize, _: usize) -> Result<()> {
        no_virtual_memory()
    }

    unsafe fn release(&self, _: usize, _: usize) -> Result<()> {
        no_virtual_memory()
    }
}
