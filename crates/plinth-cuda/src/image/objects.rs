//! The texture and surface objects of an image.

use std::{mem, ptr};

use cudarc::driver::sys::CUresourcetype::*;
use cudarc::driver::sys::{self, CUDA_RESOURCE_DESC, CUDA_TEXTURE_DESC, CUarray_format};
use plinth_compiler::image::Descriptor;
use plinth_compiler::ptx::abi::Texture;
use plinth_core::device::*;
use plinth_core::{Result, ensure};

use super::array::Array;
use super::{BASE_ALIGNMENT, PITCH_ALIGNMENT};
use crate::context::Context;
use crate::driver::{Failure, cuda, query};

const MAX_TEXTURE_WIDTH: u32 = 131_072;
const MAX_TEXTURE_PITCH: usize = 2_097_120;

/// A channel's type, and the number of channels.
pub type HardwareFormat = (CUarray_format, u32);

#[derive(Clone, Copy)]
pub enum Source<'a> {
    Linear(Pitched),
    /// With the image's first level.
    Array(&'a Array, u32),
}

/// See [`Texture`]. Those that an image lacks are 0.
pub struct Objects {
    context: &'static Context,
    own: u64,
    surface: u64,
    by_sampler: [u64; Texture::SLOTS],
}

/// Whether kernels may read the image through [`Texture::own`].
pub fn wants_own(desc: &ImageDesc) -> bool {
    desc.access.sampler().is_some()
        || desc.access == ImageAccess::Handle && desc.kind == ImageKind::Buffer
}

impl Objects {
    pub fn new(context: &'static Context, source: Source, desc: &ImageDesc) -> Result<Self> {
        let mut objects = Self { context, own: 0, surface: 0, by_sampler: [0; _] };
        if let Source::Array(array, level) = source {
            // SAFETY: the description outlives the call.
            objects.surface =
                context.run(|| unsafe { query!(cuSurfObjectCreate(&of_level(array, level))) })?;
        }
        let Some(resource) = resource(source, desc) else {
            ensure!(
                desc.levels == 1,
                UnsupportedImageFormat,
                "the texture units cannot read such mipmaps"
            );
            return Ok(objects);
        };
        let create = |sampler| context.run(|| create_object(&resource, desc, sampler));
        if wants_own(desc) {
            objects.own = create(desc.access.sampler().unwrap_or(Texture::UNSAMPLED))?;
        }
        let is_wanted = |it: &Sampler| match desc.access {
            _ if resource.resType == CU_RESOURCE_TYPE_LINEAR => false,
            ImageAccess::Argument => is_exact(*it, desc.format.channel),
            ImageAccess::Handle => *it == Texture::UNSAMPLED && desc.levels == 1,
            ImageAccess::SampledHandle(own) => *it == own,
        };
        for sampler in all_samplers().filter(is_wanted) {
            let object = if objects.own == 0 { create(sampler)? } else { objects.own };
            objects.by_sampler[Texture::slot(sampler)] = object;
        }
        Ok(objects)
    }

    pub fn has_own(&self) -> bool {
        self.own != 0
    }

    pub fn texture(&self, descriptor: Descriptor) -> Texture {
        Texture { descriptor, own: self.own, surface: self.surface, objects: self.by_sampler }
    }
}

impl Drop for Objects {
    fn drop(&mut self) {
        let others = self.by_sampler.into_iter().filter(|&it| it != self.own);
        let mut textures = others.chain([self.own]).filter(|&it| it != 0);
        // SAFETY: the objects are ours, and the core has let all work that uses them end.
        self.context.release(|| unsafe {
            textures.try_for_each(|it| cuda!(cuTexObjectDestroy(it)))?;
            if self.surface == 0 { Ok(()) } else { cuda!(cuSurfObjectDestroy(self.surface)) }
        });
    }
}

/// A format as the texture units see it, if they can: 1, 2 or 4 equal channels in order.
pub fn format(Format { bits, channel, swizzle }: Format) -> Option<HardwareFormat> {
    use CUarray_format::*;
    use ChannelType::*;
    let channels = bits.iter().take_while(|&&it| it == bits[0]).count();
    let is_regular = channels != 3 && bits[channels..].iter().all(|&it| it == 0);
    let is_moved = |(source, index)| matches!(source, Swizzle::Channel(stored) if stored != index);
    if !is_regular
        || swizzle[0] != Swizzle::Channel(0)
        || swizzle.into_iter().zip(0..).any(is_moved)
    {
        return None;
    }
    let format = match (channel, bits[0]) {
        (Uint | Unorm, 8) => CU_AD_FORMAT_UNSIGNED_INT8,
        (Uint | Unorm, 16) => CU_AD_FORMAT_UNSIGNED_INT16,
        (Uint, 32) => CU_AD_FORMAT_UNSIGNED_INT32,
        (Sint | Snorm, 8) => CU_AD_FORMAT_SIGNED_INT8,
        (Sint | Snorm, 16) => CU_AD_FORMAT_SIGNED_INT16,
        (Sint, 32) => CU_AD_FORMAT_SIGNED_INT32,
        (Float, 16) => CU_AD_FORMAT_HALF,
        (Float, 32) => CU_AD_FORMAT_FLOAT,
        _ => return None,
    };
    Some((format, channels as u32))
}

fn empty(kind: sys::CUresourcetype) -> CUDA_RESOURCE_DESC {
    // SAFETY: zero is valid for every field, and CUDA wants it in those that are not used.
    CUDA_RESOURCE_DESC { resType: kind, ..unsafe { mem::zeroed() } }
}

fn of_level(array: &Array, level: u32) -> CUDA_RESOURCE_DESC {
    let mut resource = empty(CU_RESOURCE_TYPE_ARRAY);
    resource.res.array.hArray = array.level(level);
    resource
}

/// The image as the texture units see it, if they can.
fn resource(source: Source, desc: &ImageDesc) -> Option<CUDA_RESOURCE_DESC> {
    let ((format, channels), [width, height, _]) = (format(desc.format)?, desc.extent);
    let layout = match source {
        Source::Linear(layout) => layout,
        Source::Array(array, _) if array.format != (format, channels) => return None,
        Source::Array(array, level) if desc.levels == 1 => return Some(of_level(array, level)),
        Source::Array(array, _) => {
            let mut resource = empty(CU_RESOURCE_TYPE_MIPMAPPED_ARRAY);
            resource.res.mipmap.hMipmappedArray = array.mipmap()?;
            return Some(resource);
        }
    };
    if !layout.address.is_multiple_of(BASE_ALIGNMENT) || desc.levels > 1 {
        return None;
    }
    if desc.kind == ImageKind::Buffer && desc.access == ImageAccess::Handle {
        let mut resource = empty(CU_RESOURCE_TYPE_LINEAR);
        resource.res.linear.devPtr = layout.address as u64;
        resource.res.linear.format = format;
        resource.res.linear.numChannels = channels;
        resource.res.linear.sizeInBytes = width as usize * desc.format.bytes();
        return Some(resource);
    }
    let is_flat = matches!(desc.kind, ImageKind::Buffer | ImageKind::D1 | ImageKind::D2);
    let fits = width <= MAX_TEXTURE_WIDTH && layout.row_pitch <= MAX_TEXTURE_PITCH;
    (is_flat && fits && layout.row_pitch.is_multiple_of(PITCH_ALIGNMENT)).then(|| {
        let mut resource = empty(CU_RESOURCE_TYPE_PITCH2D);
        resource.res.pitch2D.devPtr = layout.address as u64;
        resource.res.pitch2D.format = format;
        resource.res.pitch2D.numChannels = channels;
        resource.res.pitch2D.width = width as usize;
        resource.res.pitch2D.height = height as usize;
        resource.res.pitch2D.pitchInBytes = layout.row_pitch;
        resource
    })
}

fn is_integer(channel: ChannelType) -> bool {
    matches!(channel, ChannelType::Uint | ChannelType::Sint)
}

fn all_samplers() -> impl Iterator<Item = Sampler> {
    use Addressing::*;
    [None, ClampToEdge, ClampToBorder, Repeat, Mirror].into_iter().flat_map(|addressing| {
        let states = [(false, false), (false, true), (true, false), (true, true)];
        states.map(|(normalised, linear)| Sampler { addressing, normalised, linear })
    })
}

/// The hardware repeats and mirrors only normalised coordinates, and does not filter integers. The
/// specifications leave both undefined.
fn is_exact(sampler: Sampler, channel: ChannelType) -> bool {
    let repeats = matches!(sampler.addressing, Addressing::Repeat | Addressing::Mirror);
    (sampler.normalised || !repeats) && !(sampler.linear && is_integer(channel))
}

fn create_object(
    resource: &CUDA_RESOURCE_DESC,
    desc: &ImageDesc,
    sampler: Sampler,
) -> Result<u64, Failure> {
    use Addressing::*;
    use sys::{CUaddress_mode::*, CUfilter_mode::*};
    let mode = match sampler.addressing {
        None | ClampToEdge => CU_TR_ADDRESS_MODE_CLAMP,
        ClampToBorder => CU_TR_ADDRESS_MODE_BORDER,
        Repeat => CU_TR_ADDRESS_MODE_WRAP,
        Mirror => CU_TR_ADDRESS_MODE_MIRROR,
    };
    let is_integer = is_integer(desc.format.channel);
    let filter = if sampler.linear && !is_integer {
        CU_TR_FILTER_MODE_LINEAR
    } else {
        CU_TR_FILTER_MODE_POINT
    };
    let flag = |is_set, bit| if is_set { bit } else { 0 };
    let texture = CUDA_TEXTURE_DESC {
        addressMode: [mode; 3],
        filterMode: filter,
        mipmapFilterMode: filter,
        maxMipmapLevelClamp: (desc.levels - 1) as f32,
        flags: flag(sampler.normalised, sys::CU_TRSF_NORMALIZED_COORDINATES)
            | flag(is_integer, sys::CU_TRSF_READ_AS_INTEGER)
            | sys::CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION,
        // SAFETY: zero is valid for every field, and is the border's colour.
        ..unsafe { mem::zeroed() }
    };
    // SAFETY: the descriptions outlive the call.
    unsafe { query!(cuTexObjectCreate(resource, &texture, ptr::null())) }
}
