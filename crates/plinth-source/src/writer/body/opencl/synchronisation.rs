//! Barriers, fences, asynchronous copies, and the functions that ask about a generic pointer.
//!
//! SPIR-V's scopes and semantics are constants. Where the source computes one at run time, the
//! strongest is used.

use plinth_llvm::{Ordering, Value};
use rspirv::spirv::{MemorySemantics as Semantics, Op, Scope, StorageClass};

use super::mangling::Kind;
use super::{Body, Call, Operand, Outcome};
use crate::error::Result;
use crate::writer::assembler::Id;

/// `memory_scope`, by value.
const SCOPES: [Scope; 5] =
    [Scope::Invocation, Scope::Workgroup, Scope::Device, Scope::CrossDevice, Scope::Subgroup];

/// The bits of `cl_mem_fence_flags`, lowest first.
const MEMORIES: [Semantics; 3] =
    [Semantics::WORKGROUP_MEMORY, Semantics::CROSS_WORKGROUP_MEMORY, Semantics::IMAGE_MEMORY];

/// Reads a `memory_scope`.
pub(super) fn scope(argument: Value) -> Scope {
    let known = argument.as_u64().and_then(|number| SCOPES.get(number as usize));
    known.copied().unwrap_or(Scope::CrossDevice)
}

/// Reads a `memory_order`.
pub(super) fn ordering(argument: Value) -> Ordering {
    match argument.as_u64() {
        Some(0) => Ordering::Relaxed,
        Some(2) => Ordering::Acquire,
        Some(3) => Ordering::Release,
        Some(4) => Ordering::AcqRel,
        _ => Ordering::SeqCst,
    }
}

fn memories(flags: Value) -> Semantics {
    let flags = flags.as_u64().unwrap_or(u64::MAX);
    MEMORIES.into_iter().zip(0..).filter(|(_, bit)| flags >> bit & 1 == 1).map(|it| it.0).collect()
}

impl<'m> Body<'_, 'm> {
    pub(super) fn synchronisation_function(&self, call: &Call<'_, 'm>) -> Result<Outcome> {
        match call.name {
            "barrier" | "work_group_barrier" => self.barrier(call, Scope::Workgroup)?,
            "sub_group_barrier" => self.barrier(call, Scope::Subgroup)?,
            "mem_fence" => self.old_fence(call.argument(0)?, Ordering::AcqRel),
            "read_mem_fence" => self.old_fence(call.argument(0)?, Ordering::Acquire),
            "write_mem_fence" => self.old_fence(call.argument(0)?, Ordering::Release),
            "atomic_work_item_fence" => {
                let semantics =
                    self.fence_semantics(call.argument(0)?, ordering(call.argument(1)?));
                let scope = self.scope(scope(call.argument(2)?));
                self.code.emit(Op::MemoryBarrier, &[scope, semantics]);
            }
            "async_work_group_copy" | "async_work_group_strided_copy" => {
                return self.asynchronous_copy(call);
            }
            "wait_group_events" => {
                let events = self.address_argument(call, 1, self.out.ty(Op::TypeEvent, &[]))?;
                let (group, count) = (self.scope(Scope::Workgroup), self.whole_argument(call, 0)?);
                self.code.emit(Op::GroupWaitEvents, &[group, count, events]);
            }
            "prefetch" => {}
            "__to_global" | "__to_local" | "__to_private" => {
                let storage = self.storage_class(call.result)?;
                // A pointer's declared space holds even where its address would not show it.
                let pointer = self.pointer(call.argument(0)?)?;
                if pointer.storage == storage {
                    return Ok(Outcome::Lanes(Operand::Pointer(pointer)));
                }
                let operands = [self.whole_argument(call, 0)?, storage as u32];
                return self.result_of(call, Op::GenericCastToPtrExplicit, &operands);
            }
            "get_fence" => {
                let pointer =
                    self.in_storage(self.pointer(call.argument(0)?)?, StorageClass::Generic);
                let lowest = self.out.number(32, MEMORIES[0].bits().ilog2().into());
                let semantics = self.op(Op::GenericPtrMemSemantics, lowest.ty, &[pointer.id]);
                return Ok(Outcome::Whole(self.binary(Op::ShiftRightLogical, semantics, lowest)));
            }
            _ => return Ok(Outcome::Unknown),
        }
        Ok(Outcome::Done)
    }

    fn fence_semantics(&self, flags: Value<'m>, ordering: Ordering) -> Id {
        self.semantics_for(ordering, memories(flags))
    }

    fn barrier(&self, call: &Call<'_, 'm>, group: Scope) -> Result {
        let memory = call.arguments.get(1).map_or(group, |&it| scope(it));
        let semantics = self.fence_semantics(call.argument(0)?, Ordering::SeqCst);
        self.code.emit(Op::ControlBarrier, &[self.scope(group), self.scope(memory), semantics]);
        Ok(())
    }

    /// OpenCL 1.x has no other fence, so programs count on these to order global memory for the
    /// whole device.
    fn old_fence(&self, flags: Value<'m>, ordering: Ordering) {
        let is_global = memories(flags).contains(Semantics::CROSS_WORKGROUP_MEMORY);
        let scope = self.scope(if is_global { Scope::Device } else { Scope::Workgroup });
        self.code.emit(Op::MemoryBarrier, &[scope, self.fence_semantics(flags, ordering)]);
    }

    fn asynchronous_copy(&self, call: &Call<'_, 'm>) -> Result<Outcome> {
        let element = call.element()?;
        let scalar = match element.kind {
            Kind::Float => self.out.float(element.bits),
            _ => self.out.int(element.bits),
        };
        // Three components are copied as four.
        let ty = match element.lanes {
            1 => scalar,
            lanes => self.out.vector(scalar, lanes.next_power_of_two()),
        };
        let (stride, event) = match call.name {
            "async_work_group_copy" => (self.out.number(64, 1).id, 3),
            _ => (self.whole_argument(call, 3)?, 4),
        };
        let operands = [
            self.scope(Scope::Workgroup),
            self.address_argument(call, 0, ty)?,
            self.address_argument(call, 1, ty)?,
            self.whole_argument(call, 2)?,
            stride,
            self.whole_argument(call, event)?,
        ];
        self.result_of(call, Op::GroupAsyncCopy, &operands)
    }
}
