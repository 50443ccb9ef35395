//! Images: texels in ordinary device memory, which kernels reach through a descriptor.

use std::sync::Arc;

use plinth_compiler::image::Descriptor;
use plinth_core::Result;
use plinth_core::device::{self, *};

use crate::context::Unit;
use crate::memory::{self, Allocation};
use crate::queue::Queue;

struct Image {
    unit: Arc<Unit>,
    texels: Texels,
    descriptor: Allocation,
}

pub fn create(
    unit: &Arc<Unit>,
    desc: &ImageDesc,
    over: Option<Pitched>,
) -> Result<Arc<dyn device::Image>> {
    let allocate = |size| Ok(Box::new(memory::allocate(unit, MemoryKind::Device, size, 1)?) as _);
    describe(unit, Texels::new(desc, over, 1, allocate)?, desc)
}

fn describe(unit: &Arc<Unit>, texels: Texels, desc: &ImageDesc) -> Result<Arc<dyn device::Image>> {
    let (extent, [row, slice]) = desc.for_kernels(texels.layout);
    let contents = Descriptor::new(texels.layout.address as _, extent, row, slice, desc.format);
    let descriptor = memory::allocate(unit, MemoryKind::Device, size_of_val(&contents), 1)?;
    let mut queue = Queue::new(unit)?;
    // SAFETY: the memory was just allocated for this, and the contents outlive the wait.
    unsafe {
        queue.copy(descriptor.address(), (&raw const contents).addr(), size_of_val(&contents))
    }?;
    queue.finish()?;
    Ok(Arc::new(Image { unit: Arc::clone(unit), texels, descriptor }))
}

impl device::Image for Image {
    fn word(&self) -> u64 {
        self.descriptor.address() as u64
    }

    fn layout(&self) -> Pitched {
        self.texels.layout
    }

    fn view(self: Arc<Self>, desc: &ImageDesc) -> Result<Arc<dyn device::Image>> {
        describe(&self.unit, self.texels.clone(), desc)
    }
}
