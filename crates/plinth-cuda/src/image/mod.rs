//! Images, with texture objects over them where the hardware can read them.
//!
//! CUDA's arrays cover only a third of Level Zero's formats. Linear memory covers them all through a
//! descriptor, and the texture units read it too, in one or two dimensions. So an image is in an
//! array only if it has such a format, and has depth or layers or is bindless. A texture object
//! includes its sampler, so an image has one for each that kernels may bring.

mod array;
mod objects;

use std::any::Any;
use std::sync::Arc;

use cudarc::driver::sys::CUarray;
use plinth_compiler::image::Descriptor;
use plinth_compiler::ptx::abi::Texture;
use plinth_core::device::{self, *};
use plinth_core::{Result, ensure};

use self::array::Array;
use self::objects::{Objects, Source};
use crate::context::Context;
use crate::memory;

/// What the texture units require of linear memory, on every GPU that Plinth supports.
const BASE_ALIGNMENT: usize = 512;
pub const PITCH_ALIGNMENT: usize = 32;

#[derive(Clone)]
enum Storage {
    Linear(Texels),
    /// With the level that the image is, unless it is all of them.
    Array(Arc<Array>, u32),
}

struct Image {
    context: &'static Context,
    desc: ImageDesc,
    // These are destroyed before what they refer to.
    objects: Objects,
    storage: Storage,
    /// Holds a [`Texture`].
    texture: Box<dyn Memory>,
}

pub fn create(
    context: &'static Context,
    desc: &ImageDesc,
    over: Option<Pitched>,
) -> Result<Arc<dyn device::Image>> {
    let wants_array = match desc.kind {
        ImageKind::Buffer => false,
        ImageKind::D1 | ImageKind::D2 => desc.access != ImageAccess::Argument,
        ImageKind::D1Array | ImageKind::D2Array | ImageKind::D3 => true,
    };
    let storage = match objects::format(desc.format).filter(|_| wants_array && over.is_none()) {
        Some(format) => Storage::Array(Arc::new(Array::new(context, desc, format)?), 0),
        None => {
            let allocate =
                |size| memory::allocate(context, MemoryKind::Device, size, BASE_ALIGNMENT);
            Storage::Linear(Texels::new(desc, over, PITCH_ALIGNMENT, allocate)?)
        }
    };
    Image::over(context, storage, desc)
}

/// The array that holds an image's first level, if one does.
pub fn array_of(image: &dyn device::Image) -> Option<CUarray> {
    match &(image as &dyn Any).downcast_ref::<Image>()?.storage {
        Storage::Array(array, level) => Some(array.level(*level)),
        Storage::Linear(_) => None,
    }
}

impl Storage {
    fn layout(&self, desc: &ImageDesc) -> Pitched {
        let row_pitch = desc.format.bytes() * desc.extent[0] as usize;
        match self {
            Self::Linear(texels) => texels.layout,
            Self::Array(..) => {
                Pitched { address: 0, row_pitch, slice_pitch: row_pitch * desc.extent[1] as usize }
            }
        }
    }
}

impl Image {
    fn over(
        context: &'static Context,
        storage: Storage,
        desc: &ImageDesc,
    ) -> Result<Arc<dyn device::Image>> {
        let source = match &storage {
            Storage::Linear(texels) => Source::Linear(texels.layout),
            Storage::Array(array, level) => Source::Array(array, *level),
        };
        let (objects, layout) = (Objects::new(context, source, desc)?, storage.layout(desc));
        let (extent, [row, slice]) = desc.for_kernels(layout);
        let descriptor = Descriptor::new(layout.address as _, extent, row, slice, desc.format);
        let contents = objects.texture(descriptor.sampled(desc.access.sampler(), desc.levels));
        let texture = memory::allocate(context, MemoryKind::Device, size_of::<Texture>(), 8)?;
        // SAFETY: the memory was just allocated for this.
        unsafe { context.upload(texture.address() as u64, &contents) }?;
        Ok(Arc::new(Self { context, desc: *desc, objects, storage, texture }))
    }
}

impl device::Image for Image {
    fn word(&self) -> u64 {
        self.texture.address() as u64
    }

    fn layout(&self) -> Pitched {
        self.storage.layout(&self.desc)
    }

    fn is_decoded(&self) -> bool {
        objects::wants_own(&self.desc) && !self.objects.has_own()
    }

    fn view(self: Arc<Self>, desc: &ImageDesc) -> Result<Arc<dyn device::Image>> {
        let mut storage = self.storage.clone();
        if let Storage::Array(_, level) = &mut storage {
            let (ours, theirs) = (self.desc.kind, desc.kind);
            ensure!(
                ours == theirs,
                Unsupported,
                "a GPU has no {theirs:?} view of this {ours:?} image"
            );
            // Kernels that use no handles expect a flat image to have an address.
            let is_flat = matches!(ours, ImageKind::D1 | ImageKind::D2);
            let is_bindless = desc.access != ImageAccess::Argument;
            ensure!(
                is_bindless || !is_flat,
                Unsupported,
                "a view of a bindless image must be bindless"
            );
            *level += self.desc.level_of(desc).unwrap_or(0);
        }
        Self::over(self.context, storage, desc)
    }
}
