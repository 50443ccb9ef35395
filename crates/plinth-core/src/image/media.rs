//! Images in media layouts: planes of bytes, one after another in linear memory.
//!
//! Plinth stores and copies them but gives their bytes no meaning, so a kernel takes a view of one
//! plane in an ordinary format.

use std::sync::Arc;

use super::Image;
use crate::context::Context;
use crate::device::{ChannelType, DeviceId, Format, ImageDesc, ImageKind, Pitched, Swizzle};
use crate::object::{Class, next_id};
use crate::observer::Call;
use crate::{ErrorKind, Result, ensure};

/// One plane of a media layout.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    pub texel_bytes: usize,
    /// How many of the image's columns and rows each of its texels stands for.
    pub subsampling: [u32; 2],
}

impl Plane {
    /// A format that has its texel size.
    pub fn format(&self) -> Format {
        let channels = self.texel_bytes.min(4);
        let width = (self.texel_bytes / channels * 8) as u8;
        let bits = std::array::from_fn(|channel| if channel < channels { width } else { 0 });
        Format { bits, channel: ChannelType::Uint, swizzle: [Swizzle::Channel(0); 4] }
    }
}

/// Where the planes of one image are.
pub(super) struct Planes {
    planes: Vec<(Pitched, [usize; 3])>,
    pub size: usize,
}

impl Planes {
    fn lay_out(planes: &[Plane], [width, height, slices]: [u32; 3], start: usize) -> Self {
        let mut size = 0;
        let place = |plane: &Plane| {
            let row_pitch = width.div_ceil(plane.subsampling[0]) as usize * plane.texel_bytes;
            let rows = height.div_ceil(plane.subsampling[1]) as usize;
            let layout =
                Pitched { address: start + size, row_pitch, slice_pitch: row_pitch * rows };
            size += layout.slice_pitch * slices as usize;
            (layout, [row_pitch, rows, slices as usize])
        };
        Self { planes: planes.iter().map(place).collect(), size }
    }

    /// A plane, and its extent in bytes, rows and slices.
    pub fn get(&self, index: usize) -> Result<(Pitched, [usize; 3])> {
        self.planes.get(index).copied().ok_or_else(|| {
            let count = self.planes.len();
            let cause = format!("the image has {count} planes, so none at index {index}");
            ErrorKind::InvalidArgument.because(cause)
        })
    }
}

impl Image {
    /// Makes an image of these planes. `desc` describes the first.
    pub fn with_planes(
        call: Call,
        context: &Context,
        device: DeviceId,
        desc: ImageDesc,
        planes: &[Plane],
    ) -> Result<Arc<Self>> {
        let backend = context.device(device)?;
        Self::check(&**backend, &desc)?;
        let is_buffer = desc.kind == ImageKind::Buffer;
        ensure!(!is_buffer, UnsupportedImageFormat, "a buffer image cannot have a media layout");
        let size = Planes::lay_out(planes, desc.extent, 0).size;
        let charge = context.platform.charge(device, size)?;
        let memory = backend.allocate_internal(size, plinth_os::memory::page_size())?;
        let planes = Planes::lay_out(planes, desc.extent, memory.address());
        let storage = backend.create_image(&desc, Some(planes.get(0)?.0))?;
        let (id, over) = (next_id(), Some(Arc::new((memory, charge)) as _));
        let object = call.create(Class::Image, Some(&context.object));
        Ok(Arc::new(Self {
            object,
            storage,
            device,
            desc,
            id,
            over,
            planes: Some(planes),
            platform: None,
        }))
    }

    pub(crate) fn is_media(&self) -> bool {
        self.planes.is_some()
    }

    /// The address and size of all its planes, if it has more than one.
    pub(crate) fn all_planes(&self) -> Option<(usize, usize)> {
        let Planes { planes, size } = self.planes.as_ref()?;
        (planes.len() > 1).then(|| (planes[0].0.address, *size))
    }
}
