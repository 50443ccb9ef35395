//! Boxes of up to three dimensions in pitched memory.

use plinth_ze::abi::ze_copy_region_t;
use plinth_ze::{CommandList, Order, Region};

use crate::error::{Error, Mistake, Result, ensure, error};
use crate::memory::{self, Kind};

/// `hipExtent` or `hipPos`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Triple {
    pub x: usize,
    pub y: usize,
    pub z: usize,
}

impl Triple {
    pub const fn new(x: usize, y: usize, z: usize) -> Self {
        Self { x, y, z }
    }

    pub fn is_empty(self) -> bool {
        self.x == 0 || self.y == 0 || self.z == 0
    }
}

/// The first byte of a box, and the distances between its rows and between its slices.
#[derive(Clone, Copy, Default)]
pub struct Strided {
    pub address: usize,
    pub pitch: usize,
    pub slice_pitch: usize,
}

impl Strided {
    /// The bytes from the first that `extent` touches to the last.
    pub fn span(self, extent: Triple) -> Option<usize> {
        let rows = self.pitch.checked_mul(extent.y - 1)?;
        self.slice_pitch.checked_mul(extent.z - 1)?.checked_add(rows)?.checked_add(extent.x)
    }

    pub fn is_dense(self, extent: Triple) -> bool {
        self.span(extent) == Some(extent.x * extent.y * extent.z)
    }

    /// Checks that `extent` stays inside the allocation, and says what kind that is.
    pub fn check(self, extent: Triple) -> Result<Option<Kind>> {
        ensure!(self.address != 0, "a pointer is null");
        let end = self.span(extent).and_then(|span| self.address.checked_add(span));
        let end = end.ok_or_else(|| error!(InvalidValue, "the size overflows"))?;
        let Some(block) = memory::locate(self.address) else { return Ok(None) };
        ensure!(block.is_accessible(), "{:#x} is not mapped, or has no access set", self.address);
        let over = end.saturating_sub(block.base + block.size);
        // Only a part of the program's own memory may be registered.
        if block.kind == Kind::Registered && over > 0 {
            return Ok(None);
        }
        if over > 0 {
            let size = block.size;
            let error =
                error!(InvalidValue, "it goes {over} bytes past an allocation of {size} bytes");
            return Err(Error { mistake: Mistake::OutOfRange(self.address), ..error });
        }
        Ok(Some(block.kind))
    }

    fn region(self, slice: usize, width: usize, height: usize) -> Region {
        let (width, height) = (width as u32, height as u32);
        Region {
            base: (self.address + slice * self.slice_pitch) as _,
            bounds: ze_copy_region_t { width, height, ..Default::default() },
            pitch: self.pitch as u32,
            slice_pitch: 0,
        }
    }
}

/// # Safety
/// Both sides hold `extent` until the copy has completed.
pub unsafe fn append_copy(
    list: &CommandList,
    to: Strided,
    from: Strided,
    extent: Triple,
) -> Result {
    let Triple { x, y, z } = extent;
    if to.is_dense(extent) && from.is_dense(extent) {
        // SAFETY: guaranteed by the caller.
        return Ok(unsafe {
            list.copy(to.address as _, from.address as _, x * y * z, Order::NONE)
        }?);
    }
    // Slices that follow each other without a gap are just more rows.
    let joined = [to, from].iter().all(|side| side.slice_pitch == side.pitch * y);
    let (rows, slices) = if joined { (y * z, 1) } else { (y, z) };
    (0..slices).try_for_each(|slice| {
        let (to, from) = (to.region(slice, x, rows), from.region(slice, x, rows));
        // SAFETY: guaranteed by the caller.
        Ok(unsafe { list.copy_region(&to, &from, Order::NONE) }?)
    })
}
