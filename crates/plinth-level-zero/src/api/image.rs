//! Images and samplers.

use plinth_abi::*;
use plinth_core::device::{self, Addressing, ChannelType, ImageAccess, ImageDesc, ImageKind};
use plinth_core::{Context, ErrorKind, Image, ImageMemory, Result, Sampler, ensure};

use super::image_format;
use super::memory::refuse_external;
use crate::boundary::*;
use crate::instance::Device;

entry_points! {
    zeImageGetProperties => properties,
    zeImageCreate => create,
    zeImageDestroy => Closing::<Image>::destroy,
    zeImageViewCreateExt => view,
    zeImageViewCreateExp => view,
    zeImageGetAllocPropertiesExt => allocation_properties,
    zeImageGetMemoryPropertiesExp => memory_properties,
    zeImageGetDeviceOffsetExp => |image: Handle<Image>, out| give(out, image.handle()?),
    zeMemGetPitchFor2dImage => pitch_for,
    zeSamplerCreate => create_sampler,
    zeSamplerDestroy => Closing::<Sampler>::destroy,
}

const KINDS: &[(u32, ImageKind)] = &[
    (ZE_IMAGE_TYPE_1D, ImageKind::D1),
    (ZE_IMAGE_TYPE_1DARRAY, ImageKind::D1Array),
    (ZE_IMAGE_TYPE_2D, ImageKind::D2),
    (ZE_IMAGE_TYPE_2DARRAY, ImageKind::D2Array),
    (ZE_IMAGE_TYPE_3D, ImageKind::D3),
    (ZE_IMAGE_TYPE_BUFFER, ImageKind::Buffer),
];

const ADDRESSINGS: &[(u32, Addressing)] = &[
    (ZE_SAMPLER_ADDRESS_MODE_NONE, Addressing::None),
    (ZE_SAMPLER_ADDRESS_MODE_REPEAT, Addressing::Repeat),
    (ZE_SAMPLER_ADDRESS_MODE_CLAMP, Addressing::ClampToEdge),
    (ZE_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER, Addressing::ClampToBorder),
    (ZE_SAMPLER_ADDRESS_MODE_MIRROR, Addressing::Mirror),
];

const FILTERS_ARE_LINEAR: &[(u32, bool)] =
    &[(ZE_SAMPLER_FILTER_MODE_NEAREST, false), (ZE_SAMPLER_FILTER_MODE_LINEAR, true)];

fn read_desc(desc: &Desc<ze_image_desc_t>) -> Result<ImageDesc> {
    flags(desc.flags, ZE_IMAGE_FLAG_KERNEL_WRITE | ZE_IMAGE_FLAG_BIAS_UNCACHED, "an image")?;
    let chain = desc.chain();
    refuse_external(chain)?;
    let is_srgb = chain.find::<ze_srgb_ext_desc_t>().is_some_and(|it| it.sRGB != 0);
    ensure!(!is_srgb, UnsupportedImageFormat, "Plinth has no sRGB images");

    let (kind, format) =
        (choice(desc.type_, KINDS, "image type")?, image_format::read(&desc.format)?);
    let width = u32::try_from(desc.width).unwrap_or(u32::MAX);
    let extent = match kind {
        ImageKind::Buffer | ImageKind::D1 => [width, 1, 1],
        ImageKind::D1Array => [width, 1, desc.arraylevels],
        ImageKind::D2 => [width, desc.height, 1],
        ImageKind::D2Array => [width, desc.height, desc.arraylevels],
        ImageKind::D3 => [width, desc.height, desc.depth],
    };
    Ok(ImageDesc {
        kind,
        format,
        extent,
        levels: desc.miplevels.max(1),
        access: read_access(chain)?,
    })
}

fn read_access(chain: Chain) -> Result<ImageAccess> {
    const SAMPLED: u32 = ZE_IMAGE_BINDLESS_EXP_FLAG_SAMPLED_IMAGE;
    let given = chain.find::<ze_image_bindless_exp_desc_t>().map_or(0, |it| it.flags);
    match flags(given, ZE_IMAGE_BINDLESS_EXP_FLAG_BINDLESS | SAMPLED, "a bindless image")? {
        0 => Ok(ImageAccess::Argument),
        ZE_IMAGE_BINDLESS_EXP_FLAG_BINDLESS => Ok(ImageAccess::Handle),
        _ => {
            let missing =
                || ErrorKind::InvalidArgument.because("a sampled image has no sampler chained");
            let sampler = chain.find::<ze_sampler_desc_t>().ok_or_else(missing)?;
            read_sampler(&sampler).map(ImageAccess::SampledHandle)
        }
    }
}

fn read_sampler(desc: &ze_sampler_desc_t) -> Result<device::Sampler> {
    Ok(device::Sampler {
        addressing: choice(desc.addressMode, ADDRESSINGS, "address mode")?,
        linear: choice(desc.filterMode, FILTERS_ARE_LINEAR, "filter mode")?,
        normalised: desc.isNormalized != 0,
    })
}

/// The pitch of a bindless image's rows in the program's memory, unless the program gives another.
fn usual_pitch(device: &Device, row_bytes: usize) -> Result<usize> {
    let limits = device.properties().image_limits;
    ensure!(limits.bindless_levels > 0, Unsupported, "the device has no bindless images");
    let pitch = row_bytes.checked_next_multiple_of(limits.row_alignment as usize);
    pitch.ok_or_else(|| ErrorKind::UnsupportedSize.because("the rows are too long"))
}

fn pitch_for(
    _: Handle<Context>,
    device: Handle<Device>,
    width: usize,
    _height: usize,
    texel_bytes: u32,
    out: &mut usize,
) -> Result<()> {
    give(out, usual_pitch(&device, width.saturating_mul(texel_bytes as usize))?)
}

fn read_memory(device: &Device, desc: &ImageDesc, chain: Chain) -> Result<Option<ImageMemory>> {
    let Some(pitched) = chain.find::<ze_image_pitched_exp_desc_t>() else { return Ok(None) };
    let address = pitched.ptr as Address;
    ensure!(address != 0, NullPointer, "the image's memory is null");
    let custom = chain.find::<ze_custom_pitch_exp_desc_t>().unwrap_or_default();
    let [mut row_pitch, slice_pitch] =
        [custom.rowPitch, custom.slicePitch].map(|it| (it != 0).then_some(it));
    if row_pitch.is_none() && desc.access != ImageAccess::Argument {
        row_pitch = Some(usual_pitch(device, desc.format.bytes() * desc.extent[0] as usize)?);
    }
    Ok(Some(ImageMemory { address, row_pitch, slice_pitch }))
}

fn properties(
    device: Handle<Device>,
    desc: Desc<ze_image_desc_t>,
    mut query: Query<ze_image_properties_t>,
) -> Result<()> {
    let checked =
        read_desc(&desc).and_then(|desc| Image::check(&*device.core.backend, &desc).map(|()| desc));
    // A program that asks whether a format is supported gets an answer, not an error.
    let asks = query.chain().has::<ze_image_format_support_ext_properties_t>();
    let is_media = image_format::planes(&desc.format).is_some();
    let desc = match checked {
        Err(error) if asks && error.kind() == ErrorKind::UnsupportedImageFormat => None,
        checked => Some(checked?),
    };
    let filters = match desc.map(|desc| (desc.kind, desc.format.channel)) {
        None | Some((ImageKind::Buffer, _)) => 0,
        Some(_) if is_media => 0,
        Some((_, ChannelType::Uint | ChannelType::Sint)) => ZE_IMAGE_SAMPLER_FILTER_FLAG_POINT,
        Some(_) => ZE_IMAGE_SAMPLER_FILTER_FLAG_POINT | ZE_IMAGE_SAMPLER_FILTER_FLAG_LINEAR,
    };
    query.answer(ze_image_properties_t { samplerFilterFlags: filters, ..Default::default() }).and(
        ze_image_format_support_ext_properties_t {
            supported: desc.is_some().into(),
            ..Default::default()
        },
    );
    Ok(())
}

fn create(
    call: Call,
    context: Handle<Context>,
    device: Handle<Device>,
    desc: Desc<ze_image_desc_t>,
    out: NewHandle<Image>,
) -> Result<()> {
    let read = read_desc(&desc)?;
    let over = read_memory(&device, &read, desc.chain())?;
    let Some(planes) = image_format::planes(&desc.format) else {
        return out.set(Image::new(call, &context, device.id, read, over)?);
    };
    ensure!(over.is_none(), UnsupportedImageFormat, "a media image has storage of its own");
    // Only a view of one of its planes can be given to a kernel, in either way.
    let read = ImageDesc { access: ImageAccess::Argument, ..read };
    out.set(Image::with_planes(call, &context, device.id, read, planes)?)
}

fn view(
    call: Call,
    context: Handle<Context>,
    _: Handle<Device>,
    desc: Desc<ze_image_desc_t>,
    image: Handle<Image>,
    out: NewHandle<Image>,
) -> Result<()> {
    let is_media = image_format::planes(&desc.format).is_some();
    ensure!(!is_media, UnsupportedImageFormat, "a view cannot have a media layout");
    let plane = desc.chain().find::<ze_image_view_planar_ext_desc_t>().map(|it| it.planeIndex);
    let plane =
        plane.or(desc.chain().find::<ze_image_view_planar_exp_desc_t>().map(|it| it.planeIndex));
    out.set(image.view(call, &context, read_desc(&desc)?, plane.unwrap_or(0) as usize)?)
}

fn allocation_properties(
    _: Handle<Context>,
    image: Handle<Image>,
    mut query: Query<ze_image_allocation_ext_properties_t>,
) -> Result<()> {
    query.answer(ze_image_allocation_ext_properties_t { id: image.id(), ..Default::default() });
    Ok(())
}

fn memory_properties(
    image: Handle<Image>,
    mut query: Query<ze_image_memory_properties_exp_t>,
) -> Result<()> {
    let [row, height, _] = image.extent_in_bytes().map(|length| length as u64);
    query.answer(ze_image_memory_properties_exp_t {
        size: image.size() as u64,
        rowPitch: row,
        slicePitch: row * height,
        ..Default::default()
    });
    Ok(())
}

fn create_sampler(
    call: Call,
    context: Handle<Context>,
    device: Handle<Device>,
    desc: Desc<ze_sampler_desc_t>,
    out: NewHandle<Sampler>,
) -> Result<()> {
    context.device(device.id)?;
    out.set(Sampler::new(call, &context, read_sampler(&desc)?))
}
