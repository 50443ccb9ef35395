//! Sharing device memory, and pools of it, with other processes.

use super::{In, Out, check_flags, hip, question};
use crate::error::{Result, ensure, fail};
use crate::handle::Handle;
use crate::memory::export_list::ExportList;
use crate::memory::pool::{POOLS, Pool, Sharing};
use crate::memory::shared::{self, SharedHandle};
use crate::memory::{self, Owner};
use crate::runtime;

/// `hipMemHandleTypePosixFileDescriptor`.
pub const DESCRIPTOR: u32 = 1;

pub fn check_handle_type(kind: u32, flags: u32) -> Result {
    ensure!(kind == DESCRIPTOR, "the type must be hipMemHandleTypePosixFileDescriptor");
    check_flags(flags, 0)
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
        out.create(|| POOLS.get(pool)?.exports()?.descriptor())
    }

    /// The descriptor is passed as a pointer's value.
    fn hipMemPoolImportFromShareableHandle(
        out: Out<Handle>,
        descriptor: usize,
        kind: u32,
        flags: u32,
    ) {
        check_handle_type(kind, flags)?;
        let exports = ExportList::open(descriptor as i32)?;
        out.create(|| Ok(Pool::create(runtime::current()?, 0, Sharing::Imported(exports))))
    }

    fn hipMemPoolExportPointer(out: Out<SharedHandle>, address: usize) {
        let block = memory::starting_at(address)?;
        let Owner::Pool(pool) = &block.owner else { fail!(InvalidValue, "it is not from a pool") };
        let exports = pool.exports()?;
        out.create(|| {
            let handle = shared::export(&block)?;
            exports.add(address, &handle).map(|()| handle)
        })
    }

    fn hipMemPoolImportPointer(out: Out<usize>, pool: Handle, handle: In<SharedHandle>) {
        let (pool, handle) = (POOLS.get(pool)?, handle.get()?);
        let Sharing::Imported(exports) = &pool.sharing else {
            fail!(InvalidValue, "the pool was not imported")
        };
        if !exports.holds(&handle)? {
            // Programs try each of their pools in turn.
            return question(|| fail!(InvalidValue, "the pool exports no such pointer"));
        }
        out.create(|| shared::open(pool.device, handle, true))
    }
}
