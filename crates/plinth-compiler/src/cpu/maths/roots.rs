//! `rsqrt`, from the processor's estimate. That is several times quicker than a root and a division,
//! and within OpenCL's 2 ULP after one or two steps of Newton's method.

use plinth_llvm::{FastMath, Module, Opcode, Type, Value};

use super::formula::{Real, avx512, by_registers, rarely};
use crate::cpu::{Isa, Target};
use plinth_llvm::expression::Expr;

/// Turns the front end's `fpmath` metadata into a fast-math flag, which survives vectorisation.
pub fn mark(module: &Module) {
    for instruction in module.functions().flat_map(Value::instructions) {
        if instruction.is(Opcode::FDiv) && instruction.has_metadata("fpmath") {
            instruction.with_fast_math(FastMath::APPROXIMATE);
        }
    }
}

/// Rewrites `a / √x` as `a * (1 / √x)`, with one reciprocal for all the divisions by that root.
///
/// Under fast maths, `instcombine` folds `a * rsqrt(x)` into such a division, which would then need
/// an exact root beside the estimate. A root that has any other use is left alone.
pub fn share_reciprocals(module: &Module, target: &Target) {
    let b = module.builder();
    let instructions = module.functions().flat_map(Value::instructions);
    for root in instructions.filter(|it| it.calls("llvm.sqrt.") && has_estimate(it.ty(), target)) {
        let (users, one) = (root.users(), root.ty().real(1.0));
        let may_multiply = |user: &Value<'_>| {
            user.is(Opcode::FDiv)
                && user.operand(0) != root
                && user.fast_math().contains(FastMath::APPROXIMATE)
                && (user.operand(0) == one || user.fast_math().contains(FastMath::RECIPROCAL))
        };
        if !users.iter().all(may_multiply) || users.iter().all(|user| user.operand(0) == one) {
            continue;
        }
        let reciprocal = b.after(root).fdiv(one, root).with_fast_math(FastMath::APPROXIMATE);
        for user in users {
            let product = match user.operand(0) {
                dividend if dividend == one => reciprocal,
                dividend => b
                    .before(user)
                    .binary(Opcode::FMul, dividend, reciprocal)
                    .with_fast_math(user.fast_math()),
            };
            module.replace(user, product);
        }
    }
}

fn has_estimate(ty: Type<'_>, target: &Target) -> bool {
    matches!((target.isa, ty.bits()), (Isa::Avx512, 32 | 64) | (Isa::Avx2, 32))
}

/// The x of an approximate 1 / √x, if the target has an estimate for it.
pub fn radicand<'m>(division: Value<'m>, target: &Target) -> Option<Value<'m>> {
    if !division.is(Opcode::FDiv) || !division.fast_math().contains(FastMath::APPROXIMATE) {
        return None;
    }
    let (ty, root) = (division.ty(), division.operand(1));
    let is_root = root.calls("llvm.sqrt.");
    (has_estimate(ty, target) && is_root && division.operand(0) == ty.real(1.0))
        .then(|| root.operand(0))
}

/// Builds 1 / √x before the instruction `at`.
pub fn reciprocal<'m>(x: Expr<'m>, target: &Target, at: Value<'m>) -> Expr<'m> {
    let shortfall = |y: Expr<'m>| (x * y).fma(-y, 1.0);
    let second_order = |y: Expr<'m>, e| (y * 0.5).fma(e, y);
    let third_order = |y: Expr<'m>, e: Expr<'m>| (y * e).fma(e.fma(0.375, 0.5), y);
    if target.isa == Isa::Avx2 {
        let instruction =
            |parts: &[_]| x.builder().intrinsic("llvm.x86.avx.rsqrt.ps.256", &[], parts);
        let estimate = by_registers(&[x], 256, instruction);
        let e = shortfall(estimate);
        // This estimate treats subnormal numbers as zero.
        return rarely(third_order(estimate, e), e.abs().ugt(1.0), at, target, |_| {
            x.like(1.0) / x.sqrt()
        });
    }
    let estimate = avx512("rsqrt14", &[x], &[]);
    let near = if x.width() == 32 { estimate } else { third_order(estimate, shortfall(estimate)) };
    let e = shortfall(near);
    // For zero and infinity the estimate is exact, but the Newton step gives NaN.
    second_order(near, e).except(e.is_nan(), estimate)
}

#[cfg(test)]
mod tests {
    use crate::cpu::{Isa, Target};
    use crate::filetest::{function_text, run};
    use crate::intrinsic::KERNEL;

    #[test]
    fn approximate_divisions_by_a_root_share_its_reciprocal() {
        run("cpu/maths/roots", |input| {
            let module = input.module();
            super::share_reciprocals(&module, &Target::baseline(Isa::Avx2));
            function_text(&module, KERNEL)
        });
    }
}
