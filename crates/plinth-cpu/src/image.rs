//! Images: texels in ordinary memory, which kernels reach through a descriptor.

use std::sync::Arc;

use plinth_compiler::image::Descriptor;
use plinth_core::Result;
use plinth_core::device::{self, *};

use crate::allocator::Block;

struct Image {
    /// Absent if the texels are in an allocation of the client's.
    storage: Option<Arc<Block>>,
    layout: Pitched,
    descriptor: Descriptor,
}

pub fn create(desc: &ImageDesc, over: Option<Pitched>) -> Result<Arc<dyn device::Image>> {
    if let Some(layout) = over {
        return Ok(Image::new(None, layout, desc));
    }
    let [width, height, slices] = desc.extent.map(|extent| extent as usize);
    let row_pitch = desc.format.bytes() * width;
    let slice_pitch = row_pitch.saturating_mul(height);
    let block = Block::new(slice_pitch.saturating_mul(slices), 1)?;
    let layout = Pitched { address: block.address(), row_pitch, slice_pitch };
    Ok(Image::new(Some(block.into()), layout, desc))
}

impl Image {
    fn new(storage: Option<Arc<Block>>, layout: Pitched, desc: &ImageDesc) -> Arc<Self> {
        let (extent, [row, slice]) = desc.for_kernels(layout);
        let descriptor = Descriptor::new(layout.address as _, extent, row, slice, desc.format);
        Arc::new(Self { storage, layout, descriptor })
    }
}

impl device::Image for Image {
    fn word(&self) -> u64 {
        std::ptr::from_ref(&self.descriptor).expose_provenance() as u64
    }

    fn layout(&self) -> Pitched {
        self.layout
    }

    fn view(self: Arc<Self>, desc: &ImageDesc) -> Result<Arc<dyn device::Image>> {
        Ok(Self::new(self.storage.clone(), self.layout, desc))
    }
}
