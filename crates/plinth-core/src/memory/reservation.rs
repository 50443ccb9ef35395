//! Reserved address ranges, physical memory, and the mappings between them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::allocation::AllocationInfo;
use super::ipc_handle::{Exported, IpcHandle, Subject};
use super::quota::Charge;
use crate::device::{Access, AddressSpace, Device, DeviceId, IpcToken, MemoryKind, Physical};
use crate::object::Object;
use crate::{Result, ensure};

/// Pages with no address. Mappings keep them alive.
pub struct PhysicalMemory {
    pub object: Arc<Object>,
    pub(super) pages: Box<dyn Physical>,
    pub(super) kind: MemoryKind,
    pub(super) device: Option<DeviceId>,
    pub(super) size: usize,
    pub(super) token: OnceLock<IpcToken>,
    pub(super) _charge: Option<Charge>,
}

impl PhysicalMemory {
    /// Its length in bytes.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Shares all of it.
    pub fn export(&self) -> Result<IpcHandle> {
        self.export_part(0, self.size)
    }

    fn export_part(&self, offset: usize, size: usize) -> Result<IpcHandle> {
        let token = match self.token.get() {
            Some(token) => *token,
            None => self.pages.export().map(|token| *self.token.get_or_init(|| token))?,
        };
        let subject = Subject::Memory { kind: self.kind, offset, size };
        Ok(Exported { token, subject }.encode())
    }
}

/// A reserved range, and what is mapped in it.
pub(crate) struct Reservation {
    range: Range<usize>,
    provider: Arc<dyn Device>,
    mappings: BTreeMap<usize, Mapping>,
    /// The access from each address up to the next. Before the first there is none.
    access: BTreeMap<usize, Access>,
}

struct Mapping {
    size: usize,
    memory: Arc<PhysicalMemory>,
    offset: usize,
}

impl Reservation {
    /// Takes over a range that `provider` has reserved.
    pub(super) fn new(provider: Arc<dyn Device>, range: Range<usize>) -> Self {
        Self { range, provider, mappings: BTreeMap::new(), access: BTreeMap::new() }
    }

    /// Checks that a range which starts in it is whole pages, and ends in it too.
    pub(super) fn part(&self, address: usize, size: usize) -> Result<Range<usize>> {
        check_pages(self.provider.address_space(), address, size)?;
        ensure!(
            size <= self.range.end - address,
            InvalidArgument,
            "{size} bytes at {address:#x} run past the end of the reservation {:x?}",
            self.range
        );
        Ok(address..address + size)
    }

    pub(super) fn map(
        &mut self,
        range: Range<usize>,
        memory: &Arc<PhysicalMemory>,
        offset: usize,
        access: Access,
    ) -> Result<()> {
        let (space, size) = (self.provider.address_space(), range.len());
        check_pages(space, offset, size)?;
        ensure!(
            offset.checked_add(size).is_some_and(|end| end <= memory.size),
            InvalidArgument,
            "{size} bytes at offset {offset} run past the end of {} bytes of physical memory",
            memory.size
        );
        let is_free = self.mapped_in(&range).is_empty();
        ensure!(is_free, InvalidArgument, "some of {range:x?} is mapped already");
        // SAFETY: the range was just found to be reserved and unmapped.
        unsafe { space.map(range.start, size, &*memory.pages, offset) }?;
        self.mappings.insert(range.start, Mapping { size, memory: memory.clone(), offset });
        self.protect(&range, access)
    }

    /// Ends the mappings in a range, which must not cut through any.
    pub(super) fn unmap(&mut self, range: &Range<usize>) -> Result<()> {
        let mapped = self.mapped_in(range);
        ensure!(
            mapped.iter().all(|it| range.start <= it.start && it.end <= range.end),
            InvalidArgument,
            "{range:x?} holds only part of a mapping"
        );
        for mapped in mapped {
            // SAFETY: the range is one whole mapping.
            unsafe { self.provider.address_space().unmap(mapped.start, mapped.len()) }?;
            self.mappings.remove(&mapped.start);
            self.note_access(&mapped, Access::None);
        }
        Ok(())
    }

    /// The access at the start of a range, and for how much of the range it holds.
    pub(super) fn access(&self, range: Range<usize>) -> (Access, usize) {
        let access = self.access_at(range.start);
        let change = self.access.range(range.clone()).find(|&(_, &other)| other != access);
        (access, change.map_or(range.end, |(&start, _)| start) - range.start)
    }

    pub(super) fn mapping_info(&self, address: usize) -> Option<AllocationInfo> {
        let (address, mapping) = self.mapping_at(address)?;
        let PhysicalMemory { kind, device, ref object, .. } = *mapping.memory;
        Some(AllocationInfo { address, size: mapping.size, kind, device, id: object.id })
    }

    /// Shares the mapping that `address` lies in, if there is one.
    pub(super) fn export(&self, address: usize) -> Option<Result<IpcHandle>> {
        self.mapping_at(address).map(|(_, it)| it.memory.export_part(it.offset, it.size))
    }

    /// The handles of the mappings whose memory has been exported.
    pub(super) fn exported(&self) -> Vec<IpcHandle> {
        (self.mappings.values().filter(|mapping| mapping.memory.token.get().is_some()))
            .filter_map(|mapping| mapping.memory.export_part(mapping.offset, mapping.size).ok())
            .collect()
    }

    fn mapping_at(&self, address: usize) -> Option<(usize, &Mapping)> {
        let (&start, mapping) = self.mappings.range(..=address).next_back()?;
        (address - start < mapping.size).then_some((start, mapping))
    }

    /// The mappings that share a page with `range`.
    fn mapped_in(&self, range: &Range<usize>) -> Vec<Range<usize>> {
        (self.mappings.range(..range.end).rev())
            .map(|(&start, mapping)| start..start + mapping.size)
            .take_while(|mapped| mapped.end > range.start)
            .collect()
    }

    fn access_at(&self, address: usize) -> Access {
        self.access.range(..=address).next_back().map_or(Access::None, |(_, &access)| access)
    }

    fn note_access(&mut self, range: &Range<usize>, access: Access) {
        let after = self.access_at(range.end);
        self.access.retain(|start, _| !range.contains(start));
        self.access.extend([(range.start, access), (range.end, after)]);
    }

    pub(super) fn protect(&mut self, range: &Range<usize>, access: Access) -> Result<()> {
        for mapped in self.mapped_in(range) {
            let part = mapped.start.max(range.start)..mapped.end.min(range.end);
            // SAFETY: `part` lies in a mapping.
            unsafe { self.provider.address_space().protect(part.start, part.len(), access) }?;
        }
        self.note_access(range, access);
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        let range = self.range.clone();
        let unmapped = self.unmap(&range);
        let space = self.provider.address_space();
        // SAFETY: the range is this whole reservation, and nothing is mapped in it any more.
        let release = |()| unsafe { space.release(range.start, range.len()) };
        if let Err(error) = unmapped.and_then(release) {
            tracing::warn!("the reservation {range:x?} is leaked: {error}");
        }
    }
}

pub(super) fn check_pages(space: &dyn AddressSpace, start: usize, size: usize) -> Result<()> {
    let page = space.page_size();
    ensure!(
        start.is_multiple_of(page),
        UnsupportedAlignment,
        "{start:#x} is not a multiple of the page size, {page}"
    );
    ensure!(
        size > 0 && size.is_multiple_of(page),
        UnsupportedSize,
        "{size} bytes are not one or more pages of {page}"
    );
    Ok(())
}
