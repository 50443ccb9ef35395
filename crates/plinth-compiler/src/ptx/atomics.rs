//! Read-modify-write atomics, whose ordering and scope LLVM 22's NVPTX target drops.
//!
//! It emits each as relaxed and device-wide. So the ordering becomes fences, as in PTX's own
//! mapping of C++ atomics, and the system's scope becomes NVVM's intrinsics for it.

use std::collections::BTreeSet;

use plinth_llvm::{AtomicOp, Builder, Module, Opcode, Ordering, Value};

use crate::Error;
use crate::intrinsic::{scope, space};
use plinth_llvm::expression::Expr;

pub(super) fn lower(module: &mut Module) -> Result<(), Error> {
    define_unsigned_extremes(module)?;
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
    Ok(())
}

/// The name of PTX's instruction for a system-wide operation that NVVM has no intrinsic for.
fn unsigned_extreme(op: AtomicOp, bits: u32) -> Option<String> {
    match (op, bits) {
        (AtomicOp::UMin, 32 | 64) => Some(format!("atom.sys.min.u{bits}")),
        (AtomicOp::UMax, 32 | 64) => Some(format!("atom.sys.max.u{bits}")),
        _ => None,
    }
}

/// Adds a function for each such instruction that the module needs, under the instruction's name.
fn define_unsigned_extremes(module: &mut Module) -> Result<(), Error> {
    let instructions = module.functions().flat_map(Value::instructions);
    let needed = instructions.filter(|it| it.has_scope(scope::SYSTEM)).filter_map(|it| {
        Some((unsigned_extreme(it.atomic_op()?, it.ty().bits())?, it.ty().bits()))
    });
    for (name, bits) in needed.collect::<BTreeSet<_>>() {
        let register = if bits == 32 { "r" } else { "l" };
        module.link(format!(
            r#"define i{bits} @{name}(ptr %address, i{bits} %value) alwaysinline nounwind {{
              %old = call i{bits} asm sideeffect "{name} $0, [$1], $2;",
                "={register},l,{register},~{{memory}}"(ptr %address, i{bits} %value)
              ret i{bits} %old
            }}"#
        ))?;
        module.function(&name).map(Value::make_internal);
    }
    Ok(())
}

/// The operation as one instruction that is atomic with the host's too, if there is one.
fn system_wide<'m>(
    builder: &'m Builder<'m>,
    op: AtomicOp,
    address: Value<'m>,
    value: Value<'m>,
) -> Option<Value<'m>> {
    let ty = value.ty();
    if ty.bits() < 32 {
        return None;
    }
    if let Some(name) = unsigned_extreme(op, ty.bits()) {
        let address =
            builder.cast(Opcode::AddrSpaceCast, address, builder.module.pointer(space::GENERIC));
        return Some(builder.call(builder.module.function(&name)?, &[address, value]));
    }
    if op == AtomicOp::Xchg && !ty.is_int() {
        let old = system_wide(builder, op, address, Expr::new(builder, value).bits().value)?;
        let back = if ty.is_pointer() { Opcode::IntToPtr } else { Opcode::BitCast };
        return Some(builder.cast(back, old, ty));
    }
    let (name, value) = match op {
        AtomicOp::FAdd => ("add.gen.f", value),
        // LLVM expands the rest to compare-and-swap loops, which keep their scope.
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
