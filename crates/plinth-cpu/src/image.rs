//! Images: tightly packed texels in ordinary memory, which kernels reach through a descriptor.

use std::any::Any;
use std::sync::Arc;

use plinth_compiler::image::{self as kernel, Descriptor, Numeric};
use plinth_core::device::{self, *};
use plinth_core::{ErrorKind, Result};

use crate::allocator::Block;

struct Image {
    texels: Arc<Block>,
    layout: Pitched,
    descriptor: Descriptor,
}

/// Kernels read a whole word for a narrow texel.
const PADDING: usize = 16;

pub fn create(desc: &ImageDesc) -> Result<Arc<dyn device::Image>> {
    let bytes =
        desc.extent.iter().fold(desc.format.bytes(), |bytes, &n| bytes.saturating_mul(n as usize));
    Ok(Image::over(Arc::new(Block::new(bytes.saturating_add(PADDING), 1)?), desc))
}

impl Image {
    fn over(texels: Arc<Block>, desc: &ImageDesc) -> Arc<Self> {
        let ([width, height, slices], address) = (desc.extent, texels.address());
        let row_pitch = desc.format.bytes() * width as usize;
        let layout = Pitched { address, row_pitch, slice_pitch: row_pitch * height as usize };
        // To a kernel, the layers of a 1D array are rows.
        let extent = if desc.kind == ImageKind::D1Array { [width, slices, 1] } else { desc.extent };
        let [row, slice] = [layout.row_pitch, layout.slice_pitch].map(|pitch| pitch as u64);
        let descriptor = Descriptor::new(address as _, extent, row, slice, format(desc.format));
        Arc::new(Self { texels, layout, descriptor })
    }
}

impl device::Image for Image {
    fn word(&self) -> u64 {
        std::ptr::from_ref(&self.descriptor).expose_provenance() as u64
    }

    fn view(self: Arc<Self>, desc: &ImageDesc) -> Result<Arc<dyn device::Image>> {
        Ok(Self::over(Arc::clone(&self.texels), desc))
    }
}

/// Where a box of bytes is in memory.
pub fn locate(place: Place) -> Result<Pitched> {
    match place {
        Place::Memory(pitched) => Ok(pitched),
        Place::Image { image, origin: [byte, row, slice] } => {
            let image = (image as &dyn Any).downcast_ref::<Image>();
            let layout = image
                .ok_or_else(|| ErrorKind::InvalidArgument.because("the image is another device's"))?
                .layout;
            let offset = byte + row * layout.row_pitch + slice * layout.slice_pitch;
            Ok(Pitched { address: layout.address + offset, ..layout })
        }
    }
}

fn format(format: Format) -> kernel::Format {
    use kernel::Swizzle::{A, B, G, R};
    let numeric = match format.channel {
        ChannelType::Uint => Numeric::Uint,
        ChannelType::Sint => Numeric::Sint,
        ChannelType::Unorm => Numeric::Unorm,
        ChannelType::Snorm => Numeric::Snorm,
        ChannelType::Float => Numeric::Float,
    };
    let swizzle = format.swizzle.map(|source| match source {
        Swizzle::Channel(channel) => [R, G, B, A][usize::from(channel)],
        Swizzle::Zero => kernel::Swizzle::Zero,
        Swizzle::One => kernel::Swizzle::One,
    });
    kernel::Format { bits: format.bits, numeric, swizzle }
}

pub fn sampler_word(sampler: Sampler) -> u64 {
    let addressing = match sampler.addressing {
        Addressing::None => kernel::Addressing::None,
        Addressing::ClampToEdge => kernel::Addressing::ClampToEdge,
        Addressing::ClampToBorder => kernel::Addressing::ClampToBorder,
        Addressing::Repeat => kernel::Addressing::Repeat,
        Addressing::Mirror => kernel::Addressing::Mirror,
    };
    kernel::Sampler { addressing, normalised: sampler.normalized, linear: sampler.linear }.word()
}
