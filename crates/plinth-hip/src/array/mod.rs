//! Arrays: pitched device memory with a format.

pub mod images;

use std::sync::Arc;

use plinth_ze::abi::*;

use crate::device::Device;
use crate::error::{Code, Result, ensure, fail};
use crate::handle::{Handle, Table};
use crate::memory::{Block, Kind, Memory, Owner};
use crate::properties::{MAX_TEXTURE_DEPTH, MAX_TEXTURE_SIDE};
use crate::strided::{Strided, Triple};
use crate::{memory, runtime};

pub static ARRAYS: Table<Array> = Table::new("array", Code::InvalidHandle, Code::InvalidHandle);

/// Each mipmapped array is a list of arrays, one for each level.
pub static MIPMAPS: Table<Vec<Handle>> =
    Table::new("mipmapped array", Code::InvalidHandle, Code::InvalidHandle);

pub const LAYERED: u32 = 1;
pub const SURFACE: u32 = 2;
pub const CUBEMAP: u32 = 4;
pub const GATHER: u32 = 8;

/// `hipChannelFormatDesc`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct ChannelFormat {
    bits: [i32; 4],
    kind: u32,
}

const SIGNED: u32 = 0;
const UNSIGNED: u32 = 1;
const FLOAT: u32 = 2;

/// Each `hipArray_Format` with its kind and bits.
const CHANNELS: [(u32, u32, i32); 8] = [
    (0x01, UNSIGNED, 8),
    (0x02, UNSIGNED, 16),
    (0x03, UNSIGNED, 32),
    (0x08, SIGNED, 8),
    (0x09, SIGNED, 16),
    (0x0a, SIGNED, 32),
    (0x10, FLOAT, 16),
    (0x20, FLOAT, 32),
];

/// A valid format: one, two or four channels of one type.
#[derive(Clone, Copy, PartialEq)]
pub struct Format {
    channel: (u32, u32, i32),
    pub channels: u32,
}

impl Format {
    pub fn new(code: u32, channels: u32) -> Result<Self> {
        ensure!(matches!(channels, 1 | 2 | 4), "a texel has 1, 2 or 4 channels, not {channels}");
        match CHANNELS.into_iter().find(|channel| channel.0 == code) {
            Some(channel) => Ok(Self { channel, channels }),
            None => fail!(InvalidValue, "{code:#x} is not a valid hipArray_Format"),
        }
    }

    pub fn from_channels(format: ChannelFormat) -> Result<Self> {
        let ChannelFormat { bits, kind } = format;
        let channels = bits.iter().take_while(|&&it| it == bits[0]).count();
        let uniform = bits[channels..].iter().all(|&it| it == 0);
        match CHANNELS.iter().find(|it| uniform && (it.1, it.2) == (kind, bits[0])) {
            Some(channel) => Self::new(channel.0, channels as u32),
            None => fail!(InvalidValue, "no texel has channels of {bits:?} bits and kind {kind}"),
        }
    }

    pub fn can_be_normalised(self) -> bool {
        self.is_float() || self.channel_bytes() < 4
    }

    pub fn to_channels(self) -> ChannelFormat {
        let (_, kind, bits) = self.channel;
        ChannelFormat { bits: [0, 1, 2, 3].map(|i| if i < self.channels { bits } else { 0 }), kind }
    }

    /// The format of an image from which integers are read as fractions, or as they are.
    pub fn for_image(self, is_normalised: bool) -> ze_image_format_t {
        const LAYOUTS: [[ze_image_format_layout_t; 3]; 3] = [
            [ZE_IMAGE_FORMAT_LAYOUT_8, ZE_IMAGE_FORMAT_LAYOUT_8_8, ZE_IMAGE_FORMAT_LAYOUT_8_8_8_8],
            [
                ZE_IMAGE_FORMAT_LAYOUT_16,
                ZE_IMAGE_FORMAT_LAYOUT_16_16,
                ZE_IMAGE_FORMAT_LAYOUT_16_16_16_16,
            ],
            [
                ZE_IMAGE_FORMAT_LAYOUT_32,
                ZE_IMAGE_FORMAT_LAYOUT_32_32,
                ZE_IMAGE_FORMAT_LAYOUT_32_32_32_32,
            ],
        ];
        let kind = match (self.channel.1, is_normalised) {
            (SIGNED, true) => ZE_IMAGE_FORMAT_TYPE_SNORM,
            (SIGNED, false) => ZE_IMAGE_FORMAT_TYPE_SINT,
            (UNSIGNED, true) => ZE_IMAGE_FORMAT_TYPE_UNORM,
            (UNSIGNED, false) => ZE_IMAGE_FORMAT_TYPE_UINT,
            _ => ZE_IMAGE_FORMAT_TYPE_FLOAT,
        };
        let [x, y, z, w] = [0, 1, 2, 3].map(|it| match it < self.channels {
            true => ZE_IMAGE_FORMAT_SWIZZLE_R + it,
            false => ZE_IMAGE_FORMAT_SWIZZLE_0,
        });
        let layout = LAYOUTS[self.channel_bytes().ilog2() as usize][self.channels.ilog2() as usize];
        ze_image_format_t { layout, type_: kind, x, y, z, w }
    }

    pub fn code(self) -> u32 {
        self.channel.0
    }

    pub fn is_float(self) -> bool {
        self.channel.1 == FLOAT
    }

    pub fn channel_bytes(self) -> usize {
        self.channel.2 as usize / 8
    }

    pub fn bytes(self) -> usize {
        self.channel_bytes() * self.channels as usize
    }
}

pub struct Array {
    pub device: &'static Device,
    pub format: Format,
    /// As it was given, with 0 for a dimension that it lacks.
    pub extent: Triple,
    pub flags: u32,
    memory: Memory,
}

impl Array {
    pub fn create(format: Format, extent: Triple, flags: u32) -> Result<Handle> {
        let array = Self::create_level(format, extent, flags)?;
        Self::add_image(&[array], flags).map(|()| array)
    }

    fn add_image(levels: &[Handle], flags: u32) -> Result {
        if flags & SURFACE == 0 {
            images::add(&levels.iter().map(|&it| ARRAYS.get(it)).collect::<Result<Vec<_>>>()?);
        }
        Ok(())
    }

    fn create_level(format: Format, extent: Triple, flags: u32) -> Result<Handle> {
        check_shape(extent, flags)?;
        let device = runtime::current()?;
        let bytes = format.bytes() * extent.x * extent.y.max(1) * extent.z.max(1);
        let memory = Memory::new(device, Kind::Device, bytes)?;
        Block::new(device, memory.address(), bytes, Kind::Device, Owner::Other).enter();
        Ok(ARRAYS.add(Self { device, format, extent, flags, memory }))
    }

    /// Each level is half the one before, in all but the layers.
    pub fn create_levels(
        format: Format,
        extent: Triple,
        levels: u32,
        flags: u32,
    ) -> Result<Handle> {
        check_shape(extent, flags)?;
        let has_depth = flags & (LAYERED | CUBEMAP) == 0;
        let longest = extent.x.max(extent.y).max(if has_depth { extent.z } else { 0 });
        let most = longest.ilog2() + 1;
        ensure!(levels <= most, "an array of this size has at most {most} levels");
        let mut arrays = Vec::new();
        for level in 0..levels.max(1) {
            let shrink = |size: usize| (size >> level).max(size.min(1));
            let depth = if has_depth { shrink(extent.z) } else { extent.z };
            let extent = Triple::new(shrink(extent.x), shrink(extent.y), depth);
            match Self::create_level(format, extent, flags) {
                Ok(array) => arrays.push(array),
                Err(error) => return Self::destroy(&arrays).and(Err(error)),
            }
        }
        Self::add_image(&arrays, flags).map(|()| MIPMAPS.add(arrays))
    }

    pub fn destroy(arrays: &[Handle]) -> Result {
        let removed: Result<Vec<Arc<Self>>> = arrays.iter().map(|&it| ARRAYS.remove(it)).collect();
        let outcome = runtime::synchronise();
        removed.and(outcome)
    }

    /// In elements, with 1 for a dimension that it lacks.
    pub fn size(&self) -> Triple {
        Triple::new(self.extent.x, self.extent.y.max(1), self.extent.z.max(1))
    }

    /// Rows have no gaps, so a copy by byte offset may run from one into the next.
    pub fn layout(&self) -> Strided {
        let pitch = self.extent.x * self.format.bytes();
        Strided { address: self.memory.address(), pitch, slice_pitch: pitch * self.size().y }
    }
}

impl Drop for Array {
    fn drop(&mut self) {
        images::remove(self);
        let _ = memory::forget(self.memory.address());
    }
}

fn check_shape(extent: Triple, flags: u32) -> Result {
    let Triple { x, y, z } = extent;
    let has = |flag: u32| flags & flag != 0;
    ensure!(flags <= LAYERED | SURFACE | CUBEMAP | GATHER, "{flags:#x} has unknown flags");
    ensure!(x > 0, "the width is 0");
    ensure!(y > 0 || z == 0 || has(LAYERED), "an array with a depth needs a height");
    ensure!(z > 0 || !has(LAYERED), "a layered array needs layers");
    if has(CUBEMAP) {
        let faces = if has(LAYERED) { z % 6 == 0 } else { z == 6 };
        ensure!(x == y && faces, "a cubemap has six square faces to a layer");
    }
    ensure!(!has(GATHER) || y > 0 && z == 0, "only 2D arrays can be gathered from");
    let is_volume = z > 0 && !has(LAYERED | CUBEMAP);
    let side = if is_volume { MAX_TEXTURE_DEPTH } else { MAX_TEXTURE_SIDE } as usize;
    let depth = MAX_TEXTURE_DEPTH as usize;
    let fits = x <= side && y <= side && z <= depth;
    ensure!(fits, "the array is {x} x {y} x {z}, and the limit {side} x {side} x {depth}");
    Ok(())
}
