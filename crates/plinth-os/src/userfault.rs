//! Write protection through `userfaultfd`, under which a writer sleeps in the kernel.
//!
//! Unlike `mprotect`, this also holds back threads that block `SIGSEGV`, and Linux allows that to any
//! process from 5.11 on. It holds back system calls too for a process that has `CAP_SYS_PTRACE` or may
//! open `/dev/userfaultfd`, or for all if `vm.unprivileged_userfaultfd` is 1.

use std::fs::File;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};

use libc::{_IO, _IOR, _IOWR, Ioctl};
use rustix::mm::{UserfaultfdFlags, userfaultfd};

use crate::memory::page_size;

// From <linux/userfaultfd.h>. Each request's structure is a row of 64-bit fields.
const UFFD: u32 = 0xaa;
const USERFAULTFD_IOC_NEW: Ioctl = _IO(UFFD, 0);
const UFFDIO_API: Ioctl = _IOWR::<[u64; 3]>(UFFD, 0x3f);
const UFFDIO_REGISTER: Ioctl = _IOWR::<[u64; 4]>(UFFD, 0);
const UFFDIO_UNREGISTER: Ioctl = _IOR::<[u64; 2]>(UFFD, 1);
const UFFDIO_WAKE: Ioctl = _IOR::<[u64; 2]>(UFFD, 2);
const UFFDIO_WRITEPROTECT: Ioctl = _IOWR::<[u64; 3]>(UFFD, 6);
const USER_MODE_ONLY: u32 = 1;
const REGISTER_MODE_WP: u64 = 2;
const WRITEPROTECT_MODE_WP: u64 = 1;

/// Writers to a range sleep until this is dropped. The range may be mapped anew meanwhile.
pub struct WriteProtection {
    descriptor: OwnedFd,
    range: [u64; 2],
}

impl WriteProtection {
    /// Returns `None` if the system does not allow it.
    ///
    /// # Safety
    /// The caller owns the range, which is private and readable, and does not write to it meanwhile.
    pub unsafe fn new(address: usize, size: usize) -> Option<Self> {
        let range @ [start, length] = [address as u64, size as u64];
        let protection = Self { descriptor: open()?, range };
        protection.request(UFFDIO_API, [UFFD.into(), 0, 0])?;
        protection.request(UFFDIO_REGISTER, [start, length, REGISTER_MODE_WP, 0])?;
        // Only a page that is present can be protected. Reading maps the shared page of zeros.
        for page in (address..address + size).step_by(page_size()) {
            // SAFETY: the range is readable.
            unsafe { (page as *const u8).read_volatile() };
        }
        protection.request(UFFDIO_WRITEPROTECT, [start, length, WRITEPROTECT_MODE_WP])?;
        Some(protection)
    }

    fn request<const N: usize>(&self, request: Ioctl, mut fields: [u64; N]) -> Option<()> {
        // SAFETY: each request in this file is given as many fields as its structure has.
        let status = unsafe { libc::ioctl(self.descriptor.as_raw_fd(), request, &raw mut fields) };
        (status == 0).then_some(())
    }
}

/// Closing the descriptor is not enough, because a child that was forked meanwhile has a copy.
impl Drop for WriteProtection {
    fn drop(&mut self) {
        self.request(UFFDIO_UNREGISTER, self.range);
        self.request(UFFDIO_WAKE, self.range);
    }
}

fn open() -> Option<OwnedFd> {
    open_for_system_calls().or_else(|| create(UserfaultfdFlags::from_bits_retain(USER_MODE_ONLY)))
}

fn create(flags: UserfaultfdFlags) -> Option<OwnedFd> {
    // SAFETY: the descriptor is only used on the caller's own ranges.
    unsafe { userfaultfd(UserfaultfdFlags::CLOEXEC | flags) }.ok()
}

/// A descriptor whose protection holds back system calls too.
pub fn open_for_system_calls() -> Option<OwnedFd> {
    create(UserfaultfdFlags::empty()).or_else(|| {
        let device = File::options().read(true).write(true).open("/dev/userfaultfd").ok()?;
        // SAFETY: the request takes flags, and returns a descriptor that nothing else owns.
        unsafe {
            let descriptor = libc::ioctl(device.as_raw_fd(), USERFAULTFD_IOC_NEW, libc::O_CLOEXEC);
            (descriptor >= 0).then(|| OwnedFd::from_raw_fd(descriptor))
        }
    })
}
