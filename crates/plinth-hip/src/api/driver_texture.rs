//! Texture objects, described in the manner of CUDA's driver API.

use super::{In, Out, check_flags, hip};
use crate::array::{ChannelFormat, Format};
use crate::error::Result;
use crate::handle::Handle;
use crate::texture::{Resource, Sampling, TEXTURES, Texture, View};

const READ_AS_INTEGER: u32 = 0x01;
const NORMALISED_COORDINATES: u32 = 0x02;
const SRGB: u32 = 0x10;

/// `HIP_RESOURCE_DESC`, flattened as [`Resource`] is.
#[repr(C)]
struct DriverResource {
    kind: u32,
    source: usize,
    format: u32,
    channels: u32,
    width: usize,
    height: usize,
    pitch: usize,
    flags: u32,
}

/// `HIP_TEXTURE_DESC`.
#[repr(C)]
struct DriverSampling {
    address_modes: [u32; 3],
    linear_filter: u32,
    flags: u32,
    anisotropy: u32,
    linear_mipmap_filter: u32,
    levels: [f32; 3],
    border: [f32; 4],
}

impl DriverResource {
    fn read(self) -> Result<Resource> {
        let Self { kind, source, width, height, pitch, .. } = self;
        check_flags(self.flags, 0)?;
        let format = match kind {
            Resource::LINEAR | Resource::PITCHED => {
                Format::new(self.format, self.channels)?.to_channels()
            }
            _ => ChannelFormat::default(),
        };
        Ok(Resource { kind, source, format, width, height, pitch })
    }

    fn of(resource: Resource) -> Self {
        let Resource { kind, source, format, width, height, pitch } = resource;
        let (format, channels) =
            Format::from_channels(format).map_or((0, 0), |it| (it.code(), it.channels));
        Self { kind, source, format, channels, width, height, pitch, flags: 0 }
    }
}

impl DriverSampling {
    /// Integers are normalised by default here, but only those that can be.
    fn read(self, can_normalise: bool) -> Result<Sampling> {
        check_flags(self.flags, READ_AS_INTEGER | NORMALISED_COORDINATES | SRGB)?;
        let has = |flag| self.flags & flag != 0;
        Ok(Sampling {
            address_modes: self.address_modes,
            linear_filter: self.linear_filter,
            normalised_read: (can_normalise && !has(READ_AS_INTEGER)).into(),
            srgb: has(SRGB).into(),
            border: self.border,
            normalised_coordinates: has(NORMALISED_COORDINATES).into(),
            anisotropy: self.anisotropy,
            linear_mipmap_filter: self.linear_mipmap_filter,
            levels: self.levels,
        })
    }

    fn of(sampling: Sampling) -> Self {
        let flag = |set, flag| if set { flag } else { 0 };
        Self {
            address_modes: sampling.address_modes,
            linear_filter: sampling.linear_filter,
            flags: flag(sampling.normalised_read == 0, READ_AS_INTEGER)
                | flag(sampling.normalised_coordinates != 0, NORMALISED_COORDINATES)
                | flag(sampling.srgb != 0, SRGB),
            anisotropy: sampling.anisotropy,
            linear_mipmap_filter: sampling.linear_mipmap_filter,
            levels: sampling.levels,
            border: sampling.border,
        }
    }
}

hip! {
    fn hipTexObjectCreate(
        out: Out<Handle>,
        resource: In<DriverResource>,
        sampling: In<DriverSampling>,
        view: In<View>,
    ) {
        let resource = resource.get()?.read()?;
        let sampling = sampling.get()?.read(resource.texel()?.can_be_normalised())?;
        out.create(|| Texture::create(resource, sampling, view.get().ok()))
    }

    fn hipTexObjectDestroy(texture: Handle) {
        Texture::destroy(texture)
    }

    fn hipTexObjectGetResourceDesc(out: Out<DriverResource>, texture: Handle) {
        out.set(DriverResource::of(TEXTURES.get(texture)?.resource))
    }

    fn hipTexObjectGetTextureDesc(out: Out<DriverSampling>, texture: Handle) {
        out.set(DriverSampling::of(TEXTURES.get(texture)?.sampling))
    }

    fn hipTexObjectGetResourceViewDesc(out: Out<View>, texture: Handle) {
        out.set(TEXTURES.get(texture)?.view)
    }
}
