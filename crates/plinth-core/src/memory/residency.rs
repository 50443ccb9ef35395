//! Residency. Allocations are always resident, so only a program's own memory needs anything: a
//! card reaches it once it is pinned.

use std::collections::BTreeMap;

use crate::device::Memory;
use crate::{Context, DeviceId, Result, ensure};

/// By address, each with its context's id.
pub(super) type Pins = BTreeMap<usize, (u64, Box<dyn Memory>)>;

impl Context {
    /// Lets the kernels of `device` reach the range until it is evicted.
    pub fn make_resident(&self, device: DeviceId, address: usize, size: usize) -> Result<()> {
        if self.reaches(device, address, size)? {
            return Ok(());
        }
        let end = address.checked_add(size).filter(|_| size > 0);
        ensure!(end.is_some(), InvalidSize, "{size} bytes at {address:#x} are no range");
        let mut pins = self.platform.memory.pins.lock();
        let before = pins.range(..=address).next_back();
        if before.is_none_or(|(start, (_, pin))| Some(start + pin.size()) < end) {
            pins.insert(address, (self.id, self.device(device)?.pin(address, size)?));
        }
        Ok(())
    }

    /// The program promises that no work in flight uses the range.
    pub fn evict(&self, device: DeviceId, address: usize, size: usize) -> Result<()> {
        if self.reaches(device, address, size)? {
            return Ok(());
        }
        let pin = self.platform.memory.pins.lock().remove(&address);
        ensure!(pin.is_some(), InvalidArgument, "no resident range starts at {address:#x}");
        Ok(())
    }
}
