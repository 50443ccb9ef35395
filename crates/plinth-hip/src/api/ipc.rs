//! Sharing device memory, and pools of it, with other processes.
//!
//! Each of a pool's allocations has an IPC handle of its own, so a pool's file descriptor holds
//! only a mark that identifies it as a pool's.

use std::fs::File;
use std::io::Write;
use std::os::fd::{FromRawFd, IntoRawFd};

use super::{In, Out, check_flags, hip};
use crate::error::{Result, ensure, error, fail};
use crate::handle::Handle;
use crate::memory::pool::{POOLS, Pool, Sharing};
use crate::memory::shared::{self, SharedHandle};
use crate::memory::{self, Owner};
use crate::runtime;

/// `hipMemHandleTypePosixFileDescriptor`.
pub const DESCRIPTOR: u32 = 1;

/// What a pool's descriptor holds.
const POOL_MARK: &[u8; 16] = b"Plinth HIP pool\n";

pub fn check_handle_type(kind: u32, flags: u32) -> Result {
    ensure!(kind == DESCRIPTOR, "the type must be hipMemHandleTypePosixFileDescriptor");
    check_flags(flags, 0)
}

fn new_descriptor() -> std::io::Result<i32> {
    // SAFETY: the name is terminated, and nothing else owns a new descriptor.
    let mut file = match unsafe { libc::memfd_create(c"hip-pool".as_ptr(), 0) } {
        ..0 => return Err(std::io::Error::last_os_error()),
        // SAFETY: as above.
        descriptor => unsafe { File::from_raw_fd(descriptor) },
    };
    file.write_all(POOL_MARK)?;
    Ok(file.into_raw_fd())
}

fn is_a_pools(descriptor: i32) -> bool {
    let mut held = [0; POOL_MARK.len()];
    // SAFETY: the buffer has that much room, and a bad descriptor is only an error.
    unsafe { libc::pread(descriptor, held.as_mut_ptr().cast(), held.len(), 0) };
    held == *POOL_MARK
}

hip! {
    fn hipIpcGetMemHandle(out: Out<SharedHandle>, address: usize) {
        out.create(|| shared::export(&*memory::starting_at(address)?))
    }

    fn hipIpcOpenMemHandle(out: Out<usize>, handle: SharedHandle, flags: u32) {
        ensure!(flags == 1, "the flags must be hipIpcMemLazyEnablePeerAccess");
        ensure!(!shared::is_own(&handle), InvalidContext, "this process made the handle");
        out.create(|| shared::open(runtime::current()?, handle, false))
    }

    fn hipIpcCloseMemHandle(address: usize) {
        let is_opened = matches!(memory::starting_at(address)?.owner, Owner::OtherProcess(_));
        ensure!(is_opened, "the address is not from hipIpcOpenMemHandle");
        let outcome = runtime::synchronise();
        memory::forget(address).and(outcome)
    }

    fn hipMemPoolExportToShareableHandle(out: Out<i32>, pool: Handle, kind: u32, flags: u32) {
        check_handle_type(kind, flags)?;
        POOLS.get(pool)?.check_exportable()?;
        out.create(|| new_descriptor().map_err(|cause| error!(OperatingSystem, "{cause}")))
    }

    /// The descriptor is passed as a pointer's value.
    fn hipMemPoolImportFromShareableHandle(
        out: Out<Handle>,
        descriptor: usize,
        kind: u32,
        flags: u32,
    ) {
        check_handle_type(kind, flags)?;
        ensure!(is_a_pools(descriptor as i32), "{descriptor} is not a pool's file descriptor");
        out.create(|| Ok(Pool::create(runtime::current()?, 0, Sharing::Imported)))
    }

    fn hipMemPoolExportPointer(out: Out<SharedHandle>, address: usize) {
        let block = memory::starting_at(address)?;
        let Owner::Pool(pool) = &block.owner else { fail!(InvalidValue, "it is not from a pool") };
        pool.check_exportable()?;
        out.create(|| shared::export(&block))
    }

    fn hipMemPoolImportPointer(out: Out<usize>, pool: Handle, handle: In<SharedHandle>) {
        let pool = POOLS.get(pool)?;
        ensure!(pool.sharing == Sharing::Imported, "the pool was not imported");
        out.create(|| shared::open(pool.device, handle.get()?, true))
    }
}
