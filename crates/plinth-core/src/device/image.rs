//! Images, their formats, and samplers.

use std::any::Any;
use std::sync::Arc;

pub use plinth_spirv::{Addressing, ChannelType, Format, Sampler, Swizzle};

use super::Pitched;
use crate::Result;

/// An image's storage, freed when it and all of its views are dropped.
pub trait Image: Any + Send + Sync {
    /// The word that stands for it among a kernel's arguments, or as a bindless handle.
    fn word(&self) -> u64;

    /// Where its texels are. The address is 0 if they are in storage that only its device can lay out.
    fn layout(&self) -> Pitched;

    /// Whether the device has texture units, and they cannot read it.
    fn is_decoded(&self) -> bool {
        false
    }

    /// The same bytes under another description, of the same texel size. It has the same extent and
    /// levels, or else is [one of the levels](ImageDesc::level_of).
    fn view(self: Arc<Self>, desc: &ImageDesc) -> Result<Arc<dyn Image>>;
}

/// An image's shape and format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageDesc {
    pub kind: ImageKind,
    pub format: Format,
    /// Width, height and slices, each at least 1. The layers of either kind of array are slices.
    pub extent: [u32; 3],
    /// At least 1. Each has half the extent of the one before, in all but an array's layers.
    pub levels: u32,
    pub access: ImageAccess,
}

/// How kernels are given an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageAccess {
    Argument,
    /// By its [word](Image::word), which they may find anywhere: it is bindless.
    Handle,
    /// The word also stands for this sampler.
    SampledHandle(Sampler),
}

impl ImageAccess {
    pub fn sampler(self) -> Option<Sampler> {
        match self {
            Self::SampledHandle(sampler) => Some(sampler),
            Self::Argument | Self::Handle => None,
        }
    }
}

impl ImageDesc {
    pub fn extent_at(&self, level: u32) -> [u32; 3] {
        let [width, height, depth] = self.extent.map(|it| it.unbounded_shr(level).max(1));
        [width, height, if self.kind == ImageKind::D3 { depth } else { self.extent[2] }]
    }

    /// The level that `view` describes, if it has just one.
    pub fn level_of(&self, view: &Self) -> Option<u32> {
        (0..self.levels).find(|&level| view.levels == 1 && self.extent_at(level) == view.extent)
    }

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
