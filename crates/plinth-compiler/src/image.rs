//! Images and samplers in portable IR, and the descriptor through which the CPU reaches an image.
//!
//! An image is a 64-bit word that the device chooses. A sampler is [`plinth_spirv::Sampler::word`]. Coordinates
//! always have three axes: an array's layers take the first free one, and the others are zero.

use plinth_llvm::{Builder, Module, Site, Type, Value};
use plinth_spirv::{ChannelType, Format, Sampler, Swizzle};

/// The `plinth.image.*` functions. A texel `T` is `<4 x float>` or `<4 x i32>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageCall {
    /// `T (i64 image, i32 x, i32 y, i32 z, i32 dimensions, i1 arrayed)`. The last two are
    /// constants, and the layers do not count as a dimension.
    Read,
    /// `T (i64 image, float x, float y, float z, i64 sampler, i32 dimensions, i1 arrayed,
    /// float level)`.
    Sample,
    /// `T (i64 image, i32 x)`: a texel of a bindless buffer image.
    Fetch,
    /// `i64 (i64 image)`: the sampler of a bindless image that has one.
    Sampler,
    /// `i32 (i64 image)`: the number of its mipmap levels.
    Levels,
    /// `void (i64 image, i32 x, i32 y, i32 z, T texel, i32 dimensions, i1 arrayed)`.
    Write,
    /// `i8 (i64 image, i32 byte, i32 row)`: a byte of a 2D image as it is stored. Outside the
    /// image, it is that byte of the nearest texel.
    ReadByte,
    /// `void (i64 image, i32 byte, i32 row, i8 value)`.
    WriteByte,
    /// `i32 (i64 image, i32 axis)`, with a constant axis.
    Extent,
    /// `i32 (i64 image)`: SPIR-V's `ImageChannelOrder`.
    ChannelOrder,
    /// `i32 (i64 image)`: SPIR-V's `ImageChannelDataType`.
    ChannelType,
}

impl ImageCall {
    const ALL: [Self; 11] = [
        Self::Read,
        Self::Sample,
        Self::Fetch,
        Self::Sampler,
        Self::Levels,
        Self::Write,
        Self::ReadByte,
        Self::WriteByte,
        Self::Extent,
        Self::ChannelOrder,
        Self::ChannelType,
    ];

    fn prefix(self) -> String {
        format!("plinth.image.{self:?}.").to_lowercase()
    }

    /// The dimensions of a call's image and whether it has layers, if the call says.
    pub fn shape(self, call: Value<'_>) -> Option<(usize, bool)> {
        let first = match self {
            Self::Read => 4,
            Self::Sample | Self::Write => 5,
            _ => return None,
        };
        let constant = |index| call.arguments().get(index).and_then(|it: &Value| it.as_u64());
        Some((constant(first)? as usize, constant(first + 1)? != 0))
    }

    /// The image call that `instruction` is.
    pub fn called_by(instruction: Value<'_>) -> Option<Self> {
        Self::declared_by(instruction.callee()?)
    }

    fn declared_by(function: Value<'_>) -> Option<Self> {
        let name = Some(function.name()).filter(|it| it.starts_with("plinth.image."))?;
        Self::ALL.into_iter().find(|call| name.starts_with(&call.prefix()))
    }

    /// Every image call in `module`.
    pub fn calls(module: &Module) -> Vec<(Self, Value<'_>)> {
        let declared =
            module.functions().filter_map(|it| Some((Self::declared_by(it)?, it.users())));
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

/// Where one component of a texel is stored.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Component {
    /// The first bit within the texel.
    pub start: u32,
    /// 0 if the component is not stored, and then reads as `constant`.
    pub bits: u32,
    pub constant: u32,
    /// 1 if a write stores this component. When several components read one channel, only the first
    /// is stored.
    pub written: u32,
}

/// An image in the CPU's memory; a kernel's image word is its address.
///
/// The format is described by data, so one short branch-free sequence can read every format.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Descriptor {
    pub(crate) data: usize,
    /// The bytes from one texel to the next along each axis.
    pub(crate) pitch: [u64; 3],
    pub(crate) extent: [u32; 3],
    pub(crate) channel: ChannelType,
    pub(crate) components: [Component; 4],
    pub(crate) channel_order: u32,
    pub(crate) channel_type: u32,
    pub(crate) sampler: u64,
    pub(crate) levels: u32,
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
            match swizzle {
                Swizzle::Channel(channel) => Component {
                    start: bits_below(channel.into()),
                    bits: format.bits[usize::from(channel)].into(),
                    constant: 0,
                    written: (!format.swizzle[..index].contains(&swizzle)).into(),
                },
                _ => {
                    Component { constant: (swizzle == Swizzle::One).into(), ..Component::default() }
                }
            }
        });
        Self {
            data: data.expose_provenance(),
            pitch: [u64::from(bits_below(4) / 8u32), row_pitch, slice_pitch],
            extent,
            channel: format.channel,
            components,
            channel_order: format.channel_order() as u32,
            channel_type: format.channel_type() as u32,
            sampler: 0,
            levels: 1,
        }
    }

    /// Adds what a bindless image may have.
    pub fn sampled(self, sampler: Option<Sampler>, levels: u32) -> Self {
        Self { sampler: sampler.map_or(0, Sampler::word), levels, ..self }
    }
}
