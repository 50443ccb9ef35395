//! Images and samplers in portable IR, and the descriptor through which the CPU reaches an image.
//!
//! An image is a 64-bit word that the device chooses. A sampler is [`Sampler::word`]. Coordinates
//! always have three axes: an array's layers take the first free one, and the others are zero.

use plinth_llvm::{Builder, Module, Site, Type, Value};
use plinth_spirv::spirv::{ImageChannelDataType, ImageChannelOrder};
pub use plinth_spirv::{Addressing, Sampler};

/// The `plinth.image.*` functions. A texel `T` is `<4 x float>` or `<4 x i32>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageCall {
    /// `T (i64 image, i32 x, i32 y, i32 z)`.
    Read,
    /// `T (i64 image, float x, float y, float z, i64 sampler, i32 dimensions, i1 arrayed)`. The
    /// last two are constants, and the layers do not count as a dimension.
    Sample,
    /// `void (i64 image, i32 x, i32 y, i32 z, T texel)`.
    Write,
    /// `i32 (i64 image, i32 axis)`, with a constant axis.
    Extent,
    /// `i32 (i64 image)`: SPIR-V's `ImageChannelOrder`.
    ChannelOrder,
    /// `i32 (i64 image)`: SPIR-V's `ImageChannelDataType`.
    ChannelType,
}

impl ImageCall {
    const ALL: [Self; 6] = [
        Self::Read,
        Self::Sample,
        Self::Write,
        Self::Extent,
        Self::ChannelOrder,
        Self::ChannelType,
    ];

    fn prefix(self) -> String {
        format!("plinth.image.{self:?}.").to_lowercase()
    }

    /// Every image call in `module`.
    pub fn calls(module: &Module) -> Vec<(Self, Value<'_>)> {
        let declared = module.functions().filter_map(|function| {
            let name = function.name();
            Some((
                Self::ALL.into_iter().find(|call| name.starts_with(&call.prefix()))?,
                function.users(),
            ))
        });
        declared
            .flat_map(|(which, calls)| calls.into_iter().map(move |call| (which, call)))
            .collect()
    }

    pub(crate) fn call<'m>(
        self,
        builder: &Builder<'m>,
        result: Type<'m>,
        arguments: &[Value<'m>],
    ) -> Value<'m> {
        let parameters: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
        let overload = if self == Self::Write { parameters[4] } else { result };
        let name = self.prefix() + &overload.mangled();
        let function = builder.module.declare(&name, result.function(&parameters));
        builder.call(function.add_attribute(Site::Function, "nounwind", 0), arguments)
    }
}

/// What the bits of a channel mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum Numeric {
    Uint,
    Sint,
    Unorm,
    Snorm,
    /// A float, a half, or the top 10 or 11 bits of a half without its sign.
    Float,
}

/// Where a component of a texel comes from: a stored channel, counted from the lowest, or nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Swizzle {
    R,
    G,
    B,
    A,
    Zero,
    One,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Format {
    /// The width of each stored channel, lowest first; 0 for one that is absent.
    pub bits: [u8; 4],
    pub numeric: Numeric,
    pub swizzle: [Swizzle; 4],
}

/// Where one component of a texel is stored.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Component {
    /// The first bit within the texel.
    pub start: u32,
    /// 0 if the component is not stored, and then reads as `constant`.
    pub bits: u32,
    pub constant: u32,
    /// 1 if a write stores it: of several components that read one channel, only the first.
    pub written: u32,
}

/// An image in the CPU's memory; a kernel's image word is its address.
///
/// The format is data, not a case to switch on, so one short branch-free sequence reads them all.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Descriptor {
    pub(crate) data: usize,
    /// The bytes from one texel to the next along each axis.
    pub(crate) pitch: [u64; 3],
    pub(crate) extent: [u32; 3],
    pub(crate) numeric: Numeric,
    pub(crate) components: [Component; 4],
    pub(crate) channel_order: u32,
    pub(crate) channel_type: u32,
}

impl Descriptor {
    /// No channel may cross a multiple of four bytes, so `data` and the pitches are aligned to a
    /// channel, or to a packed texel. Unused extents are 1.
    pub fn new(
        data: *mut u8,
        extent: [u32; 3],
        row_pitch: u64,
        slice_pitch: u64,
        format: Format,
    ) -> Self {
        let bits_below = |channel| format.bits[..channel].iter().map(|&bits| u32::from(bits)).sum();
        let components = std::array::from_fn(|index| {
            let swizzle = format.swizzle[index];
            let bits = format.bits.get(swizzle as usize).map_or(0, |&bits| bits.into());
            Component {
                start: if bits == 0 { 0 } else { bits_below(swizzle as usize) },
                bits,
                constant: (bits == 0 && matches!(swizzle, Swizzle::One | Swizzle::A)).into(),
                written: (bits != 0 && !format.swizzle[..index].contains(&swizzle)).into(),
            }
        });
        Self {
            data: data.expose_provenance(),
            pitch: [u64::from(bits_below(4) / 8u32), row_pitch, slice_pitch],
            extent,
            numeric: format.numeric,
            components,
            channel_order: format.channel_order() as u32,
            channel_type: format.channel_type() as u32,
        }
    }
}

impl Format {
    /// The nearest of OpenCL's channel orders.
    pub fn channel_order(&self) -> ImageChannelOrder {
        use Swizzle::*;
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
        match (self.numeric, self.bits) {
            (Numeric::Float, [32, ..]) => Float,
            (Numeric::Float, _) => HalfFloat,
            (Numeric::Unorm, [5, 6, ..]) => UnormShort565,
            (Numeric::Unorm, [5, ..]) => UnormShort555,
            (Numeric::Unorm, [10, ..]) => UnormInt101010_2,
            (Numeric::Unorm, [..=8, ..]) => UnormInt8,
            (Numeric::Unorm, _) => UnormInt16,
            (Numeric::Snorm, [..=8, ..]) => SnormInt8,
            (Numeric::Snorm, _) => SnormInt16,
            (Numeric::Uint, [..=8, ..]) => UnsignedInt8,
            (Numeric::Uint, [..=16, ..]) => UnsignedInt16,
            (Numeric::Uint, _) => UnsignedInt32,
            (Numeric::Sint, [..=8, ..]) => SignedInt8,
            (Numeric::Sint, [..=16, ..]) => SignedInt16,
            (Numeric::Sint, _) => SignedInt32,
        }
    }
}
