//! Read-modify-write atomics, whose ordering and scope LLVM 22's NVPTX target drops.
//!
//! It emits each as relaxed and device-wide. So the ordering becomes fences, as in PTX's own
//! mapping of C++ atomics, and the system's scope becomes NVVM's intrinsics for it.

use plinth_llvm::{AtomicOp, Builder, Module, Opcode, Ordering, Value};

use crate::intrinsic::scope;

pub(super) fn lower(module: &Module) {
    let builder = module.builder();
    let instructions = module.functions().flat_map(Value::instructions);
    for old in instructions.filter(|it| it.is(Opcode::AtomicRmw)) {
        let Some(op) = old.atomic_op() else { continue };
        let scopes = [scope::WORK_ITEM, scope::GROUP, scope::DEVICE];
        let scope = scopes.into_iter().find(|it| old.has_scope(it)).unwrap_or(scope::SYSTEM);
        let (before, after) = match old.ordering() {
            Ordering::SeqCst => (Some(Ordering::SeqCst), Some(Ordering::Acquire)),
            Ordering::AcqRel => (Some(Ordering::Release), Some(Ordering::Acquire)),
            Ordering::Release => (Some(Ordering::Release), None),
            Ordering::Acquire => (None, Some(Ordering::Acquire)),
            _ => (None, None),
        };
        let fence = |ordering: Option<_>| ordering.map(|it| builder.fence(it).set_scope(scope));
        let (address, value) = (old.operand(0), old.operand(1));
        builder.before(old);
        fence(before);
        let wide = (scope == scope::SYSTEM).then(|| system_wide(&builder, op, address, value));
        let new = wide.flatten().unwrap_or_else(|| {
            builder.atomic_rmw(op, address, value, Ordering::Relaxed).set_scope(scope)
        });
        fence(after);
        module.replace(old, new);
    }
}

/// The operation as one instruction that is atomic with the host's too, if there is one.
fn system_wide<'m>(
    builder: &Builder<'m>,
    op: AtomicOp,
    address: Value<'m>,
    value: Value<'m>,
) -> Option<Value<'m>> {
    let ty = value.ty();
    if ty.bits() < 32 || ty.is_pointer() {
        return None;
    }
    let (name, value) = match op {
        AtomicOp::FAdd => ("add.gen.f", value),
        _ if ty.is_float() => return None,
        AtomicOp::Add => ("add.gen.i", value),
        AtomicOp::Sub => ("add.gen.i", builder.binary(Opcode::Sub, ty.zero(), value)),
        AtomicOp::Xchg => ("exch.gen.i", value),
        AtomicOp::And => ("and.gen.i", value),
        AtomicOp::Or => ("or.gen.i", value),
        AtomicOp::Xor => ("xor.gen.i", value),
        AtomicOp::Max => ("max.gen.i", value),
        AtomicOp::Min => ("min.gen.i", value),
        _ => return None,
    };
    let name = format!("llvm.nvvm.atomic.{name}.sys");
    Some(builder.intrinsic(&name, &[ty, address.ty()], &[address, value]))
}
