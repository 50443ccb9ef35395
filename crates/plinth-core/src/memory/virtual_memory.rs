//! What contexts do with virtual and physical memory.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use plinth_os::shared_file::SharedFile;

use super::allocation::{Allocation, Role};
use super::map::Backing;
use super::reservation::{PhysicalMemory, Reservation, check_pages};
use crate::context::Context;
use crate::device::{Access, DeviceId, MemoryKind};
use crate::object::Class;
use crate::observer::Call;
use crate::{ErrorKind, Result, ensure};

impl PhysicalMemory {
    /// Makes `size` bytes in a device's memory, or with no device in the host's.
    pub fn new(
        call: Call,
        context: &Context,
        device: Option<DeviceId>,
        size: usize,
    ) -> Result<Arc<Self>> {
        let backend = context.device(device.unwrap_or_else(|| context.memory_provider()))?;
        check_pages(backend.address_space(), 0, size)?;
        let limit = backend.properties().memory_bytes;
        ensure!(
            size as u64 <= limit,
            OutOfDeviceMemory,
            "{size} bytes are more than the memory, of {limit} bytes"
        );
        let kind = if device.is_some() { MemoryKind::Device } else { MemoryKind::Host };
        let charge = device.map_or(Ok(None), |device| context.platform.charge(device, size))?;
        let pages = backend.address_space().create_physical(kind, size)?;
        let object = call.create(Class::PhysicalMemory, Some(&context.object));
        Ok(Arc::new(Self {
            object,
            pages,
            kind,
            device,
            size,
            token: OnceLock::new(),
            _charge: charge,
        }))
    }

    /// The pages that a [descriptor](Context::descriptor_of) names, which may be another process's.
    pub fn import(
        call: Call,
        context: &Context,
        device: Option<DeviceId>,
        descriptor: i32,
        size: usize,
    ) -> Result<Arc<Self>> {
        let backend = context.device(context.memory_provider())?;
        ensure!(backend.properties().is_host, Unsupported, "a GPU's memory has no file descriptor");
        check_pages(backend.address_space(), 0, size)?;
        let file = SharedFile::of_descriptor(descriptor).map_err(|cause| {
            ErrorKind::InvalidArgument.because(format_args!("descriptor {descriptor}: {cause}"))
        })?;
        ensure!(size <= file.size, InvalidArgument, "the memory has only {} bytes", file.size);
        let kind = if device.is_some() { MemoryKind::Device } else { MemoryKind::Host };
        let (object, pages) =
            (call.create(Class::PhysicalMemory, Some(&context.object)), Box::new(file));
        Ok(Arc::new(Self {
            object,
            pages,
            kind,
            device,
            size,
            token: OnceLock::new(),
            _charge: None,
        }))
    }
}

impl Context {
    /// The granule of reservations and mappings.
    pub fn page_size(&self) -> usize {
        self.platform.device(self.memory_provider()).address_space().page_size()
    }

    /// Reserves an inaccessible range, at `hint` if that is free.
    pub fn reserve(&self, call: Call, hint: usize, size: usize) -> Result<usize> {
        let provider = self.platform.device(self.memory_provider()).clone();
        check_pages(provider.address_space(), 0, size)?;
        let start = provider.address_space().reserve(hint - hint % self.page_size(), size)?;
        let range = start..start + size;
        let reservation = Arc::new(Mutex::new(Reservation::new(provider, range.clone())));
        let allocation = Allocation::new(Role::Reserved, range, &self.object, None, call.site());
        self.platform.memory.note_size(size);
        self.platform.memory.insert(call, allocation, Backing::Reservation(reservation));
        Ok(start)
    }

    /// Ends a whole reservation, and any mappings left in it.
    pub fn unreserve(&self, address: usize, size: usize) -> Result<()> {
        let range = self.in_reservation(address, size, |_, range| Ok(range))?;
        let removed = self.platform.memory.remove(address, |it| it.allocation.range == range);
        let entry = removed.ok_or_else(|| {
            ErrorKind::InvalidArgument
                .because(format_args!("{range:x?} is only part of a reservation"))
        })?;
        self.platform.release_after_work(entry.backing, entry.allocation.id);
        Ok(())
    }

    /// Puts `memory`, from `offset` on, behind a reserved range that has none.
    pub fn map(
        &self,
        address: usize,
        size: usize,
        memory: &Arc<PhysicalMemory>,
        offset: usize,
        access: Access,
    ) -> Result<()> {
        self.in_reservation(address, size, |it, range| it.map(range, memory, offset, access))
    }

    /// Ends the mappings in a range, which must not cut through any.
    pub fn unmap(&self, address: usize, size: usize) -> Result<()> {
        self.in_reservation(address, size, |reservation, range| reservation.unmap(&range))
    }

    /// Sets the access of a reserved range.
    pub fn protect(&self, address: usize, size: usize, access: Access) -> Result<()> {
        self.in_reservation(address, size, |reservation, range| reservation.protect(&range, access))
    }

    /// The access at the start of a reserved range, and for how much of the range it holds.
    pub fn access(&self, address: usize, size: usize) -> Result<(Access, usize)> {
        self.in_reservation(address, size, |reservation, range| Ok(reservation.access(range)))
    }

    /// Applies `action` to a range of whole pages, and the reservation that holds it.
    fn in_reservation<T>(
        &self,
        address: usize,
        size: usize,
        action: impl FnOnce(&mut Reservation, Range<usize>) -> Result<T>,
    ) -> Result<T> {
        let backing = self.platform.memory.entry(address).map(|entry| entry.backing);
        let Some(Backing::Reservation(reservation)) = backing else {
            let cause = format!("{address:#x} is not reserved");
            return Err(ErrorKind::InvalidArgument.because(cause));
        };
        let mut reservation = reservation.lock();
        let range = reservation.part(address, size)?;
        action(&mut reservation, range)
    }
}
