//! Reserved addresses, and the [physical memory](super::physical) that is mapped at them.
//!
//! A reservation is covered by blocks, one for each run of it that is accessible or is not. So a
//! copy may cross from one mapping to the next, and is refused where it would fault.

use std::collections::BTreeMap;
use std::ops::Range;
use std::ptr::null_mut;
use std::sync::Arc;

use parking_lot::Mutex;
use plinth_ze::abi::*;
use plinth_ze::call;

use super::physical::{Physical, check_pages, page_size};
use super::{BLOCKS, Block, Kind, Owner};
use crate::device::Device;
use crate::error::{Result, ensure, error, fail};
use crate::peers;

/// By the address that the program was given.
static RESERVATIONS: Mutex<BTreeMap<usize, Reservation>> = Mutex::new(BTreeMap::new());

/// `hipMemAccessFlags`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    None = 0,
    Read = 1,
    ReadWrite = 3,
}

impl Access {
    pub fn new(flags: u32) -> Result<Self> {
        let found =
            [Self::None, Self::Read, Self::ReadWrite].into_iter().find(|&it| it as u32 == flags);
        found.ok_or_else(|| error!(InvalidValue, "{flags} is not a valid hipMemAccessFlags"))
    }
}

struct Reservation {
    device: &'static Device,
    range: Range<usize>,
    /// What Level Zero has reserved, which is more if the program asked for a large alignment.
    whole: Range<usize>,
    mappings: BTreeMap<usize, Mapping>,
}

struct Mapping {
    size: usize,
    memory: Arc<Physical>,
    /// By ordinal. Level Zero has one access for all devices, so the widest of these holds.
    access: BTreeMap<i32, Access>,
}

impl Mapping {
    fn widest(&self) -> Access {
        self.access.values().copied().max().unwrap_or(Access::None)
    }
}

impl Reservation {
    /// The starts of the mappings that make up a range, with no gap and none cut.
    fn mappings_of(&self, range: &Range<usize>) -> Result<Vec<usize>> {
        let (mut starts, mut next) = (Vec::new(), range.start);
        while next < range.end {
            let Some(mapping) = self.mappings.get(&next) else {
                fail!(InvalidValue, "no mapping starts at {next:#x}")
            };
            starts.push(next);
            next += mapping.size;
        }
        ensure!(next == range.end, "the range ends inside a mapping");
        Ok(starts)
    }

    /// Makes the blocks say that `part` is accessible or is not.
    fn publish(&self, mut part: Range<usize>, device: &'static Device, is_accessible: bool) {
        let block = |device, range: Range<usize>, is_accessible| {
            let owner = Owner::Reservation { is_accessible };
            (
                range.start,
                Arc::new(Block::new(device, range.start, range.len(), Kind::Device, owner)),
            )
        };
        let mut blocks = BLOCKS.write();
        let near = blocks.range(self.range.start..self.range.end.min(part.end + 1)).rev();
        let near = near.map(|(_, it)| it.clone()).take_while(|it| it.base + it.size >= part.start);
        for old in near.collect::<Vec<_>>() {
            blocks.remove(&old.base);
            let end = old.base + old.size;
            if old.is_accessible() == is_accessible {
                part = part.start.min(old.base)..part.end.max(end);
                continue;
            }
            let rest =
                [old.base..part.start, part.end..end].into_iter().filter(|it| !it.is_empty());
            blocks.extend(rest.map(|range| block(old.device, range, !is_accessible)));
        }
        blocks.extend([block(device, part, is_accessible)]);
    }
}

fn in_reservation<T>(
    address: usize,
    size: usize,
    user: impl FnOnce(&mut Reservation, Range<usize>) -> Result<T>,
) -> Result<T> {
    let mut all = RESERVATIONS.lock();
    let found = all.range_mut(..=address).next_back().filter(|(_, it)| it.range.contains(&address));
    let Some((_, reservation)) = found else { fail!(InvalidValue, "{address:#x} is not reserved") };
    ensure!(size > 0, "the size is 0");
    ensure!(size <= reservation.range.end - address, "{size} bytes go past the reservation");
    user(reservation, address..address + size)
}

/// Gives the address, which is `hint` if that is free.
pub fn reserve(
    device: &'static Device,
    size: usize,
    alignment: usize,
    hint: usize,
) -> Result<usize> {
    check_pages(device, 0, size)?;
    ensure!(alignment == 0 || alignment.is_power_of_two(), "the alignment is no power of two");
    let page = page_size(device)?;
    let alignment = alignment.max(page);
    let padded = size.checked_add(alignment - page).filter(|&it| isize::try_from(it).is_ok());
    let padded = padded.ok_or_else(|| error!(OutOfMemory, "{size} bytes cannot be reserved"))?;
    let (context, mut start) = (&device.context, null_mut());
    // SAFETY: nothing that is mapped is touched.
    unsafe {
        call!(context.driver(), zeVirtualMemReserve(context.raw(), hint as _, padded, &mut start))
    }?;
    let (start, address) = (start as usize, (start as usize).next_multiple_of(alignment));
    let (range, whole) = (address..address + size, start..start + padded);
    let reservation = Reservation { device, range, whole, mappings: BTreeMap::new() };
    reservation.publish(reservation.range.clone(), device, false);
    RESERVATIONS.lock().insert(address, reservation);
    Ok(address)
}

pub fn free(address: usize, size: usize) -> Result {
    let mut all = RESERVATIONS.lock();
    let Some(Reservation { device, range, whole, mappings }) = all.get(&address) else {
        fail!(InvalidValue, "no reservation starts at {address:#x}")
    };
    ensure!(range.len() == size, "the reservation has {} bytes, not {size}", range.len());
    ensure!(mappings.is_empty(), "memory is still mapped there");
    super::forget(address)?;
    let (context, start) = (&device.context, whole.start as _);
    // SAFETY: nothing is mapped in the range.
    let freed =
        unsafe { call!(context.driver(), zeVirtualMemFree(context.raw(), start, whole.len())) };
    all.remove(&address);
    Ok(freed?)
}

/// The range stays inaccessible.
pub fn map(address: usize, size: usize, memory: Arc<Physical>, offset: usize) -> Result {
    check_pages(memory.device, address, size).and(check_pages(memory.device, offset, size))?;
    let fits = offset.checked_add(size).is_some_and(|end| end <= memory.size);
    ensure!(fits, "{size} bytes at {offset} go past an allocation of {}", memory.size);
    in_reservation(address, size, |reservation, range| {
        let before = reservation.mappings.range(..range.end).next_back();
        ensure!(
            before.is_none_or(|(start, it)| start + it.size <= address),
            "it is mapped already"
        );
        let (driver, context) = (memory.device.context.driver(), memory.device.context.raw());
        let none = ZE_MEMORY_ACCESS_ATTRIBUTE_NONE;
        // SAFETY: the range is reserved, and has no mapping.
        unsafe {
            call!(driver, zeVirtualMemMap(context, address as _, size, memory.raw(), offset, none))
        }?;
        reservation.mappings.insert(address, Mapping { size, memory, access: BTreeMap::new() });
        Ok(())
    })
}

/// No work may be using the range.
pub fn unmap(address: usize, size: usize) -> Result {
    in_reservation(address, size, |reservation, range| {
        let (starts, context) = (reservation.mappings_of(&range)?, &reservation.device.context);
        // SAFETY: the range is whole mappings.
        unsafe { call!(context.driver(), zeVirtualMemUnmap(context.raw(), address as _, size)) }?;
        reservation.publish(range, reservation.device, false);
        for start in starts {
            reservation.mappings.remove(&start);
        }
        Ok(())
    })
}

pub fn set_access(address: usize, size: usize, grants: &[(i32, Access)]) -> Result {
    in_reservation(address, size, |reservation, range| {
        for start in reservation.mappings_of(&range)? {
            reservation
                .mappings
                .entry(start)
                .and_modify(|it| it.access.extend(grants.iter().copied()));
            let mapping = &reservation.mappings[&start];
            let (device, size, widest) = (mapping.memory.device, mapping.size, mapping.widest());
            let access = match widest {
                Access::None => ZE_MEMORY_ACCESS_ATTRIBUTE_NONE,
                Access::Read => ZE_MEMORY_ACCESS_ATTRIBUTE_READONLY,
                Access::ReadWrite => ZE_MEMORY_ACCESS_ATTRIBUTE_READWRITE,
            };
            let (driver, context) = (device.context.driver(), device.context.raw());
            // SAFETY: the range is one mapping.
            unsafe {
                call!(driver, zeVirtualMemSetAccessAttribute(context, start as _, size, access))
            }?;
            let granted = mapping.access.iter().filter(|&(_, &access)| access != Access::None);
            peers::grant(start, size, granted.map(|(&ordinal, _)| ordinal));
            reservation.publish(start..start + size, device, widest != Access::None);
        }
        Ok(())
    })
}

/// The memory that is mapped at an address, and the access that a device has been given to it.
pub fn mapped_at(address: usize, ordinal: i32) -> Result<(Arc<Physical>, Access)> {
    in_reservation(address, 1, |reservation, _| {
        let found = reservation.mappings.range(..=address).next_back();
        let Some((_, mapping)) = found.filter(|(start, it)| address - *start < it.size) else {
            fail!(InvalidValue, "nothing is mapped at {address:#x}")
        };
        Ok((mapping.memory.clone(), mapping.access.get(&ordinal).copied().unwrap_or(Access::None)))
    })
}
