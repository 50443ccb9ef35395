//! Copies of arrays in bindless images, which a GPU's texture units read in any number of dimensions.
//!
//! The array's own memory stays the true one: copies, surfaces and the code that earlier releases
//! compiled use its address. Each copy into it is followed by one into the image. An array that kernels
//! may write has no image.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::{Mutex, RwLock};
use plinth_ze::abi::*;
use plinth_ze::{Image, Order, Texels};

use super::{Array, CUBEMAP, LAYERED};
use crate::device::Device;
use crate::error::Result;
use crate::graph::branches::SideStreams;
use crate::stream::Batch;
use crate::strided::{Strided, Triple};
use crate::transfer::Transfer;

/// By the address of each array's memory.
static MIRRORS: RwLock<BTreeMap<usize, Arc<Mirror>>> = RwLock::new(BTreeMap::new());

/// An array's place in an image.
pub struct Mirror {
    /// A view of its own level, if the image has several.
    level: Option<Image>,
    pub image: Arc<Image>,
    device: &'static Device,
    rows: Rows,
    /// For the copies that another device's stream makes.
    side_streams: Mutex<SideStreams>,
}

/// Memory in which rows and slices have no gaps.
#[derive(Clone, Copy)]
struct Rows {
    layout: Strided,
    slices: usize,
    texel_bytes: usize,
}

/// The description of an image of `levels`, the first of which is like `array`.
pub fn describe(array: &Array, levels: usize, format: ze_image_format_t) -> ze_image_desc_t {
    let (Triple { x, y, z }, is_layered) = (array.extent, array.flags & (LAYERED | CUBEMAP) != 0);
    let kind = match (is_layered, y, z) {
        (true, 0, _) => ZE_IMAGE_TYPE_1DARRAY,
        (true, ..) => ZE_IMAGE_TYPE_2DARRAY,
        (false, 0, _) => ZE_IMAGE_TYPE_1D,
        (false, _, 0) => ZE_IMAGE_TYPE_2D,
        _ => ZE_IMAGE_TYPE_3D,
    };
    ze_image_desc_t {
        type_: kind,
        format,
        width: x as u64,
        height: y as u32,
        depth: if is_layered { 0 } else { z as u32 },
        arraylevels: if is_layered { z as u32 } else { 0 },
        miplevels: if levels > 1 { levels as u32 } else { 0 },
        ..Default::default()
    }
}

/// Gives new arrays, the levels of a mipmap, one image. Without it they work all the same, so a card
/// that has no room for it is no failure.
pub fn add(levels: &[Arc<Array>]) {
    let make = |array: &Array, levels, texels| {
        let description = describe(array, levels, array.format.for_image(false));
        // SAFETY: a view is kept with its image.
        unsafe {
            Image::bindless(&array.device.context, &array.device.ze, &description, texels, None)
        }
        .ok()
    };
    // Level Zero's pitches have 32 bits.
    let suits = |it: &&Arc<Array>| {
        it.device.has_texture_units && u32::try_from(it.layout().slice_pitch).is_ok()
    };
    let first = levels.first().filter(suits);
    let Some(image) = first.and_then(|it| make(it, levels.len(), Texels::Own)).map(Arc::new) else {
        return;
    };
    let mirror = |array: &Arc<Array>| {
        let level = if levels.len() > 1 { Some(make(array, 1, Texels::Of(&image))?) } else { None };
        let rows = Rows {
            layout: array.layout(),
            slices: array.size().z,
            texel_bytes: array.format.bytes(),
        };
        let mirror = Mirror {
            level,
            image: image.clone(),
            device: array.device,
            rows,
            side_streams: Mutex::default(),
        };
        Some((rows.layout.address, Arc::new(mirror)))
    };
    let mirrors = levels.iter().map(mirror).collect::<Option<Vec<_>>>();
    MIRRORS.write().extend(mirrors.into_iter().flatten());
}

pub fn of(array: &Array) -> Option<Arc<Mirror>> {
    at(array.layout().address)
}

pub fn remove(array: &Array) -> Option<Arc<Mirror>> {
    MIRRORS.write().remove(&array.layout().address)
}

/// Whether the address is in an array that has an image.
pub fn holds(address: usize) -> bool {
    at(address).is_some()
}

fn at(address: usize) -> Option<Arc<Mirror>> {
    let mirrors = MIRRORS.read();
    let (start, mirror) = mirrors.range(..=address).next_back()?;
    (address - start < mirror.rows.layout.slice_pitch * mirror.rows.slices).then(|| mirror.clone())
}

/// Brings an image up to date with what `transfer` has written to its array, if it has written to one.
pub fn append_refresh(transfer: &Transfer, batch: &mut Batch) -> Result {
    let Some(mirror) = at(transfer.to.address).filter(|_| !transfer.does_nothing()) else {
        return Ok(());
    };
    let append = |batch: &mut Batch| {
        batch.hold(mirror.clone());
        let (image, Rows { layout, texel_bytes, .. }) =
            (mirror.level.as_ref().unwrap_or(&mirror.image), mirror.rows);
        for (corner, extent) in mirror.rows.boxes(transfer.to, transfer.extent) {
            let from = layout.address
                + corner.x * texel_bytes
                + corner.y * layout.pitch
                + corner.z * layout.slice_pitch;
            let [x, y, z, width, height, depth] =
                [corner.x, corner.y, corner.z, extent.x, extent.y, extent.z].map(|it| it as u32);
            let region =
                ze_image_region_t { originX: x, originY: y, originZ: z, width, height, depth };
            let pitches = [layout.pitch as u32, layout.slice_pitch as u32];
            // SAFETY: the box is in the array, and freeing that waits for all streams.
            unsafe {
                batch.list.copy_pitched_to_image(image, &region, from as _, pitches, Order::NONE)
            }?;
        }
        Ok(())
    };
    match batch.stream.device == mirror.device {
        true => append(batch),
        false => mirror.side_streams.lock().detour(mirror.device, batch, append),
    }
}

impl Rows {
    /// The corners and extents of the boxes of texels that a copy to `to` writes, and of no others: another
    /// stream may be writing those. The copy is a box, or one run of bytes that may go on into later rows.
    fn boxes(self, to: Strided, extent: Triple) -> Vec<(Triple, Triple)> {
        let Strided { address, pitch, slice_pitch } = self.layout;
        let (mut offset, mut left, mut boxes) = (to.address - address, extent.x, Vec::new());
        while left > 0 {
            let (x, y) = (offset % pitch, offset % slice_pitch / pitch);
            let whole_rows = if x == 0 { (left / pitch).min(slice_pitch / pitch - y) } else { 0 };
            let (bytes, rows) = (left.min(pitch - x), whole_rows.max(1));
            let (first, end) = (x / self.texel_bytes, (x + bytes).div_ceil(self.texel_bytes));
            let corner = Triple::new(first, y, offset / slice_pitch);
            boxes.push((corner, Triple::new(end - first, rows * extent.y, extent.z)));
            (offset, left) = (offset + bytes * rows, left - bytes * rows);
        }
        boxes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boxes(offset: usize, [x, y, z]: [usize; 3]) -> Vec<[usize; 6]> {
        let layout = Strided { address: 1000, pitch: 40, slice_pitch: 200 };
        let rows = Rows { layout, slices: 3, texel_bytes: 4 };
        let boxes = rows.boxes(Strided { address: 1000 + offset, ..layout }, Triple::new(x, y, z));
        boxes.into_iter().map(|(a, b)| [a.x, a.y, a.z, b.x, b.y, b.z]).collect()
    }

    #[test]
    fn a_box_is_refreshed_as_it_is() {
        assert_eq!(boxes(0, [40, 5, 3]), [[0, 0, 0, 10, 5, 3]]);
        assert_eq!(boxes(248, [12, 2, 2]), [[2, 1, 1, 3, 2, 2]]);
    }

    #[test]
    fn a_run_of_bytes_is_refreshed_as_the_texels_that_it_touches() {
        let expected =
            [[8, 0, 0, 2, 1, 1], [0, 1, 0, 10, 4, 1], [0, 0, 1, 10, 1, 1], [0, 1, 1, 2, 1, 1]];
        assert_eq!(boxes(34, [6 + 200 + 5, 1, 1]), expected);
    }
}
