//! Images, with their limits, formats and regions, and samplers.

mod media;

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::Ordering;

pub use self::media::Plane;
use self::media::Planes;
use crate::action::ImageRef;
use crate::context::Context;
use crate::device::{
    self, ChannelType, Device, DeviceId, Format, ImageAccess, ImageDesc, ImageKind, Pitched,
};
use crate::object::{Class, Id, Object, next_id};
use crate::observer::Call;
use crate::platform::Platform;
use crate::{Result, ensure};

/// A box of texels. The layers of a 1D array are its rows here, as in kernels' coordinates.
#[derive(Clone, Copy, Debug)]
pub struct ImageRegion {
    pub origin: [u32; 3],
    pub extent: [u32; 3],
}

/// Texels on one device.
pub struct Image {
    pub object: Arc<Object>,
    pub(crate) storage: Arc<dyn device::Image>,
    pub(crate) device: DeviceId,
    desc: ImageDesc,
    id: Id,
    /// The memory that it lies over, or else what its own counts against its device.
    over: Option<Arc<dyn Any + Send + Sync>>,
    /// If it has a media layout. `storage` and `desc` are then its first plane's.
    planes: Option<Planes>,
    /// If it is bindless. Then no command says that it uses the image.
    platform: Option<Arc<Platform>>,
}

/// A program's memory that holds an image's texels. Rows and slices with no pitch have no gaps.
#[derive(Clone, Copy, Debug, Default)]
pub struct ImageMemory {
    pub address: usize,
    pub row_pitch: Option<usize>,
    pub slice_pitch: Option<usize>,
}

impl ImageMemory {
    pub fn packed(address: usize) -> Self {
        Self { address, ..Self::default() }
    }

    fn layout(self, desc: &ImageDesc) -> Result<Pitched> {
        let [row, height, _] = extent_in_bytes(desc);
        let row_pitch = self.row_pitch.unwrap_or(row);
        let slice = row_pitch.saturating_mul(height);
        let slice_pitch = self.slice_pitch.unwrap_or(slice);
        // No channel may cross a multiple of four bytes.
        let unit = (1 << desc.format.bytes().trailing_zeros()).min(4);
        ensure!(
            row_pitch >= row
                && slice_pitch >= slice
                && (row_pitch | slice_pitch).is_multiple_of(unit),
            InvalidArgument,
            "pitches of {row_pitch} and {slice_pitch} bytes do not suit {height} rows of {row}, in \
             multiples of {unit}"
        );
        ensure!(
            desc.levels == 1,
            Unsupported,
            "an image with several levels has storage of its own"
        );
        Ok(Pitched { address: self.address, row_pitch, slice_pitch })
    }
}

impl Drop for Image {
    fn drop(&mut self) {
        if let Some(platform) = &self.platform {
            platform.release_after_work(self.reference(), self.id);
        }
    }
}

/// How a kernel reads an image.
pub struct Sampler {
    pub object: Arc<Object>,
    pub(crate) state: device::Sampler,
}

impl Sampler {
    pub fn new(call: Call, context: &Context, state: device::Sampler) -> Self {
        Self { object: call.create(Class::Sampler, Some(&context.object)), state }
    }
}

impl Image {
    /// Checks that `device` can make such an image.
    pub fn check(device: &dyn Device, desc: &ImageDesc) -> Result<()> {
        let Format { bits, channel, .. } = desc.format;
        ensure!(
            is_meaningful(&desc.format),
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
        let is_bindless = desc.access != ImageAccess::Argument;
        ensure!(
            !is_bindless || limits.bindless_levels > 0,
            Unsupported,
            "the device has no bindless images"
        );
        if desc.levels > 1 {
            ensure!(
                is_bindless && limits.bindless_levels > 1 && desc.kind != ImageKind::Buffer,
                Unsupported,
                "only a bindless image on a GPU can have mipmaps"
            );
            ensure!(
                desc.extent_at(desc.levels - 1) != desc.extent_at(desc.levels - 2),
                InvalidArgument,
                "an image of {:?} texels cannot have {} levels",
                desc.extent,
                desc.levels
            );
            let is_normalised = desc.access.sampler().is_none_or(|it| it.normalised);
            ensure!(is_normalised, InvalidArgument, "mipmaps need normalised coordinates");
        }
        Ok(())
    }

    /// Makes an image, `over` the program's memory or in storage of its own.
    pub fn new(
        call: Call,
        context: &Context,
        device: DeviceId,
        desc: ImageDesc,
        over: Option<ImageMemory>,
    ) -> Result<Arc<Self>> {
        let backend = context.device(device)?;
        Self::check(&**backend, &desc)?;
        let (extent, layout) =
            (extent_in_bytes(&desc), over.map(|it| it.layout(&desc)).transpose()?);
        let platform = &context.platform;
        let over = match &layout {
            Some(it) => platform.memory.holding(it.address, it.span(extent))?.map(|it| it as _),
            None => platform.charge(device, extent.iter().product())?.map(|it| Arc::new(it) as _),
        };
        let storage = backend.create_image(&desc, layout)?;
        platform.memory.note_size(storage.layout().span(extent));
        let (id, platform) = (next_id(), note_if_bindless(context, &desc, &*storage));
        let object = call.create(Class::Image, Some(&context.object));
        Ok(Arc::new(Self { object, storage, device, desc, id, over, planes: None, platform }))
    }

    /// The word by which kernels know a bindless image.
    pub fn handle(&self) -> Result<u64> {
        ensure!(self.platform.is_some(), InvalidArgument, "the image is not bindless");
        let is_readable = self.desc.levels == 1 || self.desc.access.sampler().is_some();
        ensure!(is_readable, Unsupported, "kernels read mipmaps only through a sampled view");
        Ok(self.storage.word())
    }

    /// The same bytes, or those of one plane, under another format.
    pub fn view(
        &self,
        call: Call,
        context: &Context,
        desc: ImageDesc,
        plane: usize,
    ) -> Result<Arc<Self>> {
        let backend = context.device(self.device)?;
        Self::check(&**backend, &desc)?;
        let storage = if let Some(planes) = &self.planes {
            ensure!(desc.levels == 1, InvalidArgument, "a plane has one level");
            let ((layout, room), extent) = (planes.get(plane)?, extent_in_bytes(&desc));
            ensure!(
                (0..3).all(|axis| extent[axis] <= room[axis]),
                InvalidArgument,
                "a view of {extent:?} bytes, rows and slices is larger than its plane, of {room:?}"
            );
            backend.create_image(&desc, Some(layout))?
        } else {
            ensure!(plane == 0, InvalidArgument, "the image has no planes, so none at {plane}");
            let [ours, theirs] = [&self.desc, &desc].map(|desc| (desc.extent, desc.format.bytes()));
            let is_whole = ours == theirs && desc.levels == self.desc.levels;
            ensure!(
                is_whole || ours.1 == theirs.1 && self.desc.level_of(&desc).is_some(),
                InvalidArgument,
                "a view's extent and texel size, {theirs:?}, must be its image's, {ours:?}, or a level's"
            );
            self.storage.clone().view(&desc)?
        };
        let object = call.create(Class::Image, Some(&context.object));
        let (over, platform) = (self.over.clone(), note_if_bindless(context, &desc, &*storage));
        Ok(Arc::new(Self { object, storage, desc, over, planes: None, platform, ..*self }))
    }

    pub(crate) fn reference(&self) -> ImageRef {
        let (object, storage) = (self.object.clone(), self.storage.clone());
        ImageRef { object, storage, _over: self.over.clone() }
    }

    /// The bytes of all its texels.
    pub fn size(&self) -> usize {
        let plain = || self.extent_in_bytes().iter().product();
        self.planes.as_ref().map_or_else(plain, |planes| planes.size)
    }

    /// Its shape and format.
    pub fn desc(&self) -> &ImageDesc {
        &self.desc
    }

    /// A number that only it and its views have.
    pub fn id(&self) -> Id {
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
        // Programs give 0 or 1, for either, along an axis that the image lacks.
        let axes = match self.desc.kind {
            ImageKind::Buffer | ImageKind::D1 => 1,
            ImageKind::D1Array | ImageKind::D2 => 2,
            ImageKind::D2Array | ImageKind::D3 => 3,
        };
        let layers_are_slices =
            self.desc.kind == ImageKind::D1Array && (origin[2] > 0 || extent[2] > 1);
        for axis in axes..3 {
            if !layers_are_slices && origin[axis] <= 1 && extent[axis] <= 1 {
                (origin[axis], extent[axis]) = (0, 1);
            }
        }
        if self.desc.kind == ImageKind::D1Array && !layers_are_slices {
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

/// Has kernels compiled to suit a new bindless image, and gives its platform.
fn note_if_bindless(
    context: &Context,
    desc: &ImageDesc,
    storage: &dyn device::Image,
) -> Option<Arc<Platform>> {
    let is_bindless = desc.access != ImageAccess::Argument;
    if is_bindless && storage.is_decoded() {
        context.platform.decoded_images.store(true, Ordering::Relaxed);
    }
    is_bindless.then(|| context.platform.clone())
}

fn in_bytes([x, y, z]: [u32; 3], texel: usize) -> [usize; 3] {
    [x as usize * texel, y as usize, z as usize]
}

fn extent_in_bytes(desc: &ImageDesc) -> [usize; 3] {
    in_bytes(desc.extent, desc.format.bytes())
}

/// Whether this channel type has a meaning at these widths.
fn is_meaningful(format: &Format) -> bool {
    match format.bits {
        [11, 11, 10, 0] => format.channel == ChannelType::Float,
        [4 | 5, ..] => format.channel == ChannelType::Unorm,
        [8 | 10, ..] => format.channel != ChannelType::Float,
        _ => true,
    }
}
