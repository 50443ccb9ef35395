//! Making images, and finding their texels.

use plinth_core::ErrorKind;
use plinth_core::device::{ImageDesc, ImageKind};

use super::flags::Flags;
use super::format;
use super::geometry::{self, Extent, Layout};
use super::object::{Image, Memory};
use super::store::Store;
use crate::boundary::*;
use crate::context::Context;
use crate::queue::Queue;

entry_points! {
    clCreateImage => |call, context, flags, format, desc, host| create(call, context, Properties::default(), flags, format, desc, host),
    clCreateImageWithProperties => create,
    clCreateImage2D => create_2d,
    clCreateImage3D => create_3d,
    clGetSupportedImageFormats => supported_formats,
    clGetImageInfo => info,
}

const KINDS: &[(u32, ImageKind)] = &[
    (CL_MEM_OBJECT_IMAGE1D, ImageKind::D1),
    (CL_MEM_OBJECT_IMAGE1D_BUFFER, ImageKind::Buffer),
    (CL_MEM_OBJECT_IMAGE1D_ARRAY, ImageKind::D1Array),
    (CL_MEM_OBJECT_IMAGE2D, ImageKind::D2),
    (CL_MEM_OBJECT_IMAGE2D_ARRAY, ImageKind::D2Array),
    (CL_MEM_OBJECT_IMAGE3D, ImageKind::D3),
];

/// A box of an image.
pub(super) struct Texels {
    pub layout: Layout,
    /// In bytes, rows and slices, from the image's first corner.
    pub origin: [usize; 3],
    pub extent: Extent,
}

fn has_slices(kind: ImageKind) -> bool {
    matches!(kind, ImageKind::D1Array | ImageKind::D2Array | ImageKind::D3)
}

fn in_bytes(desc: &ImageDesc) -> Extent {
    let [width, height, depth] = desc.extent.map(|length| length as usize);
    [width * desc.format.bytes(), height, depth]
}

impl Image {
    /// Where the texels would be if they were packed at `address`.
    pub(super) fn packed(&self, address: Address) -> Layout {
        Layout::packed(address, in_bytes(&self.desc))
    }

    /// The pitches that the program is told for a layout of it.
    pub(super) fn pitches(&self, layout: Layout) -> [usize; 2] {
        [layout.row, if has_slices(self.desc.kind) { layout.slice } else { 0 }]
    }
}

impl Memory {
    /// A box of an image of the queue's context, which is given in texels.
    pub(super) fn texels(
        &self,
        queue: &Queue,
        mut origin: [usize; 3],
        mut region: [usize; 3],
    ) -> Result<Texels> {
        let image = self.as_image()?;
        queue.context.require_same(&self.context, "the image")?;
        // The core keeps the layers of a 1D array as slices.
        if image.desc.kind == ImageKind::D1Array {
            origin.swap(1, 2);
            region.swap(1, 2);
        }
        let whole = image.desc.extent;
        let fits = |axis: usize| {
            region[axis] > 0 && origin[axis].saturating_add(region[axis]) <= whole[axis] as usize
        };
        ensure!(
            (0..3).all(fits),
            CL_INVALID_VALUE,
            "{region:?} texels at {origin:?} are no box of an image of {whole:?}"
        );
        origin[0] *= image.desc.format.bytes();
        region[0] *= image.desc.format.bytes();
        Ok(Texels { layout: image.packed(self.address).at(origin), origin, extent: region })
    }
}

fn read_desc(format: Option<&cl_image_format>, desc: &cl_image_desc) -> Result<ImageDesc> {
    let Some(format) = format else {
        fail!(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "the format is null")
    };
    let format = format::read(format)?;
    let kind = plinth_boundary::choice(desc.image_type, KINDS, "image type");
    let kind = kind.map_err(Error::recode(CL_INVALID_IMAGE_DESCRIPTOR))?;
    let is_plain = desc.num_mip_levels == 0 && desc.num_samples == 0;
    ensure!(is_plain, CL_INVALID_IMAGE_DESCRIPTOR, "Plinth has no mipmaps and no multisampling");
    let extent = match kind {
        ImageKind::D1 | ImageKind::Buffer => [desc.image_width, 1, 1],
        ImageKind::D1Array => [desc.image_width, 1, desc.image_array_size],
        ImageKind::D2 => [desc.image_width, desc.image_height, 1],
        ImageKind::D2Array => [desc.image_width, desc.image_height, desc.image_array_size],
        ImageKind::D3 => [desc.image_width, desc.image_height, desc.image_depth],
    };
    Ok(ImageDesc {
        levels: 1,
        access: plinth_core::device::ImageAccess::Argument,
        kind,
        format,
        extent: extent.map(|length| length.try_into().unwrap_or(u32::MAX)),
    })
}

fn refusal(error: plinth_core::Error) -> Error {
    match error.kind() {
        ErrorKind::UnsupportedSize => Error::new(CL_INVALID_IMAGE_SIZE, error),
        _ => error.into(),
    }
}

fn create(
    call: Call,
    context: Ref<Context>,
    properties: Properties,
    flags: u64,
    format: Option<&cl_image_format>,
    given: Option<&cl_image_desc>,
    host: Address,
) -> Result<Ref<Memory>> {
    properties.allow(&[], CL_INVALID_PROPERTY)?;
    Flags::new(flags)?.require_pointer(host)?;
    let Some(given) = given else { fail!(CL_INVALID_IMAGE_DESCRIPTOR, "the descriptor is null") };
    let desc = read_desc(format, given)?;
    for device in &context.devices {
        plinth_core::Image::check(&**context.core.device(device.id)?, &desc).map_err(refusal)?;
    }
    let (extent, size) = (in_bytes(&desc), geometry::bytes(in_bytes(&desc)));
    let (row, slice) =
        (given.image_row_pitch, if has_slices(desc.kind) { given.image_slice_pitch } else { 0 });
    let host = Layout::new(host, extent, row, slice)
        .map_err(Error::recode(CL_INVALID_IMAGE_DESCRIPTOR))?;

    let (flags, store, address, host, parent) = if desc.kind == ImageKind::Buffer {
        let buffer = Ref::<Memory>::at(given.mem_object as Address);
        let buffer =
            buffer.filter(|it| it.image.is_none() && it.context == context && size <= it.size);
        let Some(buffer) = buffer else {
            fail!(
                CL_INVALID_IMAGE_DESCRIPTOR,
                "the image needs a buffer of {size} bytes in its context"
            )
        };
        let host = buffer.host.map(|host| Layout::packed(host.address, extent));
        (buffer.flags.inherit(flags)?, buffer.store.clone(), buffer.address, host, Some(buffer))
    } else {
        ensure!(
            given.mem_object.is_null(),
            CL_INVALID_OPERATION,
            "only a 1D image can be made from a memory object"
        );
        context.require_allocatable(size, CL_MEM_OBJECT_ALLOCATION_FAILURE)?;
        let flags = Flags::new(if flags == 0 { CL_MEM_READ_WRITE } else { flags })?;
        let store = Store::new(call, &context, flags, extent, host)?;
        let address = store.address;
        (flags, store, address, flags.has(CL_MEM_USE_HOST_PTR).then_some(host), None)
    };
    let on_device = |id| {
        plinth_core::Image::new(
            call,
            &context.core,
            id,
            desc,
            Some(plinth_core::ImageMemory::packed(address)),
        )
    };
    let cores = context.devices.iter().map(|device| on_device(device.id).map_err(refusal));
    let image = format.map(|&format| {
        Ok::<_, Error>(Image {
            kind: given.image_type,
            format,
            desc,
            cores: cores.collect::<Result<_>>()?,
        })
    });
    let (image, state) = (image.transpose()?, Default::default());
    Ok(Ref::new(Memory {
        context,
        flags,
        store,
        address,
        size,
        host,
        parent,
        image,
        properties,
        state,
    }))
}

/// A width and a height.
struct Sides([usize; 2]);

impl<Rest> Parameter<OpenCl, (usize, (usize, Rest))> for Sides {
    type Rest = Rest;
    unsafe fn take(
        (first, (second, rest)): (usize, (usize, Rest)),
        _: Invocation,
    ) -> Result<(Self, Rest)> {
        Ok((Self([first, second]), rest))
    }
}

fn create_2d(
    call: Call,
    context: Ref<Context>,
    flags: u64,
    format: Option<&cl_image_format>,
    Sides([image_width, image_height]): Sides,
    image_row_pitch: usize,
    host: Address,
) -> Result<Ref<Memory>> {
    let image_type = CL_MEM_OBJECT_IMAGE2D;
    let desc = cl_image_desc {
        image_type,
        image_width,
        image_height,
        image_row_pitch,
        ..Default::default()
    };
    create(call, context, Properties::default(), flags, format, Some(&desc), host)
}

#[expect(clippy::too_many_arguments, reason = "they are the C function's")]
fn create_3d(
    call: Call,
    context: Ref<Context>,
    flags: u64,
    format: Option<&cl_image_format>,
    Sides([image_width, image_height]): Sides,
    image_depth: usize,
    Sides([image_row_pitch, image_slice_pitch]): Sides,
    host: Address,
) -> Result<Ref<Memory>> {
    let desc = cl_image_desc {
        image_type: CL_MEM_OBJECT_IMAGE3D,
        image_width,
        image_height,
        image_depth,
        image_row_pitch,
        image_slice_pitch,
        ..Default::default()
    };
    create(call, context, Properties::default(), flags, format, Some(&desc), host)
}

fn supported_formats(
    _: Ref<Context>,
    flags: u64,
    kind: u32,
    out: Listing<cl_image_format>,
) -> Result<()> {
    Flags::new(flags & !CL_MEM_KERNEL_READ_AND_WRITE)?;
    plinth_boundary::choice(kind, KINDS, "image type")?;
    out.fill(format::supported().into_iter());
    Ok(())
}

fn info(memory: Ref<Memory>, name: u32, out: Info) -> Result<()> {
    let image = memory.as_image()?;
    let [row, slice] = image.pitches(memory.host.unwrap_or(image.packed(0)));
    let [width, height, slices] = image.desc.extent.map(|length| length as usize);
    let if_among =
        |kinds: &[ImageKind], length| if kinds.contains(&image.desc.kind) { length } else { 0 };
    match name {
        CL_IMAGE_FORMAT => out.array(&[image.format]),
        CL_IMAGE_ELEMENT_SIZE => out.size(image.desc.format.bytes()),
        CL_IMAGE_ROW_PITCH => out.size(row),
        CL_IMAGE_SLICE_PITCH => out.size(slice),
        CL_IMAGE_WIDTH => out.size(width),
        CL_IMAGE_HEIGHT => {
            out.size(if_among(&[ImageKind::D2, ImageKind::D2Array, ImageKind::D3], height))
        }
        CL_IMAGE_DEPTH => out.size(if_among(&[ImageKind::D3], slices)),
        CL_IMAGE_ARRAY_SIZE => {
            out.size(if_among(&[ImageKind::D1Array, ImageKind::D2Array], slices))
        }
        CL_IMAGE_BUFFER => out.pointer(memory.parent.as_ref().map(Ref::raw).unwrap_or_default()),
        CL_IMAGE_NUM_MIP_LEVELS | CL_IMAGE_NUM_SAMPLES => out.u32(0),
        _ => out.unknown(name),
    }
}
