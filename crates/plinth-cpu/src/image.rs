//! Images: texels in ordinary memory, which kernels reach through a descriptor.

use std::sync::Arc;

use plinth_compiler::image::Descriptor;
use plinth_core::Result;
use plinth_core::device::{self, *};

use crate::allocator::Block;

struct Image {
    texels: Texels,
    descriptor: Descriptor,
}

pub fn create(desc: &ImageDesc, over: Option<Pitched>) -> Result<Arc<dyn device::Image>> {
    let texels = Texels::new(desc, over, 1, |size| Ok(Box::new(Block::new(size, 1)?)))?;
    Ok(Image::new(texels, desc))
}

impl Image {
    fn new(texels: Texels, desc: &ImageDesc) -> Arc<Self> {
        let layout = texels.layout;
        let (extent, [row, slice]) = desc.for_kernels(layout);
        let descriptor = Descriptor::new(layout.address as _, extent, row, slice, desc.format)
            .sampled(desc.access.sampler(), desc.levels);
        Arc::new(Self { texels, descriptor })
    }
}

impl device::Image for Image {
    fn word(&self) -> u64 {
        std::ptr::from_ref(&self.descriptor).expose_provenance() as u64
    }

    fn layout(&self) -> Pitched {
        self.texels.layout
    }

    fn view(self: Arc<Self>, desc: &ImageDesc) -> Result<Arc<dyn device::Image>> {
        Ok(Self::new(self.texels.clone(), desc))
    }
}
