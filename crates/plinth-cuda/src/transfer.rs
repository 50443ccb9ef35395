//! Copies and fills on a stream. The context is current.
//!
//! CUDA stages pageable host memory itself, and may return from such a copy only when it is over.

use std::{ptr, slice};

use cudarc::driver::sys::{
    CUDA_MEMCPY3D, CUDA_MEMSET_NODE_PARAMS, CUarray, CUdevice, CUmemorytype, CUpointer_attribute,
};
use plinth_core::device::{Operation, Pitched, Place};

use crate::driver::{Failure, Stream, cuda, query};
use crate::image;

type Result<T = ()> = std::result::Result<T, Failure>;

/// CUDA sends this much of pageable host memory with the command, and waits for nothing.
const INLINE_BYTES: usize = 32 << 10;
/// The largest pitch of a box that the copy engines take.
const MAX_PITCH: usize = i32::MAX as usize;

/// An attribute of the allocation that holds `address`, which is zero for pageable host memory.
fn attribute(address: usize, mut attribute: CUpointer_attribute) -> Result<u64> {
    let mut value = 0u64;
    let mut answer = ptr::from_mut(&mut value).cast();
    // SAFETY: no attribute that is asked for is larger than the value.
    unsafe { cuda!(cuPointerGetAttributes(1, &mut attribute, &mut answer, address as u64)) }?;
    Ok(value)
}

fn is_pageable(address: usize) -> Result<bool> {
    Ok(attribute(address, CUpointer_attribute::CU_POINTER_ATTRIBUTE_MEMORY_TYPE)? == 0)
}

/// # Safety
/// Both ranges are valid until the copy is over.
pub unsafe fn copy(to: usize, from: usize, size: usize, stream: Stream) -> Result {
    let (to, from, stream) = (to as u64, from as u64, stream.0);
    // SAFETY: guaranteed by the caller; the stream orders the use of the temporary.
    unsafe {
        if to.abs_diff(from) >= size as u64 {
            return cuda!(cuMemcpyAsync(to, from, size, stream));
        }
        let between = query!(cuMemAllocAsync(size, stream))?;
        let copied = cuda!(cuMemcpyAsync(between, from, size, stream))
            .and_then(|()| cuda!(cuMemcpyAsync(to, between, size, stream)));
        copied.and(cuda!(cuMemFreeAsync(between, stream)))
    }
}

/// # Safety
/// The range is valid until the fill is over.
pub unsafe fn fill(to: usize, size: usize, pattern: &[u8], stream: Stream) -> Result {
    let pattern = shortest_period(pattern);
    let (address, count) = (to as u64, size / pattern.len());
    let is_whole = to.is_multiple_of(pattern.len()) && size.is_multiple_of(pattern.len());
    // SAFETY: guaranteed by the caller. The host writes only when all earlier work is over.
    unsafe {
        if is_pageable(to)? {
            cuda!(cuStreamSynchronize(stream.0))?;
            for chunk in slice::from_raw_parts_mut(to as *mut u8, size).chunks_mut(pattern.len()) {
                chunk.copy_from_slice(&pattern[..chunk.len()]);
            }
            return Ok(());
        }
        match *pattern {
            [byte] => cuda!(cuMemsetD8Async(address, byte, count, stream.0)),
            [a, b] if is_whole => {
                cuda!(cuMemsetD16Async(address, u16::from_le_bytes([a, b]), count, stream.0))
            }
            [a, b, c, d] if is_whole => {
                cuda!(cuMemsetD32Async(address, u32::from_le_bytes([a, b, c, d]), count, stream.0))
            }
            _ => {
                // Each copy doubles the part that is filled.
                let seed = pattern.repeat(size.min(INLINE_BYTES).div_ceil(pattern.len()));
                let mut done = size.min(seed.len());
                copy(to, seed.as_ptr() as usize, done, stream)?;
                while done < size {
                    copy(to + done, to, done.min(size - done), stream)?;
                    done *= 2;
                }
                Ok(())
            }
        }
    }
}

/// The shortest pattern that gives the same fill. Its length is a power of two.
fn shortest_period(mut pattern: &[u8]) -> &[u8] {
    while let (first @ [_, ..], second) = pattern.split_at(pattern.len() / 2)
        && first == second
    {
        pattern = first;
    }
    pattern
}

/// One side of a copy of a box.
#[derive(Clone, Copy)]
enum Side {
    Memory(Pitched),
    /// With the box's corner, in bytes, rows and slices.
    Array(CUarray, [usize; 3]),
}

impl Side {
    fn of(place: Place<'_>) -> Self {
        if let Place::Image { image, origin } = place
            && let Some(array) = image::array_of(image)
        {
            return Self::Array(array, origin);
        }
        Self::Memory(place.locate())
    }

    fn shifted(self, rows: usize, slices: usize) -> Self {
        match self {
            Self::Memory(it) => {
                let address = it.address + rows * it.row_pitch + slices * it.slice_pitch;
                Self::Memory(Pitched { address, ..it })
            }
            Self::Array(array, [x, y, z]) => Self::Array(array, [x, y + rows, z + slices]),
        }
    }

    /// Whether CUDA takes its pitches for a box of this extent.
    fn suits(self, [width, rows, slices]: [usize; 3]) -> bool {
        let Self::Memory(Pitched { row_pitch, slice_pitch, .. }) = self else { return true };
        let takes_rows = (width..=MAX_PITCH).contains(&row_pitch);
        let takes_slices =
            || slice_pitch.is_multiple_of(row_pitch) && slice_pitch / row_pitch >= rows;
        [rows, slices] == [1, 1] && width <= MAX_PITCH
            || takes_rows && (slices == 1 || takes_slices())
    }

    /// CUDA's memory type, array, corner and address, and the pitch and height of a slice.
    fn fields(
        self,
        [width, rows, slices]: [usize; 3],
    ) -> Result<(CUmemorytype, CUarray, [usize; 3], [usize; 3])> {
        use CUmemorytype::*;
        let it = match self {
            Self::Memory(it) => it,
            Self::Array(array, corner) => return Ok((CU_MEMORYTYPE_ARRAY, array, corner, [0; 3])),
        };
        let kind =
            if is_pageable(it.address)? { CU_MEMORYTYPE_HOST } else { CU_MEMORYTYPE_UNIFIED };
        let pitch = if [rows, slices] == [1, 1] { width } else { it.row_pitch };
        let height = if slices == 1 { rows } else { it.slice_pitch / it.row_pitch };
        Ok((kind, ptr::null_mut(), [0; 3], [it.address, pitch, height]))
    }
}

/// # Safety
/// Both boxes are valid until the copy is over.
pub unsafe fn copy_between(to: Place, from: Place, extent: [usize; 3], stream: Stream) -> Result {
    // SAFETY: guaranteed by the caller.
    unsafe { copy_region(Side::of(to), Side::of(from), extent, stream) }
}

/// # Safety
/// As for [`copy_between`].
unsafe fn copy_region(to: Side, from: Side, extent: [usize; 3], stream: Stream) -> Result {
    let [width, rows, slices] = extent;
    // SAFETY: guaranteed by the caller, since each part lies in the boxes.
    unsafe {
        if let (Side::Memory(to), Side::Memory(from), 1, 1) = (to, from, rows, slices) {
            return copy(to.address, from.address, width, stream);
        }
        if [rows, slices] == [1, 1] || to.suits(extent) && from.suits(extent) {
            return cuda!(cuMemcpy3DAsync_v2(&describe(to, from, extent)?, stream.0));
        }
        if slices > 1 {
            return (0..slices).try_for_each(|it| {
                copy_region(to.shifted(0, it), from.shifted(0, it), [width, rows, 1], stream)
            });
        }
        (0..rows).try_for_each(|it| {
            copy_region(to.shifted(it, 0), from.shifted(it, 0), [width, 1, 1], stream)
        })
    }
}

/// A copy between sides that [suit](Side::suits) its extent.
fn describe(to: Side, from: Side, extent: [usize; 3]) -> Result<CUDA_MEMCPY3D> {
    let (from_kind, from_array, from_corner, from) = from.fields(extent)?;
    let (to_kind, to_array, to_corner, to) = to.fields(extent)?;
    Ok(CUDA_MEMCPY3D {
        srcXInBytes: from_corner[0],
        srcY: from_corner[1],
        srcZ: from_corner[2],
        srcLOD: 0,
        srcMemoryType: from_kind,
        srcHost: from[0] as _,
        srcDevice: from[0] as u64,
        srcArray: from_array,
        reserved0: ptr::null_mut(),
        srcPitch: from[1],
        srcHeight: from[2],
        dstXInBytes: to_corner[0],
        dstY: to_corner[1],
        dstZ: to_corner[2],
        dstLOD: 0,
        dstMemoryType: to_kind,
        dstHost: to[0] as _,
        dstDevice: to[0] as u64,
        dstArray: to_array,
        reserved1: ptr::null_mut(),
        dstPitch: to[1],
        dstHeight: to[2],
        WidthInBytes: extent[0],
        Height: extent[1],
        Depth: extent[2],
    })
}

/// A copy or a fill that the GPU does by itself, in one step.
pub enum Request {
    Copy(CUDA_MEMCPY3D),
    Fill(CUDA_MEMSET_NODE_PARAMS),
}

impl Request {
    /// `None` for any other operation.
    pub fn of(operation: Operation<'_>) -> Result<Option<Self>> {
        let row = |address| Side::Memory(Pitched { address, row_pitch: 0, slice_pitch: 0 });
        let (to, from, extent) = match operation {
            Operation::Copy { to, from, size } if to.abs_diff(from) >= size => {
                (row(to), row(from), [size, 1, 1])
            }
            Operation::CopyRegion { to, from, extent } => (Side::of(to), Side::of(from), extent),
            Operation::Fill { to, size, pattern } => return Self::fill(to, size, pattern),
            _ => return Ok(None),
        };
        if !to.suits(extent) || !from.suits(extent) {
            return Ok(None);
        }
        let copy = describe(to, from, extent)?;
        let kinds = [copy.srcMemoryType, copy.dstMemoryType];
        Ok((!kinds.contains(&CUmemorytype::CU_MEMORYTYPE_HOST)).then_some(Self::Copy(copy)))
    }

    fn fill(to: usize, size: usize, pattern: &[u8]) -> Result<Option<Self>> {
        let pattern = shortest_period(pattern);
        let is_whole = to.is_multiple_of(pattern.len()) && size.is_multiple_of(pattern.len());
        let fits = pattern.len() <= size_of::<u32>() && is_whole && !is_pageable(to)?;
        Ok(fits.then(|| {
            Self::Fill(CUDA_MEMSET_NODE_PARAMS {
                dst: to as u64,
                pitch: size,
                value: pattern.iter().rfold(0, |high, &byte| high << 8 | u32::from(byte)),
                elementSize: pattern.len() as u32,
                width: size / pattern.len(),
                height: 1,
            })
        }))
    }
}

/// Moves managed memory to the GPU. Any other memory stays where it is.
pub fn prefetch(address: usize, size: usize, device: CUdevice, stream: Stream) -> Result {
    if attribute(address, CUpointer_attribute::CU_POINTER_ATTRIBUTE_IS_MANAGED)? == 0 {
        return Ok(());
    }
    // SAFETY: the contents do not change, and CUDA checks the range.
    match unsafe { cuda!(cuMemPrefetchAsync(address as u64, size, device, stream.0)) } {
        Err(failure) if failure.is_fault() => Err(failure),
        // It was only a hint.
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_that_repeats_is_shortened() {
        assert_eq!(shortest_period(&[0; 16]), [0]);
        assert_eq!(shortest_period(&[1, 2, 1, 2, 1, 2, 1, 2]), [1, 2]);
        assert_eq!(shortest_period(&[1, 1, 1, 2]), [1, 1, 1, 2]);
    }
}
