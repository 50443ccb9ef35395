//! Images, their formats, and samplers.

use std::sync::Arc;

pub use plinth_spirv::{Addressing, ChannelType, Format, Sampler, Swizzle};

use super::Pitched;
use crate::Result;

/// An image's storage, freed when it and all of its views are dropped.
pub trait Image: Send + Sync {
    /// The word that stands for it among a kernel's arguments.
    fn word(&self) -> u64;

    /// Where its texels are.
    fn layout(&self) -> Pitched;

    /// The same bytes under another description, of the same extent and texel size.
    fn view(self: Arc<Self>, desc: &ImageDesc) -> Result<Arc<dyn Image>>;
}

/// An image's shape and format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageDesc {
    pub kind: ImageKind,
    pub format: Format,
    /// Width, height and slices, each at least 1. The layers of either kind of array are slices.
    pub extent: [u32; 3],
}

impl ImageDesc {
    /// The extent that a kernel sees, and its row and slice pitches: there, the layers of a 1D
    /// array are rows.
    pub fn for_kernels(&self, layout: Pitched) -> ([u32; 3], [u64; 2]) {
        let [row, slice] = [layout.row_pitch, layout.slice_pitch].map(|pitch| pitch as u64);
        match (self.kind, self.extent) {
            (ImageKind::D1Array, [width, _, layers]) => ([width, layers, 1], [slice, slice]),
            (_, extent) => (extent, [row, slice]),
        }
    }
}

/// How a kernel addresses an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageKind {
    Buffer,
    D1,
    D1Array,
    D2,
    D2Array,
    D3,
}
