//! A GPU behind the core's traits.

use std::sync::{Arc, OnceLock};

use cudarc::driver::sys::CUdevice;
use plinth_compiler::ptx::Target;
use plinth_core::device::*;
use plinth_core::{ErrorKind, Result};
use plinth_spirv::Program;

use crate::clock::Clock;
use crate::context::{self, Context};
use crate::driver::{self, query};
use crate::{engine, image, memory, module, properties};

/// One NVIDIA GPU. It costs no memory on the card until it is given work.
pub struct Gpu {
    device: CUdevice,
    properties: Properties,
    target: Target,
    context: OnceLock<&'static Context>,
    clock: Arc<Clock>,
}

impl Gpu {
    /// Every GPU that Plinth can use, in CUDA's order, or why there is none.
    pub fn all() -> Result<Vec<Self>> {
        driver::open()?;
        let mut reason = ErrorKind::Uninitialized.because("there is no NVIDIA GPU");
        let mut usable = Vec::new();
        // SAFETY: the driver is initialised.
        for ordinal in 0..unsafe { query!(cuDeviceGetCount()) }? {
            match Self::new(ordinal) {
                Ok(gpu) => usable.push(gpu),
                Err(error) => {
                    tracing::warn!("GPU {ordinal} is left out: {error}");
                    reason = error;
                }
            }
        }
        if usable.is_empty() { Err(reason) } else { Ok(usable) }
    }

    fn new(ordinal: i32) -> Result<Self> {
        // SAFETY: the driver is initialised.
        let device = unsafe { query!(cuDeviceGet(ordinal)) }?;
        let (properties, target) = properties::describe(device)?;
        Ok(Self { device, properties, target, context: OnceLock::new(), clock: Arc::default() })
    }

    /// A failure is not kept: the card may only have been full.
    pub(crate) fn context(&self) -> Result<&'static Context> {
        if let Some(context) = self.context.get() {
            return Ok(context);
        }
        let context = Context::new(self.device)?;
        Ok(self.context.get_or_init(|| context))
    }
}

impl Device for Gpu {
    fn properties(&self) -> &Properties {
        &self.properties
    }

    fn free_memory(&self) -> Result<u64> {
        Ok(memory::capacity(self.context()?)?.0 as u64)
    }

    fn reserve_stack(&self, bytes: usize) -> Result<()> {
        self.context()?.run(|| context::reserve_stack(bytes))
    }

    fn allocate(&self, kind: MemoryKind, size: usize, alignment: usize) -> Result<Box<dyn Memory>> {
        memory::allocate(self.context()?, kind, size, alignment)
    }

    fn import(&self, token: &IpcToken) -> Result<Box<dyn Memory>> {
        memory::import(self.context()?, token)
    }

    fn pin(&self, address: usize, size: usize) -> Result<Box<dyn Memory>> {
        memory::register(self.context()?, address, size)
    }

    fn address_space(&self) -> &dyn AddressSpace {
        self
    }

    fn create_image(&self, desc: &ImageDesc, over: Option<Pitched>) -> Result<Arc<dyn Image>> {
        image::create(self.context()?, desc, over)
    }

    fn load(&self, program: Arc<Program>, variables: &[usize]) -> Result<Arc<dyn Module>> {
        let (context, properties) = (self.context()?, &self.properties);
        Ok(Arc::new(module::Module::new(context, properties, self.target, program, variables)))
    }

    fn graphs(&self) -> Option<&dyn Graphs> {
        Some(self)
    }

    fn create_engine(&self) -> Result<Box<dyn Engine>> {
        Ok(Box::new(engine::Engine::new(self.context()?, Arc::clone(&self.clock))?))
    }
}
