//! Images and samplers.

use plinth_abi::*;
use plinth_core::device::{
    Addressing, ChannelType, Format, ImageDesc, ImageKind, Sampler, Swizzle,
};
use plinth_core::{Context, ErrorKind, Image, Result, ensure};

use super::memory::refuse_external;
use crate::boundary::*;
use crate::instance::Device;

entry_points! {
    zeImageGetProperties => properties,
    zeImageCreate => create,
    zeImageDestroy => Handle::<Image>::destroy,
    zeImageViewCreateExt => view,
    zeImageViewCreateExp => view,
    zeImageGetAllocPropertiesExt => allocation_properties,
    zeImageGetMemoryPropertiesExp => memory_properties,
    zeSamplerCreate => create_sampler,
    zeSamplerDestroy => Handle::<Sampler>::destroy,
}

const KINDS: &[(u32, ImageKind)] = &[
    (ZE_IMAGE_TYPE_1D, ImageKind::D1),
    (ZE_IMAGE_TYPE_1DARRAY, ImageKind::D1Array),
    (ZE_IMAGE_TYPE_2D, ImageKind::D2),
    (ZE_IMAGE_TYPE_2DARRAY, ImageKind::D2Array),
    (ZE_IMAGE_TYPE_3D, ImageKind::D3),
    (ZE_IMAGE_TYPE_BUFFER, ImageKind::Buffer),
];

/// The bits of each channel. The layouts that are missing are the media ones.
const LAYOUTS: &[(u32, [u8; 4])] = &[
    (ZE_IMAGE_FORMAT_LAYOUT_8, [8, 0, 0, 0]),
    (ZE_IMAGE_FORMAT_LAYOUT_8_8, [8, 8, 0, 0]),
    (ZE_IMAGE_FORMAT_LAYOUT_8_8_8, [8, 8, 8, 0]),
    (ZE_IMAGE_FORMAT_LAYOUT_8_8_8_8, [8, 8, 8, 8]),
    (ZE_IMAGE_FORMAT_LAYOUT_16, [16, 0, 0, 0]),
    (ZE_IMAGE_FORMAT_LAYOUT_16_16, [16, 16, 0, 0]),
    (ZE_IMAGE_FORMAT_LAYOUT_16_16_16, [16, 16, 16, 0]),
    (ZE_IMAGE_FORMAT_LAYOUT_16_16_16_16, [16, 16, 16, 16]),
    (ZE_IMAGE_FORMAT_LAYOUT_32, [32, 0, 0, 0]),
    (ZE_IMAGE_FORMAT_LAYOUT_32_32, [32, 32, 0, 0]),
    (ZE_IMAGE_FORMAT_LAYOUT_32_32_32, [32, 32, 32, 0]),
    (ZE_IMAGE_FORMAT_LAYOUT_32_32_32_32, [32, 32, 32, 32]),
    (ZE_IMAGE_FORMAT_LAYOUT_10_10_10_2, [10, 10, 10, 2]),
    (ZE_IMAGE_FORMAT_LAYOUT_11_11_10, [11, 11, 10, 0]),
    (ZE_IMAGE_FORMAT_LAYOUT_5_6_5, [5, 6, 5, 0]),
    (ZE_IMAGE_FORMAT_LAYOUT_5_5_5_1, [5, 5, 5, 1]),
    (ZE_IMAGE_FORMAT_LAYOUT_4_4_4_4, [4, 4, 4, 4]),
];

const CHANNEL_TYPES: &[(u32, ChannelType)] = &[
    (ZE_IMAGE_FORMAT_TYPE_UINT, ChannelType::Uint),
    (ZE_IMAGE_FORMAT_TYPE_SINT, ChannelType::Sint),
    (ZE_IMAGE_FORMAT_TYPE_UNORM, ChannelType::Unorm),
    (ZE_IMAGE_FORMAT_TYPE_SNORM, ChannelType::Snorm),
    (ZE_IMAGE_FORMAT_TYPE_FLOAT, ChannelType::Float),
];

/// `None` is "don't care", which gets the component's own channel.
const SWIZZLES: &[(u32, Option<Swizzle>)] = &[
    (ZE_IMAGE_FORMAT_SWIZZLE_R, Some(Swizzle::Channel(0))),
    (ZE_IMAGE_FORMAT_SWIZZLE_G, Some(Swizzle::Channel(1))),
    (ZE_IMAGE_FORMAT_SWIZZLE_B, Some(Swizzle::Channel(2))),
    (ZE_IMAGE_FORMAT_SWIZZLE_A, Some(Swizzle::Channel(3))),
    (ZE_IMAGE_FORMAT_SWIZZLE_0, Some(Swizzle::Zero)),
    (ZE_IMAGE_FORMAT_SWIZZLE_1, Some(Swizzle::One)),
    (ZE_IMAGE_FORMAT_SWIZZLE_X, None),
    (ZE_IMAGE_FORMAT_SWIZZLE_D, Some(Swizzle::Channel(0))),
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

fn read_format(format: &ze_image_format_t) -> Result<Format> {
    let layout = format.layout;
    let bits = choice(layout, LAYOUTS, "image layout").map_err(|unknown| match layout {
        ..=ZE_IMAGE_FORMAT_LAYOUT_32_32_32 => ErrorKind::UnsupportedImageFormat
            .because(format_args!("image layout {layout} is a media layout, which Plinth lacks")),
        _ => unknown,
    })?;
    let mut swizzle = [0, 1, 2, 3].map(Swizzle::Channel);
    for (source, given) in swizzle.iter_mut().zip([format.x, format.y, format.z, format.w]) {
        *source = match choice(given, SWIZZLES, "swizzle")?.unwrap_or(*source) {
            // As in OpenCL, a missing colour reads as 0 and a missing alpha as 1.
            Swizzle::Channel(3) if bits[3] == 0 => Swizzle::One,
            Swizzle::Channel(channel) if bits[channel as usize] == 0 => Swizzle::Zero,
            source => source,
        };
    }
    Ok(Format { bits, channel: choice(format.type_, CHANNEL_TYPES, "channel type")?, swizzle })
}

fn read_desc(desc: &Desc<ze_image_desc_t>) -> Result<ImageDesc> {
    flags(desc.flags, ZE_IMAGE_FLAG_KERNEL_WRITE | ZE_IMAGE_FLAG_BIAS_UNCACHED, "an image")?;
    let chain = desc.chain();
    refuse_external(chain)?;
    ensure!(desc.miplevels <= 1, Unsupported, "Plinth has no mipmaps");
    ensure!(
        !chain.has::<ze_image_bindless_exp_desc_t>(),
        Unsupported,
        "Plinth has no bindless images"
    );
    let is_srgb = chain.find::<ze_srgb_ext_desc_t>().is_some_and(|it| it.sRGB != 0);
    ensure!(!is_srgb, UnsupportedImageFormat, "Plinth has no sRGB images");

    let (kind, format) = (choice(desc.type_, KINDS, "image type")?, read_format(&desc.format)?);
    let width = u32::try_from(desc.width).unwrap_or(u32::MAX);
    let extent = match kind {
        ImageKind::Buffer | ImageKind::D1 => [width, 1, 1],
        ImageKind::D1Array => [width, 1, desc.arraylevels],
        ImageKind::D2 => [width, desc.height, 1],
        ImageKind::D2Array => [width, desc.height, desc.arraylevels],
        ImageKind::D3 => [width, desc.height, desc.depth],
    };
    Ok(ImageDesc { kind, format, extent })
}

fn properties(
    device: Handle<Device>,
    desc: Desc<ze_image_desc_t>,
    mut query: Query<ze_image_properties_t>,
) -> Result<()> {
    let checked =
        read_desc(&desc).and_then(|desc| Image::check(&*device.backend, &desc).map(|()| desc));
    // A program that asks whether a format is supported gets an answer, not an error.
    let asks = query.chain().has::<ze_image_format_support_ext_properties_t>();
    let desc = match checked {
        Err(error) if asks && error.kind() == ErrorKind::UnsupportedImageFormat => None,
        checked => Some(checked?),
    };
    let filters = match desc.map(|desc| (desc.kind, desc.format.channel)) {
        None | Some((ImageKind::Buffer, _)) => 0,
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
    context: Handle<Context>,
    device: Handle<Device>,
    desc: Desc<ze_image_desc_t>,
    out: NewHandle<Image>,
) -> Result<()> {
    let over = desc.chain().find::<ze_image_pitched_exp_desc_t>().map(|it| it.ptr as Address);
    ensure!(over != Some(0), NullPointer, "the image's memory is null");
    out.set(Image::new(&context, device.id, read_desc(&desc)?, over)?)
}

fn view(
    context: Handle<Context>,
    _: Handle<Device>,
    desc: Desc<ze_image_desc_t>,
    image: Handle<Image>,
    out: NewHandle<Image>,
) -> Result<()> {
    out.set(image.view(&context, read_desc(&desc)?)?)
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
    let [row, height, depth] = image.extent_in_bytes().map(|length| length as u64);
    query.answer(ze_image_memory_properties_exp_t {
        size: row * height * depth,
        rowPitch: row,
        slicePitch: row * height,
        ..Default::default()
    });
    Ok(())
}

fn create_sampler(
    context: Handle<Context>,
    device: Handle<Device>,
    desc: Desc<ze_sampler_desc_t>,
    out: NewHandle<Sampler>,
) -> Result<()> {
    context.device(device.id)?;
    out.set(Sampler {
        addressing: choice(desc.addressMode, ADDRESSINGS, "address mode")?,
        linear: choice(desc.filterMode, FILTERS_ARE_LINEAR, "filter mode")?,
        normalized: desc.isNormalized != 0,
    })
}
