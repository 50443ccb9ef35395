//! Flushes subnormal operands and results to zero, for a kernel that has `DenormFlushToZero`.
//!
//! In portable IR, `half` and `double` are flushed by explicit instructions. Most devices flush
//! `float` in hardware, so functions only get an attribute for that, and the back end implements
//! it.

use plinth_llvm::{Builder, FastMath, Module, Opcode, Value};
use plinth_spirv::FloatModes;
use rustc_hash::FxHashMap;

use crate::intrinsic::Intrinsic;
use plinth_llvm::expression::Expr;

/// LLVM's intrinsics that do arithmetic on a value, rather than move it or inspect its bits.
const COMPUTING: [&str; 8] = [
    "llvm.fma",
    "llvm.fmuladd",
    "llvm.sqrt",
    "llvm.min",
    "llvm.max",
    "llvm.ceil",
    "llvm.floor",
    "llvm.vector.reduce.f",
];

/// `x`, or a zero of its sign if it is subnormal.
pub(crate) fn flush(x: Expr) -> Expr {
    let bits = x.bits();
    let [exponent, sign] = [f64::INFINITY, -0.0].map(|mask| bits & x.like(mask).bits());
    exponent.equals(0).select(sign, bits).reinterpreted()
}

/// Applies the kernel's modes to the module that the front end built.
pub(crate) fn declare<'m>(builder: &'m Builder<'m>, modes: &FloatModes) {
    for bits in [16, 64].into_iter().filter(|&bits| modes.flushes(bits)) {
        flush_around(builder, bits, computations(builder.module));
    }
    if modes.flushes(32) {
        // LLVM would fold these identity operations away, and their flushing with them.
        let mut idle = computations(builder.module);
        idle.retain(|&it| keeps_size(it) && !it.fast_math().contains(FastMath::REASSOCIATE));
        flush_around(builder, 32, idle);
        assume_flushed_floats(builder.module);
    }
}

/// Whether this adds or subtracts zero, or multiplies or divides by one or minus one.
fn keeps_size(operation: Value) -> bool {
    let has_size = |index: usize, size: f64| {
        let value = operation.operand(index);
        let first = if value.ty().is_vector() { value.constant_element(0) } else { Some(value) };
        first.and_then(Value::as_f64).is_some_and(|it| it.abs() == size)
    };
    match operation.opcode() {
        Some(Opcode::FAdd | Opcode::FSub) => has_size(0, 0.0) || has_size(1, 0.0),
        Some(Opcode::FMul) => has_size(0, 1.0) || has_size(1, 1.0),
        Some(Opcode::FDiv) => has_size(1, 1.0),
        _ => false,
    }
}

/// Tells LLVM that `float` arithmetic flushes subnormals.
pub fn assume_flushed_floats(module: &Module) {
    for function in module.functions().filter(|it| !it.is_declaration()) {
        function.add_string_attribute("denormal-fp-math-f32", "preserve-sign,preserve-sign");
    }
}

/// Flushes `float` by instructions, where the hardware cannot.
pub fn flush_floats(module: &Module) {
    flush_around(&module.builder(), 32, computations(module));
}

/// The instructions of `module` that would see or make a subnormal number.
pub fn computations(module: &Module) -> Vec<Value<'_>> {
    use Opcode::*;
    let computes = |it: &Value| match it.opcode() {
        Some(FAdd | FSub | FMul | FDiv | FRem | FCmp | FpExt | FpTrunc) => true,
        Some(AtomicRmw) => {
            it.ty().is_float() && it.atomic_op() != Some(plinth_llvm::AtomicOp::Xchg)
        }
        Some(Call) => {
            matches!(Intrinsic::called_by(*it), Some(Intrinsic::Math(_)))
                || COMPUTING.iter().any(|name| it.calls(name))
        }
        _ => false,
    };
    module.functions().flat_map(Value::instructions).filter(computes).collect()
}

pub fn is_float_of(value: Value<'_>, bits: u32) -> bool {
    value.ty().scalar().is_float() && value.ty().bits() == bits
}

fn flush_around<'m>(builder: &'m Builder<'m>, bits: u32, computations: Vec<Value<'m>>) {
    // Maps a value to its flushed form. A value that is already flushed maps to itself.
    let mut flushed = FxHashMap::default();
    for &result in computations.iter().filter(|&&it| is_float_of(it, bits)) {
        let users = result.users();
        if is_fused(result, &users) || result.is(Opcode::AtomicRmw) {
            flushed.insert(result, result);
            continue;
        }
        let new = flush(Expr::new(builder.after(result), result)).value;
        flushed.insert(new, new);
        for user in users {
            for (index, _) in user.operands().enumerate().filter(|&(_, it)| it == result) {
                user.set_operand(index, new);
            }
        }
    }
    for computation in computations {
        let operands: Vec<_> = computation.operands().enumerate().collect();
        for (index, operand) in operands.into_iter().filter(|&(_, it)| is_float_of(it, bits)) {
            let new = match flushed.get(&operand) {
                Some(&new) => new,
                // Flush it once, at its definition, which may be outside a loop.
                None if operand.is_instruction() => {
                    let new = flush(Expr::new(builder.after(operand), operand)).value;
                    *flushed.entry(operand).or_insert(new)
                }
                None => flush(Expr::new(builder.before(computation), operand)).value,
            };
            computation.set_operand(index, new);
        }
    }
}

/// Whether `product` may be fused into the addition that uses it.
fn is_fused(product: Value<'_>, users: &[Value<'_>]) -> bool {
    let contracts = |it: Value| it.fast_math().contains(FastMath::CONTRACT);
    let is_sum = |it: Value| it.is(Opcode::FAdd) || it.is(Opcode::FSub);
    product.is(Opcode::FMul)
        && contracts(product)
        && matches!(users, &[sum] if is_sum(sum) && contracts(sum))
}
