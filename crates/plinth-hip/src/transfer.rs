//! Copies of up to three dimensions, checked against the allocations that they touch.

use plinth_ze::{CommandList, Order};

use crate::array::ARRAYS;
use crate::error::{Result, ensure, error, fail};
use crate::handle::Handle;
use crate::memory::{self, Kind};
use crate::properties::MAX_PITCH;
use crate::strided::{Strided, Triple, append_copy};

/// `hipMemcpyKind`. Addresses say where memory is, so a direction need only be a valid one.
pub mod direction {
    pub const HOST_TO_HOST: u32 = 0;
    pub const HOST_TO_DEVICE: u32 = 1;
    pub const DEVICE_TO_HOST: u32 = 2;
    pub const DEVICE_TO_DEVICE: u32 = 3;
    pub const DEFAULT: u32 = 4;
    pub const WITHOUT_COMPUTE_UNITS: u32 = 1024;
}

/// `hipPitchedPtr`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Pitched {
    pub address: usize,
    pub pitch: usize,
    pub width: usize,
    pub height: usize,
}

/// One side of a `hipMemcpy3DParms`. An array's position counts elements, a pointer's bytes.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Side {
    pub array: Handle,
    pub position: Triple,
    pub memory: Pitched,
}

impl Side {
    pub fn pitched(address: usize, pitch: usize, height: usize) -> Self {
        Self { memory: Pitched { address, pitch, width: pitch, height }, ..Self::default() }
    }
}

/// `hipMemcpy3DParms`, to which every kind of copy is converted. With an array, the width counts
/// elements.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CopyParameters {
    pub from: Side,
    pub to: Side,
    pub extent: Triple,
    pub direction: u32,
}

impl Side {
    /// Where the side's position is, given the extent in bytes.
    fn resolve(&self, extent: Triple) -> Result<Strided> {
        let Triple { mut x, y, z } = self.position;
        let (base, width, height) = if self.array == 0 {
            let Pitched { address, pitch, height, .. } = self.memory;
            ensure!(address != 0, "neither a pointer nor an array is given");
            let is_one_row = extent.y == 1 && extent.z == 1 && y == 0 && z == 0;
            ensure!(pitch >= extent.x, InvalidPitchValue, "the pitch {pitch} is below the width");
            ensure!(pitch < MAX_PITCH || is_one_row, "the pitch {pitch} is too large");
            let slice_pitch = pitch.saturating_mul(height);
            // The height matters only where there are slices.
            let height = if extent.z == 1 && z == 0 { usize::MAX } else { height };
            (Strided { address, pitch, slice_pitch }, pitch, height)
        } else {
            ensure!(self.memory.address == 0, "both a pointer and an array are given");
            let array = ARRAYS.get(self.array)?;
            let size = array.size();
            x = x.saturating_mul(array.format.bytes());
            ensure!(
                z.saturating_add(extent.z) <= size.z,
                "the slices go past the array's {}",
                size.z
            );
            (array.layout(), size.x * array.format.bytes(), size.y)
        };
        ensure!(x.saturating_add(extent.x) <= width, "the rows go past their {width} bytes");
        ensure!(y.saturating_add(extent.y) <= height, "the slices go past their {height} rows");
        let offset = base.span(Triple::new(x, y + 1, z.saturating_add(1)));
        let address = offset.and_then(|offset| base.address.checked_add(offset));
        let address = address.ok_or_else(|| error!(InvalidValue, "the position overflows"))?;
        if let Some(block) = memory::block_at(base.address) {
            let inside = block.kind == Kind::Registered || address < block.base + block.size;
            ensure!(inside, "the position is past an allocation of {} bytes", block.size);
        }
        Ok(Strided { address, ..base })
    }
}

#[derive(Clone)]
pub struct Transfer {
    pub parameters: CopyParameters,
    pub to: Strided,
    pub from: Strided,
    /// With the width in bytes.
    pub extent: Triple,
    /// Of the destination and the source. Pageable memory has none.
    pub kinds: [Option<Kind>; 2],
}

impl Transfer {
    pub fn linear(to: usize, from: usize, bytes: usize, direction: u32) -> Result<Self> {
        let (to, from) = (Side::pitched(to, bytes, 1), Side::pitched(from, bytes, 1));
        Self::new(CopyParameters { from, to, extent: Triple::new(bytes, 1, 1), direction })
    }

    pub fn new(parameters: CopyParameters) -> Result<Self> {
        let CopyParameters { from, to, mut extent, direction } = parameters;
        if direction > direction::DEFAULT && direction != direction::WITHOUT_COMPUTE_UNITS {
            fail!(InvalidMemcpyDirection, "{direction} is not a valid hipMemcpyKind");
        }
        let element = |side: Side| match side.array {
            0 => Ok(None),
            array => ARRAYS.get(array).map(|array| Some(array.format.bytes())),
        };
        let elements = (element(to)?, element(from)?);
        if let (Some(to), Some(from)) = elements {
            ensure!(to == from, "the arrays have elements of {to} and {from} bytes");
        }
        extent.x = extent.x.saturating_mul(elements.0.or(elements.1).unwrap_or(1));
        let (mut kinds, mut sides) = ([None; 2], [Strided::default(); 2]);
        if !extent.is_empty() {
            sides = [to.resolve(extent)?, from.resolve(extent)?];
            kinds = [sides[0].check(extent)?, sides[1].check(extent)?];
        }
        Ok(Self { parameters, to: sides[0], from: sides[1], extent, kinds })
    }

    pub fn is_empty(&self) -> bool {
        self.extent.is_empty()
    }

    pub fn overlaps(&self) -> bool {
        let dense = !self.is_empty() && self.is_dense();
        dense && self.to.address.abs_diff(self.from.address) < self.bytes()
    }

    pub fn is_dense(&self) -> bool {
        self.is_empty() || self.to.is_dense(self.extent) && self.from.is_dense(self.extent)
    }

    fn bytes(&self) -> usize {
        self.extent.x * self.extent.y * self.extent.z
    }

    pub fn does_nothing(&self) -> bool {
        self.is_empty() || self.to.address == self.from.address
    }

    /// Only a dense copy is one command, and may have an `order`.
    pub fn append(&self, list: &CommandList, order: Order) -> Result {
        if self.does_nothing() {
            return Ok(());
        }
        // SAFETY: known memory was checked, freeing it waits for all streams, and the program
        // answers for its own.
        unsafe {
            match self.is_dense() {
                true => Ok(list.copy(
                    self.to.address as _,
                    self.from.address as _,
                    self.bytes(),
                    order,
                )?),
                false => append_copy(list, self.to, self.from, self.extent),
            }
        }
    }
}
