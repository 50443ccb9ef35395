//! Atomic operations and fences.

use plinth_llvm::expression::Expr;
use plinth_llvm::{AtomicOp, Ordering};

use super::floats::each;
use super::memory::take_hints;
use super::rounding::{Rounding, decode, encode};
use crate::ptx::built_ins::Atomicity;
use crate::ptx::operands::Operands;
use crate::ptx::types::Format;
use crate::ptx::{Outcome, fault};

/// LLVM's name for the instruction's scope, which is the device unless it says otherwise.
pub fn scope(it: &Operands) -> &'static str {
    match it.one_of(&["cta", "cluster", "gpu", "gl", "sys"]) {
        Some("cta") => "block",
        Some("sys") => "",
        _ => "device",
    }
}

fn ordering(it: &Operands) -> Option<Ordering> {
    it.take(|name| match name {
        "relaxed" => Some(Ordering::Relaxed),
        "acquire" => Some(Ordering::Acquire),
        "release" => Some(Ordering::Release),
        "acq_rel" => Some(Ordering::AcqRel),
        _ => None,
    })
}

pub fn update<'m>(it: &Operands<'_, 'm>) -> Outcome {
    let atomicity =
        Atomicity { ordering: ordering(it).unwrap_or(Ordering::Relaxed), scope: scope(it) };
    let operations = ["and", "or", "xor", "cas", "exch", "add", "inc", "dec", "min", "max"];
    let (operation, ty) =
        (it.required(&operations)?, it.ty_that(|it| (16..=64).contains(&it.bits()))?);
    let first = usize::from(it.opcode == "atom");
    take_hints(it)?;
    it.has("noftz");
    let (address, value) = (it.address(first, it.space())?, it.source(first + 1, ty)?);
    let direct = |op, value: Expr<'m>| {
        value.with(
            it.b.atomic_rmw(op, address, value.value, atomicity.ordering)
                .set_scope(atomicity.scope),
        )
    };
    let repeated =
        |change: &dyn Fn(Expr<'m>) -> Expr<'m>| atomicity.update(it.b, ty.bits(), address, change);
    let old = match (operation, ty.format()) {
        ("cas", _) => atomicity.compare_exchange(address, value, it.source(first + 2, ty)?),
        ("exch", _) => direct(AtomicOp::Xchg, value),
        ("add", Some(Format::Single | Format::Double)) => {
            direct(AtomicOp::FAdd, value.reinterpreted())
        }
        ("add", Some(format)) => repeated(&|old| {
            each(ty, &[old, value], |both| {
                encode(decode(both[0], format) + decode(both[1], format), format, Rounding::Nearest)
            })
        }),
        (_, Some(_)) => return Err(fault!("has the wrong type")),
        ("inc", _) => repeated(&|old| old.ult(value).select(old + 1, 0)),
        ("dec", _) => repeated(&|old| (old.equals(0) | old.ugt(value)).select(value, old - 1)),
        ("and", _) => direct(AtomicOp::And, value),
        ("or", _) => direct(AtomicOp::Or, value),
        ("xor", _) => direct(AtomicOp::Xor, value),
        ("add", _) => direct(AtomicOp::Add, value),
        ("min", _) => direct(if ty.is_signed() { AtomicOp::Min } else { AtomicOp::UMin }, value),
        _ => direct(if ty.is_signed() { AtomicOp::Max } else { AtomicOp::UMax }, value),
    };
    if it.opcode == "atom" { it.result(ty, old) } else { Ok(()) }
}

pub fn fence(it: &Operands) -> Outcome {
    let ordering = match ordering(it) {
        Some(Ordering::Relaxed) => return Err(fault!("orders nothing")),
        _ if it.opcode == "membar" || it.has("sc") => Ordering::SeqCst,
        stated => stated.unwrap_or(Ordering::AcqRel),
    };
    it.b.fence(ordering).set_scope(scope(it));
    Ok(())
}
