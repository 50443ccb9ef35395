//! The fused multiply-add of halves, for which LLVM would make a library call in each lane, and which
//! another vendor's driver may round twice.

use plinth_llvm::expression::Expr;
use plinth_llvm::{Module, Value};

pub fn expand_fma(module: &Module) {
    let builder = module.builder();
    let instructions = module.functions().flat_map(Value::instructions);
    for call in instructions.filter(|it| it.calls("llvm.fma.") && it.ty().bits() == 16) {
        builder.before(call);
        module.replace(call, fma([0, 1, 2].map(|at| Expr::new(&builder, call.operand(at)))).value);
    }
}

/// The product is exact as a float. The sum is rounded to odd, so rounding it again does no harm.
fn fma<'m>(operands: [Expr<'m>; 3]) -> Expr<'m> {
    let [a, b, term] = operands.map(|it| it.precision(32));
    let product = a * b;
    // Knuth's two-sum. The error is a NaN if the sum is not finite.
    let sum = product + term;
    let part = sum - product;
    let error = (product - (sum - part)) + (term - part);
    let bits = sum.bits();
    let towards_zero = bits.except((error.bits() ^ bits).lt(0), bits - 1);
    sum.except(error.abs().gt(0.0), (towards_zero | 1).reinterpreted()).precision(16)
}
