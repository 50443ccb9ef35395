//! Allocating, finding and freeing memory.

use super::allocation::{Allocation, AllocationInfo, Release, Role};
use super::map::Backing;
use crate::context::Context;
use crate::device::{DeviceId, MemoryKind};
use crate::observer::{Activity, Call};
use crate::stream::Freed;
use crate::{ErrorKind, Result, ensure};

/// The largest alignment that may be asked for.
const MAX_ALIGNMENT: usize = 1 << 30;
/// The alignment of every allocation: that of the widest OpenCL type.
const MIN_ALIGNMENT: usize = 128;

impl Context {
    /// Allocates `size` bytes. An `alignment` of zero asks for the default.
    pub fn allocate(
        &self,
        call: Call,
        kind: MemoryKind,
        device: Option<DeviceId>,
        size: usize,
        alignment: usize,
    ) -> Result<usize> {
        let backend = self.device(device.unwrap_or_else(|| self.memory_provider()))?;
        ensure!(size > 0, UnsupportedSize, "an allocation cannot have 0 bytes");
        // Programs pass the size of an element, such as 12, and other drivers let them.
        let is_meant =
            alignment == 0 || alignment.is_power_of_two() || size.is_multiple_of(alignment);
        ensure!(
            is_meant && alignment <= MAX_ALIGNMENT,
            UnsupportedAlignment,
            "an alignment of {alignment} is not a power of two up to {MAX_ALIGNMENT}"
        );
        // Shared memory can move to the host, so it does not count against its device.
        let owner = device.filter(|_| kind == MemoryKind::Device);
        let limit = match (kind, owner) {
            (MemoryKind::Host, _) => plinth_os::limits::installed_memory(),
            (_, Some(owner)) => self.platform.logical(owner).properties.memory_bytes,
            (_, None) => backend.properties().memory_bytes,
        };
        ensure!(
            size as u64 <= limit,
            UnsupportedSize,
            "an allocation of {size} bytes is larger than the memory, of {limit} bytes"
        );
        let charge = owner.map_or(Ok(None), |owner| self.platform.charge(owner, size))?;
        let allocate =
            || backend.allocate(kind, size, alignment.next_power_of_two().max(MIN_ALIGNMENT));
        let memory = allocate().or_else(|_| {
            // Memory that was freed under running work comes back when that work is over.
            self.platform.settle(|_| false);
            allocate()
        })?;
        let (role, range) = (Role::Allocated(kind), memory.address()..memory.address() + size);
        let allocation = Allocation::new(role, range, &self.object, device, call.site());
        let allocation = Allocation { alignment, ..allocation };
        Ok(self.platform.memory.insert_memory(call, allocation, memory, charge))
    }

    /// Frees the allocation that starts at `address`, or closes the IPC handle opened there.
    pub fn free(&self, call: Call, address: usize, release: Release) -> Result<()> {
        ensure!(address != 0, NullPointer, "the address is null");
        call.tell(Activity::Free { context: &self.object, address, release });
        let (map, mut alias) = (&self.platform.memory, None);
        let removed = map.remove(address, |entry| {
            let Backing::Storage(storage) = &entry.backing else { return false };
            alias = storage.aliases.lock().pop();
            alias.is_none()
        });
        if alias.is_some() {
            return Ok(());
        }
        let Some(Backing::Storage(storage)) = removed.map(|entry| entry.backing) else {
            return Err(ErrorKind::InvalidArgument.because(match map.find(address) {
                Some(around) => format!(
                    "{address:#x} is inside the allocation at {:#x}, not at its start",
                    around.allocation.range.start
                ),
                None => format!("{address:#x} is not allocated, or was freed already"),
            }));
        };
        if release == Release::Blocking {
            self.platform.settle(|command| command.uses(&storage));
        }
        self.platform.hold(Freed::allocation(storage));
        Ok(())
    }

    /// Announces that a runtime keeps the allocation at `address` until the process ends.
    pub fn keep(&self, call: Call, address: usize) -> Result<()> {
        let storage = self.platform.memory.find(address).ok_or_else(|| {
            ErrorKind::InvalidArgument.because(format_args!("{address:#x} is in no allocation"))
        })?;
        call.tell(Activity::AllocationKept(&storage.allocation));
        Ok(())
    }

    /// The allocation, mapping or module's variable that `address` lies in.
    ///
    /// It may be another context's, since libraries that make a context of their own expect an
    /// answer. So does Level Zero's conformance suite, though its specification does not.
    pub fn lookup(&self, address: usize) -> Option<AllocationInfo> {
        let entry = self.platform.memory.entry(address)?;
        match &entry.backing {
            Backing::Reservation(reservation) => reservation.lock().mapping_info(address),
            _ => entry.allocation.info(),
        }
    }

    /// Checks that `device` can reach a range without its being made resident.
    pub fn check_reachable(&self, device: DeviceId, address: usize, size: usize) -> Result<()> {
        let reaches = self.reaches(device, address, size)?;
        ensure!(reaches, InvalidArgument, "{address:#x} is in no allocation");
        Ok(())
    }

    pub(super) fn reaches(&self, device: DeviceId, address: usize, size: usize) -> Result<bool> {
        let reaches_anything = self.device(device)?.properties().is_host;
        let allocation = self.platform.memory.holding(address, size)?;
        Ok(reaches_anything || allocation.is_some() || self.lookup(address).is_some())
    }
}
