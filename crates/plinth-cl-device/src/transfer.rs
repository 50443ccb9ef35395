//! Copies and fills of any shape, out of those that OpenCL has: no overlap, and short aligned patterns.

use std::ptr::null;

use plinth_core::Result;
use plinth_core::device::{Memory, MemoryKind, Pitched};

use crate::api::cl;
use crate::memory;
use crate::properties::Memories;
use crate::queue::Queue;

/// The size of the widest OpenCL type.
const LONGEST_PATTERN: usize = 128;
/// How much of a fill is made on the host, where it is done by copies.
const SEED_BYTES: usize = 64 << 10;

/// For each of these, the client answers for the addresses.
impl Queue {
    fn is_unified(&self) -> bool {
        self.unit.platform.memories == Memories::Unified
    }

    /// # Safety
    /// Both ranges are valid until the copy is over.
    pub unsafe fn copy(&mut self, to: usize, from: usize, size: usize) -> Result<()> {
        if size == 0 || to == from {
            return Ok(());
        }
        if to.abs_diff(from) < size {
            let spare = memory::allocate(&self.unit, MemoryKind::Device, size, 1)?;
            let between = spare.address();
            self.held.push(Box::new(spare));
            // SAFETY: guaranteed by the caller, and the spare memory is held.
            return unsafe {
                self.copy(between, from, size).and_then(|()| self.copy(to, between, size))
            };
        }
        let (is_unified, to, from) = (self.is_unified(), to as _, from as _);
        // SAFETY: guaranteed by the caller.
        self.add(|api, queue, event| unsafe {
            match is_unified {
                true => cl!(api, clEnqueueMemcpyINTEL(queue, 0, to, from, size, 0, null(), event)),
                false => cl!(api, clEnqueueSVMMemcpy(queue, 0, to, from, size, 0, null(), event)),
            }
        })
    }

    /// # Safety
    /// As for [`copy`](Self::copy).
    pub unsafe fn copy_region(
        &mut self,
        to: Pitched,
        from: Pitched,
        extent: [usize; 3],
    ) -> Result<()> {
        let [mut width, mut height, mut depth] = extent;
        if height == 1 || [to.row_pitch, from.row_pitch] == [width; 2] {
            (width, height) = (width * height, 1);
            if [to.slice_pitch, from.slice_pitch] == [width; 2] {
                (width, depth) = (width * depth, 1);
            }
        }
        let row = |it: Pitched, y, z| it.address + y * it.row_pitch + z * it.slice_pitch;
        for (y, z) in (0..depth).flat_map(|z| (0..height).map(move |y| (y, z))) {
            // SAFETY: guaranteed by the caller.
            unsafe { self.copy(row(to, y, z), row(from, y, z), width) }?;
        }
        Ok(())
    }

    /// The pattern's length is a power of two.
    ///
    /// # Safety
    /// The range is valid until the fill is over.
    pub unsafe fn fill(&mut self, to: usize, size: usize, mut pattern: &[u8]) -> Result<()> {
        while let (first, second) = pattern.split_at(pattern.len() / 2)
            && first == second
        {
            pattern = first;
        }
        let (length, end) = (pattern.len(), to + size);
        let start = to.next_multiple_of(length).min(end);
        let whole = (end - start) / length * length;
        let mut turned = pattern.to_vec();
        turned.rotate_left((start - to) % length);
        // SAFETY: each range lies in the caller's.
        unsafe {
            self.write(to, &pattern[..start - to])?;
            self.write(start + whole, &turned[..end - start - whole])?;
            match whole {
                0 => Ok(()),
                // PoCL takes plain memory for a copy, but crashes on a fill.
                _ if self.unit.platform.memories == Memories::System => {
                    let seed = turned.repeat((SEED_BYTES / length).clamp(1, whole / length));
                    self.write(start, &seed).and_then(|()| self.repeat(start, seed.len(), whole))
                }
                _ if length <= LONGEST_PATTERN => self.fill_aligned(start, whole, &turned),
                _ => self.write(start, &turned).and_then(|()| self.repeat(start, length, whole)),
            }
        }
    }

    /// # Safety
    /// As for [`fill`](Self::fill).
    unsafe fn write(&mut self, to: usize, bytes: &[u8]) -> Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        let kept = bytes.to_vec();
        let from = kept.as_ptr().addr();
        self.held.push(Box::new(kept));
        // SAFETY: guaranteed by the caller, and the bytes are held.
        unsafe { self.copy(to, from, bytes.len()) }
    }

    /// Doubles the first bytes of a range until they fill it.
    ///
    /// # Safety
    /// As for [`fill`](Self::fill).
    unsafe fn repeat(&mut self, start: usize, mut ready: usize, size: usize) -> Result<()> {
        while ready < size {
            // SAFETY: guaranteed by the caller.
            unsafe { self.copy(start + ready, start, ready.min(size - ready)) }?;
            ready *= 2;
        }
        Ok(())
    }

    /// # Safety
    /// As for [`fill`](Self::fill).
    unsafe fn fill_aligned(&mut self, to: usize, size: usize, pattern: &[u8]) -> Result<()> {
        let (is_unified, to) = (self.is_unified(), to as _);
        let (length, pattern) = (pattern.len(), pattern.as_ptr().cast());
        // SAFETY: guaranteed by the caller, and the driver copies the pattern.
        self.add(|api, queue, event| unsafe {
            match is_unified {
                true => cl!(
                    api,
                    clEnqueueMemFillINTEL(queue, to, pattern, length, size, 0, null(), event)
                ),
                false => cl!(
                    api,
                    clEnqueueSVMMemFill(queue, to, pattern, length, size, 0, null(), event)
                ),
            }
        })
    }
}
