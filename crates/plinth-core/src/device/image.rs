//! Images, their formats, and samplers.

use std::any::Any;
use std::sync::Arc;

use crate::Result;

/// An image's storage, freed when it and all of its views are dropped.
pub trait Image: Any + Send + Sync {
    /// The word that stands for it among a kernel's arguments.
    fn word(&self) -> u64;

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

/// How a texel is stored and what a kernel sees of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// The width of each stored channel, from the lowest bits up; zero for those absent.
    pub bits: [u8; 4],
    pub channel: ChannelType,
    /// Where a read's x, y, z and w come from. Never an absent channel.
    pub swizzle: [Swizzle; 4],
}

impl Format {
    /// The size of a texel.
    pub fn bytes(&self) -> usize {
        self.bits.iter().map(|&bits| bits as usize).sum::<usize>() / 8
    }
}

/// What a channel's bits mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChannelType {
    Uint,
    Sint,
    Unorm,
    Snorm,
    Float,
}

/// The source of one component of a read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swizzle {
    /// A stored channel, 0 to 3.
    Channel(u8),
    Zero,
    One,
}

/// How an image is read at a coordinate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    pub addressing: Addressing,
    /// Interpolates between texels, rather than taking the nearest.
    pub linear: bool,
    /// Coordinates run from 0 to 1, rather than in texels.
    pub normalized: bool,
}

/// What lies outside an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Addressing {
    None,
    ClampToEdge,
    ClampToBorder,
    Repeat,
    Mirror,
}
