//! The storage of a module's program-scope variables.

use std::sync::Arc;

use plinth_spirv::{Relocation, Variable};

use crate::context::Context;
use crate::device::completion::run_now;
use crate::device::{Device, DeviceId, Engine, Memory, Operation};
use crate::memory::allocation::{Allocation, Role};
use crate::memory::map::Backing;
use crate::object::{Id, next_id};
use crate::observer::Call;
use crate::platform::Platform;
use crate::{Result, ensure};

/// One allocation that holds them all.
#[derive(Default)]
pub(super) struct Variables {
    addresses: Vec<usize>,
    id: Id,
    memory: Option<(Arc<Platform>, Box<dyn Memory>)>,
}

impl Drop for Variables {
    /// Copies and other modules' kernels reach them by address, without holding the module.
    fn drop(&mut self) {
        if let Some((platform, memory)) = self.memory.take() {
            for &address in &self.addresses {
                platform.memory.remove(address, |_| true);
            }
            platform.release_after_work(memory, self.id);
        }
    }
}

impl Variables {
    /// Allocates `variables` and gives them their initial values.
    pub fn new(
        call: Call,
        context: &Context,
        home: DeviceId,
        variables: &[Variable],
    ) -> Result<Self> {
        if variables.is_empty() {
            return Ok(Self::default());
        }
        let device = context.device(home)?;
        let (mut size, mut alignment) = (0_u64, 128);
        let mut offsets = Vec::new();
        for variable in variables {
            // The gap keeps a pointer to the end of one variable out of the next.
            let offset = (size + size.min(1)).next_multiple_of(variable.alignment.max(16));
            offsets.push(offset as usize);
            size = offset.saturating_add(variable.size.max(1));
            alignment = variable.alignment.next_power_of_two().max(alignment);
            let limit = device.properties().memory_bytes;
            ensure!(
                size <= limit,
                OutOfDeviceMemory,
                "the module's variables exceed {limit} bytes"
            );
        }
        let size = size as usize;
        context.platform.memory.note_size(size);
        let memory = device.allocate_internal(size, alignment as usize)?;
        let addresses: Vec<_> = offsets.iter().map(|offset| memory.address() + offset).collect();

        let mut engine = device.create_engine()?;
        let zero = Operation::Fill { to: memory.address(), size, pattern: &[0] };
        // SAFETY: the range is the allocation just made.
        unsafe { run_now(&mut *engine, zero) }?;
        for (variable, &address) in variables.iter().zip(&addresses) {
            // SAFETY: a variable's initial bytes and relocations lie within its size.
            unsafe {
                write(&mut *engine, address, &variable.initial)?;
                for relocation in &variable.relocations {
                    apply(&mut *engine, address, relocation, &addresses)?;
                }
            }
        }
        let id = next_id();
        for (variable, &address) in variables.iter().zip(&addresses) {
            let role = Role::Variable(variable.names.last().cloned().unwrap_or_default());
            let range = address..address + variable.size as usize;
            let allocation = Allocation::new(role, range, &context.object, Some(home), call.site());
            context.platform.memory.insert(call, allocation, Backing::Variable);
        }
        Ok(Self { addresses, id, memory: Some((context.platform.clone(), memory)) })
    }

    /// Where each one is, in the program's order.
    pub fn addresses(&self) -> &[usize] {
        &self.addresses
    }
}

/// Writes the addresses that a link has made known into the variables of one module, which come
/// first in `after` and `addresses`. Everything else keeps the value that it has.
pub(super) fn relocate(
    device: &dyn Device,
    before: &[Variable],
    after: &[Variable],
    addresses: &[usize],
) -> Result<()> {
    let mut engine = device.create_engine()?;
    for ((before, after), &address) in before.iter().zip(after).zip(addresses) {
        for relocation in after.relocations.iter().filter(|it| !before.relocations.contains(it)) {
            // SAFETY: a variable's relocations lie within its size.
            unsafe { apply(&mut *engine, address, relocation, addresses) }?;
        }
    }
    Ok(())
}

/// # Safety
/// The relocation belongs to the variable at `address`.
unsafe fn apply(
    engine: &mut dyn Engine,
    address: usize,
    relocation: &Relocation,
    addresses: &[usize],
) -> Result<()> {
    let target = addresses[relocation.variable].wrapping_add_signed(relocation.addend as isize);
    // SAFETY: passed on to the caller.
    unsafe { write(engine, address + relocation.offset as usize, &target.to_le_bytes()) }
}

/// # Safety
/// The device memory at `to` has room for `bytes`.
unsafe fn write(engine: &mut dyn Engine, to: usize, bytes: &[u8]) -> Result<()> {
    if bytes.is_empty() {
        return Ok(());
    }
    let copy = Operation::Copy { to, from: bytes.as_ptr() as usize, size: bytes.len() };
    // SAFETY: `bytes` outlives the copy, and the caller answers for `to`.
    unsafe { run_now(engine, copy) }
}
