//! Fills of up to three dimensions, checked against the allocation that they touch.

use plinth_ze::{CommandList, Order};

use crate::error::{Result, ensure};
use crate::memory::Kind;
use crate::properties::MAX_PITCH;
use crate::strided::{Strided, Triple, append_copy};

#[derive(Clone, Copy)]
pub struct Fill {
    pub to: Strided,
    /// With the width in elements.
    pub extent: Triple,
    pub element_bytes: usize,
    pub value: u64,
    pub kind: Option<Kind>,
}

impl Fill {
    pub fn new(to: Strided, extent: Triple, element_bytes: usize, value: u64) -> Result<Self> {
        let mut fill = Self { to, extent, element_bytes, value, kind: None };
        if !extent.is_empty() {
            let bytes = fill.in_bytes();
            let one_row = extent.y == 1 && extent.z == 1;
            ensure!(
                one_row || (bytes.x..MAX_PITCH).contains(&to.pitch),
                "the pitch is {}",
                to.pitch
            );
            ensure!(extent.z == 1 || to.slice_pitch / to.pitch >= extent.y, "the slices overlap");
            fill.kind = to.check(bytes)?;
            ensure!(fill.kind.is_some(), "{:#x} is not memory that HIP knows", to.address);
        }
        Ok(fill)
    }

    fn in_bytes(&self) -> Triple {
        Triple { x: self.extent.x.saturating_mul(self.element_bytes), ..self.extent }
    }

    pub fn is_dense(&self) -> bool {
        self.extent.is_empty() || self.to.is_dense(self.in_bytes())
    }

    /// Level Zero fills no regions, so one row is filled and then doubled until there are enough. Only
    /// a dense fill is one command, and may have an `order`.
    pub fn append(&self, list: &CommandList, order: Order) -> Result {
        let (to, extent) = (self.to, self.in_bytes());
        if extent.is_empty() {
            return Ok(());
        }
        let pattern = &self.value.to_le_bytes()[..self.element_bytes];
        let dense = to.is_dense(extent);
        let mut done = if dense { extent } else { Triple::new(extent.x, 1, 1) };
        // SAFETY: all of it lies in the memory that `new` checked, and freeing that waits.
        unsafe {
            list.fill(to.address as _, pattern, done.x * done.y * done.z, order)?;
            while done.y < extent.y {
                let more = Triple { y: done.y.min(extent.y - done.y), ..done };
                append_copy(
                    list,
                    Strided { address: to.address + done.y * to.pitch, ..to },
                    to,
                    more,
                )?;
                done.y += more.y;
            }
            while done.z < extent.z {
                let more = Triple { z: done.z.min(extent.z - done.z), ..done };
                let address = to.address + done.z * to.slice_pitch;
                append_copy(list, Strided { address, ..to }, to, more)?;
                done.z += more.z;
            }
        }
        Ok(())
    }
}
