//! Textures as bindless images, which a GPU's texture units read.
//!
//! Level Zero's samplers are simpler than HIP's. A texture that needs more has no image, and kernels
//! decode it as they do on a CPU.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;
use plinth_ze::abi::*;
use plinth_ze::{Image, Texels};

use super::{Level, Resource, Sampling, View};
use crate::array::{ARRAYS, Array, CUBEMAP, Format, LAYERED, MIPMAPS, images};
use crate::device::Device;
use crate::graph::recorded;
use crate::handle::{self, Handle};

/// What the texture units need of linear memory. A driver would decode any other, and more slowly.
const BASE_ALIGNMENT: usize = 512;
const PITCH_ALIGNMENT: usize = 32;

/// `hipTextureAddressMode`.
const WRAP: u32 = 0;
const CLAMP: u32 = 1;
const MIRROR: u32 = 2;
const BORDER: u32 = 3;

/// How a device's kernels read a texture.
pub enum Reader {
    /// The device has no texture units, or the object is a surface.
    Kernel,
    Units {
        handle: u64,
        _claim: Claim,
    },
    Decoded {
        _count: Decoded,
    },
}

/// A texture's image, and the one that it views.
type Images = (Image, Option<Arc<Image>>);

/// By the address of each texture's texels. An image owns its memory, and programs free that without
/// destroying the texture.
static IMAGES: Mutex<BTreeMap<(usize, Handle), Images>> = Mutex::new(BTreeMap::new());

/// Destroys the images over memory that is being freed.
pub fn forget_within(range: Range<usize>) {
    let mut images = IMAGES.lock();
    let keys = Vec::from_iter(images.range((range.start, 0)..(range.end, 0)).map(|it| *it.0));
    let removed = Vec::from_iter(keys.iter().map(|key| images.remove(key)));
    drop((images, removed));
}

/// A texture's key among the [`IMAGES`].
pub struct Claim((usize, Handle));

impl Drop for Claim {
    fn drop(&mut self) {
        let _removed = IMAGES.lock().remove(&self.0);
    }
}

/// Counts among its device's `decoded_textures`.
pub struct Decoded(&'static Device);

impl Drop for Decoded {
    fn drop(&mut self) {
        self.0.decoded_textures.fetch_sub(1, Relaxed);
    }
}

impl Reader {
    pub(super) fn new(
        device: &'static Device,
        resource: &Resource,
        sampling: &Sampling,
        view: &View,
    ) -> Self {
        if !device.has_texture_units {
            return Self::Kernel;
        }
        Self::of_units(device, resource, sampling, view).unwrap_or_else(|| {
            // The launches in recorded graphs say that there is no such texture.
            if device.decoded_textures.fetch_add(1, Relaxed) == 0 {
                recorded::forget_all();
            }
            Self::Decoded { _count: Decoded(device) }
        })
    }

    /// Its bindless image's handle, or 0.
    pub fn handle(&self) -> u64 {
        if let Self::Units { handle, .. } = self { *handle } else { 0 }
    }

    fn of_units(
        device: &'static Device,
        resource: &Resource,
        sampling: &Sampling,
        view: &View,
    ) -> Option<Self> {
        let levels = resource.levels().ok()?;
        let Level { layout, size, format } = levels[0].through(view).ok()?;
        let is_whole = (size.z, format) == (levels[0].size.z, levels[0].format)
            && (view.levels[1] == 0 || view.levels == [0, levels.len() as u32 - 1]);
        if !is_whole || sampling.srgb != 0 && sampling.normalised_read != 0 {
            return None;
        }
        let (array, image_format) =
            (resource.first_array(), format.for_image(sampling.normalised_read != 0));
        let description = match &array {
            Some(array) => images::describe(array, levels.len(), image_format),
            None => ze_image_desc_t {
                type_: if resource.kind == Resource::LINEAR {
                    ZE_IMAGE_TYPE_BUFFER
                } else {
                    ZE_IMAGE_TYPE_2D
                },
                format: image_format,
                width: size.x as u64,
                height: size.y as u32,
                ..Default::default()
            },
        };
        let sampler = match resource.kind {
            Resource::LINEAR => None,
            _ => Some(sampler(
                sampling,
                format,
                array.as_deref().map_or(2, dimensions),
                levels.len(),
            )?),
        };
        let viewed = array.as_deref().and_then(images::of).map(|it| it.image.clone());
        let pitch = if size.y == 1 {
            (size.x * format.bytes()).next_multiple_of(PITCH_ALIGNMENT)
        } else {
            layout.pitch
        };
        let is_flat = array.as_ref().is_none_or(|it| it.extent.z == 0) && levels.len() == 1;
        let is_aligned =
            layout.address.is_multiple_of(BASE_ALIGNMENT) && pitch.is_multiple_of(PITCH_ALIGNMENT);
        let texels = match &viewed {
            Some(image) if levels_have_images(resource) => Texels::Of(image),
            _ if is_flat && is_aligned => Texels::Pitched { address: layout.address, pitch },
            _ => return None,
        };
        // SAFETY: the image is kept with what it views, and the program keeps its own memory.
        let image = unsafe {
            Image::bindless(&device.context, &device.ze, &description, texels, sampler.as_ref())
        }
        .ok()?;
        let (handle, key) = (image.handle().ok()?, (layout.address, handle::fresh()));
        IMAGES.lock().insert(key, (image, viewed));
        Some(Self::Units { handle, _claim: Claim(key) })
    }
}

impl Resource {
    /// The arrays of its levels, if it is not linear memory.
    pub(super) fn arrays(&self) -> Vec<Arc<Array>> {
        let handles = match self.kind {
            Self::ARRAY => vec![self.source],
            Self::MIPMAP => MIPMAPS.get(self.source).map(|it| it.to_vec()).unwrap_or_default(),
            _ => Vec::new(),
        };
        handles.into_iter().flat_map(|it| ARRAYS.get(it)).collect()
    }

    fn first_array(&self) -> Option<Arc<Array>> {
        self.arrays().into_iter().next()
    }
}

/// A level loses its image when it becomes a surface.
fn levels_have_images(resource: &Resource) -> bool {
    resource.arrays().iter().all(|it| images::of(it).is_some())
}

fn dimensions(array: &Array) -> usize {
    let has_depth = array.extent.z > 0 && array.flags & (LAYERED | CUBEMAP) == 0;
    1 + usize::from(array.extent.y > 0) + usize::from(has_depth)
}

/// The sampler that does the same, if there is one. It has one mode for all axes, a black border, and
/// filters between levels as it does between texels.
fn sampler(
    sampling: &Sampling,
    format: Format,
    dimensions: usize,
    levels: usize,
) -> Option<ze_sampler_desc_t> {
    let is_normalised = sampling.normalised_coordinates != 0;
    // Only normalised coordinates repeat.
    let modes =
        sampling.address_modes.map(|it| if is_normalised || it == BORDER { it } else { CLAMP });
    let can_filter = format.is_float() || sampling.normalised_read != 0;
    let is_linear = can_filter && sampling.linear_filter != 0;
    let blends_levels = can_filter && levels > 1 && sampling.linear_mipmap_filter != 0;
    let is_possible = modes[..dimensions].iter().all(|&it| it == modes[0])
        && (modes[0] != BORDER || sampling.border == [0.0; 4])
        && (levels == 1 || is_normalised)
        && (is_linear || !blends_levels);
    is_possible.then(|| ze_sampler_desc_t {
        addressMode: match modes[0] {
            WRAP => ZE_SAMPLER_ADDRESS_MODE_REPEAT,
            MIRROR => ZE_SAMPLER_ADDRESS_MODE_MIRROR,
            BORDER => ZE_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
            _ => ZE_SAMPLER_ADDRESS_MODE_CLAMP,
        },
        filterMode: if is_linear {
            ZE_SAMPLER_FILTER_MODE_LINEAR
        } else {
            ZE_SAMPLER_FILTER_MODE_NEAREST
        },
        isNormalized: is_normalised.into(),
        ..Default::default()
    })
}
