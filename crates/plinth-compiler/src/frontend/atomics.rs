//! Atomic instructions, fences and barriers.

use plinth_llvm::{AtomicOp, Ordering, Type, TypeKind, Value};
use plinth_spirv::spirv::{MemorySemantics, Op, Scope};
use plinth_spirv::unsupported;

use super::Result;
use super::semantics::Semantic;
use super::step::{Outcome, Step};
use super::types::{Class, describe};
use crate::intrinsic::{COMPUTED_SCOPE, Intrinsic, LOCK_FREE, scope, space};

/// The instruction's operation, the class of its value, and its operand if that is implied.
fn read_modify_write(op: Op) -> Option<(AtomicOp, Class, Option<i64>)> {
    let int = |operation| Some((operation, Class::Int, None));
    let float = |operation| Some((operation, Class::Float, None));
    match op {
        Op::AtomicExchange => Some((AtomicOp::Xchg, Class::Scalar, None)),
        Op::AtomicIIncrement => Some((AtomicOp::Add, Class::Int, Some(1))),
        Op::AtomicIDecrement => Some((AtomicOp::Sub, Class::Int, Some(1))),
        Op::AtomicIAdd => int(AtomicOp::Add),
        Op::AtomicISub => int(AtomicOp::Sub),
        Op::AtomicSMin => int(AtomicOp::Min),
        Op::AtomicSMax => int(AtomicOp::Max),
        Op::AtomicUMin => int(AtomicOp::UMin),
        Op::AtomicUMax => int(AtomicOp::UMax),
        Op::AtomicAnd => int(AtomicOp::And),
        Op::AtomicOr => int(AtomicOp::Or),
        Op::AtomicXor => int(AtomicOp::Xor),
        Op::AtomicFAddEXT => float(AtomicOp::FAdd),
        Op::AtomicFMinEXT => float(AtomicOp::FMin),
        Op::AtomicFMaxEXT => float(AtomicOp::FMax),
        _ => None,
    }
}

fn atomic_type(ty: Type, class: Class) -> Result<Type> {
    match class.check(ty)?.is_scalar() && matches!(ty.bits(), 8 | 16 | 32 | 64) {
        true => Ok(ty),
        false => Err(unsupported!("atomic operations on {}", describe(ty))),
    }
}

/// The part of `ordering` that a load can have.
fn for_load(ordering: Ordering) -> Ordering {
    match ordering {
        Ordering::Release => Ordering::Relaxed,
        Ordering::AcqRel => Ordering::Acquire,
        other => other,
    }
}

/// The part of `ordering` that a store can have.
fn for_store(ordering: Ordering) -> Ordering {
    match ordering {
        Ordering::Acquire => Ordering::Relaxed,
        Ordering::AcqRel => Ordering::Release,
        other => other,
    }
}

impl<'m> Step<'_, 'm> {
    pub(super) fn atomic(&self) -> Result<Outcome<'m>> {
        let builder = self.builder;
        if let Some((operation, class, implied)) = read_modify_write(self.op) {
            let ty = atomic_type(self.result, class)?;
            let value =
                implied.map_or_else(|| self.operand_as(3, ty), |value| Ok(ty.int(value)))?;
            return Ok(self
                .scoped(builder.atomic_rmw(operation, self.pointer(0)?, value, self.ordering(2)?))?
                .into());
        }
        match self.op {
            Op::AtomicLoad => {
                let (address, ordering) = (self.pointer(0)?, for_load(self.ordering(2)?));
                let load = builder.load(atomic_type(self.result, Class::Scalar)?, address);
                return Ok(self.scoped(load.set_ordering(ordering))?.into());
            }
            Op::AtomicStore | Op::AtomicFlagClear => {
                let value =
                    if self.op == Op::AtomicStore { self.operand(3)? } else { self.module.i32(0) };
                atomic_type(value.ty(), Class::Scalar)?;
                let (address, ordering) = (self.pointer(0)?, for_store(self.ordering(2)?));
                self.scoped(builder.store(value, address).set_ordering(ordering))?;
            }
            Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak => {
                let bits = self.module.int(atomic_type(self.result, Class::Scalar)?.bits());
                let (new, expected) = (self.operand_as(4, bits)?, self.operand_as(5, bits)?);
                let orderings = [self.ordering(2)?, for_load(self.ordering(3)?)];
                let exchange =
                    self.scoped(builder.cmpxchg(self.pointer(0)?, expected, new, orderings))?;
                return Ok(builder.extract(exchange, 0).into());
            }
            Op::AtomicFlagTestAndSet => {
                let old = builder.atomic_rmw(
                    AtomicOp::Xchg,
                    self.pointer(0)?,
                    self.module.i32(1),
                    self.ordering(2)?,
                );
                return Ok(self.expr(self.scoped(old)?).differs(0).into());
            }
            Op::MemoryBarrier => self.fence(self.memory_scope(0)?, self.ordering(1)?),
            Op::ControlBarrier | Op::ControlBarrierWaitINTEL => self.barrier()?,
            Op::ReadClockKHR => {
                let is_timer = self.memory_scope(0)? != scope::GROUP;
                return Ok(self
                    .intrinsic(if is_timer { Intrinsic::Timer } else { Intrinsic::Clock }, &[])
                    .into());
            }
            _ => return Ok(Outcome::Unhandled),
        }
        Ok(Outcome::Done)
    }

    fn barrier(&self) -> Result<()> {
        let in_sub_group = self.known(0)? == Some(Scope::Subgroup as u32);
        // A barrier already orders memory within its group, so only a wider scope needs a fence.
        let memory = self.memory_scope(1)?;
        let in_grid =
            self.kernel.uses.grid_barriers && self.known(0)? == Some(Scope::Device as u32);
        // The work-item that waits for the grid fences for its whole group.
        let is_fenced = in_grid && memory == scope::DEVICE && !self.is_for_checker;
        if memory != scope::GROUP && !is_fenced {
            self.fence(memory, Ordering::AcqRel);
        }
        if in_grid {
            self.intrinsic(Intrinsic::Barrier, &[]);
            self.local_index().equals(0).then(|| _ = self.intrinsic(Intrinsic::GridBarrier, &[]));
        }
        self.intrinsic(
            if in_sub_group { Intrinsic::SubGroupBarrier } else { Intrinsic::Barrier },
            &[],
        );
        Ok(())
    }

    /// Emits a fence. OpenCL 1.2's `mem_fence` specifies no ordering, and is treated as
    /// acquire-release.
    fn fence(&self, scope: &str, ordering: Ordering) {
        let ordering = if ordering == Ordering::Relaxed { Ordering::AcqRel } else { ordering };
        self.builder.fence(ordering).set_scope(scope);
    }

    /// Reads a scope operand. If it is not constant, the widest scope is used.
    fn memory_scope(&self, index: usize) -> Result<&'static str> {
        Ok(match self.known(index)?.and_then(Scope::from_u32) {
            Some(Scope::Workgroup | Scope::Subgroup | Scope::Invocation) => scope::GROUP,
            Some(Scope::Device) => scope::DEVICE,
            _ => scope::SYSTEM,
        })
    }

    /// Reads a semantics operand. If it is not constant, the strongest ordering is used.
    fn ordering(&self, index: usize) -> Result<Ordering> {
        use MemorySemantics as M;
        let semantics =
            self.known(index)?.map_or(M::SEQUENTIALLY_CONSISTENT, M::from_bits_truncate);
        let has = |half| semantics.intersects(half | M::ACQUIRE_RELEASE);
        Ok(match (has(M::ACQUIRE), has(M::RELEASE)) {
            _ if semantics.contains(M::SEQUENTIALLY_CONSISTENT) => Ordering::SeqCst,
            (true, true) => Ordering::AcqRel,
            (true, false) => Ordering::Acquire,
            (false, true) => Ordering::Release,
            (false, false) => Ordering::Relaxed,
        })
    }

    /// Gives an access its scope. The Khronos translator marks OpenCL 1.2's atomics, which span the
    /// device, as work-group wide, so only local memory gets the narrow scope.
    fn scoped(&self, access: Value<'m>) -> Result<Value<'m>> {
        if Semantic::of(self.spirv.decorations(self.symbol.id)) == Some(Semantic::LockFree) {
            access.set_metadata(LOCK_FREE, None, &[]);
        }
        let is_local = self.pointer(0)?.ty().kind() == TypeKind::Pointer(space::LOCAL);
        if self.is_for_checker && !is_local && self.known(1)?.is_none() {
            let is_system = self.unsigned(1, 32)?.equals(Scope::CrossDevice as i64);
            let ty = self.module.void().function(&[is_system.ty()]);
            self.builder.call(self.module.declare(COMPUTED_SCOPE, ty), &[is_system.value]);
            return Ok(access.set_scope(scope::DEVICE));
        }
        Ok(access.set_scope(match self.memory_scope(1)? {
            _ if is_local => scope::GROUP,
            scope::SYSTEM => scope::SYSTEM,
            _ => scope::DEVICE,
        }))
    }
}
