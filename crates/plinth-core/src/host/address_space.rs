//! Virtual memory management on the host's own page tables.

use std::any::Any;
use std::io;

use super::PAGE_SIZE;
use super::pages::{map_aligned, map_over, out_of_memory};
use super::shared_file::SharedFile;
use crate::device::{Access, AddressSpace, IpcToken, MemoryKind, Physical};
use crate::{ErrorKind, Result};

/// The process's address space. Physical memory is a file in memory.
#[derive(Clone, Copy, Debug)]
pub struct HostAddressSpace;

impl Physical for SharedFile {
    fn export(&self) -> Result<IpcToken> {
        self.token()
    }
}

fn checked(status: i32, size: usize) -> Result<()> {
    match status {
        0 => Ok(()),
        _ => Err(out_of_memory(size, io::Error::last_os_error())),
    }
}

impl AddressSpace for HostAddressSpace {
    fn page_size(&self) -> usize {
        PAGE_SIZE
    }

    fn reserve(&self, hint: usize, size: usize) -> Result<usize> {
        map_aligned(hint, size, PAGE_SIZE, libc::PROT_NONE)
    }

    fn create_physical(&self, _kind: MemoryKind, size: usize) -> Result<Box<dyn Physical>> {
        Ok(Box::new(SharedFile::create(size)?))
    }

    unsafe fn map(
        &self,
        address: usize,
        size: usize,
        pages: &dyn Physical,
        offset: usize,
    ) -> Result<()> {
        let file = (pages as &dyn Any).downcast_ref().ok_or_else(|| {
            ErrorKind::InvalidArgument.because("the physical memory is another device's")
        })?;
        // SAFETY: the range lies in a reservation.
        unsafe { map_over(address, size, libc::PROT_NONE, Some((file, offset))) }
    }

    unsafe fn protect(&self, address: usize, size: usize, access: Access) -> Result<()> {
        let protection = match access {
            Access::None => libc::PROT_NONE,
            Access::Read => libc::PROT_READ,
            Access::ReadWrite => libc::PROT_READ | libc::PROT_WRITE,
        };
        // SAFETY: the range lies in a reservation.
        checked(unsafe { libc::mprotect(address as _, size, protection) }, size)
    }

    unsafe fn unmap(&self, address: usize, size: usize) -> Result<()> {
        // SAFETY: the range lies in a reservation.
        unsafe { map_over(address, size, libc::PROT_NONE, None) }
    }

    unsafe fn release(&self, address: usize, size: usize) -> Result<()> {
        // SAFETY: the range is a reservation.
        checked(unsafe { libc::munmap(address as _, size) }, size)
    }
}
