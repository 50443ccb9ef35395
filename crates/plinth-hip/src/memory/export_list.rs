//! The file behind a shared pool's descriptor.
//!
//! Each of a pool's allocations has an IPC handle of its own. The file has a mark and then those that
//! are exported now, so that an importer can tell whether a handle is of this pool.

use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, FromRawFd, IntoRawFd};
use std::os::unix::fs::FileExt;

use parking_lot::Mutex;

use super::shared::SharedHandle;
use crate::error::{Error, Result, ensure, error};

const MARK: &[u8; 16] = b"Plinth HIP pool\n";

type Slot = [u8; size_of::<SharedHandle>()];

pub struct ExportList {
    file: File,
    /// In the exporter, the address that each slot is for, or 0 if the slot is free.
    addresses: Mutex<Vec<usize>>,
}

fn failure(cause: io::Error) -> Error {
    error!(OperatingSystem, "{cause}")
}

fn slot_of(handle: &SharedHandle) -> Slot {
    handle.data.map(|byte| byte as u8)
}

impl ExportList {
    pub fn create() -> Result<Self> {
        // SAFETY: the name is terminated.
        let file = match unsafe { libc::memfd_create(c"hip-pool".as_ptr(), libc::MFD_CLOEXEC) } {
            ..0 => return Err(failure(io::Error::last_os_error())),
            // SAFETY: nothing else owns a new descriptor.
            descriptor => unsafe { File::from_raw_fd(descriptor) },
        };
        file.write_all_at(MARK, 0).map_err(failure)?;
        Ok(Self { file, addresses: Mutex::default() })
    }

    /// The descriptor stays the program's.
    pub fn open(descriptor: i32) -> Result<Self> {
        let mut held = [0; MARK.len()];
        // SAFETY: the buffer has that much room, and a bad descriptor is only an error.
        unsafe { libc::pread(descriptor, held.as_mut_ptr().cast(), held.len(), 0) };
        ensure!(held == *MARK, "{descriptor} is not a pool's file descriptor");
        // SAFETY: it has just been read, so it is open.
        let own = unsafe { BorrowedFd::borrow_raw(descriptor) }.try_clone_to_owned();
        Ok(Self { file: own.map_err(failure)?.into(), addresses: Mutex::default() })
    }

    /// A new descriptor for the program, which its children inherit.
    pub fn descriptor(&self) -> Result<i32> {
        let descriptor = self.file.try_clone().map_err(failure)?.into_raw_fd();
        // SAFETY: the descriptor is open.
        unsafe { libc::fcntl(descriptor, libc::F_SETFD, 0) };
        Ok(descriptor)
    }

    pub fn add(&self, address: usize, handle: &SharedHandle) -> Result {
        let mut addresses = self.addresses.lock();
        let find = |wanted| addresses.iter().position(|&it| it == wanted);
        let index = find(address).or_else(|| find(0)).unwrap_or(addresses.len());
        let count = addresses.len().max(index + 1);
        addresses.resize(count, 0);
        addresses[index] = address;
        self.write(index, slot_of(handle))
    }

    pub fn remove(&self, address: usize) -> Result {
        let mut addresses = self.addresses.lock();
        let Some(index) = addresses.iter().position(|&it| it == address) else { return Ok(()) };
        addresses[index] = 0;
        self.write(index, [0; _])
    }

    pub fn holds(&self, handle: &SharedHandle) -> Result<bool> {
        let mut bytes = vec![0; self.file.metadata().map_err(failure)?.len() as usize];
        self.file.read_exact_at(&mut bytes, 0).map_err(failure)?;
        Ok(bytes.get(MARK.len()..).unwrap_or_default().as_chunks().0.contains(&slot_of(handle)))
    }

    fn write(&self, index: usize, slot: Slot) -> Result {
        self.file.write_all_at(&slot, (MARK.len() + index * slot.len()) as u64).map_err(failure)
    }
}
