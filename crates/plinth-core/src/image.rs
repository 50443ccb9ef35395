//! Images: their limits, their formats and their regions.

use std::sync::Arc;

use crate::device::{self, ChannelType, Device, Format, ImageDesc, ImageKind, Pitched};
use crate::memory::Allocation;
use crate::transfer::span;
use crate::{Context, DeviceId, Result, ensure};

/// A box of texels. The layers of a 1D array are its rows here, as in kernels' coordinates.
#[derive(Clone, Copy, Debug)]
pub struct ImageRegion {
    pub origin: [u32; 3],
    pub extent: [u32; 3],
}

/// Texels on one device.
pub struct Image {
    pub(crate) storage: Arc<dyn device::Image>,
    pub(crate) device: DeviceId,
    desc: ImageDesc,
    id: u64,
    /// The allocation that it lies over, if it has no storage of its own.
    over: Option<Arc<Allocation>>,
}

impl Image {
    /// Checks that `device` can make such an image.
    pub fn check(device: &dyn Device, desc: &ImageDesc) -> Result<()> {
        let Format { bits, channel, .. } = desc.format;
        ensure!(
            is_meaningful(&desc.format) && device.supports_format(&desc.format),
            UnsupportedImageFormat,
            "{channel:?} channels of {bits:?} bits are not a supported image format"
        );
        let limits = device.properties().image_limits;
        let largest = match desc.kind {
            ImageKind::Buffer => [limits.buffer_texels, 1, 1],
            ImageKind::D1 => [limits.extent_1d, 1, 1],
            ImageKind::D1Array => [limits.extent_1d, 1, limits.layers],
            ImageKind::D2 => [limits.extent_2d, limits.extent_2d, 1],
            ImageKind::D2Array => [limits.extent_2d, limits.extent_2d, limits.layers],
            ImageKind::D3 => [limits.extent_3d; 3],
        };
        ensure!(
            (0..3).all(|axis| (1..=largest[axis]).contains(&desc.extent[axis])),
            UnsupportedSize,
            "an image of {:?} texels is outside [1, 1, 1] to {largest:?}",
            desc.extent
        );
        Ok(())
    }

    /// Makes an image, with its texels packed at the address `over` or in storage of its own.
    pub fn new(
        context: &Context,
        device: DeviceId,
        desc: ImageDesc,
        over: Option<usize>,
    ) -> Result<Arc<Self>> {
        let backend = context.device(device)?;
        Self::check(&**backend, &desc)?;
        let extent @ [row_pitch, height, _] = extent_in_bytes(&desc);
        let layout =
            over.map(|address| Pitched { address, row_pitch, slice_pitch: row_pitch * height });
        let over = match &layout {
            Some(layout) => {
                context.platform.memory.holding(layout.address, span(layout, extent))?
            }
            None => None,
        };
        let storage = backend.create_image(&desc, layout)?;
        Ok(Arc::new(Self { storage, device, desc, id: context.platform.next_id(), over }))
    }

    /// The same texels under another format of the same size.
    pub fn view(&self, context: &Context, desc: ImageDesc) -> Result<Arc<Self>> {
        Self::check(&**context.device(self.device)?, &desc)?;
        let [ours, theirs] = [&self.desc, &desc].map(|desc| (desc.extent, desc.format.bytes()));
        ensure!(
            ours == theirs,
            InvalidArgument,
            "a view's extent and texel size, {theirs:?}, must be its image's, {ours:?}"
        );
        let storage = self.storage.clone().view(&desc)?;
        Ok(Arc::new(Self { storage, desc, over: self.over.clone(), ..*self }))
    }

    /// Its shape and format.
    pub fn desc(&self) -> &ImageDesc {
        &self.desc
    }

    /// A number that only it and its views have.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Its extent in bytes, rows and slices.
    pub fn extent_in_bytes(&self) -> [usize; 3] {
        extent_in_bytes(&self.desc)
    }

    /// The origin and extent of a region, or of the whole image, in bytes, rows and slices.
    pub(crate) fn locate(&self, region: Option<ImageRegion>) -> Result<([usize; 3], [usize; 3])> {
        let Some(ImageRegion { mut origin, mut extent }) = region else {
            return Ok(([0; 3], self.extent_in_bytes()));
        };
        // Programs give 0 as well as 1 for an axis that the image lacks.
        let axes = match self.desc.kind {
            ImageKind::Buffer | ImageKind::D1 => 1,
            ImageKind::D1Array | ImageKind::D2 => 2,
            ImageKind::D2Array | ImageKind::D3 => 3,
        };
        for length in &mut extent[axes..] {
            *length = (*length).max(1);
        }
        if self.desc.kind == ImageKind::D1Array && (origin[2], extent[2]) == (0, 1) {
            origin.swap(1, 2);
            extent.swap(1, 2);
        }
        let whole = self.desc.extent;
        ensure!(
            (0..3).all(|axis| u64::from(origin[axis]) + u64::from(extent[axis]) <= whole[axis].into()),
            InvalidArgument,
            "a region of {extent:?} texels at {origin:?} is outside an image of {whole:?}"
        );
        let texel = self.desc.format.bytes();
        Ok((in_bytes(origin, texel), in_bytes(extent, texel)))
    }
}

fn in_bytes([x, y, z]: [u32; 3], texel: usize) -> [usize; 3] {
    [x as usize * texel, y as usize, z as usize]
}

fn extent_in_bytes(desc: &ImageDesc) -> [usize; 3] {
    in_bytes(desc.extent, desc.format.bytes())
}

/// Whether Level Zero gives this channel type a meaning at these widths.
fn is_meaningful(format: &Format) -> bool {
    match format.bits {
        [11, 11, 10, 0] => format.channel == ChannelType::Float,
        [4 | 5, ..] => format.channel == ChannelType::Unorm,
        [8, ..] => format.channel != ChannelType::Float,
        _ => true,
    }
}
