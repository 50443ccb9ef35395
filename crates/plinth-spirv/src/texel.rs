//! Image formats, in the terms that the runtime and the compiler share.

use crate::spirv::{ImageChannelDataType, ImageChannelOrder};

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

    /// The nearest of OpenCL's channel orders.
    pub fn channel_order(&self) -> ImageChannelOrder {
        const R: Swizzle = Swizzle::Channel(0);
        const G: Swizzle = Swizzle::Channel(1);
        const B: Swizzle = Swizzle::Channel(2);
        const A: Swizzle = Swizzle::Channel(3);
        match (self.bits.iter().filter(|&&bits| bits != 0).count(), self.swizzle) {
            (1, [R, R, R, R]) => ImageChannelOrder::Intensity,
            (1, [R, R, R, _]) => ImageChannelOrder::Luminance,
            (1, [_, _, _, R]) => ImageChannelOrder::A,
            (1, _) => ImageChannelOrder::R,
            (2, [R, _, _, G]) => ImageChannelOrder::RA,
            (2, _) => ImageChannelOrder::RG,
            (3, _) => ImageChannelOrder::RGB,
            (_, [B, G, R, A]) => ImageChannelOrder::BGRA,
            (_, [G, B, A, R]) => ImageChannelOrder::ARGB,
            (_, [A, B, G, R]) => ImageChannelOrder::ABGR,
            _ => ImageChannelOrder::RGBA,
        }
    }

    /// The nearest of OpenCL's channel types.
    pub fn channel_type(&self) -> ImageChannelDataType {
        use ImageChannelDataType::*;
        match (self.channel, self.bits) {
            (ChannelType::Float, [32, ..]) => Float,
            (ChannelType::Float, _) => HalfFloat,
            (ChannelType::Unorm, [5, 6, ..]) => UnormShort565,
            (ChannelType::Unorm, [5, ..]) => UnormShort555,
            (ChannelType::Unorm, [10, ..]) => UnormInt101010_2,
            (ChannelType::Unorm, [..=8, ..]) => UnormInt8,
            (ChannelType::Unorm, _) => UnormInt16,
            (ChannelType::Snorm, [..=8, ..]) => SnormInt8,
            (ChannelType::Snorm, _) => SnormInt16,
            (ChannelType::Uint, [..=8, ..]) => UnsignedInt8,
            (ChannelType::Uint, [..=16, ..]) => UnsignedInt16,
            (ChannelType::Uint, _) => UnsignedInt32,
            (ChannelType::Sint, [..=8, ..]) => SignedInt8,
            (ChannelType::Sint, [..=16, ..]) => SignedInt16,
            (ChannelType::Sint, _) => SignedInt32,
        }
    }
}

/// What a channel's bits mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ChannelType {
    Uint,
    Sint,
    Unorm,
    Snorm,
    /// A float, a half, or the top 10 or 11 bits of a half without its sign.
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
