//! Exporting memory to other processes, and importing theirs.

use super::allocation::{Allocation, Role};
use super::ipc_handle::{Exported, IpcHandle, Subject};
use super::map::Backing;
use crate::context::Context;
use crate::device::{DeviceId, MemoryKind};
use crate::observer::Call;
use crate::{ErrorKind, Result, ensure};

impl Context {
    /// Shares the allocation or mapping that `address` lies in, from its start.
    pub fn export(&self, address: usize) -> Result<IpcHandle> {
        let unknown =
            || ErrorKind::InvalidArgument.because(format_args!("{address:#x} is in no allocation"));
        let entry = self.platform.memory.entry(address).ok_or_else(unknown)?;
        let (storage, info) = match (&entry.backing, entry.allocation.info()) {
            (Backing::Storage(storage), Some(info)) => (storage, info),
            (Backing::Reservation(it), _) => {
                return it.lock().export(address).ok_or_else(unknown)?;
            }
            _ => return Err(unknown()),
        };
        if let Some(handle) = storage.handle.get() {
            return Ok(*handle);
        }
        let token = if storage.memory.exports_in_use() {
            storage.memory.export()
        } else {
            self.platform.settle(|_| false);
            self.platform.streams.with_cards_idle(|| storage.memory.export())
        };
        let offset = info.address - storage.memory.address();
        let subject = Subject::Memory { kind: info.kind, offset, size: info.size };
        let handle = Exported { token: token?, subject }.encode();
        Ok(*storage.handle.get_or_init(|| handle))
    }

    /// The file descriptor that a handle starts with, which stays the driver's. Only the host's
    /// memory is shared through files.
    pub fn descriptor_of(&self, handle: &IpcHandle) -> Result<u64> {
        let is_host = self.platform.device(self.memory_provider()).properties().is_host;
        ensure!(is_host, Unsupported, "a GPU's IPC handles have no file descriptor");
        handle.check().map(|()| u32::from_le_bytes(handle.field(0)).into())
    }

    /// The handle of the exported memory that has this [descriptor](Self::descriptor_of).
    pub fn handle_of_descriptor(&self, descriptor: u64) -> Result<IpcHandle> {
        let entries = self.platform.memory.entries();
        let mut handles = entries.iter().flat_map(|entry| match &entry.backing {
            Backing::Storage(storage) => storage.handle.get().copied().into_iter().collect(),
            Backing::Reservation(reservation) => reservation.lock().exported(),
            Backing::Pin(_) | Backing::Variable => Vec::new(),
        });
        let is_it =
            |handle: &IpcHandle| self.descriptor_of(handle).is_ok_and(|it| it == descriptor);
        handles.find(is_it).ok_or_else(|| {
            let cause = format!("no exported memory has the file descriptor {descriptor}");
            ErrorKind::InvalidArgument.because(cause)
        })
    }

    /// Maps exported memory at a new address, until it is [freed](Self::free).
    pub fn open(&self, call: Call, device: DeviceId, handle: &IpcHandle) -> Result<usize> {
        let Exported { token, subject: Subject::Memory { kind, offset, size } } =
            handle.decode()?
        else {
            return Err(ErrorKind::InvalidArgument.because("the IPC handle is an event pool's"));
        };
        let memory = self.device(device)?.import(&token)?;
        let fits = size > 0 && offset.checked_add(size).is_some_and(|end| end <= memory.size());
        ensure!(fits, InvalidArgument, "the IPC handle is damaged");
        let device = (kind != MemoryKind::Host).then_some(device);
        let range = memory.address() + offset..memory.address() + offset + size;
        let allocation =
            Allocation::new(Role::Imported(kind), range, &self.object, device, call.site());
        Ok(self.platform.memory.insert_memory(call, allocation, memory, None))
    }
}
