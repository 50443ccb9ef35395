//! Runs a call on the host's copies of its operands.
//!
//! The copies are commands of the call's stream, so the checker sees them as the call's accesses.
//! Those that depend on device memory (on a list of addresses, or on whether a scalar is zero) are
//! made by the host function.

use std::alloc;
use std::ptr::NonNull;
use std::sync::Arc;

use plinth_ze::CommandList;

use super::layout::{Layout, Run};
use super::{Access, Batching, Call, Operand};
use crate::device::Device;
use crate::error::{Result, error};
use crate::stream::Batch;
use crate::strided::{Strided, Triple, append_copy};

/// The host's copy of the bytes at `original`, with the same gaps. Those take no pages.
struct Copy {
    memory: NonNull<u8>,
    size: alloc::Layout,
    original: usize,
    layout: Layout,
}

// SAFETY: it owns its memory, which only the commands of one stream use, one after another.
unsafe impl Send for Copy {}
// SAFETY: the same.
unsafe impl Sync for Copy {}

impl Copy {
    fn new((original, layout): (usize, Layout)) -> Result<Self> {
        let span = layout.span()?;
        let full = || error!(OutOfMemory, "the host has no room for a copy of {span} bytes");
        let size = alloc::Layout::from_size_align(span.max(1), 16).map_err(|_| full())?;
        // SAFETY: the size is not zero.
        let memory = NonNull::new(unsafe { alloc::alloc_zeroed(size) }).ok_or_else(full)?;
        Ok(Self { memory, size, original, layout })
    }

    fn address(&self) -> usize {
        self.memory.as_ptr() as usize
    }

    /// # Safety
    /// It lives until the commands have completed.
    unsafe fn append(&self, list: &CommandList, [to, from]: [usize; 2]) -> Result {
        self.layout.for_each_run(|Run { offset, width, rows, pitch }| {
            let side = |base| Strided { address: base + offset, pitch, slice_pitch: pitch * rows };
            // SAFETY: guaranteed by the caller, and the original was checked.
            unsafe { append_copy(list, side(to), side(from), Triple::new(width, rows, 1)) }
        })
    }

    fn inwards(&self) -> [usize; 2] {
        [self.address(), self.original]
    }

    fn outwards(&self) -> [usize; 2] {
        [self.original, self.address()]
    }

    fn at_once(&self, device: &Device, direction: [usize; 2]) -> Result {
        // SAFETY: this waits for the commands.
        device.at_once(|list| unsafe { self.append(list, direction) })
    }
}

impl Drop for Copy {
    fn drop(&mut self) {
        // SAFETY: it was allocated so.
        unsafe { alloc::dealloc(self.memory.as_ptr(), self.size) };
    }
}

pub fn append(call: &Arc<Call>, batch: &mut Batch) -> Result {
    let copies = call.operands.iter().map(|operand| Copy::new(operand.whole(call.count)));
    let copies = Arc::new(copies.collect::<Result<Vec<_>>>()?);
    batch.hold(copies.clone());
    let is_list = |operand: &Operand| operand.batching == Batching::List;
    for (operand, copy) in call.operands.iter().zip(&*copies) {
        if is_list(operand) || matches!(operand.access, Access::Read | Access::Update) {
            // SAFETY: the batch holds it.
            unsafe { copy.append(batch.list, copy.inwards()) }?;
        }
    }
    let held = copies.clone();
    call.append_function(batch, move |call, device| run(call, device, &held))?;
    for (operand, copy) in call.operands.iter().zip(&*copies) {
        if !is_list(operand) && operand.access != Access::Read {
            // SAFETY: the batch holds it.
            unsafe { copy.append(batch.list, copy.outwards()) }?;
        }
    }
    Ok(())
}

fn run(call: &Call, device: &Device, copies: &[Copy]) -> Result {
    let mut listed = Vec::new();
    for (operand, copy) in call.operands.iter().zip(copies) {
        let is_read = match operand.access {
            Access::Write => false,
            Access::Read | Access::Update => true,
            Access::UpdateUnlessZero(scalar) => {
                let Copy { memory, size, .. } = copies[scalar];
                // SAFETY: the scalar has been copied.
                unsafe { NonNull::slice_from_raw_parts(memory, size.size()).as_ref() }
                    .iter()
                    .any(|&it| it != 0)
            }
        };
        if operand.batching == Batching::List {
            // SAFETY: the list has been copied.
            let originals = unsafe { operand.listed(copy.address(), call.count) }?;
            for (problem, original) in originals.into_iter().enumerate() {
                let item = Copy::new((original, operand.layout.clone()))?;
                if is_read {
                    item.at_once(device, item.inwards())?;
                }
                // SAFETY: the copy of the list has that many addresses.
                unsafe { copy.memory.cast::<usize>().add(problem).write(item.address()) };
                listed.push((item, operand.access));
            }
        } else if is_read && matches!(operand.access, Access::UpdateUnlessZero(_)) {
            copy.at_once(device, copy.inwards())?;
        }
    }
    let base =
        |(operand, copy): (&Operand, &Copy)| copy.address() + (operand.address - copy.original);
    // SAFETY: the copies are laid out as the operands are.
    unsafe { call.run(&Vec::from_iter(call.operands.iter().zip(copies).map(base))) }?;
    listed.retain(|&(_, access)| access != Access::Read);
    listed.iter().try_for_each(|(item, _)| item.at_once(device, item.outwards()))
}
