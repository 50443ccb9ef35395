//! The CPU, as the core sees it under the checker.
//!
//! It makes allocations that can be told apart, gives each launch the table that its instrumented
//! code needs, and tells the model which bytes each command touches.

mod binding;
mod blocks;
mod engine;
mod grid;
mod handler;
pub mod heap;
mod launch;
mod module;
mod transfers;
mod wording;

use std::sync::Arc;

use plinth_compiler::instrument::Checks;
use plinth_core::Result;
use plinth_core::device::*;
use plinth_spirv::Program;

pub use self::blocks::annotate;
use self::engine::WatchedEngine;
use self::module::WatchedModule;
pub use self::module::reaches_only_arguments;
use crate::allocation::{Allocation, MARGIN};

pub struct Watched {
    cpu: Arc<dyn Device>,
    checks: Checks,
}

impl Watched {
    pub fn new(cpu: Arc<dyn Device>, checks: Checks) -> Self {
        let storage = |address| Allocation::at(address).map_or(address, |it| it.translate(address));
        plinth_core::host::printf::STORAGE.get_or_init(|| storage);
        Self { cpu, checks }
    }
}

impl Device for Watched {
    fn properties(&self) -> &Properties {
        self.cpu.properties()
    }

    fn free_memory(&self) -> Result<u64> {
        self.cpu.free_memory()
    }

    fn allocate(&self, kind: MemoryKind, size: usize, alignment: usize) -> Result<Box<dyn Memory>> {
        blocks::allocate(&self.cpu, kind, size, alignment)
    }

    fn allocate_internal(&self, size: usize, alignment: usize) -> Result<Box<dyn Memory>> {
        // The margin keeps a pointer to the end of the last variable out of the next allocation.
        self.cpu.allocate_internal(size + MARGIN, alignment)
    }

    fn import(&self, token: &IpcToken) -> Result<Box<dyn Memory>> {
        Ok(blocks::imported(self.cpu.import(token)?))
    }

    fn address_space(&self) -> &dyn AddressSpace {
        self.cpu.address_space()
    }

    fn create_image(&self, desc: &ImageDesc, mut over: Option<Pitched>) -> Result<Arc<dyn Image>> {
        if let Some(over) = &mut over
            && let Some(allocation) = Allocation::at(over.address)
        {
            // Writes through the image are not seen.
            allocation.state.shadows.assume_written();
            over.address = allocation.translate(over.address);
        }
        self.cpu.create_image(desc, over)
    }

    fn load(&self, program: Arc<Program>, variables: &[usize]) -> Result<Arc<dyn Module>> {
        let inner = self.cpu.load(program.clone(), variables)?;
        Ok(Arc::new(WatchedModule::new(inner, program, variables, self.checks)))
    }

    fn create_engine(&self) -> Result<Box<dyn Engine>> {
        Ok(Box::new(WatchedEngine::new(self.cpu.create_engine()?)))
    }
}
